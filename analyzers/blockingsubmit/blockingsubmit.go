// Package blockingsubmit finds requests that wait for room in a pool for as long as it takes.
package blockingsubmit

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
	report.EachAttempt("a request that waits for room with no way out", blocksRequest),
)

func blocksRequest(s *model.Submit) report.Verdict {
	if a := s.Blocking(); !a.Yes() {
		return report.Silent(a)
	}
	if a := s.OnRequest(); !a.Yes() {
		return report.Silent(a)
	}
	if a := s.OwnsPool(); a.Yes() {
		return report.Silent(a) // it waits only for its own work
	}
	if a := s.HeedsContext(); a.Yes() {
		return report.Silent(a)
	}
	if a := s.Reached(); !a.Yes() {
		return report.Silent(a)
	}
	if a := s.HasRoom(); a.Yes() {
		return report.Silent(a)
	}
	return report.Found(report.Fault{Pool: s.Pool, At: s.Act(), Event: s.Event, Message: fmt.Sprintf(
		"a request waits for room in %s with no deadline, even after its client has gone, so requests pile up under load; give up when its context ends, or refuse it at once", s.Name())})
}
