package shutdown

import (
	"fmt"
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/fix"
	"github.com/poolvet/poolvet/analyzers/internal/flow"
	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/model"
	"github.com/poolvet/poolvet/analyzers/internal/report"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

// abandonedWork finds accepted work that an orderly end leaves behind.
func abandonedWork(m *model.Model, p *model.Pool) []report.Fault {
	i := slices.IndexFunc(p.Submits, func(s *model.Submit) bool { return !isAwaited(m, s) })
	if i < 0 || p.Kind == model.Semaphore {
		return slices.Concat(discardedByOwner(m, p), quitBeatsQueue(m, p, nil))
	}
	pending := p.Submits[i]
	for _, stop := range p.Stops {
		if stop.Row != nil && stop.Row.Discards && stop.Thread().Entry() != pending.Thread().Entry() && isSilent(m, stop, pending) {
			return discards(p, stop)
		}
	}
	faults := slices.Concat(discardedByOwner(m, p), quitBeatsQueue(m, p, pending), neverDrained(m, p, pending))
	return faults[:min(len(faults), 1)]
}

// isAwaited reports whether the submitter, or a goroutine that it follows from, may wait for the task.
func isAwaited(m *model.Model, s *model.Submit) bool {
	signals := m.SignalsOf(s.Event)
	for e := s.Event; e != nil; e = e.Thread().Start {
		if e.Row != nil && e.Row.Waits && e == s.Event || slices.ContainsFunc(e.Thread().Events[e.Seq+1:], func(w *flow.Event) bool { return m.Hears(w, signals) || w.MayWait }) {
			return true
		}
	}
	return false
}

// discardedByOwner finds a function that submits, and then ends its pool with a stop that drops the queue.
func discardedByOwner(m *model.Model, p *model.Pool) []report.Fault {
	for _, stop := range p.Stops {
		for _, s := range p.Submits {
			if stop.Row != nil && stop.Row.Discards && s.Precedes(stop) && !s.Row.Waits && isSilent(m, stop, s) && followsSuccess(s, stop) {
				return discards(p, stop)
			}
		}
	}
	return nil
}

// isSilent reports whether a stop that drops the queue neither follows a wait for the work nor reports what is left.
func isSilent(m *model.Model, stop *flow.Event, s *model.Submit) bool {
	if _, use, _ := stop.Result(knowledge.Abandoned); use != summary.Dropped || s.Pool.Backlog == knowledge.Exactly(0) || !s.Pool.Limit.Bounded() {
		return false
	}
	return !m.HeardBefore(stop, m.SignalsOf(s.Event)) && !reportsLoss(stop, s)
}

// reportsLoss reports whether the stopper looks at how much is left.
func reportsLoss(stop *flow.Event, s *model.Submit) bool {
	return stop.Frame.Measures() || slices.ContainsFunc(s.Pool.Object.Events, func(e *flow.Event) bool {
		return e.Verb == knowledge.Measure && stop.Thread().Under(e.Thread())
	})
}

// followsSuccess reports whether the stop is the regular end of the work, and no abort.
func followsSuccess(s *model.Submit, stop *flow.Event) bool {
	if stop.Thread() != s.Thread() {
		return false
	}
	if slices.ContainsFunc(s.Pool.Stops, func(other *flow.Event) bool { return other.Thread() == stop.Thread() && !other.Row.Discards }) {
		return false
	}
	f := flow.Common(s.Frame, stop.Frame)
	if stop.Deferred() {
		return len(model.Explore(flow.Walk{From: f.Entry(), Within: f}).Exits(f)) > 0
	}
	return slices.ContainsFunc(model.Explore(flow.Walk{From: stop.Site, Within: f}).Exits(f), func(x flow.Exit) bool { return !x.Fails() })
}

func discards(p *model.Pool, stop *flow.Event) []report.Fault {
	fault := report.Fault{Pool: p, At: stop.Site, Event: stop}
	wayOut := "wait for the tasks first"
	if drain := p.Library.Drain; drain != "" {
		wayOut, fault.Repair = "use "+drain, fix.Drain(p, stop)
	}
	fault.Message = fmt.Sprintf("%s throws away the tasks that %s has accepted and not yet started; %s", summary.Last(stop.Name), p.Name(), wayOut)
	return []report.Fault{fault}
}

// quitBeatsQueue finds workers that leave on a signal while their queue still holds jobs, though whoever signals waits for them.
func quitBeatsQueue(m *model.Model, p *model.Pool, pending *model.Submit) []report.Fault {
	if p.Kind != model.Queue || p.Backlog == knowledge.Exactly(0) || len(p.Submits) == 0 || hasDrain(p) {
		return nil
	}
	worker, signals := p.Workers[0], m.WorkerSignals(p)
	if p.IsDispatcher() {
		return nil
	}
	exits := model.ExitsOf(worker)
	for _, quit := range exits.Quits {
		for _, signal := range model.Awaited(quit) {
			for _, stop := range endingsOf(signal) {
				if stop.Thread().Kind > flow.Caller || stop.Frame.Measures() || quit.Frame.Measures() {
					continue
				}
				// On a context's end, or for mere numbers, dropping is the design.
				if isDeep(stop.Site) || !stop.Thread().Main && !p.CallsJobs && (signal.Kind != flow.Chan || p.Object.Elem.Class == summary.Number) {
					continue
				}
				if stop.Verb == knowledge.AwaitSignal && worker.Thread().Parent() != stop.Thread() {
					continue
				}
				joins := slices.ContainsFunc(stop.Thread().Events[stop.Seq:], func(e *flow.Event) bool { return m.Hears(e, signals) })
				left := slices.ContainsFunc(p.Submits, func(s *model.Submit) bool {
					return !m.HeardBefore(stop, m.SignalsOf(s.Event)) && (s == pending || s.Thread() == stop.Thread() && followsQuietly(s, stop))
				})
				if joins && left {
					return []report.Fault{{
						Pool: p, At: quit.Site, Event: quit, Notes: []report.Note{report.Notef(stop.Place(), "they are told to leave here")},
						Message: fmt.Sprintf("the workers leave on %s while %s still holds accepted jobs, which are lost; close the queue and let them drain it", quit.Text(), p.Name()),
					}}
				}
			}
		}
	}
	return nil
}

// isDeep reports whether the site lies far inside a large system, whose shutdown drops what it does by design.
func isDeep(site flow.Site) bool {
	const nearTop = 3
	return site.Frame.Below(site.Thread().Top) > nearTop
}

// endingsOf returns the events that close a channel or end a context, be it on a signal of the system.
func endingsOf(o *flow.Object) []*flow.Event {
	events := slices.Clone(o.Events)
	if o.Kind == flow.Ctx && o.Made.Frame != nil {
		events = append(events, o.Made.Events()...)
	}
	return slices.DeleteFunc(events, func(e *flow.Event) bool { return !e.Is(knowledge.Close, knowledge.AwaitSignal) })
}

// followsQuietly reports whether the goroutine that submits signals the workers with no wait and no failure in between.
func followsQuietly(s *model.Submit, stop *flow.Event) bool {
	return s.Seq < stop.Seq && len(s.Pool.Stops) == 0
}

// hasDrain reports whether the queue is read anywhere but at the head of the workers' loop.
func hasDrain(p *model.Pool) bool {
	return slices.ContainsFunc(p.Object.Events, func(e *flow.Event) bool { return e.Verb == knowledge.Receive && e.Instr() != p.Workers[0].Instr() })
}

// neverDrained finds a program that ends in order without waiting for a pool.
func neverDrained(m *model.Model, p *model.Pool, pending *model.Submit) []report.Fault {
	made := p.Made()
	if made.Frame == nil || !made.Thread().Main || p.Object.IsExposed() && len(p.Stops) > 0 {
		return nil
	}
	if p.IsDispatcher() || p.Kind != model.Library && isDeep(made) || makesOwnWork(pending) {
		return nil
	}
	main := made.Thread()
	signals := slices.Concat(m.SignalsOf(pending.Event), m.WorkerSignals(p))
	if slices.ContainsFunc(m.Threads, func(t *flow.Thread) bool {
		return t.Under(main) && t.Entry() == main && slices.ContainsFunc(t.Events, func(e *flow.Event) bool {
			return m.Hears(e, signals) && m.Hosting(e) == nil || t == main && e.MayWait
		})
	}) {
		return nil
	}
	orderly := main.Leads(func(e *flow.Event) bool { return e.Verb == knowledge.AwaitSignal })
	serves := main.Leads(func(e *flow.Event) bool { return e.Verb == knowledge.Serve })
	from := made
	if pending.Thread() == main {
		from = pending.Site
	} else if !orderly {
		return nil
	}
	if !orderly && (serves || slices.ContainsFunc(main.Events[pending.Seq+1:], func(e *flow.Event) bool { return model.IsWait(e) || e.Verb == knowledge.Throttle })) {
		return nil
	}
	exits := model.Explore(flow.Walk{From: from, Event: func(e *flow.Event, _ *flow.Frame) bool { return true }}).Exits(main.Body())
	if len(exits) == 0 || !orderly && !endsRightAway(pending) {
		return nil
	}
	wayOut := "stop it and wait for its workers before returning"
	if p.Library.Drain != "" {
		wayOut = "call " + p.Library.Drain + " before returning"
	}
	at, _ := made.In(main.Body())
	return []report.Fault{{
		Pool: p, At: at, Notes: []report.Note{report.Notef(pending.Act().Place(), "work is accepted here"), report.Notef(exits[0].Place(), "the program ends here")},
		Message: fmt.Sprintf("the program ends without waiting for %s, so work that it has accepted is lost; %s", p.Name(), wayOut),
	}}
}

// makesOwnWork reports whether the submitter is a poller, whose work nobody has handed over and the next run will find again.
func makesOwnWork(s *model.Submit) bool {
	polls := false
	for loop := range s.Loops() {
		if loop.Repeats == knowledge.Stream || slices.ContainsFunc(slices.Collect(loop.Events()), model.BringsWork) {
			return false
		}
		polls = polls || loop.Repeats >= knowledge.Channel
	}
	return polls && s.Thread().Kind == flow.Goroutine && s.Thread().Entry().Kind != flow.Serving
}

// endsRightAway reports whether main does nothing after the submit that could run for as long as the program does.
func endsRightAway(s *model.Submit) bool {
	for at := range s.Stack() {
		for _, call := range model.Calls(at.Frame, func(b int32) bool { return b >= at.Block() }) {
			if call.Index > at.Index && len(call.Events()) == 0 && at.Frame.Blocks[call.Block()].Loop < 0 {
				return false
			}
		}
	}
	return true
}
