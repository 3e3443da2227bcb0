package flow

import (
	"cmp"
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
)

func (m *machine) context(at Site, c Context) *Object {
	o := m.object(at, Ctx, knowledge.Context)
	o.Context = &c
	return o
}

// part returns another object of the same request, such as gin's *http.Request.
func (m *machine) part(at Site, request *Object, typeName string) *Object {
	o := m.object(at, Request, typeName)
	o.Context = &Context{Serves: request.Serves, Framework: knowledge.FrameworkOf(typeName), Copied: request.Copied}
	return o
}

// withContext returns a copy of a request that may have been given another context.
func (m *machine) withContext(at Site, request *Object, given Value) *Object {
	o := m.part(at, request, request.Type)
	o.Parents = slices.DeleteFunc(slices.Clone(given.Objects), func(c *Object) bool { return c == request })
	return o
}

// contextOf returns the context that a request carries.
func (m *machine) contextOf(at Site, request *Object) Value {
	switch {
	case request.Kind != Request:
		return Value{}
	case len(request.Parents) > 0:
		return m.context(at, Context{Parents: request.Parents}).value()
	}
	return m.requestContext(at, request.Serves, request.Framework)
}

func (m *machine) requestContext(at Site, t *Thread, framework *knowledge.Request) Value {
	if m.Switches[framework.DetachedBy].IsNonZero() {
		return m.context(at, Context{Detached: true}).value()
	}
	return m.context(at, Context{Serves: t, Cancelable: true}).value()
}

// RequestEnding returns the context or request among the object's ancestors whose end may end it, or nil.
func (o *Object) RequestEnding() *Object {
	switch {
	case o.Context == nil:
		return nil
	case o.Serves != nil && (o.Kind == Ctx || o.Framework.CancelSwitch != ""):
		return o
	case !o.endingKnown && !o.Detached:
		o.endingKnown = true
		for _, parent := range o.Parents {
			ending := parent.RequestEnding()
			if ending == nil && o.oneParent {
				o.ending = nil // the program may have chosen that parent for the work that goes on
				break
			}
			o.ending = cmp.Or(o.ending, ending)
		}
	}
	return o.ending
}

// Recycled returns the request object that the object is, reads from or is borrowed from, if a framework reuses that.
func (o *Object) Recycled() *Object {
	if o.Kind == Borrowed {
		o = o.Of
	}
	for c := range o.Lineage(false) {
		if c.Kind == Request && c.Framework.Recycled && !c.Copied && !c.Serves.keepsRequest {
			return c
		}
	}
	return nil
}

// touch notes that a goroutine other than the request's has something in hand that a framework recycles.
func (m *machine) touch(at Site, v Value) {
	if !at.Thread().isBackground() {
		return
	}
	for _, o := range v.Objects {
		if (o.Context != nil || o.Kind == Borrowed) && o.Recycled() != nil {
			m.emit(&Event{Site: at, Verb: knowledge.Touch, Arg: o.value()})
		}
	}
}
