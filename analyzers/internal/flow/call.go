package flow

import (
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

// anyTargets is how many values one call is followed into, even if they share their code.
const anyTargets = 12

// call runs a call, of any form, and returns its results.
func (m *machine) call(at Site, in *summary.Instr, args []Value) []Value {
	switch {
	case in.Mods&summary.Dynamic == 0:
		return m.named(at, in, args, knowledge.AtMostOnce)
	case in.Mods&summary.Yield != 0 && !slices.ContainsFunc(args[0].Objects, isClosure):
		return m.applyAll(at, args[1], nil, knowledge.Query) // the body of a range over an iterator
	}
	if results := m.applyAll(at, args[0], args[1:], knowledge.AtMostOnce); results != nil {
		return results
	}
	return m.opaque(at, in, args[1:])
}

func isClosure(o *Object) bool { return o.Kind == Closure }

// applyAll calls each function that the value may be. It returns nil if none is in sight.
func (m *machine) applyAll(at Site, fns Value, args []Value, repeats knowledge.Repeats) (results []Value) {
	return m.eachTarget(at, fns, func(fn *Object) []Value {
		if fn = unboxed(fn); fn.Kind != Closure {
			return nil
		}
		return append([]Value{}, m.apply(at, fn, args, repeats)...)
	})
}

// eachTarget joins the results of the targets for which run returns any, even an empty list.
func (m *machine) eachTarget(at Site, targets Value, run func(*Object) []Value) (results []Value) {
	vague := false
	skipped := targets.Marks&overflowed != 0
	for i, target := range targets.Objects {
		if i >= anyTargets && !target.bringsCode(targets.Objects[:i]) {
			skipped = true
			continue
		}
		switch more := run(target); {
		case more == nil:
			vague = true
		case results == nil:
			results = more
		default:
			for i := range min(len(results), len(more)) {
				results[i] = results[i].or(more[i])
			}
		}
	}
	if skipped {
		m.cutOff(at, "the call may go to many values, and only one of each function or type was followed")
		m.emit(&Event{Site: at, Verb: knowledge.Unseen, MayWait: true})
		vague = true
	}
	for i := range results {
		if vague {
			results[i] = results[i].vague(0)
		}
	}
	return results
}

func (m *machine) apply(at Site, fn *Object, args []Value, repeats knowledge.Repeats) []Value {
	fn.Calls = append(fn.Calls, at)
	switch {
	case fn.cancels != nil:
		m.emit(&Event{Site: at, Verb: knowledge.Close, On: fn.cancels.value()})
		return nil
	case fn.once != nil:
		if events := len(at.Thread().Events); !fn.once.done {
			fn.once.done = true
			fn.once.results = m.once(at, fn.once.task, fn)
			fn.once.done = len(fn.once.results) > 0 || !endsSomething(at.Thread().Events[events:])
		}
		return fn.once.results
	case fn.Func.Mods&summary.Bound != 0:
		return m.named(at, fn.Func, slices.Concat(fn.Captured, args), repeats)
	case len(fn.Captured) == 0:
		return m.named(at, fn.Func, args, repeats)
	}
	return m.enterCall(at, m.code(fn.Func.Name), args, fn.Captured, repeats)
}

// once runs a function for which keeper keeps the results.
func (m *machine) once(at Site, task Value, keeper *Object) []Value {
	t := at.Thread()
	outer := t.underOnce
	t.underOnce = true
	results := m.applyAll(at, task, nil, knowledge.AtMostOnce)
	t.underOnce = outer
	for _, v := range results {
		keeper.hold(v)
	}
	return results
}

// RunsOnce reports whether the site is under a sync.Once or the like.
func (s Site) RunsOnce() bool {
	for at := range s.History() {
		if at.Frame.runsOnce {
			return true
		}
	}
	return false
}

// named calls the function or method that the instruction names.
func (m *machine) named(at Site, in *summary.Instr, args []Value, repeats knowledge.Repeats) []Value {
	if in.Name == summary.CloseFunc {
		m.emit(&Event{Site: at, Verb: knowledge.Close, On: args[0]})
		return nil
	}
	if in.Mods&summary.Receiver != 0 && len(args) == 0 {
		return nil // a method expression that is called back with nothing in sight
	}
	if row := knowledge.Lookup(in.Name); row != nil && pathOf(in.Name) != at.Frame.Outline.Path {
		return m.library(at, in.Name, row, in.Mods&summary.Receiver != 0, args)
	}
	if in.Mods&summary.Invoke != 0 {
		results := m.eachTarget(at, args[0], func(o *Object) []Value { return m.method(at, o, summary.Last(in.Name), args[1:], 0) })
		if results != nil {
			return results
		}
	} else if in.Traits&summary.Recorded != 0 {
		return m.enterCall(at, m.code(in.Name), args, nil, repeats)
	}
	return m.opaque(at, in, args)
}

// method calls the object's method of that name. It returns nil if that is not in sight.
func (m *machine) method(at Site, o *Object, name string, args []Value, depth int) []Value {
	const deepestEmbedding = 4
	receiver := o.value()
	if o.Kind == Boxed {
		receiver = o.content
	}
	full := o.Type + "." + name
	outline := m.program.Outline(pathOf(o.Type))
	switch row := knowledge.Lookup(full); {
	case row != nil:
		return append([]Value{}, m.library(at, full, row, true, append([]Value{receiver}, args...))...)
	case o.Kind == Closure && knowledge.CallsReceiver(name):
		return append([]Value{}, m.apply(at, o, args, knowledge.AtMostOnce)...)
	case outline == nil:
		return nil
	}
	if traits := outline.TraitsOf(full); traits != 0 {
		call := &summary.Instr{Name: full, Traits: traits, Mods: summary.Receiver}
		return append([]Value{}, m.named(at, call, append([]Value{receiver}, args...), knowledge.AtMostOnce)...)
	}
	if t := outline.Type(o.Type); t != nil && depth < deepestEmbedding {
		for _, embed := range t.Embeds {
			inner := m.fieldValue(at, o, embed.Field, embed.Slot)
			if results := m.eachTarget(at, inner, func(o *Object) []Value { return m.method(at, o, name, args, depth+1) }); results != nil {
				return results
			}
		}
	}
	return nil
}

func (m *machine) fieldValue(at Site, o *Object, name string, slot summary.Slot) Value {
	return m.each(m.field(at, o, name, slot), func(cell *Object) Value { return m.load(cell, slot) })
}
