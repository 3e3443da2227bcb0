package flow

import (
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

// A registration is a function for a container, or some of what is said about one.
type registration struct {
	verb   knowledge.Verb // Provide, Invoke, Annotate, As or Bundle
	fn     *Object        // or the value itself
	as     []string       // the interfaces that it provides in place of its result's type
	tagged bool           // names or groups may decide what it takes and gives
	parts  []*Object
}

// An injector is a container that calls constructors for the types that functions take.
type injector struct {
	app       *Object
	providers []*provider
	hooks     []Value
}

type provider struct {
	*registration
	code    *Code // nil for a value
	started bool
	results []Value
}

func (m *machine) injectionRow(c *rowCall) {
	var container *injector
	if o := c.On.Only(); o != nil {
		container = o.injector
	}
	switch c.Verb {
	case knowledge.Provide, knowledge.Invoke, knowledge.Annotate:
		parts := m.registrations(c)
		if container != nil {
			m.assemble(c.Site, container, parts)
		} else {
			c.results[0] = m.wiring(c.Site, &registration{verb: knowledge.Bundle, parts: parts}).value()
		}
	case knowledge.As:
		c.results[0] = m.wiring(c.Site, m.interfacesIn(c.arg(1))).value()
	case knowledge.Bundle:
		c.results[0] = m.wiring(c.Site, &registration{verb: knowledge.Bundle, parts: m.listed(c.arg(c.Row.Options))}).value()
	case knowledge.Assemble:
		app := m.object(c.Site, Memory, c.resultType(0))
		app.injector, app.Escaped = &injector{app: app}, true // what it holds lives as long as the program
		m.assemble(c.Site, app.injector, m.listed(c.arg(c.Row.Options)))
		m.buildRest(c.Site, app.injector)
		c.results[0] = app.value()
	case knowledge.NewHook:
		m.newHook(c)
	case knowledge.AddHook:
		if container == nil {
			m.foreign(c)
		} else {
			container.hooks = append(container.hooks, c.Arg)
		}
	case knowledge.RunHooks:
		m.runHooks(c, container)
	}
}

func (m *machine) wiring(at Site, r *registration) *Object {
	o := m.object(at, Wiring, "")
	o.registration = r
	return o
}

// listed returns the objects of a list in their order, or the value's own if it is no list.
func (m *machine) listed(v Value) (objects []*Object) {
	for _, o := range v.Objects {
		if o.Kind != List {
			objects = append(objects, o)
			continue
		}
		for _, cell := range o.kids {
			objects = append(objects, cell.content.Objects...)
		}
	}
	return objects
}

// interfacesIn reads the types of a list of new(Interface).
func (m *machine) interfacesIn(list Value) *registration {
	r := &registration{verb: knowledge.As}
	for _, o := range m.listed(list) {
		if o = unboxed(o); o.Made.Frame != nil && o.Made.Instr().Op == summary.Alloc {
			r.as = append(r.as, o.Made.Instr().Slot.Type)
		}
	}
	return r
}

// registrations returns one for each function that the call is given.
func (m *machine) registrations(c *rowCall) (parts []*Object) {
	var annotations registration
	for _, o := range m.listed(c.arg(c.Row.Options)) {
		if o.Kind == Wiring {
			annotations.as = append(annotations.as, o.registration.as...)
		} else {
			annotations.tagged = true
		}
	}
	if len(c.Arg.Objects) == 0 { // a value that is not followed may still take a provider's place
		c.Arg = m.unknown(summary.Slot{Class: summary.Pointer}, 0)
	}
	for _, o := range m.listed(c.Arg) {
		r := annotations
		if o.Kind == Wiring && len(o.registration.parts) == 1 { // annotated
			r = *o.registration.parts[0].registration
		} else {
			r.fn = o
		}
		r.verb = c.Verb
		parts = append(parts, m.wiring(c.Site, &r))
	}
	return parts
}

// assemble adds the providers among the parts to the container, and then runs the functions that are to be invoked.
func (m *machine) assemble(at Site, container *injector, parts []*Object) {
	var invoked []*provider
	var visit func([]*Object)
	visit = func(parts []*Object) {
		for _, o := range parts {
			if o.Kind != Wiring {
				continue
			}
			r := o.registration
			visit(r.parts)
			switch p := m.providerOf(r); {
			case p == nil:
			case r.verb == knowledge.Invoke:
				invoked = append(invoked, p)
			default:
				container.providers = append(container.providers, p)
				container.app.hold(r.fn.value())
			}
		}
	}
	visit(parts)
	for _, p := range invoked {
		m.build(at, container, p)
	}
}

// providerOf returns nil for a registration that has no function or value, or whose function is not in sight.
func (m *machine) providerOf(r *registration) *provider {
	switch {
	case r.fn == nil:
		return nil
	case r.fn.Kind != Closure:
		return &provider{registration: r, started: true, results: []Value{r.fn.value()}}
	case r.fn.Func == nil || m.code(r.fn.Func.Name) == nil:
		return nil
	}
	return &provider{registration: r, code: m.code(r.fn.Func.Name)}
}

// buildRest runs the constructors that are needed, if at all, by way of groups and types that are not followed.
func (m *machine) buildRest(at Site, container *injector) {
	for _, p := range container.providers {
		m.build(at, container, p)
	}
}

// build runs a function, once, on what the container provides.
func (m *machine) build(at Site, container *injector, p *provider) {
	if p.started {
		return
	}
	p.started = true
	params := p.code.Params
	if p.fn.Func.Mods&summary.Bound != 0 {
		params = params[1:]
	}
	args := make([]Value, len(params))
	for i, param := range params {
		args[i] = m.provided(at, container, param)
	}
	p.results = m.apply(at, p.fn, args, knowledge.AtMostOnce)
	for _, v := range p.results {
		container.app.hold(v)
	}
}

// provided returns what the one provider of a type gives. With none, or with several, the value is unknown.
func (m *machine) provided(at Site, container *injector, slot summary.Slot) Value {
	if slot.Type == knowledge.Lifecycle {
		return container.app.value()
	}
	if m.embeds(slot.Type, knowledge.ParameterObject) {
		o := m.object(at, Memory, slot.Type)
		o.injector = container
		return o.value()
	}
	var offers []offer
	for _, p := range container.providers {
		offers = append(offers, m.offersOf(p, slot)...)
	}
	if len(offers) != 1 || offers[0].tagged {
		return m.unknown(slot, 0)
	}
	only := offers[0]
	switch m.build(at, container, only.provider); {
	case only.result >= len(only.results):
		return m.unknown(slot, 0)
	case only.field == "":
		return only.results[only.result]
	}
	return m.each(only.results[only.result], func(o *Object) Value { return m.fieldValue(at, o, only.field, slot) })
}

func (m *machine) embeds(typeName, field string) bool {
	t := m.typeOf(typeName)
	return t != nil && slices.ContainsFunc(t.Embeds, func(e summary.Embed) bool { return e.Field == field })
}

// An offer is a result of a provider, or a field of one.
type offer struct {
	*provider
	result int
	field  string
}

// offersOf returns what the provider gives as the type.
func (m *machine) offersOf(p *provider, slot summary.Slot) (offers []offer) {
	switch {
	case slot.Type == "":
		return nil
	case slices.Contains(p.as, slot.Type) || p.code == nil && p.fn.Type == slot.Type:
		return []offer{{provider: p}}
	case p.code == nil:
		return nil
	}
	for i, result := range p.code.Results {
		if result.Type == slot.Type && result.Class == slot.Class {
			offers = append(offers, offer{p, i, ""})
		} else if m.embeds(result.Type, knowledge.ResultObject) {
			for _, field := range p.code.fieldsOfType(result.Type, slot.Type) {
				offers = append(offers, offer{p, i, field})
			}
		}
	}
	return offers
}

// fieldsOfType returns the names of the fields of the type that the function uses in a struct which it makes.
func (c *Code) fieldsOfType(structType, fieldType string) (names []string) {
	for i := range c.Instrs {
		if in := &c.Instrs[i]; in.Op == summary.Field && in.Slot.Type == fieldType && !slices.Contains(names, in.Name) {
			if made := c.Definition(in.Args[0]); made != nil && made.Op == summary.Alloc && made.Slot.Type == structType {
				names = append(names, in.Name)
			}
		}
	}
	return names
}

// injectField fills in a field of a parameter object.
func (m *machine) injectField(at Site, container *injector, field *Object, slot summary.Slot) {
	field.set = true
	if v := m.provided(at, container, slot); slot.Class == summary.Struct {
		m.copyInto(field, v, slot, true)
	} else {
		field.content = v
	}
}

func (m *machine) newHook(c *rowCall) {
	hook := m.object(c.Site, Memory, c.resultType(0))
	if c.Row.Starts {
		m.add(m.kid(hook, knowledge.StartField), c.arg(1))
	}
	if c.Row.Stops {
		m.add(m.kid(hook, knowledge.StopField), c.arg(len(c.args)))
	}
	c.results[0] = hook.value()
}

// runHooks starts an application, stops it, or both. The order of the hooks depends on providers that may not be
// followed, so the servers are taken to have stopped before any hook stops a pool.
func (m *machine) runHooks(c *rowCall, container *injector) {
	var hooks []Value
	if container != nil {
		hooks = container.hooks
	}
	run := func(hook Value, field string) {
		for _, o := range hook.Objects {
			m.applyAll(c.Site, m.kid(o, field).content, nil, knowledge.AtMostOnce)
		}
	}
	if c.Row.Starts {
		for _, hook := range hooks {
			run(hook, knowledge.StartField)
		}
	}
	m.endServing(c)
	if c.Row.Stops {
		for _, hook := range slices.Backward(hooks) {
			run(hook, knowledge.StopField)
		}
	}
}
