// Package nestedsubmit finds tasks that block on their own pool.
package nestedsubmit

import (
	_ "embed"
	"fmt"
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/engine"
	"github.com/poolvet/poolvet/analyzers/internal/flow"
	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/model"
	"github.com/poolvet/poolvet/analyzers/internal/report"
)

//go:embed README.md
var page string

// Analyzer reports the rule's findings.
var Analyzer = engine.Default(page, report.Whole("nestedsubmit", find))

// A wait is an event at which a task that has a place in one pool blocks until another pool has room or has run something.
type wait struct {
	from, on *model.Pool
	event    *flow.Event
	act      flow.Site
	name     string
	how      string // "waits for work it submitted to"
	join     *flow.Event
}

func find(m *model.Model) (faults []report.Fault) {
	waits := map[*model.Pool][]wait{}
	for _, p := range m.Pools {
		var found []wait
		var waiting int64
		for _, t := range tenures(m, p) {
			more := slices.DeleteFunc(waitsIn(m, t.events, 0), func(w wait) bool { return lends(w, p) })
			if len(more) > 0 {
				found, waiting = append(found, more...), waiting+t.copies
			}
		}
		for _, held := range p.Lineage() {
			for _, w := range found {
				fills := canFill(p, held, waiting) || model.IsWait(w.event)
				if w.from = held; held.Limit.Bounded() && fills {
					waits[held] = append(waits[held], w)
				}
			}
		}
	}
	for _, p := range m.Pools {
		for _, w := range waits[p] {
			if back, ok := pathBack(waits, w.on, p, map[*model.Pool]bool{}); ok {
				faults = append(faults, w.fault(back))
			}
		}
	}
	return faults
}

// canFill reports whether so many waiting tasks of a pool can take every place in it, or in one whose workers it borrows.
func canFill(p, held *model.Pool, waiting int64) bool {
	if held != p && p.Limit.Bounded() && !model.Repeats(p.Made(), held.Object) && p.Made().Thread() == held.Made().Thread() {
		if p.Limit.Kind != knowledge.Exact || held.Limit.Kind != knowledge.Exact {
			return false // the sizes may have been chosen to leave room
		}
		waiting = min(waiting, p.Limit.N)
	}
	if held.Limit.Kind == knowledge.Exact {
		return waiting >= held.Limit.N
	}
	return waiting >= callers
}

// A tenure is what can happen while a task or a permit has its place in a pool.
type tenure struct {
	events []*flow.Event
	copies int64 // how many like it there can be at once
}

const (
	many    = 1 << 32
	callers = 128 // that may overlap out of sight; requests have no such bound
)

func tenures(m *model.Model, p *model.Pool) (all []tenure) {
	if p.Object.Several && p.Kind != model.Queue || !p.Limit.Bounded() && p.Parent == nil {
		return nil // a task may use another of them
	}
	for _, s := range p.Submits {
		copies := int64(1)
		switch shared := p.Object.Owner() == nil && s.Thread().Kind != flow.Startup; {
		case shared && s.Thread().Entry().Kind == flow.Serving,
			s.Thread() != p.Made().Thread() && m.Hosting(s.Event) == p,
			s.Overlaps(),
			s.Row != nil && s.Row.Repeats != knowledge.AtMostOnce:
			copies = many
		case shared:
			copies = callers
		}
		if p.Kind == model.Semaphore {
			all = append(all, tenure{m.Hold(s).Events, copies})
		}
		for _, t := range s.Threads {
			all = append(all, tenure{t.Events, copies})
		}
	}
	for _, worker := range p.Workers {
		all = append(all, tenure{slices.Collect(worker.Loop.Events()), many})
	}
	return all
}

func waitsIn(m *model.Model, events []*flow.Event, depth int) (waits []wait) {
	const deepest = 3
	for _, e := range events {
		var join *flow.Event
		if e.Is(knowledge.Submit, knowledge.Send, knowledge.Push, knowledge.Spawn) && (len(e.Threads) > 0 || e.Row != nil) {
			if join = m.Join(e); join != nil && !slices.Contains(events, join) {
				join = nil
			}
		}
		if join != nil && depth < deepest {
			for _, t := range e.Threads {
				waits = append(waits, waitsIn(m, t.Events, depth+1)...)
			}
		}
		if s := m.SubmitOf(e); s != nil {
			waits = append(waits, waitsOf(m, s, join)...)
		} else if p := m.PoolOf(e.On.Only()); p != nil && p.Object == e.On.Only() && p.Kind == model.Library && model.IsWait(e) && !p.Library.Lends && m.PoolRunning(e.Thread()) == p {
			waits = append(waits, wait{on: p, event: e, act: e.Site, name: p.Name(), how: "waits for all tasks of"})
		}
	}
	return waits
}

