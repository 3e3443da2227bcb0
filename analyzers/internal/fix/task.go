package fix

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/edge"

	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
)

// A task is the code that a submit hands over. Its spot is where that code is written.
type task struct {
	spot
	parts  []cursor
	submit spot
	// isPassedContext says that the pool gives the task a context of its own.
	isPassedContext bool
}

func (s spot) task(isPassedContext bool) task {
	t := task{spot: s, submit: s, isPassedContext: isPassedContext}
	switch {
	case is[*ast.GoStmt](s.op.Parent()):
		t.parts = slices.Collect(s.op.Children())
	case is[*ast.SendStmt](s.op):
		t.parts = []cursor{s.op.ChildAt(edge.SendStmt_Value, -1)}
	default:
		for arg := range s.op.Children() {
			// A context beside the task may limit the submitter's own wait.
			if arg.ParentEdgeKind() == edge.CallExpr_Args && !s.gives(arg.Node(), knowledge.Context) {
				t.parts = append(t.parts, arg)
			}
		}
	}
	if len(t.parts) != 1 {
		return t
	}
	// Follow a variable that serves only to name the task.
	if v := s.local(t.parts[0].Node()); len(s.uses(s.fn, v)) == 1 {
		if values := s.values(v); len(values) == 1 && !s.runsLater(values[0].Parent()) && !s.gives(values[0].Node(), knowledge.Context) {
			t.spot, _ = s.around(values[0])
			t.parts = values
		}
	}
	return t
}

// captures returns the outermost expressions in the task that pass the test and start from a variable declared outside it.
func (t task) captures(test func(ast.Expr) bool) (found []cursor) {
	for _, part := range t.parts {
		part.Inspect(nil, func(c cursor) bool {
			x, ok := c.Node().(ast.Expr)
			if !ok || t.root(x) == nil || declares(part, t.root(x)) || !test(x) {
				return true
			}
			found = append(found, c)
			return false
		})
	}
	return found
}

// isRecycled reports whether x is a framework's object that goes on to serve another request.
func (src *Source) isRecycled(x ast.Expr) bool {
	request := knowledge.RequestOf(typeName(src.Info.TypeOf(x)))
	return request != nil && request.Recycled
}

// canSubstitute reports whether the captures are one value, which only the task uses there, and which can be taken just before it.
func (t task) canSubstitute(captures []cursor) bool {
	if len(captures) == 0 {
		return false
	}
	first, start := captures[0], t.stmt.Node().Pos()
	v := t.root(first.Node())
	// An outer function's variable may be stale already, or have nothing to do with the request.
	if !declares(t.fn, v) || t.changesAfter(v, start) || !t.canMove(first, start) {
		return false
	}
	return !slices.ContainsFunc(captures, func(c cursor) bool {
		return t.text(c.Node()) != t.text(first.Node()) || len(t.comments(c.Node().Pos(), c.Node().End())) > 0 || t.isUsedBySubmitter(c)
	})
}

// isUsedBySubmitter reports whether the capture is in a call that the submitter makes, other than one that returns the task.
func (t task) isUsedBySubmitter(capture cursor) bool {
	if t.isInClosure(capture) {
		return false
	}
	for c := capture; !slices.Contains(t.parts, c); c = c.Parent() {
		if call, ok := c.Parent().Node().(*ast.CallExpr); ok && !hasKind[*types.Signature](t.Source, call) {
			return true
		}
	}
	return false
}

func (t task) isInClosure(capture cursor) bool {
	for literal := range capture.Enclosing((*ast.FuncLit)(nil)) {
		return literal != t.fn
	}
	return false
}

// substitute gives the task a value in place of the captures. A closure would
// work it out too late, so for one the value goes in a variable beforehand.
func (t task) substitute(captures []cursor, name, value string) (edits []analysis.TextEdit) {
	if len(captures) > 1 || t.isInClosure(captures[0]) {
		name = t.newName(name)
		edits, value = append(edits, t.insertBefore(t.stmt, name+" := "+value)), name
	}
	return append(edits, replaceAll(captures, value)...)
}

// hasOwnLimit reports whether the task does not rely on a context that it captures to end it.
func (t task) hasOwnLimit(ctx cursor) bool {
	if !t.isInClosure(ctx) {
		return is[*ast.GoStmt](t.stmt) && ctx.Parent() == t.op && t.Source.hasOwnLimit(ctx, t.op)
	}
	return slices.ContainsFunc(t.parts, func(part cursor) bool { return part.Contains(ctx) && t.Source.hasOwnLimit(ctx, part) })
}
