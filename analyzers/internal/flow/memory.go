package flow

import (
	"cmp"
	"go/token"
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

func (m *machine) object(at Site, kind Kind, typeName string) *Object {
	m.objects++
	return &Object{Kind: kind, Type: typeName, Made: at, id: m.objects, content: notThere}
}

func (m *machine) memory(at Site, in *summary.Instr) Value {
	f := at.Frame
	var x Value
	if len(in.Args) > 0 {
		x = f.Value(in.Args[0])
	}
	switch in.Op {
	case summary.Alloc:
		o := m.object(at, Memory, "")
		o.errors, o.shifts = in.Mods&summary.Errors != 0, in.Mods&summary.Volatile != 0
		if in.Slot.Class == summary.Struct {
			o.Type = in.Slot.Type
			m.setUp(o)
		}
		return o.value()
	case summary.MakeList:
		return m.object(at, List, "").value()
	case summary.MakeChan:
		o := m.object(at, Chan, "")
		o.Channel = &Channel{Capacity: x, Elem: in.Slot, offered: notThere}
		return o.value()
	case summary.Closure:
		return m.closure(at, in)
	case summary.Field:
		return m.each(x, func(o *Object) Value { return m.field(at, o, in.Name, in.Slot) })
	case summary.Elem:
		return m.each(x, func(o *Object) Value { return m.element(unboxed(o), keyOf(f.Value(in.Args[1]))) })
	case summary.Load:
		return m.loadAt(at, in, x)
	case summary.Store:
		m.storeAt(at, in, x, f.Value(in.Args[1]))
	case summary.Tag:
		return m.box(at, x, in.Slot)
	case summary.Assert:
		return assert(x, in.Slot)
	case summary.Len:
		return length(in, x)
	case summary.Slice:
		return x
	case summary.Append:
		return m.joined(at, x, f.Value(in.Args[1]))
	}
	return Value{}
}

func (m *machine) each(v Value, visit func(*Object) Value) Value {
	result := notThere
	for _, o := range v.Objects {
		result = result.or(visit(o))
	}
	return result.arrived()
}

func length(in *summary.Instr, x Value) Value {
	switch ch := x.Only(); {
	case in.Slot.Class != summary.Chan && x.Marks&(Flag|Counter) != 0:
		return Value{Marks: Counter | Length}
	case in.Slot.Class != summary.Chan:
		return Value{Marks: Length}
	case in.Name == "len":
		return Value{Marks: Counter}
	case ch != nil && ch.Channel != nil:
		return ch.Capacity
	}
	return Value{}
}

func (m *machine) closure(at Site, in *summary.Instr) Value {
	o := m.object(at, Closure, "")
	o.Callable = &Callable{Func: in, Captured: at.Frame.values(in.Args)}
	for _, v := range o.Captured {
		o.hold(v)
	}
	if row := knowledge.Lookup(in.Name); row != nil && row.Verb == knowledge.TurnOn {
		m.Switches[in.Name] = nonZero
	}
	if in.Traits&summary.Recorded != 0 {
		m.closures = append(m.closures, o)
	}
	return o.value()
}

// box puts a value in an interface. A struct knows its type already.
func (m *machine) box(at Site, v Value, slot summary.Slot) Value {
	if len(v.Objects) > 0 && !slices.ContainsFunc(v.Objects, func(o *Object) bool { return o.Type != slot.Type }) {
		return v
	}
	o := m.object(at, Boxed, slot.Type)
	m.add(o, v)
	return o.value()
}

func unboxed(o *Object) *Object {
	if inner := o.content.Only(); o.Kind == Boxed && inner != nil {
		return inner
	}
	return o
}

func assert(v Value, slot summary.Slot) Value {
	if slot.Class == summary.Interface {
		return v.vague(0)
	}
	result := notThere
	for _, o := range v.Objects {
		switch {
		case o.Kind == Boxed && o.Type == slot.Type:
			result = result.or(o.content)
		case o.Type == slot.Type || o.Type == "" && (o.Kind == Closure) == (slot.Class == summary.Function) || o.Kind == Library:
			result = result.or(o.value())
		}
	}
	return result.arrived()
}

func (m *machine) kid(o *Object, name string) *Object {
	for _, kid := range o.kids {
		if kid.Name == name {
			return kid
		}
	}
	kid := m.object(o.Made, Memory, "")
	kid.Parent, kid.Name, kid.Open, kid.wired = o, name, o.Open, o.wired
	o.kids = append(o.kids, kid)
	if o.base != nil {
		if base := m.constructed(o.base); base.base == nil { // so that bases form no cycle
			kid.base = m.kid(base, name)
		} else {
			kid.Open = true
		}
	}
	return kid
}

// field returns the address of a struct's field.
func (m *machine) field(at Site, o *Object, name string, slot summary.Slot) Value {
	o = m.constructed(unboxed(o))
	embeds := knowledge.LeadsToPool(o.Type) && knowledge.LeadsToPool(slot.Type) && !token.IsExported(name)
	if embeds && slot.Class == summary.Struct {
		return o.value()
	}
	if o.Kind == Request && slot.Class == summary.Struct && knowledge.FrameworkOf(slot.Type) != nil {
		return m.part(at, o, slot.Type).value()
	}
	kid := m.kid(o, name)
	switch {
	case o.injector != nil && !kid.set:
		m.injectField(at, o.injector, kid, slot)
	case slot.Class == summary.Struct:
		kid.Type = slot.Type
	case kid.set:
	case embeds:
		kid.content, kid.set = o.value(), true
	case o.Kind == Request && knowledge.RequestOf(slot.Type) != nil:
		kid.content, kid.set = m.part(at, o, slot.Type).value(), true
	case o.Kind == Request:
		kid.Open = true
	}
	return kid.value()
}

func (m *machine) loadAt(at Site, in *summary.Instr, addr Value) Value {
	f := at.Frame
	v := m.each(addr, func(cell *Object) Value {
		if cell.errors && in.Mods&summary.Errors != 0 {
			m.emit(&Event{Site: at, Verb: knowledge.Read, On: cell.value()})
		}
		if cell.Channel != nil {
			return m.queued(at, cell)
		}
		v := m.load(cell, in.Slot)
		switch root := cell.Root(); {
		case cell.errors || cell.shifts || in.Mods&summary.Volatile != 0:
			v = shifting(v, in.Slot, root.Made.Frame != f && (root.Made.Frame == nil || cell.Parent != nil || root.Made.Thread() != f.Thread))
		case v.Lit == Unknown && in.Slot.Class != summary.Pointer && isSetUpEarlier(root, f.Thread):
			v.Marks |= Setting
		}
		return v
	})
	if in.Mods&summary.Member != 0 {
		f.regs[in.Dst+1] = Value{Marks: Flag | Member}
		if key := addr.Only(); key != nil && key.Name != anyKey && key.content.IsNonZero() {
			f.regs[in.Dst+1] = nonZero
		}
	}
	m.touch(at, v)
	return v
}

// isSetUpEarlier reports whether the object is a global, or was made at start-up for others to use.
func isSetUpEarlier(o *Object, user *Thread) bool {
	if o.Made.Frame == nil {
		return !o.Open
	}
	return o.Made.Thread() != user && (o.Made.Thread().Kind == Startup || o.Made.Thread().Kind == Caller && user.Taker == nil)
}

// shifting returns what is known of a variable that changes after it was set up.
func shifting(v Value, slot summary.Slot, shared bool) Value {
	mark := Flag
	if slot.Class == summary.Number || slot.Class == summary.List {
		mark = Counter
	}
	if !shared || slot.Class == summary.Error {
		mark = 0
	}
	if slot.Class.Refers() && v.Lit == NonZero {
		v.Marks |= mark
		return v
	}
	return v.vague(mark)
}

func (m *machine) load(cell *Object, slot summary.Slot) Value {
	if cell.base != nil && !cell.set && slot.Class != summary.Struct {
		return cell.content.or(m.loadOwn(cell.base, slot))
	}
	return m.loadOwn(cell, slot)
}

func (m *machine) loadOwn(cell *Object, slot summary.Slot) Value {
	if cell.Kind != Memory || slot.Class == summary.Struct {
		return m.whole(cell, slot)
	}
	m.prepareGlobal(cell, slot)
	v := cell.content
	switch unset := v.Lit == nothing; {
	case !slot.Class.Refers() && cell.isClouded():
		return v.vague(0)
	case !slot.Class.Refers() && !cell.set:
		return v.or(zero)
	case unset && (cell.isClouded() || cell.Root().Made.Frame == nil):
		cell.content = m.unknown(slot, cell.wired)
		return cell.content
	case cell.cleared:
		return v.vague(0)
	}
	return v.arrived()
}

// whole returns a struct that is read as one value. It stands for its own copy.
func (m *machine) whole(o *Object, slot summary.Slot) Value {
	if o.Type == "" && o.Kind == Memory {
		o.Type = slot.Type
	}
	return o.value()
}

// isClouded reports whether code that is not followed may have set the variable.
func (o *Object) isClouded() bool {
	if o.Open && !o.set || o.Escaped && o.Kind == Memory && o.Type == "" || !o.set && o.Root().Made.Frame == nil {
		return true
	}
	for part := o; part.Parent != nil; part = part.Parent {
		if part.Parent.blurred || (part.Parent.Escaped || part.Parent.public) && token.IsExported(part.Name) {
			return true
		}
	}
	return false
}

func (m *machine) storeAt(at Site, in *summary.Instr, addr, v Value) {
	m.noteMarked(at, v, in.Slot)
	if len(addr.Objects) == 0 {
		m.escape(v)
	}
	for _, cell := range addr.Objects {
		if cell.errors && !v.IsZero() {
			m.emit(&Event{Site: at, Verb: knowledge.Write, On: cell.value()})
		}
		if cell.Parent != nil {
			cell.failure = cell.failure || in.Slot.Class == summary.Error
			m.noteSetting(at, cell, v)
		}
		cell.hold(v)
		replaces := len(addr.Objects) == 1 && replaces(at, cell)
		switch placeholder := cell.content.Only(); {
		case in.Slot.Class == summary.Struct:
			m.copyInto(cell, v, in.Slot, replaces)
		case in.Slot.Class.Refers() && len(v.Objects) == 0 && cell.content.Lit != nothing:
			cell.cleared = true // what it held is still of interest
		case replaces || placeholder != nil && placeholder.Open && in.Slot.Class.Refers():
			cell.content, cell.set = v, true
		default:
			cell.content = cell.content.or(v)
		}
		if cell.Name == anyKey || len(addr.Objects) > 1 && cell.isElement() {
			markSeveral(at, cell, v)
		}
	}
}

// copyInto assigns a whole struct.
func (m *machine) copyInto(cell *Object, v Value, slot summary.Slot, replaces bool) {
	cell.Type, cell.copied = slot.Type, cell.copied || len(v.Objects) > 0
	cell.blurred = cell.blurred || len(v.Objects) == 0 && !v.IsZero()
	for _, source := range v.Objects {
		m.copyFields(cell, source, replaces && len(v.Objects) == 1, 0)
	}
}

func (m *machine) copyFields(to, from *Object, replaces bool, depth int) {
	const deepest = 8
	if to == from || depth > deepest {
		to.blurred = to.blurred || to != from
		return
	}
	to.injector = cmp.Or(from.injector, to.injector)
	if base := cmp.Or(from.base, from); base.Open && (replaces || to.base == nil) && base.Root() != to.Root() {
		to.base = base
	}
	to.blurred = to.blurred || from.blurred || from.Escaped || from.Root().Made.Frame == nil && !from.Open
	for _, field := range from.kids {
		if m.Steps++; field.content.Lit == nothing && len(field.kids) == 0 && field.base == nil && !field.blurred {
			continue
		}
		kid := m.kid(to, field.Name)
		kid.Type, kid.failure = field.Type, kid.failure || field.failure
		if replaces {
			kid.content, kid.set = field.content, field.set
		} else {
			kid.content = kid.content.or(field.content)
		}
		m.copyFields(kid, field, replaces, depth+1)
	}
}

func (m *machine) add(cell *Object, v Value) {
	cell.hold(v)
	cell.content = cell.content.or(v)
}

// replaces reports whether a store runs on every path from where the variable was made, so that its old value is gone.
func replaces(at Site, cell *Object) bool {
	for part := cell; part != nil; part = part.Parent {
		if part.Name == anyKey || part.isElement() && cell.content.Lit != nothing {
			return false
		}
	}
	made := cell.Root().Made
	if made.Frame == nil {
		return cell.content.Lit == nothing
	}
	if made.Thread() != at.Thread() {
		return false
	}
	common := Common(made.Frame, at.Frame)
	for s := range at.Stack() {
		skipper := s.Frame.blocks[s.Block()].skipper
		if s.Frame == common {
			made, _ = made.In(common)
			return skipper < made.Block()
		}
		if skipper >= 0 {
			break
		}
	}
	return false
}

// noteSetting records the fields that change what a framework or a client does.
func (m *machine) noteSetting(at Site, cell *Object, v Value) {
	if path, _ := summary.Split(cell.Parent.Type); knowledge.IsSwitch(cell.Name) && knowledge.Describes(path) && !v.IsZero() {
		m.Switches[cell.Name] = v
	}
	if cell.Name == knowledge.ConnLimitField && v.Lit == Number && v.N > 0 {
		m.ConnCaps = append(m.ConnCaps, ConnCap{Site: at, N: v.N})
	}
}
