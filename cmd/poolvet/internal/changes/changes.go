// Package changes tells which findings are new since a revision, by checking
// that revision too. It only reads the user's work tree and index.
package changes

import (
	"fmt"
	"go/build"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/poolvet/poolvet/cmd/poolvet/internal/check"
	"github.com/poolvet/poolvet/cmd/poolvet/internal/load"
)

// A Base is the commit that findings are compared with.
type Base struct {
	repo   *repository
	commit string
}

// Since returns the merge base of rev and HEAD.
func Since(dir, rev string) (*Base, error) {
	repo, err := openRepository(dir)
	if err != nil {
		return nil, err
	}
	commit, err := repo.mergeBase(rev)
	return &Base{repo, commit}, err
}

// Filter returns those of the report's findings that the base does not have. If
// there are any, the warnings say what of the base could not be analysed.
func (b *Base) Filter(opts check.Options, report *check.Report) (fresh []check.Finding, warnings []string) {
	warn := func(what, cause string) {
		warnings = append(warnings, fmt.Sprintf("%s could not be analysed at the merge base %.12s, so none of its findings is hidden: %s",
			what, b.commit, strings.TrimSpace(cause)))
	}
	s, err := takeSnapshot(b.repo, b.commit)
	if err != nil {
		warn("the code", err.Error())
		return report.Findings, warnings
	}
	defer s.remove()
	old, err := s.check(opts, report.Findings)
	if err != nil {
		warn("the code", err.Error())
		return report.Findings, warnings
	}

	failed := map[string]bool{}
	for _, f := range old.Failures {
		failed[f.Dir] = true
		cause := f.Cause
		if f.Position.IsValid() {
			cause = f.Position.String() + ": " + cause
		}
		warn(f.Package, strings.ReplaceAll(cause, s.inside(s.repo)+string(filepath.Separator), ""))
	}
	known := slices.DeleteFunc(old.Findings, func(f check.Finding) bool { return failed[f.Dir] || s.borrowed[s.outside(f.Start.Filename)] })
	before := &version{read: os.ReadFile, toWorkTree: s.outside, fromWorkTree: s.inside}
	after := &version{read: report.Overlay.ReadFile, toWorkTree: realPath, fromWorkTree: realPath}
	if fresh = unmatched(before, after, known, report.Findings); len(fresh) == 0 {
		return nil, nil
	}
	return fresh, warnings
}

// check analyses the packages that may have had the findings: those that have
// them now, and those that code may have moved from. The user's patterns would
// miss a folder that was renamed.
func (s *snapshot) check(opts check.Options, findings []check.Finding) (*check.Report, error) {
	dirs, whole := map[string]bool{}, false
	for _, f := range findings {
		_, stale := f.StaleIgnore()
		dirs[s.inside(f.Dir)], whole = true, whole || stale
	}
	for dir := range s.edited {
		if !slices.ContainsFunc(strings.Split(strings.TrimPrefix(dir, s.repo), string(filepath.Separator)), load.IsSkipped) {
			dirs[s.inside(dir)] = true
		}
	}
	maps.DeleteFunc(dirs, func(dir string, _ bool) bool { return len(goFilesIn(dir)) == 0 })

	opts.Dir, opts.NoOverlay = s.inside(s.repo), true
	if work := os.Getenv("GOWORK"); filepath.IsAbs(work) {
		opts.Env = append(slices.Clip(opts.Env), "GOWORK="+s.inside(work))
	}
	if os.Getenv("GO111MODULE") == "off" { // or else the base would import the work tree's packages
		gopath := filepath.SplitList(build.Default.GOPATH)
		for i, dir := range gopath {
			gopath[i] = s.inside(dir)
		}
		opts.Env = append(slices.Clip(opts.Env), "GOPATH="+strings.Join(gopath, string(filepath.ListSeparator)))
	}
	return check.RunIn(opts, slices.Sorted(maps.Keys(dirs)), whole)
}
