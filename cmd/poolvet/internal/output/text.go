package output

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/poolvet/poolvet/cmd/poolvet/internal/check"
	"github.com/poolvet/poolvet/cmd/poolvet/internal/escape"
)

// Plain writes a file:line:col: line for each finding.
func Plain(w io.Writer, r *Run) error {
	var b strings.Builder
	for _, f := range r.Findings {
		fmt.Fprintln(&b, escape.Line(r.Tree.Local(f.Start).String()+": "+headline(f)))
	}
	_, err := io.WriteString(w, b.String())
	return err
}

// Failures names the code that could not be analysed, with the causes, and gives the warnings.
func Failures(w io.Writer, r *Run) error {
	var b strings.Builder
	say := func(where, text string) {
		for line := range strings.SplitSeq(where+": "+strings.TrimSpace(text), "\n") {
			fmt.Fprintln(&b, escape.Line(line))
		}
	}
	for _, f := range r.Failures {
		where := "poolvet"
		if f.Position.IsValid() {
			where = r.Tree.Local(f.Position).String()
		}
		say(where, describeFailure(f))
	}
	for _, warning := range r.Warnings {
		say("poolvet", warning)
	}
	_, err := io.WriteString(w, b.String())
	return err
}

// Rich is the format for people: each finding with its source line and trail,
// and a closing count.
type Rich struct {
	Colour bool
}

// The parameters of ANSI "select graphic rendition".
const (
	bold   = "1"
	faint  = "2"
	red    = "1;31"
	green  = "32"
	yellow = "1;33"
	cyan   = "36"
)

func (t Rich) paint(style, text string) string {
	if !t.Colour {
		return escape.Line(text)
	}
	return "\x1b[" + style + "m" + escape.Line(text) + "\x1b[0m"
}

// Write is a [Format].
func (t Rich) Write(w io.Writer, r *Run) error {
	var b strings.Builder
	fixable := 0
	for _, f := range r.Findings {
		style := red
		if r.IsAdvice(f) {
			style = yellow
		}
		fmt.Fprintf(&b, "%s: %s %s\n", t.paint(bold, r.Tree.Local(f.Start).String()), escape.Line(f.Message), t.paint(style, "("+f.Rule+")"))
		t.quote(&b, r, f, style)
		for _, step := range f.Trail {
			fmt.Fprintf(&b, "    %s: %s\n", t.paint(cyan, r.Tree.Local(step.Position).String()), escape.Line(step.Message))
		}
		if f.Fix != nil {
			fixable++
			fmt.Fprintf(&b, "    %s\n", t.paint(green, "fix: "+f.Fix.Message))
		}
		b.WriteByte('\n')
	}
	fmt.Fprintln(&b, t.paint(bold, r.tally()))
	if fixable > 0 {
		fmt.Fprintln(&b, t.paint(faint, fmt.Sprintf("poolvet -fix repairs %d", fixable)))
	}
	if len(r.Findings) > 0 {
		fmt.Fprintln(&b, t.paint(faint, "poolvet explain RULE says more about a rule"))
	}
	_, err := io.WriteString(w, b.String())
	return err
}

// quote shows the finding's first line, and underlines its part of it.
func (t Rich) quote(b *strings.Builder, r *Run, f check.Finding, style string) {
	before, flagged, ok := r.Tree.Split(f.Start)
	if !ok {
		return
	}
	before = strings.TrimLeft(before, " \t")
	line := before + flagged
	if f.End.Line == f.Start.Line {
		flagged = flagged[:min(f.End.Column-f.Start.Column, len(flagged))]
	}
	display := func(s string) string { return escape.Line(strings.ReplaceAll(s, "\t", " ")) }
	width := func(s string) int { return utf8.RuneCountInString(display(s)) }
	number := strconv.Itoa(f.Start.Line)
	fmt.Fprintf(b, "    %s %s\n", t.paint(faint, number+" |"), display(line))
	fmt.Fprintf(b, "    %s %s%s\n", t.paint(faint, strings.Repeat(" ", len(number))+" |"),
		strings.Repeat(" ", width(before)), t.paint(style, strings.Repeat("^", max(width(flagged), 1))))
}
