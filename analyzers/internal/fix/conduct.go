package fix

import (
	"go/ast"
	"go/token"
	"go/types"
	"iter"
	"slices"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/types/typeutil"
)

// A conduct is the most that running some code can do. Each includes those before it.
type conduct uint8

const (
	computes conduct = iota // leaves no trace, so it may be skipped
	reports                 // logs or prints
	acts                    // has effects, but ends whatever other goroutines do
	finishes                // may also sleep briefly, and is the most that may be waited for
	unknown
)

// conductOf grades statements or expressions.
func (src *Source) conductOf(code ...cursor) (worst conduct) {
	for _, c := range code {
		c.Inspect(nil, func(c cursor) bool {
			if worst == unknown || is[*ast.FuncLit](c) {
				return false // a literal is graded where it is called
			}
			worst = max(worst, src.conductOfNode(c))
			return true
		})
	}
	return worst
}

func (src *Source) conductOfNode(c cursor) conduct {
	switch node := c.Node().(type) {
	case *ast.CallExpr:
		return src.conductOfCall(c, node)
	case *ast.ForStmt, *ast.RangeStmt:
		// Sleeps add up, and a loop of them may be waiting for another goroutine, however many turns it allows.
		return gradeIf(src.isBounded(c) && src.conductOf(slices.Collect(c.Children())...) < finishes, computes)
	case *ast.UnaryExpr:
		return gradeIf(node.Op != token.ARROW, computes)
	case *ast.BranchStmt:
		return gradeIf(node.Tok != token.GOTO, computes)
	case *ast.SendStmt, *ast.SelectStmt, *ast.GoStmt:
		return unknown
	case ast.Expr:
		isTarget := isWritten(c) && c.ParentEdgeKind() != edge.UnaryExpr_X
		if isTarget && !isBlank(node) && !src.isUnshared(node) {
			return acts
		}
	}
	return computes
}

func gradeIf(shown bool, grade conduct) conduct {
	if shown {
		return grade
	}
	return unknown
}

// isBounded reports whether the loop goes through a collection, or counts up to a number that stays as it is.
func (src *Source) isBounded(c cursor) bool {
	if loop, ok := c.Node().(*ast.RangeStmt); ok {
		switch src.Info.TypeOf(loop.X).Underlying().(type) {
		case *types.Basic, *types.Slice, *types.Array, *types.Pointer, *types.Map:
			return true
		}
		return false
	}
	loop := c.Node().(*ast.ForStmt)
	cond, isComparison := loop.Cond.(*ast.BinaryExpr)
	step, isStep := loop.Post.(*ast.IncDecStmt)
	if !isComparison || !isStep || cond.Op != token.LSS || step.Tok != token.INC || src.named(cond.X) != src.named(step.X) {
		return false
	}
	stays := func(x ast.Expr) bool {
		return src.isUnshared(x) && all(src.uses(c.ChildAt(edge.ForStmt_Body, -1), src.root(x)), func(use cursor) bool { return !isWritten(use) })
	}
	bound := cond.Y
	if call, ok := bound.(*ast.CallExpr); ok && src.builtin(call) == "len" {
		bound = call.Args[0]
	}
	return stays(cond.X) && (src.Info.Types[bound].Value != nil || stays(bound))
}

func (src *Source) conductOfCall(c cursor, call *ast.CallExpr) conduct {
	if src.Info.Types[call.Fun].IsType() {
		return computes
	}
	if name := src.builtin(call); name != "" {
		return builtinConduct(name)
	}
	fn, ok := typeutil.Callee(src.Info, call).(*types.Func)
	if !ok || fn.Pkg() == src.Pkg {
		return src.conductOfFunc(c.ChildAt(edge.CallExpr_Fun, -1))
	}
	switch name := fullName(fn); name {
	case "time.Sleep":
		return gradeIf(src.isWithin(call.Args[0], longestSleep), finishes)
	case "sync.Mutex.Lock", "sync.RWMutex.Lock", "sync.RWMutex.RLock":
		return src.conductOfLock(call)
	}
	worst := libraryConduct(fn)
	if worst == reports && src.redirected {
		return unknown
	}
	// The library may call what it is given.
	for _, arg := range arguments(c) {
		if hasKind[*types.Signature](src, arg.Node().(ast.Expr)) {
			worst = max(worst, src.conductOfFunc(arg))
		} else if !all(src.results(arg.Node()), isInert) {
			return unknown
		}
	}
	return worst
}

// conductOfFunc grades a call of the function value x.
func (src *Source) conductOfFunc(x cursor) (worst conduct) {
	inSight := src.alwaysHolds(x, func(value cursor) bool {
		fn, ok := src.function(value)
		if ok {
			worst = max(worst, src.once(fn, func() conduct { return src.conductOf(body(fn)) }))
		}
		return ok
	})
	return gradeIf(inSight, worst)
}

// conductOfLock grades waiting for a mutex, which ends if every holder is sure to unlock it.
func (src *Source) conductOfLock(call *ast.CallExpr) conduct {
	mutex, _ := methodCall(call)
	h, ok := src.historyOf(mutex)
	if !ok || len(h.values) > 0 || !hasKind[*types.Struct](src, mutex) {
		return unknown // others may have a pointer to it
	}
	return src.once(src.declared[src.named(mutex)], func() conduct {
		guard, ok := src.guardOf(h.uses)
		return gradeIf(ok && guard.isAlwaysFreed(), acts)
	})
}

// once remembers a grade. What depends on itself, as recursion and a cycle of locks do, is unknown.
func (src *Source) once(key cursor, grade func() conduct) conduct {
	if _, ok := src.conducts[key]; !ok {
		src.conducts[key] = unknown
		src.conducts[key] = grade()
	}
	return src.conducts[key]
}

// conductAfter grades what the function goes on to do after the statement, leaving aside further turns of a loop.
func (s spot) conductAfter(stmt cursor) (worst conduct) {
	for next := range s.following(stmt) {
		worst = max(worst, s.conductOf(next))
	}
	return worst
}

// following yields the statements that can run after stmt, leaving aside further turns of a loop.
func (s spot) following(stmt cursor) iter.Seq[cursor] {
	return func(yield func(cursor) bool) {
		branches := false // a break may get past a return
		for c := stmt; c != s.fn; c = c.Parent() {
			if !isListed(c) || is[*ast.CaseClause](c) || is[*ast.CommClause](c) {
				continue
			}
			for next := range after(c) {
				branches = branches || contains[*ast.BranchStmt](next)
				if !yield(next) || is[*ast.ReturnStmt](next) && !branches {
					return
				}
			}
		}
	}
}
