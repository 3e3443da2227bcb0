package output

import (
	"fmt"
	"go/token"
	"io"
	"slices"
	"strings"

	"github.com/poolvet/poolvet/analyzers/driver"
	"github.com/poolvet/poolvet/cmd/poolvet/internal/check"
	"github.com/poolvet/poolvet/cmd/poolvet/internal/escape"
	"github.com/poolvet/poolvet/cmd/poolvet/internal/pools"
	"github.com/poolvet/poolvet/cmd/poolvet/internal/why"
)

// A page is text with indented lines.
type page struct {
	*Run
	text strings.Builder
}

func (p *page) line(depth int, format string, args ...any) {
	fmt.Fprintf(&p.text, "%s%s\n", strings.Repeat("  ", depth), escape.Line(fmt.Sprintf(format, args...)))
}

func (p *page) heading(format string, args ...any) {
	if p.text.Len() > 0 {
		p.text.WriteByte('\n')
	}
	p.line(0, format, args...)
}

// Why writes what is known of one line.
func Why(w io.Writer, r *Run) error {
	p := &page{Run: r}
	for _, s := range r.Answer.Subjects {
		if s.Pool == nil {
			p.heading("%s is made by code that is not in sight, so its limit and policy are unknown", s.Name)
		} else {
			p.pool(s.Pool)
		}
		p.verdicts(s.Verdicts)
		if len(s.CutOffs) > 0 {
			p.line(1, "Cut-offs in the functions that make or use it, or below them:")
			p.cutOffs(2, s.CutOffs)
		}
	}
	for _, x := range r.Answer.Explored {
		p.exploration(x)
	}
	if len(r.Answer.CutOffs) > 0 {
		p.heading("Cut-offs on this line, or in a dependency that it calls:")
		p.cutOffs(1, r.Answer.CutOffs)
	}
	if len(r.Answer.Findings) > 0 {
		p.heading("Findings on this line, or whose trail passes it:")
	}
	for _, f := range r.Answer.Findings {
		p.line(1, "%s: %s", r.place(f.Start), headline(f))
	}
	_, err := io.WriteString(w, p.text.String())
	return err
}

func (p *page) pool(pool *pools.Pool) {
	p.heading("%s (%s) is made at %s", strings.Join(pool.Names(), ", "), pool.Kind, p.place(pool.ID[0]))
	facts := fmt.Sprintf("Limit: %s. Backlog: %s. When full: %s.", pool.Limit, pool.Backlog, pool.WhenFull)
	if pool.ShortLived {
		facts += " It ends with the call that it is made for."
	}
	if len(pool.Instances) > 1 {
		facts += fmt.Sprintf(" %d chains of calls make it.", len(pool.Instances))
	}
	p.line(1, "%s", facts)
	if len(pool.Flows) == 0 {
		p.line(1, "No submit is in sight.")
	} else {
		p.line(1, "Submitted to at:")
	}
	p.submits(pool)
	if len(pool.Stops) == 0 {
		p.line(1, "No stop is in sight.")
	} else {
		p.line(1, "Stopped at: %s.", strings.Join(p.stops(pool), ", "))
	}
}

func (p *page) exploration(x driver.Exploration) {
	p.heading("%s, at %s, was run through its interleavings at small sizes", x.Func, p.place(x.Position))
	for _, object := range x.Objects {
		p.line(1, "%s: %s", p.place(object.Position), object.Message)
	}
	if x.Where.IsValid() {
		p.line(1, "%s: %s", p.place(x.Where), x.Verdict)
	} else {
		p.line(1, "%s", x.Verdict)
	}
}

