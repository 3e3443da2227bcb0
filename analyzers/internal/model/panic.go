package model

import (
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/flow"
	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/query"
)

// Recovers answers whether the task recovers its own panics.
func (s *Submit) Recovers() query.Answer {
	answer := query.No("the task does not recover")
	if len(s.Threads) == 0 && len(s.Arg.Objects) > 0 && !s.Arg.Objects[0].Open && s.Arg.Objects[0].Kind != flow.Closure {
		return query.Unknown("the task's code is not in sight").By(s.Event)
	}
	for _, e := range s.taskEvents() {
		if e.Verb == knowledge.Recover {
			return query.Yes("the task recovers its own panics here").By(e)
		}
		if e.Verb == knowledge.Unseen && e.Frame.Below(e.Thread().Top) <= near {
			answer = query.NotFollowed(e)
		}
	}
	return answer
}

// PassesNoPanicHandler reports whether the submit takes a handler for its task's panic, and is given nil.
func (s *Submit) PassesNoPanicHandler() bool {
	return s.Row != nil && s.Row.Recover > 0 && s.Ctx.IsZero()
}

// IsMadeInSight reports whether a constructor that is in sight makes the pool.
func (p *Pool) IsMadeInSight() bool { return p.Made().Frame != nil }

// A Reply is how a task tells its submitter, who waits for nothing else, that it is done.
type Reply struct {
	*Event
	Wait *Event

	pool *Pool
}

// Reply returns the task's reply, if it gives one of its own and that is awaited.
func (s *Submit) Reply() (_ Reply, ok bool) {
	if len(s.Threads) != 1 {
		return Reply{}, false
	}
	r := Reply{Wait: s.Join(), pool: s.Pool}
	if r.Wait == nil || r.Wait.On.Only() == nil {
		return r, false
	}
	if r.Wait.Row != nil && s.Row != nil && r.Wait.Row.Library == s.Row.Library {
		return r, false // the library replies for it
	}
	for _, e := range query.Filter(s.Threads[0].Events, query.On(r.Wait.On.Only(), knowledge.Send, knowledge.Close, knowledge.Done)) {
		if r.Event = e; e.Deferred() {
			break
		}
	}
	return r, r.Event != nil
}

// SkippedByPanic answers whether a panic in the task's work is recovered and the reply never given.
func (r Reply) SkippedByPanic() query.Answer {
	if r.Deferred() {
		return query.No("the reply is deferred").By(r.Event)
	}
	before := callsIn(r.Frame, func(b int32) bool { return r.Frame.Dominates(b, r.Block()) })
	if !slices.ContainsFunc(before, func(call flow.Site) bool { return call.Index < r.Index && isIndirect(call) }) {
		return query.No("the task runs no code but its own before it replies").By(r.Event)
	}
	answer := query.No("a panic is not recovered, and ends the program")
	if r.pool.Panics == knowledge.PanicsLogged || r.pool.Panics == knowledge.PanicsHidden {
		answer = query.Yes("the pool recovers panics")
	}
	for _, e := range r.Thread().Events {
		if f := recoveringFrame(e); f != nil && !r.Frame.Under(f) {
			return query.No("a panic is recovered here, before the reply").By(e)
		} else if f != nil {
			answer = query.Yes("a panic is recovered here").By(e)
		}
	}
	return answer
}

// recoveringFrame returns the call that returns after the event has recovered a panic, or nil.
func recoveringFrame(e *flow.Event) *flow.Frame {
	if e.Verb != knowledge.Recover {
		return nil
	}
	return e.Frame.Caller.Frame
}
