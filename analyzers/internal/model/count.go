package model

import (
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/flow"
	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/query"
)

// CountsFor returns the counts, of wait groups, that are raised for the submit's task and that the task takes off.
func CountsFor(s *Submit) (counts []*Event) {
	events := s.taskEvents()
	for _, t := range s.tasks() {
		events = append(events, t.Events...)
	}
	for _, e := range slices.Backward(s.Thread().Events[:s.Seq]) {
		group := e.On.Only()
		if e.Verb != knowledge.Count || group == nil || !e.Dominates(s.Site) {
			continue
		}
		takesOff := func(d *flow.Event) bool {
			return d.Verb == knowledge.Done && d.Touches(group) && d.Thread() != s.Thread()
		}
		if slices.ContainsFunc(events, takesOff) && !slices.ContainsFunc(counts, query.On(group, knowledge.Count)) {
			counts = append(counts, e)
		}
	}
	return counts
}

// HangsWhenRefused answers whether a refusal leaves the count up, and someone then waits for it.
func (s *Submit) HangsWhenRefused(count *Event) query.Answer {
	group := count.On.Only()
	answer := query.No("no Wait follows a refusal with the count still up")
	adjusts := query.On(group, knowledge.Done, knowledge.Count)
	walk := flow.Walk{
		From: s.Site, Known: s.Outcome(false), Edge: query.Taking(isRefusalsBranch),
		Again: func() bool { return !s.isRetried(count) },
		Event: func(e *flow.Event, _ *flow.Frame) bool {
			if e.Verb == knowledge.Wait && e.Touches(group) {
				answer = query.Yes("this waits for ever").By(e)
			} else if query.IsUnseen(e) {
				answer = answer.Or(query.NotFollowed(e))
				return false
			}
			return e == s.Event || e == count || !e.Leads(adjusts)
		},
		Exit: func(x flow.Exit) bool {
			if wait := s.otherWait(group); x.Frame.Caller.Frame == nil && wait != nil {
				answer = answer.Or(query.Yes("this waits for ever").By(wait))
			}
			return true
		},
	}
	walk.Run()
	return answer
}

// otherWait returns a wait for the group that can still come once the submitter's goroutine has returned, or nil.
func (s *Submit) otherWait(group *flow.Object) *flow.Event {
	isLocal := group.Root().Made.Thread() == s.Thread()
	return query.Find(group.Events, func(wait *flow.Event) bool {
		if wait.Verb != knowledge.Wait {
			return false
		}
		return !isLocal || wait.Thread() != s.Thread() && (group.Owner() == nil || wait.Precedes(s.Event))
	})
}

// isRetried reports whether the submit is in a loop that the count is not in, other than one over the tasks.
func (s *Submit) isRetried(count *flow.Event) bool {
	for r := range s.model.q.Repeaters(s.Site, count.On.Only()) {
		return r.IsLoop() && r.Source != query.Items && !r.Loop.Contains(count.Site)
	}
	return false
}

// isRefusalsBranch takes a test for one particular error to be a test for the refusal.
func isRefusalsBranch(b query.Branch) bool {
	matches, isSentinel := b.Frame.MatchesSentinel(b.From, b.To)
	return !b.Tests(query.Setting) && (!isSentinel || matches)
}

// DroppedWhen says when the pool accepts the task and never runs it, with nobody told, or returns "".
func (s *Submit) DroppedWhen() string {
	if s.Pool.Kind != Library {
		return ""
	}
	return s.SkippedWhen(s.Pool.Mode)
}

// IsWaitedFor answers whether anything waits for the group that the count raises.
func IsWaitedFor(count *Event) query.Answer {
	if wait := query.Find(count.On.Only().Events, query.Is(knowledge.Wait)); wait != nil {
		return query.Yes("the count is waited for here").By(wait)
	}
	return query.No("nothing waits for %s").By(count)
}