func waitsOf(m *model.Model, s *model.Submit, join *flow.Event) (waits []wait) {
	w := wait{on: s.Pool, event: s.Event, act: s.Act(), name: s.Name(), join: join}
	switch {
	case model.Doubtful(s.Site, w.act.Frame) || isMeasured(s) || s.Pool.Object.Several && (join == nil || s.Pool.Kind != model.Queue):
	case join != nil && (!s.CanBeRefused() || s.Pool.Backlog != knowledge.Exactly(0)) && s.Pool.WhenFull != knowledge.Unclear && s.Pool.Kind != model.Semaphore:
		w.how = "waits for work it submitted to"
		for _, w.on = range s.Pool.Lineage() {
			waits = append(waits, w)
		}
	case s.Blocks() && s.Pool.Kind == model.Semaphore:
		w.how = "waits for another permit of"
		waits = append(waits, w)
	case s.Blocks() && (s.Pool.Kind != model.Queue || s.Pool.Object.Capacity.Marks&flow.Length == 0):
		w.how = "makes a blocking submit to"
		waits = append(waits, w)
	}
	return waits
}

// isMeasured reports whether the submit is made only when a count says that there is room.
func isMeasured(s *model.Submit) bool {
	for at := range s.Stack() {
		for cond := range at.Conditions() {
			if cond.Marks&flow.Counter != 0 && at.Frame.Under(s.Act().Frame) {
				return true
			}
		}
	}
	return false
}

// lends reports whether the task gives up its place while it waits, by passing on its own context.
func lends(w wait, p *model.Pool) bool {
	if !p.Library.Lends || w.on != p {
		return false
	}
	passes := func(e *flow.Event) bool {
		return len(e.Ctx.Objects) == 0 || slices.ContainsFunc(e.Ctx.Objects, func(ctx *flow.Object) bool {
			for c := range ctx.Lineage(false) {
				if c.Context == nil && !c.IsArgument() || c.Context != nil && c.TaskOf == p.Object {
					return true
				}
			}
			return false
		})
	}
	if w.join != nil {
		return w.join.Row != nil && w.join.Row.Library == p.Library && passes(w.join)
	}
	return passes(w.event)
}

// pathBack returns the waits that lead from one pool to another.
func pathBack(waits map[*model.Pool][]wait, from, to *model.Pool, seen map[*model.Pool]bool) ([]wait, bool) {
	if from == to {
		return nil, true
	}
	seen[from] = true
	for _, w := range waits[from] {
		if !seen[w.on] {
			if rest, ok := pathBack(waits, w.on, to, seen); ok {
				return append([]wait{w}, rest...), true
			}
		}
	}
	return nil, false
}

func (w wait) fault(back []wait) report.Fault {
	fault := report.Fault{Pool: w.from, At: w.act, Event: w.event}
	if w.join != nil {
		fault.Notes = append(fault.Notes, report.Notef(w.join.Place(), "the task waits here"))
	}
	switch {
	case len(back) > 0:
		first := w.from
		for _, step := range back {
			if step.from.Object.Identity() < first.Object.Identity() {
				first = step.from
			}
			fault.Notes = append(fault.Notes, report.Notef(step.act.Place(), "a task of %s %s %s", step.from.Name(), step.how, step.name))
		}
		fault.Cause = first
		fault.Message = fmt.Sprintf("a task of %s %s %s, whose tasks in turn wait for %[1]s, which deadlocks once the pools are full; let work flow one way", w.from.Name(), w.how, w.name)
	case w.from.Kind == model.Semaphore:
		fault.Message = fmt.Sprintf("a holder of a permit %s %s, which deadlocks once every holder does so; release the permit first", w.how, w.name)
	case model.IsWait(w.event):
		fault.Message = fmt.Sprintf("a task %s its own pool %s, itself included, which never ends; stop the pool from outside", w.how, w.name)
	default:
		fault.Message = fmt.Sprintf("a task %s its own pool %s, which deadlocks once every worker does so; run the work inline or use a second pool", w.how, w.name)
	}
	return fault
}
