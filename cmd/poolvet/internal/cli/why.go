package cli

import (
	"errors"
	"fmt"
	"go/token"
	"os"
	"regexp"
	"strconv"

	"github.com/poolvet/poolvet/cmd/poolvet/internal/check"
	"github.com/poolvet/poolvet/cmd/poolvet/internal/output"
	"github.com/poolvet/poolvet/cmd/poolvet/internal/why"
)

// fileLine also takes a place as a finding prints it, with a column and a colon.
var fileLine = regexp.MustCompile(`(?s)^(.+?):(\d+)(?::\d+)?:?$`)

func parseFileLine(args []string) (file string, line int, err error) {
	if len(args) != 1 {
		return "", 0, errors.New("why takes one place, as FILE:LINE")
	}
	m := fileLine.FindStringSubmatch(args[0])
	if m == nil {
		return "", 0, fmt.Errorf("%q is not a place; write FILE:LINE, as in main.go:12", args[0])
	}
	if line, err = strconv.Atoi(m[2]); err != nil || line == 0 {
		return "", 0, fmt.Errorf("%s has no line %s", m[1], m[2])
	}
	return m[1], line, nil
}

func runWhy(args []string) (int, error) {
	var o options
	if err := o.parse(o.newFlagSet(), args); err != nil {
		return 0, err
	}
	file, line, err := parseFileLine(o.patterns)
	if err != nil {
		return 0, err
	}
	opts := o.checkOptions()
	opts.Why, opts.Enabled = true, func(string) bool { return true }
	progress := startProgress()
	opts.Progress = progress.update
	report, err := check.RunAround(opts, file)
	progress.stop()
	if err != nil {
		return 0, err
	}

	run, known := o.newRun(report), why.Open(report, o.path(file))
	run.Findings, run.Answer = nil, known.At(line)
	if !run.Answer.IsEmpty() {
		return o.statusOf(run), printWithFailures(output.Why, run)
	}
	nothing := fmt.Sprintf("no pool or fan-out is in sight at %s:%d", file, line)
	if _, _, ok := run.Tree.Split(token.Position{Filename: o.path(file), Line: line}); !ok {
		nothing = fmt.Sprintf("%s has no line %d", file, line)
	}
	if nearest := known.Nearest(line); nearest > 0 {
		nothing += fmt.Sprintf("; the nearest is at %s:%d", file, nearest)
	} else {
		nothing += "; the file has none, and poolvet pools lists those of the program"
	}
	return 0, errors.Join(output.Failures(os.Stderr, run), errors.New(nothing))
}
