package flow

import (
	"iter"
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

// An Event is something that a goroutine does to a pool, a channel, a lock or a context.
type Event struct {
	Site
	Verb    knowledge.Verb
	Row     *knowledge.Call // nil unless it is a library's call
	Name    string          // of the function called
	Traits  summary.Traits  // of the same
	Case    int             // of a Send or Receive
	Seq     int             // among the events of its goroutine
	On      Value
	Arg     Value // the task, or what is sent
	Ctx     Value
	Made    *Object
	Threads []*Thread // that it starts
	MayWait bool      // of an Unseen
	Cut     bool      // it starts one more, which only repeats those before it and was not run

	clock int
}

// Predates reports whether the event was found before the object was made.
func (e *Event) Predates(o *Object) bool { return e.clock < o.Root().id }

// Place returns where the event is written, down to the case of a select.
func (e *Event) Place() Place {
	if in := e.Instr(); in.Op == summary.Comm {
		return Place{e.Frame.Outline, in.Cases[e.Case].Pos}
	}
	return e.Site.Place()
}

// Text returns what the event acts on as the source spells it, or "".
func (e *Event) Text() string {
	if in := e.Instr(); in.Op == summary.Comm {
		return in.Cases[e.Case].Text
	}
	return e.Instr().Text
}

// Touches reports whether the event may act on the object.
func (e *Event) Touches(o *Object) bool { return slices.Contains(e.On.Objects, o) }

// Is reports whether the event has one of the verbs.
func (e *Event) Is(verbs ...knowledge.Verb) bool { return slices.Contains(verbs, e.Verb) }

// Result returns the register of the result that plays the role, and what is done with it.
// The register is 0 if the result is not taken, as in a deferred call.
func (e *Event) Result(role knowledge.Result) (reg summary.Reg, use summary.Use, ok bool) {
	if e.Row == nil || e.Row.Result(role) < 0 {
		return 0, 0, false
	}
	if i, in := e.Row.Result(role), e.Instr(); i < len(in.Results) {
		return in.Dst + summary.Reg(i), in.Results[i].Use, true
	}
	return 0, summary.Dropped, true
}

// Others yields the other cases of the event's select.
func (e *Event) Others() iter.Seq[*Event] {
	return func(yield func(*Event) bool) {
		if e.Instr().Op == summary.Comm {
			for _, other := range e.Frame.eventsAt(e.Index) {
				if other != e && !yield(other) {
					return
				}
			}
		}
	}
}

// IsTimer reports whether the event receives from a timer or a ticker. A nil channel in its place never fires.
func (e *Event) IsTimer() bool {
	if e.Verb != knowledge.Receive {
		return false
	}
	c := e.Instr().Cases[e.Case]
	return c.Slot.Class == summary.Instant && !e.Frame.Value(c.Chan).IsZero()
}

// Precedes reports whether the event was found before the other on its goroutine, or before that was started.
func (e *Event) Precedes(other *Event) bool {
	for t := other.Thread(); t != nil; other, t = t.Start, t.Parent() {
		if t == e.Thread() {
			return other == nil || e.Seq < other.Seq
		}
	}
	return false
}

// Leads reports whether the event, or any in the goroutines that follow from it, passes the test.
func (e *Event) Leads(test func(*Event) bool) bool {
	return test(e) || slices.ContainsFunc(e.Threads, func(t *Thread) bool { return t.Leads(test) })
}

// A Thread is one goroutine, or the part of one that runs a task.
type Thread struct {
	Kind   ThreadKind
	Origin Site   // where it was started or set up, if anywhere
	Start  *Event // the same, if that was an event
	Taker  *Taker // the loop that runs it, for the task of a hand-rolled pool
	Top    *Frame // holds its first call
	Events []*Event
	Main   bool // it is the program's main function
	// Per is what a framework calls a Callback for, again and again, such as "message". It is empty on other threads.
	Per string

	keepsRequest bool // its request object is not recycled
	visits       int  // by the walks that started on it
	signature    uint64
	underOnce    bool
	owed         bool     // it is in a call that may give work to a pool, and has not been run from there before
	bodies       []*Frame // the calls made by Top
	active       map[*Code]int8
	given        *Object // the queue from which it was handed its job
}

// A ThreadKind says who runs some code.
type ThreadKind uint8

const (
	Startup ThreadKind = iota // main, init, or a constructor
	Caller                    // a caller that is not in sight
	Serving                   // a request
	Goroutine
	Task     // of a library's pool, or a job that a loop took from a queue
	Callback // code that is not in sight, at any time
)

// Parent returns the thread that started or set up this one, or nil.
func (t *Thread) Parent() *Thread { return t.Origin.Thread() }

// Under reports whether t is the thread or follows from it.
func (t *Thread) Under(ancestor *Thread) bool {
	for t != nil && t != ancestor {
		t = t.Parent()
	}
	return t != nil
}

// Entry returns the request, or else the first thread, from which this one follows.
func (t *Thread) Entry() *Thread {
	for t.Kind != Serving && t.Parent() != nil {
		t = t.Parent()
	}
	return t
}

// Leads reports whether any event of the thread, or of those that follow from it, passes the test.
func (t *Thread) Leads(test func(*Event) bool) bool {
	return slices.ContainsFunc(t.Events, func(e *Event) bool { return e.Leads(test) })
}

// Body returns the frame of the thread's function, or nil if that is not in sight or is one of several.
func (t *Thread) Body() *Frame {
	switch {
	case t.Top == nil:
	case t.Taker != nil:
		return t.Top
	case len(t.bodies) == 1:
		return t.bodies[0]
	}
	return nil
}

// A Taker is a loop, on a goroutine of its own, that takes from a queue.
type Taker struct {
	*Event
	Loop Loop
}
