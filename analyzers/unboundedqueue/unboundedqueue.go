// Package unboundedqueue finds backlogs that can grow until memory runs out.
package unboundedqueue

import (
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
var Analyzer = engine.Default(page, report.Whole("unboundedqueue", find))

func find(m *model.Model) (faults []report.Fault) {
	for _, p := range m.Pools {
		for _, s := range p.Submits {
			if p.Backlog.Kind == knowledge.Unbounded && p.Limit.Bounded() {
				faults = append(faults, queued(m, s)...)
			} else if s.Blocks() {
				faults = append(faults, parked(m, s)...)
			}
		}
	}
	return faults
}

// queued finds a submit to a queue that has no limit.
func queued(m *model.Model, s *model.Submit) []report.Fault {
	source := (&feed{Model: m, pool: s.Pool}).sourceOf(s.Event)
	if source == nil || meetsTask(s) {
		return nil
	}
	useless := ""
	if s.Pool.WhenFull == knowledge.Rejects || s.Tries() {
		useless = " and nothing is ever rejected"
	}
	wayOut := "use a pool with a bounded queue, such as executor"
	if s.Pool.Kind == model.List {
		wayOut = "refuse work beyond some length"
	} else if s.Pool.Library.Bound != "" {
		wayOut = "bound it with " + s.Pool.Library.Bound
	}
	return []report.Fault{{
		Pool: s.Pool, At: s.Act(), Event: s.Event, Cause: s.Pool, Notes: source.notes(),
		Message: fmt.Sprintf("%s %s, whose queue has no limit, so overload becomes memory growth%s; %s", source.feeds, s.Name(), useless, wayOut),
	}}
}

// meetsTask reports whether the submitter goes on to hand its task something over an unbuffered channel, and so waits for it to start.
func meetsTask(s *model.Submit) bool {
	return slices.ContainsFunc(s.TaskEvents(), func(e *flow.Event) bool {
		ch := e.On.Only()
		return e.Verb == knowledge.Receive && ch != nil && ch.Kind == flow.Chan && ch.Made.Thread() == s.Thread() && ch.Capacity.IsZero() &&
			slices.ContainsFunc(ch.Events, func(send *flow.Event) bool { return send.Verb == knowledge.Send && send.Thread() == s.Thread() })
	})
}

// parked finds a goroutine that is started only to wait for room in a pool.
func parked(m *model.Model, s *model.Submit) []report.Fault {
	t := s.Thread()
	host := m.PoolRunning(t)
	if t.Kind != flow.Goroutine && (host == nil || host.Limit.Kind != knowledge.Unbounded) || !startsWith(t, s) {
		return nil
	}
	source := (&feed{Model: m, pool: s.Pool}).sourceOf(t.Start)
	if source == nil {
		return nil
	}
	fault := report.Fault{
		Pool: s.Pool, At: t.Origin, Event: s.Event, Cause: s.Pool, Notes: source.notes(),
		Message: fmt.Sprintf("%s goroutines that only wait for %s, so they pile up without limit and its own limit never pushes back; wait before starting the goroutine, or refuse the work",
			source.feeds, s.Name()),
	}
	fault.Repair = fix.AcquireFirst(s)
	return []report.Fault{fault}
}

// startsWith reports whether the submit is the goroutine's first real act.
func startsWith(t *flow.Thread, s *model.Submit) bool {
	if s.InLoop() {
		return false // a feeder
	}
	for _, e := range t.Events[:s.Seq] {
		takesIdleWorker := e.Verb == knowledge.Receive && slices.ContainsFunc(e.On.Objects, func(o *flow.Object) bool { return slices.ContainsFunc(o.Events, (*flow.Event).IsOffer) })
		works := e.Verb == knowledge.Use && knowledge.Lookup(e.Name) == nil
		if works || e.Is(knowledge.Throttle, knowledge.Wait, knowledge.Acquire) || e.MayWait || e.Verb == knowledge.Receive && !takesIdleWorker && e.Site != s.Site {
			return false
		}
	}
	// A goroutine that works and then sends what it made is a producer.
	act := s.Act()
	for at := range act.Stack() {
		for _, call := range model.Calls(at.Frame, func(b int32) bool { return b <= at.Block() }) {
			if call.Index < at.Index && at.Frame.Outline.Own && call.Instr().Traits&(summary.CallsOut|summary.Queries|summary.HonoursCtx) != 0 {
				return false
			}
		}
	}
	return true
}
