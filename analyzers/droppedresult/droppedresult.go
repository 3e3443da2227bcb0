// Package droppedresult finds rejected work and task failures that nobody hears of.
package droppedresult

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
var Analyzer = engine.Default(page, report.Whole("droppedresult", find))

func find(m *model.Model) (faults []report.Fault) {
	for _, p := range m.Pools {
		if p.Kind == model.Semaphore && p.Library.Mode != nil {
			faults = append(faults, report.Structural(errorsReadEarly(m, p))...)
			continue // a permit that was refused and used all the same is a matter for slotleak
		}
		before := len(faults)
		for _, s := range p.Attempts {
			faults = append(faults, droppedRefusal(m, s)...)
		}
		for _, s := range p.Submits {
			faults = append(faults, report.Structural(droppedWhenStopped(s))...)
			faults = append(faults, report.Structural(unreadOutcome(m, s))...)
			faults = append(faults, skippedReply(m, s)...)
		}
		faults = append(faults, report.Structural(discardedByWorkers(m, p))...)
		faults = append(faults, report.Structural(errorsReadEarly(m, p))...)
		if len(faults) == before {
			faults = append(faults, hiddenPanics(p)...)
		}
	}
	return faults
}

// droppedRefusal finds work that a full pool turns down without anyone learning of it.
func droppedRefusal(m *model.Model, s *model.Submit) []report.Fault {
	p := s.Pool
	if p.WhenFull == knowledge.Discards && p.Object.Settings[knowledge.OnReject].IsZero() && s.Row.Result(knowledge.Future) < 0 && !s.Row.Fallible && !s.Tries() {
		return []report.Fault{{Pool: p, At: s.Act(), Event: s.Event, Cause: p, Message: fmt.Sprintf(
			"%s throws work away when it is full, and nothing is told; reject it instead, or set a handler that counts it", s.Name())}}
	}
	if !s.CanBeRefused() || s.Row != nil && !reportsRefusal(s.Row) || s.OnlyWakes() || isObserved(p) || canWaitInstead(s) || p.Kind == model.Semaphore && m.Hold(s).HandedTo == nil {
		return nil
	}
	if model.OnceAtStartup(s.Site) {
		return nil // one task at start-up finds room
	}
	at := s.Refusal().DroppedAt
	if at.Frame == nil || model.Doubtful(s.Site, at.Frame) && at != s.Site || model.Doubtful(s.Site, s.Act().Frame) {
		return nil
	}
	if at == s.Site && s.Row == nil {
		return []report.Fault{{Pool: p, At: at, Event: s.Event, Message: fmt.Sprintf(
			"work is thrown away when %s is full, with no error, log or count; tell the caller, or count it", s.Name())}}
	}
	fault := report.Fault{Pool: p, At: at, Event: s.Event, Message: fmt.Sprintf(
		"the result of %s is dropped, so work that %s rejects when full is lost unnoticed; check it", calledAt(at), s.Name())}
	fault.Repair = fix.CheckSubmit(s)
	return []report.Fault{fault}
}

// canWaitInstead reports whether shared state chooses between this submit and one that blocks.
func canWaitInstead(s *model.Submit) bool {
	return model.Guarded(s.Site) && slices.ContainsFunc(s.Pool.Submits, func(other *model.Submit) bool { return other.Frame == s.Frame && other.Blocks() })
}

// droppedWhenStopped finds a function that returns without a word, in place of submitting, once its pool has stopped.
func droppedWhenStopped(s *model.Submit) []report.Fault {
	f := s.Frame
	if len(f.Results) > 0 || s.Tries() || s.Pool.IsDispatcher() || s.Pool.Kind == model.Semaphore || !f.Outline.Own || len(f.Params) < 2 || f.Blocks[s.Block()].Loop >= 0 {
		return nil
	}
	for _, stop := range s.Pool.Stops {
		test, ok := model.StopCheck(s.Event, stop)
		if !ok || stop.Frame.Code == f.Code {
			continue
		}
		for _, arm := range f.Blocks[test].Succs {
			if b := f.Blocks[arm]; !f.Dominates(arm, s.Block()) && b.Returns && len(b.Preds) == 1 && !b.Logs && !b.Acts {
				return []report.Fault{{Pool: s.Pool, At: s.Site, Event: s.Event, Cause: s.Pool, Message: fmt.Sprintf(
					"work is thrown away once %s has stopped, with no error, log or count; tell the caller, or count it", s.Name())}}
			}
		}
	}
	return nil
}

func reportsRefusal(row *knowledge.Call) bool {
	return row.Result(knowledge.Rejection) >= 0 || row.Result(knowledge.Accepted) >= 0 || row.Result(knowledge.Future) >= 0
}

// isObserved reports whether the pool tells a handler of the user's about what it rejects.
func isObserved(p *model.Pool) bool {
	if p.Object.Handle == nil {
		return false
	}
	handler, ok := p.Object.Settings[knowledge.OnReject]
	return ok && !handler.IsZero()
}

func calledAt(at flow.Site) string {
	if in := at.Instr(); in.Name != "" && in.Text != "" && in.Mods&summary.Receiver != 0 {
		return in.Text + "." + summary.Last(in.Name)
	} else if in.Name != "" {
		return summary.Last(in.Name)
	}
	return "the call"
}
