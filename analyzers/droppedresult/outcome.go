package droppedresult

import (
	"fmt"

	"github.com/poolvet/poolvet/analyzers/internal/fix"
	"github.com/poolvet/poolvet/analyzers/internal/model"
	"github.com/poolvet/poolvet/analyzers/internal/report"
)

// unreadOutcome finds a task that can fail, and whose future or group nobody asks.
func unreadOutcome(s *model.Submit) report.Verdict {
	if !s.CanFail() {
		return report.Inapplicable
	}
	if a := s.TaskFails(); !a.Yes() {
		return report.Silent(a)
	}
	if s.YieldsError() {
		return droppedWait(s.Pool, s.Event)
	}
	outcome, ok := s.TaskOutcome()
	if !ok {
		return report.Inapplicable
	}
	if outcome.IsForeign() {
		return report.Silent(outcome.InSight())
	}
	if a := s.TaskTells(); a.Yes() {
		return report.Silent(a)
	}
	if len(outcome.Waits) == 0 || outcome.Read().Yes() {
		return skippedWait(s, outcome)
	}
	return report.First(outcome.Waits, func(wait *model.Event) report.Verdict {
		if a := model.FailsAnyway(wait); a.Yes() {
			return failsAnyway.Excuses(a)
		}
		return droppedWait(s.Pool, wait)
	})
}

func droppedWait(p *model.Pool, wait *model.Event) report.Verdict {
	news := model.LearnsOfWait(wait)
	if !news.No() {
		return report.Silent(news.Answer)
	}
	return report.Found(report.Fault{
		Pool: p, At: news.At, Event: wait, Repair: fix.CheckWait(wait),
		Message: fmt.Sprintf("the error of %s is dropped, so tasks fail unnoticed; check it", model.CallText(news.At)),
	})
}

func skippedWait(s *model.Submit, outcome model.Outcome) report.Verdict {
	skipped, at := outcome.Skipped()
	if !skipped.Yes() {
		return report.Silent(skipped)
	}
	what := "Wait"
	if outcome.IsFuture() {
		what = "future"
	}
	fault := report.Fault{Pool: s.Pool, At: at, Event: s.Event, Cause: outcome.Key(), Message: fmt.Sprintf(
		"the %s of this task of %s is never read, so its errors vanish; wait for it and check the result", what, s.Name())}
	if len(outcome.Waits) > 0 {
		fault.Notes = []report.Note{report.Notef(skipped.Place, "this return skips it")}
		fault.Message = fmt.Sprintf("the %s of this task of %s is not read on every path, so its error can vanish; wait for it before returning", what, s.Name())
	}
	return report.Found(fault)
}
