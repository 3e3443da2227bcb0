package flow

import (
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

// frame runs one call of a function and returns its results.
func (m *machine) frame(at Site, c *Code, args, captured []Value, repeats knowledge.Repeats) []Value {
	caller, t := at.Frame, at.Thread()
	f := &Frame{Code: c, Caller: at, Thread: t, depth: caller.depth + 1, turn: -1, repeats: repeats, runsOnce: t.underOnce, regs: c.registers()}
	if caller == t.Top && t.Taker == nil {
		t.bodies = append(t.bodies, f)
	}
	for i, param := range c.Params {
		if i < len(args) {
			f.regs[1+i] = args[i]
			m.noteMarked(at, args[i], param)
		} else {
			f.regs[1+i] = m.unknown(param, 0)
		}
	}
	copy(f.regs[1+len(c.Params):][:c.Captures], captured)

	if t.active == nil {
		t.active = map[*Code]int8{}
	}
	c.visited = true
	t.active[c]++
	results := m.runBlocks(f, 0)
	t.active[c]--

	for i := range results {
		results[i] = results[i].arrived()
		if results[i].Lit == Unknown && !c.Results[i].Class.Refers() {
			results[i].Marks |= f.conditions & (Flag | Counter | Setting | Member) // it answers from what it tested
		}
		returnTo(caller, results[i])
		m.noteMarked(at, results[i], c.Results[i])
	}
	if f.from == f.to && (caller != t.Top || t.Taker != nil) {
		// No question is asked of a call that did nothing.
		c.spare, f.regs, f.blocks = f.regs, nil, nil
	}
	return results
}

func (c *Code) registers() []Value {
	regs := c.spare
	if c.spare = nil; regs == nil {
		return make([]Value, c.Regs)
	}
	clear(regs)
	return regs
}

func returnTo(f *Frame, v Value) {
	for _, o := range v.Objects {
		made := o.Root().Made.Frame
		if made != nil && made.Thread == f.Thread && (o.reached == nil || f.depth < o.reached.depth) {
			o.reached = f
		}
	}
}

// A jump is a branch that passes by the blocks between its ends.
type jump struct{ from, to int32 }

// runBlocks runs, once each, the blocks that can follow the entry.
func (m *machine) runBlocks(f *Frame, entry int32) []Value {
	f.from = int32(len(f.Thread.Events))
	f.to = f.from
	f.blocks = make([]blockState, len(f.Blocks))
	f.blocks[entry].live = true
	results := slices.Repeat([]Value{notThere}, len(f.Results))
	var jumps []jump
	var deferred []int32
	for b := entry; int(b) < len(f.Blocks); b++ {
		block, state := &f.Blocks[b], &f.blocks[b]
		if state.live = state.live && (f.turn < 0 || f.InLoop(b, f.turn)); !state.live {
			continue
		}
		for len(jumps) > 0 && jumps[len(jumps)-1].to <= b {
			jumps = jumps[:len(jumps)-1]
		}
		if state.skipper = -1; len(jumps) > 0 {
			state.skipper = jumps[len(jumps)-1].from
		}
		if m.Steps += int(block.End-block.Start) + 1; m.Steps-m.began > MaxSteps {
			panic(outOfSteps{})
		}
		for i := block.Start; i < block.End; i++ {
			if f.Instrs[i].Op == summary.Defer {
				deferred = append(deferred, i)
			} else {
				m.step(Site{f, i})
			}
		}
		for i, r := range block.Results {
			results[i] = results[i].or(f.Value(r))
		}
		jumps = m.branch(f, b, jumps)
	}
	for _, i := range slices.Backward(deferred) {
		m.step(Site{f, i})
	}
	if len(deferred) > 0 {
		slices.SortFunc(f.spans, func(x, y span) int { return int(x.instr - y.instr) })
	}
	return results
}

// branch marks the successors that the block can take.
func (m *machine) branch(f *Frame, b int32, jumps []jump) []jump {
	block, state := &f.Blocks[b], &f.blocks[b]
	cond := f.Value(block.Cond)
	f.conditions |= cond.Marks
	for arm, succ := range block.Succs {
		ruledOut := len(block.Succs) == 2 && (arm == 0 && cond.IsZero() || arm == 1 && cond.IsNonZero())
		// A loop is run once, so what holds in that turn cannot rule out its end.
		if ruledOut && (!f.Leaves(b, succ) || block.Cond < 0) {
			continue
		}
		state.taken[arm] = true
		if succ <= b {
			f.carry(b, succ)
			continue
		}
		f.blocks[succ].live = true
		if succ > b+1 && f.mayPassBy(b, arm) {
			jumps = append(jumps, jump{b, succ})
		}
	}
	return jumps
}

// mayPassBy reports whether an edge makes the code that it skips optional. Giving up
// on an error does not, nor does the end of a loop over a list, such as one of options.
func (f *Frame) mayPassBy(b int32, arm int) bool {
	block := &f.Blocks[b]
	if len(block.Succs) < 2 {
		return true
	}
	cond := f.Value(block.Cond)
	overList := f.Leaves(b, block.Succs[arm]) && f.Loops[block.Loop].Repeats == knowledge.Collection
	return !overList && !f.Blocks[block.Succs[1-arm]].MainLine && !cond.IsZero() && !cond.IsNonZero()
}

// carry gives a loop's variables the objects that its end passes to the next turn, for the code after it.
func (f *Frame) carry(latch, header int32) {
	block := &f.Blocks[header]
	edge := slices.Index(block.Preds, latch)
	for i := block.Start; i < block.End; i++ {
		if in := &f.Instrs[i]; in.Op == summary.Phi {
			f.regs[in.Dst] = f.regs[in.Dst].or(f.Value(in.Args[edge]))
		}
	}
}

func (f *Frame) takes(from, to int32) bool {
	arm := slices.Index(f.Blocks[from].Succs, to)
	return f.blocks[from].taken[arm] || arm == 0 && f.blocks[from].taken[1] && f.Blocks[from].Succs[1] == to
}

func (f *Frame) phi(in *summary.Instr) Value {
	v := notThere
	looped := false
	for edge, pred := range f.Blocks[in.Block].Preds {
		looped = looped || pred >= in.Block
		if pred < in.Block && (f.takes(pred, in.Block) || f.turn >= 0 && f.Loops[f.turn].Header == in.Block) {
			v = v.or(f.Value(in.Args[edge]))
		}
	}
	if looped {
		return v.vague(0)
	}
	return v.arrived()
}

func (f *Frame) values(regs []summary.Reg) []Value {
	values := make([]Value, len(regs))
	for i, r := range regs {
		values[i] = f.Value(r)
	}
	return values
}

// compute returns the result of a test or a sum, given those of its operands.
func compute(in *summary.Instr, operand func(summary.Reg) Value) Value {
	x := operand(in.Args[0])
	if in.Op == summary.Not {
		return not(x)
	}
	y := operand(in.Args[1])
	var v Value
	switch in.Op {
	case summary.Equal:
		if v = equal(x, y); in.Mods&summary.ErrorTest != 0 {
			if v.Marks |= Errs; !x.IsZero() && !y.IsZero() {
				v.Marks |= Sentinel
			}
		}
	case summary.Order:
		if v = less(x, y); in.Mods&summary.Elapsed != 0 {
			v.Marks |= Counter
		}
	case summary.Arith:
		v = arith(in.Name, x, y)
	}
	return v
}

// step runs one instruction.
func (m *machine) step(at Site) {
	f, in := at.Frame, at.Instr()
	var v Value
	switch in.Op {
	case summary.Phi:
		v = f.phi(in)
	case summary.Equal, summary.Order, summary.Not, summary.Arith:
		v = compute(in, f.Value)
	case summary.Call, summary.Defer:
		for i, result := range m.call(at, in, f.values(in.Args)) {
			if i < len(in.Results) {
				f.regs[int(in.Dst)+i] = result
			}
		}
	case summary.Go:
		m.spawn(at, in, f.values(in.Args))
	case summary.Comm:
		m.communicate(at, in)
	case summary.Close:
		m.emit(&Event{Site: at, Verb: knowledge.Close, On: f.Value(in.Args[0])})
	case summary.Recover:
		m.emit(&Event{Site: at, Verb: knowledge.Recover})
	case summary.Push:
		m.push(&Event{Site: at, On: f.Value(in.Args[0]), Arg: m.elements(f.Value(in.Args[1]))})
	case summary.Pop:
		m.pop(&Event{Site: at, On: f.Value(in.Args[0])})
	default:
		v = m.memory(at, in)
	}
	if in.Dst > 0 && in.Op < summary.Push {
		f.regs[in.Dst] = v
	}
	if end := int32(len(f.Thread.Events)); end > f.to {
		f.spans = append(f.spans, span{at.Index, f.to, end})
		f.to = end
	}
}
