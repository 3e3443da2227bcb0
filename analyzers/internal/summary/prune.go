package summary

import "slices"

// prune drops the instructions whose results nothing needs, and finds each block's run of the rest.
func prune(fn *Func) {
	source := fn.Definitions()
	// A store into memory made here is needed only if that memory is.
	stores := map[int32][]int32{}
	needed := make([]bool, len(fn.Instrs))
	var work []int32
	needInstr := func(i int32) {
		if i >= 0 && !needed[i] {
			needed[i] = true
			work = append(work, i)
		}
	}
	need := func(regs ...Reg) {
		for _, reg := range regs {
			if reg > 0 {
				needInstr(source[reg])
			}
		}
	}
	for i := range fn.Instrs {
		switch in := &fn.Instrs[i]; in.Op {
		case Store:
			if made := madeHere(fn, source, in.Args[0]); made >= 0 {
				stores[made] = append(stores[made], int32(i))
			} else {
				needInstr(int32(i))
			}
		case Closure, Push, Pop, Call, Go, Defer, Comm, Close, Recover:
			needInstr(int32(i))
		case Guess:
			if len(in.Results) == 0 {
				needInstr(int32(i)) // it is there for what escapes
			}
		case Load:
			// A captured string may be borrowed from a request, even if it is only logged.
			if in.Mods&Errors != 0 || in.Slot.Class == Text && in.Args[0] > 0 && source[in.Args[0]] < 0 {
				needInstr(int32(i))
			}
		}
	}
	for _, block := range fn.Blocks {
		need(block.Cond)
		need(block.Results...)
	}
	for _, loop := range fn.Loops {
		need(loop.Bound, loop.Over)
	}
	for len(work) > 0 {
		i := work[len(work)-1]
		work = work[:len(work)-1]
		in := &fn.Instrs[i]
		need(in.Args...)
		for _, c := range in.Cases {
			if need(c.Chan); c.Send {
				need(c.Value)
			}
		}
		for _, store := range stores[i] {
			needInstr(store)
		}
	}

	kept := fn.Instrs[:0]
	next := 0
	for b := range fn.Blocks {
		fn.Blocks[b].Start = int32(len(kept))
		for ; next < len(needed) && fn.Instrs[next].Block == int32(b); next++ {
			if needed[next] {
				kept = append(kept, fn.Instrs[next])
			}
		}
		fn.Blocks[b].End = int32(len(kept))
	}
	fn.Instrs = slices.Clone(kept)
	renumber(fn)
}

// madeHere returns the instruction that made the memory which addr lies in, or -1.
func madeHere(fn *Func, source []int32, addr Reg) int32 {
	for addr > 0 && source[addr] >= 0 {
		switch in := &fn.Instrs[source[addr]]; in.Op {
		case Alloc, MakeList:
			return source[addr]
		case Field, Elem, Slice:
			addr = in.Args[0]
		default:
			return -1
		}
	}
	return -1
}

// EachDefined calls visit with each register that the instruction fills.
func (in *Instr) EachDefined(visit func(Reg)) {
	if in.Dst <= 0 {
		return
	}
	width := max(len(in.Results), 1)
	if in.Op == Comm || in.Mods&Member != 0 {
		width = 2
	}
	for i := range width {
		visit(in.Dst + Reg(i))
	}
	for _, c := range in.Cases {
		if !c.Send && c.Value > 0 {
			visit(c.Value)
		}
	}
}

// Definitions returns the index of the instruction that fills each register, or -1.
func (f *Func) Definitions() []int32 {
	source := slices.Repeat([]int32{-1}, f.Regs)
	for i := range f.Instrs {
		f.Instrs[i].EachDefined(func(reg Reg) { source[reg] = int32(i) })
	}
	return source
}

// renumber closes the gaps among the registers, keeping their order.
func renumber(fn *Func) {
	eachReg := func(visit func(*Reg)) {
		each := func(regs []Reg) {
			for i := range regs {
				visit(&regs[i])
			}
		}
		for i := range fn.Instrs {
			in := &fn.Instrs[i]
			visit(&in.Dst)
			visit(&in.Twin)
			each(in.Args)
			for c := range in.Cases {
				visit(&in.Cases[c].Chan)
				visit(&in.Cases[c].Value)
			}
		}
		for b := range fn.Blocks {
			visit(&fn.Blocks[b].Cond)
			each(fn.Blocks[b].Results)
		}
		for l := range fn.Loops {
			visit(&fn.Loops[l].Bound)
			visit(&fn.Loops[l].Over)
		}
	}
	number := make([]Reg, fn.Regs)
	eachReg(func(reg *Reg) { number[max(*reg, 0)] = 1 })
	for i := range fn.Instrs {
		fn.Instrs[i].EachDefined(func(reg Reg) { number[reg] = 1 })
	}
	fn.Regs = 0
	for reg, used := range number {
		if used != 0 || reg <= len(fn.Params)+fn.Captures {
			number[reg] = Reg(fn.Regs)
			fn.Regs++
		}
	}
	eachReg(func(reg *Reg) {
		if *reg > 0 {
			*reg = number[*reg]
		}
	})
}
