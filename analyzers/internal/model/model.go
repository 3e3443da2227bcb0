// Package model finds the pools in a trace, so that those of a library and
// hand-rolled ones look the same to every rule, and puts the questions of
// package query in their terms: submits, tasks, workers, permits and stops.
package model

import (
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/explore"
	"github.com/poolvet/poolvet/analyzers/internal/flow"
	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/query"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

// A rule may hold these, and ask where they are written. Only the model looks inside.
type (
	Event  = flow.Event
	Site   = flow.Site
	Worker = flow.Taker
)

// A Model holds the pools that one package's code uses.
type Model struct {
	*flow.Trace
	Program flow.Program
	Pools   []*Pool
	// Explored holds the package's functions that were run through every interleaving.
	Explored []*explore.Exploration

	q           *query.Query
	byObject    map[*flow.Object]*Pool
	submits     map[*flow.Event]*Submit
	exits       map[*Worker]exits
	waits       map[*Pool][]*Wait
	requestUses map[*Submit][]RequestUse
}

// A Pool runs tasks, or hands out permits, up to some limit.
type Pool struct {
	knowledge.Mode
	Object  *flow.Object
	Kind    Kind
	Library *knowledge.Library // empty for a hand-rolled pool
	Parent  *Pool              // whose workers a subpool borrows

	Submits  []*Submit // for a semaphore, the acquires
	Shared   []*Submit // those that may go to another pool instead, which behaves alike
	Attempts []*Submit // both, and those whose task was not followed
	Releases []*Event
	Stops    []*Event
	Workers  []*Worker
	// CallsJobs says that its jobs are functions, or have a method that runs them.
	CallsJobs bool
	// Many says that it has several workers.
	Many bool

	model      *Model
	dispatches bool
}

// A Kind says how a pool is built.
type Kind uint8

const (
	Library   Kind = iota
	Queue          // workers on a channel
	List           // workers on a list under a lock
	Semaphore      // a channel of tokens or of objects on loan, an atomic count, or a library's permits
	Monitor        // workers on a struct that keeps their jobs in a form which is not followed
)

var handRolled = map[Kind]*knowledge.Library{
	Queue:     {Name: "channel", AfterStop: knowledge.Crashes},
	List:      {Name: "list"},
	Monitor:   {Name: "locked queue"},
	Semaphore: {Name: "semaphore channel", Permits: true},
}

// New finds the pools in a trace.
func New(program flow.Program, trace *flow.Trace) *Model {
	m := &Model{
		Trace: trace, Program: program,
		byObject: map[*flow.Object]*Pool{}, submits: map[*flow.Event]*Submit{}, exits: map[*Worker]exits{},
	}
	m.q = query.New(program, roles{m})
	for _, t := range trace.Threads {
		for _, e := range t.Events {
			if e.Is(knowledge.Create, knowledge.Subpool) {
				m.PoolOf(e.Made)
			}
			for _, o := range e.On.Objects {
				m.PoolOf(o)
			}
		}
	}
	m.addMonitors()
	m.addLockedCounts()
	for _, p := range m.Pools {
		p.Shared = slices.DeleteFunc(p.Shared, func(s *Submit) bool { return s.Cut || slices.ContainsFunc(s.On.Objects, p.differsFrom) })
		p.Attempts = append(p.Attempts, p.Shared...)
		for _, s := range p.Attempts {
			if p.Kind == Library && !s.CanBeRefused() && p.WhenFull != knowledge.Unclear {
				s.CannotFail()
			}
		}
	}
	return m
}

// differsFrom reports whether the object is anything but a pool of the same library that behaves alike under load.
func (p *Pool) differsFrom(o *flow.Object) bool {
	other := p.model.PoolOf(o)
	if other == nil || other.Object != o || other.Kind != Library || other.Library != p.Library {
		return true
	}
	sizes := other.Limit.Bounded() == p.Limit.Bounded() && other.Backlog.Kind == p.Backlog.Kind
	return !sizes || other.WhenFull != p.WhenFull || other.Panics != p.Panics
}

// PoolOf returns the pool that the object is, or is a group of, or nil.
func (m *Model) PoolOf(o *flow.Object) *Pool {
	if o == nil {
		return nil
	}
	p, ok := m.byObject[o]
	if !ok {
		m.byObject[o] = nil // a dispatcher may lead back to its own queue
		switch {
		case o.Channel != nil:
			p = m.handRolled(o)
		case o.Handle != nil && o.Library != nil && o.Library.Mode != nil:
			p = m.libraryPool(o)
		case len(o.Events) > 0 && o.Events[0].Verb == knowledge.Atomic:
			p = m.counter(o)
		}
		m.byObject[o] = p
	}
	return p
}

// SubmitOf returns the submit or acquire that the event is, or nil.
func (m *Model) SubmitOf(e *flow.Event) *Submit { return m.submits[e] }

// Query returns what answers the general questions about the model's trace.
func (m *Model) Query() *query.Query { return m.q }

// roles tells package query what the objects and events are to the pools.
type roles struct{ *Model }

func (m roles) IsPool(o *flow.Object) bool  { return m.PoolOf(o) != nil }
func (m roles) IsSubmit(e *flow.Event) bool { return m.SubmitOf(e) != nil }

func (m roles) IsSemaphore(o *flow.Object) bool {
	p := m.PoolOf(o)
	return p != nil && p.Kind == Semaphore
}

func (m roles) Runners(e *flow.Event) (pools []*flow.Object, starts []*flow.Event) {
	s := m.SubmitOf(e)
	if s == nil {
		return nil, nil
	}
	for _, p := range s.Pool.Lineage() {
		if p.Kind == Library {
			pools = append(pools, p.Object)
		}
	}
	return pools, s.Pool.workerStarts()
}

func (m *Model) add(p *Pool) *Pool {
	p.model, m.Pools = m, append(m.Pools, p)
	return p
}

func (m *Model) addSubmit(p *Pool, e *flow.Event) {
	if _, never := query.EmptyLoop(e.Site); never || p.Kind == Semaphore && !isUsersPermit(e) {
		return
	}
	s := &Submit{Event: e, Pool: p, model: m}
	if e.On.Only() == nil {
		p.Shared = append(p.Shared, s)
	} else if p.Attempts = append(p.Attempts, s); !e.Cut {
		p.Submits, m.submits[e] = append(p.Submits, s), s
	}
}

// isUsersPermit tells a permit that the user's code takes from one that a dependency takes for purposes of its own.
func isUsersPermit(e *flow.Event) bool {
	for at := range e.Stack() {
		if at.Frame.Outline.Own {
			return true
		}
		if e.Frame.Below(at.Frame) >= near || returnsResource(at.Frame) {
			break
		}
	}
	return false
}

// returnsResource reports whether the function returns more than an outcome and a function to call.
func returnsResource(f *flow.Frame) bool {
	return slices.ContainsFunc(f.Results, func(result summary.Slot) bool {
		return result.Class != summary.Error && result.Class != summary.Bool && result.Class != summary.Function
	})
}

func (m *Model) libraryPool(o *flow.Object) *Pool {
	p := m.PoolOf(o.Of)
	if o.Kind != flow.Library || o.Of == nil || o.Events[0].Verb != knowledge.NewGroup || p == nil {
		p = m.add(&Pool{Object: o, Library: o.Library, Parent: p, Mode: modeOf(o)})
		if o.Library.Permits {
			p.Kind = Semaphore
		}
	}
	for _, e := range o.Events {
		switch e.Verb {
		case knowledge.Submit, knowledge.Acquire:
			m.addSubmit(p, e)
		case knowledge.Release:
			p.Releases = append(p.Releases, e)
		case knowledge.Stop:
			p.Stops = append(p.Stops, e)
		}
	}
	return p
}

func modeOf(o *flow.Object) knowledge.Mode {
	var settings knowledge.Settings
	_, limited := o.Settings[knowledge.Limit]
	declared := o.Kind == flow.Memory && !o.Open || o.Shared || o.Kind == flow.Library && o.Events[0].Verb != knowledge.NewGroup
	if !declared && !limited {
		settings[knowledge.Hidden].Given = true
		return knowledge.Mode{Panics: o.Library.Mode(settings).Panics}
	}
	for key, v := range o.Settings {
		settings[key] = knowledge.Setting{Given: true, Known: v.Lit == flow.Number, N: v.N}
	}
	mode := o.Library.Mode(settings)
	if mode.Limit.Kind == knowledge.Exact && mode.Limit.N >= nominalLimit && !o.Library.Permits {
		mode.Limit = knowledge.Size{Kind: knowledge.Unbounded}
	}
	return mode
}

// nominalLimit is a number of workers that is given only because the library wants one.
const nominalLimit = 100_000

// Made returns where the pool is made. It is no site for a global, and for a pool that comes from out of sight.
func (p *Pool) Made() flow.Site { return p.Object.Root().Made }

// Size returns what the pool's limit was computed from.
func (p *Pool) Size() flow.Value {
	switch {
	case p.Library == atomicCounter, p.Kind == Monitor:
		return flow.Value{}
	case p.Object.Channel == nil:
		return p.Object.Settings[knowledge.Limit]
	case p.Kind == Semaphore:
		return p.Object.Capacity
	}
	if loop, ok := startLoop(p.Workers[0]); ok && loop.Index >= 0 {
		return loop.Site.Frame.Value(loop.Site.Frame.Loops[loop.Index].Bound)
	}
	return flow.Value{}
}

// IsStoppedBy reports whether the event may stop the pool.
func (p *Pool) IsStoppedBy(e *flow.Event) bool { return slices.Contains(p.Stops, e) }

// Lineage returns the pool and those whose workers it borrows.
func (p *Pool) Lineage() (pools []*Pool) {
	for ; p != nil; p = p.Parent {
		pools = append(pools, p)
	}
	return pools
}

// Fills reports whether the pool can be full.
func (p *Pool) Fills() bool { return p.CanFill().Yes() }

// CanFill answers whether the pool can be full.
func (p *Pool) CanFill() query.Answer {
	switch {
	case p.Limit.Kind == knowledge.Unbounded:
		return query.No("the pool has no limit")
	case p.Backlog.Kind == knowledge.Unbounded:
		return query.No("the pool's queue has no limit, so it is never full")
	case !p.Limit.Bounded() || !p.Backlog.Bounded():
		return query.Unknown("the pool's limit, or that of its queue, is set by code that is not in sight")
	}
	return query.Yes("the pool can be full")
}

// IsLimited answers whether the pool has a limit.
func (p *Pool) IsLimited() query.Answer {
	if p.Limit.Bounded() {
		return query.Yes("the pool has a limit")
	}
	return p.CanFill()
}

// Model returns the model that the pool is part of.
func (p *Pool) Model() *Model { return p.model }
