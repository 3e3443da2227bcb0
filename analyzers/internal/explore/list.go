package explore

import (
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

// listMadeAt returns a list whose length and elements are not followed. Every map is one.
func (m *machine) listMadeAt(in *summary.Instr, size value) value {
	return m.intern(symbol{source: fromMerge, at: in, x: size})
}

func (m *machine) newList(in *summary.Instr, size value) value {
	if in.Mods&summary.Keyed != 0 {
		if size.isZero() {
			size = value{} // it is filled later
		}
		return m.listMadeAt(in, size)
	}
	if size.kind == unknown && !m.dry {
		size = m.asSize(size)
	}
	if size = m.known(size); size.kind != integer || size.n < 0 || size.n > longestList {
		return m.listMadeAt(in, value{})
	}
	return m.allocate(object{kind: list, items: slices.Repeat([]value{zero}, int(size.n)), capacity: size})
}

func (m *machine) element(in *summary.Instr, of value) value {
	o := m.as(of, list)
	if o == nil || len(in.Args) < 3 {
		return m.part(of, fromElement, 0)
	}
	i := m.known(m.f.get(in.Args[2]))
	switch {
	case i.kind == integer && 0 <= i.n && int(i.n) < len(o.items):
	case !m.holdsSync(of):
		m.touch(of, false)
		return m.part(m.listMadeAt(in, value{}), fromElement, 0)
	case m.dry:
		m.status = refused
		return value{}
	default:
		i.n = int32(m.choose(len(o.items)))
	}
	return value{kind: address, n: of.n, sym: i.n}
}

func (m *machine) measure(in *summary.Instr, x value) value {
	ch := m.as(x, channel)
	switch {
	case in.Slot.Class == summary.List && in.Name == "len":
		return m.length(x)
	case in.Slot.Class == summary.Text:
		return m.expression(in.Name, x, zero)
	case ch == nil || ch.escaped:
		return value{}
	case in.Name == "len":
		return number(len(ch.items))
	}
	return ch.capacity
}

// elements returns the elements of a list, with an unknown for each if it is not in sight.
func (m *machine) elements(v value) []value {
	if o := m.as(v, list); o != nil {
		return o.items
	}
	return slices.Repeat([]value{m.part(m.part(v, fromElement, 0), fromLoad, 0)}, int(max(m.length(v).n, 0)))
}

// slice returns a copy of a part of a list. That the two share their elements is not followed.
func (m *machine) slice(in *summary.Instr, x value) value {
	items := m.elements(x)
	from, to := m.known(m.f.get(in.Args[1])), number(len(items))
	if len(in.Args) > 2 {
		to = m.known(m.f.get(in.Args[2]))
	}
	if from.kind != integer || to.kind != integer || from.n < 0 || from.n > to.n || int(to.n) > len(items) {
		m.escape(x)
		return m.listMadeAt(in, value{})
	}
	return m.listOf(items[from.n:to.n], value{marks: (m.length(x).marks | to.marks) & sizeMarks})
}

func (m *machine) appended(in *summary.Instr, x, more value) value {
	switch isEmpty := x.isZero() || m.as(x, list) != nil && len(m.object(x).items) == 0; {
	case isEmpty && more.kind == unknown:
		return more
	case x.kind != unknown:
		if items := slices.Concat(m.elements(x), m.elements(more)); len(items) <= longestList {
			size := m.length(x)
			if m.isRepeating(-1) || more.kind == unknown {
				size = value{marks: length}
			}
			return m.listOf(items, size)
		}
	}
	m.escape(x)
	m.escape(more)
	return m.listMadeAt(in, value{})
}

// listOf returns a new list, whose length has the marks of size.
func (m *machine) listOf(items []value, size value) value {
	items = slices.Clone(items)
	for i, item := range items {
		items[i] = m.copied(item)
	}
	return m.allocate(object{kind: list, items: items, capacity: size})
}
