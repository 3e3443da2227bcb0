// Package sharedpool finds requests that wait behind background work in one pool.
package sharedpool

import (
	_ "embed"
	"fmt"

	"github.com/poolvet/poolvet/analyzers/internal/engine"
	"github.com/poolvet/poolvet/analyzers/internal/model"
	"github.com/poolvet/poolvet/analyzers/internal/query"
	"github.com/poolvet/poolvet/analyzers/internal/report"
)

//go:embed README.md
var page string

// Analyzer reports the rule's findings.
var Analyzer = engine.Advice(page,
	report.EachSubmit("slow background work in a pool that requests wait for", delaysRequests),
)

func delaysRequests(s *model.Submit) report.Verdict {
	p := s.Pool
	if a := p.IsLimited(); !a.Yes() {
		return report.Silent(a)
	}
	if p.IsOneOfSeveral() {
		return report.Silent(query.Unknown("which of several pools it goes to is not known"))
	}
	if a := s.IsBackground(); !a.Yes() {
		return report.Silent(a)
	}
	slow := s.CallsOut()
	if !slow.Yes() {
		return report.Silent(slow)
	}
	awaited := p.AwaitedByRequest()
	if awaited == nil {
		return report.Clear("no request waits for a task of this pool")
	}
	if s.IsWrittenWith(awaited) {
		return report.Clear("requests submit the same work")
	}
	return report.Found(report.Fault{
		Pool: p, At: s.Act(), Event: s.Event, Cause: p,
		Notes:   []report.Note{report.Notef(slow.Place, "the background task waits here"), report.Notef(awaited.Act().Place(), "a request waits for this task")},
		Message: fmt.Sprintf("slow background work shares %s with tasks that requests wait for, so requests queue behind it; give it a pool of its own", s.Name()),
	})
}
