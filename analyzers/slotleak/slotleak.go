// Package slotleak finds paths on which a pool loses capacity for good.
package slotleak

import (
	_ "embed"
	"fmt"
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/engine"
	"github.com/poolvet/poolvet/analyzers/internal/flow"
	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/model"
	"github.com/poolvet/poolvet/analyzers/internal/report"
)

//go:embed README.md
var page string

// Analyzer reports the rule's findings.
var Analyzer = engine.Default(page, report.Whole("slotleak", find))

func find(m *model.Model) (faults []report.Fault) {
	for _, p := range m.Pools {
		for _, s := range p.Submits {
			if p.Kind == model.Semaphore {
				faults = append(faults, report.Structural(unheldPermit(m, s))...)
			}
			faults = append(faults, keptCount(m, s)...)
		}
		if p.Kind == model.Semaphore {
			faults = append(faults, report.Structural(keptPermits(m, p))...)
		}
		faults = append(faults, report.Structural(lostWorkers(p))...)
	}
	return faults
}

// keptCount finds a wait group that counts a task which the pool refuses.
func keptCount(m *model.Model, s *model.Submit) []report.Fault {
	if !s.CanBeRefused() || s.OnlyWakes() || model.OnceAtStartup(s.Site) || model.Doubtful(s.Site, s.Act().Frame) {
		return nil
	}
	for _, count := range model.CountsFor(s) {
		group := count.On.Only()
		if !slices.ContainsFunc(group.Events, model.IsWait) {
			continue
		}
		hangs := false
		walk := flow.Walk{
			From: s.Site, Known: s.Outcome(false), Edge: expectedRefusal,
			Again: func() bool { return !retries(s, count) },
			Event: func(e *flow.Event, _ *flow.Frame) bool {
				hangs = hangs || e.Verb == knowledge.Wait && e.Touches(group)
				return !model.IsUnseen(e) && (e == s.Event || e == count || !e.Leads(func(e *flow.Event) bool { return e.Is(knowledge.Done, knowledge.Count) && e.Touches(group) }))
			},
			Exit: func(x flow.Exit) bool {
				hangs = hangs || x.Frame.Caller.Frame == nil && (group.Owner() == nil || slices.ContainsFunc(group.Events, func(e *flow.Event) bool {
					return e.Verb == knowledge.Wait && e.Thread() != s.Thread() && e.Precedes(s.Event)
				}))
				return true
			},
		}
		if walk.Run(); hangs {
			return []report.Fault{{
				Pool: s.Pool, At: s.Act(), Event: s.Event, Notes: []report.Note{report.Notef(count.Place(), "the task is counted here")},
				Message: fmt.Sprintf("when %s rejects the task, the count of %s stays up and its Wait hangs; call Done on that path", s.Name(), count.Text()),
			}}
		}
	}
	return nil
}

// retries reports whether the submit is in a loop that the count is not in, other than one over the tasks.
func retries(s *model.Submit, count *flow.Event) bool {
	for loop := range s.Loops() {
		return !loop.Contains(count.Site) && loop.Repeats != knowledge.Collection
	}
	return false
}

// expectedRefusal takes a test for one particular error to be a test for the refusal.
func expectedRefusal(f *flow.Frame, from, to int32) bool {
	holds, isSentinel := f.MatchesSentinel(from, to)
	return model.Certain(f, from, to) && (!isSentinel || holds)
}

// lostWorkers finds the workers of a long-lived pool that leave for good when a job fails.
func lostWorkers(p *model.Pool) []report.Fault {
	if p.Object.Owner() != nil && !p.Made().Thread().Main {
		return nil
	}
	for _, worker := range p.Workers {
		t := worker.Thread()
		call, leaves := model.LeavesOnError(worker)
		if !leaves || t.Kind != flow.Goroutine || p.IsDispatcher() || isWatched(worker, call) {
			continue
		}
		return []report.Fault{{Pool: p, At: call, Message: fmt.Sprintf(
			"a worker of %s leaves when this fails and is never replaced, so the pool shrinks until nothing runs; go on to the next job", p.Name())}}
	}
	return nil
}

// isWatched reports whether a worker that leaves is replaced, or tells anyone but a log and a wait group.
func isWatched(worker *flow.Taker, call flow.Site) bool {
	failed, _ := model.Outcomes(call)
	if slices.ContainsFunc(failed, func(b model.Block) bool { return b.Frame.Blocks[b.Index].Acts }) || len(worker.Loop.Site.Frame.Results) > 0 {
		return true
	}
	for loop := range worker.Loops() {
		if loop != worker.Loop {
			return true // an outer loop starts it again
		}
	}
	return slices.ContainsFunc(worker.Thread().Events, func(e *flow.Event) bool {
		return !worker.Loop.Contains(e.Site) && e.Seq > worker.Seq && !e.Is(knowledge.Done, knowledge.Recover)
	})
}
