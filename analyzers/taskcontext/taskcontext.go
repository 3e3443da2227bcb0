// Package taskcontext finds background tasks that use a request after it has ended.
package taskcontext

import (
	"cmp"
	_ "embed"
	"fmt"
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/engine"
	"github.com/poolvet/poolvet/analyzers/internal/fix"
	"github.com/poolvet/poolvet/analyzers/internal/flow"
	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/model"
	"github.com/poolvet/poolvet/analyzers/internal/report"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

//go:embed README.md
var page string

// Analyzer reports the rule's findings.
var Analyzer = engine.Default(page, report.Whole("taskcontext", find))

func find(m *model.Model) (faults []report.Fault) {
	for _, t := range m.Threads {
		if request := t.Entry(); request.Kind != flow.Serving || request == t {
			continue
		}
		for _, e := range t.Events {
			if harm, ok := misuse(m, e); ok {
				if s := outlivingSubmit(m, t); s != nil {
					faults = append(faults, report.Fault{
						Pool: s.Pool, At: s.Act(), Event: s.Event, Repair: fix.Detach(m, s, e),
						Message: fmt.Sprintf("a task of %s can outlive the request and %s; %s", s.Name(), harm.what, cmp.Or(harm.wayOut, contextWayOut(s))),
						Notes:   []report.Note{report.Notef(e.Place(), "the task uses it here")},
					})
				}
				break
			}
		}
	}
	return faults
}

// A harm is what a task does with a request that has ended. For a context, the way out depends on the pool.
type harm struct{ what, wayOut string }

// misuse reports whether the event needs the request to be still in progress.
func misuse(m *model.Model, e *flow.Event) (harm, bool) {
	switch ending := endingOf(e.Ctx); {
	case e.Verb == knowledge.Touch:
		o := e.Arg.Only()
		framework := o.Recycled().Framework
		if o.Kind == flow.Borrowed {
			_, switched := m.Switches[framework.CopySwitch]
			path, _ := summary.Split(o.Recycled().Type)
			return harm{fmt.Sprintf("uses bytes that %s reuses for the next request", framework.Framework), "clone them first"},
				framework.CopySwitch == "" || m.Apps[path] && !switched
		}
		return harm{fmt.Sprintf("uses %s's request object, which by then serves another request", framework.Framework), "copy what it needs first"}, true
	case e.Verb == knowledge.Use && e.Traits&summary.HonoursCtx != 0 && ending != nil:
		return harm{what: "uses its context, which is cancelled when the handler returns"},
			ending.Kind != flow.Request || m.Switches[ending.Framework.CancelSwitch].IsNonZero()
	}
	return harm{}, false
}

// contextWayOut prefers the context that a pool passes to its task, which carries the pool's own time limit.
func contextWayOut(s *model.Submit) string {
	switch {
	case s.Row == nil || !s.Row.TaskCtx || s.Row.Ctx == 0:
		return "detach it with context.WithoutCancel"
	case s.Row.Detaches:
		return "use the task's own context"
	}
	return "use the task's own context, and detach the one that is submitted with it"
}

// endingOf returns what ends a context with its request, if each context that the value may be has that.
func endingOf(ctx flow.Value) (ending *flow.Object) {
	for _, o := range ctx.Objects {
		if ending = o.RequestEnding(); ending == nil {
			break
		}
	}
	return ending
}

// outlivingSubmit returns the submit through which a thread follows from a request that does not wait for it, or nil.
func outlivingSubmit(m *model.Model, t *flow.Thread) (submit *model.Submit) {
	var signals model.Signals
	unjoined := false
	for ; t.Kind != flow.Serving; t = t.Parent() {
		start := t.Start
		if start == nil {
			return nil
		}
		if t.Kind == flow.Callback {
			continue // it most likely runs before the call that it was given to returns
		}
		signals = slices.Concat(signals, m.SignalsOf(start))
		if s := submitBehind(m, start); s != nil {
			submit = s
		}
		switch {
		case start.Row != nil && start.Row.Waits:
		case m.AwaitedAfter(start, signals) || blocksAfter(m, start):
			unjoined = false
		default:
			unjoined = true
		}
	}
	if !unjoined {
		return nil
	}
	return submit
}

// submitBehind returns the submit that starts a thread, or the acquire whose permit the thread has.
func submitBehind(m *model.Model, start *flow.Event) *model.Submit {
	if s := m.SubmitOf(start); s != nil {
		return s
	}
	for _, e := range slices.Concat(start.Thread().Events[:start.Seq], start.Threads[0].Events) {
		if s := m.SubmitOf(e); s != nil && s.Pool.Kind == model.Semaphore && (e.Thread() != start.Thread() || m.GivesBack(s.Pool, start)) {
			return s
		}
	}
	return nil
}

// blocksAfter reports whether the goroutine goes on to wait for anything, as a handler that streams a task's output does.
func blocksAfter(m *model.Model, start *flow.Event) bool {
	return slices.ContainsFunc(start.Thread().Events[start.Seq+1:], func(e *flow.Event) bool {
		waits := e.Verb == knowledge.Receive && !model.GivesUp(e) && m.PoolOf(e.On.Only()) == nil || e.Verb == knowledge.Throttle
		return waits && e.Site != start.Site
	})
}
