package flow

import (
	"hash/maphash"
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

// Code is a function's record, with what one run has worked out about it.
type Code struct {
	*summary.Func
	Outline *summary.Outline

	id       int
	consts   []Value
	spare    []Value // the registers of a call that has no more use for them
	visited  bool
	cost     int    // the steps spent in it and its callees
	wired    int    // how often it was run as a handler or an uncalled closure
	offers   bool   // some call of it gave work to a pool
	polls    []bool // by loop
	ever     memo   // over all shapes
	memos    map[uint64]*memo
	defs     []int32
	retested []bool
}

func (m *machine) code(name string) *Code {
	c, ok := m.codes[name]
	if !ok {
		if fn, outline := m.program.Func(name); fn != nil {
			c = m.prepare(fn, outline)
		}
		m.codes[name] = c
	}
	return c
}

func (m *machine) prepare(fn *summary.Func, outline *summary.Outline) *Code {
	c := &Code{Func: fn, Outline: outline, id: len(m.codes) + 1, consts: make([]Value, len(fn.Consts))}
	for i := range fn.Consts {
		switch k := &fn.Consts[i]; k.Kind {
		case summary.Integer:
			c.consts[i] = number(k.N)
		case summary.String:
			c.consts[i] = Value{Lit: Text, N: int64(maphash.String(seed, k.Text))}
		case summary.NonZero:
			c.consts[i] = nonZero
		case summary.Global:
			c.consts[i] = m.global(k.Text).value()
		}
	}
	return c
}

// Definition returns the instruction that fills the register, or nil.
func (c *Code) Definition(r summary.Reg) *summary.Instr {
	if c.defs == nil {
		c.defs = c.Definitions()
	}
	if r <= 0 || c.defs[r] < 0 {
		return nil
	}
	return &c.Instrs[c.defs[r]]
}

// canonical returns the first register that is known to hold the same value.
func (c *Code) canonical(r summary.Reg) summary.Reg {
	if in := c.Definition(r); in != nil && in.Twin > 0 && in.Dst == r {
		return in.Twin
	}
	return r
}

// isRetested reports whether what a branch learns about the register can decide anything later.
func (c *Code) isRetested(r summary.Reg) bool {
	if c.retested == nil {
		c.retested = make([]bool, c.Regs)
		used := make([]bool, c.Regs)
		var use func(summary.Reg)
		use = func(r summary.Reg) {
			if r = c.canonical(r); r <= 0 {
				return
			}
			c.retested[r], used[r] = used[r], true
			if in := c.Definition(r); in != nil && (in.Op == summary.Not || in.Op == summary.Equal) && !c.retested[r] {
				for _, arg := range in.Args {
					use(arg)
				}
			}
		}
		for i := range c.Blocks {
			use(c.Blocks[i].Cond)
			for _, r := range c.Blocks[i].Results {
				use(r)
			}
		}
		for i := range c.Instrs {
			if in := &c.Instrs[i]; in.Op == summary.Phi {
				for _, arg := range in.Args {
					use(arg)
				}
			}
		}
	}
	return c.retested[r]
}

// DerivesFrom reports whether the register is source, or a part or conversion of it.
func (c *Code) DerivesFrom(r, source summary.Reg) bool {
	const farthest = 8
	for range farthest {
		in := c.Definition(r)
		if r == source || in == nil {
			break
		}
		switch in.Op {
		case summary.Field, summary.Elem, summary.Load, summary.Tag, summary.Assert, summary.Slice:
			r = in.Args[0]
		case summary.Alloc:
			r = c.firstStored(r)
		default:
			return false
		}
	}
	return r == source && r > 0
}

func (c *Code) firstStored(addr summary.Reg) summary.Reg {
	for i := c.defs[addr]; int(i) < len(c.Instrs); i++ {
		if in := &c.Instrs[i]; in.Op == summary.Store && in.Args[0] == addr {
			return in.Args[1]
		}
	}
	return 0
}

// OutlastsTurn reports whether the register is a loop's variable that some turn leaves as it is.
func (c *Code) OutlastsTurn(r summary.Reg) bool {
	for merged, i := []summary.Reg{r}, 0; i < len(merged); i++ {
		if in := c.Definition(merged[i]); in != nil && in.Op == summary.Phi {
			if slices.Contains(in.Args, r) {
				return true
			}
			merged = append(merged, slices.DeleteFunc(slices.Clone(in.Args), func(arg summary.Reg) bool { return slices.Contains(merged, arg) })...)
		}
	}
	return false
}

// RepeatsOf says how often a loop runs. One that has no end and polls a broker reads a stream.
func (c *Code) RepeatsOf(loop int32) knowledge.Repeats {
	if repeats := c.Loops[loop].Repeats; repeats != knowledge.Endless {
		return repeats
	}
	if c.polls == nil {
		c.polls = make([]bool, len(c.Loops))
		for i := range c.Instrs {
			in := &c.Instrs[i]
			if row, l := knowledge.Lookup(in.Name), c.Blocks[in.Block].Loop; row != nil && row.Verb == knowledge.Poll && l >= 0 {
				c.polls[l] = true
			}
		}
	}
	if c.polls[loop] {
		return knowledge.Stream
	}
	return knowledge.Endless
}

// Leaves reports whether the edge from one block to another leaves the first one's loop.
func (c *Code) Leaves(from, to int32) bool {
	loop := c.Blocks[from].Loop
	return loop >= 0 && !c.InLoop(to, loop)
}

// subject returns the instruction whose result a condition tests, through negations and comparisons with constants.
func (c *Code) subject(cond summary.Reg) *summary.Instr {
	in := c.Definition(cond)
	for in != nil && (in.Op == summary.Not || in.Op == summary.Equal && in.Args[1] < 0) {
		in = c.Definition(in.Args[0])
	}
	return in
}

// TestsChoice reports whether the condition asks which case of a select was taken.
func (c *Code) TestsChoice(cond summary.Reg) bool {
	test := c.Definition(cond)
	if test == nil || test.Op != summary.Equal {
		return false
	}
	in := c.Definition(test.Args[0])
	return in != nil && in.Op == summary.Comm && in.Dst == test.Args[0]
}

// TestsCaptured reports whether the condition tests a local flag that a closure shares, whose value a path does not show.
func (c *Code) TestsCaptured(cond summary.Reg) bool {
	load := c.subject(cond)
	if load == nil || load.Op != summary.Load || load.Slot.Class != summary.Bool {
		return false
	}
	variable := c.Definition(load.Args[0])
	return variable == nil && load.Args[0] > 0 || variable != nil && variable.Op == summary.Alloc
}

// MatchesSentinel reports whether the block tests an error against a particular one, and whether the edge is that of a match.
func (f *Frame) MatchesSentinel(from, to int32) (matches, isSentinel bool) {
	block := &f.Blocks[from]
	if f.Value(block.Cond).Marks&Sentinel == 0 {
		return false, false
	}
	matches = block.Succs[0] == to
	for in := f.Definition(block.Cond); in != nil && in.Op == summary.Not; in = f.Definition(in.Args[0]) {
		matches = !matches
	}
	return matches, true
}

// Measures reports whether the function asks how much a channel holds.
func (c *Code) Measures() bool { return c.Traits&summary.Measures != 0 }

// Uses reports whether a branch, a call or a store has the register as an operand.
func (c *Code) Uses(r summary.Reg) bool {
	return r > 0 && (slices.ContainsFunc(c.Blocks, func(b summary.Block) bool { return b.Cond == r || slices.Contains(b.Results, r) }) ||
		slices.ContainsFunc(c.Instrs, func(in summary.Instr) bool { return slices.Contains(in.Args, r) }))
}

// chosenCase returns the case of a select in whose clause the block lies, or nil.
func (f *Frame) chosenCase(block int32) *Event {
	for b := block; b > 0; b = f.Blocks[b].Idom {
		if preds := f.Blocks[b].Preds; len(preds) == 1 && f.Blocks[preds[0]].Succs[0] == b && f.TestsChoice(f.Blocks[preds[0]].Cond) {
			test := f.Definition(f.Blocks[preds[0]].Cond)
			for _, e := range f.eventsAt(f.defs[test.Args[0]]) {
				if e.Verb != knowledge.Touch && int64(e.Case) == f.Value(test.Args[1]).N {
					return e
				}
			}
		}
	}
	return nil
}

// FlagTested returns the shared variable that a block branches on, or nil.
func (f *Frame) FlagTested(block int32) *Object {
	cond := f.Blocks[block].Cond
	if read := f.subject(cond); read != nil && len(read.Args) > 0 && f.Value(cond).Marks&(Flag|Counter) != 0 && (read.Op == summary.Load || knowledge.Lookup(read.Name) != nil) {
		return f.Value(read.Args[0]).Only()
	}
	return nil
}

// Sets reports whether the function itself may assign to the variable.
func (f *Frame) Sets(variable *Object) bool {
	return slices.ContainsFunc(f.Instrs, func(in summary.Instr) bool {
		row := knowledge.Lookup(in.Name)
		writes := in.Op == summary.Store || in.Op == summary.Call && row != nil && row.Verb == knowledge.Atomic && len(in.Args) > 1
		return writes && f.Value(in.Args[0]).Only() == variable
	})
}
