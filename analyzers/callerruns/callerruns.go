// Package callerruns finds overflow tasks that run on the goroutine of a request.
package callerruns

import (
	_ "embed"
	"fmt"

	"github.com/poolvet/poolvet/analyzers/internal/engine"
	"github.com/poolvet/poolvet/analyzers/internal/flow"
	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/model"
	"github.com/poolvet/poolvet/analyzers/internal/report"
)

//go:embed README.md
var page string

// Analyzer reports the rule's findings.
var Analyzer = engine.Default(page, report.Whole("callerruns", find))

func find(m *model.Model) (faults []report.Fault) {
	for _, p := range m.Pools {
		for _, s := range p.Attempts {
			if s.Thread().Kind != flow.Serving || !p.Fills() || p.Made().Thread() == s.Thread() {
				continue // a pool that the request made only spreads that request's own work
			}
			fault := report.Fault{Pool: p, At: s.Act(), Event: s.Event, Message: fmt.Sprintf(
				"when %s is full the task runs on the request's goroutine, which delays the response and defeats the limit; refuse the request instead", s.Name())}
			switch {
			case model.Doubtful(s.Site, fault.At.Frame):
			case p.WhenFull == knowledge.RunsOnCaller && !s.Tries():
				faults = append(faults, fault)
			case s.CanBeRefused() && s.Refusal().RunsAt.Frame != nil:
				fault.Notes = []report.Note{report.Notef(s.Refusal().RunsAt.Place(), "the refused task runs here")}
				faults = append(faults, fault)
			}
		}
	}
	return faults
}
