package query

import (
	"iter"
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/flow"
	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

// Times says how often something runs.
type Times uint8

const (
	Never Times = iota
	Once
	Bounded // a number of times
	PerItem // of a finite input
	Unlimited
)

// A Source is what makes something run again.
type Source uint8

const (
	Count     Source = iota // a loop up to a number
	Items                   // a loop over what is in memory
	Rows                    // a loop over a finite result, which is read as it goes
	Tasks                   // a pool, for each task
	Messages                // a loop that receives work
	Ticks                   // a loop that waits for a timer or a signal
	Stream                  // a loop that reads
	Files                   // a directory walk
	Forever                 // a loop that neither waits nor ends
	Requests                // a server
	Calls                   // callers that are not in sight
	Callbacks               // code out of sight that was given a function
)

var sources = [...]struct {
	times  Times
	reason string
}{
	Count:     {Bounded, "it runs a number of times, in this loop"},
	Items:     {PerItem, "it runs for each item of a collection in memory, in this loop"},
	Rows:      {PerItem, "it runs for each item of a finite input, in this loop"},
	Tasks:     {PerItem, "it runs for each task that is submitted here"},
	Messages:  {Unlimited, "it runs for each value that this loop receives"},
	Ticks:     {Unlimited, "it runs each time that this loop wakes"},
	Stream:    {Unlimited, "it runs for each item of a stream, in this loop"},
	Files:     {Unlimited, "it runs for each file of this walk"},
	Forever:   {Unlimited, "it runs in this endless loop"},
	Requests:  {Unlimited, "it runs for each request that is served here"},
	Calls:     {Unlimited, "it runs for each call of this function, whose callers are not in sight"},
	Callbacks: {Once, "code that is not in sight decides how often this function runs"},
}

// Times says how often the source makes something run, as far as that is known.
func (s Source) Times() Times { return sources[s].times }

// A Repeater is one loop, or one kind of goroutine, that makes a site run again.
type Repeater struct {
	Source Source
	Thread *flow.Thread
	Loop   flow.Loop // the zero Loop if it is the thread itself that is repeated
}

// IsLoop reports whether the repeater is a loop, or a callback that is called like the body of one.
func (r Repeater) IsLoop() bool { return r.Loop.Site.Frame != nil }

// Answer says that the repeater makes the site run more than once.
func (r Repeater) Answer() Answer {
	at := r.Loop.Site
	if !r.IsLoop() {
		at = flow.Site{Frame: r.Thread.Top}
	}
	switch r.Source {
	case Tasks:
		at = r.Thread.Origin
	case Callbacks:
		return Unknown(sources[r.Source].reason).At(at.Place())
	}
	return Yes(sources[r.Source].reason).At(at.Place())
}

// A Frequency answers whether a site runs more than once, and says how often.
type Frequency struct {
	Answer
	Times Times
	By    Repeater // the innermost of those that repeat it most
}

// HowOften says how often the site runs for each one of the object, or in all if that is nil.
func (q *Query) HowOften(site flow.Site, per *flow.Object) Frequency {
	if loop, ok := EmptyLoop(site); ok {
		return Frequency{Answer: No("it is in a loop that has no turn").At(loop.Site.Place()), Times: Never}
	}
	f := Frequency{Answer: No("it runs only once").At(site.Place()), Times: Once}
	for r := range q.Repeaters(site, per) {
		if r.Source.Times() > f.Times || f.No() {
			f = Frequency{r.Answer(), r.Source.Times(), r}
		}
	}
	return f
}

// Repeaters yields what makes the site run again for one and the same object, or at all if that is nil, innermost first.
func (q *Query) Repeaters(site flow.Site, per *flow.Object) iter.Seq[Repeater] {
	var made flow.Site
	if per != nil {
		made = per.Root().Made
	}
	return func(yield func(Repeater) bool) {
		for at := site; at.Frame != nil; at = at.Thread().Origin {
			t, once := at.Thread(), at.Frame.UnderOnce()
			for loop := range at.Loops() {
				if loop.Contains(made) || once && !loop.Site.Frame.UnderOnce() {
					return // each turn has an object of its own, or only the first turn gets here
				}
				if !yield(Repeater{q.sourceOf(loop), t, loop}) {
					return
				}
			}
			if once || made.Thread() == t {
				return
			}
			source, repeats, isEntry := q.threadSource(t, per)
			if repeats && !yield(Repeater{Source: source, Thread: t}) || isEntry {
				return
			}
		}
	}
}

// threadSource says what repeats a thread, and whether its origin is merely where it was set up.
func (q *Query) threadSource(t *flow.Thread, per *flow.Object) (source Source, repeats, isEntry bool) {
	switch t.Kind {
	case flow.Serving:
		return Requests, true, true
	case flow.Caller:
		return Calls, !q.startsOnce(t), true
	case flow.Callback:
		return Callbacks, !q.startsOnce(t), t.Start == nil
	case flow.Task:
		if t.Start.Row != nil && t.Start.Row.Repeats != knowledge.AtMostOnce {
			return Tasks, true, false
		}
		for r := range q.Repeaters(t.Origin, per) {
			return Tasks, t.Taker != nil || r.IsLoop() && r.Thread == t.Parent(), false
		}
	}
	return 0, false, false
}

// startsOnce reports whether a thread whose callers are out of sight is a service, or the action of a command line.
func (q *Query) startsOnce(t *flow.Thread) bool {
	return t.Body() != nil && t.Body().Command || q.IsService(t)
}

// IsService reports whether a thread lasts as long as a service does, and so is started once: it
// serves, awaits a signal, or does nothing but wait for its context to end.
func (q *Query) IsService(t *flow.Thread) bool {
	lasts, ok := q.services[t]
	if !ok {
		lasts = t.Leads(func(e *flow.Event) bool {
			if ctx := EndedContext(e); ctx != nil {
				return e.Thread() == t && IsBare(e) && ctx.Open
			}
			return e.Is(knowledge.Serve, knowledge.AwaitSignal)
		})
		q.services[t] = lasts
	}
	return lasts
}

type loopKey struct {
	frame *flow.Frame
	index int32
}

func (q *Query) sourceOf(loop flow.Loop) Source {
	switch loop.Repeats {
	case knowledge.Counted:
		return Count
	case knowledge.Collection:
		return Items
	case knowledge.Query:
		return Rows
	case knowledge.Stream:
		return Stream
	case knowledge.Walk:
		return Files
	}
	if loop.Index < 0 {
		return Ticks // a function that is run on a schedule
	}
	key := loopKey{loop.Site.Frame, loop.Index}
	source, ok := q.sources[key]
	if !ok {
		source = openLoopSource(loop)
		q.sources[key] = source
	}
	return source
}

// openLoopSource classifies a loop that has no count by what it waits for.
func openLoopSource(loop flow.Loop) Source {
	pauses := func(e *flow.Event) bool {
		return e.Is(knowledge.Receive, knowledge.Pop, knowledge.Throttle) && !IsPoll(e)
	}
	switch {
	case InLoop(loop, BringsWork) != nil:
		return Messages
	case loop.Repeats == knowledge.Channel || InLoop(loop, pauses) != nil:
		return Ticks
	case slices.ContainsFunc(Exits(loop), IsEndOfInput):
		return Rows
	}
	return Forever
}

// IsEndOfInput reports whether a loop's exit is a regular end, as after the last page of a result, and not for an error or a signal.
func IsEndOfInput(exit Branch) bool {
	f := exit.Frame
	told := exit.Tests(Flag) && exit.From == f.Loops[f.Blocks[exit.From].Loop].Header
	return !told && !exit.Tests(Error|Choice)
}

// EmptyLoop returns a loop around the site that counts up to zero or less. Lengths and sizes are taken not to be negative.
func EmptyLoop(site flow.Site) (flow.Loop, bool) {
	for loop := range site.Loops() {
		if loop.Index < 0 || loop.Repeats > knowledge.Collection {
			continue
		}
		f := loop.Site.Frame
		test, negated := comparison(f.Code, f.Blocks[f.Loops[loop.Index].Header].Cond)
		if test == nil || negated || f.Loops[loop.Index].TestsLast {
			continue
		}
		if bound := f.Value(test.Args[1]); bound.Lit == flow.Number && bound.N <= 0 && !startsNegative(f, test.Args[0]) {
			return loop, true
		}
	}
	return flow.Loop{}, false
}

func startsNegative(f *flow.Frame, counter summary.Reg) bool {
	in := f.Definition(counter)
	if in == nil || in.Op != summary.Phi {
		return in == nil || in.Op != summary.Len
	}
	return slices.ContainsFunc(in.Args, func(r summary.Reg) bool { return f.Value(r).N < 0 })
}
