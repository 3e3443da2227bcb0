package fix

import (
	"go/ast"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/edge"
)

// copyRequest gives the task a copy of the framework's object:
//
//	cCopy := c.Copy()
//	pool.Submit(func() { audit(cCopy.Param("id")) })
//
// The copy shares the request's context, so a task that uses that gets it detached as well.
func copyRequest(t task, method string) *analysis.SuggestedFix {
	contexts := slices.DeleteFunc(t.contexts(), func(ctx cursor) bool { return !t.comesFromRequest(ctx) })
	objects := outside(t.captures(t.isRecycled), contexts)
	if len(objects) > 0 && !t.canCopy(objects, method) {
		return nil
	}
	var edits []analysis.TextEdit
	if len(contexts) > 0 {
		if edits = t.detach(contexts); edits == nil {
			return nil
		}
	}
	if len(objects) > 0 {
		name := t.text(objects[0].Node())
		edits = append(edits, t.substitute(objects, name+method, name+"."+method+"()")...)
	}
	return suggest("Give the task its own copy of what it needs from the request", edits...)
}

func (t task) comesFromRequest(ctx cursor) bool {
	return slices.ContainsFunc(t.origins(ctx), func(origin cursor) bool {
		return has(origin, func(_ cursor, x ast.Expr) bool { return t.isRecycled(x) })
	})
}

func (t task) canCopy(objects []cursor, method string) bool {
	object, ok := objects[0].Node().(*ast.Ident)
	if !ok || !t.canSubstitute(objects) || len(t.values(t.root(object))) > 0 {
		return false // only a parameter is sure not to be a copy already
	}
	signature := t.method(object, method)
	return signature != nil && signature.Params().Len() == 0 && all(objects, t.worksOnACopy)
}

// worksOnACopy reports whether a use only reads what a copy has too, which the response and the body are not.
func (t task) worksOnACopy(use cursor) bool {
	if use.ParentEdgeKind() != edge.SelectorExpr_X {
		return t.hasOwnLimit(use) // it is followed to where it serves as a context
	}
	var path []string
	for c := use; c.ParentEdgeKind() == edge.SelectorExpr_X; c = c.Parent() {
		if path = append(path, c.Parent().Node().(*ast.SelectorExpr).Sel.Name); slices.Contains(readsOfACopy, strings.Join(path, ".")) {
			return !isWritten(endOfChain(use))
		}
	}
	return false
}
