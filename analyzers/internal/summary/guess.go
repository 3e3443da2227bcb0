package summary

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
)

// guess keeps of a call that leads to no pool that it gives results, and that it may keep the functions passed to it.
func (r *recorder) guess(call Instr, common *ssa.CallCommon, c *callee) {
	if kept := r.argsOf(common, Function, Chan); len(kept) > 0 && c.effect == knowledge.Notes {
		r.emit(Instr{Op: Guess, Args: kept, Pos: call.Pos})
	}
	if len(call.Results) == 0 {
		return
	}
	in := Instr{
		Op: Guess, Traits: call.Traits, Dst: call.Dst, Results: call.Results, Pos: call.Pos,
		Args: r.argsOf(common, Error), Text: cmp.Or(Last(call.Name), call.Text),
	}
	if c.effect != knowledge.Works {
		in.Mods = Note
	}
	r.emit(in)
}

// guessElement gives an error that is read from a list a register of its own, so that tests of it agree.
func (r *recorder) guessElement(load *ssa.UnOp) {
	if slot := r.slot(load.Type()); slot.Class == Error {
		r.define(load, Instr{Op: Guess, Mods: Note, Results: []Slot{slot}, Pos: r.pos(r.at)})
	}
}

// lose records that the values go where the records do not follow them.
func (r *recorder) lose(values ...ssa.Value) {
	var regs []Reg
	for _, v := range values {
		if class := r.slot(v.Type()).Class; class == List || class.Refers() && r.carries(v.Type()) {
			regs = append(regs, r.reg(v))
		}
	}
	if len(regs) > 0 {
		r.emit(Instr{Op: Guess, Args: regs, Pos: r.pos(r.at)})
	}
}

func (r *recorder) argsOf(call *ssa.CallCommon, classes ...Class) (regs []Reg) {
	for _, arg := range call.Args {
		if slices.Contains(classes, r.slot(arg.Type()).Class) {
			regs = append(regs, r.reg(arg))
		}
	}
	return regs
}

// failsOnCancel returns that trait if it holds of a function whose last result is an error.
func (s *survey) failsOnCancel(fd *ast.FuncDecl) Traits {
	some, all := false, true
	eachReturn(fd.Body, func(ret *ast.ReturnStmt) {
		n := len(ret.Results)
		switch {
		case n > 0 && s.info.Types[ret.Results[n-1]].IsNil():
		case n > 0 && s.isContextError(ret.Results[n-1]):
			some = true
		default:
			all = false
		}
	})
	if some && all {
		return FailsOnCancel
	}
	return 0
}

// isContextError reports whether the expression is, or is built around, the reason why a context ended.
func (s *survey) isContextError(x ast.Expr) bool {
	call, ok := ast.Unparen(x).(*ast.CallExpr)
	if !ok {
		return false
	}
	fn, ok := typeutil.Callee(s.info, call).(*types.Func)
	if !ok {
		return false
	}
	c := s.callee(fn)
	wraps := c.effect == knowledge.NewError || c.effect == knowledge.Wraps
	return knowledge.TellsWhyEnded(c.name) || wraps && slices.ContainsFunc(call.Args, s.isContextError)
}
