package model

import (
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/flow"
	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/query"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

// counter recognises an atomic count that is raised under a test against a limit, and lowered when the work has ended.
func (m *Model) counter(o *flow.Object) *Pool {
	p := &Pool{Object: o, Kind: Semaphore, Library: atomicCounter}
	var acquires []*flow.Event
	for _, e := range query.Filter(o.Events, query.Is(knowledge.Atomic)) {
		switch step, known := stepOf(e); {
		case !known:
			return nil
		case step > 0:
			acquires = append(acquires, e)
		case step < 0:
			p.Releases = append(p.Releases, e)
		}
	}
	limits := func(acquire *flow.Event) bool {
		return isCompared(acquire) && slices.ContainsFunc(p.Releases, func(release *flow.Event) bool {
			return release.Thread() != acquire.Thread() && acquire.Precedes(release)
		})
	}
	if !slices.ContainsFunc(acquires, limits) {
		return nil
	}
	p.Mode = knowledge.Mode{Limit: knowledge.Size{Kind: knowledge.Finite}, Backlog: knowledge.Exactly(0), WhenFull: knowledge.Rejects, Panics: knowledge.PanicsCrash}
	for _, e := range acquires {
		m.addSubmit(p, e)
	}
	return m.add(p)
}

var atomicCounter = &knowledge.Library{Name: "atomic counter", Permits: true}

// stepOf returns by how much an atomic operation changes its variable, if that is known to be one at most.
func stepOf(e *flow.Event) (step int64, known bool) {
	switch args := e.Instr().Args; knowledge.AtomicOpOf(e.Name) {
	case knowledge.AtomicLoad:
		return 0, true
	case knowledge.AtomicInc:
		return 1, true
	case knowledge.AtomicDec:
		return -1, true
	case knowledge.AtomicAdd:
		if len(args) == 2 {
			delta := e.Frame.Value(args[1])
			return delta.N, delta.Lit == flow.Number && delta.N*delta.N == 1
		}
	}
	return 0, false
}

// isCompared reports whether the count that the event gives, or one that was read just before, is tested against a limit.
func isCompared(raise *flow.Event) bool {
	f := raise.Frame
	return slices.ContainsFunc(f.Events(), func(e *flow.Event) bool {
		readsCount := e.Frame == f && e.Verb == knowledge.Atomic && e.On.Only() == raise.On.Only()
		if !readsCount || e != raise && !e.Dominates(raise.Site) {
			return false
		}
		return slices.ContainsFunc(f.Instrs, func(in summary.Instr) bool {
			return in.Op == summary.Order && e.Instr().Dst > 0 && slices.Contains(in.Args, e.Instr().Dst)
		})
	})
}
