package explore

import (
	"slices"
	"strings"

	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

// unseen stands in for a call whose body is not run.
func (m *machine) unseen(in *summary.Instr, fn callee, args []value) {
	switch {
	case knowledge.SetsDefault(fn.name):
		m.store(args[0], args[2], in)
		m.finish()
		return
	case fn.traits&summary.FailsOnCancel != 0 || knowledge.TellsWhyEnded(fn.name) || m.isGate(in, fn, args):
		m.failOnCancel(in, args)
		return
	}
	if i := slices.IndexFunc(args, func(arg value) bool { return m.isVisitor(arg, in) }); i >= 0 {
		others := slices.Delete(slices.Clone(args), i, i+1)
		for _, arg := range others {
			m.escape(arg)
		}
		m.editState().guessed = true
		m.iterate(in, args[i], others)
		return
	}
	results := m.guess(in, args)
	if i := summary.ErrorResult(in.Results); i >= 0 && fn.traits&summary.NeverFails != 0 {
		results[i] = zero
	}
	m.passOnContext(in, fn, args, results)
	m.noteCleanUp(fn, args)
	keeps := fn.mods&(summary.Foreign|summary.Dynamic|summary.Invoke) != 0 || fn.traits&summary.Recorded != 0
	returnsObject := slices.ContainsFunc(in.Results, func(s summary.Slot) bool { return s.Class.Refers() })
	for i, arg := range args {
		// A function that has no record may still put an object in a map's key, or in an interface that says nothing of pools.
		isOnlyRead := !returnsObject && i == 0 && fn.mods&summary.Receiver != 0
		m.touch(arg, keeps && fn.mods&summary.Note == 0 || m.holdsSync(arg) && (keeps || !isOnlyRead))
	}
	m.finish(results...)
}

// isGate reports whether a call in a loop only waits for its turn: it is given a context and nothing about the item, and returns only an error.
func (m *machine) isGate(in *summary.Instr, fn callee, args []value) bool {
	if fn.mods&summary.Receiver == 0 || fn.mods&(summary.Invoke|summary.Foreign) == 0 || len(args) != 2 || len(in.Results) != 1 {
		return false
	}
	takesContext := in.Traits&summary.HonoursCtx != 0 && in.Results[0].Class == summary.Error
	isShared := args[0].kind == unknown && args[0].sym != 0 && !m.origins[args[0].sym].varies
	return takesContext && isShared && m.f.code != nil && m.f.code.Blocks[m.f.block].Loop >= 0
}

// isVisitor reports whether the argument is a function that the callee, by the look of both, calls for each item before it returns.
func (m *machine) isVisitor(arg value, in *summary.Instr) bool {
	c := m.codeOf(arg)
	switch {
	case c == nil || in.Op != summary.Call || !m.holdsSync(arg):
		return false
	case in.Mods&summary.Yield != 0:
		return true
	case !slices.ContainsFunc(c.Params, func(p summary.Slot) bool { return !isContext(p) }) || c.Method:
		return false // it is a task
	}
	stops := len(c.Results) == 1 && (c.Results[0].Class == summary.Error || c.Results[0].Class == summary.Bool)
	return stops && len(in.Results) == 1 && in.Results[0].Class == summary.Error
}

func isContext(slot summary.Slot) bool {
	return slot.Class == summary.Interface && strings.HasSuffix(slot.Type, ".Context")
}

// iterate calls a function once for each item.
func (m *machine) iterate(in *summary.Instr, fn value, others []value) {
	args := []value{fn}
	for i, param := range m.codeOf(fn).Params {
		switch {
		case isContext(param):
			args = append(args, m.contextIn(others))
		case param.Class == summary.Error:
			args = append(args, m.newOutcome(m.here(in)))
		default:
			args = append(args, m.intern(symbol{source: fromCall, at: in, name: int32(-1 - i)}))
		}
	}
	times := m.usesItems()
	isForOneItem := m.g.many || m.isRepeating(-1)
	mayRunOnce := in.Mods&summary.Yield == 0 && takesOnlyHandles(m.codeOf(fn))
	if isForOneItem || mayRunOnce {
		times = 1
	}
	m.callBack(times, args...)
}

// takesOnlyHandles reports whether a callback is given only interfaces, as the body of a transaction is. Nothing then shows that it runs twice.
func takesOnlyHandles(c *code) bool {
	return !slices.ContainsFunc(c.Params, func(p summary.Slot) bool { return p.Class != summary.Interface })
}

// guess returns the results of a call that is not run.
func (m *machine) guess(in *summary.Instr, args []value) []value {
	if in.Mods&summary.Note == 0 && !m.g.unseen {
		m.editGoroutine().unseen = true
	}
	if len(in.Results) == 0 {
		if in.Op == summary.Guess {
			for _, arg := range args {
				m.escape(arg)
			}
		}
		return nil
	}
	results := make([]value, len(in.Results))
	given := m.errorIn(args)
	for i, slot := range in.Results {
		switch {
		case slot.Use == summary.Dropped:
		case slot.Class == summary.Error && in.Traits&summary.NeverFails != 0:
			results[i] = zero
		case slot.Class == summary.Error && given.kind != unknown && (!given.isZero() || in.Mods&summary.Note != 0):
			results[i] = given // it wraps that
		case slot.Class == summary.Error:
			results[i] = m.newOutcome(m.here(in))
		case slot.Class == summary.Bool && m.resolve(given).kind == failure && !m.dry:
			results[i] = m.classify(given, in)
		default:
			results[i] = m.result(in, args, i)
		}
	}
	return results
}

// errorIn returns an error among the arguments that is not known to be nil. Failing that, it is nil if they hold an empty list, and otherwise unknown.
func (m *machine) errorIn(args []value) (err value) {
	for _, arg := range args {
		if o := m.as(arg, list); o != nil {
			if arg = m.errorIn(o.items); len(o.items) == 0 {
				err = zero
			}
		}
		if v := m.resolve(arg); v.kind == failure || m.as(v, outcome) != nil {
			return arg
		}
	}
	return err
}

// result names the result of a call. A getter gives the same one wherever it is called.
func (m *machine) result(in *summary.Instr, args []value, nth int) value {
	sym := symbol{source: fromCall, at: in, name: int32(nth)}
	switch {
	case in.Traits&summary.CountsCPUs != 0 && in.Results[nth].Class == summary.Number:
		sym = symbol{source: fromCall}
	case isGetter(in, args) && args[0].kind == unknown && args[0].sym != 0:
		sym = symbol{source: fromCall, parent: args[0].sym, name: m.nameID(in.Name)}
	}
	v := m.intern(sym)
	if v.sym != 0 && knowledge.IsCancelFunc(in.Results[nth].Type) {
		m.origins[v.sym].cancels = true
	}
	return v
}

// isGetter reports whether a method takes nothing and returns one value. A bool is left out, as Next and its like change their answer.
func isGetter(in *summary.Instr, args []value) bool {
	takesNothing := in.Mods&summary.Receiver != 0 && len(args) == 1
	return takesNothing && len(in.Results) == 1 && in.Results[0].Class != summary.Bool
}

// passOnContext makes a context that an unseen function returns end with the one that it was given.
func (m *machine) passOnContext(in *summary.Instr, fn callee, args, results []value) {
	i := slices.IndexFunc(in.Results, isContext)
	if i < 0 {
		return
	}
	parent := m.contextIn(args)
	if knowledge.SoundsDetached(fn.name) {
		parent = value{}
	}
	if j := slices.IndexFunc(in.Results, func(s summary.Slot) bool { return s.Class == summary.Function }); j >= 0 {
		results[i] = m.derive(parent, in, true)
		results[j] = value{kind: canceller, n: results[i].n}
	} else if parent.isObject() {
		results[i] = parent
	}
}

// noteCleanUp notes what a call in answer to trouble may do out of sight: lower a shared count, or end a context that is its receiver or in an argument.
func (m *machine) noteCleanUp(fn callee, args []value) {
	if !m.g.troubled || fn.mods&summary.Note != 0 {
		return
	}
	if fn.traits&summary.Recorded != 0 || fn.mods&(summary.Dynamic|summary.Invoke) != 0 {
		m.editState().delegated = true
	}
	if fn.mods&summary.Dynamic != 0 && len(args) <= 1 && !m.object(world).touched && len(m.where().in.Results) == 0 {
		m.edit(world).touched = true // it has the shape of a cancel function
	}
	for i, arg := range args {
		if arg.kind == unknown && (m.holdsContext[arg.sym] || i == 0 && fn.mods&summary.Receiver != 0 && m.isContext[arg.sym]) {
			m.edit(world).touched = true
		}
	}
}

// failOnCancel stands in for a call that fails only once its context has ended.
func (m *machine) failOnCancel(in *summary.Instr, args []value) {
	err, ok := m.contextError(m.contextIn(args), in)
	if !ok {
		return
	}
	results := m.guess(in, nil)
	if i := summary.ErrorResult(in.Results); i >= 0 {
		results[i] = err
	}
	m.finish(results...)
}
