package explore

import (
	"iter"
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

// A context is the world, a child of another, or, with a link of nil, one that has no parent.

// derive returns a new context that its parent, a function or a deadline can end.
func (m *machine) derive(parent value, at *summary.Instr, expires bool) value {
	if m.dry {
		m.status = refused
	}
	return m.allocate(object{kind: context, made: m.here(at), link: m.asContext(parent), expires: expires})
}

func (m *machine) background() value { return m.allocate(object{kind: context, link: zero}) }

// asContext returns the world for any context that is not the run's own.
func (m *machine) asContext(v value) value {
	if m.as(v, context) != nil {
		return v
	}
	if v.kind == unknown && v.sym != 0 && !m.isContext[v.sym] {
		m.isContext[v.sym] = true
		for holder := m.origins[v.sym].parent; holder != 0; holder = m.origins[holder].parent {
			m.holdsContext[holder] = true
		}
	}
	if v.isObject() { // a struct that embeds one
		if inner := m.structAt(v); m.as(inner, variables) != nil {
			if ctx := m.contextIn(m.object(inner).items); ctx.isObject() {
				return ctx
			}
		}
	}
	return world
}

// contextIn returns the first of the values that is a context of the run's own, or an unknown.
func (m *machine) contextIn(values []value) value {
	if i := slices.IndexFunc(values, func(v value) bool { return m.as(v, context) != nil }); i >= 0 {
		return values[i]
	}
	return value{}
}

// lineage yields a context and its ancestors.
func (m *machine) lineage(ctx value) iter.Seq2[value, *object] {
	return func(yield func(value, *object) bool) {
		for v := ctx; v.kind == reference && yield(v, m.object(v)); v = m.object(v).link {
		}
	}
}

func (m *machine) hasEnded(ctx value) bool {
	for _, o := range m.lineage(ctx) {
		if o.closed {
			return true
		}
	}
	return false
}

func (m *machine) hasAnyContextEnded() bool {
	return slices.ContainsFunc(m.state.heap, func(o *object) bool { return o.kind == context && o.closed })
}

// ender returns the ancestor that can end without the run's doing, if there is one, and how long a wait for the context can last.
func (m *machine) ender(ctx value) (ancestor value, lasts duration) {
	for v, o := range m.lineage(ctx) {
		switch {
		case o.expires:
			return v, untilOutside
		case v == world:
			return v, max(lasts, untilCancelled)
		case o.escaped:
			lasts = untilOutside
		}
	}
	return value{}, lasts
}

// expire ends a context from outside.
func (m *machine) expire(ctx value, at *site) {
	m.edit(ctx).closed = true
	if ctx == world {
		m.trouble(event{action: Ends, at: at})
	} else {
		m.trouble(event{action: TimesOut, at: at})
	}
}

// contextError returns what Err says now, if the goroutine may go on.
func (m *machine) contextError(v value, in *summary.Instr) (_ value, ok bool) {
	ctx := m.asContext(v)
	if m.hasEnded(ctx) {
		return m.cancellation(), true
	}
	if m.dry || ctx != world && len(m.state.goroutines) > 1 {
		if !m.mayProceed() {
			return value{}, false
		}
	}
	if ancestor, _ := m.ender(ctx); ancestor.isObject() && m.state.started > 0 && m.choose(2) == 1 {
		m.expire(ancestor, m.here(in))
		return m.cancellation(), true
	}
	return zero, true
}

func (m *machine) cancel(ctx value, in *summary.Instr) {
	if m.dry {
		m.status = refused
		return
	}
	if !m.object(ctx).closed {
		m.edit(ctx).closed = true
		m.record(event{action: Cancels, at: m.here(in)})
	}
	m.finish()
}
