package explore

import (
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

// A skip is a pass over a region whose branch cannot be decided. It forgets what the region assigns, and finds the ways in which it can fail.
type skip struct {
	*region
	edges []edge // that may be taken
	exits []edge // those that fail
	older int32  // the objects from before it
}

type edge struct {
	from int32
	arm  int
}

// skip goes from the branch in hand to the end of its region, or to one of the failures on the way. It reports whether it could.
func (m *machine) skip(r *region) bool {
	if !r.inert {
		return false
	}
	if r.idle {
		m.bypass(r)
		return true
	}
	before := m.cursor
	if len(r.blocks) > 0 {
		m.nextEpoch() // so that the state before stays as it is
	}
	s := &skip{region: r, older: int32(len(m.state.heap))}
	m.dry, m.skipping = true, s
	merged := m.passOver(s)
	m.dry, m.skipping = false, nil
	if m.status == refused {
		m.cursor, m.status = before, running
		m.nextEpoch()
		return false
	}
	if m.state.started == 0 && m.f.caller == nil && r.join >= 0 {
		s.exits = nil // nothing is at stake yet
	}
	joins := 0
	if s.reaches(m.f.code, r.join) {
		joins = 1
	}
	switch way := m.choose(joins + len(s.exits)); {
	case way < joins:
		m.editFrame().block = before.f.block
		m.arrive(r.join, merged)
	case len(s.exits) > 0:
		m.giveUp(s.exits[way-joins])
	default:
		m.status = ended
	}
	return true
}

// bypass goes straight to the end of a region that changes nothing.
func (m *machine) bypass(r *region) {
	f := m.f
	edge := slices.IndexFunc(f.code.Blocks[r.join].Preds, func(b int32) bool { return b == f.block || slices.Contains(r.blocks, b) })
	m.arriveBy(r.join, edge)
}

func (s *skip) reaches(c *code, block int32) bool {
	return slices.ContainsFunc(s.edges, func(e edge) bool { return c.Blocks[e.from].Succs[e.arm] == block })
}

// passOver runs each block that can be reached once, and returns the values of the join's phis.
func (m *machine) passOver(s *skip) []value {
	c := m.f.code
	m.followEdges(s, m.f.block)
	for left := slices.Clone(s.blocks); m.status == running; {
		i := slices.IndexFunc(left, func(b int32) bool { return s.reaches(c, b) })
		if i < 0 {
			break
		}
		b := left[i]
		left = slices.Delete(left, i, i+1)
		merged := m.mergeAll(s, b)
		f := m.editFrame()
		for i, phi := range c.phis(b) {
			f.regs[phi.Dst] = merged[i]
		}
		for f.block, f.pc = b, c.Blocks[b].Start+int32(len(merged)); m.status == running && m.f.pc < c.Blocks[b].End; {
			m.steps++
			m.execute(&c.Instrs[m.f.pc])
		}
		m.followEdges(s, b)
	}
	if s.join < 0 || m.status != running {
		return nil
	}
	return m.mergeAll(s, s.join)
}

func (m *machine) followEdges(s *skip, b int32) {
	c := m.f.code
	cond := m.f.get(c.Blocks[b].Cond)
	for arm := range c.Blocks[b].Succs {
		switch {
		case len(c.Blocks[b].Succs) == 2 && cond.kind == integer && arm != armFor(cond):
		case !c.fails(b, arm):
			s.edges = append(s.edges, edge{b, arm})
		case m.mayFail(b, arm):
			s.exits = append(s.exits, edge{b, arm})
		}
	}
}

// mayFail reports whether a failing arm depends on what happens in the run. One that depends on a
// setting or a type is a check that the program passes, or it would never get anywhere.
func (m *machine) mayFail(b int32, arm int) bool {
	c := m.f.code
	if to := &c.Blocks[c.Blocks[b].Succs[arm]]; len(to.Succs) == 0 && !to.Returns {
		return false // it ends the program
	}
	r, _ := c.test(b)
	cond := m.f.get(r)
	if err, _ := c.errorTested(b); err != 0 || cond.kind == integer {
		return true
	}
	o := m.origins[cond.sym]
	if cond.sym != 0 && o.varies && !o.asserted {
		return true
	}
	if m.state.started > 0 {
		m.noteLimit(Assumed, m.where())
	}
	return false
}

// giveUp takes a failing arm of a block that was skipped.
func (m *machine) giveUp(exit edge) {
	f := m.editFrame()
	f.block, f.pc = exit.from, f.code.Blocks[exit.from].End
	err, _ := f.code.errorTested(exit.from)
	switch v := m.resolve(f.get(err)); {
	case m.as(v, outcome) != nil:
		m.fail(v, failed)
	case v.kind != failure:
		m.set(err, failed)
		m.trouble(event{action: Refuses, at: m.where()})
	}
	m.jump(exit.arm)
}

func (m *machine) mergeAll(s *skip, b int32) (merged []value) {
	c := m.f.code
	phis := c.phis(b)
	for i := range phis {
		var values []value
		for nth, pred := range c.Blocks[b].Preds {
			taken := slices.ContainsFunc(s.edges, func(e edge) bool { return e.from == pred && c.Blocks[pred].Succs[e.arm] == b })
			switch arg := phis[i].Args[nth]; {
			case taken:
				values = append(values, m.f.get(arg))
			case pred >= b && arg != phis[i].Dst && slices.Contains(s.blocks, b):
				values = append(values, value{}) // from a later turn
			}
		}
		merged = append(merged, m.merge(&phis[i], values...))
	}
	return merged
}

// merge returns what stands for any of the values, which the instruction assigns.
func (m *machine) merge(in *summary.Instr, values ...value) value {
	if len(values) > 0 && !slices.ContainsFunc(values, func(v value) bool { return v != values[0] }) {
		return values[0]
	}
	if slices.ContainsFunc(values, func(v value) bool { return m.holdsSync(v) || m.as(v, context) != nil }) {
		m.status = refused
	}
	counts := m.skipping.cyclic || m.f.code.Blocks[in.Block].Loop >= 0 || slices.Contains(values, value{})
	if in.Slot.Class == summary.Error || counts && in.Slot.Class != summary.List {
		return value{}
	}
	return m.intern(symbol{source: fromMerge, at: in})
}
