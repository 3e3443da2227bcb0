package model

import (
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/flow"
	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/query"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

// addMonitors finds the structs that keep jobs under a lock in a form of their own, such as a ring, a heap or a batch.
// They are told by how they are emptied. What goes in is not followed, so they have no submits for a rule to judge.
func (m *Model) addMonitors() {
	listed := map[*flow.Object]bool{}
	for _, t := range m.Threads {
		takes := takesOf(t)
		for _, take := range takes {
			if listed[take.queue] || m.holdsPool(take.queue) {
				continue
			}
			if _, many := startLoop(take.Taker); many || take.isAllThatLoopDoes(takes) {
				listed[take.queue] = true
				m.add(&Pool{Object: take.queue, Kind: Monitor, Library: handRolled[Monitor]})
			}
		}
	}
}

// addLockedCounts finds the structs that are semaphores: a method waits on a sync.Cond until a count allows it to go on, and changes that.
func (m *Model) addLockedCounts() {
	for _, t := range m.Threads {
		for _, wait := range t.Events {
			if !knowledge.WaitsForSignal(wait.Name) || !takesCount(wait.Frame) {
				continue
			}
			for _, o := range wait.Frame.Value(receiver).Objects {
				if o.Made.Frame != nil && !m.holdsPool(o) && !slices.ContainsFunc(m.Pools, func(p *Pool) bool { return p.Object == o }) {
					m.add(&Pool{Object: o, Kind: Monitor, Library: lockedCount})
				}
			}
		}
	}
}

var lockedCount = &knowledge.Library{Name: "locked count"}

// takesCount reports whether the method is given no job and gives none, waits for a count, and changes one.
func takesCount(f *flow.Frame) bool {
	mayBeJob := func(param summary.Slot) bool { return param.Class != summary.Number && param.Type != knowledge.Context }
	if !f.Method || !f.Outline.Own || slices.ContainsFunc(f.Results, isJob) || slices.ContainsFunc(f.Params[1:], mayBeJob) {
		return false
	}
	return changesOwn(f, summary.Number) && waitsUntilFilled(f)
}

// A take is the call by which a goroutine's loop gets its next jobs from a monitor.
type take struct {
	*flow.Taker
	queue *flow.Object
}

func takesOf(t *flow.Thread) (takes []take) {
	for _, lock := range query.Filter(t.Events, query.Is(knowledge.Lock)) {
		f := lock.Frame
		if !f.Method || !f.Outline.Own || !slices.ContainsFunc(f.Results, isJob) {
			continue
		}
		loop, serves := lock.ServiceLoop()
		for _, queue := range f.Value(receiver).Objects {
			if !serves || queue.Made.Frame == nil || loop.Contains(queue.Made) {
				continue
			}
			if waitsUntilFilled(f) || changesOwn(f, summary.List) && isWokenBy(loop, queue) {
				takes = append(takes, take{&flow.Taker{Event: lock, Loop: loop}, queue})
			}
		}
	}
	return takes
}

// receiver is the register of a method's receiver.
const receiver summary.Reg = 1

func isJob(result summary.Slot) bool {
	return !slices.Contains([]summary.Class{summary.Error, summary.Bool, summary.Chan, summary.Token}, result.Class)
}

// waitsUntilFilled reports whether the method waits on a sync.Cond for as long as a count or a length says so.
func waitsUntilFilled(f *flow.Frame) bool {
	return slices.ContainsFunc(f.Events(), func(e *flow.Event) bool {
		if e.Frame != f || !knowledge.WaitsForSignal(e.Name) {
			return false
		}
		for cond := range e.Conditions() {
			if cond.Marks&flow.Length != 0 || cond.Marks&flow.Counter != 0 && changesOwn(f, summary.Number) {
				return true
			}
		}
		return false
	})
}

// changesOwn reports whether the method assigns to a field of its receiver that is of the class.
func changesOwn(f *flow.Frame, class summary.Class) bool {
	return slices.ContainsFunc(f.Instrs, func(in summary.Instr) bool {
		if in.Op != summary.Store || in.Slot.Class != class {
			return false
		}
		return slices.ContainsFunc(f.Value(in.Args[0]).Objects, func(field *flow.Object) bool {
			return slices.Contains(f.Value(receiver).Objects, field.Parent)
		})
	})
}

// isWokenBy reports whether the loop waits for a token on a channel that the struct keeps.
func isWokenBy(loop flow.Loop, queue *flow.Object) bool {
	isWakeUp := func(ch *flow.Object) bool {
		keeps := func(field *flow.Object) bool { return field.Holds(ch) }
		return ch.Channel != nil && !ch.Capacity.IsZero() && slices.ContainsFunc(queue.Fields(), keeps)
	}
	return query.InLoop(loop, func(e *flow.Event) bool {
		return e.Verb == knowledge.Receive && query.Carries(e) == summary.Token && slices.ContainsFunc(e.On.Objects, isWakeUp)
	}) != nil
}

// isAllThatLoopDoes tells a lone consumer from an event loop, which attends to other queues too.
func (t take) isAllThatLoopDoes(takes []take) bool {
	other := func(u take) bool {
		return u.queue != t.queue && u.Event != t.Event && u.Loop.Site.Frame == t.Loop.Site.Frame
	}
	takesMore := func(e *flow.Event) bool { return e.Frame == t.Loop.Site.Frame && query.BringsWork(e) }
	return !slices.ContainsFunc(takes, other) && query.InLoop(t.Loop, takesMore) == nil
}

// holdsPool reports whether the struct keeps a list that is followed job by job, and so is a pool already.
func (m *Model) holdsPool(o *flow.Object) bool {
	return slices.ContainsFunc(m.Pools, func(p *Pool) bool {
		return p.Kind == List && slices.ContainsFunc(o.Fields(), func(field *flow.Object) bool { return field == p.Object || field.Holds(p.Object) })
	})
}
