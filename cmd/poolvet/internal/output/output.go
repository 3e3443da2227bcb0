// Package output writes a run's findings or pools in each of the command's formats.
package output

import (
	"fmt"
	"go/token"
	"io"

	"github.com/poolvet/poolvet/analyzers/driver"
	"github.com/poolvet/poolvet/cmd/poolvet/internal/check"
	"github.com/poolvet/poolvet/cmd/poolvet/internal/load"
	"github.com/poolvet/poolvet/cmd/poolvet/internal/pools"
	"github.com/poolvet/poolvet/cmd/poolvet/internal/source"
	"github.com/poolvet/poolvet/cmd/poolvet/internal/why"
)

// A Run is everything that a format may show.
type Run struct {
	Findings []check.Finding
	Failures []load.Failure
	Pools    []*pools.Pool
	Answer   *why.Answer
	Packages int      // how many were checked
	Hidden   int      // findings left out by the baseline or -since
	Warnings []string // about the run, without bearing on its exit status

	Rules   []*driver.Rule
	Version string
	Tree    *source.Tree
}

// A Format writes a run.
type Format func(io.Writer, *Run) error

// IsAdvice reports whether the finding is of a rule that gives advice.
func (r *Run) IsAdvice(f check.Finding) bool {
	for _, rule := range r.Rules {
		if rule.Name == f.Rule {
			return rule.Advisory
		}
	}
	return false
}

// inRepo returns p with the path from the repository root.
func (r *Run) inRepo(p token.Position) token.Position {
	p.Filename = r.Tree.RepoPath(p.Filename)
	return p
}

const notAllAnalysed = "; some code was not analysed"

// tally is the closing count.
func (r *Run) tally() string {
	text := fmt.Sprintf("%s in %s", Count(len(r.Findings), "finding"), Count(r.Packages, "package"))
	if r.Hidden > 0 {
		text += fmt.Sprintf(", and %s not shown", Count(r.Hidden, "old one"))
	}
	if len(r.Failures) > 0 {
		text += notAllAnalysed
	}
	return text
}

// Count returns "no findings", "1 finding" or "2 findings".
func Count(n int, noun string) string {
	switch n {
	case 0:
		return "no " + noun + "s"
	case 1:
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

func describeFailure(f load.Failure) string {
	return fmt.Sprintf("%s was not fully analysed: %s", f.Package, f.Cause)
}

// headline is a finding as every host words it.
func headline(f check.Finding) string { return f.Message + " (" + f.Rule + ")" }
