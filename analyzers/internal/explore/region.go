package explore

import (
	"maps"
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

// A region is the code between a branch and its post-dominator, leaving out the ways that end in failure.
// If nothing in it synchronises, which arm is taken makes no difference to other goroutines.
type region struct {
	inert  bool
	blocks []int32 // in order
	join   int32   // the post-dominator, or -1 if every way fails
	cyclic bool
	idle   bool // it is inert, has no way out but the join, and assigns nothing
}

// isInert reports whether the instruction itself does nothing that another goroutine could wait for.
func isInert(in *summary.Instr, row *knowledge.Call) bool {
	switch in.Op {
	case summary.Comm, summary.Go, summary.Close, summary.MakeChan:
		return false
	case summary.Defer:
		return row == nil && in.Mods&summary.Foreign != 0 && len(in.Args) == 0
	}
	if row == nil {
		return !starts(in, row)
	}
	switch row.Verb {
	case 0, knowledge.Lock, knowledge.Unlock, knowledge.Atomic, knowledge.Put, knowledge.Get, knowledge.Measure, knowledge.Background:
		return true
	}
	return false
}

func (c *code) regionAfter(block int32) *region {
	if c.regions == nil {
		c.regions = make([]*region, len(c.Blocks))
	}
	if c.regions[block] == nil {
		c.regions[block] = c.findRegion(block)
	}
	return c.regions[block]
}

// findRegion takes in the earliest block that is still ahead, until all ways have come together.
func (c *code) findRegion(branch int32) *region {
	r := &region{inert: true, idle: true, join: -1}
	ahead := map[int32]int32{} // by the order in which they are reached
	leave := func(from int32) {
		for arm, to := range c.Blocks[from].Succs {
			switch {
			case c.fails(from, arm):
				r.idle = false
			case slices.Contains(r.blocks, to):
				r.cyclic = r.cyclic || to <= from
			case to <= from && c.Blocks[to].Loop >= 0:
				ahead[2*c.loops[c.Blocks[to].Loop].last+1] = to // the next turn comes after all of this one
			default:
				ahead[2*to] = to
			}
		}
	}
	for leave(branch); len(ahead) > 1; {
		first := slices.Min(slices.Collect(maps.Keys(ahead)))
		b := ahead[first]
		delete(ahead, first)
		if c.Blocks[b].Returns {
			return &region{}
		}
		for i := c.Blocks[b].Start; i < c.Blocks[b].End; i++ {
			in := &c.Instrs[i]
			if !isInert(in, c.rows[i]) {
				return &region{}
			}
			r.idle = r.idle && c.rows[i] == nil && !c.mayAssign(in)
		}
		r.blocks, r.cyclic = append(r.blocks, b), r.cyclic || b <= branch
		leave(b)
	}
	r.idle = r.idle && len(ahead) == 1
	for _, r.join = range ahead {
		r.idle = r.idle && !slices.ContainsFunc(c.phis(r.join), func(phi summary.Instr) bool { return c.merges(&phi, branch, r) })
	}
	slices.Sort(r.blocks)
	return r
}

// mayAssign reports whether the instruction may change a variable that is older than its block, or pass an object on.
func (c *code) mayAssign(in *summary.Instr) bool {
	switch in.Op {
	case summary.Store:
		return !c.isScratch(in.Args[0], in.Block)
	case summary.Call:
		return len(in.Args) > 0 && in.Name != "" || in.Mods&summary.Dynamic != 0
	}
	return in.Op == summary.Guess && len(in.Results) == 0
}

// isScratch reports whether the address is in something that the block has just made.
func (c *code) isScratch(addr summary.Reg, block int32) bool {
	in := c.definition(addr)
	for in != nil && (in.Op == summary.Field || in.Op == summary.Elem) {
		in = c.definition(in.Args[0])
	}
	return in != nil && in.Block == block && (in.Op == summary.Alloc || in.Op == summary.MakeList)
}

// merges reports whether what the phi gets depends on the region.
func (c *code) merges(phi *summary.Instr, branch int32, r *region) bool {
	var args []summary.Reg
	for edge, pred := range c.Blocks[phi.Block].Preds {
		if pred == branch || slices.Contains(r.blocks, pred) {
			args = append(args, phi.Args[edge])
		}
	}
	args = slices.Compact(args)
	if len(args) != 1 {
		return true
	}
	in := c.definition(args[0])
	return in != nil && slices.Contains(r.blocks, in.Block)
}
