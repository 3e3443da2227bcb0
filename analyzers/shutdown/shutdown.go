// Package shutdown finds work that is lost or panics when a pool stops.
package shutdown

import (
	_ "embed"
	"fmt"
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/engine"
	"github.com/poolvet/poolvet/analyzers/internal/flow"
	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/model"
	"github.com/poolvet/poolvet/analyzers/internal/report"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

//go:embed README.md
var page string

// Analyzer reports the rule's findings.
var Analyzer = engine.Default(page, report.Whole("shutdown", find))

func find(m *model.Model) (faults []report.Fault) {
	for _, p := range m.Pools {
		if p.Kind != model.Semaphore && !p.Object.Several || p.Kind == model.Queue {
			faults = append(faults, lateSubmits(m, p)...)
			faults = append(faults, abandonedWork(m, p)...)
		}
	}
	return faults
}

// lateSubmits finds the submits that can come after a stop, and then panic or vanish.
func lateSubmits(m *model.Model, p *model.Pool) (faults []report.Fault) {
	for _, stop := range p.Stops {
		if stop.On.Only() == nil || stop.Verb == knowledge.Send {
			continue
		}
		for _, s := range p.Submits {
			harm := harmAfterStop(s)
			if harm == "" {
				continue
			}
			if why := canFollow(m, s, stop); why != "" {
				at, name := s.Act(), s.Name()
				if checksFlag(s, stop) {
					at, name = s.Site, p.Name() // the race is in the function that checks, whoever calls it
				}
				faults = append(faults, report.Fault{
					Pool: p, At: at, Event: s.Event, Cause: p, Notes: []report.Note{report.Notef(stop.Place(), "it is stopped here")},
					Message: fmt.Sprintf("this submit can come after %s is stopped, and then %s; %s", name, harm, why),
				})
			}
		}
	}
	return faults
}

// harmAfterStop says what becomes of the submit on a stopped pool, or "" if it is dealt with.
func harmAfterStop(s *model.Submit) string {
	afterStop := s.Pool.Library.AfterStop
	if afterStop == knowledge.Runs {
		return ""
	}
	tells := false
	for _, role := range []knowledge.Result{knowledge.Rejection, knowledge.Accepted, knowledge.Future} {
		_, use, ok := s.Result(role)
		if tells = tells || ok; use != summary.Dropped {
			return ""
		}
	}
	switch {
	case tells && !s.CanBeRefused():
		return "its task is lost unnoticed"
	case tells || afterStop == knowledge.Refuses:
		return "" // droppedresult has it, or a group's Wait tells
	}
	for at := range s.Stack() {
		if slices.ContainsFunc(at.Frame.Events(), func(e *flow.Event) bool { return e.Verb == knowledge.Recover && e.Frame.Caller.Frame == at.Frame }) {
			return ""
		}
	}
	return "panics"
}

// canFollow says how to keep the submit from following the stop, or "" if it cannot follow.
func canFollow(m *model.Model, s *model.Submit, stop *flow.Event) string {
	producer, stopper := s.Thread(), stop.Thread()
	switch {
	case producer == stopper:
		if comesAfter(s, stop) {
			return "submit first"
		}
	case sharesLock(s.Event, stop) || stopper.Kind == flow.Callback:
	case checksFlag(s, stop):
		if !waitsBefore(stop) && (producer.Kind != flow.Caller || stopper.Kind == flow.Caller) && !stopper.Under(producer) {
			return "checking a flag first is not enough, so hold one lock across both"
		}
	case producer.Entry().Kind == flow.Serving && stopper.Entry() != producer.Entry():
		if stillServing(m, stop) {
			return "wait for the server's Shutdown to return before stopping it"
		}
	case producer.Start == nil || producer.Kind == flow.Callback || stopper.Under(producer) || model.Guarded(s.Site):
	case !startedBefore(producer, stop) || isJoined(m, s, stop) || followsOnlyFailure(stop):
	case m.Hosting(s.Event) == s.Pool:
		if !s.Blocks() || s.Pool.Kind != model.Library { // otherwise nestedsubmit has it
			return "wait until its tasks have no more to submit before stopping it"
		}
	default:
		return "wait for its producers before stopping it"
	}
	return ""
}

func comesAfter(s *model.Submit, stop *flow.Event) (found bool) {
	if stop.Deferred() && s.Seq < stop.Seq || model.Guarded(s.Site) || !stop.Certain(flow.Common(stop.Frame, s.Frame)) {
		return false
	}
	made := s.Pool.Made()
	walk := flow.Walk{
		From: stop.Site, Edge: model.Certain,
		Event: func(e *flow.Event, in *flow.Frame) bool {
			found = found || e == s.Event && (s.Seq > stop.Seq || !isRemade(made, s, stop))
			return !found && !model.IsUnseen(e)
		},
	}
	walk.Run()
	return found
}

// isRemade reports whether a loop that leads from the stop back to the submit may make a new pool on the way.
func isRemade(made flow.Site, s *model.Submit, stop *flow.Event) bool {
	for loop := range stop.Loops() {
		if loop.Contains(s.Site) {
			return loop.Contains(made) || !runsEachTurn(loop)
		}
	}
	return true
}

// runsEachTurn reports whether the loop's site is reached in every turn.
func runsEachTurn(loop flow.Loop) bool {
	f := loop.Site.Frame
	if loop.Index < 0 {
		return false
	}
	header := f.Loops[loop.Index].Header
	return !slices.ContainsFunc(f.Blocks[header].Preds, func(b int32) bool { return b >= header && !f.Dominates(loop.Site.Block(), b) })
}

func sharesLock(submit, stop *flow.Event) bool {
	return slices.ContainsFunc(model.HoldsLock(submit), func(lock *flow.Object) bool {
		return slices.ContainsFunc(lock.Events, func(e *flow.Event) bool { return e.Verb == knowledge.Lock && stop.Thread().Under(e.Thread()) })
	})
}

// checksFlag reports whether the submitter looks at a flag that the stopper sets, which shows that the two are meant to overlap.
func checksFlag(s *model.Submit, stop *flow.Event) bool {
	_, ok := model.StopCheck(s.Event, stop)
	return ok
}

func waitsBefore(stop *flow.Event) bool {
	return slices.ContainsFunc(stop.Thread().Events[:stop.Seq], func(e *flow.Event) bool {
		return e.Is(knowledge.Wait, knowledge.StopServing, knowledge.Unseen)
	})
}

// startedBefore reports whether the producer's goroutine is running by the time of the stop.
func startedBefore(producer *flow.Thread, stop *flow.Event) bool {
	for t := producer; t.Start != nil && t.Kind != flow.Callback; t = t.Parent() {
		if stop.Thread().Under(t.Parent()) {
			next := stop
			for next != nil && next.Thread() != t.Parent() {
				next = next.Thread().Start
			}
			return next != nil && t.Start.Precedes(next) && model.Reaches(t.Start, next)
		}
	}
	return false
}

// isJoined reports whether the stop waits for the goroutine that submits, or for the results of what it submits.
func isJoined(m *model.Model, s *model.Submit, stop *flow.Event) bool {
	signals := m.SignalsOf(s.Event)
	for t := s.Thread(); t.Start != nil && !stop.Thread().Under(t); t = t.Parent() {
		if signals = slices.Concat(signals, m.SignalsOf(t.Start)); t.Start.Row != nil && t.Start.Row.Waits {
			return true
		}
	}
	if m.HeardBefore(stop, signals) {
		return true
	}
	// A count that reaches zero is a join too.
	return model.Guarded(stop.Site) || slices.ContainsFunc(stop.Thread().Events[:stop.Seq], func(e *flow.Event) bool { return e.Verb == knowledge.Throttle })
}

// followsOnlyFailure reports whether the stop comes after a server that nothing tells to end.
func followsOnlyFailure(stop *flow.Event) bool {
	t := stop.Thread()
	return slices.ContainsFunc(t.Events[:stop.Seq], func(e *flow.Event) bool { return e.Verb == knowledge.Serve }) &&
		!t.Entry().Leads(func(e *flow.Event) bool { return e.Is(knowledge.AwaitSignal, knowledge.StopServing) })
}

// stillServing reports whether a program stops the pool while its server may still have requests in progress.
func stillServing(m *model.Model, stop *flow.Event) bool {
	main := stop.Thread().Entry()
	is := func(verb knowledge.Verb) func(*flow.Event) bool {
		return func(e *flow.Event) bool { return e.Verb == verb }
	}
	if !main.Leads(is(knowledge.Serve)) || !main.Leads(is(knowledge.AwaitSignal)) && !main.Leads(is(knowledge.StopServing)) {
		return false
	}
	for e := stop; e != nil; e = e.Thread().Start {
		for _, before := range e.Thread().Events[:e.Seq] {
			joined := len(before.Threads) > 0 && before.Leads(is(knowledge.StopServing)) && (before.Verb == knowledge.Hand || m.HeardBefore(stop, m.SignalsOf(before)))
			if before.Is(knowledge.StopServing, knowledge.Unseen) || joined {
				return false
			}
		}
	}
	// Without a signal in between, the stop follows only the server's failure.
	return main.Leads(is(knowledge.StopServing)) || slices.ContainsFunc(stop.Thread().Events[:stop.Seq], is(knowledge.Receive)) && !slices.ContainsFunc(main.Events, is(knowledge.Serve))
}
