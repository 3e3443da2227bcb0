package summary

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
)

// classify says how often a loop turns, from the test that ends it.
func (r *recorder) classify(header *ssa.BasicBlock, latches []*ssa.BasicBlock) Loop {
	for _, latch := range latches {
		if test := rangeTest(latch); test != nil && latch.Succs[0] == header && counterOf(test.X) == header && startsAt(test.X, 0) {
			loop := r.counted(test)
			loop.TestsLast = true
			return loop
		}
	}
	cond := conditionOf(header)
	if test := rangeTest(header); test != nil && startsAt(test.X, -1) {
		return Loop{Repeats: knowledge.Collection}
	}
	if ok, isPart := cond.(*ssa.Extract); isPart && ok.Block() == header {
		switch source := ok.Tuple.(type) {
		case *ssa.Next:
			return Loop{Repeats: knowledge.Collection, Over: r.reg(source.Iter.(*ssa.Range).X)}
		case *ssa.UnOp:
			if _, isRange := r.forStatement(source.Pos()).(*ast.RangeStmt); isRange {
				return Loop{Repeats: knowledge.Channel}
			}
		}
	}
	if cond == nil || !r.isForCondition(header) {
		return Loop{Repeats: knowledge.Endless}
	}
	return r.while(cond)
}

// while classifies a for statement by its condition.
func (r *recorder) while(cond ssa.Value) Loop {
	if not, ok := cond.(*ssa.UnOp); ok && not.Op == token.NOT {
		cond = not.X
	}
	switch cond := cond.(type) {
	case *ssa.BinOp:
		if cond.Op != token.EQL && cond.Op != token.NEQ {
			return r.counted(cond)
		}
		if _, ok := cond.X.(*ssa.Call); !ok {
			return Loop{Repeats: knowledge.Query} // a cursor or a linked list
		}
	case *ssa.Call:
		fn := cond.Call.Method
		if callee := cond.Call.StaticCallee(); callee != nil {
			fn, _ = callee.Object().(*types.Func)
		}
		if fn != nil {
			return Loop{Repeats: knowledge.RepeatsWhile(r.callee(fn).name, fn.Name())}
		}
	case *ssa.Phi:
		return Loop{Repeats: knowledge.Query} // until a local flag says that it is done
	}
	return Loop{Repeats: knowledge.Endless}
}

func (r *recorder) counted(test *ssa.BinOp) Loop {
	switch {
	case isLen(test.X) || isLen(test.Y):
		return Loop{Repeats: knowledge.Collection}
	case test.Op == token.LSS || test.Op == token.LEQ:
		return Loop{Repeats: knowledge.Counted, Bound: r.reg(test.Y)}
	}
	return Loop{Repeats: knowledge.Counted}
}

func conditionOf(b *ssa.BasicBlock) ssa.Value {
	if branch, ok := b.Instrs[len(b.Instrs)-1].(*ssa.If); ok {
		return branch.Cond
	}
	return nil
}

// rangeTest returns the test "i+1 < n" with which a range over a number or a list ends the block, or nil.
func rangeTest(b *ssa.BasicBlock) *ssa.BinOp {
	if test, ok := conditionOf(b).(*ssa.BinOp); ok && isBoundTest(test) && counterOf(test.X) != nil {
		return test
	}
	return nil
}

// counterOf returns the header of the loop whose counter the sum advances, or nil.
func counterOf(v ssa.Value) *ssa.BasicBlock {
	if sum, ok := v.(*ssa.BinOp); ok {
		if phi, ok := sum.X.(*ssa.Phi); ok && slices.Contains(phi.Edges, v) {
			return phi.Block()
		}
	}
	return nil
}

func startsAt(sum ssa.Value, first int64) bool {
	return slices.ContainsFunc(sum.(*ssa.BinOp).X.(*ssa.Phi).Edges, func(edge ssa.Value) bool {
		c, ok := edge.(*ssa.Const)
		return ok && c.Int64() == first
	})
}

// isForCondition tells "for cond {" from "for { if !cond {", which give the same graph, by where the block's code is written.
func (r *recorder) isForCondition(header *ssa.BasicBlock) bool {
	for _, instr := range header.Instrs {
		if _, isPhi := instr.(*ssa.Phi); !isPhi && instr.Pos().IsValid() {
			loop, ok := r.forStatement(instr.Pos()).(*ast.ForStmt)
			return ok && loop.Cond != nil && loop.Cond.Pos() <= instr.Pos() && instr.Pos() < loop.Cond.End()
		}
	}
	return true
}

// forStatement returns the innermost loop whose head, before its body, holds the place, or nil.
func (r *recorder) forStatement(pos token.Pos) (found ast.Stmt) {
	if r.ssa.Syntax() == nil {
		return nil
	}
	ast.Inspect(r.ssa.Syntax(), func(node ast.Node) bool {
		if node == nil || pos < node.Pos() || node.End() <= pos {
			return false
		}
		switch loop := node.(type) {
		case *ast.ForStmt:
			if pos < loop.Body.Pos() {
				found = loop
			}
		case *ast.RangeStmt:
			if pos < loop.Body.Pos() {
				found = loop
			}
		}
		return true
	})
	return found
}
