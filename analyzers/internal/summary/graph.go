package summary

import (
	"slices"

	"golang.org/x/tools/go/ssa"
)

// layOut fills in the record's blocks and loops, and returns the SSA blocks in their order.
func (r *recorder) layOut() []*ssa.BasicBlock {
	loopOf, depth := r.findLoops()

	// Visiting a loop's exits first puts them after its body.
	var order []*ssa.BasicBlock
	seen := make([]bool, len(r.ssa.Blocks))
	var visit func(b *ssa.BasicBlock)
	visit = func(b *ssa.BasicBlock) {
		seen[b.Index] = true
		succs := b.Succs
		if len(succs) == 2 && depth[succs[1].Index] <= depth[succs[0].Index] {
			succs = []*ssa.BasicBlock{succs[1], succs[0]}
		}
		for _, succ := range succs {
			if !seen[succ.Index] {
				visit(succ)
			}
		}
		order = append(order, b)
	}
	visit(r.ssa.Blocks[0])
	slices.Reverse(order)

	place := make([]int32, len(r.ssa.Blocks))
	for i, b := range order {
		place[b.Index] = int32(i)
	}
	places := func(blocks []*ssa.BasicBlock) []int32 {
		list := make([]int32, len(blocks))
		for i, b := range blocks {
			list[i] = place[b.Index]
		}
		return list
	}
	r.fn.Blocks = make([]Block, len(order))
	for i, b := range order {
		block := Block{Succs: places(b.Succs), Preds: places(b.Preds), Idom: -1, Loop: loopOf[b.Index]}
		if idom := b.Idom(); idom != nil {
			block.Idom = place[idom.Index]
		}
		r.fn.Blocks[i] = block
	}
	for i := range r.fn.Loops {
		r.fn.Loops[i].Header = place[r.fn.Loops[i].Header]
	}
	r.markMainLines()
	return order
}

// findLoops returns each block's innermost loop and how deep it lies.
func (r *recorder) findLoops() (loopOf []int32, depth []int) {
	loopOf, depth = slices.Repeat([]int32{-1}, len(r.ssa.Blocks)), make([]int, len(r.ssa.Blocks))
	for _, header := range r.ssa.DomPreorder() { // outer loops first
		var work []*ssa.BasicBlock
		for _, pred := range header.Preds {
			if header.Dominates(pred) {
				work = append(work, pred)
			}
		}
		if len(work) == 0 {
			continue
		}
		id := int32(len(r.fn.Loops))
		loop := r.classify(header, work)
		loop.Header, loop.Parent = int32(header.Index), loopOf[header.Index]
		r.fn.Loops = append(r.fn.Loops, loop)
		loopOf[header.Index] = id
		depth[header.Index]++
		for len(work) > 0 {
			b := work[len(work)-1]
			work = work[:len(work)-1]
			if loopOf[b.Index] != id {
				loopOf[b.Index] = id
				depth[b.Index]++
				work = append(work, b.Preds...)
			}
		}
	}
	return loopOf, depth
}

func isLen(v ssa.Value) bool { return builtinCall(v, "len") != nil }

func builtinCall(v ssa.Value, name string) *ssa.Call {
	if call, ok := v.(*ssa.Call); ok && call != nil {
		if builtin, ok := call.Call.Value.(*ssa.Builtin); ok && builtin.Name() == name {
			return call
		}
	}
	return nil
}

// markMainLines finds the branches, such as a check of an error, with one arm that never rejoins the other.
func (r *recorder) markMainLines() {
	blocks := r.fn.Blocks
	// leaves[b] is the earliest block that dominates a target of an edge out of b's subtree.
	leaves := make([]int32, len(blocks))
	for b := range leaves {
		leaves[b] = int32(b)
	}
	for b := len(blocks) - 1; b > 0; b-- {
		for _, succ := range blocks[b].Succs {
			leaves[b] = min(leaves[b], max(blocks[succ].Idom, 0))
		}
		idom := blocks[b].Idom
		leaves[idom] = min(leaves[idom], leaves[b])
	}
	for _, b := range blocks {
		if len(b.Succs) == 2 {
			for arm, succ := range b.Succs {
				if other := b.Succs[1-arm]; leaves[other] == other && len(blocks[other].Preds) == 1 {
					blocks[succ].MainLine = true
				}
			}
		}
	}
}
