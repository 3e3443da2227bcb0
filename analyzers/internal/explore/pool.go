package explore

import (
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
)

// A library's pool, group, future, semaphore or wait group is an object whose items are its settings, by key.

func (m *machine) poolRow(c *rowCall) (known bool) {
	switch c.Verb {
	case knowledge.Create, knowledge.NewGroup:
		m.create(c)
	case knowledge.Option:
		o := m.allocate(object{kind: option})
		m.configure(c, o)
		m.finish(o)
	case knowledge.Configure:
		v := m.handle(c)
		m.configure(c, v)
		m.record(event{action: Makes, at: m.here(c.in), object: v})
		m.finish(c.results(knowledge.Handle, c.on)...)
	case knowledge.Submit, knowledge.Spawn:
		return m.submit(c)
	case knowledge.Wait, knowledge.Stop:
		m.join(c)
	case knowledge.Count:
		m.count(c, m.asCount(c.arg(1)))
	case knowledge.Done:
		m.count(c, number(-1))
	case knowledge.Acquire:
		m.acquire(c)
	case knowledge.Release:
		m.release(c)
	default:
		return false
	}
	return true
}

// handle returns the object that a row acts on. One from out of sight is followed too, as an object that has escaped.
func (m *machine) handle(c *rowCall) value {
	v := m.structAt(c.on)
	switch {
	case m.as(v, pool) != nil:
		return v
	case m.as(v, variables) != nil:
		o := m.edit(v)
		o.escaped = o.escaped || o.link.kind == unknown
		o.touched = o.escaped
		o.kind, o.library, o.link, o.err, o.keys, o.items = pool, c.Library, zero, zero, nil, nil
		if c.Library == nil {
			o.kind = box // a sync.Once, for which nothing waits
		} else if o.made == nil {
			o.made = m.here(c.in)
		}
		return v
	case v.kind == reference:
		return v
	}
	known, ok := m.object(world).get(v.sym)
	if !ok || v.sym == 0 || m.as(known, pool) == nil {
		known = m.allocate(object{kind: pool, made: m.here(c.in), library: c.Library, link: zero, escaped: true, touched: m.origins[v.sym].varies})
		m.edit(world).put(v.sym, known)
	}
	return known
}

func (m *machine) create(c *rowCall) {
	o := object{kind: pool, made: m.here(c.in), library: c.Library, link: zero, err: zero}
	if c.Verb == knowledge.NewGroup && !c.Shared {
		o.link = m.handle(c)
	}
	m.noteMade(o.made)
	var ctx value
	if c.Result(knowledge.GroupCtx) >= 0 {
		ctx = m.derive(c.arg(c.Ctx), c.in, false)
		o.ctx = value{kind: canceller, n: ctx.n}
	}
	c.on = m.allocate(o)
	m.configure(c, c.on)
	m.record(event{action: Makes, at: o.made, object: c.on})
	m.finish(c.results(knowledge.GroupCtx, ctx)...)
}

// handOverHooks notes that the library may call, at any time, the functions among a pool's settings.
func (m *machine) handOverHooks(c *rowCall) {
	for i, arg := range c.args {
		if i+1 != c.Task && i+1 != c.On && (m.as(arg, closure) != nil || m.as(arg, variables) != nil) {
			m.escape(arg)
		}
	}
}

func (m *machine) configure(c *rowCall, v value) {
	for _, set := range c.Sets {
		arg := c.arg(set.Arg)
		switch {
		case set.Arg == 0:
			arg = number(1)
		case c.Variadic && set.Arg == len(c.args):
			if elements := m.elements(arg); len(elements) > 0 {
				arg = elements[0]
			} else {
				continue
			}
		}
		if set.Field != "" {
			if arg = m.field(arg, m.nameID(set.Field)); arg.kind == address {
				arg = m.content(arg)
			} else {
				arg = m.part(arg, fromLoad, 0)
			}
		}
		if set.Key == knowledge.Limit || set.Key == knowledge.Queue {
			arg = m.asCapacity(arg, true)
		}
		if u := m.usageOf(m.object(v)); set.Key == knowledge.Limit {
			u.holdsPermits, u.size = true, arg.sym
		}
		m.edit(v).put(int32(set.Key), arg)
	}
	m.handOverHooks(c)
	if c.Options == 0 {
		return
	}
	for _, given := range m.elements(c.arg(c.Options)) {
		if o := m.as(given, option); o != nil {
			for i, key := range o.keys {
				m.edit(v).put(key, o.items[i])
			}
		} else {
			m.edit(v).put(int32(knowledge.Hidden), number(1))
		}
	}
}

