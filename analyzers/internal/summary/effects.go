package summary

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
)

// effects reports whether running the block leaves a log line or a count, and whether it leaves any other trace.
func (b *builder) effects(block *ssa.BasicBlock) (logs, acts bool) {
	for _, instr := range block.Instrs {
		switch v := instr.(type) {
		case *ssa.Store:
			acts = acts || !isScratch(v.Addr)
		case *ssa.MapUpdate, *ssa.Send, *ssa.Select, *ssa.Panic:
			acts = true
		case *ssa.BinOp:
			counts := v.Op == token.ADD && b.slot(v.Type()).Class == Number
			acts = acts || counts && !stepsLoop(v)
		case ssa.CallInstruction:
			switch c := b.static(v.Common()); {
			case c == nil:
				acts = acts || !isLen(v.Value())
			case c.row != nil:
				acts = acts || c.row.Verb != knowledge.Unlock && c.row.Verb != knowledge.Done
			case c.effect == knowledge.Notes:
				logs = true
			default:
				acts = acts || !c.effect.IsPure()
			}
		}
	}
	return logs, acts || setsFlag(block)
}

// isScratch reports whether the address is of a plain local variable or of a variadic argument.
func isScratch(addr ssa.Value) bool {
	if elem, ok := addr.(*ssa.IndexAddr); ok {
		addr = elem.X
	}
	alloc, ok := addr.(*ssa.Alloc)
	return ok && (!alloc.Heap || alloc.Comment == "varargs")
}

// stepsLoop reports whether the sum advances a variable that its loop's condition tests.
func stepsLoop(sum *ssa.BinOp) bool {
	phi, ok := sum.X.(*ssa.Phi)
	if ok && slices.Contains(phi.Edges, ssa.Value(sum)) && slices.ContainsFunc(*sum.Referrers(), isBoundTest) {
		return true // a range tests the sum itself
	}
	return ok && slices.ContainsFunc(*phi.Referrers(), func(use ssa.Instruction) bool {
		test, ok := use.(*ssa.BinOp)
		return ok && test != sum && test.Block() == phi.Block()
	})
}

// isBoundTest reports whether the instruction is a comparison that a range made, which has no place in the source.
func isBoundTest(instr ssa.Instruction) bool {
	test, ok := instr.(*ssa.BinOp)
	return ok && test.Op == token.LSS && !test.Pos().IsValid()
}

// setsFlag reports whether the block exists to set a local variable, which shows only where the paths meet.
func setsFlag(block *ssa.BasicBlock) bool {
	if len(block.Instrs) != 1 || len(block.Succs) != 1 {
		return false
	}
	next := block.Succs[0]
	edge := slices.Index(next.Preds, block)
	return slices.ContainsFunc(next.Instrs, func(instr ssa.Instruction) bool {
		phi, ok := instr.(*ssa.Phi)
		if !ok {
			return false
		}
		_, constant := phi.Edges[edge].(*ssa.Const)
		return constant
	})
}
