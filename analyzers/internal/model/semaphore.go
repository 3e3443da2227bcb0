package model

import (
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/flow"
	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/query"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

// semaphore recognises a buffered channel of tokens by a goroutine that puts one
// in and later takes one out, or the reverse if it was filled when it was made.
// One that was filled may also lend out objects, such as workers or connections.
func (m *Model) semaphore(o *flow.Object) *Pool {
	if o.Capacity.Lit == flow.Number && o.Capacity.N < 2 {
		return nil // a signal or a mutex
	}
	sends, receives := query.Filter(o.Events, query.Is(knowledge.Send)), query.Filter(o.Events, query.Is(knowledge.Receive))
	filled := len(sends) > 0 && fills(sends[0], o)
	acquires, releases := sends, receives
	if filled {
		acquires, releases = receives, sends[1:]
	}
	switch class := o.Elem.Class; {
	case !class.Refers() && slices.ContainsFunc(o.Events, carriesValue):
		return nil
	case class.Refers() && (!filled || slices.ContainsFunc(o.Events, query.IsPoll)):
		return nil // a queue of jobs, or a free list that makes more when it is empty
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

// carriesValue reports whether a send or receive passes something other than a token.
func carriesValue(e *flow.Event) bool {
	switch {
	case e.Verb == knowledge.Receive:
		return query.Carries(e) != summary.Token && e.Frame.Uses(e.Instr().Cases[e.Case].Value)
	case e.Verb == knowledge.Send && query.Carries(e) == summary.Number:
		return e.Arg.Lit != flow.Number
	}
	return false
}

// isDeferredRelease reports whether the event takes back, in a deferred call, a token that the deferring function has put in.
// That shows a channel to be a semaphore, whoever made it.
func isDeferredRelease(e *flow.Event) bool {
	call := e.Frame.Caller
	if e.Verb != knowledge.Receive || query.Carries(e) != summary.Token || call.Frame == nil || call.Instr().Op != summary.Defer {
		return false
	}
	return query.Earlier(e, func(send *flow.Event) bool {
		return send.Verb == knowledge.Send && send.Frame == call.Frame && send.On.Only() == e.On.Only()
	}) != nil
}
