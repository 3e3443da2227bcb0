package flow

import (
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

// begin gives the thread a first frame that holds nothing but the call, and runs it.
func (m *machine) begin(t *Thread, outline *summary.Outline, call summary.Instr, args []Value, run func(Site) []Value) []Value {
	call.Op, call.Block, call.Dst, call.Twin, call.Args = summary.Call, 0, 0, 0, nil
	fn := &summary.Func{
		Regs: 1, Instrs: []summary.Instr{call},
		Blocks: []summary.Block{{End: 1, Idom: -1, Loop: -1, Returns: true}},
	}
	t.Top = &Frame{Code: &Code{Func: fn, Outline: outline}, Thread: t, turn: -1, blocks: []blockState{{live: true, skipper: -1}}}
	m.Threads = append(m.Threads, t)
	at := Site{t.Top, 0}
	for _, arg := range args {
		m.touch(at, arg)
	}
	results := run(at)
	t.Top.to = int32(len(t.Events))
	t.Top.spans = []span{{0, 0, t.Top.to}}
	for _, v := range results {
		returnTo(t.Top, v)
	}
	return results
}

func (m *machine) runFunc(t *Thread, c *Code, args, captured []Value) []Value {
	return m.begin(t, c.Outline, summary.Instr{Name: c.Name, Pos: c.Pos}, nil, func(at Site) []Value {
		return m.frame(at, c, args, captured, knowledge.AtMostOnce)
	})
}

// follow queues a thread that follows from the event, unless it would only repeat others. It runs
// later, when its parent has set up what it uses.
func (m *machine) follow(e *Event, kind ThreadKind, work []Value, run func(*Thread)) {
	t := &Thread{Kind: kind, Origin: e.Site, Start: e, signature: shapeOf(e.Instr(), work)}
	anywhere := threadKey{signature: t.signature, role: e.Thread().role()}
	here := anywhere
	here.from = m.localCall(e.Site)
	if pool := e.On.Only(); kind == Task && pool != nil && isSetUpEarlier(pool.Root(), e.Thread()) {
		here.pool = pool
	}
	cut := func(reason string) {
		e.Cut = true
		if m.cutOff(e.Site, reason); kind == Goroutine {
			m.loseSight(e.Site, work) // it may be the one that closes or stops what it has
		}
	}
	m.threads[here]++
	first := kind == Task && m.threads[here] == 1
	if m.threads[here] > alike || t.isRepeat() {
		cut("the goroutine or task repeats others that were followed")
		return
	}
	m.pending = append(m.pending, func() {
		if cost := m.threadCosts[anywhere]; cost > perThread && (!first || cost > perThread*forOffers) {
			cut("the goroutine or task is costly, and was followed often enough from other places")
			return
		}
		e.Threads = append(e.Threads, t)
		steps := m.Steps
		run(t)
		m.threadCosts[anywhere] += m.Steps - steps
	})
}

type threadKey struct {
	signature uint64
	role      role
	from      *summary.Instr
	pool      *Object
}

// localCall returns the innermost call, in the package being run, that leads to the site.
func (m *machine) localCall(site Site) *summary.Instr {
	for at := range site.Frame.Caller.Stack() {
		if at.Frame.Outline == m.local && at.Frame.Name != "" {
			return at.Instr()
		}
	}
	return nil
}

func (t *Thread) isRepeat() bool {
	const deepest, repeats = 8, 2
	depth, same := 0, 0
	for p := t.Parent(); p != nil; p = p.Parent() {
		if depth++; p.signature == t.signature {
			same++
		}
	}
	return depth > deepest || same >= repeats
}

// spawn runs a go statement.
func (m *machine) spawn(at Site, in *summary.Instr, args []Value) {
	e := m.emit(&Event{Site: at, Verb: knowledge.Spawn})
	if in.Mods&summary.Dynamic != 0 {
		spokenFor(args[0])
	}
	m.follow(e, Goroutine, args, func(t *Thread) {
		m.begin(t, at.Frame.Outline, *in, args, func(at Site) []Value { return m.call(at, in, args) })
	})
}

// start runs each function of the event's Arg as a thread of its own.
func (m *machine) start(e *Event, kind ThreadKind, task Value, args ...Value) {
	for _, fn := range m.elements(task).Objects {
		if fn.Kind != Closure {
			continue
		}
		spokenFor(fn.value())
		m.follow(e, kind, append([]Value{fn.value()}, args...), func(t *Thread) { m.runClosure(t, fn, args, knowledge.AtMostOnce) })
	}
}

// spokenFor keeps functions from being run as if nobody called them.
func spokenFor(fns Value) {
	for _, fn := range fns.Objects {
		if fn.Kind == Closure {
			fn.Calls = append(fn.Calls, Site{})
		}
	}
}

func (m *machine) runClosure(t *Thread, fn *Object, args []Value, repeats knowledge.Repeats) {
	m.begin(t, t.Origin.Frame.Outline, summary.Instr{Mods: summary.Dynamic, Pos: t.Origin.Instr().Pos}, args, func(at Site) []Value {
		return m.apply(at, fn, args, repeats)
	})
}

// handlerOf returns the code of a closure that serves requests, or nil.
func (m *machine) handlerOf(fn *Object) *Code {
	if fn.Func == nil {
		return nil
	}
	if c := m.code(fn.Func.Name); c != nil && c.Request != "" {
		return c
	}
	return nil
}

// callBack runs a closure that nothing in sight has called.
func (m *machine) callBack(fn *Object) {
	c := m.handlerOf(fn)
	switch {
	case len(fn.Calls) > 0 || fn.Func == nil:
	case c != nil:
		m.serveClosure(fn.Made, fn, frameworkOf(c.Request))
	case len(fn.Captured) > 0 || !m.hasRun(fn.Func.Name):
		t := &Thread{Kind: Callback, Origin: fn.Made, signature: shapeOf(fn.Func)}
		if !t.isRepeat() && m.mayWire(fn.Made, m.code(fn.Func.Name), fn.Captured) {
			m.runClosure(t, fn, nil, knowledge.AtMostOnce)
		}
	}
}

func (m *machine) hasRun(name string) bool {
	c := m.code(name)
	return c == nil || c.visited
}

// setUp notes a new struct whose methods may be called from out of sight.
func (m *machine) setUp(o *Object) {
	t := m.typeOf(o.Type)
	if t == nil {
		return
	}
	if len(t.Closers) > 0 {
		m.closable = append(m.closable, o)
	}
	if kind := o.Made.Thread().Kind; kind == Startup && len(m.instances[o.Type].Objects) == 0 && o.Made.Thread().Main {
		m.instances[o.Type] = o.value()
	}
	if len(t.Handlers)+len(t.Wirers) == 0 || o.Made.Thread().Entry().Kind == Serving {
		return
	}
	m.requests = append(m.requests, func() {
		for _, name := range t.Wirers {
			if c := m.code(name); c != nil && !o.copied {
				m.runFunc(&Thread{Kind: Startup, Origin: o.Made}, c, []Value{o.value()}, nil)
			}
		}
		for _, name := range t.Handlers {
			if c := m.code(name); c != nil && !o.copied {
				m.serve(o.Made, c, frameworkOf(c.Request), []Value{o.value()}, nil)
			}
		}
	})
}

// probeClosers runs the closing methods of a struct that was handed on, to see what they stop.
func (m *machine) probeClosers(o *Object) {
	if o.copied || !slices.ContainsFunc(o.Made.Frame.Events(), makesPool) && !o.Escaped || o.Owner() != nil {
		return
	}
	if o.Made.Thread().Entry().Kind != Serving && !o.IsExposed() {
		return
	}
	for _, name := range m.typeOf(o.Type).Closers {
		if c := m.code(name); c != nil {
			m.runFunc(&Thread{Kind: Callback, Origin: o.Made}, c, []Value{o.value()}, nil)
		}
	}
}

func makesPool(e *Event) bool { return e.Is(knowledge.Create, knowledge.Spawn) }

// IsExposed reports whether code that is not in sight can reach the object.
func (o *Object) IsExposed() bool {
	for h := range o.Holders() {
		if h.Escaped {
			return true
		}
	}
	return false
}

// Closer returns a closing method of a struct that holds the object, and that struct.
func (o *Object) Closer(program Program) (name string, owner *Object) {
	for h := range o.Holders() {
		path, _ := summary.Split(h.Type)
		if outline := program.Outline(path); outline != nil && h.Kind == Memory && h.Root().Made.Frame != nil && h.Root().Made.Thread() == o.Root().Made.Thread() {
			if t := outline.Type(h.Type); t != nil && len(t.Closers) > 0 {
				return t.Closers[0], h
			}
		}
	}
	return "", nil
}

func (m *machine) emit(e *Event) *Event {
	t := e.Thread()
	e.Seq, e.clock = len(t.Events), m.objects
	t.Events = append(t.Events, e)
	for _, o := range e.On.Objects {
		o.Events = append(o.Events, e)
	}
	return e
}
