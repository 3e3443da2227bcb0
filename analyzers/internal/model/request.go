package model

import (
	"cmp"
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/flow"
	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/query"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

// A RequestUse is a point at which a task needs its request to be still in progress.
type RequestUse struct {
	*Event
	Kind      UseKind
	Framework string

	model *Model
}

// A UseKind says what is used of a request.
type UseKind uint8

const (
	UsesContext UseKind = iota
	UsesObject          // which the framework recycles
	UsesBytes           // which it reuses
)

// RequestUses returns the first such point of each goroutine that runs as, or follows from, the submit's task.
func (s *Submit) RequestUses() []RequestUse {
	m := s.model
	if m.requestUses == nil {
		uses := map[*Submit][]RequestUse{}
		for _, t := range m.Threads {
			if use, ok := m.firstRequestUse(t); ok {
				behind := m.submitBehind(t)
				uses[behind] = append(uses[behind], use)
			}
		}
		m.requestUses = uses
	}
	return m.requestUses[s]
}

func (m *Model) firstRequestUse(t *flow.Thread) (RequestUse, bool) {
	if request := t.Entry(); request.Kind != flow.Serving || request == t {
		return RequestUse{}, false
	}
	for _, e := range t.Events {
		if e.Verb == knowledge.Use && e.Traits&summary.HonoursCtx != 0 && m.endsWithRequest(e.Ctx) {
			return RequestUse{Event: e, Kind: UsesContext, model: m}, true
		}
		if e.Verb != knowledge.Touch {
			continue
		}
		request := e.Arg.Only().Recycled()
		if e.Arg.Only().Kind != flow.Borrowed {
			return RequestUse{e, UsesObject, request.Framework.Framework, m}, true
		}
		if m.reusesBytes(request) {
			return RequestUse{e, UsesBytes, request.Framework.Framework, m}, true
		}
	}
	return RequestUse{}, false
}

// reusesBytes reports whether the request's framework is known not to have been told to copy them.
func (m *Model) reusesBytes(request *flow.Object) bool {
	name := request.Framework.CopySwitch
	_, switched := m.Switches[name]
	path, _ := summary.Split(request.Type)
	return name == "" || m.Apps[path] && !switched
}

// endsWithRequest reports whether each context that the value may be is cancelled when its handler returns.
func (m *Model) endsWithRequest(ctx flow.Value) bool {
	return len(ctx.Objects) > 0 && !slices.ContainsFunc(ctx.Objects, func(o *flow.Object) bool {
		ending := o.RequestEnding()
		return ending == nil || ending.Kind == flow.Request && !m.Switches[ending.Framework.CancelSwitch].IsNonZero()
	})
}

// submitBehind returns the outermost submit through which a thread follows from its request, or nil.
func (m *Model) submitBehind(t *flow.Thread) (submit *Submit) {
	for ; t.Kind != flow.Serving; t = t.Parent() {
		if t.Start == nil {
			return nil
		}
		if t.Kind != flow.Callback {
			submit = cmp.Or(m.SubmitOf(t.Start), m.acquireFor(t), submit)
		}
	}
	return submit
}

// acquireFor returns the acquire whose permit the thread has, or nil.
func (m *Model) acquireFor(t *flow.Thread) *Submit {
	for _, e := range slices.Concat(t.Parent().Events[:t.Start.Seq], t.Events) {
		if s := m.SubmitOf(e); s != nil && s.Pool.Kind == Semaphore && (e.Thread() == t || s.Pool.getsPermitBack(t.Start)) {
			return s
		}
	}
	return nil
}

// Joined answers whether the request waits for the goroutine, directly or through those that lie between them.
func (u RequestUse) Joined() query.Answer {
	q := u.model.q
	var signals query.Signals
	answer := query.Yes("it runs within the call that it is given to")
	for t := u.Thread(); t.Kind != flow.Serving; t = t.Parent() {
		// A callback most likely runs before the call that it was given to returns.
		if t.Kind == flow.Callback {
			continue
		}
		if signals = slices.Concat(signals, q.Signals(t.Start)); !query.WaitsForTask(t.Start) {
			answer = q.AwaitedAfter(t.Start, signals).Or(u.model.lingers(t.Start))
		}
	}
	return answer
}

// lingers answers whether the goroutine goes on to wait for anything, as a handler that streams a task's output does.
func (m *Model) lingers(start *flow.Event) query.Answer {
	if e := query.Later(start, func(e *flow.Event) bool {
		if e.Verb == knowledge.Receive {
			return !query.GivesUp(e) && m.PoolOf(e.On.Only()) == nil
		}
		return e.Verb == knowledge.Throttle
	}); e != nil {
		return query.Unknown("the request goes on to wait here, perhaps for as long as the task runs").By(e)
	}
	return query.No("the request does not wait")
}

// StopsTask answers whether the end of the request's context is what ends the goroutine, or one that it follows from.
func (u RequestUse) StopsTask() query.Answer {
	for t := u.Thread(); t.Kind != flow.Serving && u.Kind == UsesContext; t = t.Parent() {
		for _, e := range t.Events {
			if ctx := query.EndedContext(e); ctx == nil || ctx.RequestEnding() == nil {
				continue
			}
			if onlyWaits := query.IsBare(e) && e.Thread() == u.Thread() && e.Seq == u.Seq+1; onlyWaits || u.model.isOnlyWayOut(e) {
				return query.Yes("the task runs until it sees the context end here").By(e)
			}
		}
	}
	return query.No("the task has an end of its own")
}

// isOnlyWayOut reports whether the goroutine checks the receive in a loop that no success ends.
func (m *Model) isOnlyWayOut(receive *flow.Event) bool {
	for r := range m.q.Repeaters(receive.Site, nil) {
		if r.Thread == receive.Thread() && r.IsLoop() && r.Source.Times() == query.Unlimited && r.Loop.Index >= 0 {
			return !slices.ContainsFunc(query.Exits(r.Loop), func(exit query.Branch) bool {
				return exit.Succeeded() || r.Source != query.Messages && query.IsEndOfInput(exit)
			})
		}
	}
	return false
}

// PassesContext reports whether the pool passes its task a context that derives from the one that is submitted.
func (s *Submit) PassesContext() bool { return s.Row != nil && s.Row.TaskCtx && s.Row.Ctx > 0 }

// DetachesContext reports whether that context ignores the submitter's cancellation.
func (s *Submit) DetachesContext() bool { return s.PassesContext() && s.Row.Detaches }
