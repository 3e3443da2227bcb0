package explore

import (
	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

// here returns the site of an instruction of the running function.
func (m *machine) here(in *summary.Instr) *site {
	if m.f.code == nil {
		return m.f.from
	}
	return &site{m.f.code, in, m.f.from}
}

// where returns the site of what the goroutine does next, as near as it has a place.
func (m *machine) where() *site {
	switch f := m.f; {
	case f.code == nil:
		return f.from
	case f.unwinding && len(f.pending) > 0:
		return m.here(f.pending[len(f.pending)-1].in)
	case f.pc < f.code.Blocks[f.block].End && f.code.Instrs[f.pc].Pos.Line > 0:
		return m.here(&f.code.Instrs[f.pc])
	case f.code.Blocks[f.block].Pos.Line > 0:
		return m.here(&summary.Instr{Pos: f.code.Blocks[f.block].Pos})
	}
	return m.here(&summary.Instr{Pos: m.f.code.Pos})
}

// enter starts a call of a function that is in sight.
func (m *machine) enter(c *code, args, captured []value) {
	if m.dry {
		m.status = refused
		return
	}
	from, repeats := m.where(), 0
	for s := from; s != nil; s = s.caller {
		if s.code == c {
			repeats++
		}
	}
	if m.f.depth >= deepestCall || repeats >= mostRecursion {
		m.cut(Recurses)
		return
	}
	f := m.newFrame(c, args, captured)
	f.caller, f.from, f.depth = m.f, from, m.f.depth+1
	m.setTop(f)
}

// mostRecursion counts the calls of a function that led to another, through go statements too.
const mostRecursion = 3

func (m *machine) newFrame(c *code, args, captured []value) *frame {
	f := &frame{code: c, regs: make([]value, c.Regs+len(c.Loops)), epoch: m.epoch}
	copy(f.regs[1:][:len(c.Params)], args)
	copy(f.regs[1+len(c.Params):][:c.Captures], captured)
	return f
}

// unwind makes the frame's next pending call, or goes on once there is none.
func (m *machine) unwind() {
	switch f := m.f; {
	case len(f.pending) > 0:
		m.call(f.pending[len(f.pending)-1])
	case f.code != nil:
		m.editFrame().unwinding = false
	case f.caller != nil:
		m.setTop(f.caller)
		m.finish(m.iterated(f)...)
	default:
		m.exit(f.regs[0])
	}
}

// finish completes the call or step that the running function is making.
func (m *machine) finish(results ...value) {
	if m.status != running {
		return
	}
	m.proceed(false)
	f := m.editFrame()
	if f.code != nil && !f.unwinding {
		m.deliver(&f.code.Instrs[f.pc], results)
		f.pc++
		return
	}
	if f.code == nil {
		if f.regs[0] = (value{}); len(results) > 0 {
			f.regs[0] = results[len(results)-1]
		}
		if f.repeats > 0 && m.iteratesOn(f) {
			f.repeats--
			return
		}
	}
	f.pending = f.pending[:len(f.pending)-1]
}

func (m *machine) deliver(in *summary.Instr, results []value) {
	for i := range in.Results {
		var v value
		if i < len(results) {
			v = results[i]
		}
		m.set(in.Dst+summary.Reg(i), v)
	}
}

// leaveFunction returns from the running function, once its deferred calls are made.
func (m *machine) leaveFunction(block *summary.Block) {
	f := m.f
	if !f.returning && (m.g.troubled || f.depth <= 1) {
		m.record(event{action: Returns, at: m.here(&summary.Instr{Pos: block.Pos})})
	}
	if len(f.pending) > 0 {
		f = m.editFrame()
		f.unwinding, f.returning = true, true
		return
	}
	results := f.values(block.Results)
	if f.caller != nil {
		m.setTop(f.caller)
		m.finish(results...)
		return
	}
	m.leaveRoot(results)
}

// leaveRoot hands the results to a caller that is not in sight.
func (m *machine) leaveRoot(results []value) {
	c := m.f.code
	var iterator value
	for i, v := range results {
		if knowledge.IsIterator(c.Results[i].Type) && m.holdsSync(v) {
			iterator = v
		} else {
			m.escape(v)
		}
	}
	switch {
	case iterator.isObject(): // the caller ranges over it
		body := m.intern(symbol{source: fromParameter, name: -1})
		m.setTop(&frame{regs: make([]value, 1), pending: []call{{in: plainCall, args: []value{iterator, body}}}, from: m.where(), epoch: m.epoch})
	case c.Name == summary.Join(c.outline.Path, "main"):
		m.status, m.finished = ended, true
	default:
		m.exit(value{})
	}
}
