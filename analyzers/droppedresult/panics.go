package droppedresult

import (
	"cmp"
	"fmt"

	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/model"
	"github.com/poolvet/poolvet/analyzers/internal/report"
)

// hiddenPanic finds a pool that recovers panics and shows them only to futures that nobody reads.
// Any other finding in the pool says more, so this one gives way to it.
func hiddenPanic(s *model.Submit) report.Verdict {
	p := s.Pool
	hides := p.Panics == knowledge.PanicsHidden && p.IsMadeInSight()
	if !hides && !s.PassesNoPanicHandler() {
		return report.Inapplicable
	}
	if a := s.Recovers(); !a.No() {
		return report.Silent(a)
	}
	fault := report.Fault{Pool: p, At: s.Site, Event: s.Event, Cause: p, Fallback: true, Message: fmt.Sprintf(
		"%s recovers a task's panic and nothing reads it, so a crashed task leaves no trace; %s", p.Title(), cmp.Or(p.Library.Rescue, "recover and log it in the task"))}
	if s.PassesNoPanicHandler() {
		return report.Found(fault)
	}
	if outcome, ok := s.TaskOutcome(); ok {
		if a := outcome.Read(); a.Yes() {
			return report.Silent(a)
		}
		if a := outcome.InSight(); !a.Yes() {
			return report.Silent(a)
		}
	}
	// The pool's mode is at fault, so it is reported once, at the constructor.
	fault.At, fault.Event = p.Made(), nil
	fault.Notes = []report.Note{report.Notef(s.Act().Place(), "nothing reads the outcome of this task")}
	return report.Found(fault)
}

// skippedReply finds a task whose panic is recovered, while its submitter waits for a reply that comes last.
func skippedReply(s *model.Submit) report.Verdict {
	reply, ok := s.Reply()
	if !ok {
		return report.Inapplicable
	}
	if a := reply.SkippedByPanic(); !a.Yes() {
		return report.Silent(a)
	}
	return report.Found(report.Fault{
		Pool: s.Pool, At: reply.Site, Event: reply.Event, Notes: []report.Note{report.Notef(reply.Wait.Place(), "the reply is awaited here")},
		Message: fmt.Sprintf("if a task of %s panics, that is recovered and this reply is skipped, so its waiter hangs and never learns why; reply in a deferred call", s.Name()),
	})
}
