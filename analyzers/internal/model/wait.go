package model

import (
	"cmp"
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/flow"
	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/query"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

// A Wait is an event at which a task, with its place in one pool, may block until another has room or has run something.
type Wait struct {
	From, On *Pool
	Kind     WaitKind
	Event    *Event
	Join     *Event  // of a wait for a result
	Holder   *Submit // the acquire of the permit that is held meanwhile, if From is a semaphore

	Blocks   query.Answer
	Exhausts query.Answer // whether such tasks can take every place of From at once

	submit *Submit // nil for a wait for all
}

// A WaitKind says what is waited for.
type WaitKind uint8

const (
	ForResult WaitKind = iota
	ForRoom
	ForPermit
	ForAll // of the pool's tasks
)

// Act returns the call at which the user's code waits.
func (w *Wait) Act() Site {
	if w.submit == nil {
		return w.Event.Site
	}
	return w.submit.Act()
}

// HeldFrom returns the call that takes the holder's permit, in the function that goes on to the wait.
func (w *Wait) HeldFrom() Site {
	for at := range w.Holder.Stack() {
		if _, leadsToWait := w.Event.In(at.Frame); leadsToWait {
			return at
		}
	}
	return w.Holder.Site
}

// Name returns the pool that is waited on, as the act spells it.
func (w *Wait) Name() string {
	if w.submit == nil {
		return w.On.Title()
	}
	return w.submit.Name()
}

// Waits returns the waits of the tasks that have a place in the pool, those of its subpools included.
func (p *Pool) Waits() []*Wait {
	m := p.model
	if m.waits == nil {
		waits := map[*Pool][]*Wait{}
		for _, pool := range m.Pools {
			for _, w := range pool.tasksWaits() {
				waits[w.From] = append(waits[w.From], w)
			}
		}
		m.waits = waits
	}
	return m.waits[p]
}

// Before orders the pools of a model in a way that does not depend on who asks.
func (p *Pool) Before(other *Pool) bool { return p.Object.Identity() < other.Object.Identity() }

func (p *Pool) tasksWaits() (all []*Wait) {
	if p.Object.Several && p.Kind != Queue {
		return nil // a task may use another of them
	}
	if !p.Limit.Bounded() && p.Parent == nil {
		return nil // a task always finds room
	}
	var found []Wait
	var blocked int64
	add := func(events []*flow.Event, copies func() int64) {
		waits := p.waitsIn(events, 0)
		if found = append(found, waits...); slices.ContainsFunc(waits, func(w Wait) bool { return w.Blocks.Yes() }) {
			blocked += copies()
		}
	}
	for _, s := range p.Submits {
		if p.Kind == Semaphore {
			before := len(found)
			add(s.held().events, s.copies)
			for i := range found[before:] {
				found[before+i].Holder = s
			}
		}
		for _, t := range s.Threads {
			add(t.Events, s.copies)
		}
	}
	for _, worker := range p.Workers {
		add(slices.Collect(worker.Loop.Events()), func() int64 { return many })
	}
	for _, held := range p.Lineage() {
		for _, w := range found {
			if w.From, w.Exhausts = held, p.exhausts(held, blocked); query.IsWait(w.Event) {
				w.Exhausts = held.IsLimited() // one task that waits for all is enough
			}
			all = append(all, &w)
		}
	}
	return all
}

const (
	many    = 1 << 32
	callers = 128 // that may overlap out of sight; requests have no such bound
)

// copies returns how many of the submit's tasks there can be at once.
func (s *Submit) copies() int64 {
	p := s.Pool
	shared := p.Object.Owner() == nil && s.Thread().Kind != flow.Startup
	switch {
	case shared && s.FromRequest(),
		s.Thread() != p.Made().Thread() && s.IsOwnTask(),
		s.Row != nil && s.Row.Repeats != knowledge.AtMostOnce,
		overlaps(s.model.q, s.Event, p.Object):
		return many
	case shared:
		return callers
	}
	return 1
}

// exhausts answers whether so many blocked tasks of the pool take every place in held, which is the pool or one whose workers it borrows.
func (p *Pool) exhausts(held *Pool, blocked int64) query.Answer {
	if a := held.IsLimited(); !a.Yes() {
		return a
	}
	if held != p && p.Limit.Bounded() && p.Made().Thread() == held.Made().Thread() && !p.model.q.HowOften(p.Made(), held.Object).Yes() {
		if p.Limit.Kind != knowledge.Exact || held.Limit.Kind != knowledge.Exact {
			return query.Unknown("the sizes of the pool and its subpool are not in sight, and may leave room")
		}
		blocked = min(blocked, p.Limit.N)
	}
	places := int64(callers)
	if held.Limit.Kind == knowledge.Exact {
		places = held.Limit.N
	}
	if blocked < places {
		return query.No("too few tasks wait at once to take every place")
	}
	return query.Yes("every place can be taken by a task that waits")
}

// waitsIn returns the waits among what one of the pool's tasks does, and what the work does that it joins.
func (p *Pool) waitsIn(events []*flow.Event, depth int) (waits []Wait) {
	const deepest = 3
	m := p.model
	for _, e := range events {
		var join *flow.Event
		if e.Is(knowledge.Submit, knowledge.Send, knowledge.Push, knowledge.Spawn) && (len(e.Threads) > 0 || e.Row != nil) {
			if join = m.q.Join(e); join != nil && !slices.Contains(events, join) {
				join = nil
			}
		}
		if join != nil && depth < deepest {
			for _, t := range e.Threads {
				waits = append(waits, p.waitsIn(t.Events, depth+1)...)
			}
		}
		if s := m.SubmitOf(e); s != nil {
			waits = append(waits, p.waitsAt(s, join)...)
		} else if own := m.poolRunning(e.Thread()); own != nil && own.Kind == Library && query.IsWait(e) {
			if e.On.Only() == own.Object && !own.Library.Lends {
				waits = append(waits, Wait{On: own, Kind: ForAll, Event: e, Blocks: query.Yes("it waits for every task")})
			}
		}
	}
	return waits
}

func (p *Pool) waitsAt(s *Submit, join *flow.Event) (waits []Wait) {
	w := Wait{On: s.Pool, Kind: ForRoom, Event: s.Event, Join: join, submit: s}
	refusedAtOnce := s.CanBeRefused() && s.Pool.Backlog == knowledge.Exactly(0) && !s.Pool.Patient
	if s.Pool.Kind == Semaphore {
		w.Kind = ForPermit
	} else if join != nil && !refusedAtOnce && s.Pool.WhenFull != knowledge.Unclear {
		w.Kind = ForResult
	}
	for _, w.On = range s.Pool.Lineage() {
		if w.Blocks = w.blocks(p); w.Kind != ForResult {
			return []Wait{w}
		}
		waits = append(waits, w)
	}
	return waits
}

// blocks answers whether a task of the pool stays blocked at the wait while the other pool is full.
func (w *Wait) blocks(host *Pool) query.Answer {
	s := w.submit
	// A pool that refuses only once enough submitters wait lets every worker be one of them.
	letsAllWait := !s.Tries() && s.CanBeRefused() && s.Pool.CanBlockAllWorkers()
	if a := s.Blocking(); w.Kind != ForResult && !a.Yes() && !letsAllWait {
		return a
	}
	if w.Kind == ForRoom && w.On == host && s.Row != nil && s.Row.Batch {
		return query.No("a group's submit recognises a task of its own pool").By(s.Event)
	}
	// A setting may choose among a wrapper's ways to submit. A library's call that the task itself makes has only one.
	if a := s.Reached(); !a.Yes() && (s.Pool.Kind != Library || s.Act() != s.Site) {
		return a
	}
	if a := s.model.q.Guarded(s.Site, s.Act().Frame, query.Switch); a.Yes() {
		return query.Unknown(a.Reason()).At(a.Place) // which is how a nested call is told from the first
	}
	if s.Pool.Object.Several && (w.Join == nil || s.Pool.Kind != Queue) {
		return query.Unknown("which of several pools it goes to is not known").By(s.Event)
	}
	if w.Kind == ForRoom && s.Pool.Kind == Queue && s.Pool.Object.Capacity.Marks&flow.Length != 0 {
		return query.Unknown("the queue is as long as some list, and may have room for everything").At(s.Pool.Made().Place())
	}
	if other := query.OtherCase(s.Event, bringsValue); other != nil {
		return query.No("the same select also receives from %s, which ends the wait").By(other)
	}
	return s.HasRoom().Or(s.isParting(host)).Or(w.lends(host)).Not()
}

func bringsValue(e *flow.Event) bool {
	return query.BringsWork(e) || e.Verb == knowledge.Receive && query.Carries(e) == summary.Error
}

// HasRoom answers whether the submit is made only when a count says that there is room, or a worker has been reserved for it.
func (s *Submit) HasRoom() query.Answer {
	q := s.model.q
	for guard := range q.Guards(s.Site, nil) {
		if e := query.Find(guard.Events(), s.reserves); e != nil {
			return query.Yes("a worker is reserved for it here first").By(e)
		}
	}
	for guard := range q.Guards(s.Site, s.Act().Frame) {
		if guard.Tests(query.Counter) && !guard.TestsEmptyList() && !guard.Filters() {
			return query.Yes("it is made only after a shared count is tested here").At(guard.Place())
		}
	}
	return query.No("nothing shows that there is room")
}

// reserves reports whether the event tries to take a token which the submit's worker gives back.
func (s *Submit) reserves(e *flow.Event) bool {
	tries := e.Is(knowledge.Send, knowledge.Receive) && query.GivesUp(e)
	if e.Verb == knowledge.Acquire {
		tries = e.Row.Try
	}
	tokens := e.On.Only()
	if !tries || tokens == nil || tokens == s.Pool.Object {
		return false
	}
	return slices.ContainsFunc(s.taskEvents(), func(back *flow.Event) bool {
		return back.Verb != e.Verb && back.Is(knowledge.Send, knowledge.Receive, knowledge.Release) && back.Touches(tokens)
	})
}

// isParting answers whether the submit is made only by a worker that has been told to leave.
func (s *Submit) isParting(host *Pool) query.Answer {
	for guard := range s.model.q.Guards(s.Site, nil) {
		told := guard.Case()
		if told == nil || told.Verb != knowledge.Receive {
			continue
		}
		for _, worker := range host.Workers {
			if slices.ContainsFunc(s.model.cachedExits(worker).quits, func(quit *flow.Event) bool { return slices.ContainsFunc(quit.On.Objects, told.Touches) }) {
				return query.Yes("only a worker that is told to leave on %s does so, and not every worker").By(told)
			}
		}
	}
	return query.No("any worker may do so")
}

// IsLibrarys reports whether the task blocks in a call of the pool's own library, and not on a channel or a wait group.
func (w *Wait) IsLibrarys() bool {
	return w.Join == nil || w.Join.Row != nil && w.Event.Row != nil && w.Join.Row.Library == w.Event.Row.Library
}

// lends answers whether the task gives up its place while it waits, by passing on its own context.
func (w *Wait) lends(host *Pool) query.Answer {
	keeps, e := query.No("the task keeps its place"), cmp.Or(w.Join, w.Event)
	if !host.Library.Lends || w.On != host {
		return keeps
	}
	if !w.IsLibrarys() {
		return keeps
	}
	mayBeOwn := func(c *flow.Object) bool {
		if c.Context == nil {
			return !c.IsArgument()
		}
		return c.TaskOf == host.Object
	}
	for _, ctx := range e.Ctx.Objects {
		if slices.ContainsFunc(slices.Collect(ctx.Lineage(false)), mayBeOwn) {
			return query.Yes("the task passes its own context here, and so lends its place while it waits").By(e)
		}
	}
	if len(e.Ctx.Objects) == 0 {
		return query.Unknown("which context is passed here is not known").By(e)
	}
	return keeps
}
