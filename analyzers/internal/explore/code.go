package explore

import (
	"math"
	"math/big"
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/flow"
	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

// code is a function's record, with what is worked out about it once.
type code struct {
	*summary.Func
	outline *summary.Outline
	id      uint64
	habits

	consts []value
	defs   []int32
	rows   []*knowledge.Call // by instruction
	names  []int32           // the same
	loops  []loop

	liveIn  []big.Int // by block
	live    [][]summary.Reg
	regions []*region // by block
	weights []int
}

// A loop holds what its blocks do.
type loop struct {
	last     int32 // its last block
	acts     bool  // it may synchronise, or put an object somewhere
	receives bool  // it waits for a value
	starts   bool
	produces bool // it sends, submits or starts goroutines
	makes    bool // a channel, a wait group or a pool
}

func (e *Explorer) code(name string) *code {
	c, ok := e.codes[name]
	if !ok {
		if fn, outline := e.program.Func(name); fn != nil {
			c = e.prepare(fn, outline)
		}
		e.codes[name] = c
	}
	return c
}

// A target is what an instruction's name stands for.
type target struct {
	code *code
	row  *knowledge.Call
}

// targetOf looks up the function that a closure or a call names, once for each instruction.
func (e *Explorer) targetOf(at *site) target {
	t, ok := e.targets[at.in]
	if !ok {
		t = target{e.code(at.in.Name), rowOf(at.in.Name, at.code.outline)}
		e.targets[at.in] = t
	}
	return t
}

func (e *Explorer) prepare(fn *summary.Func, outline *summary.Outline) *code {
	c := &code{
		Func: fn, outline: outline, id: uint64(len(e.codes) + 1), defs: fn.Definitions(), loops: make([]loop, len(fn.Loops)),
		rows: make([]*knowledge.Call, len(fn.Instrs)), names: make([]int32, len(fn.Instrs)),
	}
	for _, k := range fn.Consts {
		c.consts = append(c.consts, e.constant(k))
	}
	for i := range fn.Instrs {
		switch in := &fn.Instrs[i]; in.Op {
		case summary.Field:
			c.names[i] = e.nameID(in.Name)
		case summary.Call, summary.Go, summary.Defer:
			c.rows[i] = rowOf(in.Name, outline)
		}
	}
	for b, block := range fn.Blocks {
		for l := block.Loop; l >= 0; l = fn.Loops[l].Parent {
			c.loops[l].last = int32(b)
			for i := block.Start; i < block.End; i++ {
				c.loops[l].note(&fn.Instrs[i], c.rows[i])
			}
		}
	}
	return c
}

// rowOf returns the row of a function, unless the caller is in that function's own package.
func rowOf(name string, caller *summary.Outline) *knowledge.Call {
	if row := knowledge.Lookup(name); row != nil {
		if path, _ := summary.Split(name); path != caller.Path {
			return row
		}
	}
	return nil
}

func (l *loop) note(in *summary.Instr, row *knowledge.Call) {
	sends := slices.ContainsFunc(in.Cases, func(c summary.Case) bool { return c.Send })
	l.receives = l.receives || len(in.Cases) > 0 && !sends && in.Mods&summary.Default == 0
	l.starts = l.starts || starts(in, row)
	l.produces = l.produces || sends || l.starts
	l.makes = l.makes || makes(in, row)
	l.acts = l.acts || !isInert(in, row) || in.Op == summary.Call && (in.Traits&summary.Recorded != 0 || in.Mods&summary.Dynamic != 0)
}

// isFed reports whether what the loop receives decides how often it turns.
func (l *loop) isFed() bool { return l.receives && !l.starts }

// starts reports whether the instruction starts a goroutine or a task.
func starts(in *summary.Instr, row *knowledge.Call) bool {
	if row == nil && in.Op == summary.Call && in.Mods&summary.Invoke != 0 && len(in.Args) > 1 {
		return knowledge.TakesTask(summary.Last(in.Name)) // a library's pool may be behind the interface
	}
	return in.Op == summary.Go || row != nil && (row.Verb == knowledge.Spawn || row.Verb == knowledge.Submit)
}

// makes reports whether the instruction makes something that goroutines can wait for.
func makes(in *summary.Instr, row *knowledge.Call) bool {
	return in.Op == summary.MakeChan || row != nil && row.Verb == knowledge.Create ||
		in.Op == summary.Alloc && in.Slot.Class == summary.Struct && knowledge.IsLibraryType(in.Slot.Type)
}

func (e *Explorer) constant(k summary.Const) value {
	switch k.Kind {
	case summary.Integer:
		n := int32(min(max(k.N, math.MinInt32), math.MaxInt32))
		return value{kind: integer, marks: literal, n: n, sym: e.intern(symbol{source: fromLiteral, x: number(int(n))}).sym}
	case summary.String:
		if k.Text == "" {
			return zero
		}
		return value{kind: text, sym: e.nameID(k.Text)}
	case summary.NonZero:
		return value{kind: failure, sym: e.nameID(k.Text)}
	}
	return e.intern(symbol{source: fromGlobal, name: e.nameID(k.Text)})
}

func (c *code) place(pos summary.Pos) flow.Place { return flow.Place{Outline: c.outline, Pos: pos} }

// definition returns the instruction that fills the register, or nil.
func (c *code) definition(r summary.Reg) *summary.Instr {
	if r <= 0 || c.defs[r] < 0 {
		return nil
	}
	return &c.Instrs[c.defs[r]]
}

// test returns the register that a block branches on, without its negations, and the arm that is taken if that holds.
func (c *code) test(block int32) (r summary.Reg, arm int) {
	r = c.Blocks[block].Cond
	for in := c.definition(r); in != nil && in.Op == summary.Not; in = c.definition(r) {
		r, arm = in.Args[0], 1-arm
	}
	return r, arm
}

// comparesWithConstant reports whether the register says that something is equal to a string or a number other than 0.
func (c *code) comparesWithConstant(r summary.Reg) bool {
	in := c.definition(r)
	return in != nil && in.Op == summary.Equal && in.Args[1] < 0 && c.Const(in.Args[1]) != summary.Const{}
}

// errorTested returns the error that a block compares with nil, or 0, and the arm that is taken if it is not nil.
func (c *code) errorTested(block int32) (err summary.Reg, arm int) {
	r, arm := c.test(block)
	if in := c.definition(r); in != nil && in.Mods&summary.ErrorTest != 0 && in.Args[1] < 0 && c.consts[-in.Args[1]-1].isZero() {
		return in.Args[0], 1 - arm
	}
	return 0, 0
}

// loopEndedBy returns the loop that one arm of the block leaves, or that both arms enter or pass by, and the arm that is outside it. It is -1 if there is none.
func (c *code) loopEndedBy(block int32) (l int32, exit int) {
	b := &c.Blocks[block]
	for arm, succ := range b.Succs {
		if b.Loop >= 0 && !c.InLoop(succ, b.Loop) {
			return b.Loop, arm
		}
	}
	if len(b.Succs) == 2 {
		if l := c.Blocks[b.Succs[0]].Loop; l >= 0 && c.Loops[l].Header == b.Succs[0] && c.Loops[l].TestsLast {
			return l, 1
		}
	}
	return -1, 0
}
