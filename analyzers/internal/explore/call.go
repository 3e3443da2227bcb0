package explore

import (
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

// A callee is a function as an instruction names it.
type callee struct {
	name   string
	mods   summary.Mods
	traits summary.Traits
	row    *knowledge.Call
}

func calleeOf(in *summary.Instr, row *knowledge.Call) callee {
	return callee{in.Name, in.Mods, in.Traits, row}
}

// call makes a call of any form. It enters a function, or finishes the call, or leaves it to be made again.
func (m *machine) call(c call) {
	switch {
	case c.in.Name == summary.CloseFunc:
		m.close(c.args[0], c.in)
	case c.in.Mods&summary.Dynamic != 0:
		m.apply(c.in, c.args[0], c.args[1:])
	default:
		m.named(c.in, calleeOf(c.in, c.row), c.args)
	}
}

// apply calls a function value.
func (m *machine) apply(in *summary.Instr, fn value, args []value) {
	if o := m.as(fn, box); o != nil {
		fn = o.link
	}
	o := m.as(fn, closure)
	switch {
	case fn.kind == canceller:
		m.cancel(fn, in)
	case fn.kind == unknown && m.origins[fn.sym].cancels:
		m.cancel(world, in)
	case fn.isZero():
		m.status = ended
	case o == nil:
		m.unseen(in, callee{mods: in.Mods}, args)
	case o.link.isObject(): // it runs another function, once
		m.once(fn, o.link, in)
	case o.made.in.Mods&summary.Bound != 0 || len(o.items) == 0:
		m.named(in, calleeOf(o.made.in, m.targetOf(o.made).row), slices.Concat(o.items, args))
	case m.targetOf(o.made).code == nil:
		m.unseen(in, callee{mods: in.Mods}, append([]value{fn}, args...))
	default:
		m.enter(m.targetOf(o.made).code, args, o.items)
	}
}

func (m *machine) named(in *summary.Instr, fn callee, args []value) {
	if fn.mods&summary.Receiver != 0 && len(args) == 0 {
		m.unseen(in, fn, args)
		return
	}
	if fn.mods&summary.Invoke != 0 {
		if method, receiver, ok := m.method(args[0], summary.Last(fn.name), 0); ok {
			fn, args = method, append([]value{receiver}, args[1:]...)
		}
	}
	if fn.row != nil {
		m.library(in, fn, args)
		return
	}
	if fn.mods&summary.Invoke == 0 && fn.traits&summary.Recorded != 0 {
		if c := m.code(fn.name); c != nil && (slices.ContainsFunc(args, m.holdsSync) || m.isWorthEntering(c, args)) {
			m.enter(c, args, nil)
			return
		}
	}
	m.unseen(in, fn, args)
}

// isWorthEntering reports whether a function that is given nothing to wait for may still make or return such a thing.
func (m *machine) isWorthEntering(c *code, args []value) bool {
	if m.constructs(c) {
		return m.f.depth < deepestConstructor
	}
	// A method of a struct that the run made may set it up.
	return c.Method && c.Traits&summary.Concurrent != 0 && args[0].kind == address && !m.object(args[0]).escaped && m.setsUp(c)
}

// deepestConstructor keeps a function that builds a whole service from being run down to its leaves.
const deepestConstructor = 4

// method finds the method of the value in an interface, and its receiver.
func (m *machine) method(v value, name string, depth int) (_ callee, receiver value, ok bool) {
	const deepestEmbedding = 4
	typeName := m.typeOf(v)
	if o := m.as(v, box); o != nil {
		v = o.link
	}
	if typeName == "" || depth > deepestEmbedding {
		return callee{}, v, false
	}
	fn := callee{name: typeName + "." + name, mods: summary.Receiver}
	if fn.row = knowledge.Lookup(fn.name); fn.row != nil {
		return fn, v, true
	}
	path, _ := summary.Split(typeName)
	outline := m.program.Outline(path)
	if outline == nil {
		return callee{}, v, false
	}
	if fn.traits = outline.TraitsOf(fn.name); fn.traits != 0 {
		if c := m.code(fn.name); c != nil && c.Params[0].Class == summary.Struct {
			v = m.copied(m.structAt(v))
		}
		return fn, v, true
	}
	if t := outline.Type(typeName); t != nil {
		for _, embed := range t.Embeds {
			inner := m.field(v, m.nameID(embed.Field))
			if inner.kind != address {
				continue
			}
			if embed.Slot.Class == summary.Struct {
				inner = m.allocate(object{kind: box, link: inner, typ: embed.Slot.Type})
			} else {
				inner = m.content(inner)
			}
			if fn, receiver, ok := m.method(inner, name, depth+1); ok {
				return fn, receiver, true
			}
		}
	}
	return callee{}, v, false
}

// The calls that a library makes of a function that it was given.
var (
	plainCall    = &summary.Instr{Op: summary.Call, Mods: summary.Dynamic}
	fallibleCall = &summary.Instr{Op: summary.Call, Mods: summary.Dynamic, Results: []summary.Slot{{Class: summary.Error, Use: summary.Kept}}}
)

// callBack stands in for a library that calls a function some times before it returns.
func (m *machine) callBack(times int32, fnAndArgs ...value) {
	if m.dry {
		m.status = refused
		return
	}
	m.proceed(false)
	m.setTop(&frame{
		regs: make([]value, 1), pending: []call{{in: plainCall, args: fnAndArgs}}, repeats: times - 1,
		caller: m.f, from: m.where(), depth: m.f.depth + 1, epoch: m.epoch,
	})
}

// iteratesOn reports whether what a callback just returned asks for the next item.
func (m *machine) iteratesOn(f *frame) bool {
	results := m.resultsOf(f.pending[0].args[0])
	switch {
	case summary.ErrorResult(results) >= 0:
		f.regs[0] = m.settle(f.regs[0])
		return f.regs[0].kind != failure
	case len(results) == 1 && results[0].Class == summary.Bool:
		return !f.regs[0].isZero()
	}
	return true
}

// iterated returns the results of the call that a frame from callBack stood in for.
func (m *machine) iterated(f *frame) []value {
	in := m.where().in
	results := m.guess(in, nil)
	if i := summary.ErrorResult(in.Results); i >= 0 {
		if last := m.settle(f.regs[0]); last.kind == failure {
			results[i] = last
		}
	}
	return results
}

// codeOf returns the record of a function value, or nil.
func (m *machine) codeOf(fn value) *code {
	if o := m.as(fn, closure); o != nil && o.made.in.Op == summary.Closure {
		return m.targetOf(o.made).code
	}
	return nil
}

func (m *machine) resultsOf(fn value) []summary.Slot {
	if c := m.codeOf(fn); c != nil {
		return c.Results
	}
	return nil
}

// once runs the function if this is the first time that the keeper is asked to.
func (m *machine) once(keeper, fn value, in *summary.Instr) {
	if m.object(keeper).closed {
		m.finish(m.guess(in, nil)...)
		return
	}
	if !m.dry {
		m.edit(keeper).closed = true
	}
	m.callBack(1, fn)
}

// isRecovering reports whether a deferred call of the goroutine would stop a panic.
func (m *machine) isRecovering() bool {
	for f := m.f; f != nil; f = f.caller {
		for _, pending := range f.pending {
			c := m.code(pending.in.Name)
			if pending.in.Mods&summary.Dynamic != 0 {
				c = m.codeOf(pending.args[0])
			}
			if f.code != nil && c != nil && slices.ContainsFunc(c.Instrs, func(in summary.Instr) bool { return in.Op == summary.Recover }) {
				return true
			}
		}
	}
	return false
}