// submits writes a line for each place, with all who submit there.
func (p *page) submits(pool *pools.Pool) {
	var sites []driver.Submitter
	by := map[token.Position][]string{}
	for _, flow := range pool.Flows {
		from := ""
		if flow.From != nil {
			from = fmt.Sprintf("%s at %s", flow.From.Name, p.place(flow.From.ID[0]))
		}
		for _, s := range flow.Sites {
			if by[s.Position] == nil {
				sites = append(sites, s)
			}
			by[s.Position] = append(by[s.Position], describeFlow(pools.Flow{Runs: flow.Runs, Waits: s.Waits, InCycle: flow.InCycle && s.Waits}, from))
		}
	}
	slices.SortFunc(sites, func(a, b driver.Submitter) int { return check.ComparePositions(a.Position, b.Position) })
	for _, s := range sites {
		p.line(2, "%s: in %s, by %s", p.place(s.Position), s.Func, strings.Join(by[s.Position], ", "))
	}
}

// verdicts starts with the rules that got nearest to a finding.
func (p *page) verdicts(verdicts []why.Verdict) {
	byRule, nearest := map[string][]why.Verdict{}, map[string]int{}
	for _, v := range verdicts {
		byRule[v.Rule], nearest[v.Rule] = append(byRule[v.Rule], v), max(nearest[v.Rule], int(v.Outcome))
	}
	var silent []string
	for _, rule := range slices.SortedStableFunc(slices.Values(p.Rules), func(a, b *driver.Rule) int { return nearest[b.Name] - nearest[a.Name] }) {
		switch {
		case byRule[rule.Name] == nil:
			silent = append(silent, rule.Name)
		case rule.Advisory:
			p.line(1, "%s (advice):", rule.Name)
		default:
			p.line(1, "%s:", rule.Name)
		}
		for rest := byRule[rule.Name]; len(rest) > 0; {
			n := 1
			for n < len(rest) && rest[n].Topic == rest[0].Topic {
				n++
			}
			p.topic(rest[:n], verdicts)
			rest = rest[n:]
		}
	}
	if len(silent) > 0 {
		p.line(1, "Nothing to say of this pool: %s.", strings.Join(silent, ", "))
	}
}

// topic writes one check's verdicts. One that holds for every submit is written once, and names none.
func (p *page) topic(own, all []why.Verdict) {
	p.line(2, "%s?", own[0].Topic)
	differs := func(v why.Verdict) bool { return p.verdict(v) != p.verdict(own[0]) }
	isOtherSubmit := func(v why.Verdict) bool {
		return v.Submit.IsValid() && !slices.ContainsFunc(own, func(w why.Verdict) bool { return w.Submit == v.Submit })
	}
	if !slices.ContainsFunc(own, differs) && !slices.ContainsFunc(all, isOtherSubmit) {
		p.line(3, "%s", p.verdict(own[0]))
		return
	}
	for _, v := range own {
		if v.Submit.IsValid() {
			p.line(3, "at %s, %s", p.place(v.Submit), p.verdict(v))
		} else {
			p.line(3, "%s", p.verdict(v))
		}
	}
}

func (p *page) verdict(v why.Verdict) string {
	text := v.Outcome.String()
	if v.Outcome == driver.Excused {
		text += fmt.Sprintf(" by the policy %q", v.Policy)
	}
	text += ": " + v.Reason
	if v.Where.IsValid() {
		text += " (" + p.place(v.Where) + ")"
	}
	switch {
	case v.Finding != nil:
		text += ". Reported at " + p.place(v.Finding.Start)
	case v.Outcome == driver.Faulty:
		text += ". Not reported by itself: it is ignored by a comment, in generated code, or part of another finding"
	}
	return text
}

func (p *page) cutOffs(depth int, steps []driver.Step) {
	const most = 8
	var lines []string
	for _, step := range steps {
		lines = append(lines, p.place(step.Position)+": "+step.Message)
	}
	for _, line := range firstOf(slices.Compact(lines), most) {
		p.line(depth, "%s", line)
	}
}

// place returns FILE:LINE, from the working directory.
func (r *Run) place(at token.Position) string {
	return fmt.Sprintf("%s:%d", r.Tree.LocalPath(at.Filename), at.Line)
}

// firstOf shortens a list to so many lines, of which the last counts the rest.
func firstOf(lines []string, most int) []string {
	if len(lines) <= most {
		return lines
	}
	return append(lines[:most-1:most-1], fmt.Sprintf("and %d more", len(lines)-most+1))
}
