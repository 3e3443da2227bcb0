package report

import (
	"fmt"
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/flow"
	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/model"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

// trail lists where the pool was made, the calls that lead to the act, and the rule's notes.
func (f *Fault) trail(anchor flow.Place) (steps []Step) {
	add := func(place flow.Place, message string, evenAtAnchor bool) {
		position := place.Position()
		listed := slices.ContainsFunc(steps, func(s Step) bool { return s.Position == position })
		if position.IsValid() && !listed && (evenAtAnchor || position != anchor.Position()) {
			steps = append(steps, Step{position, message})
		}
	}
	if made := f.Pool.Made(); made.Frame != nil {
		add(ownSite(made).Place(), describe(f.Pool), false)
	}
	for _, at := range f.calls() {
		add(f.placeOf(at), f.describeCall(at), false)
	}
	for _, note := range f.Notes {
		add(note.Place, note.Message, false)
	}
	return steps
}

func describe(p *model.Pool) string {
	text := fmt.Sprintf("%s is made here (%s", p.Name(), p.Library.Name)
	if limit := p.LimitText(); limit != "unknown" {
		text += ", limit " + limit
	}
	if backlog := p.BacklogText(); backlog != "unknown" && p.Kind != model.Semaphore {
		text += ", backlog " + backlog
	}
	if whenFull := p.WhenFullText(); p.Fills() && whenFull != "unknown" {
		text += ", " + whenFull + " when full"
	}
	return text + ")"
}

// calls returns the way down to the fault, from the request if there is one.
func (f *Fault) calls() (sites []flow.Site) {
	const longest = 10
	from := f.At
	if f.Event != nil {
		from = f.Event.Site
	}
	entry := from.Thread().Entry()
	for at := range from.History() {
		if !at.Thread().Under(entry) {
			break
		}
		if isTop := at.Frame.Name == ""; at.Frame.Outline.Own && (!isTop || entry.Kind == flow.Serving && at.Thread() == entry) {
			sites = append(sites, at)
		}
	}
	if len(sites) > longest {
		sites = slices.Delete(sites, longest/2, len(sites)-longest/2)
	}
	slices.Reverse(sites)
	return sites
}

func (f *Fault) describeCall(at flow.Site) string {
	in, caller := at.Instr(), FuncName(at.Frame.Name)
	switch {
	case at.Frame.Name == "":
		return FuncName(in.Name) + " serves a request"
	case in.Op == summary.Go:
		return caller + " starts a goroutine"
	case in.Op == summary.Comm && slices.ContainsFunc(at.Events(), func(e *flow.Event) bool { return e.Verb == knowledge.Send }):
		return caller + " sends"
	case in.Op == summary.Comm:
		return caller + " receives"
	case in.Op == summary.Push:
		return caller + " appends"
	case in.Op == summary.Close:
		return caller + " closes " + in.Text
	case in.Op != summary.Call && in.Op != summary.Defer:
		return "in " + caller
	case in.Name == "":
		return caller + " calls a function"
	}
	return caller + " calls " + summary.Last(in.Name)
}

// FuncName returns a function's name without its package. A literal goes by the function that it is in.
func FuncName(name string) string { return model.FuncName(name) }
