package flow

import (
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
)

// pool returns the library's pool that the event acts on, itself or through a group, or nil.
func (e *Event) pool() *Object {
	o := e.On.Only()
	if o != nil && o.Of != nil && len(o.Settings) == 0 {
		return o.Of
	}
	return o
}

// IsPart reports whether a task submits a part of itself, which its pool takes whatever its policy, and runs whatever stops it.
func (e *Event) IsPart() bool {
	if e.Row == nil || !e.Row.Part || e.Row.Try || e.pool() == nil {
		return false
	}
	return slices.ContainsFunc(e.Ctx.Objects, func(ctx *Object) bool {
		for c := range ctx.Lineage(false) {
			if c.Context != nil && c.TaskOf == e.pool() {
				return true
			}
		}
		return false
	})
}

// SkippedWhen says when a library's pool of this mode accepts the submit's task and never runs it, with
// no function of the user's being told. It returns "" if that does not happen before the pool is stopped.
func (e *Event) SkippedWhen(mode knowledge.Mode) string {
	pool := e.pool()
	if e.Row == nil || pool == nil || e.IsPart() {
		return ""
	}
	// A handler hears of the tasks that have no future or group.
	if handler, ok := pool.Settings[knowledge.OnError]; ok && !handler.IsZero() && !e.Row.Part {
		return ""
	}
	queues := mode.Backlog.Kind != knowledge.Unknown && mode.Backlog != knowledge.Exactly(0)
	switch ctx := e.Ctx.Only(); {
	case e.Row.Skips != "":
		return e.Row.Skips
	case mode.WhenFull == knowledge.Discards && !e.Row.Try:
		return "it is full"
	case mode.Expires && queues:
		return "the task has been queued too long"
	case e.Row.Part && queues && ctx != nil && ctx.RequestEnding() != nil:
		return "the request ends while the task is queued"
	}
	return ""
}
