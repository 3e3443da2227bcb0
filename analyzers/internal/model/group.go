package model

import (
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/flow"
	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/query"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

// GroupContextUses returns the calls, in the functions that make the pool, that honour the context which the pool's Wait cancels.
func (p *Pool) GroupContextUses() (calls []Site) {
	made := p.Made()
	if made.Frame == nil || p.Kind != Library || p.Object.Events[0].Row.Result(knowledge.GroupCtx) < 0 {
		return nil
	}
	for at := range made.Stack() {
		isGroups := func(r summary.Reg) bool { return groupOf(at.Frame.Value(r).Only()) == p.Object }
		for _, call := range callsIn(at.Frame, func(b int32) bool { return b >= at.Block() }) {
			if in := call.Instr(); honoursContext(in.Name, in.Traits) && query.CanFail(call) && slices.ContainsFunc(in.Args, isGroups) {
				calls = append(calls, call)
			}
		}
	}
	return calls
}

// WaitCancels answers whether the pool's Wait has returned, or can return, when the call is made.
func (p *Pool) WaitCancels(call Site) query.Answer {
	for guard := range p.model.q.Guards(call, call.Frame) {
		if guard.Failed() {
			return query.No("the call is made only once something has failed").At(guard.Place())
		}
	}
	for _, wait := range query.Filter(p.Object.Events, query.Is(knowledge.Wait)) {
		if wait.Dominates(call) && wait.Certain(call.Frame) {
			return query.Yes("Wait cancels the context here").By(wait)
		}
		if start := wait.Thread().Start; start != nil && start.Dominates(call) && collectsUntil(call, wait) {
			return query.Yes("Wait cancels the context here, while the last results are still being collected").By(wait)
		}
	}
	return query.No("the call is made before Wait returns").At(call.Place())
}

// collectsUntil reports whether the call is in a loop over a channel that is closed after the wait.
func collectsUntil(call flow.Site, wait *flow.Event) bool {
	for loop := range call.Loops() {
		closedAfter := func(e *flow.Event) bool {
			return query.BringsWork(e) && e.On.Only() != nil && query.Later(wait, query.On(e.On.Only(), knowledge.Close)) != nil
		}
		if query.InLoop(loop, closedAfter) != nil {
			return true
		}
	}
	return false
}
