package model

import (
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/flow"
	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/query"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

// Awaited answers whether the submitter, or a goroutine that it follows from, can wait for the task.
func (s *Submit) Awaited() query.Answer {
	q := s.model.q
	answer := q.Awaited(s.Event)
	for e := s.Thread().Start; e != nil && !answer.Yes(); e = e.Thread().Start {
		answer = answer.Or(q.AwaitedAfter(e, q.Signals(s.Event)))
	}
	return answer
}

// Queues answers whether accepted work can be waiting in the pool.
func (p *Pool) Queues() query.Answer {
	if p.Backlog == knowledge.Exactly(0) {
		return query.No("the pool has no queue")
	}
	return p.IsLimited()
}

// Discards reports whether the stop drops the tasks that are still queued.
func (r Race) Discards() bool { return r.Stop.Row != nil && r.Stop.Row.Discards }

// StillQueued answers whether the task can be in the queue when the stop comes as a regular end, and not as an abort.
func (r Race) StillQueued() query.Answer {
	s, stop, q := r.Submit, r.Stop, r.Submit.model.q
	if a := q.AwaitedBefore(stop, q.Signals(s.Event)); a.Maybe() {
		return a.Not()
	}
	if stop.Thread().Entry() != s.Thread().Entry() {
		return s.Awaited().Not()
	}
	if !r.InSequence() || !query.CanFollow(s.Event, stop) || query.WaitsForTask(s.Event) {
		return query.No("the stop does not follow the submit on its goroutine").By(stop)
	}
	drains := func(other *flow.Event) bool { return other.Thread() == stop.Thread() && !other.Row.Discards }
	if other := query.Find(s.Pool.Stops, drains); other != nil {
		return query.No("the regular end is this stop, which drains").By(other)
	}
	f := flow.Common(s.Frame, stop.Frame)
	from := stop.Site
	if stop.Deferred() {
		from = f.Entry()
	}
	if !slices.ContainsFunc(query.Returns(from, f), func(x flow.Exit) bool { return stop.Deferred() || !x.Fails() }) {
		return query.No("the function fails after this stop, or never gets there").By(stop)
	}
	return query.Yes("the task can still be queued")
}

// ReportsLoss answers whether the stopper looks at how much work is left.
func (r Race) ReportsLoss() query.Answer {
	if _, use, _ := r.Stop.Result(knowledge.Abandoned); use != summary.Dropped || r.Stop.Frame.Measures() {
		return query.Yes("the stopper learns here how much work is left").By(r.Stop)
	}
	measures := func(e *flow.Event) bool { return e.Verb == knowledge.Measure && r.Stop.Thread().Under(e.Thread()) }
	if e := query.Find(r.Submit.Pool.Object.Events, measures); e != nil {
		return query.Yes("the stopper learns here how much work is left").By(e)
	}
	return query.No("nothing looks at how much work is left")
}

// A Dismissal is a signal on which a queue's workers leave, other than the close of the queue.
type Dismissal struct {
	Quit   *Event // the workers' receive
	Signal *Event // the close or the cancellation

	pool    *Pool
	carrier *flow.Object
}

// Dismissals returns those that start-up code or a caller of the package gives.
func (p *Pool) Dismissals() (all []Dismissal) {
	worker := p.Workers[0]
	for _, quit := range p.model.cachedExits(worker).quits {
		for _, carrier := range query.Listens(quit) {
			events := carrier.Events
			if carrier.Kind == flow.Ctx && carrier.Made.Frame != nil {
				events = slices.Concat(events, carrier.Made.Events())
			}
			for _, e := range events {
				ends := e.Verb == knowledge.Close || e.Verb == knowledge.AwaitSignal && worker.Thread().Parent() == e.Thread()
				if ends && e.Thread().Kind <= flow.Caller {
					all = append(all, Dismissal{quit, e, p, carrier})
				}
			}
		}
	}
	return all
}

// IsDrained answers whether the queue is read anywhere but at the head of the workers' loop.
func (p *Pool) IsDrained() query.Answer {
	drains := func(e *flow.Event) bool { return e.Verb == knowledge.Receive && e.Instr() != p.Workers[0].Instr() }
	if e := query.Find(p.Object.Events, drains); e != nil {
		return query.Yes("the queue is drained here").By(e)
	}
	return query.No("only the workers read the queue")
}

// IsOrderly answers whether whoever gives the signal goes on to wait for the workers.
func (d Dismissal) IsOrderly() query.Answer {
	return d.pool.model.q.AwaitedAfter(d.Signal, d.pool.workerSignals())
}

// ReportsLoss answers whether either side looks at how much the queue still holds.
func (d Dismissal) ReportsLoss() query.Answer {
	if d.Signal.Frame.Measures() || d.Quit.Frame.Measures() {
		return query.Yes("the length of the queue is looked at when the workers leave").By(d.Signal)
	}
	return query.No("nothing looks at how much work is left")
}

// LeavesJobs answers whether the queue can still hold jobs when the signal is given.
func (d Dismissal) LeavesJobs() query.Answer {
	q := d.pool.model.q
	answer := query.No("nothing is submitted")
	for _, s := range d.pool.Submits {
		awaited := q.AwaitedBefore(d.Signal, q.Signals(s.Event))
		if a := q.AwaitedAfter(d.Signal, q.SignalsOfAll([]*flow.Event{s.Event})); a.Yes() {
			awaited = a // it waits for the jobs themselves
		}
		// The submitter's wait for the workers, after it has dismissed them, is no wait for its job.
		if len(d.pool.Stops) > 0 || !query.CanFollow(s.Event, d.Signal) {
			awaited = awaited.Or(s.Awaited())
		}
		answer = awaited.Not().Or(answer)
	}
	return answer
}

// IsCancellation answers whether the signal is a context's end, or the jobs are mere numbers, in code that is not a program's own shutdown.
func (d Dismissal) IsCancellation() query.Answer {
	isStream := d.carrier.Kind != flow.Chan || d.pool.Object.Elem.Class == summary.Number
	if d.Signal.Thread().Main || d.pool.CallsJobs || !isStream {
		return query.No("it is a shutdown")
	}
	return query.Yes("the workers of a stream of values are cancelled here").By(d.Signal)
}

// IsMailbox answers whether the pool is one goroutine's channel, in a list of those of its kind.
func (p *Pool) IsMailbox() query.Answer {
	for h := range p.Object.Holders() {
		if h.Kind == flow.List && !p.Many {
			return query.Yes("the channel is one subscriber's, in a list of them").At(p.Made().Place())
		}
	}
	return query.No("it is no subscriber's channel")
}

// An Ending is how the program that makes a pool at start-up comes to its end.
type Ending struct {
	pool *Pool
	main *flow.Thread
}

// Ending returns how the program ends, if its main function makes the pool.
func (p *Pool) Ending() (_ Ending, ok bool) {
	main := p.Made().Thread()
	return Ending{p, main}, main != nil && main.Main
}

// Act returns the call in main that makes the pool.
func (n Ending) Act() Site {
	at, _ := n.pool.Made().In(n.main.Body())
	return at
}

// Drains answers whether any goroutine of the program, other than a pool's worker, waits for the task or for the workers.
func (n Ending) Drains(s *Submit) query.Answer {
	m := n.pool.model
	if n.pool.Object.IsExposed() && len(n.pool.Stops) > 0 {
		return query.Unknown("code that is not in sight can reach the pool and run this stop").By(n.pool.Stops[0])
	}
	signals := slices.Concat(m.q.Signals(s.Event), n.pool.workerSignals())
	answer := query.No("nothing waits for the pool")
	for _, t := range m.Threads {
		if t.Entry() != n.main {
			continue
		}
		for _, e := range t.Events {
			switch a := m.q.Awaits(e, signals); {
			case a.Yes() && m.Hosting(e) == nil:
				return a
			case t == n.main && e.MayWait:
				answer = answer.Or(a)
			}
		}
	}
	return answer
}

// Returns answers whether main returns of its own accord with the task pending: on a signal, or right after it submits.
func (n Ending) Returns(s *Submit) query.Answer {
	from := n.pool.Made()
	if s.Thread() == n.main {
		from = s.Site
	}
	if !n.main.Leads(query.Is(knowledge.AwaitSignal)) {
		if s.Thread() != n.main || n.main.Leads(query.Is(knowledge.Serve)) {
			return query.No("the program awaits no signal, so it has no orderly end")
		}
		if at, ok := lastingCall(s); ok {
			return query.Unknown("main goes on here for a time that is not known").At(at.Place())
		}
	}
	if returns := query.Returns(from, n.main.Body()); len(returns) > 0 {
		return query.Yes("the program ends here").At(returns[0].Place())
	}
	return query.No("main does not return")
}

// lastingCall returns something after the submit that could take as long as the program runs.
func lastingCall(s *Submit) (flow.Site, bool) {
	if e := query.Later(s.Event, func(e *flow.Event) bool { return query.IsWait(e) || e.Verb == knowledge.Throttle }); e != nil {
		return e.Site, true
	}
	for at := range s.Stack() {
		after := func(b int32) bool { return b >= at.Block() && at.Frame.Blocks[b].Loop < 0 }
		for _, call := range callsIn(at.Frame, after) {
			if call.Index > at.Index && len(call.Events()) == 0 {
				return call, true
			}
		}
	}
	return flow.Site{}, false
}

// IsAbrupt answers whether the program ends on a signal without stopping anything, not even the submitter.
func (n Ending) IsAbrupt(s *Submit) query.Answer {
	signal := query.Find(n.main.Events, query.Is(knowledge.AwaitSignal))
	stops := func(e *flow.Event) bool { return endsServer(e) || e.Verb == knowledge.Stop || n.pool.IsStoppedBy(e) }
	if signal == nil || s.Thread() == n.main || n.main.Leads(stops) {
		return query.No("the program takes care over its end")
	}
	return query.Yes("the program ends on this signal without stopping anything").By(signal)
}

// Polls answers whether the submitter is a poller, whose work nobody has handed over and the next run will find again.
func (s *Submit) Polls() query.Answer {
	if o := s.Pool.Object; o.Channel != nil && o.Merges {
		return query.Yes("the queue holds only keys, which the next run lists again")
	}
	answer := query.No("its work is handed over")
	if s.Thread().Kind != flow.Goroutine || s.FromRequest() {
		return answer
	}
	for r := range s.model.q.Repeaters(s.Site, nil) {
		switch {
		case r.Thread != s.Thread():
		case r.Source == query.Stream || r.Source == query.Messages:
			return r.Answer().Not()
		case r.Source.Times() == query.Unlimited:
			answer = r.Answer()
		}
	}
	return answer
}
