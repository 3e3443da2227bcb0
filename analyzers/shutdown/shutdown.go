// Package shutdown finds work that is lost or panics when a pool stops.
package shutdown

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
var Analyzer = engine.Default(page,
	report.EachSubmit("a submit that can come after a stop", lateSubmit),
	report.EachSubmit("a stop that throws away accepted work", discardingStop),
	report.EachPool("workers that leave while jobs are queued", dismissedEarly),
	report.EachSubmit("a program that ends without waiting for its tasks", neverDrained),
	report.EachSubmit("something that is closed while tasks still use it", closedUnderTasks).Structural(),
	report.EachSubmit("tasks that are cancelled by a function that reports success", cancelledUnderTasks).Structural(),
	report.EachHarm("a channel that some schedule closes too early", closedEarly),
)

const (
	serverFailed report.Policy = "failed server"
	cancellation report.Policy = "cancellation"
	unsubscribe  report.Policy = "unsubscribe"
	abruptEnd    report.Policy = "abrupt end"
	poller       report.Policy = "poller"
)

func lateSubmit(s *model.Submit) report.Verdict {
	if !s.Pool.HasOneQueue() {
		return report.Inapplicable
	}
	if a := s.HarmAfterStop(); !a.Yes() {
		return report.Silent(a)
	}
	return report.First(s.Races(), followsStop).Or(report.Clear("nothing that is in sight stops the pool"))
}

func followsStop(r model.Race) report.Verdict {
	if r.InSequence() {
		return late(r, r.SubmitFollows(), "submit first")
	}
	if a := r.SharesLock(); a.Yes() {
		return report.Silent(a)
	}
	if a := r.StopIsTimed(); !a.Yes() {
		return report.Silent(a)
	}
	if r.ChecksFirst() {
		return late(r, r.StopsMeanwhile(), "checking a flag first is not enough, so hold one lock across both")
	}
	if r.AgainstRequest() {
		return late(r, r.StillServing(), "wait for the server's Shutdown to return before stopping it")
	}
	return producerNotJoined(r)
}

func producerNotJoined(r model.Race) report.Verdict {
	s, lives := r.Submit, r.ProducerLives()
	if !lives.Yes() {
		return report.Silent(lives)
	}
	if a := r.FollowsOnlyFailure(); a.Yes() {
		return serverFailed.Excuses(a)
	}
	if !s.IsOwnTask() {
		return late(r, lives, "wait for its producers before stopping it")
	}
	if s.Blocks() && s.Pool.Kind == model.Library {
		return report.Clear("a task that blocks on its own pool is for nestedsubmit to judge")
	}
	return late(r, lives, "wait until its tasks have no more to submit before stopping it")
}

// late reports the submit if it can follow the stop.
func late(r model.Race, follows query.Answer, wayOut string) report.Verdict {
	if !follows.Yes() {
		return report.Silent(follows)
	}
	s := r.Submit
	at, stopper := s.Act(), r.Stopper()
	if r.ChecksFirst() {
		at, stopper = s.Site, r.Stop.Site // the race is in the functions that check and set, whoever calls them
	}
	notes := []report.Note{report.Notef(stopper.Place(), "it is stopped here"), report.Notef(r.Stop.Place(), "the stop takes effect here")}
	return report.Found(report.Fault{
		Pool: s.Pool, At: at, Event: s.Event, Cause: s.Pool, Notes: notes,
		Message: fmt.Sprintf("a submit can come after %s is stopped in %s, and then %s; %s", s.Name(), report.FuncAt(stopper), s.HarmAfterStop().Reason(), wayOut),
	})
}