// mode returns how a pool behaves under load. One that lends its places, or that has escaped, never fills.
func (o *object) mode() knowledge.Mode {
	if o.library == nil || o.library.Mode == nil || o.library.Lends || o.escaped {
		return knowledge.Mode{}
	}
	var settings knowledge.Settings
	for i, key := range o.keys {
		settings[key] = knowledge.Setting{Given: true, Known: o.items[i].kind == integer, N: int64(o.items[i].n)}
	}
	return o.library.Mode(settings)
}

func (o *object) isBusy() bool {
	limit := o.mode().Limit
	return limit.Kind == knowledge.Exact && int64(o.running) >= limit.N
}

// poolOf returns the pool that runs a group's tasks.
func (m *machine) poolOf(group value) value {
	if parent := m.object(group).link; parent.kind == reference {
		return parent
	}
	return group
}

func (m *machine) submit(c *rowCall) (known bool) {
	group := m.handle(c)
	v := m.poolOf(group)
	p := m.object(v)
	task := m.task(c, group)
	if task == nil || c.Waits || p.escaped && m.object(group).escaped && !slices.ContainsFunc(task, m.holdsSync) {
		return false
	}
	mode := p.mode()
	if mode.Limit.Kind == knowledge.Exact && !m.mayProceed() {
		return true
	}
	m.usageOf(p).name(c.in.Text)
	m.sends = m.sends || mode.Limit.Kind == knowledge.Exact
	full := p.isBusy() && mode.Backlog.Kind == knowledge.Exact && int64(p.count-p.running) >= mode.Backlog.N
	switch {
	case p.closed && p.library.AfterStop != knowledge.Runs:
		m.cut(Unclear)
	case !full:
		m.proceed(false)
		m.start(c, group, task)
	case (c.Try || mode.WhenFull == knowledge.Rejects) && c.Result(knowledge.Future) < 0:
		m.trouble(event{action: Rejects, at: m.here(c.in)})
		m.finish(c.refusal(failed)...)
	case mode.WhenFull == knowledge.Blocks && !c.Try:
		m.block(wait{action: Submits, at: m.here(c.in), object: v, on: []value{v}})
	default:
		m.cut(Unclear)
	}
	return true
}

// task returns the function that a submit runs, followed by its arguments, or nil if there are several.
func (m *machine) task(c *rowCall, group value) []value {
	fn := c.arg(c.Task)
	if own, ok := m.object(m.poolOf(group)).get(int32(knowledge.Function)); ok {
		return []value{own, fn}
	}
	if o := m.as(fn, list); o != nil {
		if len(o.items) != 1 {
			return nil
		}
		fn = o.items[0]
	}
	switch lifetime, ok := m.object(group).get(int32(knowledge.Lifetime)); {
	case !c.TaskCtx:
		return []value{fn}
	case ok:
		// Whether a failure or a timeout ends the task's context depends on options that are not followed.
		return []value{fn, m.derive(lifetime, c.in, true)}
	}
	return []value{fn, m.derive(c.arg(c.Ctx), c.in, true)}
}

