// Package callerruns finds overflow tasks that run on the goroutine of a request.
package callerruns

import (
	_ "embed"
	"fmt"

	"github.com/poolvet/poolvet/analyzers/internal/engine"
	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/model"
	"github.com/poolvet/poolvet/analyzers/internal/report"
)

//go:embed README.md
var page string

// Analyzer reports the rule's findings.
var Analyzer = engine.Default(page,
	report.EachAttempt("a task that runs on a request's goroutine when the pool is full", runsOnRequest),
)

// ownPool: a pool that the request made only spreads that request's own work.
const ownPool report.Policy = "own pool"

func runsOnRequest(s *model.Submit) report.Verdict {
	if a := s.MeetsPolicy(); !a.Yes() {
		return report.Silent(a)
	}
	if a := s.OnRequest(); !a.Yes() {
		return report.Silent(a)
	}
	if a := s.Reached(); !a.Yes() {
		return report.Silent(a)
	}
	var notes []report.Note
	if s.Pool.WhenFull != knowledge.RunsOnCaller || s.Tries() {
		// The pool does not do it, but the submitter's own code may.
		inline := s.RunsWhenRefused()
		if !inline.Yes() {
			return report.Silent(inline)
		}
		notes = append(notes, report.Evidence(inline))
	}
	if a := s.OwnsPool(); a.Yes() {
		return ownPool.Excuses(a)
	}
	return report.Found(report.Fault{Pool: s.Pool, At: s.Act(), Event: s.Event, Notes: notes, Message: fmt.Sprintf(
		"when %s is full the task runs on the request's goroutine, which delays the response and defeats the limit; refuse the request instead", s.Name())})
}
