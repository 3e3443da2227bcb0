package report

import (
	"cmp"
	"fmt"
	"go/token"
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/flow"
	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/model"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

// longestTrail is how many steps a trail has at most, unless the rule's notes need more.
const longestTrail = 6

// trail lists where the pool was made, the calls that matter on the way to the act, and the rule's notes.
func (f *Fault) trail(anchor flow.Place) []Step {
	listed := map[token.Position]bool{anchor.Position(): true, {}: true}
	add := func(steps []Step, place flow.Place, message string) []Step {
		if position := place.Position(); !listed[position] {
			listed[position], steps = true, append(steps, Step{position, message})
		}
		return steps
	}
	var steps, notes []Step
	if made := f.Pool.Made(); made.Frame != nil {
		steps = add(steps, ownSite(made).Place(), describe(f.Pool))
	}
	for _, note := range f.Notes {
		notes = add(notes, note.Place, note.Message)
	}
	calls := slices.DeleteFunc(f.calls(), func(at flow.Site) bool { return listed[f.placeOf(at).Position()] })
	for _, at := range f.weightiest(calls, anchor, max(longestTrail-len(steps)-len(notes), 1)) {
		steps = add(steps, f.placeOf(at), f.describeCall(at))
	}
	return append(steps, notes...)
}

// A weight says how much a call tells the reader.
type weight int

const (
	plumbing weight = iota
	onTheWay        // from the request, or from where the finding is put, to the act
	crossing        // to another goroutine
	request
	act
)

// weightiest returns up to n of the calls, in their order.
func (f *Fault) weightiest(calls []flow.Site, anchor flow.Place, n int) []flow.Site {
	weights := map[flow.Site]weight{}
	below := true // the act: the calls inside a wrapper
	between := f.placeOf(f.At) != anchor
	for at := range f.from().History() {
		isStart := at.Thread() != f.from().Thread() && slices.ContainsFunc(at.Events(), func(e *flow.Event) bool { return e.Site == at && len(e.Threads) > 0 })
		switch below = below && at != f.At; {
		case at == f.At || at == ownSite(f.At):
			weights[at] = act
		case at.Frame.Name == "":
			weights[at] = request
		case isStart:
			weights[at] = crossing
		case at == f.from() || !below && at.Instr().Name != "" && (between || at.Thread().Kind > flow.Caller):
			weights[at] = onTheWay
		}
		between = between && f.placeOf(at) != anchor
	}
	calls = slices.DeleteFunc(calls, func(at flow.Site) bool { return weights[at] == plumbing })
	// Of calls that weigh the same, those near the act come first.
	ranked := slices.Clone(calls)
	slices.Reverse(ranked)
	slices.SortStableFunc(ranked, func(x, y flow.Site) int { return cmp.Compare(weights[y], weights[x]) })
	ranked = ranked[:min(n, len(ranked))]
	return slices.DeleteFunc(calls, func(at flow.Site) bool { return !slices.Contains(ranked, at) })
}

// from returns the site that the fault comes down to.
func (f *Fault) from() flow.Site {
	if f.Event != nil {
		return f.Event.Site
	}
	return f.At
}

func describe(p *model.Pool) string {
	text := fmt.Sprintf("%s is made here (%s", p.Title(), p.Library.Name)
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
	from := f.from()
	entry := from.Thread().Entry()
	for at := range from.History() {
		if !at.Thread().Under(entry) {
			break
		}
		if isTop := at.Frame.Name == ""; at.Frame.Outline.Own && (!isTop || entry.Kind == flow.Serving && at.Thread() == entry) {
			sites = append(sites, at)
		}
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
	case model.CallText(at) == model.UnnamedCall:
		return "the call is made in " + caller
	}
	return caller + " calls " + model.CallText(at)
}

// FuncAt returns the name of the function that a site is in.
func FuncAt(at flow.Site) string { return FuncName(at.Frame.Name) }

// FuncName returns a function's name without its package. A literal goes by the function that it is in.
func FuncName(name string) string { return model.FuncName(name) }
