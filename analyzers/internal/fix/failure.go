package fix

import (
	"go/ast"
	"slices"

	"golang.org/x/tools/go/ast/edge"
)

// canLeaveAfter reports whether returning an error right after the statement skips no effect, here or in any caller.
func (s spot) canLeaveAfter(stmt cursor, callees ...cursor) bool {
	return len(s.loops()) == 0 && s.conductAfter(stmt) == computes && s.canReturnOtherwise(callees)
}

// canReturnOtherwise reports whether it changes nothing but what is reported if the function fails where it did not.
func (s spot) canReturnOtherwise(callees []cursor) bool {
	results := s.funcType().Results
	if results.NumFields() == 0 {
		return true
	}
	for _, field := range results.List {
		if !all(field.Names, func(name *ast.Ident) bool { return isBlank(name) || s.isUnshared(name) }) {
			return false // something deferred may act on the result
		}
	}
	calls, ok := s.callers(s.fn)
	if !ok || !s.returnsError() || slices.Contains(callees, s.fn) {
		return false
	}
	return all(calls, func(call cursor) bool {
		caller, ok := s.around(call)
		return ok && caller.onlyReportsFailure(append(slices.Clip(callees), s.fn))
	})
}

// onlyReportsFailure reports whether the call's failure is at most logged, or passed to callers that do the same.
func (s spot) onlyReportsFailure(callees []cursor) bool {
	switch parent := s.op.Parent(); parent.Node().(type) {
	case *ast.ExprStmt, *ast.GoStmt, *ast.DeferStmt:
		return true
	case *ast.ReturnStmt:
		return len(parent.Node().(*ast.ReturnStmt).Results) == 1 && s.canReturnOtherwise(callees)
	case *ast.CallExpr:
		if len(s.results(s.op.Node())) > 1 {
			return false // the other results are printed too, and would now be zero
		}
		return s.op.ParentEdgeKind() == edge.CallExpr_Args && s.conductOfCall(parent, parent.Node().(*ast.CallExpr)) == reports && is[*ast.ExprStmt](parent.Parent())
	}
	kept := targets(s.op)
	if len(kept) > 0 && all(kept, isBlank) {
		return true
	}
	at, check, ok := s.failureCheck()
	if !ok || !all(kept, func(x ast.Expr) bool { return isBlank(x) || s.isUnshared(x) }) {
		return false
	}
	branch := slices.Collect(at.ChildAt(edge.IfStmt_Body, -1).Children())
	if !s.leaves(check.Body.List) {
		// The function goes on, so it must have nothing from the call.
		init, ok := check.Init.(*ast.AssignStmt)
		return ok && len(kept) == 1 && s.Info.Defs[init.Lhs[0].(*ast.Ident)] != nil && all(branch, s.isReport)
	}
	last := branch[len(branch)-1]
	isOrderly := is[*ast.ReturnStmt](last) && s.conductOf(last) == computes || s.endsProgramAnyway(last)
	return isOrderly && all(branch[:len(branch)-1], s.isReport) && s.canLeaveAfter(at, callees...)
}

// isReport reports whether the statement is a call that logs, prints or answers with an error.
func (s spot) isReport(stmt cursor) bool {
	call, _ := stmt.FirstChild()
	if !is[*ast.ExprStmt](stmt) {
		return false
	}
	return s.conductOf(call) <= reports || s.calls(call.Node(), "net/http.Error") && s.conductOf(arguments(call)...) == computes
}

// endsProgramAnyway reports whether the statement is an exit from a main function that defers nothing.
func (s spot) endsProgramAnyway(stmt cursor) bool {
	decl, ok := s.fn.Node().(*ast.FuncDecl)
	isMain := ok && decl.Recv == nil && decl.Name.Name == "main" && s.Pkg.Name() == "main"
	call, _ := stmt.FirstChild()
	return isMain && is[*ast.ExprStmt](stmt) && !contains[*ast.DeferStmt](s.fn) && s.conductOf(arguments(call)...) == computes
}
