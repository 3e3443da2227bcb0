package flow

import (
	"cmp"
	"maps"
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

// A rowCall is a call of a function that the tables describe.
type rowCall struct {
	*Event
	args    []Value // without the receiver
	results []Value
}

func (c *rowCall) arg(n int) Value {
	if n < 1 || n > len(c.args) {
		return Value{}
	}
	return c.args[n-1]
}

func (c *rowCall) give(role knowledge.Result, v Value) {
	if i := c.Row.Result(role); i >= 0 {
		c.results[i] = v
	}
}

func (c *rowCall) resultType(i int) string {
	if slots := c.Instr().Results; 0 <= i && i < len(slots) {
		return slots[i].Type
	}
	return ""
}

// library does what a row says.
func (m *machine) library(at Site, name string, row *knowledge.Call, method bool, args []Value) []Value {
	c := &rowCall{Event: &Event{Site: at, Verb: row.Verb, Row: row, Name: name}, args: args}
	c.results = make([]Value, max(len(row.Results), len(at.Instr().Results), 1))
	switch {
	case method:
		c.On, c.args = args[0], args[1:]
	case row.Shared:
		c.On = m.sharedPool(at, row).value()
	default:
		c.On = c.arg(row.On)
	}
	c.On = m.each(c.On, func(o *Object) Value {
		if o = unboxed(o); row.Library != nil && o.Handle == nil && o.Kind != Future {
			o.Handle = newHandle(at, row)
		}
		return o.value()
	})
	c.Arg, c.Ctx = c.arg(row.Task), c.arg(row.Ctx)
	switch {
	case row.Verb == 0:
	case row.Verb <= knowledge.Measure:
		m.poolRow(c)
	case row.Verb <= knowledge.Pop:
		m.syncRow(c)
	case row.Verb <= knowledge.Copy:
		m.contextRow(c)
	case row.Verb <= knowledge.TurnOn:
		m.programRow(c)
	case row.Verb <= knowledge.Poll:
		m.hand(c)
	default:
		m.injectionRow(c)
	}
	return c.results
}

// foreign treats the call as one that has no row.
func (m *machine) foreign(c *rowCall) {
	copy(c.results, m.opaque(c.Site, &summary.Instr{Name: c.Name, Mods: summary.Foreign}, c.args))
}

func newHandle(at Site, row *knowledge.Call) *Handle {
	return &Handle{Library: at.Frame.Outline.Library(row), Settings: map[knowledge.Key]Value{}}
}

func (m *machine) sharedPool(at Site, row *knowledge.Call) *Object {
	lib := row.Library
	if m.shared[lib] == nil {
		m.shared[lib] = m.object(Site{}, Library, "")
		m.shared[lib].Handle = newHandle(at, row)
		m.shared[lib].Shared = true
	}
	return m.shared[lib]
}

// handle makes the pool or group that the call returns.
func (m *machine) handle(c *rowCall) *Object {
	o := m.object(c.Site, Library, c.resultType(0))
	o.Handle, o.Of = newHandle(c.Site, c.Row), c.On.Only()
	if o.Of != nil && o.Of.Library != nil {
		o.Library = o.Of.Library // the caller may not import the library, and so not know its version
	}
	if c.Verb == knowledge.Subpool && o.Of != nil {
		maps.Copy(o.Settings, o.Of.Settings)
	}
	m.configure(c, o)
	if ctx := o.Settings[knowledge.Lifetime].Only(); ctx != nil && c.Verb == knowledge.Create && lastsForGood(ctx) {
		o.Library = cmp.Or(o.Library.Attached, o.Library)
	}
	m.probeRejection(c.Site, o)
	c.Made = o
	o.Events = append(o.Events, m.emit(c.Event))
	if c.Verb == knowledge.Create {
		for i := range c.results {
			c.results[i] = zero // a constructor fails only on bad arguments
		}
	}
	c.give(knowledge.Handle, o.value())
	c.give(knowledge.GroupCtx, m.context(c.Site, Context{Parents: c.Ctx.Objects, Cancelable: true, Group: o}).value())
	return o
}

// lastsForGood reports whether a context that can end was made at start-up, for the whole program.
func lastsForGood(ctx *Object) bool {
	return ctx.Kind == Ctx && ctx.Cancelable && ctx.Made.Thread().Kind == Startup && !ctx.Made.InLoop()
}

// probeRejection notes whether the pool's handler of rejected work runs that work itself.
func (m *machine) probeRejection(at Site, pool *Object) {
	handler := pool.Settings[knowledge.OnReject]
	if len(handler.Objects) == 0 {
		return
	}
	task := m.object(at, Closure, "")
	task.Callable = &Callable{Func: new(summary.Instr)}
	m.applyAll(at, handler, []Value{{}, task.value()}, knowledge.AtMostOnce)
	if slices.ContainsFunc(task.Calls, func(call Site) bool { return call.Frame != nil }) {
		pool.Settings[knowledge.RunsRejected] = number(1)
	}
}

func (m *machine) configure(c *rowCall, o *Object) {
	for _, set := range c.Row.Sets {
		v := c.arg(set.Arg)
		switch {
		case set.Arg == 0:
			v = number(1)
		case set.Arg > len(c.args) || v.IsZero() && c.isVariadic(set.Arg):
			continue
		case set.Field != "" && v.IsZero():
		case set.Field != "":
			if v = m.elements(v); len(v.Objects) == 0 || v.Objects[0].Open {
				o.Settings[knowledge.Hidden] = nonZero
			}
			v = m.each(v, func(config *Object) Value {
				return m.load(m.kid(config, set.Field), summary.Slot{Class: summary.Number})
			})
		case v.Only() != nil && v.Only().Kind == List:
			v = m.elements(v).arrived()
		}
		o.Settings[set.Key] = v
	}
	if c.Row.Options > 0 {
		m.applyOptions(c, o, c.arg(c.Row.Options))
	}
}

// isVariadic reports whether the argument is a nil list rather than a number.
func (c *rowCall) isVariadic(n int) bool { return c.Row.Variadic && n == len(c.args) }

func (m *machine) applyOptions(c *rowCall, o *Object, list Value) {
	options := m.elements(list)
	if !list.IsZero() && options.Lit != NonZero && options.Lit != nothing {
		o.Settings[knowledge.Hidden] = nonZero
	}
	for _, option := range options.Objects {
		if option.Kind != Option {
			o.Settings[knowledge.Hidden] = nonZero
			continue
		}
		for key, v := range option.Settings {
			if made := option.Made; made.Thread() == c.Thread() && !made.Dominates(c.Site) {
				v = Value{} // it is passed on some paths only
			}
			o.Settings[key] = v
		}
	}
}

func (m *machine) poolRow(c *rowCall) {
	switch c.Verb {
	case knowledge.Create, knowledge.Subpool, knowledge.NewGroup:
		m.handle(c)
	case knowledge.Option:
		o := m.object(c.Site, Option, "")
		o.Handle = &Handle{Settings: map[knowledge.Key]Value{}}
		m.configure(c, o)
		c.results[0] = o.value()
	case knowledge.Configure:
		for _, o := range c.On.Objects {
			m.configure(c, o)
			o.Type = cmp.Or(c.resultType(0), o.Type)
		}
		m.emit(c.Event)
		c.give(knowledge.Handle, c.On)
	case knowledge.Submit:
		m.submit(c)
	case knowledge.Measure:
		m.emit(c.Event)
		c.results[0] = m.unknownCount(c)
	case knowledge.Acquire, knowledge.Release:
		c.Arg = c.arg(c.Row.Weight)
		m.emit(c.Event)
		if ctx := c.Ctx.Only(); ctx != nil && ctx.NeverEnds() {
			c.give(knowledge.Rejection, zero)
		}
	default:
		m.emit(c.Event)
		m.future(c)
	}
}

func (m *machine) unknownCount(c *rowCall) Value {
	if slots := c.Instr().Results; len(slots) > 0 && slots[0].Class == summary.Bool {
		return Value{Marks: Flag}
	}
	return Value{Marks: Counter}
}

func (m *machine) future(c *rowCall) {
	if i := c.Row.Result(knowledge.Future); i >= 0 {
		c.Made = m.object(c.Site, Future, c.resultType(i))
		c.results[i] = c.Made.value()
	}
}

func (m *machine) submit(c *rowCall) {
	m.emit(c.Event)
	m.future(c)
	c.give(knowledge.Handle, c.On)
	var settings map[knowledge.Key]Value
	if o := c.On.Only(); o != nil {
		settings = o.Settings
	}
	var args []Value
	if c.Row.TaskCtx {
		parents := slices.Concat(c.Ctx.Objects, settings[knowledge.Lifetime].Objects)
		args = []Value{m.context(c.Site, Context{Parents: parents, Detached: c.Row.Detaches, Cancelable: true, TaskOf: c.pool()}).value()}
	}
	task := c.Arg
	if fn, ok := settings[knowledge.Function]; ok {
		task, args = fn, []Value{c.Arg}
	}
	if c.Row.Recover > 0 {
		c.Ctx = c.arg(c.Row.Recover)
	}
	m.start(c.Event, Task, task, args...)
}

func (m *machine) syncRow(c *rowCall) {
	switch c.Verb {
	case knowledge.Spawn:
		m.start(m.emit(c.Event), Goroutine, c.Arg)
	case knowledge.Once:
		m.onceDo(c)
	case knowledge.OnceFunc:
		o := m.object(c.Site, Closure, "")
		o.Callable = &Callable{once: &once{task: c.Arg}}
		o.hold(c.Arg)
		c.results[0] = o.value()
	case knowledge.Inline:
		m.applyAll(c.Site, m.elements(c.Arg), nil, c.Row.Repeats)
		if c.Row.Repeats == knowledge.Channel { // it sleeps between the runs
			m.emit(&Event{Site: c.Site, Verb: knowledge.Throttle, Name: c.Name})
		}
	case knowledge.Atomic:
		c.results[0] = m.unknownCount(c)
		m.emit(c.Event)
	case knowledge.Throttle:
		c.results[0] = Value{Marks: Counter}
		m.emit(c.Event)
	case knowledge.Put, knowledge.Get:
		m.container(c)
	case knowledge.NewKeyQueue:
		c.results[0] = asQueue(m.object(c.Site, Memory, c.resultType(0))).value()
	case knowledge.Push:
		m.push(c.Event)
	case knowledge.Pop:
		m.pop(c.Event)
		c.results[0] = m.each(c.On, func(list *Object) Value { return m.job(c.Site, list) })
	default:
		if c.Arg = c.arg(1); c.Verb == knowledge.Count && c.Arg.Lit == Number && c.Arg.N < 0 {
			c.Verb, c.Arg = knowledge.Done, Value{}
		}
		m.emit(c.Event)
	}
}

// onceDo runs the function of a sync.Once. One that makes nothing may be reached from several places, and counts at each.
func (m *machine) onceDo(c *rowCall) {
	o := c.On.Only()
	if o == nil {
		o = new(Object)
	}
	if o.Handle == nil {
		o.Handle = new(Handle)
	}
	if o.done {
		spokenFor(c.Arg)
		return
	}
	events := len(c.Thread().Events)
	o.done = true
	m.once(c.Site, c.Arg, o)
	o.done = !endsSomething(c.Thread().Events[events:])
}

func endsSomething(events []*Event) bool {
	return slices.ContainsFunc(events, func(e *Event) bool {
		return e.Is(knowledge.Close, knowledge.Stop, knowledge.Release, knowledge.Receive, knowledge.Done, knowledge.Write)
	})
}

// container keeps what is put in a sync.Map or an atomic pointer.
func (m *machine) container(c *rowCall) {
	c.results[0] = m.each(c.On, func(o *Object) Value {
		cell := m.kid(o, anyKey)
		if c.Verb == knowledge.Put {
			v := c.arg(len(c.args))
			m.add(cell, v)
			if len(c.args) > 1 {
				markSeveral(c.Site, cell, v)
			}
		}
		return cell.content.arrived().vague(Flag)
	})
	if len(c.results) > 1 {
		c.results[1] = Value{Marks: Flag | Member}
	}
	if c.Verb == knowledge.Put && len(c.On.Objects) == 0 {
		m.escape(c.arg(len(c.args)))
	}
}

func (m *machine) contextRow(c *rowCall) {
	switch c.Verb {
	case knowledge.Background:
		c.results[0] = m.context(c.Site, Context{Background: true}).value()
	case knowledge.Derive, knowledge.Detach:
		m.derive(c)
	case knowledge.Ended, knowledge.Cause:
		m.use(c.Site, c.Name, summary.HonoursCtx, contextsIn([]Value{c.On}))
		c.results[0] = Value{Marks: Ended}
		if c.Verb == knowledge.Ended {
			c.results[0] = m.each(c.On, m.signal)
		} else if done := c.Frame.chosenCase(c.Block()); done != nil && done.On.Only() != nil && done.On.Only().Kind == Signal {
			c.results[0].Lit = NonZero
		}
	case knowledge.RequestContext:
		c.results[0] = m.each(c.On, func(o *Object) Value { return m.contextOf(c.Site, o) })
	default:
		c.results[0] = m.each(c.On, func(o *Object) Value { return m.requestRow(c, o) })
	}
}

func (m *machine) derive(c *rowCall) {
	cancelable := c.Row.Result(knowledge.Cancel) >= 0
	ctx := m.context(c.Site, Context{Parents: c.Ctx.Objects, Detached: c.Verb == knowledge.Detach, Cancelable: cancelable, oneParent: true})
	c.results[0] = ctx.value()
	if cancelable {
		cancel := m.object(c.Site, Closure, "")
		cancel.Callable = &Callable{cancels: ctx}
		c.give(knowledge.Cancel, cancel.value())
	}
}

func (m *machine) signal(of *Object) Value {
	o := m.kid(of, "Done()")
	o.Kind, o.Of = Signal, of
	return o.value()
}

func (m *machine) requestRow(c *rowCall, o *Object) Value {
	switch typeName := c.resultType(0); {
	case o.Channel != nil: // the front of a list
		element := m.object(c.Site, Memory, typeName)
		value := m.kid(element, knowledge.ListValueField)
		value.content, value.set = m.job(c.Site, o), true
		return element.value().vague(Counter)
	case o.Kind != Request:
	case c.Verb == knowledge.Keep:
		o.Serves.keepsRequest = true
	case c.Verb == knowledge.Borrow && c.returnsBytes():
		bytes := m.object(c.Site, Borrowed, "")
		bytes.Of = o
		return bytes.value().vague(0)
	case knowledge.FrameworkOf(typeName) != nil:
		part := m.part(c.Site, o, typeName)
		part.Copied = part.Copied || c.Verb == knowledge.Copy
		return part.value()
	}
	return Value{}
}

// returnsBytes tells the instances of a generic getter that return strings from those that parse them.
func (c *rowCall) returnsBytes() bool {
	slots := c.Instr().Results
	return len(slots) > 0 && (slots[0].Class == summary.Text || slots[0].Class == summary.List)
}

func (m *machine) programRow(c *rowCall) {
	switch n := c.arg(1); c.Verb {
	case knowledge.NewApp:
		m.Apps[pathOf(c.Name)] = true
		if !n.IsZero() && slices.ContainsFunc(m.elements(n).Objects, func(o *Object) bool { return o.Open || o.blurred || o.base != nil }) {
			delete(m.Apps, pathOf(c.Name))
		}
	case knowledge.LimitConns:
		if n.Lit == Number && n.N > 0 {
			m.ConnCaps = append(m.ConnCaps, ConnCap{Site: c.Site, N: n.N, Database: true})
		}
	case knowledge.TurnOn:
		if !n.IsZero() {
			m.Switches[c.Name] = nonZero
		}
	default:
		for _, arg := range c.args {
			m.escape(arg)
		}
		if m.Switches[c.Row.Unless].IsNonZero() {
			c.Verb = knowledge.StopServing
		}
		m.emit(c.Event)
		m.register(c)
		m.endServing(c)
		if c.Row.Ctx > 0 {
			m.derive(c)
		}
	}
}

// endServing adds what a call that serves does by itself before it returns.
func (m *machine) endServing(c *rowCall) {
	if c.Row.Signals {
		m.emit(&Event{Site: c.Site, Verb: knowledge.AwaitSignal, Name: c.Name})
	}
	if c.Row.Waits {
		m.emit(&Event{Site: c.Site, Verb: knowledge.StopServing, Name: c.Name})
	}
}
