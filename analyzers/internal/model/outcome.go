package model

import (
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/flow"
	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/query"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

// CanFail reports whether the task's last result is an error, which the library hands on.
func (s *Submit) CanFail() bool { return s.Row != nil && s.Row.Fallible }

// TaskFails answers whether the task can return an error of its own.
func (s *Submit) TaskFails() query.Answer {
	fns := functionsIn(s.Arg)
	mayFail := func(fn *flow.Object) bool {
		return fn.Func != nil && fn.Func.Traits&(summary.NeverFails|summary.Recorded) == 0
	}
	fails := len(s.Threads) == 0 && len(fns) == 0
	for _, t := range s.Threads {
		if body := t.Body(); body != nil {
			fails = fails || len(s.model.q.FailingReturns(body)) > 0
		} else {
			fails = fails || slices.ContainsFunc(fns, mayFail)
		}
	}
	if fails {
		return query.Yes("the task can fail")
	}
	return query.No("the task returns only nil or its context's error")
}

// TaskTells answers whether the task itself logs each of its errors, or puts them where others find them.
func (s *Submit) TaskTells() query.Answer {
	answer := query.No("the task only returns its error")
	for _, t := range s.Threads {
		news := s.model.q.LearnsOfTaskError(t)
		if answer = news.Answer; news.Reaches != query.Log {
			break
		}
	}
	return answer
}

// An Outcome is the future or group through which a task's error or panic can be read.
type Outcome struct {
	Waits []*Event // that yield it

	submit *Submit
	object *flow.Object
}

// TaskOutcome returns the submit's future or group. It is false if there is none, or if it comes from out of sight.
func (s *Submit) TaskOutcome() (_ Outcome, ok bool) {
	o := Outcome{submit: s, object: s.Made}
	if s.Row == nil || s.Row.Waits {
		return o, false
	}
	if o.object == nil && (s.Row.Fallible || s.On.Only() != s.Pool.Object) {
		o.object = s.On.Only()
	}
	if o.object == nil {
		return o, false
	}
	o.Waits = query.Filter(o.object.Events, o.isReadBy)
	return o, true
}

func (o Outcome) isReadBy(e *flow.Event) bool {
	_, _, yields := e.Result(knowledge.Failure)
	return yields && e.Touches(o.object)
}

// IsFuture tells a future from a group.
func (o Outcome) IsFuture() bool { return o.submit.Made != nil }

// Key is the same for the outcomes of one future or group.
func (o Outcome) Key() any { return o.object }

// InSight answers whether all that reads the outcome is in sight.
func (o Outcome) InSight() query.Answer {
	if own := o.submit.model.q.Owner(o.object); own.Frame == nil {
		return query.Unknown(own.Reason()).At(own.Place)
	}
	return query.Yes("it stays in sight")
}

// IsForeign reports whether the future or group was made by code that is not in sight.
func (o Outcome) IsForeign() bool { return o.object.Open }

// Read answers whether the result of one of the waits is used.
func (o Outcome) Read() query.Answer {
	answer := query.No("nothing reads it")
	for _, wait := range o.Waits {
		answer = answer.Or(LearnsOfWait(wait).Answer)
	}
	return answer
}

// LearnsOfWait says who learns of the tasks' error that a wait returns.
func LearnsOfWait(wait *Event) query.News { return query.LearnsOfResult(wait, knowledge.Failure) }

// YieldsError reports whether the submit waits for its tasks and returns their error.
func (s *Submit) YieldsError() bool {
	return query.WaitsForTask(s.Event) && s.Row.Result(knowledge.Failure) >= 0
}

// FailsAnyway answers whether the function that drops a wait's error goes on to return an error on every path.
func FailsAnyway(wait *Event) query.Answer {
	at := LearnsOfWait(wait).At
	goesOn := func(x flow.Exit) bool { return !x.Fails() && query.ErrorOf(x).Marks&flow.Ended == 0 }
	if at.Deferred() || summary.ErrorResult(at.Frame.Results) < 0 || slices.ContainsFunc(query.Returns(at, at.Frame), goesOn) {
		return query.No("it can go on as if all were well")
	}
	return query.Yes("after this wait the function returns an error in any case").At(at.Place())
}

// Skipped answers whether a function can report success, or hide the failure, without reading the outcome.
// If so it returns the call in that function which leads to the submit.
func (o Outcome) Skipped() (query.Answer, Site) {
	s := o.submit
	answer, f := s.model.q.Neglected(query.Duty{
		Object: o.object, From: s.Site, Known: s.Outcome(true), Done: o.isReadBy,
		Counts: func(x flow.Exit) bool {
			return len(o.Waits) == 0 && !x.Fails() || query.Succeeds(x) || o.isHiddenBy(x)
		},
	})
	at, _ := s.In(f)
	return answer, at
}

// isHiddenBy reports whether the return gives the cancellation that a task's failure caused, in place of that failure.
func (o Outcome) isHiddenBy(x flow.Exit) bool {
	if x.Block < 0 {
		return false
	}
	block := query.Block{Frame: x.Frame, Index: x.Block}
	return slices.ContainsFunc(x.Frame.Events(), func(e *flow.Event) bool {
		if reg, _, _ := e.Result(knowledge.Rejection); reg <= 0 || groupOf(e.Ctx.Only()) != o.object {
			return false
		}
		leadsThere := func(succeeds bool) bool {
			return query.RegionOf(flow.Walk{From: e.Site, Known: e.Outcome(succeeds), Within: x.Frame}).Has(block)
		}
		return leadsThere(false) && !leadsThere(true)
	})
}

// groupOf returns the nearest group whose first failure, and whose Wait, end the context, or nil.
func groupOf(ctx *flow.Object) *flow.Object {
	if ctx != nil {
		for c := range ctx.Lineage(true) {
			if c.Context != nil && c.Group != nil {
				return c.Group
			}
		}
	}
	return nil
}
