package explore

import (
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

// access runs an instruction that makes, reads or writes an object.
func (m *machine) access(in *summary.Instr) {
	f := m.f
	var x, v value
	if len(in.Args) > 0 {
		x = f.get(in.Args[0])
	}
	switch in.Op {
	case summary.Alloc:
		v = m.newVariable(in)
	case summary.MakeChan:
		v = m.newChannel(in, x)
	case summary.MakeList:
		v = m.newList(in, x)
	case summary.Closure:
		v = m.allocate(object{kind: closure, made: m.here(in), items: f.values(in.Args)})
	case summary.Field:
		v = m.field(x, f.code.names[f.pc])
	case summary.Elem:
		v = m.element(in, x)
	case summary.Load:
		if v = m.load(x, in); in.Mods&summary.Member != 0 {
			m.set(in.Dst+1, m.expression("in", x, zero))
		}
	case summary.Store:
		m.store(x, f.get(in.Args[1]), in)
	case summary.Tag:
		if v = x; x.kind != unknown || knowledge.IsLibraryType(in.Slot.Type) {
			v = m.allocate(object{kind: box, link: x, typ: in.Slot.Type})
		}
	case summary.Assert:
		v = m.assert(in, x)
	case summary.Len:
		v = m.measure(in, x)
	case summary.Slice:
		v = m.slice(in, x)
	case summary.Append:
		v = m.appended(in, x, f.get(in.Args[len(in.Args)-1]))
	}
	m.set(in.Dst, v)
}

func (m *machine) newVariable(in *summary.Instr) value {
	o := object{link: zero}
	if in.Slot.Class == summary.Struct {
		o.made, o.typ = m.here(in), in.Slot.Type
		if o.waitable = knowledge.IsLibraryType(in.Slot.Type); o.waitable {
			m.noteMade(o.made)
		}
	}
	return value{kind: address, n: m.allocate(o).n}
}

// structAt returns the struct that v is or points to, which it makes when it is first needed. It is unknown if v is.
func (m *machine) structAt(v value) value {
	if o := m.as(v, box); o != nil {
		v = o.link
	}
	if v.kind != address {
		return v
	}
	holder := m.object(v)
	content := m.content(v)
	if content.kind == reference {
		return content
	}
	inner := m.allocate(object{link: content, made: holder.made, escaped: holder.escaped, touched: holder.touched})
	if v.sym == 0 && holder.kind == variables {
		m.edit(inner).typ = holder.typ
	}
	m.edit(v).put(v.sym, inner)
	return inner
}

// content returns what an address holds.
func (m *machine) content(at value) value {
	o := m.object(at)
	v, set := o.get(at.sym)
	if !set && o.kind == variables && at.sym != 0 && o.link.kind == unknown {
		return m.part(m.part(o.link, fromField, at.sym), fromLoad, 0)
	}
	return v
}

func (m *machine) field(of value, name int32) value {
	switch of = m.structAt(of); {
	case m.as(of, variables) != nil:
		return value{kind: address, n: of.n, sym: name}
	case m.as(of, pool) != nil:
		return of // a library's pool embeds its core
	}
	return m.part(of, fromField, name)
}

func (m *machine) load(at value, in *summary.Instr) value {
	switch {
	case at.kind == unknown:
		return m.loadOutside(at, in)
	case at.kind != address:
		return at
	}
	v := m.content(at)
	if m.object(at).touched && !v.isObject() && (v.isZero() || in.Mods&summary.Volatile != 0) && in.Slot.Class != summary.Struct {
		return m.changedOutside(at, in)
	}
	if v.kind == unknown && v.sym != 0 && in.Slot.Class == summary.Error {
		return m.outsideError(v, in)
	}
	return m.copied(v)
}

// changedOutside returns the value of a variable that code out of sight may have set.
func (m *machine) changedOutside(at value, in *summary.Instr) value {
	if o := m.object(at); o.escaped && in.Slot.Class != summary.List || in.Mods&summary.Volatile != 0 || o.made == nil {
		return value{}
	}
	return m.intern(symbol{source: fromMerge, at: m.object(at).made.in, name: at.sym})
}

func (m *machine) loadOutside(at value, in *summary.Instr) value {
	v := m.part(at, fromLoad, 0)
	switch {
	case in.Slot.Class == summary.Struct:
		return at // so that its fields have the same names
	case m.assigned[at.sym] && !in.Slot.Class.Refers() || v.sym == 0:
		return value{}
	case in.Slot.Class == summary.Error:
		return m.outsideError(v, in)
	case knowledge.IsCancelFunc(in.Slot.Type):
		m.origins[v.sym].cancels = true
	}
	return v
}

// outsideError returns the outcome that a field of an item or a result holds, which is the same each time that it is read.
func (m *machine) outsideError(v value, in *summary.Instr) value {
	if !m.origins[v.sym].varies {
		return v
	}
	err, ok := m.object(world).get(v.sym)
	if !ok {
		err = m.newOutcome(m.here(&summary.Instr{Op: in.Op, Pos: m.f.code.Blocks[in.Block].Pos}))
		m.edit(world).put(v.sym, err)
	}
	return err
}

// copied returns a copy of a struct, and any other value as it is.
func (m *machine) copied(v value) value {
	o := m.as(v, variables)
	if o == nil {
		return v
	}
	clone := *o
	clone.items = slices.Clone(o.items)
	for i, item := range clone.items {
		clone.items[i] = m.copied(item)
	}
	return m.allocate(clone)
}

func (m *machine) store(at, v value, in *summary.Instr) {
	if at.kind != address {
		m.storeOutside(at, v)
		return
	}
	if m.dry && at.n < m.skipping.older {
		if v = m.merge(in, v, m.content(at)); v == m.content(at) {
			return
		}
	}
	if v = m.copied(v); m.object(at).escaped {
		m.escape(v)
	}
	m.edit(at).put(at.sym, v)
}

func (m *machine) storeOutside(at, v value) {
	m.escape(at)
	m.escape(v)
	if m.as(v, context) != nil && !m.object(world).touched {
		m.edit(world).touched = true
	}
	if at.kind == unknown && at.sym != 0 && !m.assigned[at.sym] && (m.g.id != 0 || m.isRepeating(-1)) {
		m.assigned[at.sym] = true
	}
}

func (m *machine) assert(in *summary.Instr, x value) value {
	v, ok := x, m.intern(symbol{source: fromAssertion, at: in})
	held := m.typeOf(x)
	switch {
	case x.isZero():
		ok = zero
	case in.Slot.Class == summary.Interface:
	case held != "" && in.Slot.Type != "":
		if ok = truth(held == in.Slot.Type); m.as(x, box) != nil {
			v = m.object(x).link
		}
	case m.as(x, outcome) != nil || x.kind == failure:
		v = value{}
	}
	if in.Mods&summary.Member != 0 {
		m.set(in.Dst+1, ok)
	}
	return v
}

// typeOf returns the name of the type that a value has or points to, or "".
func (m *machine) typeOf(v value) string {
	if v.kind == reference || v.kind == address && v.sym == 0 {
		return m.object(v).typ
	}
	return ""
}
