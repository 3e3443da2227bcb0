package model

import (
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/flow"
	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/query"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

// A Feed answers whether work comes without limit, and with nothing in front to restrain it.
type Feed struct {
	query.Answer
	Source query.Source
}

// Feed says what repeats the submit.
func (s *Submit) Feed() Feed { return (&feeder{pool: s.Pool}).feed(s.Event) }

// GoroutineFeed says what starts the submit's goroutine again and again.
func (s *Submit) GoroutineFeed() Feed { return (&feeder{pool: s.Pool}).feed(s.Thread().Start) }

// GoroutineStart returns where the submit's goroutine is started.
func (s *Submit) GoroutineStart() Site { return s.Thread().Origin }

// A feeder traces the work of one pool back to where it comes from.
type feeder struct {
	pool *Pool
	seen []*flow.Object
}

func (f *feeder) feed(e *flow.Event) Feed {
	q := f.pool.model.q
	feed := Feed{Answer: query.No("nothing repeats it for one and the same pool")}
	for r := range q.Repeaters(e.Site, f.pool.Object) {
		step := query.Ancestor(e, r.Thread)
		if step == nil {
			break
		}
		if r.IsLoop() {
			if a := q.AwaitedIn(r.Loop, q.Signals(e)); a.Maybe() {
				return Feed{Answer: a.Not()}
			}
		}
		if feed = f.source(r, step); !feed.Yes() {
			continue
		}
		if a := f.restraint(e, r); a.Maybe() {
			return Feed{Answer: a.Not()}
		}
		break
	}
	return feed
}

// source answers whether the repeater brings the event work without limit.
func (f *feeder) source(r query.Repeater, e *flow.Event) Feed {
	switch r.Source {
	case query.Requests, query.Stream, query.Files, query.Forever:
		return Feed{r.Answer(), r.Source}
	case query.Calls:
		return Feed{Answer: query.Unknown("how often this function is called is not in sight").At(r.Answer().Place)}
	case query.Messages:
		for receive := range r.Loop.Events() {
			if query.BringsWork(receive) && receive.Seq < e.Seq && query.Reaches(receive, e) {
				if feed := f.channel(receive); feed.Yes() {
					return feed
				}
			}
		}
		return Feed{Answer: query.No("nothing that is in sight sends to this loop without limit").At(r.Answer().Place)}
	}
	return Feed{Answer: r.Answer().Not()}
}

// channel follows a channel back to those who send on it.
func (f *feeder) channel(receive *flow.Event) Feed {
	stream := Feed{query.Yes("%s is a stream").By(receive), query.Stream}
	ch := receive.On.Only()
	switch {
	case len(receive.On.Objects) > 1 || ch == f.pool.Object || slices.Contains(f.seen, ch):
		return Feed{}
	case ch == nil || ch.Open:
		return stream
	}
	f.seen = append(f.seen, ch)
	sends := query.Filter(ch.Events, query.Is(knowledge.Send))
	for _, send := range sends {
		if feed := f.feed(send); feed.Yes() {
			return feed
		}
		if receive.Frame.Outline.Own && f.isOpenEntrance(send, ch) {
			return stream
		}
	}
	if len(sends) == 0 && ch.Escaped {
		return stream
	}
	return Feed{}
}

// isOpenEntrance reports whether callers that are not in sight can send on a long-lived channel at will.
func (f *feeder) isOpenEntrance(send *flow.Event, ch *flow.Object) bool {
	entry := send.Thread().Entry()
	if entry.Kind != flow.Caller || ch.Made.Frame == nil || ch.Made.Thread().Entry() == entry {
		return false
	}
	return f.admission(send).No() && f.pool.model.q.Awaited(send).No()
}

// restraint answers whether anything between the repeater and the event holds the work back.
func (f *feeder) restraint(e *flow.Event, r query.Repeater) query.Answer {
	q := f.pool.model.q
	answer := query.No("nothing holds it back")
	for step := e; !answer.Yes(); step = step.Thread().Start {
		isLast := step.Thread() == r.Thread
		if answer = answer.Or(f.admission(step)); !isLast || !r.IsLoop() || query.WaitsForTask(step) {
			answer = answer.Or(q.AwaitedAfter(step, q.Signals(e)))
		}
		if isLast {
			break
		}
	}
	return answer
}

// admission answers whether a counter, a semaphore or a throttle stands in front of the event.
func (f *feeder) admission(e *flow.Event) query.Answer {
	m := f.pool.model
	if a := m.q.Guarded(e.Site, nil, query.Counter|query.Member); a.Yes() {
		return a
	}
	if gate := query.Earlier(e, func(before *flow.Event) bool {
		if before.IsTimer() {
			return before.Dominates(e.Site) && query.OtherCase(before, query.BringsWork) == nil
		}
		token := before.Verb == knowledge.Send && query.Carries(before) == summary.Token
		return token || before.Verb == knowledge.Throttle || m.takesPermit(before)
	}); gate != nil {
		return query.Yes("a permit or a pause here stands in front of it").By(gate)
	}
	if e.Verb == knowledge.Push {
		evicts := func(pop *flow.Event) bool {
			return pop.Verb == knowledge.Pop && pop.Frame == e.Frame && pop.Touches(f.pool.Object)
		}
		if pop := query.Find(e.Frame.Events(), evicts); pop != nil {
			return query.Yes("the function that adds to the list also takes from it, here").By(pop)
		}
	}
	return query.No("nothing stands in front of it")
}

// MeetsTask answers whether the submitter goes on to hand its task something over an unbuffered channel, and so waits for it to start.
func (s *Submit) MeetsTask() query.Answer {
	for _, receive := range query.Filter(s.taskEvents(), query.Is(knowledge.Receive)) {
		ch := receive.On.Only()
		if ch == nil || ch.Kind != flow.Chan || !ch.Capacity.IsZero() || ch.Made.Thread() != s.Thread() {
			continue
		}
		if send := query.Later(s.Event, query.On(ch, knowledge.Send)); send != nil {
			return query.Yes("the submitter waits here until its task has started").By(send)
		}
	}
	return query.No("the submitter does not meet its task")
}

// OnlyWaits answers whether the submit is the first real act of a goroutine, of which nothing limits the number.
func (s *Submit) OnlyWaits() query.Answer {
	t := s.Thread()
	if host := s.model.poolRunning(t); t.Kind != flow.Goroutine && (host == nil || host.Limit.Kind != knowledge.Unbounded) {
		return query.No("no goroutine is started for it, so its wait pushes back")
	}
	if s.InLoop() {
		return query.No("its goroutine feeds the pool in a loop")
	}
	if e := query.Earlier(s.Event, isWork); e != nil {
		return query.No("its goroutine works or waits here first").By(e)
	}
	for at := range s.Act().Stack() {
		for _, call := range callsIn(at.Frame, func(b int32) bool { return b <= at.Block() }) {
			isSlow := call.Instr().Traits&(summary.CallsOut|summary.Queries|summary.HonoursCtx) != 0
			if call.Index < at.Index && at.Frame.Outline.Own && isSlow {
				return query.No("its goroutine works here first, and submits what it has made").At(call.Place())
			}
		}
	}
	return query.Yes("its goroutine is started only to wait")
}

// isWork reports whether the event does work, or waits for anything but an idle worker.
func isWork(e *flow.Event) bool {
	switch e.Verb {
	case knowledge.Use:
		return knowledge.Lookup(e.Name) == nil
	case knowledge.Receive:
		return !slices.ContainsFunc(e.On.Objects, func(o *flow.Object) bool { return slices.ContainsFunc(o.Events, (*flow.Event).IsOffer) })
	}
	return e.MayWait || e.Is(knowledge.Throttle, knowledge.Wait, knowledge.Acquire)
}
