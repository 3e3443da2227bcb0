// Package check runs the analysis over a program and gathers what it finds.
package check

import (
	"fmt"
	"go/token"
	"maps"
	"slices"
	"strings"

	"github.com/poolvet/poolvet/analyzers/driver"
	"github.com/poolvet/poolvet/cmd/poolvet/internal/load"
	"github.com/poolvet/poolvet/cmd/poolvet/internal/source"
)

// Options say what to check and what for.
type Options struct {
	load.Config
	Enabled func(rule string) bool
	Pools   bool // gather the pools, not the findings
	Why     bool // gather the pools and the rules' reasons as well as the findings

	Excluded    Excluded
	SkipUnbuilt bool // a named file that its package leaves out is no failure

	// Repository is the directory whose modules [Report.Covers] tells apart. Only that needs it.
	Repository string
}

// A Report is the outcome of checking a program.
type Report struct {
	Findings []Finding // in order of position
	Failures []load.Failure
	Pools    []driver.Pool // as each package sees them
	Why      []driver.Explanation
	CutOffs  []driver.Step
	Explored []driver.Exploration
	Targets  []string // import paths, sorted
	Overlay  source.Overlay
	TooOld   error // set if the go command is newer than poolvet, which may be why packages failed

	LeftOut []load.Module // those below the directory of which the patterns name no package

	helpers            map[string]bool // the files that serve tests, unless those are checked
	modules            []string        // the directories of those with a target
	whole              bool            // they were checked in full
	checked, unchecked []load.Module   // of the repository
}

// Covers reports whether the package would have been checked if it existed.
func (r *Report) Covers(pkgPath string) bool {
	longestPrefix := func(modules []load.Module) (length int) {
		for _, m := range modules {
			if strings.HasPrefix(strings.TrimSuffix(pkgPath, "_test")+"/", m.Path+"/") {
				length = max(length, len(m.Path))
			}
		}
		return length
	}
	elsewhere := longestPrefix(r.unchecked)
	return r.whole && (elsewhere == 0 || elsewhere < longestPrefix(r.checked))
}

func (r *Report) add(part *Report) {
	r.Findings = append(r.Findings, part.Findings...)
	r.Failures = append(r.Failures, part.Failures...)
	r.Pools = append(r.Pools, part.Pools...)
	r.Why = append(r.Why, part.Why...)
	r.CutOffs = append(r.CutOffs, part.CutOffs...)
	r.Explored = append(r.Explored, part.Explored...)
	if r.helpers == nil {
		r.helpers = map[string]bool{}
	}
	maps.Copy(r.helpers, part.helpers)
}

// run checks one module or workspace.
func (opts Options) run(build load.Config) (*Report, error) {
	program, err := load.Run(build, question{pools: opts.Pools, why: opts.Why}.analysis())
	if err != nil {
		return nil, err
	}
	report := &Report{Failures: program.Failures, Targets: program.Targets, modules: program.Modules}
	if len(program.Failures) > 0 {
		report.TooOld = driver.CheckGo(program.GoVersion)
	}
	for _, r := range program.Results {
		r.helpers = r.Helpers
		report.add(&r.Report)
	}
	report.Findings = slices.DeleteFunc(report.Findings, func(f Finding) bool { return f.Rule != driver.Self && !opts.Enabled(f.Rule) })

	// An ignore may serve a finding in any importer, so all must have been seen.
	if stale := opts.staleIgnores(program.Results); (len(stale) > 0 || opts.Repository != "") && len(report.Failures) == 0 {
		if report.whole, err = build.IsCoveredBy(report.Targets); err != nil {
			return nil, err
		}
		if report.whole {
			report.Findings = append(report.Findings, stale...)
		}
	}
	return report, nil
}

const staleSubject = "ignore "

// StaleIgnore reports whether k is that of a stale ignore comment, and of which rule.
func (k Key) StaleIgnore() (rule string, ok bool) {
	rule, ok = strings.CutPrefix(k.Subject, staleSubject)
	return rule, ok && k.Rule == driver.Self
}

func staleMessage(ignore driver.Ignore) string {
	what := "a finding of " + ignore.Rule
	if ignore.Rule == driver.AllRules {
		what = "any finding"
	}
	return fmt.Sprintf("this %s no longer hides %s; remove it", ignore.Scope.Comment(), what)
}

func (opts Options) staleIgnores(reports []packageReport) []Finding {
	if opts.Pools {
		return nil
	}
	used := map[driver.Ignore]bool{}
	for _, r := range reports {
		for _, ignore := range r.Used {
			used[ignore] = true
		}
	}
	var stale []Finding
	for _, r := range reports {
		for _, ignore := range r.Ignores {
			if used[ignore] || !opts.Enabled(ignore.Rule) {
				continue
			}
			at := token.Position{Filename: ignore.File, Line: ignore.Line, Column: ignore.Column}
			stale = append(stale, Finding{
				Key:     Key{Package: r.Path, Rule: driver.Self, Subject: staleSubject + ignore.Rule},
				Dir:     r.Dir,
				Start:   at,
				End:     at,
				Message: staleMessage(ignore),
			})
		}
	}
	return stale
}
