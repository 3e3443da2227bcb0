package model

import (
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/flow"
	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/query"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

// A Permit is what becomes of one acquire's permit, on the paths that give it back and on those that do not.
type Permit struct {
	acquire  *Submit
	releases []*flow.Event
	outer    *flow.Frame // the outermost frame in which a path gives it back
	defers   *flow.Frame // the frame that defers its release, if one does
	keeps    map[*flow.Frame][]flow.Exit
	again    bool         // a path comes back to the acquire with it
	lost     query.Answer // why a path was not followed to its end
}

// Permits follows the permit of each of the semaphore's acquires.
func (p *Pool) Permits() (permits []*Permit) {
	for _, s := range p.Submits {
		permit := newPermit(s)
		permit.noteDeferred()
		permit.follow(s.Site, s.Outcome(true))
		permits = append(permits, permit)
		// Each goroutine that is handed the permit has to give it back in turn.
		for _, release := range permit.releases {
			for _, body := range bodiesOf(release) {
				handed := newPermit(s)
				handed.follow(body.Entry(), nil)
				permits = append(permits, handed)
			}
		}
	}
	return permits
}

func newPermit(acquire *Submit) *Permit {
	return &Permit{acquire: acquire, keeps: map[*flow.Frame][]flow.Exit{}, lost: query.No("every path gives the permit back")}
}

// Acquire returns the acquire that takes the permit.
func (t *Permit) Acquire() *Submit { return t.acquire }

// noteDeferred finds a release that is deferred after the acquire. It runs whatever the calls in between do, followed or not.
func (t *Permit) noteDeferred() {
	s := t.acquire
	release := query.Later(s.Event, s.Pool.isReleasedBy)
	if release == nil {
		return
	}
	f := flow.Common(s.Frame, release.Frame)
	if at := siteIn(release.Site, f); at.Instr().Op == summary.Defer && s.Dominates(at) && release.Certain(f) {
		t.defers, t.outer, t.releases = f, f, append(t.releases, release)
	}
}

// isBesideDeferred reports whether the event runs on the paths with the deferred release too, and so is no other release.
func (t *Permit) isBesideDeferred(e *flow.Event) bool {
	return t.defers != nil && (!e.Frame.Under(t.defers) || siteIn(e.Site, t.defers).Instr().Op == summary.Defer)
}

func (t *Permit) follow(from flow.Site, known flow.Facts) {
	p := t.acquire.Pool
	walk := flow.Walk{
		From: from, Known: known,
		Edge: query.Taking(func(b query.Branch) bool {
			unclear := b.Tests(query.Local) || b.Skips(p.isReleasedBy)
			if unclear {
				t.lost = t.lost.Or(query.Unknown("this condition may record who has the permit").At(b.Place()))
			}
			return !unclear
		}),
		Again: func() bool {
			t.again = t.again || from == t.acquire.Site
			return false
		},
		Event: func(e *flow.Event, in *flow.Frame) bool {
			if p.getsPermitBack(e) {
				t.noteRelease(e, in)
				return false
			}
			ends := t.endsAt(e)
			t.lost = t.lost.Or(ends)
			return ends.No()
		},
		Exit: func(x flow.Exit) bool {
			t.keeps[x.Frame] = append(t.keeps[x.Frame], x)
			return true
		},
	}
	walk.Run()
}

func (t *Permit) noteRelease(e *flow.Event, in *flow.Frame) {
	if t.outer == nil || t.outer.Under(in) {
		t.outer = in
	}
	if slices.Contains(t.releases, e) {
		return
	}
	t.releases = append(t.releases, e)
	if handOff := t.acquire.model.SubmitOf(e); handOff != nil && handOff.CanBeRefused() {
		t.follow(e.Site, e.Outcome(false)) // the task that would release it never runs
	}
}

// endsAt answers whether the event puts the permit beyond what can be said of it.
func (t *Permit) endsAt(e *flow.Event) query.Answer {
	switch p := t.acquire.Pool; {
	case t.isBesideDeferred(e):
	case query.IsUnseen(e):
		return query.NotFollowed(e)
	case e.Is(knowledge.Send, knowledge.Push, knowledge.Submit) && len(e.Threads) == 0 && len(e.Arg.Objects) > 0:
		return query.Unknown("a job is handed on here, perhaps with the permit, to code that was not followed").By(e)
	case p.isSubmit(e):
		return query.Unknown("another permit is taken here, and the two cannot be told apart").By(e)
	case p.endsWith(query.EndedContext(e)):
		return query.Unknown("the context that is kept with the semaphore has ended here, and its limit may no longer matter").By(e)
	}
	return query.No("it is still held")
}

// endsWith reports whether the context is kept in one struct with the pool. It may be nil.
func (p *Pool) endsWith(ctx *flow.Object) bool {
	if ctx != nil {
		for h := range ctx.Holders() {
			if h.Parent != nil {
				return slices.Contains(slices.Collect(p.Object.Holders()), h.Parent)
			}
		}
	}
	return false
}

// GoesWithResource answers whether the permit leaves the acquire's function along with something else,
// such as a connection, whose life then decides when it is given back.
func (t *Permit) GoesWithResource() query.Answer {
	const farthest = 3
	for at := range t.acquire.Stack() {
		if t.outer == nil || at.Frame == t.outer || t.outer.Thread != at.Thread() {
			break
		}
		if returnsResource(at.Frame) {
			return query.Yes("the permit is returned from here along with a value").At(at.Place())
		}
		if t.acquire.Frame.Below(at.Frame) >= farthest {
			return query.Unknown("the permit passes through more than three calls before it is given back").At(at.Place())
		}
	}
	return query.No("the permit is taken for its own sake")
}

// Returned answers whether some path is seen to give the permit back, and no code out of sight can.
func (t *Permit) Returned() query.Answer {
	if t.outer == nil {
		return query.Unknown("no path that is in sight gives the permit back, so other code must").By(t.acquire.Event)
	}
	if e := query.Find(t.acquire.Pool.Releases, func(release *flow.Event) bool {
		by := release.Thread()
		return by.Kind == flow.Callback && by.Start == nil && by.Parent() == t.acquire.Thread()
	}); e != nil {
		return query.Unknown("the function that releases here is left to code that is not in sight").By(e)
	}
	return query.Yes("a path gives the permit back")
}

// Kept answers whether a path keeps the permit for good.
func (t *Permit) Kept() query.Answer {
	stray := t.acquire.Pool.strayRelease()
	if t.again && stray != nil {
		return query.Unknown("this gives back permits that it did not take").By(stray)
	} else if t.again {
		return query.Yes("the next turn takes another").By(t.acquire.Event)
	}
	owner := t.acquire.Pool.Object.Owner()
	if owner == t.outer {
		return query.No("the semaphore ends with the function, and has nothing left to limit")
	}
	if owner == nil && len(t.keeps[t.outer.Thread.Top]) == 0 {
		return t.lost
	}
	answer := t.lost
	for _, x := range t.keeps[t.outer] {
		if !t.mayPassOn(x, stray != nil) {
			return query.Yes("this return keeps the permit").At(x.Place())
		}
		answer = query.Unknown("this return may hand the permit to the caller").At(x.Place())
	}
	return answer
}

// mayPassOn reports whether the return may be the one by which the function hands its caller the permit.
func (t *Permit) mayPassOn(x flow.Exit, othersRelease bool) bool {
	if x.Fails() {
		return false
	}
	return othersRelease || len(x.Results) > 0 && !slices.ContainsFunc(t.releases, leadsToSuccess)
}

// leadsToSuccess reports whether the release is more than the undoing of an acquire when what follows has failed.
func leadsToSuccess(release *flow.Event) bool {
	f := release.Frame
	return release.Deferred() || slices.ContainsFunc(query.Returns(release.Site, f), func(x flow.Exit) bool {
		if len(x.Results) > 0 && summary.ErrorResult(f.Results) < 0 {
			return !x.Results[len(x.Results)-1].IsZero() // false or nil says that it failed
		}
		return !x.Fails()
	})
}

// strayRelease returns a release of a permit that its goroutine did not take, or nil.
func (p *Pool) strayRelease() *flow.Event {
	return query.Find(p.Releases, func(release *flow.Event) bool {
		t := release.Thread()
		if t.Kind == flow.Caller && t.Body() != nil && t.Body().Called {
			return false // a helper that was run by itself, as none of its callers was
		}
		return t.Kind == flow.Callback || !slices.ContainsFunc(p.Submits, func(s *Submit) bool { return s.Precedes(release) })
	})
}

// Act returns the call that acquires, in the function that has to give the permit back or hands it to a goroutine.
func (t *Permit) Act() Site {
	if at, ok := t.acquire.In(t.outer); ok {
		return at
	}
	if start := t.outer.Thread.Origin; start.Thread() == t.acquire.Thread() {
		at, _ := t.acquire.In(flow.Common(start.Frame, t.acquire.Frame))
		return at
	}
	return t.acquire.Site
}

// CanDefer reports whether a deferred release would come in time, and only once.
func (t *Permit) CanDefer() bool {
	return !t.again && !slices.ContainsFunc(t.releases, func(e *flow.Event) bool { return len(e.Threads) > 0 })
}

// Gathers answers whether the goroutine takes permits in one loop and gives them back in another.
func (s *Submit) Gathers() query.Answer {
	for _, release := range s.Pool.Releases {
		for loop := range release.Loops() {
			if release.Thread() == s.Thread() && !loop.Contains(s.Site) && s.InLoop() {
				return query.Yes("the permits are gathered, and given back in this loop").By(release)
			}
			break
		}
	}
	return query.No("each permit is given back by itself")
}

// AcquireFails answers whether the acquire can go on without a permit.
func (s *Submit) AcquireFails() query.Answer {
	isInSight := func(ctx *flow.Object) bool { return !ctx.Open || ctx.IsArgument() }
	switch {
	case s.Row == nil && !query.IsPoll(s.Event) && query.WayOut(s.Event) == nil:
		return query.No("the acquire cannot fail")
	case s.Row == nil || s.Row.Try:
	case !slices.ContainsFunc(s.Ctx.Objects, isInSight):
		return query.Unknown("where the acquire's context comes from is not in sight").By(s.Event)
	case !slices.ContainsFunc(s.Ctx.Objects, func(ctx *flow.Object) bool { return isInSight(ctx) && !ctx.NeverEnds() }):
		return query.No("the acquire's context never ends, so it cannot fail")
	}
	return query.Yes("the acquire can fail")
}

// ReleasesUnheld answers whether a release runs even when the acquire has failed.
// If so it returns the call that acquires, in the function that goes on regardless.
func (s *Submit) ReleasesUnheld() (answer query.Answer, at Site) {
	p := s.Pool
	if _, use, _ := s.Result(knowledge.Rejection); use == summary.Kept {
		return query.Unknown("the acquire's error is passed on, and whoever gets it may stop the goroutine").By(s.Event), at
	}
	isHeld := func(e *flow.Event) bool { return p.isSubmit(e) && s.model.SubmitOf(e).stillHeldAt(s.Event) }
	if other := query.EarlierInHistory(s.Event, isHeld); other != nil {
		return query.Unknown("the goroutine may have a permit from this acquire").By(other), at
	}
	answer = query.No("no release follows a failed acquire")
	walk := flow.Walk{
		From: s.Site, Known: s.Outcome(false), Again: query.Halt,
		Edge: query.Taking(func(b query.Branch) bool {
			// An acquire that does not give up by itself has failed because its context has ended.
			return !b.Tests(query.Local|query.Setting) && (s.Tries() || !b.DeniesEnd())
		}),
		Exit: func(x flow.Exit) bool {
			return !slices.ContainsFunc(x.Results, func(v flow.Value) bool { return v.Lit == flow.Unknown })
		},
		Event: func(e *flow.Event, in *flow.Frame) bool {
			isCertain := func() bool { return e.Certain(in) && !query.GivesUp(e) && query.CanFollow(s.Event, e) }
			if !answer.Yes() && p.getsPermitBack(e) && isCertain() {
				answer = query.Yes("it is released here all the same").By(e)
				at, _ = s.In(in)
			}
			return !answer.Yes() && !query.IsUnseen(e) && !p.isSubmit(e)
		},
	}
	walk.Run()
	return answer, at
}

// stillHeldAt reports whether the goroutine of the event may have the acquire's permit when it gets there.
func (s *Submit) stillHeldAt(e *flow.Event) bool {
	return e.Thread() != s.Thread() || slices.Contains(s.held().events, e)
}
