package output

import (
	"cmp"
	"fmt"
	"go/token"
	"io"
	"slices"
	"strings"

	"github.com/poolvet/poolvet/cmd/poolvet/internal/check"
	"github.com/poolvet/poolvet/cmd/poolvet/internal/escape"
)

// GitHub's limits for one step.
const (
	annotationsPerLevel = 10
	summaryBytes        = 1 << 20
)

// GitHub writes a workflow command for each failure and finding, the most
// important first. GitHub shows only ten annotations of a level, so further
// findings step down from error to warning to notice, and then reach only the log.
func GitHub(w io.Writer, r *Run) error {
	var b strings.Builder
	for _, f := range r.Failures {
		r.annotate(&b, "error", "poolvet", f.Position, f.Position, strings.Split(strings.TrimSpace(describeFailure(f)), "\n"))
	}
	for _, warning := range r.Warnings {
		r.annotate(&b, "warning", "poolvet", token.Position{}, token.Position{}, strings.Split(warning, "\n"))
	}
	errors, warnings := len(r.Failures), len(r.Warnings)
	for _, f := range r.ranked() {
		level := "notice"
		if errors < annotationsPerLevel && !r.IsAdvice(f) {
			level, errors = "error", errors+1
		} else if warnings < annotationsPerLevel {
			level, warnings = "warning", warnings+1
		}
		// The log shows the message without its properties, so it repeats the place.
		lines := []string{headline(f), "at " + r.inRepo(f.Start).String()}
		for _, step := range f.Trail {
			lines = append(lines, fmt.Sprintf("    %s: %s", r.inRepo(step.Position), step.Message))
		}
		r.annotate(&b, level, "poolvet: "+f.Rule, f.Start, f.End, lines)
	}
	fmt.Fprintf(&b, "poolvet: %s\n", r.tally())
	_, err := io.WriteString(w, b.String())
	return err
}

// ranked puts faults before advice, and lets the rules take turns so that a
// frequent one does not crowd out the rest.
func (r *Run) ranked() []check.Finding {
	type entry struct{ class, turn, index int }
	entries := make([]entry, len(r.Findings))
	turns := map[string]int{}
	for i, f := range r.Findings {
		entries[i] = entry{turn: turns[f.Rule], index: i}
		turns[f.Rule]++
		if r.IsAdvice(f) {
			entries[i].class = 1
		}
	}
	slices.SortFunc(entries, func(a, b entry) int { return cmp.Or(a.class-b.class, a.turn-b.turn, a.index-b.index) })
	ranked := make([]check.Finding, len(entries))
	for i, e := range entries {
		ranked[i] = r.Findings[e.index]
	}
	return ranked
}

func (r *Run) annotate(b *strings.Builder, level, title string, start, end token.Position, lines []string) {
	fmt.Fprintf(b, "::%s ", level)
	if start.IsValid() {
		// Only the first line is marked: GitHub drops the columns of a longer span.
		fmt.Fprintf(b, "file=%s,line=%d,col=%d,", escape.CommandProperty(r.Tree.RepoPath(start.Filename)), start.Line, r.Tree.UTF16Column(start))
		if end.Line == start.Line && end.Column > start.Column {
			fmt.Fprintf(b, "endColumn=%d,", r.Tree.UTF16Column(end))
		}
	}
	for i, line := range lines {
		lines[i] = escape.Line(line)
	}
	fmt.Fprintf(b, "title=%s::%s\n", escape.CommandProperty(title), escape.CommandData(strings.Join(lines, "\n")))
}

// GitHubError writes an error that stopped the run as an annotation.
func GitHubError(w io.Writer, cause error) error {
	var b strings.Builder
	new(Run).annotate(&b, "error", "poolvet", token.Position{}, token.Position{}, strings.Split(cause.Error(), "\n"))
	_, err := io.WriteString(w, b.String())
	return err
}

// StepSummary writes the full list as Markdown, as far as GitHub's limit allows.
func StepSummary(w io.Writer, r *Run) error {
	var rows []string
	row := func(at token.Position, rule, message string) {
		where := ""
		if at.IsValid() {
			where = fmt.Sprintf("%s:%d", r.Tree.RepoPath(at.Filename), at.Line)
		}
		rows = append(rows, fmt.Sprintf("| %s | %s | %s |\n", escape.Markdown(where), rule, escape.Markdown(message)))
	}
	for _, f := range r.Failures {
		row(f.Position, "**not analysed**", describeFailure(f))
	}
	for _, warning := range r.Warnings {
		row(token.Position{}, "**warning**", warning)
	}
	for _, f := range r.Findings {
		row(f.Start, f.Rule, f.Message)
	}

	var b strings.Builder
	fmt.Fprintf(&b, "\n### poolvet: %s\n\n", r.tally())
	if len(rows) > 0 {
		b.WriteString("| Where | Rule | Finding |\n|---|---|---|\n")
	}
	const roomForNote = 200
	for i, row := range rows {
		if b.Len()+len(row) > summaryBytes-roomForNote {
			fmt.Fprintf(&b, "\nThe other %d do not fit in a step summary. The log has them all.\n", len(rows)-i)
			break
		}
		b.WriteString(row)
	}
	_, err := io.WriteString(w, b.String())
	return err
}
