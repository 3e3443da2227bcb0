package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/poolvet/poolvet/cmd/poolvet/internal/baseline"
	"github.com/poolvet/poolvet/cmd/poolvet/internal/check"
	"github.com/poolvet/poolvet/cmd/poolvet/internal/output"
	"github.com/poolvet/poolvet/cmd/poolvet/internal/source"
)

func (o *options) recordBaseline() (int, error) {
	name := o.path(o.writeBaseline)
	var old baseline.Baseline
	if info, err := os.Stat(name); err == nil && info.Size() > 0 {
		if old, err = baseline.Read(name); err != nil {
			return 0, err
		}
	}
	opts := o.checkOptions()
	if len(old) > 0 {
		opts.Repository = source.NewTree(o.dir).Root()
	}
	report, err := o.analyse(opts)
	if err != nil {
		return 0, err
	}
	if len(report.Failures) > 0 {
		return 0, errors.Join(output.Failures(os.Stderr, o.newRun(report)),
			errors.New("the baseline was not written, since it would lack the findings of that code"))
	}
	all := append(o.outsideThisRun(old, report), baseline.Of(report.Findings)...)
	if err := all.Write(name); err != nil {
		return 0, err
	}
	fmt.Fprintf(os.Stderr, "poolvet: the baseline holds %s\n", output.Count(len(all), "finding"))
	return exitClean, nil
}

// outsideThisRun returns the entries of rules and packages that were not
// checked. After a run on the whole of a module, another package of it no longer exists.
func (o *options) outsideThisRun(old baseline.Baseline, report *check.Report) baseline.Baseline {
	enabled := o.enabledRules()
	return slices.DeleteFunc(old, func(e baseline.Entry) bool {
		whole := report.Covers(e.Package)
		if rule, ok := e.StaleIgnore(); ok {
			return whole && enabled[rule]
		}
		_, checked := slices.BinarySearch(report.Targets, e.Package)
		return checked && enabled[e.Rule] || !checked && whole
	})
}
