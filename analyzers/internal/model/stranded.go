package model

import (
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/flow"
	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/query"
)

// A Stranded is a send that blocks for ever once those who would receive have left.
type Stranded struct {
	Send   *Event
	Reader flow.Place // where the only reader leaves; no place for a feeder, whose workers do
	Feeder bool
}

// Stranded finds tasks that block for ever on a channel whose reader has gone, and a feeder whose workers have.
func (p *Pool) Stranded() (sends []Stranded) {
	if !p.Limit.Bounded() {
		return nil
	}
	for _, s := range p.Submits {
		for _, send := range s.whileInPool() {
			if ch := send.On.Only(); send.Verb == knowledge.Send && ch != nil && ch != p.Object && send.Thread() != s.Thread() && query.IsBare(send) {
				if exit, ok := readerLeaves(p.model, ch, s, send); ok {
					sends = append(sends, Stranded{Send: send, Reader: exit})
				}
			}
		}
		if isStrandedFeeder(p.model, s) {
			sends = append(sends, Stranded{Send: s.Event, Feeder: true})
		}
	}
	return sends
}

func isRemade(m *Model, o *flow.Object) bool {
	for r := range m.q.Repeaters(o.Root().Made, nil) {
		if r.Source.Times() == query.Unlimited || r.Source == query.Tasks {
			return true
		}
	}
	return false
}

// readerLeaves reports whether the channel's only reader can stop reading while tasks have yet to send.
func readerLeaves(m *Model, ch *flow.Object, s *Submit, send *flow.Event) (_ flow.Place, ok bool) {
	if ch.Kind != flow.Chan || ch.Open || ch.Capacity.Lit != flow.Number || ch.Capacity.N > 1 || !isRemade(m, ch) {
		return
	}
	if ch.Capacity.N == 1 && (send.RunsOnce() || m.q.Guarded(send.Site, nil, query.Shared).Yes()) {
		return // only the first task may send
	}
	owner := ch.Owner()
	var reads []*flow.Event
	for _, e := range ch.Events {
		if e.Verb == knowledge.Receive {
			reads = append(reads, e)
		}
	}
	if owner == nil || len(reads) == 0 || slices.ContainsFunc(reads, func(e *flow.Event) bool { return e.Thread() != owner.Thread }) {
		return
	}
	many := len(s.Pool.Workers) > 0 || m.q.HowOften(s.Site, ch).Yes() || hasOtherSender(m, s, ch)
	for _, read := range reads {
		if place, ok := leavesAfter(m, read, s, owner, many); ok {
			return place, true
		}
	}
	return
}

// hasOtherSender reports whether a task that is submitted elsewhere sends on the channel too.
func hasOtherSender(m *Model, s *Submit, ch *flow.Object) bool {
	return slices.ContainsFunc(s.Pool.Submits, func(other *Submit) bool {
		return other.Act() != s.Act() && slices.ContainsFunc(other.whileInPool(), func(e *flow.Event) bool { return e.Verb == knowledge.Send && e.Touches(ch) })
	})
}

// leavesAfter looks for a way from a receive to the owner's return that neither reads on to the end nor waits for the tasks.
func leavesAfter(m *Model, read *flow.Event, s *Submit, owner *flow.Frame, many bool) (_ flow.Place, ok bool) {
	ch := read.On.Only()
	if ch == nil || !read.Frame.Under(owner) || s.Thread() == read.Thread() && !query.Reaches(s.Event, read) {
		return
	}
	signals := m.q.Signals(s.Event)
	var choices []flow.Facts
	if many {
		choices = append(choices, read.Chosen(true))
	}
	for other := range read.Others() {
		if !m.q.Hears(other, signals) && (many || ch.Capacity.N == 0) {
			choices = append(choices, other.Chosen(true))
		}
	}
	if m.q.AwaitedBefore(read, signals.Without(func(o *flow.Object) bool { return o.Kind == flow.Chan })).Maybe() {
		return
	}
	var exit flow.Exit
	for _, known := range choices {
		walk := flow.Walk{
			From: read.Site, Known: known, Within: owner, Again: func() bool { return false },
			Event: func(e *flow.Event, _ *flow.Frame) bool {
				return !query.IsUnseen(e) && !m.q.Hears(e, signals) && !e.Leads(func(e *flow.Event) bool { return e.Verb == knowledge.Receive && e.Touches(ch) })
			},
			Edge: func(f *flow.Frame, from, to int32) bool { return !endsCount(f, from, to, read) },
			Exit: func(x flow.Exit) bool {
				if x.Frame == owner && !ok {
					exit, ok = x, true
				}
				return true
			},
		}
		walk.Run()
	}
	if !ok {
		return
	}
	return exit.Place(), true
}

// endsCount reports whether the edge is the regular end of a loop around the receive, or depends on a count of what was read.
func endsCount(f *flow.Frame, from, to int32, read *flow.Event) bool {
	at, _ := read.In(f)
	if at.Frame == nil || f.Blocks[at.Block()].Loop < 0 {
		return false
	}
	loop := f.Blocks[at.Block()].Loop
	if !f.InLoop(from, loop) || f.InLoop(to, loop) {
		return false
	}
	cond := f.Blocks[from].Cond
	return f.Value(cond).Marks&flow.Errs == 0 && !f.TestsChoice(cond)
}

// isStrandedFeeder finds a goroutine that keeps sending jobs when every worker has left.
func isStrandedFeeder(m *Model, s *Submit) bool {
	p := s.Pool
	if p.Kind != Queue || s.Thread().Kind != flow.Goroutine || !query.IsBare(s.Event) || !isRemade(m, p.Object) || p.Object.Owner() == nil ||
		p.Object.Capacity.Lit != flow.Number || !m.q.HowOften(s.Site, p.Object).Yes() || m.Hosting(s.Event) != nil {
		return false
	}
	for _, e := range p.Object.Events {
		if e.Verb == knowledge.Receive && e.Thread().Taker == nil && !slices.ContainsFunc(p.Workers, func(w *flow.Taker) bool { return w.Event == e }) {
			return false // someone drains it
		}
	}
	for _, worker := range p.Workers {
		onError := slices.ContainsFunc(FailingWork(worker), func(call flow.Site) bool { return LeavesOnError(worker, call).Yes() })
		cancelled := slices.ContainsFunc(p.model.cachedExits(worker).quits, func(e *flow.Event) bool { return e.On.Only() != nil && e.On.Only().Kind == flow.Signal })
		if !onError && !cancelled {
			return false
		}
	}
	return true
}
