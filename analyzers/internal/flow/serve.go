package flow

import (
	"go/token"
	"slices"
	"strings"

	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

// frameworkOf returns what a record's Request stands for.
func frameworkOf(request string) *knowledge.Request {
	switch request {
	case summary.RPC:
		return knowledge.RPC
	case summary.Consumer:
		return knowledge.Message
	}
	return knowledge.RequestOf(request)
}

// serve runs a handler on a new request, or a consumer on its messages. Of its arguments only a receiver need be given.
func (m *machine) serve(origin Site, c *Code, framework *knowledge.Request, given, captured []Value) {
	if !m.mayWire(origin, c, given, captured) {
		return
	}
	t := &Thread{Kind: Serving, Origin: origin}
	if framework.Repeats != knowledge.AtMostOnce {
		t.Kind, t.Per = Callback, framework.Per
	}
	m.begin(t, c.Outline, summary.Instr{Name: c.Name, Pos: c.Pos}, nil, func(at Site) []Value {
		args := make([]Value, len(c.Params))
		for i, param := range c.Params {
			switch own := knowledge.RequestOf(param.Type); {
			case own != nil && t.Kind == Serving:
				o := m.object(at, Request, param.Type)
				o.Context = &Context{Serves: t, Framework: own}
				args[i] = o.value()
			case param.Type == knowledge.Context && framework.Cancels:
				args[i] = m.requestContext(at, t, framework)
			case i < len(given):
				args[i] = given[i]
			default:
				args[i] = m.unknown(param, 0)
			}
		}
		m.frame(at, c, args, captured, framework.Repeats)
		return nil
	})
}

func (m *machine) serveClosure(origin Site, fn *Object, framework *knowledge.Request) {
	switch c := m.code(fn.Func.Name); {
	case c == nil:
	case fn.Func.Mods&summary.Bound != 0:
		m.serve(origin, c, framework, fn.Captured, nil)
	default:
		m.serve(origin, c, framework, nil, fn.Captured)
	}
}

// serveLater runs a function for a framework once all is set up.
func (m *machine) serveLater(origin Site, fn *Object, framework *knowledge.Request) {
	spokenFor(fn.value())
	m.requests = append(m.requests, func() { m.serveClosure(origin, fn, framework) })
}

// hand runs a row that gives functions to a framework, or takes messages from one.
func (m *machine) hand(c *rowCall) {
	if c.Row.Calls != nil {
		m.escape(c.Arg)
		m.emit(c.Event)
		m.register(c)
		if c.Row.Task <= len(c.args) {
			c.args = slices.Delete(slices.Clone(c.args), c.Row.Task-1, c.Row.Task)
		}
	}
	m.foreign(c)
}

// register runs what the call gives a framework, if its row says how that calls it.
func (m *machine) register(c *rowCall) {
	framework := c.Row.Calls
	if framework == nil {
		return
	}
	for _, fn := range m.entriesOf(c.Site, c.Arg, c.Row.Methods) {
		if framework.Repeats == knowledge.AtMostOnce {
			m.serveLater(c.Site, fn, framework)
			continue
		}
		spokenFor(fn.value())
		m.follow(c.Event, Callback, []Value{fn.value()}, func(t *Thread) {
			t.Per = framework.Per
			m.runClosure(t, fn, nil, framework.Repeats)
		})
	}
}

// entriesOf returns the functions that the value is, or has as the named methods and fields.
func (m *machine) entriesOf(at Site, v Value, names string) (fns []*Object) {
	seen := map[*Object]bool{}
	var visit func(v Value, names string)
	visitOne := func(o *Object, names string) {
		if fn := unboxed(o); fn.Kind == Closure && fn.Func != nil {
			if fn.Func.Mods&summary.Invoke != 0 && len(fn.Captured) == 1 { // an interface's method
				spokenFor(fn.value())
				visit(fn.Captured[0], summary.Last(fn.Func.Name))
			} else {
				fns = append(fns, fn)
			}
			return
		}
		var missing []string
		for _, name := range m.expand(o.Type, names) {
			if c := m.code(o.Type + "." + name); c != nil {
				fns = append(fns, m.bind(at, o, c))
			} else if i := slices.IndexFunc(unboxed(o).kids, func(field *Object) bool { return field.Name == name }); i >= 0 {
				visit(unboxed(o).kids[i].content, names)
			} else {
				missing = append(missing, name)
			}
		}
		if t := m.typeOf(o.Type); t != nil && len(missing) > 0 {
			for _, embed := range t.Embeds {
				visit(m.fieldValue(at, o, embed.Field, embed.Slot), strings.Join(missing, " "))
			}
		}
	}
	visit = func(v Value, names string) {
		for _, o := range v.Objects {
			if !seen[o] && len(seen) < widest { // an unknown struct can embed its like without end
				seen[o] = true
				visitOne(o, names)
			}
		}
	}
	visit(v, names)
	return fns
}

// expand returns the names that a row's Methods stand for on a type.
func (m *machine) expand(typeName, names string) (list []string) {
	outline := m.program.Outline(pathOf(typeName))
	if names != knowledge.AllMethods || outline == nil {
		return strings.Fields(names)
	}
	for _, method := range outline.Traits {
		if name, ok := strings.CutPrefix(method.Name, typeName+"."); ok && token.IsExported(name) {
			if c := m.code(method.Name); c != nil && len(c.Params) > 1 && c.Params[1].Type == knowledge.Context {
				list = append(list, name)
			}
		}
	}
	return list
}

// bind returns a method with its receiver.
func (m *machine) bind(at Site, receiver *Object, method *Code) *Object {
	v := receiver.value()
	if receiver.Kind == Boxed {
		v = receiver.content.arrived()
	}
	fn := m.object(at, Closure, "")
	fn.Callable = &Callable{
		Func:     &summary.Instr{Op: summary.Closure, Name: method.Name, Traits: method.Traits, Mods: summary.Bound | summary.Receiver},
		Captured: []Value{v},
	}
	return fn
}

// noteMarked runs the functions that take on a type which a comment marks as a framework's.
func (m *machine) noteMarked(at Site, v Value, slot summary.Slot) {
	if slot.Class != summary.Function && slot.Class != summary.Interface || slot.Type == "" || len(v.Objects) == 0 {
		return
	}
	t := m.typeOf(slot.Type)
	if t == nil || len(t.Marks) == 0 || at.Thread().Entry().Kind == Serving {
		return
	}
	for _, o := range v.Objects {
		if o.marked {
			continue
		}
		o.marked = true
		for _, mark := range t.Marks {
			for _, fn := range m.entriesOf(at, o.value(), mark.Method) {
				m.serveLater(at, fn, frameworkOf(mark.Request))
			}
		}
	}
}
