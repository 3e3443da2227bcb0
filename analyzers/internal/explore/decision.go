package explore

import "github.com/poolvet/poolvet/analyzers/internal/summary"

// A decision is a branch or a length that nothing in sight settles. It is made once for a whole round, so that all tests of it agree.
type decision struct {
	sym      int32
	block    *summary.Block // if its condition has no symbol
	isLength bool           // the other answer is that the list is empty
}

type answer struct {
	decision
	usual       int
	bit         uint64
	matchesItem bool // it asks whether an item is one particular value
	isFlag      bool // it asks for shared state that is not followed
	promising   bool // the other answer leads to synchronisation of its own
}

// recall returns the answer to a question that has been decided.
func (m *machine) recall(question decision) (_ int, ok bool) {
	a := m.answers[question]
	if a == nil {
		return 0, false
	}
	if m.state.decided&a.bit == 0 {
		m.editState().decided |= a.bit
	}
	if question == m.reversed {
		return 1 - a.usual, true
	}
	return a.usual, true
}

// decide answers a question, in the usual way that is given if it has not come up before.
func (m *machine) decide(a answer) int {
	if m.answers[a.decision] == nil {
		first := a
		first.bit = 1 << min(len(m.decisions), 63)
		m.answers[a.decision], m.decisions = &first, append(m.decisions, &first)
	}
	given, _ := m.recall(a.decision)
	return given
}
