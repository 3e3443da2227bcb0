package shutdown

import (
	"fmt"

	"github.com/poolvet/poolvet/analyzers/internal/fix"
	"github.com/poolvet/poolvet/analyzers/internal/model"
	"github.com/poolvet/poolvet/analyzers/internal/report"
)

// abandoned is the one cause of all the ways in which a pool's accepted work is left behind.
type abandoned struct{ pool *model.Pool }

func discardingStop(s *model.Submit) report.Verdict {
	p := s.Pool
	return report.First(s.Races(), func(r model.Race) report.Verdict {
		if !r.Discards() || !p.HasOneQueue() {
			return report.Inapplicable
		}
		if a := p.Queues(); !a.Yes() {
			return report.Silent(a)
		}
		if a := r.StillQueued(); !a.Yes() {
			return report.Silent(a)
		}
		if a := r.ReportsLoss(); a.Yes() {
			return report.Silent(a)
		}
		fault := report.Fault{Pool: p, At: r.Stop.Site, Event: r.Stop, Cause: abandoned{p}}
		wayOut := "wait for the tasks first"
		if drain := p.Library.Drain; drain != "" {
			wayOut, fault.Repair = "use "+drain, fix.Drain(p, r.Stop)
		}
		fault.Message = fmt.Sprintf("%s throws away the tasks that %s has accepted and not yet started; %s", model.Callee(r.Stop.Site), p.Title(), wayOut)
		return report.Found(fault)
	})
}

// dismissedEarly finds workers that leave on a signal while their queue still holds jobs, though whoever signals waits for them.
func dismissedEarly(p *model.Pool) report.Verdict {
	if p.Kind != model.Queue || p.IsDispatcher() {
		return report.Inapplicable
	}
	if a := p.Queues(); !a.Yes() {
		return report.Silent(a)
	}
	if a := p.IsDrained(); a.Yes() {
		return report.Silent(a)
	}
	return report.First(p.Dismissals(), func(d model.Dismissal) report.Verdict {
		if a := d.IsOrderly(); !a.Yes() {
			return report.Silent(a)
		}
		if a := d.LeavesJobs(); !a.Yes() {
			return report.Silent(a)
		}
		if a := d.ReportsLoss(); a.Yes() {
			return report.Silent(a)
		}
		if a := d.IsCancellation(); a.Yes() {
			return cancellation.Excuses(a)
		}
		if a := p.IsMailbox(); a.Yes() {
			return unsubscribe.Excuses(a)
		}
		return report.Found(report.Fault{
			Pool: p, At: d.Quit.Site, Event: d.Quit, Cause: abandoned{p}, Notes: []report.Note{report.Notef(d.Signal.Place(), "they are told to leave here")},
			Message: fmt.Sprintf("the workers leave on %s while %s still holds accepted jobs, which are lost; close the queue and let them drain it", d.Quit.Text(), p.Title()),
		})
	})
}

// neverDrained finds a program that ends in order without waiting for a pool.
func neverDrained(s *model.Submit) report.Verdict {
	p := s.Pool
	end, ok := p.Ending()
	if !ok || !p.HasOneQueue() || p.IsDispatcher() {
		return report.Inapplicable
	}
	if a := s.Awaited(); !a.No() {
		return report.Silent(a)
	}
	returns := end.Returns(s)
	if !returns.Yes() {
		return report.Silent(returns)
	}
	if a := end.Drains(s); !a.No() {
		return report.Silent(a)
	}
	if a := s.Polls(); a.Yes() {
		return poller.Excuses(a)
	}
	if a := end.IsAbrupt(s); a.Yes() && p.Kind != model.Library {
		return abruptEnd.Excuses(a)
	}
	wayOut := "stop it and wait for its workers before returning"
	if p.Library.Drain != "" {
		wayOut = "call " + p.Library.Drain + " before returning"
	}
	return report.Found(report.Fault{
		Pool: p, At: end.Act(), Cause: abandoned{p}, Notes: []report.Note{report.Notef(s.Act().Place(), "work is accepted here"), report.Evidence(returns)},
		Message: fmt.Sprintf("the program ends without waiting for %s, so work that it has accepted is lost; %s", p.Title(), wayOut),
	})
}
