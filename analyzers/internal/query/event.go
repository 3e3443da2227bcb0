package query

import (
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/flow"
	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

// A Match is a test of an event.
type Match = func(*flow.Event) bool

// Is matches the events that have one of the verbs.
func Is(verbs ...knowledge.Verb) Match {
	return func(e *flow.Event) bool { return e.Is(verbs...) }
}

// On matches the events that have one of the verbs and may act on the object.
func On(o *flow.Object, verbs ...knowledge.Verb) Match {
	return func(e *flow.Event) bool { return e.Is(verbs...) && e.Touches(o) }
}

// Find returns the first of the events that matches, or nil.
func Find(events []*flow.Event, match Match) *flow.Event {
	if i := slices.IndexFunc(events, match); i >= 0 {
		return events[i]
	}
	return nil
}

// Filter returns the events that match.
func Filter(events []*flow.Event, match Match) (matches []*flow.Event) {
	for _, e := range events {
		if match(e) {
			matches = append(matches, e)
		}
	}
	return matches
}

// OtherCase returns the first other case of the event's select that matches, or nil.
func OtherCase(e *flow.Event, match Match) *flow.Event {
	for other := range e.Others() {
		if match(other) {
			return other
		}
	}
	return nil
}

// InLoop returns the first event of the loop that matches, or nil.
func InLoop(loop flow.Loop, match Match) *flow.Event {
	for e := range loop.Events() {
		if match(e) {
			return e
		}
	}
	return nil
}

// IsWait reports whether the event blocks until something else has happened.
func IsWait(e *flow.Event) bool {
	return e.Is(knowledge.Wait, knowledge.Receive) || e.Verb == knowledge.Stop && e.Row.Waits
}

// IsPoll reports whether the event is a case of a select that has a default.
func IsPoll(e *flow.Event) bool { return e.Instr().Mods&summary.Default != 0 }

// GivesUp reports whether the event is a case of a select that has a default or a timeout.
func GivesUp(e *flow.Event) bool { return IsPoll(e) || OtherCase(e, (*flow.Event).IsTimer) != nil }

// IsBare reports whether nothing but its partner can end a send or receive.
func IsBare(e *flow.Event) bool { return len(e.Instr().Cases) == 1 && !IsPoll(e) }

// WayOut returns another case of the event's select that can go ahead in its place, or nil.
func WayOut(e *flow.Event) *flow.Event {
	return OtherCase(e, func(other *flow.Event) bool {
		ctx := EndedContext(other)
		return other.Is(knowledge.Send, knowledge.Receive) && (ctx == nil || !ctx.NeverEnds())
	})
}

// Carries returns the class of what a send or receive passes.
func Carries(e *flow.Event) summary.Class { return e.Instr().Cases[e.Case].Slot.Class }

// BringsWork reports whether the event receives something other than a signal.
func BringsWork(e *flow.Event) bool {
	signals := []summary.Class{summary.Token, summary.Instant, summary.Bool, summary.Error}
	return e.Verb == knowledge.Receive && !slices.Contains(signals, Carries(e))
}

// IsTaking reports whether the event is how a goroutine's loop gets its next thing to do.
func IsTaking(e *flow.Event) bool {
	o := e.On.Only()
	return o != nil && o.Channel != nil && slices.ContainsFunc(o.Takers, func(t *flow.Taker) bool { return t.Event == e })
}

// EndedContext returns the context whose end the event receives, or nil.
func EndedContext(e *flow.Event) *flow.Object {
	signal := e.On.Only()
	if e.Verb != knowledge.Receive || signal == nil || signal.Kind != flow.Signal || signal.Of.Kind == flow.Future {
		return nil
	}
	return signal.Of
}

// IsUnseen reports whether the event is or starts a call that was not followed, and so may have done anything.
func IsUnseen(e *flow.Event) bool {
	return e.Verb == knowledge.Unseen || e.Cut || slices.ContainsFunc(e.Threads, func(t *flow.Thread) bool {
		return slices.ContainsFunc(t.Events, Is(knowledge.Unseen))
	})
}

// NotFollowed returns the answer for a question that an unseen event could change.
func NotFollowed(e *flow.Event) Answer { return Unknown("a call here was not followed").By(e) }

// WaitsForTask reports whether the event is a library's call that returns only when the work which it starts has ended.
func WaitsForTask(e *flow.Event) bool { return e.Row != nil && e.Row.Waits }
