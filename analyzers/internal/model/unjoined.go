package model

import (
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/flow"
	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/query"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

// A Teardown is a call by which a submitter ends something that its task uses: a Close, or a context's cancel.
type Teardown struct {
	Site
	Use Site // in the task

	submit *Submit
	start  *flow.Event
}

// Closes returns the calls of Close, in the functions that lead to the task's start, on values that the task uses.
func (s *Submit) Closes() (all []Teardown) {
	start := s.start()
	if start == nil {
		return nil
	}
	for at := range start.Stack() {
		for i := range at.Frame.Instrs {
			call := flow.Site{Frame: at.Frame, Index: int32(i)}
			// What a close does to pools and channels is judged by its events.
			if closed := closedBy(call); closed != nil && len(call.Events()) == 0 {
				if use, ok := useOf(start, closed); ok {
					all = append(all, Teardown{call, use, s, start})
				}
			}
		}
	}
	return all
}

// closedBy returns the receiver of a call of Close, or nil.
func closedBy(call flow.Site) *flow.Object {
	in := call.Instr()
	if in.Op != summary.Call && in.Op != summary.Defer || !call.Frame.Live(in.Block) {
		return nil
	}
	if in.Mods&summary.Receiver == 0 || Callee(call) != "Close" || len(in.Args) != 1 {
		return nil
	}
	return call.Frame.Value(in.Args[0]).Only()
}

// useOf returns a call, in the function that the event starts, that is given the object.
func useOf(start *flow.Event, o *flow.Object) (flow.Site, bool) {
	for _, body := range bodiesOf(start) {
		for _, call := range callsIn(body, func(int32) bool { return true }) {
			if slices.ContainsFunc(call.Instr().Args, func(r summary.Reg) bool { return body.Value(r).Only() == o }) {
				return call, true
			}
		}
	}
	return flow.Site{}, false
}

// Cancels returns the submitter's calls that cancel a context which the task's calls honour.
func (s *Submit) Cancels() (all []Teardown) {
	start := s.start()
	if start == nil {
		return nil
	}
	use := query.Find(s.whileInPool(), func(e *flow.Event) bool {
		return e.Verb == knowledge.Use && e.Thread() != start.Thread() && e.Ctx.Only() != nil && honoursContext(e.Name, e.Traits)
	})
	if use == nil {
		return nil
	}
	for ctx := range use.Ctx.Only().Lineage(true) {
		for _, cancel := range query.Filter(ctx.Events, query.Is(knowledge.Close)) {
			if cancel.Thread() == start.Thread() && start.Frame.Under(cancel.Frame) {
				all = append(all, Teardown{cancel.Site, use.Site, s, start})
			}
		}
	}
	return all
}

// honoursContext reports whether a call fails once its context has ended, and does not just ask whether it has.
func honoursContext(name string, traits summary.Traits) bool {
	return traits&summary.HonoursCtx != 0 && knowledge.Lookup(name) == nil && !knowledge.TellsWhyEnded(name)
}

// IsOfBatch answers whether the function starts such a task for each item of its input.
func (t Teardown) IsOfBatch() query.Answer {
	for r := range t.submit.model.q.Repeaters(t.start.Site, nil) {
		isInput := slices.Contains([]query.Source{query.Items, query.Rows, query.Stream, query.Files}, r.Source)
		if isInput && r.Thread == t.Thread() && r.Loop.Site.Frame.Under(t.Frame) {
			return r.Answer()
		}
	}
	return query.No("the goroutine is not one of a batch, and may be meant to run until this stops it").At(t.Place())
}

// BeforeJoin answers whether a path leads from the task's start to the teardown with no wait in between.
// If succeeds is set, the path must go on to report success.
func (t Teardown) BeforeJoin(succeeds bool) query.Answer {
	q, f := t.submit.model.q, t.Frame
	signals := q.Signals(t.start)
	answer := query.No("every path waits for the tasks first")
	deferred := t.Instr().Op == summary.Defer
	if deferred && !f.Dominates(t.Block(), siteIn(t.start.Site, f).Block()) {
		return query.Unknown("it is deferred on some paths only").At(t.Place())
	}
	walk := flow.Walk{From: t.start.Site, Known: t.start.Outcome(true), Within: f, Edge: query.Avoiding(query.Local | query.Shared)}
	walk.Event = func(e *flow.Event, _ *flow.Frame) bool {
		// A select that could have taken a result, and a pause, may be all the waiting that is meant.
		waits := func(e *flow.Event) bool { return q.Awaits(e, signals).Maybe() || e.Verb == knowledge.Throttle }
		if !deferred && e.Seq > t.start.Seq && siteIn(e.Site, f).Index >= t.Index {
			return true // it comes after the teardown
		}
		return !waits(e) && query.OtherCase(e, waits) == nil
	}
	walk.Exit = func(x flow.Exit) bool {
		if x.Frame != f || succeeds && !query.Succeeds(x) {
			return true
		}
		passesIt := x.Block >= 0 && f.Dominates(t.Block(), x.Block) && t.Index > siteIn(t.start.Site, f).Index
		if deferred || passesIt {
			answer = answer.Or(query.Yes("the function returns here").At(x.Place()))
		}
		return true
	}
	walk.Run()
	return answer
}

// siteIn returns the call in the frame that leads to the site.
func siteIn(site flow.Site, f *flow.Frame) flow.Site {
	at, _ := site.In(f)
	return at
}
