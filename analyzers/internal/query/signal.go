package query

import (
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/flow"
	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
)

// Signals are the objects through which a goroutine can learn that some work has ended.
type Signals []*flow.Object

// mostSignals bounds the search for them. Once it is reached, any wait may be the one for the work.
const mostSignals = 64

func (s *Signals) add(objects ...*flow.Object) {
	for _, o := range objects {
		if o != nil && len(*s) < mostSignals && !slices.Contains(*s, o) {
			*s = append(*s, o)
		}
	}
}

// Without returns the signals that fail the test.
func (s Signals) Without(test func(*flow.Object) bool) Signals {
	return slices.DeleteFunc(slices.Clone(s), test)
}

// Signals returns every signal that may follow from the end of the work which the event starts.
func (q *Query) Signals(start *flow.Event) Signals {
	s, ok := q.signals[start]
	if !ok {
		s = q.direct(start, true)
		pools, workers := q.pools.Runners(start)
		s.add(pools...)
		for _, worker := range workers {
			s.add(q.direct(worker, true)...)
		}
		q.relay(&s, start.Thread())
		q.signals[start] = s
	}
	return s
}

// SignalsOfAll returns the signals that may follow from the end of any of the work which the events start.
func (q *Query) SignalsOfAll(starts []*flow.Event) (s Signals) {
	for _, start := range starts {
		s.add(q.direct(start, true)...)
	}
	q.relay(&s, nil)
	return s
}

// direct returns the signals that the work which the event starts gives by itself.
func (q *Query) direct(start *flow.Event, deep bool) (s Signals) {
	s.add(start.Made)
	if start.Row != nil {
		s.add(start.On.Objects...)
	}
	for _, t := range start.Threads {
		s.add(q.given(t, deep)...)
	}
	return s
}

type threadKey struct {
	*flow.Thread
	deep bool
}

// given returns the signals that a thread gives, with those of the threads that follow from it if deep is set.
func (q *Query) given(t *flow.Thread, deep bool) Signals {
	s, ok := q.threadSignals[threadKey{t, deep}]
	if ok {
		return s
	}
	for _, e := range slices.Backward(t.Events) { // the last ones tell most
		if q.isSignal(e) {
			s.add(e.On.Objects...)
		}
	}
	for _, e := range t.Events {
		for _, child := range e.Threads {
			if deep && len(s) < mostSignals {
				s.add(q.given(child, deep)...)
			}
		}
	}
	q.threadSignals[threadKey{t, deep}] = s
	return s
}

func (q *Query) isSignal(e *flow.Event) bool {
	switch e.Verb {
	case knowledge.Receive:
		return q.pools.IsSemaphore(e.On.Only())
	case knowledge.Send:
		return !q.pools.IsSubmit(e)
	}
	return e.Is(knowledge.Done, knowledge.Close, knowledge.Release)
}

// relay adds the signals of the goroutines that wait for one and then give another.
func (q *Query) relay(s *Signals, except *flow.Thread) {
	for i := 0; i < len(*s) && len(*s) < mostSignals; i++ {
		if q.pools.IsSemaphore((*s)[i]) {
			continue
		}
		for _, e := range (*s)[i].Events {
			t := e.Thread()
			related := except == nil || t != except && t.Entry() == except.Entry()
			if t.Start != nil && related && IsWait(e) {
				s.add(q.direct(t.Start, false)...)
			}
		}
	}
}

// Listens returns the objects that a wait listens to: for a future, also the pool that a stop drains.
func Listens(wait *flow.Event) (objects []*flow.Object) {
	for _, o := range wait.On.Objects {
		if o.Kind == flow.Signal {
			o = o.Of
		}
		if objects = append(objects, o); o.Kind == flow.Future {
			for _, stop := range Filter(o.Made.Events(), Is(knowledge.Stop)) {
				objects = append(objects, stop.On.Objects...)
			}
		}
	}
	return objects
}

// Hears reports whether the event waits for one of the signals.
func (q *Query) Hears(e *flow.Event, s Signals) bool {
	releases := e.Verb == knowledge.Receive && q.pools.IsSemaphore(e.On.Only())
	if (!IsWait(e) || releases) && !q.takesAllPermits(e) {
		return false
	}
	return slices.ContainsFunc(Listens(e), func(o *flow.Object) bool { return slices.Contains(s, o) })
}

// takesAllPermits reports whether the event waits for a semaphore's holders by acquiring all of it.
func (q *Query) takesAllPermits(e *flow.Event) bool {
	if !q.pools.IsSubmit(e) || !q.pools.IsSemaphore(e.On.Only()) {
		return false
	}
	if e.Row != nil {
		return e.Arg.Lit != flow.Number || e.Arg.N > 1
	}
	for loop := range e.Loops() {
		return loop.DoesOnly(e)
	}
	return false
}
