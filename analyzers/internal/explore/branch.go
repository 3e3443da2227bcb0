package explore

import (
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

func (m *machine) leaveBlock() {
	switch block := &m.f.code.Blocks[m.f.block]; {
	case block.Returns:
		m.leaveFunction(block)
	case len(block.Succs) == 0:
		m.status = ended // it panics or exits
	case len(block.Succs) == 1:
		m.jump(0)
	default:
		m.branch(block)
	}
}

func (m *machine) branch(block *summary.Block) {
	if cond := m.f.get(block.Cond); cond.kind == integer {
		m.jump(armFor(cond))
		return
	}
	c := m.f.code
	r, holds := c.test(m.f.block)
	question := decision{sym: m.f.get(r).sym}
	for o := m.origins[question.sym]; o.source == fromExpression && m.names[o.name] == "!"; o = m.origins[question.sym] {
		question.sym, holds = o.x.sym, 1-holds
	}
	if question.sym == 0 {
		question.block = block
	}
	if m.rejectsItem(question.sym) || m.isSatisfied(question.sym) {
		return
	}
	if answer, ok := m.recall(question); ok {
		m.jump(holds ^ answer)
		return
	}
	if m.skip(c.regionAfter(m.f.block)) {
		return
	}
	if l, exit := c.loopEndedBy(m.f.block); l >= 0 && m.turnsByGuess(l, exit) {
		return
	}
	a := answer{decision: question, usual: holds ^ c.busierArm(m.f.block), promising: c.areBothArmsBusy(m.f.block)}
	a.matchesItem = m.origins[question.sym].varies && c.comparesWithConstant(r)
	if in := c.definition(r); in != nil && question.sym == 0 {
		a.isFlag = in.Op == summary.Load || c.rows[c.defs[r]] != nil
	}
	m.jump(holds ^ m.decide(a))
}

// rejectsItem may take the arm, or the default of a switch, that sends an error about the item in hand. It reports whether it did.
func (m *machine) rejectsItem(sym int32) bool {
	exit, ok := m.f.code.rejection(m.f.block)
	if !ok || sym == 0 || !m.origins[sym].varies || m.origins[sym].asserted || m.choose(2) == 0 {
		return false
	}
	m.giveUp(exit)
	return true
}

// isSatisfied may take an early way out of a loop that collects the results of many, and reports whether it did.
// Their order is not fixed and the loop has an end of its own, so the test cannot be how it tells the last result.
func (m *machine) isSatisfied(sym int32) bool {
	c, last := m.f.code, m.state.last
	l, exit := c.loopEndedBy(m.f.block)
	switch {
	case l < 0 || c.Blocks[m.f.block].Loop != l || !c.loops[l].isFed() || c.endsRegularly(m.f.block) || c.fails(m.f.block, exit):
		return false
	case c.Loops[l].Repeats > knowledge.Collection && c.Loops[l].Repeats != knowledge.Channel:
		return false
	case m.g.many || sym == 0 || !m.origins[sym].varies || m.origins[sym].asserted:
		return false
	}
	for last != nil && last.goroutine != m.g.birth {
		last = last.earlier
	}
	if last == nil || last.action != Receives || !m.usageOf(m.object(last.object)).fedByMany || m.choose(2) == 0 {
		return false
	}
	m.trouble(event{action: Suffices, at: m.where()})
	m.jump(exit)
	return true
}

func armFor(cond value) int {
	if cond.isZero() {
		return 1
	}
	return 0
}

// turnsByGuess runs a loop whose end is not in sight once for each item, and reports whether the loop is of that kind.
func (m *machine) turnsByGuess(l int32, exit int) bool {
	f := m.f
	header, turns := &f.code.Loops[l], m.usesItems()
	regular := f.code.Blocks[f.block].Loop != l || f.code.endsRegularly(f.block)
	switch {
	case regular && header.Repeats == knowledge.Collection && header.Over != 0:
		size := m.length(f.get(header.Over))
		if size = m.asTurns(size, &f.code.loops[l]); size.kind != integer {
			m.cut(HiddenCount)
			return true
		}
		turns = size.n
	case regular && (header.Repeats <= knowledge.Collection || f.code.loops[l].isFed()):
		m.cut(HiddenCount)
		return true
	case f.code.loops[l].isFed() || header.Repeats <= knowledge.Collection:
		return false // one of the ways to leave early
	case m.g.many || m.isRepeating(header.Header):
		turns = 1
	}
	if f.turns(l) < turns {
		exit = 1 - exit
	}
	m.jump(exit)
	return true
}

// isInGuessedLoop reports whether the goroutine is in a loop that takes its work from somewhere out of sight.
func (m *machine) isInGuessedLoop() bool {
	for e := m.state.last; e != nil; e = e.earlier {
		if e.goroutine == m.g.birth && e.action == Receives && !e.closed {
			return false
		}
	}
	for f := m.f; f != nil; f = f.caller {
		if f.code == nil {
			continue
		}
		if l := f.code.Blocks[f.block].Loop; l >= 0 && f.code.Loops[l].Repeats > knowledge.Collection {
			return true
		}
	}
	return false
}

func (f *frame) turns(l int32) int32 { return f.regs[int32(f.code.Regs)+l].n }

// jump takes an arm of the current block.
func (m *machine) jump(arm int) {
	f := m.f
	to := f.code.Blocks[f.block].Succs[arm]
	m.arriveBy(to, slices.Index(f.code.Blocks[to].Preds, f.block))
}

func (m *machine) arriveBy(to int32, edge int) {
	f := m.f
	var buffer [8]value
	merged := buffer[:0]
	for _, phi := range f.code.phis(to) {
		merged = append(merged, f.get(phi.Args[edge]))
	}
	m.arrive(to, merged)
}

// arrive goes to a block, and gives its phis their values.
func (m *machine) arrive(to int32, merged []value) {
	f := m.editFrame()
	c, from := f.code, f.block
	for i, phi := range c.phis(to) {
		f.regs[phi.Dst] = merged[i]
	}
	f.block, f.pc = to, c.Blocks[to].Start+int32(len(merged))
	if l := c.Blocks[to].Loop; l >= 0 && c.Loops[l].Header == to {
		m.countTurn(l, c.InLoop(from, l))
	}
	if m.status == running && m.hasForkedEnough() {
		m.status = parked
	}
}

// countTurn keeps the count of a loop that nothing in sight brings to an end.
func (m *machine) countTurn(l int32, again bool) {
	f := m.f
	header, turns := &f.code.Loops[l], &f.regs[int32(f.code.Regs)+l]
	switch {
	case !again:
		*turns = zero
	case header.Over != 0:
		turns.n++
	case header.Repeats > knowledge.Collection && !f.code.loops[l].isFed():
		if turns.n++; turns.n > m.usesItems()+1 {
			m.cut(Endless)
		}
	}
}
