package slotleak

import (
	"fmt"
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/fix"
	"github.com/poolvet/poolvet/analyzers/internal/flow"
	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/model"
	"github.com/poolvet/poolvet/analyzers/internal/report"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

// A search looks for the paths that keep a permit, beside those that give it back.
type search struct {
	*model.Model
	acquire  *model.Submit
	releases []*flow.Event
	outer    *flow.Frame // the outermost frame in which a path gives it back
	last     map[*flow.Frame][]flow.Exit
	repeats  bool // a path comes back to the acquire
}

func (s *search) run(from flow.Site, known flow.Facts) {
	walk := flow.Walk{
		From: from, Known: known,
		Edge: func(f *flow.Frame, from, to int32) bool {
			return unlessShared(f, from, to) && !model.SkipsOptional(f, from, to, s.acquire.Pool.IsReleasedBy)
		},
		Again: func() bool {
			s.repeats = s.repeats || from == s.acquire.Site
			return false
		},
		Event: func(e *flow.Event, in *flow.Frame) bool {
			if !s.GivesBack(s.acquire.Pool, e) {
				other := s.SubmitOf(e)
				return !model.IsUnseen(e) && !mayTakePermit(e) && !s.acquire.Pool.HearsOwnEnd(e) && (other == nil || other.Pool != s.acquire.Pool)
			}
			if s.outer == nil || s.outer.Under(in) {
				s.outer = in
			}
			if !slices.Contains(s.releases, e) {
				s.releases = append(s.releases, e)
				if handOff := s.SubmitOf(e); handOff != nil && handOff.CanBeRefused() {
					s.run(e.Site, e.Outcome(false)) // the task that would release it never runs
				}
			}
			return false
		},
		Exit: func(x flow.Exit) bool {
			s.last[x.Frame] = append(s.last[x.Frame], x)
			return true
		},
	}
	walk.Run()
}

// mayTakePermit reports whether the event hands a job, and perhaps the permit with it, to code that was not followed.
func mayTakePermit(e *flow.Event) bool {
	return e.Is(knowledge.Send, knowledge.Push, knowledge.Submit) && len(e.Threads) == 0 && len(e.Arg.Objects) > 0
}

// unlessShared takes no branch on state that may record who has the permit.
func unlessShared(f *flow.Frame, from, _ int32) bool {
	return !f.TestsCaptured(f.Blocks[from].Cond)
}

// keptPermits finds the permits that some paths give back and another does not.
func keptPermits(m *model.Model, p *model.Pool) (faults []report.Fault) {
	for _, acquire := range p.Submits {
		s := &search{Model: m, acquire: acquire, last: map[*flow.Frame][]flow.Exit{}}
		if s.run(acquire.Site, acquire.Outcome(true)); s.isPartOfResource() {
			return nil
		}
		faults = append(faults, s.kept()...)
	}
	return faults
}

func (s *search) kept() []report.Fault {
	acquire, p := s.acquire, s.acquire.Pool
	if len(s.releases) == 1 && len(s.releases[0].Threads) == 1 && len(s.last[s.outer]) == 0 && !s.repeats {
		if body := s.releases[0].Threads[0].Body(); body != nil && body.Thread.Taker == nil {
			s.releases, s.outer = nil, nil
			s.run(body.Entry(), nil)
		}
	}
	if s.outer == nil || s.isHandedOn() {
		return nil
	}
	top, owner := s.outer.Thread.Top, p.Object.Owner()
	var note report.Note
	switch exits := s.last[s.outer]; {
	case s.repeats && (s.hasStrayRelease() || releasesInBulk(acquire)):
		return nil
	case s.repeats:
		note = report.Notef(acquire.Place(), "the next turn takes another")
	case len(exits) == 0 || len(s.last[top]) == 0 && owner == nil || owner != nil && owner == s.outer:
		return nil // a semaphore that ends with the function has nothing left to limit
	default:
		i := slices.IndexFunc(exits, func(x flow.Exit) bool { return !s.passesOn(x) })
		if i < 0 {
			return nil
		}
		note = report.Notef(exits[i].Place(), "this return keeps the permit")
	}
	at, ok := acquire.In(s.outer)
	if !ok {
		at = acquire.Site
	}
	wayOut := "defer its release"
	if s.repeats || slices.ContainsFunc(s.releases, func(e *flow.Event) bool { return len(e.Threads) > 0 }) {
		wayOut = "release it on that path too" // a deferred release would come too late, or twice
	}
	fault := report.Fault{Pool: p, At: at, Event: acquire.Event, Notes: []report.Note{note}, Message: fmt.Sprintf(
		"a permit of %s is not returned on every path, so the limit shrinks until everyone waits; %s", acquire.Name(), wayOut)}
	fault.Repair = fix.DeferPermit(acquire)
	return []report.Fault{fault}
}

// isPartOfResource reports whether the permit leaves the acquire's function along with something else,
// such as a connection, whose life then decides when it is given back.
func (s *search) isPartOfResource() bool {
	const farthest = 3
	for at := range s.acquire.Stack() {
		if s.outer == nil || at.Frame == s.outer || s.outer.Thread != at.Thread() {
			break
		}
		if s.acquire.Frame.Below(at.Frame) >= farthest || model.ReturnsResource(at.Frame) {
			return true
		}
	}
	return false
}

// passesOn reports whether the return may be the one by which the function hands its caller the permit.
func (s *search) passesOn(x flow.Exit) bool {
	if x.Fails() || len(x.Results) == 0 && !s.hasStrayRelease() {
		return false
	}
	return s.hasStrayRelease() || !slices.ContainsFunc(s.releases, leadsToSuccess)
}

// leadsToSuccess reports whether the release is more than the undoing of an acquire when what follows has failed.
func leadsToSuccess(release *flow.Event) bool {
	f := release.Frame
	return release.Deferred() || slices.ContainsFunc(model.Explore(flow.Walk{From: release.Site, Within: f}).Exits(f), func(x flow.Exit) bool {
		return !x.Fails() && (len(x.Results) == 0 || !x.Results[len(x.Results)-1].IsZero() || summary.ErrorResult(f.Results) >= 0)
	})
}

// hasStrayRelease reports whether some code gives back permits that it did not take.
func (s *search) hasStrayRelease() bool {
	p := s.acquire.Pool
	return slices.ContainsFunc(p.Releases, func(release *flow.Event) bool {
		return release.Thread().Kind == flow.Callback || !slices.ContainsFunc(p.Submits, func(a *model.Submit) bool { return a.Precedes(release) }) && !isBareWrapper(release)
	})
}

// releasesInBulk reports whether the goroutine has a loop of its own for giving back the permits that it gathered.
func releasesInBulk(acquire *model.Submit) bool {
	return slices.ContainsFunc(acquire.Pool.Releases, func(release *flow.Event) bool {
		for loop := range release.Loops() {
			return release.Thread() == acquire.Thread() && !loop.Contains(acquire.Site)
		}
		return false
	})
}

// isBareWrapper reports whether the release is reached only from a helper that was run by itself.
func isBareWrapper(release *flow.Event) bool {
	t := release.Thread()
	return t.Kind == flow.Caller && t.Body() != nil && t.Body().Called
}

// isHandedOn reports whether a function that releases the permit is given to code that is not in sight.
func (s *search) isHandedOn() bool {
	return slices.ContainsFunc(s.acquire.Pool.Releases, func(release *flow.Event) bool {
		t := release.Thread()
		return t.Kind == flow.Callback && t.Start == nil && t.Parent() == s.acquire.Thread()
	})
}

// unheldPermit finds a release that also runs when the acquire has failed.
func unheldPermit(m *model.Model, acquire *model.Submit) []report.Fault {
	refused := acquire.Outcome(false)
	if acquire.Row == nil && len(refused) == 0 || acquire.Row != nil && !acquire.Row.Try && !canEnd(acquire.Ctx.Only()) {
		return nil
	}
	if _, use, _ := acquire.Result(knowledge.Rejection); use == summary.Kept {
		return nil // whoever gets the error may stop the goroutine
	}
	var release *flow.Event
	var at flow.Site // the call that acquires, in the function that goes on regardless
	walk := flow.Walk{
		From: acquire.Site, Known: refused, Again: func() bool { return false },
		Edge: func(f *flow.Frame, from, to int32) bool {
			return unlessShared(f, from, to) && model.Certain(f, from, to)
		},
		Exit: func(x flow.Exit) bool {
			return !slices.ContainsFunc(x.Results, func(v flow.Value) bool { return v.Lit == flow.Unknown })
		},
		Event: func(e *flow.Event, in *flow.Frame) bool {
			other := m.SubmitOf(e)
			if release == nil && m.GivesBack(acquire.Pool, e) && e.Certain(in) && !heldBefore(m, acquire) && !model.GivesUp(e) {
				release = e
				at, _ = acquire.In(in)
			}
			return release == nil && !model.IsUnseen(e) && (other == nil || other.Pool != acquire.Pool)
		},
	}
	if walk.Run(); release == nil || releasesInBulk(acquire) {
		return nil
	}
	fault := report.Fault{
		Pool: acquire.Pool, At: at, Event: acquire.Event, Notes: []report.Note{report.Notef(release.Place(), "it is released here all the same")},
		Message: fmt.Sprintf("a permit of %s is released even when it was not acquired, which breaks the limit and then panics or hangs; stop when the acquire fails", acquire.Name()),
	}
	return []report.Fault{fault}
}

func canEnd(ctx *flow.Object) bool {
	return ctx != nil && (!ctx.Open || ctx.IsArgument()) && !ctx.NeverEnds()
}

// heldBefore reports whether the goroutine may have a permit from an earlier acquire.
func heldBefore(m *model.Model, acquire *model.Submit) bool {
	return slices.ContainsFunc(acquire.Pool.Submits, func(other *model.Submit) bool {
		return other != acquire && other.Precedes(acquire.Event)
	})
}
