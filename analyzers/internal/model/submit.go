package model

import (
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/flow"
	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/query"
)

// A Submit hands a task to a pool, or takes a permit.
type Submit struct {
	*Event
	Pool *Pool

	model   *Model
	refusal *Refusal
	hold    *hold
}

// Tries reports whether the call gives up rather than wait for long.
func (s *Submit) Tries() bool {
	if s.Row != nil {
		return s.Row.Try
	}
	return query.GivesUp(s.Event)
}

// CanBeRefused reports whether a full pool turns this submit down.
func (s *Submit) CanBeRefused() bool { return s.Refusable().Yes() }

// Refusable answers whether a full pool turns this submit down.
func (s *Submit) Refusable() query.Answer {
	return s.whenFull(knowledge.Rejects, "a full pool does not refuse this submit")
}

// Blocks reports whether a full pool makes this submit wait for as long as it takes.
func (s *Submit) Blocks() bool { return s.Blocking().Yes() }

// Blocking answers whether a full pool makes this submit wait for as long as it takes.
func (s *Submit) Blocking() query.Answer {
	return s.whenFull(knowledge.Blocks, "this submit does not wait for room")
}

// MeetsPolicy answers whether the pool applies its policy to this submit when it is full.
func (s *Submit) MeetsPolicy() query.Answer {
	if s.IsPart() {
		return query.No("a task submits a part of itself, which its pool always takes")
	}
	return s.Pool.CanFill()
}

func (s *Submit) whenFull(policy knowledge.WhenFull, otherwise string) query.Answer {
	full, actual := s.MeetsPolicy(), s.Pool.WhenFull
	if s.Tries() {
		actual = knowledge.Rejects
	}
	switch {
	case !full.Yes() || actual == policy:
		return full
	case actual == knowledge.Unclear:
		return query.Unknown("what the pool does when it is full is set by code that is not in sight")
	}
	return query.No(otherwise)
}

// Reached answers whether the submit is made whatever the settings are, once its act is.
func (s *Submit) Reached() query.Answer { return s.model.reached(s.Site, s.Act().Frame) }

// reached answers whether the site runs whatever the settings are, once the frame has made the call that leads to it.
func (m *Model) reached(site flow.Site, from *flow.Frame) query.Answer {
	outer := site.Frame
	for outer != from && outer.Caller.Frame != from && outer.Caller.Frame != nil {
		outer = outer.Caller.Frame
	}
	if a := m.q.Guarded(site, outer, query.Setting); a.Yes() {
		return query.Unknown(a.Reason()).At(a.Place)
	}
	return query.Yes("no setting decides whether it runs")
}

// Repeats answers whether the program can make the submit more than once.
func (s *Submit) Repeats() query.Answer { return s.model.q.HowOften(s.Site, nil).Answer }

// OnRequest answers whether the submit is made on the goroutine that serves a request.
func (s *Submit) OnRequest() query.Answer {
	switch s.Thread().Kind {
	case flow.Serving:
		return query.Yes("it is made while a request is served")
	case flow.Caller, flow.Callback:
		return query.Unknown("no request handler that is in sight leads to it").At(flow.Site{Frame: s.Thread().Top}.Place())
	}
	return query.No("it is not made on a request's goroutine")
}

// FromRequest reports whether the submit is made by a request, or by a goroutine that follows from one.
func (s *Submit) FromRequest() bool { return s.Thread().Entry().Kind == flow.Serving }

// OwnsPool answers whether the submitter made the pool itself.
func (s *Submit) OwnsPool() query.Answer {
	if made := s.Pool.Made(); made.Thread() == s.Thread() {
		return query.Yes("the submitter makes the pool for its own work, here").At(made.Place())
	}
	return query.No("the pool is shared")
}

// Join returns the wait by which the submitter blocks until its task has run, or nil.
func (s *Submit) Join() *Event { return s.model.q.Join(s.Event) }

