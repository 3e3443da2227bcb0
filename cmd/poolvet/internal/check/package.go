package check

import (
	"fmt"

	"github.com/poolvet/poolvet/analyzers/driver"
	"github.com/poolvet/poolvet/cmd/poolvet/internal/load"
)

// A question holds the options that the check of one package depends on.
// The choice of rules is applied afterwards, so that all choices share the cache.
type question struct{ pools, why bool }

func (q question) analysis() load.Analysis[packageReport] {
	return load.Analysis[packageReport]{RoleOf: driver.RoleOf, Check: q.checkPackage, Key: fmt.Sprint(q), Attach: attachSources}
}

// packageReport is what is kept of one package. The cache keeps only exported fields.
type packageReport struct {
	Report
	Helpers       map[string]bool
	Path, Dir     string // only with ignore comments
	Ignores, Used []driver.Ignore
}

func (q question) checkPackage(pkg *load.Package) (packageReport, *driver.Facts) {
	isUsers := pkg.Target || pkg.Role == driver.Own
	pkg.Pools, pkg.Why, pkg.NoRules = (q.pools || q.why) && isUsers, q.why, q.pools
	result := driver.Check(&pkg.Unit)
	r := packageReport{Report: Report{Pools: result.Pools, Why: result.Why, CutOffs: result.CutOffs, Explored: result.Explored}, Used: result.Used}
	if q.pools && isUsers && !pkg.Tests {
		r.Helpers = helperFiles(pkg)
	}
	if !pkg.Target {
		return r, result.Facts
	}
	if len(result.Ignores) > 0 {
		r.Path, r.Dir, r.Ignores = pkg.Path, pkg.Dir, result.Ignores
	}
	for _, f := range result.Findings {
		switch {
		case f.Incomplete:
			r.Failures = append(r.Failures, load.Failure{Package: pkg.Path, Dir: pkg.Dir, Position: pkg.Fset.Position(f.Pos), Cause: f.Message})
		case !q.pools:
			r.Findings = append(r.Findings, resolve(pkg, f))
		}
	}
	return r, result.Facts
}

func attachSources(r *packageReport, sources map[string][]byte) {
	for _, f := range r.Findings {
		if f.Fix != nil {
			f.Fix.Source = sources[f.Fix.File]
		}
	}
}
