package slotleak

import (
	"fmt"

	"github.com/poolvet/poolvet/analyzers/internal/fix"
	"github.com/poolvet/poolvet/analyzers/internal/model"
	"github.com/poolvet/poolvet/analyzers/internal/report"
)

// keptPermits finds the permits that some paths give back and another does not.
func keptPermits(p *model.Pool) report.Verdict {
	if p.Kind != model.Semaphore {
		return report.Inapplicable
	}
	permits := p.Permits()
	// Once one permit travels with a value, a release elsewhere may be any acquire's.
	for _, permit := range permits {
		if a := permit.GoesWithResource(); a.Yes() {
			return withResource.Excuses(a)
		} else if a.Unknown() {
			return report.Silent(a)
		}
	}
	return report.All(permits, keptPermit)
}

func keptPermit(permit *model.Permit) report.Verdict {
	if a := permit.Returned(); !a.Yes() {
		return report.Silent(a)
	}
	kept := permit.Kept()
	if !kept.Yes() {
		return report.Silent(kept)
	}
	s := permit.Acquire()
	if a := s.Gathers(); a.Yes() {
		return gathered.Excuses(a)
	}
	wayOut := "release it on that path too"
	if permit.CanDefer() {
		wayOut = "defer its release"
	}
	return report.Found(report.Fault{
		Pool: s.Pool, At: permit.Act(), Event: s.Event, Cause: s, Repair: fix.DeferPermit(s), Notes: []report.Note{report.Evidence(kept)},
		Message: fmt.Sprintf("a permit of %s is not returned on every path, so the limit shrinks until everyone waits; %s", s.Name(), wayOut),
	})
}

// unheldPermit finds a release that also runs when the acquire has failed.
func unheldPermit(s *model.Submit) report.Verdict {
	if s.Pool.Kind != model.Semaphore {
		return report.Inapplicable
	}
	if a := s.AcquireFails(); !a.Yes() {
		return report.Silent(a)
	}
	released, at := s.ReleasesUnheld()
	if !released.Yes() {
		return report.Silent(released)
	}
	if a := s.Gathers(); a.Yes() {
		return gathered.Excuses(a)
	}
	return report.Found(report.Fault{
		Pool: s.Pool, At: at, Event: s.Event, Notes: []report.Note{report.Evidence(released)},
		Message: fmt.Sprintf("a permit of %s is released even when it was not acquired, which breaks the limit and then panics or hangs; stop when the acquire fails", s.Name()),
	})
}
