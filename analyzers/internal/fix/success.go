package fix

import (
	"go/ast"
	"go/token"
	"slices"
)

// succeededAfter returns the statement after which the operation is known to have succeeded.
func (s spot) succeededAfter() (cursor, bool) {
	switch stmt := s.stmt.Node().(type) {
	case *ast.SelectStmt:
		return s.stmt, !slices.ContainsFunc(stmt.Body.List, func(c ast.Stmt) bool {
			clause := c.(*ast.CommClause)
			if comm := clause.Comm; comm != nil && comm.Pos() <= s.op.Node().Pos() && s.op.Node().End() <= comm.End() {
				return len(clause.Body) > 0
			}
			return !s.leaves(clause.Body)
		})
	case *ast.ExprStmt, *ast.SendStmt, *ast.AssignStmt, *ast.DeclStmt:
		if !s.canFail() {
			return s.stmt, true
		}
	}
	at, check, ok := s.failureCheck()
	return at, ok && s.leaves(check.Body.List)
}

func (s spot) canFail() bool {
	call, ok := s.op.Node().(*ast.CallExpr)
	return ok && (s.gives(call, "error") || s.Info.TypeOf(call).String() == "bool")
}

// failureCheck finds "if err != nil {…}" or "if !op() {…}", in the spot's statement or right after it.
func (s spot) failureCheck() (cursor, *ast.IfStmt, bool) {
	at := s.stmt
	if next, ok := at.NextSibling(); ok && (s.op.Parent() == at || is[*ast.DeclStmt](at)) {
		at = next
	}
	check, ok := at.Node().(*ast.IfStmt)
	if !ok || check.Else != nil || check.Init != nil && check.Init != s.op.Parent().Node() {
		return at, nil, false
	}
	isOutcome := func(x ast.Expr) bool {
		if results := targets(s.op); len(results) > 0 {
			return s.local(x) != nil && s.local(x) == s.local(results[len(results)-1])
		}
		return x == s.op.Node()
	}
	failed := false
	switch cond := check.Cond.(type) {
	case *ast.UnaryExpr:
		failed = cond.Op == token.NOT && isOutcome(cond.X)
	case *ast.BinaryExpr:
		failed = cond.Op == token.NEQ && isOutcome(cond.X) && s.Info.Types[cond.Y].IsNil()
	}
	return at, check, failed
}

// leaves reports whether the statements end by leaving the function.
func (s spot) leaves(stmts []ast.Stmt) bool {
	if len(stmts) == 0 {
		return false
	}
	switch last := stmts[len(stmts)-1].(type) {
	case *ast.ReturnStmt:
		return true
	case *ast.ExprStmt:
		if call, ok := last.X.(*ast.CallExpr); ok {
			return s.builtin(call) == "panic" || s.calls(call, "os.Exit", "log.Fatal", "log.Fatalf", "log.Fatalln")
		}
	}
	return false
}