func (m *machine) start(c *rowCall, group value, task []value) {
	in := plainCall
	if c.Fallible {
		in = fallibleCall
	}
	g := m.spawn(call{in: in, args: task}, c.in)
	g.group, g.fallible = group, c.Fallible
	p := m.edit(m.poolOf(group))
	if g.queued = p.isBusy(); !g.queued {
		p.running++
	}
	if p.count++; group != m.poolOf(group) {
		m.edit(group).count++
	}
	m.record(event{action: Adds, at: g.at, object: group, n: 1})
	if c.Result(knowledge.Future) >= 0 {
		g.future = m.allocate(object{kind: pool, made: g.at, library: c.Library, link: zero, err: zero, count: 1})
	}
	m.finish(c.results(knowledge.Future, g.future)...)
}

// dequeue starts a task once its pool has a free place and no earlier task waits for it.
func (m *machine) dequeue() {
	v := m.poolOf(m.g.group)
	earlier := slices.ContainsFunc(m.state.goroutines[:m.index], func(g *goroutine) bool { return g.queued && m.poolOf(g.group) == v })
	if earlier || m.object(v).isBusy() {
		m.block(wait{at: m.g.at, on: []value{v}})
		return
	}
	m.proceed(true)
	m.edit(v).running++
	m.editGoroutine().queued = false
}

// endTask does what a library does when a task returns.
func (m *machine) endTask(result value) {
	g := m.g
	if g.group.kind != reference {
		return
	}
	err := zero
	if g.fallible {
		if err = m.resolve(result); g.troubled && !err.isZero() {
			err = failed // it is most likely the same failure, wrapped
		}
		err = m.settle(err)
	}
	p := m.poolOf(g.group)
	m.edit(p).running--
	for _, v := range slices.Compact([]value{p, g.group, g.future}) {
		if v.kind != reference {
			continue
		}
		o := m.edit(v)
		if o.count--; err.kind == failure && (v != p || v == g.group) {
			if o.err = err; o.ctx.isObject() {
				m.edit(o.ctx).closed = true
			}
		}
	}
	m.record(event{action: Adds, at: g.at, object: g.group, n: -1})
}

// join waits for a pool's or group's tasks, or stops the pool.
func (m *machine) join(c *rowCall) {
	v := m.handle(c)
	o := m.object(v)
	m.usageOf(o).name(c.in.Text)
	switch {
	case c.Discards && o.count > o.running:
		m.cut(Unclear)
		return
	case o.count > 0 && (c.Verb == knowledge.Wait || c.Waits):
		w := wait{action: Waits, at: m.here(c.in), object: v, on: []value{v}}
		if o.touched || o.escaped && o.library.Mode != nil || len(c.args) > 0 { // an argument limits the wait
			w.lasts = untilOutside
		}
		m.block(w)
		return
	}
	m.proceed(true)
	m.record(event{action: Waits, at: m.here(c.in), object: v})
	err := o.err
	if o.escaped {
		err, m.editGoroutine().unseen = m.newOutcome(m.here(c.in)), true
	}
	if o.ctx.isObject() {
		m.edit(o.ctx).closed = true
	}
	if c.Verb == knowledge.Stop {
		m.edit(v).closed = true
	}
	results := c.results(knowledge.Failure, err)
	if i := c.Result(knowledge.Future); i >= 0 {
		results[i] = v
	}
	m.finish(results...)
}

// count changes a wait group's count.
func (m *machine) count(c *rowCall, by value) {
	v := m.handle(c)
	if by.kind != integer {
		m.escape(v)
		m.edit(v).touched = true
		m.finish()
		return
	}
	// A goroutine that counts itself in may do so after the wait.
	if by.n > 0 && m.g.id != 0 && m.object(v).count == 0 && !m.mayProceed() {
		return
	}
	e := event{action: Adds, at: m.here(c.in), object: v, n: by.n}
	o := m.edit(v)
	m.usageOf(o).name(c.in.Text)
	if o.count += by.n; o.count < 0 && !o.escaped {
		if m.isInGuessedLoop() {
			m.cut(HiddenCount)
			return
		}
		m.panics(NegativeCount, e)
		return
	}
	o.count = max(o.count, 0)
	m.record(e)
	m.finish()
}
