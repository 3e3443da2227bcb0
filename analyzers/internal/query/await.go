package query

import (
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/flow"
	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
)

var unawaited = No("nothing waits for it")

// Awaits answers whether the event waits for one of the signals.
func (q *Query) Awaits(e *flow.Event, s Signals) Answer {
	switch {
	case q.Hears(e, s):
		return Yes("the work is waited for here, through %s").By(e)
	case e.MayWait:
		return Unknown("a call here, which was not followed, may wait for the work").By(e)
	case e.Verb == knowledge.Hand && e.Leads(func(e *flow.Event) bool { return q.Hears(e, s) }):
		return Unknown("a function that waits for the work is passed here to code that is not in sight").By(e)
	case !IsWait(e) || e.IsTimer() || GivesUp(e) || EndedContext(e) != nil:
		return unawaited
	case len(s) >= mostSignals:
		return Unknown("the work gives too many signals to tell whether %s is one").By(e)
	case len(e.On.Objects) == 0 || slices.ContainsFunc(e.On.Objects, func(o *flow.Object) bool { return o.Open }):
		return Unknown("this waits on %s, and who signals that is not in sight").By(e)
	}
	return unawaited
}

// among answers whether one of the events that count waits for one of the signals.
func (q *Query) among(events []*flow.Event, s Signals, counts func(*flow.Event, Answer) bool) Answer {
	answer := unawaited
	for _, e := range events {
		if a := q.Awaits(e, s); a.Maybe() && counts(e, a) {
			if answer = answer.Or(a); answer.Yes() {
				break
			}
		}
	}
	return answer
}

// Awaited answers whether the goroutine that starts some work can go on to wait for it.
func (q *Query) Awaited(start *flow.Event) Answer { return q.AwaitedAfter(start, q.Signals(start)) }

// AwaitedAfter answers whether the event's goroutine can go on to wait for one of the signals.
func (q *Query) AwaitedAfter(from *flow.Event, s Signals) Answer {
	if from.Verb == knowledge.Submit && WaitsForTask(from) {
		return Yes("%s returns only when its tasks have ended").By(from)
	}
	return q.among(from.Thread().Events[from.Seq+1:], s, func(e *flow.Event, _ Answer) bool { return CanFollow(from, e) })
}

// AwaitedBefore answers whether the event can come after a wait for one of the signals, be it before its goroutine started.
func (q *Query) AwaitedBefore(e *flow.Event, s Signals) Answer {
	answer := unawaited
	for ; e != nil && !answer.Yes(); e = e.Thread().Start {
		answer = answer.Or(q.among(e.Thread().Events[:e.Seq], s, func(wait *flow.Event, a Answer) bool {
			return (a.Yes() || !s.madeAfter(wait)) && CanFollow(wait, e)
		}))
	}
	return answer
}

// madeAfter reports whether the event's goroutine made one of the signals only later, so that the event cannot be the wait for them.
func (s Signals) madeAfter(e *flow.Event) bool {
	return slices.ContainsFunc(s, func(o *flow.Object) bool { return o.Root().Made.Thread() == e.Thread() && e.Predates(o) })
}

// AwaitedIn answers whether a turn of the loop can wait for one of the signals, other than by taking its next job.
func (q *Query) AwaitedIn(loop flow.Loop, s Signals) Answer {
	return q.among(slices.Collect(loop.Events()), s, func(e *flow.Event, a Answer) bool {
		return !IsTaking(e) && (a.Yes() || !BringsWork(e))
	})
}

// Join returns the wait by which the goroutine that starts some work blocks until just that work has run, or nil.
func (q *Query) Join(start *flow.Event) (join *flow.Event) {
	if WaitsForTask(start) {
		return start
	}
	t := start.Thread()
	// Something that was made elsewhere, or that is a queue, may be signalled by others as well.
	s := q.direct(start, false).Without(func(o *flow.Object) bool {
		return o.Root().Made.Thread() != t || o.Channel != nil && q.pools.IsPool(o)
	})
	if len(s) == 0 {
		return nil
	}
	q.relay(&s, t)
	walk := flow.Walk{From: start.Site, Known: start.Outcome(true), Event: func(e *flow.Event, _ *flow.Frame) bool {
		if join == nil && q.Hears(e, s) && !GivesUp(e) && !IsTaking(e) {
			join = e
		}
		return join == nil
	}}
	walk.Run()
	return join
}
