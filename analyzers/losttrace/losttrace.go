// Package losttrace finds tasks whose calls drop out of the trace of their request.
package losttrace

import (
	_ "embed"
	"fmt"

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
var Analyzer = engine.Advice(page, report.Whole("losttrace", find))

func find(m *model.Model) (faults []report.Fault) {
	for _, p := range m.Pools {
		for _, s := range p.Submits {
			if s.Thread().Entry().Kind != flow.Serving {
				continue
			}
			if call := untraced(m.Tenure(s), s); call != nil {
				faults = append(faults, report.Fault{
					Pool: p, At: s.Act(), Event: s.Event, Notes: []report.Note{report.Notef(call.Place(), "the call is made here")},
					Message: fmt.Sprintf("a request's task on %s calls out with context.Background, which cuts the trace; pass context.WithoutCancel of the request's context", s.Name()),
				})
			}
		}
	}
	return faults
}

// untraced returns the call that a task makes to another host under a context with no ancestors.
func untraced(events []*flow.Event, s *model.Submit) *flow.Event {
	if model.FirstUse(events, summary.CallsOut|summary.Queries) == nil {
		return nil
	}
	for _, e := range events {
		if e.Verb == knowledge.Use && e.Thread() != s.Thread() && (e.Traits&summary.Untraced != 0 || e.Name != "" && isRootless(e.Ctx.Only())) {
			return e
		}
	}
	return nil
}

func isRootless(ctx *flow.Object) (background bool) {
	if ctx == nil {
		return false
	}
	for c := range ctx.Lineage(false) {
		if c.Context == nil || c.Serves != nil || c.Background && c.Made.Thread().Entry().Kind != flow.Serving {
			return false
		}
		background = background || c.Background
	}
	return background
}
