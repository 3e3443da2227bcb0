// Package losttrace finds tasks whose calls drop out of the trace of their request.
package losttrace

import (
	_ "embed"
	"fmt"

	"github.com/poolvet/poolvet/analyzers/internal/engine"
	"github.com/poolvet/poolvet/analyzers/internal/model"
	"github.com/poolvet/poolvet/analyzers/internal/report"
)

//go:embed README.md
var page string

// Analyzer reports the rule's findings.
var Analyzer = engine.Advice(page,
	report.EachSubmit("a request's task that calls out with context.Background", cutsTrace),
)

func cutsTrace(s *model.Submit) report.Verdict {
	if !s.FromRequest() {
		return report.Clear("it does not follow from a request")
	}
	if a := s.CallsOut(); !a.Yes() {
		return report.Silent(a)
	}
	cut := s.CutsTrace()
	if !cut.Yes() {
		return report.Silent(cut)
	}
	return report.Found(report.Fault{
		Pool: s.Pool, At: s.Act(), Event: s.Event, Notes: []report.Note{report.Evidence(cut)},
		Message: fmt.Sprintf("a request's task on %s calls out with context.Background, which cuts the trace; pass context.WithoutCancel of the request's context", s.Name()),
	})
}
