package model

import (
	"cmp"
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/flow"
	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/query"
)

// A Resource is something that a pool holds until it is released: its workers, or what its library keeps.
type Resource struct {
	What string // as a message names it

	pool     *Pool
	worker   *Worker // nil for a library's pool
	exits    exits
	starts   []flow.Site
	releases query.Match
}

// Resources returns what the pool holds.
func (p *Pool) Resources() (resources []Resource) {
	if p.Kind == Library {
		return []Resource{p.libraryResource()}
	}
	for _, worker := range p.Workers {
		if worker.Thread().Start == nil {
			continue
		}
		x := p.model.cachedExits(worker)
		resources = append(resources, Resource{
			What: "its workers", pool: p, worker: worker, exits: x, starts: []flow.Site{worker.Thread().Origin},
			releases: func(e *flow.Event) bool { return x.dismisses(p, e) },
		})
	}
	return resources
}

func (p *Pool) libraryResource() Resource {
	r := Resource{What: p.Library.Leaks, pool: p, starts: []flow.Site{p.Made()}, releases: p.IsStoppedBy}
	if p.Parent != nil && p.Parent.Object.Owner() == nil {
		r.What = p.Library.SubpoolLeaks
	}
	if p.Library.LazyStart {
		r.starts = nil
		for _, s := range p.Submits {
			r.starts = append(r.starts, s.Site)
		}
	}
	return r
}

// NeedsRelease answers whether the resource stays until something releases it.
func (r Resource) NeedsRelease() query.Answer {
	p := r.pool
	switch {
	case r.What == "":
		return query.No("the library leaves nothing behind")
	case len(r.starts) == 0:
		return query.No("no worker starts before a task is submitted")
	case r.exits.byItself:
		return query.No("an idle worker can leave by itself").By(r.worker.Event)
	case r.worker == nil && p.Library.EndsWithContext:
		if lifetime := p.Object.Settings[knowledge.Lifetime]; len(lifetime.Objects) > 0 && !lifetime.Objects[0].NeverEnds() {
			return query.No("the end of its context frees the pool")
		}
	}
	return query.Yes("it stays until it is released")
}

// A Recurrence answers whether something is done again and again.
type Recurrence struct {
	query.Answer
	Source query.Source
	Per    string // "request", "call", and so on
}

func recurrence(r query.Repeater) Recurrence {
	per := map[query.Source]string{query.Requests: "request", query.Tasks: "task", query.Calls: "call"}[r.Source]
	if r.Loop.Site.Frame == r.Thread.Top && r.Loop.Index < 0 {
		per = r.Thread.Per
	}
	return Recurrence{r.Answer(), r.Source, cmp.Or(per, "turn of the loop")}
}

// Remade answers whether the pool is made again and again.
func (p *Pool) Remade() Recurrence {
	q, made := p.model.q, p.Made()
	if made.Frame == nil {
		return Recurrence{Answer: query.No("no constructor that is in sight makes it")}
	}
	for at := range made.History() {
		if at.Frame.ForTests {
			return Recurrence{Answer: query.No("only tests use the function that makes it here").At(at.Place())}
		}
	}
	for r := range q.Repeaters(made, nil) {
		if r.Source == query.Calls && r.Thread.Top.Outline.Command {
			break // that a command's function is called says nothing of how often
		}
		if r.Source.Times() == query.Unlimited || r.Source == query.Tasks {
			return recurrence(r)
		}
	}
	// In a loop that ends, only a pool that is never stopped, and that its turn lets go of, is known to be one too many.
	often, owner := q.HowOften(made, nil), p.Object.Owner()
	if !often.Yes() {
		return Recurrence{Answer: often.Answer}
	}
	for r := range q.Repeaters(made, nil) {
		if owner == nil || len(p.Stops) > 0 || p.Object.Several || r.Thread != made.Thread() {
			break
		}
		if f := r.Loop.Site.Frame; r.IsLoop() && (f == owner || !f.Under(owner)) {
			return recurrence(r)
		}
	}
	if often.By.Source == query.Calls {
		return Recurrence{Answer: query.No("this function belongs to a command, and is taken to run once").At(often.Place)}
	}
	return Recurrence{Answer: often.Not()}
}

// Consumes answers whether the pool is fed by nothing but endless loops that wait for messages.
func (p *Pool) Consumes() query.Answer {
	answer := query.No("it is fed by other code")
	for _, s := range p.Submits {
		if answer = s.inConsumerLoop(); !answer.Yes() {
			break
		}
	}
	return answer
}

func (s *Submit) inConsumerLoop() query.Answer {
	for r := range s.model.q.Repeaters(s.Site, s.Pool.Object) {
		if r.Source == query.Messages && r.Loop.Repeats == knowledge.Endless {
			return r.Answer()
		}
	}
	return query.No("it is fed by other code")
}

