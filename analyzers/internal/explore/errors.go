package explore

import (
	"cmp"
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

// newOutcome returns the error of a call that may fail. The run forks only when something tests it.
func (m *machine) newOutcome(at *site) value { return m.allocate(object{kind: outcome, made: at}) }

// resolve returns what an outcome turned out to be, if it has been tested, and any other value as it is.
func (m *machine) resolve(v value) value {
	if o := m.as(v, outcome); o != nil && o.closed {
		return o.link
	}
	return v
}

// settle returns an error as nil or as a failure if it can be either.
func (m *machine) settle(v value) value {
	if v = m.resolve(v); m.as(v, outcome) == nil {
		return v
	}
	if m.choose(2) == 0 {
		o := m.edit(v)
		o.closed, o.link = true, zero
	} else {
		m.fail(v, failed)
	}
	return m.resolve(v)
}

func (m *machine) fail(v, with value) {
	o := m.edit(v)
	o.closed, o.link = true, with
	m.trouble(event{action: Fails, at: o.made})
}

// mostMishaps is how many different things may go wrong in a run.
const mostMishaps = 2

// mostTrouble is how often things may go wrong if the nth is next: one thing again and again, or two once each.
func (m *machine) mostTrouble(nth int) int8 {
	if m.extraRoom == 0 && (nth > 0 || m.state.mishaps[1] != summary.Pos{}) {
		return mostMishaps
	}
	return 12
}

// trouble records something that a run in which all goes well does not meet.
func (m *machine) trouble(e event) {
	if !m.state.owns {
		return // it only leads to where the objects are made
	}
	s := m.editState()
	if i := slices.IndexFunc(s.mishaps[:], func(at summary.Pos) bool { return at == e.at.in.Pos || at == summary.Pos{} }); i >= 0 && s.troubles < m.mostTrouble(i) {
		s.mishaps[i] = e.at.in.Pos
	} else {
		m.cut(FarFetched)
	}
	s.troubles++
	m.editGoroutine().troubled = true
	m.record(e)
}

func (m *machine) compareErrors(in *summary.Instr, x, y value) value {
	if m.resolve(x).isZero() {
		x, y = y, x
	}
	tested := x
	x, y = m.resolve(x), m.resolve(y)
	if m.as(x, outcome) != nil {
		c := m.f.code
		if r, _ := c.test(in.Block); m.dry || r == in.Dst && c.regionAfter(in.Block).idle {
			return value{}
		}
		if y.kind == failure && y.sym != 0 && !m.isCancellation(y) {
			return m.matchSentinel(x, y)
		}
		if err, arm := c.errorTested(in.Block); err != 0 && m.state.started == 0 && m.f.caller == nil && c.fails(in.Block, arm) {
			o := m.edit(x) // nothing is at stake yet
			o.closed, o.link = true, zero
		}
		x = m.settle(x)
	}
	switch {
	case x.kind == unknown || y.kind == unknown || y.isObject() || x.isObject():
		return m.expression("==", x, y)
	case x.isZero() || y.isZero():
		return truth(x.isZero() && y.isZero())
	case x.sym != 0 && y.sym != 0:
		return truth(x.sym == y.sym || m.isCancellation(x) && m.isCancellation(y))
	case m.isCancellation(y):
		return truth(m.hasAnyContextEnded())
	case y.sym != 0 && m.as(tested, outcome) != nil && !m.dry:
		return m.matchSentinel(tested, y)
	}
	return value{}
}

// matchSentinel forks on whether a call gives one particular error, such as the end of its input.
func (m *machine) matchSentinel(v, sentinel value) value {
	if m.choose(2) == 0 {
		return zero
	}
	if o := m.edit(v); o.closed {
		o.link = sentinel
	} else if knowledge.EndsInput(m.names[sentinel.sym]) {
		o.closed, o.link = true, sentinel
	} else {
		m.fail(v, sentinel)
	}
	return truth(true)
}

// classify answers a question about a failure either way, since errors come in every kind, and the same way when it is asked again.
func (m *machine) classify(err value, question *summary.Instr) value {
	if m.as(err, outcome) == nil {
		return truth(m.choose(2) == 0)
	}
	key := m.nameID(cmp.Or(summary.Last(question.Name), question.Text))
	answer, ok := m.object(err).get(key)
	if !ok {
		answer = truth(m.choose(2) == 0)
		m.edit(err).put(key, answer)
	}
	return answer
}

// isOfFailedCall reports whether the register holds a pointer that came with an error, and so is nil by convention.
func (m *machine) isOfFailedCall(r summary.Reg) bool {
	call := m.f.code.definition(r)
	if call == nil || summary.ErrorResult(call.Results) < 0 || !call.Results[r-call.Dst].Class.Refers() {
		return false
	}
	return m.resolve(m.f.get(call.Dst+summary.Reg(summary.ErrorResult(call.Results)))).kind == failure
}

func (m *machine) isCancellation(err value) bool { return knowledge.IsCancellation(m.names[err.sym]) }

func (m *machine) cancellation() value {
	return value{kind: failure, sym: m.nameID(knowledge.Cancelled)}
}
