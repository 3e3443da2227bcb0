package model

import (
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/query"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

// A Refusal answers whether anybody learns that the pool has turned a submit down.
type Refusal struct {
	query.Answer
	DroppedAt Site // the call at which the news is lost, if it is

	fork query.Fork
}

// Refusal works out who learns that the submit is refused.
func (s *Submit) Refusal() *Refusal {
	if s.refusal == nil {
		fork := query.ForkAt(s.Event)
		news := fork.LearnsOfRefusal()
		s.refusal = &Refusal{Answer: news.Answer, fork: fork}
		if !news.No() {
			return s.refusal
		}
		if a := s.model.reached(s.Site, news.At.Frame); a.Yes() {
			s.refusal.DroppedAt = news.At
		} else {
			s.refusal.Answer = a
		}
	}
	return s.refusal
}

// IsTested reports whether the code at which the news is lost does look at the result.
func (r *Refusal) IsTested() bool {
	return slices.ContainsFunc(r.DroppedAt.Instr().Results, func(result summary.Slot) bool {
		return (result.Class == summary.Error || result.Class == summary.Bool) && result.Use != summary.Dropped
	})
}

// IsCall reports whether the submit is a call of a library, and not a send or an append.
func (s *Submit) IsCall() bool { return s.Row != nil }

var refusalResults = []knowledge.Result{knowledge.Rejection, knowledge.Accepted, knowledge.Future}

// ShowsRefusal reports whether the submitter can tell that it was refused.
func (s *Submit) ShowsRefusal() bool {
	return s.Row == nil || slices.ContainsFunc(refusalResults, func(role knowledge.Result) bool { return s.Row.Result(role) >= 0 })
}

// HasOutcome reports whether a future or a group yields what became of the task.
func (s *Submit) HasOutcome() bool {
	return s.Row != nil && (s.Row.Fallible || s.Row.Result(knowledge.Future) >= 0)
}

// TellsOfRefusals answers whether the pool tells a handler of the user's about what it rejects.
func (p *Pool) TellsOfRefusals() query.Answer {
	if p.Object.Handle != nil {
		if handler, ok := p.Object.Settings[knowledge.OnReject]; ok && !handler.IsZero() {
			return query.Yes("the pool has a handler for the work that it rejects")
		}
	}
	return query.No("the pool has no handler for the work that it rejects")
}

// StartsTask reports whether the submit hands over work: an acquire does if a goroutine gets its permit.
func (s *Submit) StartsTask() bool { return s.Pool.Kind != Semaphore || s.held().handedTo != nil }

// CanWaitInstead answers whether shared state chooses between this submit and one that blocks.
func (s *Submit) CanWaitInstead() query.Answer {
	if !slices.ContainsFunc(s.Pool.Submits, func(other *Submit) bool { return other.Frame == s.Frame && other.Blocks() }) {
		return query.No("its function has no submit that waits")
	}
	return s.model.q.Guarded(s.Site, nil, query.Shared)
}

// LearnsOfSkip answers whether anybody learns that the function has not submitted because of the stop.
// It is false if the function is not the user's way to hand in one job, or does not look whether the pool has stopped.
func (s *Submit) LearnsOfSkip(stop *Event) (_ query.Answer, ok bool) {
	f := s.Frame
	takesJob := len(f.Params) > 1 && f.Blocks[s.Block()].Loop < 0
	if !takesJob || !f.Outline.Own || stop.Frame.Code == f.Code {
		return query.Answer{}, false
	}
	check, ok := s.stopCheck(stop)
	if !ok {
		return query.Answer{}, false
	}
	return query.LearnsOfBranch(check.Other()).Answer, true
}
