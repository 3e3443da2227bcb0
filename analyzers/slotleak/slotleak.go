// Package slotleak finds paths on which a pool loses capacity for good.
package slotleak

import (
	_ "embed"
	"fmt"

	"github.com/poolvet/poolvet/analyzers/internal/engine"
	"github.com/poolvet/poolvet/analyzers/internal/model"
	"github.com/poolvet/poolvet/analyzers/internal/query"
	"github.com/poolvet/poolvet/analyzers/internal/report"
)

//go:embed README.md
var page string

// Analyzer reports the rule's findings.
var Analyzer = engine.Default(page,
	report.EachSubmit("a permit that is returned without being held", unheldPermit).Structural(),
	report.EachSubmit("a count that stays up when the task is refused", keptCount),
	report.EachSubmit("a count that stays up when the task is dropped", skippedCount),
	report.EachPool("a permit that is not returned", keptPermits).Structural(),
	report.EachPool("workers that leave for good", lostWorkers).Structural(),
	report.EachHarm("a count or a permit that some schedule loses", unbalanced),
)

const (
	withResource report.Policy = "goes with a resource"
	gathered     report.Policy = "gathered"
	supervised   report.Policy = "supervised"
)

// keptCount finds a wait group that counts a task which the pool refuses.
func keptCount(s *model.Submit) report.Verdict {
	if a := s.Refusable(); !a.Yes() {
		return report.Silent(a)
	}
	if a := s.Repeats(); a.No() {
		return report.Silent(a) // and so finds room
	}
	if a := s.Reached(); !a.Yes() {
		return report.Silent(a)
	}
	if a := s.OnlyWakes(); a.Yes() {
		return report.Silent(a) // the job is run all the same
	}
	return report.First(model.CountsFor(s), func(count *model.Event) report.Verdict {
		if a := s.HangsWhenRefused(count); !a.Yes() {
			return report.Silent(a)
		}
		if a := s.Pool.IsClear(); a.Yes() {
			return report.Silent(a)
		}
		return report.Found(report.Fault{
			Pool: s.Pool, At: s.Act(), Event: s.Event, Notes: []report.Note{report.Notef(count.Place(), "the task is counted here")},
			Message: fmt.Sprintf("when %s rejects the task, the count of %s stays up and its Wait hangs; call Done on that path", s.Name(), count.Text()),
		})
	})
}

// skippedCount finds a wait group that counts a task which the pool accepts and may never run.
func skippedCount(s *model.Submit) report.Verdict {
	when := s.DroppedWhen()
	if when == "" {
		return report.Inapplicable
	}
	return report.First(model.CountsFor(s), func(count *model.Event) report.Verdict {
		waited := model.IsWaitedFor(count)
		if !waited.Yes() {
			return report.Silent(waited)
		}
		return report.Found(report.Fault{
			Pool: s.Pool, At: s.Act(), Event: s.Event, Notes: []report.Note{report.Notef(count.Place(), "the task is counted here"), report.Evidence(waited)},
			Message: fmt.Sprintf("%s drops an accepted task when %s, so the count of %s stays up and its Wait hangs; %s", s.Name(), when, count.Text(), s.Pool.Library.Await),
		})
	})
}

// lostWorkers finds the workers of a long-lived pool that leave for good when a job fails or panics.
func lostWorkers(p *model.Pool) report.Verdict {
	if len(p.Workers) == 0 || p.IsDispatcher() {
		return report.Inapplicable
	}
	if a := p.IsLongLived(); !a.Yes() {
		return report.Silent(a)
	}
	return report.First(p.Workers, func(w *model.Worker) report.Verdict {
		onError := report.First(model.FailingWork(w), func(call model.Site) report.Verdict { return leavesOnError(p, w, call) })
		return onError.Or(leavesOnPanic(p, w))
	})
}

func leavesOnError(p *model.Pool, w *model.Worker, call model.Site) report.Verdict {
	if a := model.LeavesOnError(w, call); !a.Yes() {
		return report.Silent(a)
	}
	if news := query.LearnsOfError(call); news.Reaches > query.Log {
		return supervised.Excuses(news.Answer)
	}
	if a := model.IsMissed(w); a.Yes() {
		return supervised.Excuses(a)
	}
	return report.Found(report.Fault{Pool: p, At: call, Message: fmt.Sprintf(
		"a worker of %s leaves when this fails and is never replaced, so the pool shrinks until nothing runs; go on to the next job", p.Title())})
}

func leavesOnPanic(p *model.Pool, w *model.Worker) report.Verdict {
	recovered := model.LeavesOnPanic(w)
	if !recovered.Yes() {
		return report.Silent(recovered)
	}
	if a := model.IsMissed(w); a.Yes() {
		return supervised.Excuses(a)
	}
	return report.Found(report.Fault{Pool: p, At: recovered.Event.Site, Message: fmt.Sprintf(
		"a job's panic is recovered outside the loop of its worker, which is never replaced, so %s shrinks until nothing runs; recover around each job", p.Title())})
}
