// Package sharedpool finds requests that wait behind background work in one pool.
package sharedpool

import (
	_ "embed"
	"fmt"
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/engine"
	"github.com/poolvet/poolvet/analyzers/internal/flow"
	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/model"
	"github.com/poolvet/poolvet/analyzers/internal/report"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

//go:embed README.md
var page string

// Analyzer reports the rule's findings.
var Analyzer = engine.Advice(page, report.Whole("sharedpool", find))

func find(m *model.Model) (faults []report.Fault) {
	for _, p := range m.Pools {
		if !p.Limit.Bounded() || p.Object.Several {
			continue
		}
		i := slices.IndexFunc(p.Submits, func(s *model.Submit) bool {
			return s.Thread().Kind == flow.Serving && (p.Kind == model.Semaphore || m.Join(s.Event) != nil)
		})
		if i < 0 {
			continue
		}
		awaited := p.Submits[i]
		for _, s := range p.Submits {
			slow := model.FirstUse(m.Tenure(s), summary.CallsOut|summary.Queries)
			if slow == nil || !isBackground(s) || s.Act().Instr() == awaited.Act().Instr() {
				continue
			}
			faults = append(faults, report.Fault{
				Pool: p, At: s.Act(), Event: s.Event, Cause: p,
				Notes:   []report.Note{report.Notef(slow.Place(), "the background task waits here"), report.Notef(awaited.Act().Place(), "a request waits for this task")},
				Message: fmt.Sprintf("slow background work shares %s with tasks that requests wait for, so requests queue behind it; give it a pool of its own", s.Name()),
			})
		}
	}
	return faults
}

// isBackground reports whether the submit is made by a loop that no request runs.
func isBackground(s *model.Submit) bool {
	if s.Thread().Entry().Kind == flow.Serving {
		return false
	}
	for loop := range s.Loops() {
		if loop.Repeats >= knowledge.Channel {
			return true
		}
	}
	return s.Thread().Kind == flow.Goroutine || s.Thread().Kind == flow.Callback
}
