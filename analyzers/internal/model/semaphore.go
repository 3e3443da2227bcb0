package model

import (
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/flow"
	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

// semaphore recognises a buffered channel of tokens by a goroutine that puts one
// in and later takes one out, or the reverse if it was filled when it was made.
func (m *Model) semaphore(o *flow.Object) *Pool {
	if o.Capacity.Lit == flow.Number && o.Capacity.N < 2 {
		return nil // a signal or a mutex
	}
	var sends, receives []*flow.Event
	filled := false
	for _, e := range o.Events {
		switch {
		case e.Verb == knowledge.Receive && o.Elem.Class != summary.Token && e.Frame.Uses(e.Instr().Cases[e.Case].Value):
			return nil // it carries values
		case e.Verb == knowledge.Receive:
			receives = append(receives, e)
		case e.Verb != knowledge.Send:
		case o.Elem.Class == summary.Number && e.Arg.Lit != flow.Number:
			return nil // it carries values
		case fills(e, o):
			filled = true
		default:
			sends = append(sends, e)
		}
	}
	acquires, releases := sends, receives
	if filled {
		acquires, releases = receives, sends
	}
	paired := slices.ContainsFunc(releases, func(release *flow.Event) bool {
		return slices.ContainsFunc(acquires, func(acquire *flow.Event) bool { return canGiveBack(release, acquire) })
	})
	if !paired || slices.ContainsFunc(acquires, func(e *flow.Event) bool { return e.Deferred() && e.Frame.Caller.Instr().Op == summary.Defer }) {
		return nil
	}
	p := &Pool{Object: o, Kind: Semaphore, Library: handRolled[Semaphore], Releases: releases}
	p.Mode = knowledge.Mode{Limit: sizeOf(o.Capacity), Backlog: knowledge.Exactly(0), WhenFull: knowledge.Blocks, Panics: knowledge.PanicsCrash}
	for _, e := range acquires {
		m.addSubmit(p, e)
	}
	return m.add(p)
}

// fills reports whether the send is all that a loop does, right where the channel is made.
func fills(send *flow.Event, o *flow.Object) bool {
	if send.Thread() != o.Made.Thread() || slices.Index(o.Events, send) > 0 {
		return false
	}
	for loop := range send.Loops() {
		return loop.Repeats == knowledge.Counted && loop.DoesOnly(send)
	}
	return false
}

// canGiveBack tells a release from a loop that consumes signals.
func canGiveBack(release, acquire *flow.Event) bool {
	for loop := range release.Loops() {
		if loop.Repeats > knowledge.Collection && !loop.Contains(acquire.Site) && release.Thread() != acquire.Thread() {
			return false
		}
	}
	for range release.Others() {
		return false // nobody has to wait to give a permit back
	}
	return acquire.Precedes(release)
}
