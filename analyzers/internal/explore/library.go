package explore

import (
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

// A rowCall is a call of a function that the tables describe.
type rowCall struct {
	*knowledge.Call
	in   *summary.Instr
	name string
	on   value   // the receiver
	args []value // without it
}

func (c *rowCall) arg(n int) value {
	if n < 1 || n > len(c.args) {
		return value{}
	}
	return c.args[n-1]
}

// results returns the results of a call that went well, with v in the role.
func (c *rowCall) results(role knowledge.Result, v value) []value {
	results := make([]value, len(c.Results))
	for i, played := range c.Results {
		switch {
		case played == role:
			results[i] = v
		case played == knowledge.Accepted:
			results[i] = truth(true)
		case played == knowledge.Handle:
			results[i] = c.on
		case played == knowledge.Rejection || c.Verb == knowledge.Create:
			results[i] = zero // a constructor fails only on bad arguments
		}
	}
	return results
}

// refusal returns the results of a call that was turned away.
func (c *rowCall) refusal(err value) []value {
	results := c.results(knowledge.Rejection, err)
	if i := c.Result(knowledge.Accepted); i >= 0 {
		results[i] = zero
	}
	return results
}

// library does what a row says.
func (m *machine) library(in *summary.Instr, fn callee, args []value) {
	c := &rowCall{Call: fn.row, in: in, name: fn.name, args: args}
	if fn.mods&summary.Receiver != 0 {
		c.on, c.args = args[0], args[1:]
	} else {
		c.on = c.arg(c.On)
	}
	if m.dry && !isInert(plainCall, c.Call) {
		m.status = refused
		return
	}
	if !m.poolRow(c) && !m.syncRow(c) && !m.contextRow(c) {
		fn.mods |= summary.Foreign
		m.unseen(in, fn, args)
	}
}

func (m *machine) syncRow(c *rowCall) (known bool) {
	switch c.Verb {
	case 0, knowledge.Measure:
		m.finish()
	case knowledge.Lock:
		m.lock(c)
	case knowledge.Unlock:
		m.unlock(c.on)
	case knowledge.Atomic:
		m.atomic(c)
	case knowledge.Put, knowledge.Get:
		for _, arg := range c.args {
			m.escape(arg)
		}
		m.finish()
	case knowledge.Once:
		m.once(m.handle(c), c.arg(c.Task), c.in)
	case knowledge.OnceFunc:
		m.finish(m.allocate(object{kind: closure, made: m.here(c.in), link: c.arg(c.Task)}))
	case knowledge.Inline:
		return m.inline(c)
	case knowledge.Throttle:
		m.throttle(c)
	default:
		return false
	}
	return true
}

func (m *machine) inline(c *rowCall) (known bool) {
	switch fn := c.arg(c.Task); {
	case m.codeOf(fn) == nil || !m.holdsSync(fn):
		return false
	case c.Repeats == knowledge.AtMostOnce:
		m.callBack(1, fn, m.contextIn(c.args))
	default:
		m.iterate(c.in, fn, c.args)
	}
	return true
}

func (m *machine) throttle(c *rowCall) {
	switch {
	case knowledge.WaitsForSignal(c.name):
		m.cut(Condition)
	case summary.ErrorResult(c.in.Results) >= 0:
		m.failOnCancel(c.in, c.args)
	default:
		if m.g.id == 0 && len(m.state.goroutines) > 1 {
			m.editState().guessed = true // it may sleep to let the others get somewhere
		}
		m.finish()
	}
}

// lock takes a mutex. It is a step of its own only if it has to wait.
func (m *machine) lock(c *rowCall) {
	wanted := lock{c.on, knowledge.IsReadLock(c.name)}
	if m.dry || c.on.kind == unknown && m.origins[c.on.sym].varies {
		m.finish()
		return
	}
	for _, g := range m.state.goroutines {
		if g != m.g && slices.ContainsFunc(g.locks, func(held lock) bool { return held.mutex == c.on && (!held.shared || !wanted.shared) }) {
			m.block(wait{at: m.here(c.in), lasts: untilOutside})
			return
		}
	}
	if !slices.Contains(m.g.locks, wanted) {
		m.editGoroutine().locks = append(slices.Clip(m.g.locks), wanted)
	}
	m.finish()
}

func (m *machine) unlock(mutex value) {
	if i := slices.IndexFunc(m.g.locks, func(held lock) bool { return held.mutex == mutex }); i >= 0 {
		m.editGoroutine().locks = slices.Delete(slices.Clone(m.g.locks), i, i+1)
	}
	m.finish()
}

func (m *machine) atomic(c *rowCall) {
	op, args := knowledge.AtomicOpOf(c.name), c.args[c.On:]
	if c.on.kind != address || m.object(c.on).touched {
		m.finish()
		return
	}
	reads := op == knowledge.AtomicLoad || op == knowledge.AtomicCompareAndSwap
	if reads && !m.dry && len(m.state.goroutines) > 1 && !m.mayProceed() {
		return
	}
	old := m.content(c.on)
	var now, result value
	switch op {
	case knowledge.AtomicLoad:
		m.finish(old)
		return
	case knowledge.AtomicStore, knowledge.AtomicSwap:
		now, result = args[0], old
	case knowledge.AtomicCompareAndSwap:
		if result = m.arithmetic("==", old, args[0]); result.kind == integer {
			now = []value{old, args[1]}[result.n]
		}
	case knowledge.AtomicAdd, knowledge.AtomicInc:
		now = m.arithmetic("+", old, m.known(append(args, number(1))[0]))
		result = now
	case knowledge.AtomicSub, knowledge.AtomicDec:
		now = m.arithmetic("-", old, m.known(append(args, number(1))[0]))
		result = now
	}
	if m.dry {
		now = value{}
	}
	m.store(c.on, now, c.in)
	m.finish(result)
}

func (m *machine) contextRow(c *rowCall) (known bool) {
	switch c.Verb {
	case knowledge.Background, knowledge.Detach:
		m.finish(m.background())
	case knowledge.Derive:
		if c.Result(knowledge.Cancel) < 0 {
			m.finish(c.arg(c.Ctx))
			break
		}
		ctx := m.derive(c.arg(c.Ctx), c.in, len(c.args) > 1) // the other arguments give a deadline
		m.finish(ctx, value{kind: canceller, n: ctx.n})
	case knowledge.Ended:
		if c.Library != nil {
			return false // of a future
		}
		m.finish(m.asContext(c.on))
	case knowledge.Cause:
		if err, ok := m.contextError(c.on, c.in); ok {
			m.finish(err)
		}
	default:
		return false
	}
	return true
}