// HeedsContext answers whether the end of a context can free a submit that waits for room.
func (s *Submit) HeedsContext() query.Answer {
	if s.Row == nil {
		if other := query.WayOut(s.Event); other != nil {
			return query.Yes("it also waits on %s").By(other)
		}
	} else if ctx := s.Ctx.Only(); s.Row.Ctx > 0 && (ctx == nil || !ctx.NeverEnds()) {
		return query.Yes("it is given a context that can end").By(s.Event)
	}
	return query.No("nothing but room in the pool ends its wait")
}

// OnlyWakes answers whether the submit carries no work itself.
func (s *Submit) OnlyWakes() query.Answer {
	if push := query.Earlier(s.Event, query.Is(knowledge.Push)); push != nil {
		return query.Yes("the work is put in a list here, and the submit only wakes a worker").By(push)
	}
	if s.Pool.Kind == Queue && !s.Pool.Many && s.Pool.Backlog == knowledge.Exactly(1) {
		return query.Yes("the channel holds a single reminder for one goroutine").By(s.Event)
	}
	return query.No("it carries work")
}

// Act returns the call at which the user's code hands over the task:
// wrappers that only pass it on are climbed out of.
func (s *Submit) Act() Site {
	var made *flow.Frame
	if fn := s.Arg.Only(); fn != nil && fn.Made.Thread() == s.Thread() {
		made = flow.Common(innermostTask(fn).Made.Frame, s.Frame)
	}
	for at := range s.Stack() {
		if at.Frame.Outline.Own && (made == nil || made.Under(at.Frame) || at.Frame.Caller.Frame == nil) {
			return at
		}
	}
	return s.Site
}

// innermostTask looks through a closure or job that only wraps a function which it was given.
func innermostTask(task *flow.Object) *flow.Object {
	const deepest = 4
	for range deepest {
		inner := task.Wrapped()
		if inner == nil || inner.Made.Thread() != task.Made.Thread() || !task.Made.Frame.Under(inner.Made.Frame) {
			break
		}
		task = inner
	}
	return task
}

// taskEvents returns what the pool's workers do for this submit.
func (s *Submit) taskEvents() (events []*flow.Event) {
	for _, t := range s.Threads {
		events = append(events, t.Events...)
	}
	if len(s.Threads) == 0 {
		for _, worker := range s.Pool.Workers {
			events = slices.AppendSeq(events, worker.Loop.Events())
		}
	}
	return events
}

// whileInPool returns what can happen while the submit's task or permit has its place in the pool.
func (s *Submit) whileInPool() []*flow.Event {
	if s.Pool.Kind == Semaphore {
		return s.held().events
	}
	return s.taskEvents()
}

// start returns the event that starts the task: the submit itself, or what starts the goroutine that has its permit. It may be nil.
func (s *Submit) start() *flow.Event {
	if s.Pool.Kind != Semaphore {
		return s.Event
	}
	if start := s.held().handedTo; start != nil {
		return start
	}
	return s.Thread().Start
}

// tasks returns the threads that a submit starts, or that it hands its permit to.
func (s *Submit) tasks() []*flow.Thread {
	if s.Pool.Kind == Semaphore && s.held().handedTo != nil {
		return s.held().handedTo.Threads
	}
	return s.Threads
}

// poolRunning returns the pool that the thread is a task of, or nil.
func (m *Model) poolRunning(t *flow.Thread) *Pool {
	if t.Kind != flow.Task || t.Start == nil {
		return nil
	}
	return m.PoolOf(t.Start.On.Only())
}

// Hosting returns the pool whose worker runs the event as part of a task, or nil.
func (m *Model) Hosting(e *Event) *Pool {
	if p := m.poolRunning(e.Thread()); p != nil {
		return p
	}
	for _, before := range e.Thread().Events[:e.Seq] {
		if p := m.PoolOf(before.On.Only()); p != nil && before.Is(knowledge.Receive, knowledge.Pop) {
			if slices.ContainsFunc(p.Workers, func(w *Worker) bool { return w.Event == before && w.Loop.Contains(e.Site) }) {
				return p
			}
		}
	}
	return nil
}
