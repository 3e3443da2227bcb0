// Package unboundedqueue finds backlogs that can grow until memory runs out.
package unboundedqueue

import (
	_ "embed"
	"fmt"

	"github.com/poolvet/poolvet/analyzers/internal/engine"
	"github.com/poolvet/poolvet/analyzers/internal/fix"
	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/model"
	"github.com/poolvet/poolvet/analyzers/internal/query"
	"github.com/poolvet/poolvet/analyzers/internal/report"
)

//go:embed README.md
var page string

// Analyzer reports the rule's findings.
var Analyzer = engine.Default(page,
	report.EachShared("a queue with no limit that is fed without limit", queued),
	report.EachSubmit("goroutines that only wait for room", parked),
)

func queued(s *model.Submit) report.Verdict {
	p := s.Pool
	if p.Backlog.Kind != knowledge.Unbounded {
		return report.Clear("the pool is not known to have a queue without limit")
	}
	if a := p.IsLimited(); !a.Yes() {
		return report.Silent(a) // nothing waits for a worker
	}
	feed := s.Feed()
	if !feed.Yes() {
		return report.Silent(feed.Answer)
	}
	if a := s.MeetsTask(); a.Yes() {
		return report.Silent(a)
	}
	useless := ""
	if p.WhenFull == knowledge.Rejects || s.Tries() {
		useless = " and nothing is ever rejected"
	}
	return report.Found(report.Fault{
		Pool: p, At: s.Act(), Event: s.Event, Cause: p, Notes: notes(feed),
		Message: fmt.Sprintf("%s %s, whose queue has no limit, so overload becomes memory growth%s; %s", feeds[feed.Source], s.Name(), useless, wayOut(p)),
	})
}

func wayOut(p *model.Pool) string {
	switch {
	case p.Kind == model.List:
		return "refuse work beyond some length"
	case p.Library.Bound != "":
		return "bound it with " + p.Library.Bound
	}
	return "use a pool with a bounded queue, such as executor"
}

// parked finds "go func() { pool.Submit(task) }()", where the submit blocks.
func parked(s *model.Submit) report.Verdict {
	if a := s.Blocking(); !a.Yes() {
		return report.Silent(a)
	}
	if a := s.OnlyWaits(); !a.Yes() {
		return report.Silent(a)
	}
	feed := s.GoroutineFeed()
	if !feed.Yes() {
		return report.Silent(feed.Answer)
	}
	return report.Found(report.Fault{
		Pool: s.Pool, At: s.GoroutineStart(), Event: s.Event, Cause: s.Pool, Notes: notes(feed), Repair: fix.AcquireFirst(s),
		Message: fmt.Sprintf("%s goroutines that only wait for %s, so they pile up without limit and its own limit never pushes back; wait before starting the goroutine, or refuse the work",
			feeds[feed.Source], s.Name()),
	})
}

var feeds = map[query.Source]string{
	query.Requests: "requests feed",
	query.Stream:   "a stream feeds",
	query.Files:    "a directory walk feeds",
	query.Forever:  "an endless loop feeds",
}

func notes(feed model.Feed) []report.Note {
	if feed.Source == query.Requests {
		return nil // the trail starts at the handler
	}
	return []report.Note{report.Notef(feed.Place, "this is repeated without limit")}
}
