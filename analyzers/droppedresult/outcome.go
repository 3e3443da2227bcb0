package droppedresult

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

// carrier returns the future or group through which a task's outcome can be read, or nil.
func carrier(s *model.Submit) *flow.Object {
	switch {
	case s.Row == nil || s.Row.Waits:
		return nil
	case s.Made != nil:
		return s.Made
	case s.Row.Fallible || s.On.Only() != s.Pool.Object:
		return s.On.Only()
	}
	return nil
}

func reads(e *flow.Event, o *flow.Object) bool {
	_, _, yields := e.Result(knowledge.Failure)
	return yields && e.Touches(o)
}

func isTaken(wait *flow.Event) bool {
	at, use := model.Fate(wait, knowledge.Failure)
	return use != summary.Dropped || at.Frame.Name == "" && at.Thread().Kind != flow.Goroutine
}

// unreadOutcome finds a task that can fail, and whose future or group nobody asks.
func unreadOutcome(m *model.Model, s *model.Submit) []report.Fault {
	fails, logs := s.TaskFails()
	if fails && s.Row.Waits && !isTaken(s.Event) && s.Row.Result(knowledge.Failure) >= 0 {
		return []report.Fault{discarded(s.Pool, s.Event)}
	}
	o := carrier(s)
	if o == nil || !fails || logs || o.Open || isToldOtherwise(s) {
		return nil
	}
	waits := slices.DeleteFunc(slices.Clone(o.Events), func(e *flow.Event) bool { return !reads(e, o) })
	if len(waits) > 0 && !slices.ContainsFunc(waits, isTaken) {
		for _, wait := range waits {
			if claimsSuccess(wait) {
				return []report.Fault{discarded(s.Pool, wait)}
			}
		}
		return nil
	}
	exit, found := model.Abandons(o, s.Site, s.Outcome(true), func(e *flow.Event) bool { return reads(e, o) }, func(x flow.Exit) bool {
		return len(waits) == 0 && !x.Fails() || succeeds(x) || hidesFailure(x, o)
	})
	if !found {
		return nil
	}
	what := "future"
	if s.Made == nil {
		what = "Wait"
	}
	at, _ := s.In(exit.Frame)
	fault := report.Fault{Pool: s.Pool, At: at, Event: s.Event, Cause: o, Message: fmt.Sprintf(
		"the %s of this task of %s is never read, so its errors vanish; wait for it and check the result", what, s.Name())}
	if len(waits) > 0 {
		fault.Notes = []report.Note{report.Notef(exit.Place(), "this return skips it")}
		fault.Message = fmt.Sprintf("the %s of this task of %s is not read on every path, so its error can vanish; wait for it before returning", what, s.Name())
	}
	return []report.Fault{fault}
}

// isToldOtherwise reports whether the task also puts its error where its submitter can find it.
func isToldOtherwise(s *model.Submit) bool {
	return slices.ContainsFunc(s.Threads, storesError) || slices.ContainsFunc(s.TaskEvents(), func(e *flow.Event) bool {
		return e.Verb == knowledge.Write && e.On.Objects[0].Made.Thread() != e.Thread() || e.Verb == knowledge.Send && carriesError(e)
	})
}

// storesError reports whether the task's function puts an error in a field or a list that was made elsewhere.
func storesError(t *flow.Thread) bool {
	body := t.Body()
	return body != nil && slices.ContainsFunc(body.Instrs, func(in summary.Instr) bool {
		return in.Op == summary.Store && in.Slot.Class == summary.Error &&
			slices.ContainsFunc(body.Value(in.Args[0]).Objects, func(cell *flow.Object) bool {
				return cell.Parent != nil && cell.Root().Made.Frame != nil && cell.Root().Made.Thread() != t
			})
	})
}

func carriesError(send *flow.Event) bool {
	return send.Instr().Cases[send.Case].Slot.Class == summary.Error || slices.ContainsFunc(send.Arg.Objects, (*flow.Object).HoldsError)
}

func discarded(p *model.Pool, wait *flow.Event) report.Fault {
	at, _ := model.Fate(wait, knowledge.Failure)
	return report.Fault{
		Pool: p, At: at, Event: wait, Repair: fix.CheckWait(wait),
		Message: fmt.Sprintf("the error of %s is dropped, so tasks fail unnoticed; check it", calledAt(at)),
	}
}

func succeeds(x flow.Exit) bool {
	i := summary.ErrorResult(x.Frame.Results)
	return i >= 0 && i < len(x.Results) && x.Results[i].IsZero()
}

// claimsSuccess reports whether the function that drops the wait's error can go on as if all were well.
func claimsSuccess(wait *flow.Event) bool {
	at, _ := model.Fate(wait, knowledge.Failure)
	f := at.Frame
	if at.Deferred() || summary.ErrorResult(f.Results) < 0 {
		return true
	}
	return slices.ContainsFunc(model.Explore(flow.Walk{From: at, Within: f}).Exits(f), func(x flow.Exit) bool { return !x.Fails() && !returnsCause(x) })
}

func returnsCause(x flow.Exit) bool { return x.Results[len(x.Results)-1].Marks&flow.Ended != 0 }

// hidesFailure reports whether the return gives the cancellation that a task's failure caused, in place of that failure.
func hidesFailure(x flow.Exit, group *flow.Object) bool {
	for _, e := range x.Frame.Events() {
		reg, _, refusable := e.Result(knowledge.Rejection)
		if !refusable || e.Frame != x.Frame || x.Block < 0 || !endsWith(e.Ctx, group) {
			continue
		}
		refused := model.Explore(flow.Walk{From: e.Site, Known: e.Outcome(false), Within: x.Frame})
		accepted := model.Explore(flow.Walk{From: e.Site, Known: e.Outcome(true), Within: x.Frame})
		if reg > 0 && slices.Contains(refused.Without(accepted), model.Block{Frame: x.Frame, Index: x.Block}) {
			return true
		}
	}
	return false
}

func endsWith(ctx flow.Value, group *flow.Object) bool {
	if ctx.Only() != nil {
		for c := range ctx.Only().Lineage(true) {
			if c.Context != nil && c.Group == group {
				return true
			}
		}
	}
	return false
}
