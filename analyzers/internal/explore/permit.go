package explore

import "github.com/poolvet/poolvet/analyzers/internal/knowledge"

// weight returns how many permits a call takes or gives back. A semaphore whose weights are not in sight is not followed.
func (m *machine) weight(c *rowCall, v value) int32 {
	limit, _ := m.object(v).get(int32(knowledge.Limit))
	switch n := c.arg(c.Weight); {
	case c.Weight == 0:
		return 1
	case n.isExact():
		return n.n
	case m.asBound(n).sym == limit.sym && limit.isSize(): // all of them
		return limit.n
	}
	m.escape(v)
	return 0
}

func (v value) isExact() bool { return v.kind == integer && !v.isLarge() && !v.isSize() }

func (m *machine) acquire(c *rowCall) {
	v := m.handle(c)
	n := m.weight(c, v)
	if !m.mayProceed() {
		return
	}
	o, e := m.object(v), event{action: Acquires, at: m.here(c.in), object: v, n: n}
	m.usageOf(o).name(c.in.Text)
	w := wait{action: Acquires, at: e.at, object: v, on: []value{v}}
	var ender value
	if c.Ctx > 0 {
		ctx := m.asContext(c.arg(c.Ctx))
		if m.hasEnded(ctx) {
			m.editGoroutine().troubled = true
			m.finish(c.refusal(m.cancellation())...)
			return
		}
		ender, w.lasts = m.ender(ctx)
		for ancestor := range m.lineage(ctx) {
			w.on = append(w.on, ancestor)
		}
	}
	limit := o.mode().Limit
	full := limit.Kind == knowledge.Exact && int64(o.count+n) > limit.N
	if full && !c.Try {
		m.await(w)
	}
	switch {
	case full && c.Try:
		m.finish(c.refusal(failed)...)
	case ender.isObject() && (full || m.choose(2) == 1):
		m.expire(ender, e.at)
		m.finish(c.refusal(m.cancellation())...)
	case full:
		m.status = blocked
	default:
		if !o.escaped {
			m.edit(v).count += n
		}
		m.editGoroutine().unseen = m.g.unseen || o.escaped
		m.record(e)
		m.finish(c.results(knowledge.Handle, c.on)...)
	}
}

func (m *machine) release(c *rowCall) {
	v := m.handle(c)
	e := event{action: Releases, at: m.here(c.in), object: v, n: m.weight(c, v)}
	if o := m.edit(v); !o.escaped {
		if o.count -= e.n; o.count < 0 {
			m.panics(ExtraRelease, e)
			return
		}
	}
	m.record(e)
	m.finish()
}
