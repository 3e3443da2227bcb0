// Package taskcontext finds background tasks that use a request after it has ended.
package taskcontext

import (
	_ "embed"
	"fmt"

	"github.com/poolvet/poolvet/analyzers/internal/engine"
	"github.com/poolvet/poolvet/analyzers/internal/fix"
	"github.com/poolvet/poolvet/analyzers/internal/model"
	"github.com/poolvet/poolvet/analyzers/internal/report"
)

//go:embed README.md
var page string

// Analyzer reports the rule's findings.
var Analyzer = engine.Default(page,
	report.EachSubmit("a task that uses its request after that has ended", outlivesRequest),
	report.EachPool("work that goes on under a group's context, which Wait cancels", outlivesGroup).Structural(),
)

const stopSignal report.Policy = "stop signal"

func outlivesRequest(s *model.Submit) report.Verdict {
	if !s.FromRequest() {
		return report.Clear("it does not follow from a request")
	}
	return report.All(s.RequestUses(), func(use model.RequestUse) report.Verdict {
		if a := use.Joined(); !a.No() {
			return report.Silent(a)
		}
		if a := use.StopsTask(); a.Yes() {
			return stopSignal.Excuses(a)
		}
		return report.Found(report.Fault{
			Pool: s.Pool, At: s.Act(), Event: s.Event, Repair: fix.Detach(s.Pool.Model(), s, use.Event),
			Notes:   []report.Note{report.Notef(use.Place(), "the task uses it here")},
			Message: fmt.Sprintf("a task of %s can outlive the request and %s", s.Name(), harm(s, use)),
		})
	}).Or(report.Clear("its task is not seen to use the request's context, or an object that is recycled"))
}

// harm says what the task does, and the way out.
func harm(s *model.Submit, use model.RequestUse) string {
	const cancelled = "uses its context, which is cancelled when the handler returns; "
	switch {
	case use.Kind == model.UsesBytes:
		return fmt.Sprintf("uses bytes that %s reuses for the next request; clone them first", use.Framework)
	case use.Kind == model.UsesObject:
		return fmt.Sprintf("uses %s's request object, which by then serves another request; copy what it needs first", use.Framework)
	// The context that a pool passes to its task carries the pool's own time limit.
	case s.DetachesContext():
		return cancelled + "use the task's own context"
	case s.PassesContext():
		return cancelled + "use the task's own context, and detach the one that is submitted with it"
	}
	return cancelled + "detach it with context.WithoutCancel"
}

// outlivesGroup finds
//
//	g, ctx := errgroup.WithContext(ctx)
//	...
//	g.Wait()
//	store(ctx)
func outlivesGroup(p *model.Pool) report.Verdict {
	return report.First(p.GroupContextUses(), func(call model.Site) report.Verdict {
		cancelled := p.WaitCancels(call)
		if !cancelled.Yes() {
			return report.Silent(cancelled)
		}
		return report.Found(report.Fault{Pool: p, At: call, Notes: []report.Note{report.Evidence(cancelled)}, Message: fmt.Sprintf(
			"%s is given the context of %s, which Wait cancels, so it can fail although no task did; give it the context that the group was made from", model.CallText(call), p.Title())})
	})
}
