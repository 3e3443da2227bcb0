package flow

import (
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

// opaque stands in for a call whose body is not followed. Only its traits are known.
func (m *machine) opaque(at Site, in *summary.Instr, args []Value) []Value {
	var contexts, functions Value
	var request *Object
	for i, arg := range args {
		for _, o := range arg.Objects {
			switch {
			case o.Kind == Request && i == 0 && in.Mods&summary.Receiver != 0:
				request = o
			case o.Context != nil:
				contexts = contexts.or(o.value())
				if o.Kind == Request {
					request = o
				}
			case o.Kind == Closure || o.Kind == List:
				functions = functions.or(m.elements(o.value()))
			}
		}
	}
	m.use(at, in.Name, in.Traits|at.Instr().Traits&summary.HonoursCtx, contexts)
	switch {
	case in.Mods&summary.Note != 0:
		m.applyAll(at, functions, nil, knowledge.Collection)
	case in.Mods&(summary.Foreign|summary.Dynamic|summary.Invoke) != 0:
		m.handOver(at, args, functions)
	default:
		blurSettings(args)
	}

	slots := at.Instr().Results
	results := make([]Value, len(slots))
	for i, slot := range slots {
		switch {
		case slot.Use == summary.Dropped:
		case slot.Class == summary.Error && in.Traits&summary.NeverFails != 0:
			results[i] = zero
		case slot.Type == knowledge.Context && len(contexts.Objects) > 0 && !knowledge.SoundsDetached(in.Name):
			results[i] = m.context(at, Context{Parents: contexts.Objects, oneParent: true}).value()
		case request != nil && slot.Type == request.Type && !request.Framework.Recycled:
			results[i] = m.withContext(at, request, contexts).value()
		case in.Mods&summary.Note != 0 && slot.Class == summary.List:
			results[i] = args[0].vague(0)
		default:
			results[i] = m.unknown(slot, 0)
			results[i].Marks = traitMarks(in.Traits)
		}
	}
	return results
}

// use notes a call, not followed, that waits for another host or heeds a context away from the request's goroutine.
func (m *machine) use(at Site, name string, traits summary.Traits, contexts Value) {
	heeds := traits&summary.HonoursCtx != 0 && len(contexts.Objects) > 0
	if at.Thread().isBackground() && (heeds || traits&(summary.CallsOut|summary.Queries) != 0) {
		m.emit(&Event{Site: at, Verb: knowledge.Use, Name: name, Traits: traits, Ctx: contexts})
	}
}

func (t *Thread) isBackground() bool { return t.Kind == Goroutine || t.Kind == Task }

func contextsIn(args []Value) (contexts Value) {
	for _, arg := range args {
		if len(arg.Objects) > 0 && arg.Objects[0].Context != nil {
			contexts = contexts.or(arg)
		}
	}
	return contexts
}

func traitMarks(traits summary.Traits) (marks Marks) {
	if traits&summary.Gauges != 0 {
		marks |= Counter
	}
	if traits&summary.Flags != 0 {
		marks |= Flag
	}
	if traits&summary.CountsCPUs != 0 {
		marks |= CPUs
	}
	return marks
}

// handOver gives values to code that may keep them, and may call them at any time.
func (m *machine) handOver(at Site, args []Value, functions Value) {
	for _, arg := range args {
		m.escape(arg)
	}
	functions.Objects = slices.DeleteFunc(slices.Clone(functions.Objects), func(o *Object) bool {
		return o.Kind != Closure || m.handlerOf(o) != nil || o.Func != nil && o.Func.Traits&summary.Recorded == 0 && knowledge.Lookup(o.Func.Name) == nil
	})
	if len(functions.Objects) > 0 {
		m.start(m.emit(&Event{Site: at, Verb: knowledge.Hand}), Callback, functions)
	}
}

// blurSettings forgets the fields of the plain structs that a function without a record may fill in.
func blurSettings(args []Value) {
	for _, arg := range args {
		for _, o := range arg.Objects {
			plain := o.Kind == Memory
			for _, kid := range o.kids {
				plain = plain && len(kid.content.Objects) == 0
			}
			o.blurred = o.blurred || plain
		}
	}
}
