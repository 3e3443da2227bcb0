package query

import (
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/flow"
	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

// Precedes answers whether one event comes before another: on the paths of one goroutine, through
// the starts of goroutines, or through a wait for the first one's goroutine. It is unknown if it does on some paths only.
func (q *Query) Precedes(first, second *flow.Event) Answer {
	if next := Ancestor(second, first.Thread()); next != nil {
		switch {
		case first != next && !CanFollow(first, next) || first == second:
			return No("no path leads from the one to the other")
		case first == next || first.Dominates(next.Site) && first.Certain(flow.Common(first.Frame, next.Frame)):
			return Yes("it comes first on every path").By(first)
		}
		return Unknown("it comes first on some paths").By(first)
	}
	var signals Signals
	for t := first.Thread(); t.Start != nil && !second.Thread().Under(t); t = t.Parent() {
		if WaitsForTask(t.Start) {
			return Yes("%s returns only when its tasks have ended").By(t.Start)
		}
		signals = slices.Concat(signals, q.Signals(t.Start))
	}
	return q.AwaitedBefore(second, signals)
}

// Ancestor returns the event itself if it is on the thread, or else the event there from which it follows, or nil.
func Ancestor(e *flow.Event, t *flow.Thread) *flow.Event {
	for e != nil && e.Thread() != t {
		e = e.Thread().Start
	}
	return e
}

// CanFollow reports whether the control-flow graph has a path from one event to another of its
// goroutine, within one turn of the loops around both. [Reaches] also heeds the conditions on the way.
func CanFollow(first, second *flow.Event) bool {
	if first.Thread() != second.Thread() || first.Seq >= second.Seq {
		return false
	}
	f := flow.Common(first.Frame, second.Frame)
	x, _ := first.In(f)
	y, _ := second.In(f)
	if x == y {
		return x.Instr().Op != summary.Comm || first.Verb == knowledge.Touch || second.Verb == knowledge.Touch
	}
	if y.Index < x.Index {
		x, y = y, x // the second is deferred, and runs if one path passes both
	}
	return hasPath(f, x.Block(), y.Block())
}

func hasPath(f *flow.Frame, from, to int32) bool {
	if f.Dominates(from, to) {
		return true
	}
	seen := make([]bool, len(f.Blocks))
	for work := []int32{from}; len(work) > 0 && !seen[to]; work = work[1:] {
		for _, next := range f.Blocks[work[0]].Succs {
			nextTurn := next <= work[0] && f.InLoop(to, f.Blocks[next].Loop)
			if !seen[next] && !nextTurn && f.Live(next) {
				seen[next], work = true, append(work, next)
			}
		}
	}
	return seen[to]
}

// Reaches reports whether a path leads from one event, when it succeeds, to another on its goroutine without repeating the first.
func Reaches(from, to *flow.Event) (found bool) {
	walk := flow.Walk{From: from.Site, Known: from.Outcome(true), Again: Halt, Event: func(e *flow.Event, _ *flow.Frame) bool {
		found = found || e == to
		return !found
	}}
	walk.Run()
	return found
}

// Halt, as a walk's Again, keeps the walk to one turn.
func Halt() bool { return false }

// Earlier returns the nearest event of its goroutine that matches and that the event can follow, or nil.
func Earlier(e *flow.Event, match Match) *flow.Event {
	for _, other := range slices.Backward(e.Thread().Events[:e.Seq]) {
		if match(other) && CanFollow(other, e) {
			return other
		}
	}
	return nil
}

// EarlierInHistory is [Earlier], but goes on before the starts of the event's goroutine.
func EarlierInHistory(e *flow.Event, match Match) *flow.Event {
	for ; e != nil; e = e.Thread().Start {
		if other := Earlier(e, match); other != nil {
			return other
		}
	}
	return nil
}

// Later returns the nearest event of its goroutine that matches and can follow the event, or nil.
func Later(e *flow.Event, match Match) *flow.Event {
	return Find(e.Thread().Events[e.Seq+1:], func(other *flow.Event) bool { return match(other) && CanFollow(e, other) })
}

// Locks returns the locks that the event's goroutine may hold when it gets there.
func Locks(e *flow.Event) (locks []*flow.Object) {
	for _, before := range e.Thread().Events[:e.Seq] {
		switch {
		case before.Verb == knowledge.Lock && CanFollow(before, e):
			locks = append(locks, before.On.Objects...)
		case before.Verb == knowledge.Unlock && before.Dominates(e.Site):
			locks = slices.DeleteFunc(locks, before.Touches)
		}
	}
	return locks
}
