package explore

import (
	"math/big"
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

// liveAt returns the registers that may still be read when the instruction, or the block's end, is next.
func (c *code) liveAt(block, pc int32) []summary.Reg {
	if c.live == nil {
		c.live = make([][]summary.Reg, len(c.Instrs)+len(c.Blocks))
		c.solveLiveness()
	}
	known := &c.live[block+pc] // a block's end shares its index with the next one's start
	if *known == nil {
		*known = []summary.Reg{}
		set := c.liveFrom(block, pc)
		for r := range set.BitLen() {
			if set.Bit(r) != 0 {
				*known = append(*known, summary.Reg(r))
			}
		}
	}
	return *known
}

// isUsed reports whether anything reads the register that the instruction fills.
func (c *code) isUsed(r summary.Reg, block, pc int32) bool {
	_, found := slices.BinarySearch(c.liveAt(block, pc+1), r)
	return found
}

func (c *code) solveLiveness() {
	c.liveIn = make([]big.Int, len(c.Blocks))
	for changed := true; changed; {
		changed = false
		for b := len(c.Blocks) - 1; b >= 0; b-- {
			if set := c.liveFrom(int32(b), c.Blocks[b].Start); set.Cmp(&c.liveIn[b]) != 0 {
				c.liveIn[b], changed = *set, true
			}
		}
	}
}

func (c *code) liveFrom(block, pc int32) *big.Int {
	b, set := &c.Blocks[block], new(big.Int)
	use := func(regs ...summary.Reg) {
		for _, r := range regs {
			if r > 0 {
				set.SetBit(set, int(r), 1)
			}
		}
	}
	for _, succ := range b.Succs {
		set.Or(set, &c.liveIn[succ])
		edge := slices.Index(c.Blocks[succ].Preds, block)
		for _, phi := range c.phis(succ) {
			use(phi.Args[edge])
		}
	}
	use(b.Cond)
	use(b.Results...)
	if b.Loop >= 0 {
		use(c.Loops[b.Loop].Over)
	}
	for i := b.End - 1; i >= pc; i-- {
		in := &c.Instrs[i]
		in.EachDefined(func(r summary.Reg) { set.SetBit(set, int(r), 0) })
		if in.Op != summary.Phi {
			use(in.Args...)
		}
		for _, k := range in.Cases {
			if use(k.Chan); k.Send {
				use(k.Value)
			}
		}
	}
	return set
}

func (c *code) phis(block int32) []summary.Instr {
	b := &c.Blocks[block]
	end := b.Start
	for end < b.End && c.Instrs[end].Op == summary.Phi {
		end++
	}
	return c.Instrs[b.Start:end]
}
