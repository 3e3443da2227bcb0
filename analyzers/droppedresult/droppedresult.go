// Package droppedresult finds rejected work and task failures that nobody hears of.
package droppedresult

import (
	_ "embed"
	"fmt"

	"github.com/poolvet/poolvet/analyzers/internal/engine"
	"github.com/poolvet/poolvet/analyzers/internal/fix"
	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/model"
	"github.com/poolvet/poolvet/analyzers/internal/report"
)

//go:embed README.md
var page string

// Analyzer reports the rule's findings.
var Analyzer = engine.Default(page,
	report.EachAttempt("work that a full pool throws away", discardedWhenFull),
	report.EachAttempt("a refusal that nobody learns of", droppedRefusal),
	report.EachSubmit("work that is thrown away once the pool has stopped", droppedWhenStopped).Structural(),
	report.EachSubmit("a task's error that is never read", unreadOutcome).Structural(),
	report.EachSubmit("a reply that a recovered panic skips", skippedReply),
	report.EachPool("errors that the workers discard", discardedByWorkers),
	report.EachSubmit("errors that are read before the join", readEarly).Structural(),
	report.EachSubmit("errors that overwrite each other", overwritten).Structural(),
	report.EachShared("a panic that leaves no trace", hiddenPanic),
)

const (
	wakeUp      report.Policy = "wake-up"
	chosenMode  report.Policy = "chosen mode"
	atStartup   report.Policy = "one task"
	ofAService  report.Policy = "service"
	failsAnyway report.Policy = "fails anyway"
)

func discardedWhenFull(s *model.Submit) report.Verdict {
	if s.Pool.WhenFull != knowledge.Discards || s.Tries() {
		return report.Inapplicable
	}
	if a := s.Pool.TellsOfRefusals(); a.Yes() {
		return report.Silent(a)
	}
	if s.HasOutcome() {
		return report.Clear("its future or group tells that it was thrown away")
	}
	return report.Found(report.Fault{Pool: s.Pool, At: s.Act(), Event: s.Event, Cause: s.Pool, Message: fmt.Sprintf(
		"%s throws work away when it is full, and nothing is told; reject it instead, or set a handler that counts it", s.Name())})
}

func droppedRefusal(s *model.Submit) report.Verdict {
	if s.Pool.Kind == model.Semaphore && s.IsCall() || !s.ShowsRefusal() {
		return report.Inapplicable // a permit that was refused and used all the same is a matter for slotleak
	}
	if a := s.Refusable(); !a.Yes() {
		return report.Silent(a)
	}
	if !s.StartsTask() {
		return report.Clear("the permit is not taken for a task")
	}
	if a := s.Pool.TellsOfRefusals(); a.Yes() {
		return report.Silent(a)
	}
	refusal := s.Refusal()
	if !refusal.No() {
		return report.Silent(refusal.Answer)
	}
	if a := s.Reached(); !a.Yes() {
		return report.Silent(a)
	}
	if a := s.OnlyWakes(); a.Yes() {
		return wakeUp.Excuses(a)
	}
	if a := s.CanWaitInstead(); a.Yes() {
		return chosenMode.Excuses(a)
	}
	if a := s.Repeats(); a.No() {
		return atStartup.Excuses(a)
	}
	fault := report.Fault{Pool: s.Pool, At: refusal.DroppedAt, Event: s.Event, Repair: fix.CheckSubmit(s), Message: fmt.Sprintf(
		"the result of %s is dropped, so work that %s rejects when full is lost unnoticed; check it", model.CallText(refusal.DroppedAt), s.Name())}
	if fault.At == s.Site && !s.IsCall() {
		fault.Message = fmt.Sprintf("work is thrown away when %s is full, with no error, log or count; tell the caller, or count it", s.Name())
	} else if refusal.IsTested() {
		fault.Message = fmt.Sprintf("a failure of %s is tested and then passed over, so work that %s rejects when full is lost unnoticed; return it, or log it",
			model.CallText(fault.At), s.Name())
	}
	return report.Found(fault)
}

// droppedWhenStopped finds
//
//	if p.stopped { return }
//	p.jobs <- job
func droppedWhenStopped(s *model.Submit) report.Verdict {
	if s.Tries() || s.Pool.IsDispatcher() || s.Pool.Kind == model.Semaphore {
		return report.Inapplicable
	}
	return report.First(s.Pool.Stops, func(stop *model.Event) report.Verdict {
		learns, checks := s.LearnsOfSkip(stop)
		if !checks {
			return report.Inapplicable
		}
		if !learns.No() {
			return report.Silent(learns)
		}
		return report.Found(report.Fault{Pool: s.Pool, At: s.Site, Event: s.Event, Cause: s.Pool, Message: fmt.Sprintf(
			"work is thrown away once %s has stopped, with no error, log or count; tell the caller, or count it", s.Name())})
	})
}
