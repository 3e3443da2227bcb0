package model

import (
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/flow"
	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/query"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

// A Race is a submit and a stop of the same pool.
type Race struct {
	Submit *Submit
	Stop   *Event
}

// Races pairs the submit with each stop that is known to shut its pool.
func (s *Submit) Races() (races []Race) {
	for _, stop := range s.Pool.Stops {
		if stop.On.Only() != nil && stop.Verb != knowledge.Send {
			races = append(races, Race{s, stop})
		}
	}
	return races
}

// HasOneQueue reports whether the pool accepts work, and a stop and a submit are known to mean the same pool.
func (p *Pool) HasOneQueue() bool { return p.Kind == Queue || p.Kind != Semaphore && !p.Object.Several }

// HarmAfterStop answers whether the submit does harm on a stopped pool. If so the reason is that harm.
func (s *Submit) HarmAfterStop() query.Answer {
	if s.Pool.Library.AfterStop == knowledge.Runs {
		return query.No("a stopped pool of this kind still runs what is submitted")
	}
	if s.IsPart() {
		return query.No("a task submits a part of itself, which runs even after a stop")
	}
	for _, role := range refusalResults {
		if _, use, _ := s.Result(role); use != summary.Dropped {
			return query.No("the submit's result is used")
		}
	}
	switch tells := s.Row != nil && s.ShowsRefusal(); {
	case tells && s.CanBeRefused():
		return query.No("a full pool refuses it as well, which is for droppedresult to judge")
	case tells:
		return query.Yes("its task is lost unnoticed")
	case s.Pool.Library.AfterStop == knowledge.Refuses:
		return query.No("the group's Wait tells of the refusal")
	}
	if e := query.Later(s.Event, func(e *flow.Event) bool { return recoveringFrame(e) != nil && s.Frame.Under(recoveringFrame(e)) }); e != nil {
		return query.No("the panic is recovered here").By(e)
	}
	return query.Yes("panics")
}

// InSequence reports whether one goroutine does both.
func (r Race) InSequence() bool { return r.Submit.Thread() == r.Stop.Thread() }

// SubmitFollows answers whether a path of their goroutine leads from the stop to the submit.
func (r Race) SubmitFollows() query.Answer {
	s, stop := r.Submit, r.Stop
	answer := query.No("the submit comes first")
	if stop.Deferred() && s.Seq < stop.Seq {
		return answer
	}
	if a := s.model.q.Guarded(s.Site, nil, query.Shared); a.Yes() {
		return a.Not()
	}
	if !stop.Certain(flow.Common(stop.Frame, s.Frame)) {
		return query.Unknown("the function that stops the pool here does so only on some paths").By(stop)
	}
	if s.Seq < stop.Seq && !r.meetsSamePool() {
		return answer
	}
	walk := flow.Walk{From: stop.Site, Edge: query.Avoiding(query.Setting), Event: func(e *flow.Event, _ *flow.Frame) bool {
		if e == s.Event {
			answer = query.Yes("the submit follows the stop")
		} else if query.IsUnseen(e) {
			answer = answer.Or(query.NotFollowed(e))
		}
		reopens := e.Verb == knowledge.Restart && e.Touches(s.Pool.Object)
		return !answer.Yes() && !query.IsUnseen(e) && !reopens
	}}
	walk.Run()
	return answer
}

// meetsSamePool reports whether a loop stops the pool in every turn, and then submits to it in the next.
func (r Race) meetsSamePool() bool {
	q := r.Submit.model.q
	for by := range q.Repeaters(r.Stop.Site, r.Submit.Pool.Object) {
		if !by.IsLoop() || by.Thread != r.Stop.Thread() || by.Loop.Index < 0 {
			break
		}
		if loop, f := by.Loop, by.Loop.Site.Frame; loop.Contains(r.Submit.Site) {
			header := f.Loops[loop.Index].Header
			skipsStop := func(latch int32) bool { return latch >= header && !f.Dominates(loop.Site.Block(), latch) }
			return !slices.ContainsFunc(f.Blocks[header].Preds, skipsStop)
		}
	}
	return false
}

// SharesLock answers whether the submit is made under a lock that the stopper takes too.
func (r Race) SharesLock() query.Answer {
	for _, lock := range query.Locks(r.Submit.Event) {
		byStopper := func(e *flow.Event) bool { return e.Verb == knowledge.Lock && r.Stop.Thread().Under(e.Thread()) }
		if e := query.Find(lock.Events, byStopper); e != nil {
			return query.Yes("the submit is made under a lock that the stopper takes here").By(e)
		}
	}
	return query.No("no lock covers both")
}

// StopIsTimed answers whether it is known when the stop runs.
func (r Race) StopIsTimed() query.Answer {
	if r.Stop.Thread().Kind == flow.Callback {
		return query.Unknown("code that is not in sight decides when this stop runs").By(r.Stop)
	}
	return query.Yes("the way to the stop is in sight")
}

// ChecksFirst reports whether the submitter looks at a flag that the stopper sets, which shows that the two are meant to overlap.
func (r Race) ChecksFirst() bool {
	_, ok := r.Submit.stopCheck(r.Stop)
	return ok || r.watchesStop()
}

// watchesStop reports whether the submit's function looks at a channel that the stop's function closes beside the queue.
func (r Race) watchesStop() bool {
	s := r.Submit
	return slices.ContainsFunc(s.Frame.Events(), func(look *flow.Event) bool {
		done := look.On.Only()
		if look.Verb != knowledge.Receive || look.Frame != s.Frame || done == nil || look.Index > s.Index || query.IsBare(look) {
			return false
		}
		return slices.ContainsFunc(r.Stop.Frame.Events(), func(e *flow.Event) bool {
			return e != r.Stop && e.Verb == knowledge.Close && slices.ContainsFunc(query.Listens(look), e.Touches)
		})
	})
}

// stopCheck returns the guard, in the submit's function, that tests a flag which the stop's function sets.
func (s *Submit) stopCheck(stop *flow.Event) (query.Branch, bool) {
	for guard := range s.model.q.Guards(s.Site, s.Frame) {
		if flag := guard.Frame.FlagTested(guard.From); flag != nil && stop.Frame.Sets(flag) {
			return guard, true
		}
	}
	return query.Branch{}, false
}

// StopsMeanwhile answers whether the stop can come between the submitter's check and its submit.
func (r Race) StopsMeanwhile() query.Answer {
	producer, stopper := r.Submit.Thread(), r.Stop.Thread()
	if wait := query.Earlier(r.Stop, query.Is(knowledge.Wait, knowledge.StopServing, knowledge.Unseen)); wait != nil {
		return query.Unknown("the stopper may wait for the submitters here").By(wait)
	}
	if stopper.Under(producer) {
		return query.No("the stop follows from the submitter itself").By(r.Stop)
	}
	if producer.Kind == flow.Caller && stopper.Kind != flow.Caller {
		return query.Unknown("the submit's callers are not in sight")
	}
	return query.Yes("nothing orders the two")
}

// AgainstRequest reports whether a request submits and other code stops.
func (r Race) AgainstRequest() bool {
	return r.Submit.FromRequest() && r.Stop.Thread().Entry() != r.Submit.Thread().Entry()
}

// StillServing answers whether a program stops the pool while its server may have requests in progress.
func (r Race) StillServing() query.Answer {
	q, main := r.Submit.model.q, r.Stop.Thread().Entry()
	if !main.Leads(query.Is(knowledge.Serve)) {
		return query.Unknown("the server is not started by the code that leads to this stop").By(r.Stop)
	}
	drains := query.Is(knowledge.StopServing)
	if e := query.EarlierInHistory(r.Stop, func(e *flow.Event) bool {
		if len(e.Threads) > 0 && e.Leads(drains) {
			return e.Verb == knowledge.Hand || q.AwaitedBefore(r.Stop, q.Signals(e)).Maybe()
		}
		return drains(e)
	}); e != nil {
		return query.No("the server is drained here first").By(e)
	}
	if e := query.EarlierInHistory(r.Stop, query.Is(knowledge.Unseen)); e != nil {
		return query.NotFollowed(e)
	}
	signalled := main.Leads(query.Is(knowledge.AwaitSignal)) && query.Earlier(r.Stop, query.Is(knowledge.Receive)) != nil
	if main.Leads(endsServer) || signalled && !slices.ContainsFunc(main.Events, query.Is(knowledge.Serve)) {
		return query.Yes("the server may still be serving")
	}
	return query.No("the stop follows only the server's failure").By(r.Stop)
}

func endsServer(e *flow.Event) bool { return e.Is(knowledge.StopServing, knowledge.CloseServer) }

// ProducerLives answers whether the submitter's goroutine has been started, and not joined, by the time of the stop.
func (r Race) ProducerLives() query.Answer {
	s, stop, q := r.Submit, r.Stop, r.Submit.model.q
	producer := s.Thread()
	switch {
	case producer.Start == nil || producer.Kind == flow.Callback:
		return query.Unknown("code that is not in sight decides when the submit runs").By(s.Event)
	case stop.Thread().Under(producer):
		return query.No("the stop follows from the submitter itself").By(stop)
	case !startedBefore(producer, stop):
		return query.No("the submitter's goroutine is not started on the way to this stop").By(stop)
	}
	// Waiting for the results of what it submits is a join too, and so is a count that reaches zero.
	ordered := q.Precedes(s.Event, stop).Or(q.AwaitedBefore(stop, q.Signals(s.Event)))
	ordered = ordered.Or(q.Guarded(stop.Site, nil, query.Shared)).Or(q.Guarded(s.Site, nil, query.Shared))
	if pause := query.Earlier(stop, query.Is(knowledge.Throttle)); pause != nil {
		ordered = ordered.Or(query.Unknown("the stopper may wait for the submitters here").By(pause))
	}
	return ordered.Not()
}

// startedBefore reports whether the producer's goroutine is running by the time of the stop.
func startedBefore(producer *flow.Thread, stop *flow.Event) bool {
	for t := producer; t.Start != nil && t.Kind != flow.Callback; t = t.Parent() {
		if next := query.Ancestor(stop, t.Parent()); next != nil {
			return t.Start.Seq < next.Seq && query.Reaches(t.Start, next)
		}
	}
	return false
}

// FollowsOnlyFailure answers whether the stop comes after a server that nothing tells to end.
func (r Race) FollowsOnlyFailure() query.Answer {
	serve, main := query.Earlier(r.Stop, query.Is(knowledge.Serve)), r.Stop.Thread().Entry()
	if serve == nil || main.Leads(query.Is(knowledge.AwaitSignal)) || main.Leads(endsServer) {
		return query.No("the program can end in order")
	}
	return query.Yes("the stop runs only when this server has failed").By(serve)
}

// IsOwnTask reports whether one of the pool's own tasks makes the submit.
func (s *Submit) IsOwnTask() bool { return s.model.Hosting(s.Event) == s.Pool }

// Stopper returns the call whose place decides when the pool stops: in the function that
// also drains the server if there is one, or else outside the pool's own code.
func (r Race) Stopper() Site {
	if drain := query.Later(r.Stop, endsServer); drain != nil {
		return siteIn(r.Stop.Site, flow.Common(r.Stop.Frame, drain.Frame))
	}
	stopper := r.Stop.Site
	for at := range r.Stop.Stack() {
		if at.Frame.Name == "" {
			break
		}
		// A method of the struct that has the queue is the pool's own.
		isPools := r.Stop.Row == nil && at.Frame.Method && r.Submit.Frame.Method && at.Frame.Params[0] == r.Submit.Frame.Params[0]
		if stopper = at; at.Frame.Outline.Own && !isPools {
			break
		}
	}
	return stopper
}
