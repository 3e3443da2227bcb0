package fix

import (
	"go/ast"

	"golang.org/x/tools/go/analysis"
)

// drain turns pool.Stop() into pool.Method(), which waits for the tasks.
// That wait ends, whatever the caller holds, because every task of the pool finishes by itself.
func drain(s spot, method string) *analysis.SuggestedFix {
	name, _ := methodCall(s.op.Node())
	isUnused := s.isWholeStatement() || is[*ast.DeferStmt](s.op.Parent())
	if name == nil || !isUnused || len(arguments(s.op)) > 0 || !s.hasPlainMethod(name, method) {
		return nil
	}
	if p, ok := s.poolOf(name); !ok || !s.runsEveryTask(p) || !all(p.submits, spot.taskFinishes) {
		return nil
	}
	stop := s.op.Node().(*ast.CallExpr).Fun.(*ast.SelectorExpr).Sel
	return suggest("Replace "+stop.Name+" with "+method, replace(stop.Pos(), stop.End(), method))
}
