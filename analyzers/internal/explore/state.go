package explore

import (
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/flow"
	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

// A state is one moment of a run. States share their parts: each part has the
// epoch of the move that made it, and a move copies any other before it writes.
type state struct {
	goroutines []*goroutine // the caller first, until it returns
	heap       []*object    // the world first
	history
	epoch, heapEpoch uint32
}

// A history is how a state was first reached. It plays no part in telling states apart.
type history struct {
	last      *event
	troubles  int8                     // the failures, cancellations and timeouts so far
	mishaps   [mostMishaps]summary.Pos // where they were
	delegated bool                     // a goroutine in trouble called code that may synchronise out of sight
	owns      bool                     // something to wait for has been made
	started   int32                    // the goroutines so far
	decided   uint64                   // the decisions that were consulted, by their order
	guessed   bool                     // a function out of sight was taken for an iterator, or a sleep for nothing
	zeroSize  *site                    // a division gave a size of 0
}

// world is the object that stands for every context from out of sight, and keeps what is known of the variables there.
var world = value{kind: reference}

type goroutine struct {
	*birth
	top      *frame
	parked   bool   // before a step that others can affect
	queued   bool   // it is a task that its pool has yet to start
	group    value  // what counts it, if a library does
	future   value  // what yields its outcome
	locks    []lock // that it holds
	fallible bool   // its result is an error that the library keeps
	troubled bool   // something failed or ended on it
	unseen   bool   // since it last started a goroutine, it called code that may have waited
	epoch    uint32
}

type lock struct {
	mutex  value
	shared bool
}

// A birth says how a goroutine was started.
type birth struct {
	id     int32 // 0 for the caller
	at     *site // nil for the caller
	parent *birth
	many   bool // by a loop or a pool
}

// A site is an instruction, with the calls and go statements that led to it.
type site struct {
	code   *code
	in     *summary.Instr
	caller *site
}

func (s *site) place() flow.Place { return s.code.place(s.in.Pos) }

// A frame is one call of a function. One without code stands for a library that calls a function, or for the start of a goroutine.
type frame struct {
	code      *code
	block, pc int32
	regs      []value // and after them the turns that each loop has made
	pending   []call  // its deferred calls
	unwinding bool    // it is making them
	returning bool    // it has reached a return
	repeats   int32   // how often its last pending call is still to be made
	caller    *frame
	from      *site
	depth     int32
	epoch     uint32
}

// A call is a callee with its arguments.
type call struct {
	in   *summary.Instr
	row  *knowledge.Call
	args []value
}

type objectKind uint8

const (
	variables objectKind = iota // a struct, or a single variable at key 0
	list
	channel
	closure
	box     // a value of a named type in an interface
	outcome // an error that may or may not be nil, until something tests it
	context
	pool // or a group, future or semaphore
	option
)

// An object is a thing on the heap. A struct that a library's row acts on gets a pool's fields.
type object struct {
	kind objectKind
	made *site

	keys  []int32 // of the items of a struct, in order
	items []value // fields, elements, buffered values or captured variables
	link  value   // what a struct is a copy of, a context's parent, a group's pool, a boxed value, or an outcome
	typ   string

	escaped  bool // code out of sight can reach it
	touched  bool // such code may have assigned to it
	closed   bool // or ended, stopped or done
	expires  bool // a context with a deadline
	waitable bool // a variable of a library's type, such as a wait group

	count    int32 // of tasks or goroutines that have not ended, or of permits that are held
	running  int32
	capacity value // of a channel, unknown if it never fills; what a list's length came from
	library  *knowledge.Library
	ctx, err value // of a group

	epoch uint32
}

func (o *object) get(key int32) (v value, set bool) {
	if o.kind == list {
		return o.items[key], true
	}
	if i, ok := slices.BinarySearch(o.keys, key); ok {
		return o.items[i], true
	}
	return zero, false
}

func (o *object) put(key int32, v value) {
	if o.kind == list {
		o.items[key] = v
	} else if i, ok := slices.BinarySearch(o.keys, key); ok {
		o.items[i] = v
	} else {
		o.keys, o.items = slices.Insert(slices.Clip(o.keys), i, key), slices.Insert(o.items, i, v)
	}
}

// A cursor is a state, with the goroutine that is moving in it.
type cursor struct {
	state *state
	index int
	g     *goroutine
	f     *frame // its top
}

func (c *cursor) turnTo(index int) {
	c.index, c.g = index, c.state.goroutines[index]
	c.f = c.g.top
}

func (m *machine) editState() *state {
	if m.state.epoch != m.epoch {
		s := *m.state
		s.goroutines, s.epoch = append(make([]*goroutine, 0, len(s.goroutines)+1), s.goroutines...), m.epoch
		m.state = &s
	}
	return m.state
}

func (m *machine) editGoroutine() *goroutine {
	if m.g.epoch != m.epoch {
		g := *m.g
		g.epoch = m.epoch
		m.g, m.editState().goroutines[m.index] = &g, &g
	}
	return m.g
}

func (m *machine) editFrame() *frame {
	if m.f.epoch != m.epoch {
		f := *m.f
		f.regs, f.epoch = slices.Clone(f.regs), m.epoch
		m.setTop(&f)
	}
	return m.f
}

func (m *machine) setTop(f *frame) { m.f, m.editGoroutine().top = f, f }

func (m *machine) editHeap() *state {
	s := m.editState()
	if s.heapEpoch != m.epoch {
		s.heap, s.heapEpoch = append(make([]*object, 0, len(s.heap)+4), s.heap...), m.epoch
	}
	return s
}

func (m *machine) object(v value) *object { return m.state.heap[v.n] }

// as returns the object that v refers to if it is of the kind, and otherwise nil.
func (m *machine) as(v value, kind objectKind) *object {
	if v.kind == reference && m.object(v).kind == kind {
		return m.object(v)
	}
	return nil
}

func (m *machine) edit(v value) *object {
	o := m.object(v)
	if o.epoch != m.epoch {
		clone := *o
		clone.items, clone.epoch = slices.Clone(o.items), m.epoch
		o = &clone
		m.editHeap().heap[v.n] = o
	}
	return o
}

func (m *machine) allocate(o object) value {
	o.epoch = m.epoch
	s := m.editHeap()
	s.heap = append(s.heap, &o)
	return value{kind: reference, n: int32(len(s.heap) - 1)}
}

func (f *frame) get(r summary.Reg) value {
	if r < 0 {
		return f.code.consts[-r-1]
	}
	return f.regs[r]
}

func (f *frame) values(regs []summary.Reg) []value {
	values := make([]value, len(regs))
	for i, r := range regs {
		values[i] = f.get(r)
	}
	return values
}

func (m *machine) set(r summary.Reg, v value) {
	if r > 0 {
		m.editFrame().regs[r] = v
	}
}

// eachLive visits the values that the goroutine may still use.
func (g *goroutine) eachLive(visit func(value)) {
	visit(g.group)
	visit(g.future)
	for f := g.top; f != nil; f = f.caller {
		for _, c := range f.pending {
			for _, arg := range c.args {
				visit(arg)
			}
		}
		if f.code == nil {
			visit(f.regs[0])
			continue
		}
		pc := f.pc
		if f != g.top && !f.unwinding {
			pc++ // the callee has the arguments
		}
		for _, r := range f.code.liveAt(f.block, pc) {
			visit(f.regs[r])
		}
	}
}

// eachHeld visits the values that the object holds.
func (o *object) eachHeld(visit func(value)) {
	for _, v := range o.items {
		visit(v)
	}
	visit(o.link)
	visit(o.ctx)
	visit(o.err)
}
