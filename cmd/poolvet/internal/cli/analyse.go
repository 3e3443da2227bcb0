package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/poolvet/poolvet/analyzers/driver"
	"github.com/poolvet/poolvet/cmd/poolvet/internal/baseline"
	"github.com/poolvet/poolvet/cmd/poolvet/internal/changes"
	"github.com/poolvet/poolvet/cmd/poolvet/internal/check"
	"github.com/poolvet/poolvet/cmd/poolvet/internal/escape"
	"github.com/poolvet/poolvet/cmd/poolvet/internal/load"
	"github.com/poolvet/poolvet/cmd/poolvet/internal/output"
	"github.com/poolvet/poolvet/cmd/poolvet/internal/source"
)

func (o *options) checkOptions() check.Options {
	enabled := o.enabledRules()
	return check.Options{
		Config:  load.Config{Dir: o.dir, Patterns: o.patterns, Tags: o.tags, Tests: o.tests, Cache: o.cache},
		Enabled: func(rule string) bool { return enabled[rule] },

		Excluded:    o.excluded,
		SkipUnbuilt: o.skipUnbuilt,
	}
}

// analyse checks the packages, or gathers their pools.
func (o *options) analyse(opts check.Options) (*check.Report, error) {
	progress := startProgress()
	opts.Progress = progress.update
	report, err := check.Run(opts)
	progress.stop()
	if err == nil && len(report.LeftOut) > 0 && !o.namedLeftOut {
		o.nameLeftOut(report.LeftOut)
	}
	return report, err
}

func (o *options) nameLeftOut(modules []load.Module) {
	o.namedLeftOut = true
	var names []string
	for _, m := range modules {
		dir, _ := filepath.Rel(o.dir, m.Dir) // it was found there
		names = append(names, fmt.Sprintf("%s in %s", m.Path, dir))
	}
	fmt.Fprintln(os.Stderr, escape.Line(fmt.Sprintf("poolvet: the patterns leave out %s, which a run without patterns checks: %s",
		output.Count(len(names), "module"), strings.Join(names, ", "))))
}

func (o *options) newRun(report *check.Report) *output.Run {
	tree := source.NewTree(o.dir)
	tree.Overlay = report.Overlay
	return &output.Run{
		Findings: report.Findings,
		Failures: failuresOf(report),
		Packages: len(report.Targets),
		Rules:    driver.Rules(),
		Version:  version(),
		Tree:     tree,
	}
}

// failuresOf gives one failure for all under a newer Go, which may well fail every package.
func failuresOf(report *check.Report) []load.Failure {
	if report.TooOld == nil {
		return report.Failures
	}
	first := report.Failures[0]
	if others := len(report.Failures) - 1; others > 0 {
		first.Cause += fmt.Sprintf(" (and %s)", output.Count(others, "more failure"))
	}
	first.Cause += "\n" + report.TooOld.Error()
	return []load.Failure{first}
}

// find returns the findings that the baseline leaves, and those of them that
// -since leaves too. Both are read first, so that a mistake costs no analysis.
func (o *options) find() (unaccepted, shown *output.Run, err error) {
	var (
		accepted baseline.Baseline
		base     *changes.Base
	)
	if o.baseline != "" {
		if accepted, err = baseline.Read(o.path(o.baseline)); err != nil {
			return nil, nil, err
		}
	}
	if o.since != "" {
		if base, err = changes.Since(o.dir, o.since); err != nil {
			return nil, nil, err
		}
	}
	report, err := o.analyse(o.checkOptions())
	if err != nil {
		return nil, nil, err
	}
	unaccepted = o.newRun(report)
	unaccepted.Findings = accepted.Filter(report.Findings)
	shown = new(*unaccepted)
	if base != nil && len(shown.Findings) > 0 {
		shown.Findings, shown.Warnings = o.newSince(base, report, accepted)
	}
	shown.Hidden = len(report.Findings) - len(shown.Findings)
	return unaccepted, shown, nil
}

// newSince compares all findings with the base, accepted or not: an old one that
// was left out would let the base account for a new one.
func (o *options) newSince(base *changes.Base, report *check.Report, accepted baseline.Baseline) ([]check.Finding, []string) {
	progress := startProgress()
	defer progress.stop()
	opts := o.checkOptions()
	opts.Progress = progress.update
	fresh, warnings := base.Filter(opts, report)

	// Of equal findings the baseline takes the first, so the old ones go first.
	isFresh := func(f check.Finding) bool { return slices.ContainsFunc(fresh, f.Is) }
	left := accepted.Filter(append(slices.DeleteFunc(slices.Clone(report.Findings), isFresh), fresh...))
	return slices.DeleteFunc(left, func(f check.Finding) bool { return !isFresh(f) }), warnings
}
