package model

import (
	"slices"
	"strconv"

	"github.com/poolvet/poolvet/analyzers/internal/flow"
	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/query"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

// LimitText returns the limit as a number, "none" or "unknown".
func (p *Pool) LimitText() string {
	if n, ok := p.countWorkers(); ok {
		return strconv.Itoa(n)
	}
	return sizeText(p.Limit, "none", "unknown")
}

// countWorkers counts the workers of a hand-rolled pool, if one function starts them one by one.
func (p *Pool) countWorkers() (n int, ok bool) {
	if p.Limit.Kind != knowledge.Finite || p.Object.Several {
		return 0, false
	}
	threads := map[*flow.Thread]bool{}
	for _, worker := range p.Workers {
		t := worker.Thread()
		if t.Kind != flow.Goroutine || t.Origin.Frame != p.Workers[0].Thread().Origin.Frame || !p.model.q.HowOften(t.Origin, p.Object).No() {
			return 0, false
		}
		threads[t] = true
	}
	return len(threads), len(threads) > 0
}

// BacklogText returns the backlog as a number, "none", "unbounded", "bounded" or "unknown".
func (p *Pool) BacklogText() string {
	if p.Backlog == knowledge.Exactly(0) {
		return "none"
	}
	if _, bounded := p.listPolicy(); bounded {
		return "bounded"
	}
	if p.Kind == List && len(p.Attempts) == 0 {
		return "unknown"
	}
	return sizeText(p.Backlog, "unbounded", "bounded")
}

func sizeText(s knowledge.Size, unbounded, finite string) string {
	switch s.Kind {
	case knowledge.Exact:
		return strconv.FormatInt(s.N, 10)
	case knowledge.Unbounded:
		return unbounded
	case knowledge.Finite:
		return finite
	}
	return "unknown"
}

// WhenFullText says what becomes of a task when the workers are all busy and the backlog is full.
func (p *Pool) WhenFullText() string {
	if whenFull, bounded := p.listPolicy(); bounded {
		return policyTexts[whenFull]
	}
	switch {
	case p.Limit.Kind == knowledge.Unbounded:
		return "never full"
	case p.Library.Mode == nil && len(p.Attempts) == 0:
		return "unknown" // a channel or a list has no policy but that of those who fill it
	case p.Backlog.Kind == knowledge.Unbounded:
		return "queues"
	}
	whenFull := p.WhenFull
	for _, s := range p.Attempts {
		switch {
		case !s.CanBeRefused() || s.goesOnToWait():
		case s.RunsWhenRefused().Yes():
			return "caller runs"
		case s.Row == nil && s.Refusal().DroppedAt == s.Site:
			whenFull = knowledge.Discards
		case whenFull != knowledge.Discards:
			whenFull = knowledge.Rejects
		}
	}
	if whenFull != knowledge.Blocks && slices.ContainsFunc(p.Attempts, (*Submit).Blocks) {
		return "blocks or " + policyTexts[whenFull]
	}
	return policyTexts[whenFull]
}

// goesOnToWait reports whether the submit is only the fast path of one that blocks.
func (s *Submit) goesOnToWait() bool {
	return slices.ContainsFunc(s.Pool.Attempts, func(next *Submit) bool {
		return next.Frame == s.Frame && next.Blocks() && s.Dominates(next.Site)
	})
}

var policyTexts = [...]string{"unknown", "blocks", "rejects", "caller runs", "discards"}

// listPolicy reports whether all who add to a list keep it from growing, and how.
func (p *Pool) listPolicy() (whenFull knowledge.WhenFull, bounded bool) {
	if p.Kind != List {
		return knowledge.Unclear, false
	}
	for _, push := range p.Attempts {
		if whenFull, bounded = boundsList(push); !bounded {
			break
		}
	}
	return whenFull, bounded
}

func boundsList(push *Submit) (_ knowledge.WhenFull, bounded bool) {
	for _, e := range push.Frame.Events() {
		if e.Frame != push.Frame {
			continue
		}
		if e.Verb == knowledge.Pop && e.Touches(push.Pool.Object) {
			return knowledge.Discards, true
		}
		// A token for each item holds the list to the capacity of the tokens' channel.
		if e.Verb == knowledge.Send && !query.IsPoll(e) && query.Carries(e) == summary.Token {
			return knowledge.Blocks, true
		}
	}
	return knowledge.Unclear, push.Pool.model.q.Guarded(push.Site, push.Frame, query.Counter).Yes()
}

// Ends returns the events that stop the pool or send its workers away, and the events at which it heeds the end of a context.
func (p *Pool) Ends() (stops, byContext []*flow.Event) {
	stops = slices.Clone(p.Stops)
	if ctx := p.lifetimeContext(); ctx != nil && !ctx.NeverEnds() {
		byContext = append(byContext, p.Object.Events[0])
	}
	for _, worker := range p.Workers {
		for _, quit := range exitsOf(worker).quits {
			switch signal := quit.On.Only(); {
			case query.EndedContext(quit) != nil:
				byContext = append(byContext, quit)
			case signal != nil:
				stops = append(stops, slices.DeleteFunc(slices.Clone(signal.Events), func(e *flow.Event) bool { return !e.Is(knowledge.Close, knowledge.Send) })...)
			}
		}
	}
	return stops, byContext
}

// IsShortLived reports whether the pool is there for one call, which is not that of a service.
func (p *Pool) IsShortLived() bool {
	q := p.model.q
	frame, endsIt := p.Made().Frame, p.isEndedByMaker()
	if own := q.Owner(p.Object); !endsIt && own.Owner == query.Frame {
		frame = own.Frame
	} else if !endsIt && !p.isLocalToMaker() {
		return false
	}
	// Further down it is a helper's business, such as that of one which registers an exit hook.
	serves := func(e *flow.Event) bool {
		return e.Is(knowledge.Serve, knowledge.AwaitSignal) && e.Frame.Below(frame) <= near
	}
	if frame.Thread.Main && frame == frame.Thread.Body() || query.Find(frame.Events(), serves) != nil {
		return false
	}
	for _, s := range p.Attempts {
		for r := range q.Repeaters(s.Site, p.Object) {
			onSchedule := r.Source == query.Ticks && r.Loop.Site.Frame == frame && query.InLoop(r.Loop, (*flow.Event).IsTimer) != nil
			fromOutside := r.Source == query.Requests || r.Source == query.Calls
			if onSchedule || fromOutside && !endsIt {
				return false
			}
		}
	}
	return true
}

// isEndedByMaker reports whether the call that makes the pool also stops it, or waits for it.
func (p *Pool) isEndedByMaker() bool {
	maker := p.Made().Frame
	return maker != nil && slices.ContainsFunc(p.Object.Events, func(e *flow.Event) bool {
		return (e.Verb == knowledge.Wait || p.IsStoppedBy(e)) && e.Frame.Under(maker)
	})
}

// isLocalToMaker reports whether the call that makes the pool keeps it in local variables only, and returns nothing that
// could hold it. Such a pool has no owner once a closure that captures it is passed to code that is not in sight.
func (p *Pool) isLocalToMaker() bool {
	maker := p.Made().Frame
	if maker == nil || slices.ContainsFunc(maker.Results, func(r summary.Slot) bool { return r.Class.Refers() }) {
		return false
	}
	for h := range p.Object.Holders() {
		if _, below := h.Root().Made.In(maker); !below {
			return false
		}
	}
	return true
}

// lifetimeContext returns the context whose end stops a library's pool, or nil.
func (p *Pool) lifetimeContext() *flow.Object {
	if !p.Library.EndsWithContext || p.Made().Frame == nil {
		return nil
	}
	return p.Object.Settings[knowledge.Lifetime].Only()
}
