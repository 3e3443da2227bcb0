package model

import (
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/flow"
	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/query"
)

// A hold is the time between taking a permit and giving it back.
type hold struct {
	events   []*flow.Event // that can happen meanwhile, in the goroutine that has the permit
	handedTo *flow.Event   // starts a goroutine that gives it back
}

// held follows a permit from its acquire to its release.
func (s *Submit) held() *hold {
	if s.hold != nil {
		return s.hold
	}
	h := new(hold)
	seen := map[*flow.Event]bool{}
	visit := func(e *flow.Event, _ *flow.Frame) bool {
		if gives := s.Pool.getsPermitBack(e); gives || query.IsUnseen(e) {
			if len(e.Threads) > 0 && h.handedTo == nil && (gives || !s.Pool.isAcquiredBy(e)) {
				h.handedTo = e
			}
			return false
		}
		if !seen[e] {
			seen[e], h.events = true, append(h.events, e)
		}
		return true
	}
	(&flow.Walk{From: s.Site, Known: s.Outcome(true), Event: visit, Again: query.Halt}).Run()
	for _, body := range bodiesOf(h.handedTo) {
		(&flow.Walk{From: body.Entry(), Event: visit}).Run()
	}
	s.hold = h
	return h
}

// bodiesOf returns the functions that the event starts, but for the turns of a worker's loop. The event may be nil.
func bodiesOf(start *flow.Event) (bodies []*flow.Frame) {
	if start == nil {
		return nil
	}
	for _, t := range start.Threads {
		if body := t.Body(); body != nil && t.Taker == nil {
			bodies = append(bodies, body)
		}
	}
	return bodies
}

// isReleasedBy reports whether the event may itself give back one of the pool's permits.
func (p *Pool) isReleasedBy(e *flow.Event) bool {
	return e.Touches(p.Object) && slices.Contains(p.Releases, e)
}

// isAcquiredBy reports whether a goroutine that the event starts acquires for itself.
func (p *Pool) isAcquiredBy(start *flow.Event) bool {
	return slices.ContainsFunc(p.Submits, func(s *Submit) bool { return s.Thread().Start == start })
}

// isSubmit reports whether the event is one of the pool's submits or acquires.
func (p *Pool) isSubmit(e *flow.Event) bool {
	s := p.model.SubmitOf(e)
	return s != nil && s.Pool == p
}

// takesPermit reports whether the event acquires from a semaphore, a library's or a channel.
func (m *Model) takesPermit(e *flow.Event) bool {
	s := m.SubmitOf(e)
	return e.Verb == knowledge.Acquire || s != nil && s.Pool.Kind == Semaphore
}

// getsPermitBack reports whether the event gives back a permit that was taken before it, itself or in a goroutine that it starts.
func (p *Pool) getsPermitBack(e *flow.Event) bool {
	if p.isReleasedBy(e) {
		return true
	}
	for _, t := range e.Threads {
		var taken []*Submit // by the goroutine itself
		for _, inner := range t.Events {
			switch last := len(taken) - 1; {
			case p.isSubmit(inner):
				taken = append(taken, p.model.SubmitOf(inner))
			case last >= 0 && (inner.Cut && !taken[last].isReleasedInPlace() || p.getsPermitBack(inner)):
				taken = taken[:last]
			case last < 0 && p.getsPermitBack(inner):
				return true
			}
		}
	}
	return false
}

// isReleasedInPlace reports whether the acquire's own goroutine has a release that is written for it.
func (s *Submit) isReleasedInPlace() bool {
	return slices.ContainsFunc(s.Pool.Releases, func(release *flow.Event) bool {
		return release.Thread() == s.Thread() && s.model.q.Precedes(s.Event, release).Yes()
	})
}
