package fix

import (
	"go/ast"
	"go/version"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
)

// detach gives the task a context of its own, and leaves the handler's as it is:
//
//	taskCtx := context.WithoutCancel(ctx)
//	pool.Submit(func() { notify(taskCtx) })
//
// The task can no longer be cancelled, so it must be shown to have a time limit.
func detach(t task) *analysis.SuggestedFix {
	contexts := t.contexts()
	if len(outside(t.captures(t.isRecycled), contexts)) > 0 {
		return nil // half a repair
	}
	if t.isPassedContext {
		return suggest("Use the task's own context", t.detach(contexts)...)
	}
	return suggest("Detach the task's context", t.detach(contexts)...)
}

func (t task) contexts() []cursor {
	return t.captures(func(x ast.Expr) bool {
		call, isCall := x.(*ast.CallExpr)
		return t.gives(x, knowledge.Context) && (!isCall || len(call.Args) == 0 && len(t.results(x)) == 1)
	})
}

func outside(captures, others []cursor) []cursor {
	return slices.DeleteFunc(captures, func(c cursor) bool {
		return slices.ContainsFunc(others, func(other cursor) bool { return other.Contains(c) })
	})
}

// detach returns nil if it declines.
func (t task) detach(contexts []cursor) []analysis.TextEdit {
	if !t.canSubstitute(contexts) || is[*ast.SelectorExpr](contexts[0]) || slices.ContainsFunc(t.origins(contexts[0]), t.forbidsDetaching) {
		return nil // a field may hold its owner's context rather than the request's
	}
	if t.isPassedContext {
		return t.ownContext(contexts)
	}
	if v := t.Info.FileVersions[t.file]; v != "" && version.Compare(v, "go1.21") < 0 {
		return nil // before WithoutCancel
	}
	if !all(contexts, t.hasOwnLimit) {
		return nil
	}
	ctx := contexts[0].Node()
	withoutCancel, imports := t.qualify("context", "WithoutCancel", t.stmt.Node().Pos(), t.op.Node().Pos())
	return append(imports, t.substitute(contexts, "taskCtx", withoutCancel+"("+t.text(ctx)+")")...)
}

// forbidsDetaching reports whether a context made from this value has a deadline or cancel that
// would be lost, is detached already, or would still look its values up in a recycled object.
func (t task) forbidsDetaching(origin cursor) bool {
	return t.gives(origin.Node(), "context.CancelFunc") || t.gives(origin.Node(), "context.CancelCauseFunc") ||
		detaches(origin) || has(origin, func(c cursor, x ast.Expr) bool { return t.isRecycled(x) && endOfChain(c) == c })
}

func detaches(code cursor) bool {
	return has(code, func(_ cursor, call *ast.CallExpr) bool { return calledName(call) == "WithoutCancel" })
}