// Abandoned answers whether a path lets go of the pool without releasing the resource, and the program goes on.
// If so it returns the call, in the function that lets go, that makes the pool.
func (r Resource) Abandoned() (query.Answer, Site) { return r.abandoned(nil) }

// AbandonedOnceMade is [Resource.Abandoned] for the paths on which no constructor around the pool has failed.
func (r Resource) AbandonedOnceMade() (query.Answer, Site) {
	return r.abandoned(func(x flow.Exit) bool {
		_, makesPool := r.pool.Made().In(x.Frame)
		return makesPool && returnsResource(x.Frame) && x.Fails() && x.Frame != r.pool.Object.Owner()
	})
}

func (r Resource) abandoned(waived func(flow.Exit) bool) (answer query.Answer, at Site) {
	p := r.pool
	done := func(e *flow.Event) bool {
		return r.releases(e) || r.worker != nil && isJoinOf(r.worker, e) // workers that were joined have left
	}
	answer = query.No("every path releases it")
	for _, start := range r.starts {
		a, f := p.model.q.Neglected(query.Duty{Object: p.Object, From: start, Done: done, Counts: outlasts, Waived: waived, Turns: true})
		if answer = a.Or(answer); a.Yes() {
			at, _ = p.Made().In(f)
			break
		}
	}
	return answer, at
}

// outlasts reports whether the program can go on after the return, and is not on the way to its exit.
func outlasts(x flow.Exit) (goesOn bool) {
	call := x.Frame.Caller
	if !x.Frame.Thread.Main || x.Frame.IsRepeated() {
		return true
	}
	walk := flow.Walk{From: call, Again: func() bool { goesOn = true; return false }}
	if x.Fails() && query.ErrorRegister(call) != 0 {
		walk.Known = query.Failed(call)
	}
	walk.Run()
	for loop := range call.Loops() {
		goesOn = goesOn || loop.Index < 0
	}
	return goesOn
}

// Owner says who owns the pool.
func (p *Pool) Owner() query.Ownership { return p.model.q.Owner(p.Object) }

// ReleasedAnywhere answers whether any code releases the resource, or a method of its owner that was not followed may.
func (r Resource) ReleasedAnywhere(owner query.Ownership) query.Answer {
	answer := query.No("nothing releases it")
	for _, t := range r.pool.model.Threads {
		if e := query.Find(t.Events, r.releases); e != nil {
			return query.Yes("it is released here").By(e)
		}
		if t.Origin == owner.Struct.Made {
			if e := query.Find(t.Events, query.IsUnseen); e != nil {
				answer = query.NotFollowed(e)
			}
		}
	}
	return answer
}

// IsCached answers whether the pool is made only after a test of shared state, such as whether there is one already.
func (p *Pool) IsCached() query.Answer { return p.model.q.Guarded(p.Made(), nil, query.Flag) }

// Restarted answers whether a new set of the workers is started again and again, on a queue that outlives them all.
// The answer's event starts them.
func (r Resource) Restarted() Recurrence {
	q, start := r.pool.model.q, r.worker.Thread().Start
	if _, inLoop := startLoop(r.pool.Workers[0]); !inLoop || start.Verb != knowledge.Spawn {
		return Recurrence{Answer: query.No("no loop starts its workers")}
	}
	several := false // a loop that starts one at a time is how a supervisor replaces them
	for by := range q.Repeaters(start.Site, r.pool.Object) {
		several = several || by.Source <= query.Items
		again := by.Source == query.Requests || several && by.IsLoop() && by.Source.Times() == query.Unlimited
		if by.Thread != start.Thread() || !again {
			continue
		}
		events := by.Thread.Events
		if by.IsLoop() {
			events = slices.Collect(by.Loop.Events())
		}
		if e := query.Find(events, func(e *flow.Event) bool { return e.Leads(r.releases) }); e != nil {
			return Recurrence{Answer: query.No("they are told to leave here").By(e)}
		}
		if e := query.Find(events, query.IsUnseen); e != nil {
			return Recurrence{Answer: query.NotFollowed(e)}
		}
		return Recurrence{query.Yes("they are started here").By(start), by.Source, recurrence(by).Per}
	}
	return Recurrence{Answer: query.No("its workers are started once")}
}

// IsRationed answers whether shared state or a permit decides that the workers start.
func (r Resource) IsRationed() query.Answer {
	m, start := r.pool.model, r.worker.Thread().Start
	if gate := query.Earlier(start, func(e *flow.Event) bool { return e.Verb == knowledge.Atomic || m.takesPermit(e) }); gate != nil {
		return query.Yes("a count or a permit is taken here before a worker starts").By(gate)
	}
	return m.q.Guarded(start.Site, nil, query.Shared)
}
