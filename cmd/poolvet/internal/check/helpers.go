package check

import (
	"go/token"
	"go/types"
	"regexp"
	"slices"

	"github.com/poolvet/poolvet/analyzers/driver"
	"github.com/poolvet/poolvet/cmd/poolvet/internal/load"
)

var helperPackage = regexp.MustCompile(`^(tests?|testing|testutils?|testhelpers?)$`)

// helperFiles returns the package's files that serve tests without being test files:
// those that name testing.T or its like, and all of a package that is named for tests.
func helperFiles(pkg *load.Package) map[string]bool {
	names := map[string]bool{}
	if helperPackage.MatchString(pkg.Types.Name()) {
		for _, file := range pkg.Files {
			names[pkg.Fset.Position(file.Package).Filename] = true
		}
	}
	for id, obj := range pkg.Info.Uses {
		if _, isType := obj.(*types.TypeName); isType && obj.Pkg() != nil && obj.Pkg().Path() == "testing" {
			names[pkg.Fset.Position(id.Pos()).Filename] = true
		}
	}
	return names
}

// ProgramPools returns the pools that are the program's own: it leaves out those
// that are a dependency's business, plain fan-outs, and what test helpers and excluded files make or do.
func (r *Report) ProgramPools(excluded Excluded) (pools []driver.Pool) {
	isLeftOut := func(at token.Position) bool { return r.helpers[at.Filename] || excluded.Has(at.Filename) }
	for _, p := range r.Pools {
		if p.Internal || isFanOut(p) || slices.ContainsFunc(p.ID, isLeftOut) {
			continue
		}
		p.Submitters = slices.DeleteFunc(slices.Clone(p.Submitters), func(s driver.Submitter) bool { return isLeftOut(s.Position) })
		p.Stops = slices.DeleteFunc(slices.Clone(p.Stops), func(s driver.Stop) bool { return isLeftOut(s.Position) })
		pools = append(pools, p)
	}
	return pools
}

// isFanOut reports whether p only waits for the goroutines of one call, and neither limits nor reuses them.
func isFanOut(p driver.Pool) bool { return p.Kind == "errgroup" && p.Limit == "none" && p.ShortLived }
