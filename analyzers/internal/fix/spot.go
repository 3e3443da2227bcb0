package fix

import (
	"go/ast"
	"go/token"
	"iter"
	"slices"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"
)

type cursor = inspector.Cursor

// A spot is an operation in a function, with what surrounds it.
type spot struct {
	*Source
	op   cursor // the call, send or receive
	stmt cursor // the innermost statement around it that can have neighbours
	fn   cursor // the innermost function
	decl cursor // the top-level declaration
	file *ast.File
}

func (src *Source) locate(pos token.Pos) (spot, bool) {
	op, ok := src.syntax.Root().FindByPos(pos, pos+1)
	if !ok {
		return spot{}, false
	}
	switch op.Node().(type) {
	case *ast.GoStmt, *ast.DeferStmt:
		op, _ = op.FirstChild()
	case *ast.CallExpr, *ast.SendStmt, *ast.UnaryExpr:
	default:
		return spot{}, false
	}
	return src.around(op)
}

// around fails outside a function, and in one that jumps.
func (src *Source) around(op cursor) (spot, bool) {
	s := spot{Source: src, op: op}
	for c := range op.Enclosing() {
		switch node := c.Node().(type) {
		case *ast.File:
			s.file = node
		case *ast.FuncDecl, *ast.FuncLit:
			if !s.fn.Valid() && c != op {
				s.fn = c
			}
		case *ast.CaseClause, *ast.CommClause:
		default:
			if !s.stmt.Valid() && isListed(c) {
				s.stmt = c
			}
		}
		if c.ParentEdgeKind() == edge.File_Decls {
			s.decl = c
		}
	}
	return s, s.stmt.Valid() && s.fn.Valid() && !jumps(s.fn)
}

func isListed(c cursor) bool {
	kind := c.ParentEdgeKind()
	return kind == edge.BlockStmt_List || kind == edge.CaseClause_Body || kind == edge.CommClause_Body
}

// nodes yields the nodes of one type at or below c.
func nodes[N ast.Node](c cursor) iter.Seq2[cursor, N] {
	return func(yield func(cursor, N) bool) {
		for inner := range c.Preorder() {
			if node, ok := inner.Node().(N); ok && !yield(inner, node) {
				return
			}
		}
	}
}

// has reports whether a node of one type at or below c passes the test.
func has[N ast.Node](c cursor, test func(cursor, N) bool) bool {
	for inner, node := range nodes[N](c) {
		if test(inner, node) {
			return true
		}
	}
	return false
}

func is[N ast.Node](c cursor) bool {
	_, ok := c.Node().(N)
	return ok
}

func contains[N ast.Node](c cursor) bool {
	return has(c, func(cursor, N) bool { return true })
}

func all[E any](list []E, test func(E) bool) bool {
	return !slices.ContainsFunc(list, func(e E) bool { return !test(e) })
}

// after yields the later statements of the same block.
func after(stmt cursor) iter.Seq[cursor] {
	return func(yield func(cursor) bool) {
		for next, ok := stmt.NextSibling(); ok && yield(next); {
			next, ok = next.NextSibling()
		}
	}
}

// arguments returns those of a call, and nil for any other node.
func arguments(call cursor) []cursor {
	return slices.DeleteFunc(slices.Collect(call.Children()), func(c cursor) bool { return c.ParentEdgeKind() != edge.CallExpr_Args })
}

// enclosingFunc returns the innermost function around c, which is not valid at package level.
func enclosingFunc(c cursor) cursor {
	for fn := range c.Enclosing((*ast.FuncDecl)(nil), (*ast.FuncLit)(nil)) {
		return fn
	}
	return cursor{}
}

func body(fn cursor) cursor {
	block, _ := fn.LastChild()
	return block
}

// jumps reports whether the code has a goto or a fallthrough, in which case the order of its statements says little.
func jumps(code cursor) bool {
	return has(code, func(_ cursor, branch *ast.BranchStmt) bool {
		return branch.Tok == token.GOTO || branch.Tok == token.FALLTHROUGH
	})
}

func (s spot) isFirstStatement() bool {
	first, _ := body(s.fn).FirstChild()
	return s.stmt == first
}

// isWholeStatement reports whether the statement does nothing but the operation.
func (s spot) isWholeStatement() bool {
	return s.op == s.stmt || s.op.Parent() == s.stmt && is[*ast.ExprStmt](s.stmt)
}

// loops returns the function's loops around the operation, innermost first.
func (s spot) loops() (loops []cursor) {
	for loop := range s.op.Enclosing((*ast.ForStmt)(nil), (*ast.RangeStmt)(nil)) {
		if s.fn.Contains(loop) {
			loops = append(loops, loop)
		}
	}
	return loops
}

// runsLater reports whether c is in a function literal or a go statement of the spot's function.
func (s spot) runsLater(c cursor) bool {
	for outer := range c.Enclosing((*ast.FuncLit)(nil), (*ast.GoStmt)(nil)) {
		return outer != s.fn && s.fn.Contains(outer)
	}
	return false
}

func (s spot) funcType() *ast.FuncType {
	if decl, ok := s.fn.Node().(*ast.FuncDecl); ok {
		return decl.Type
	}
	return s.fn.Node().(*ast.FuncLit).Type
}

// methodCall splits x.Name(…). It returns nil and "" for any other node.
func methodCall(node ast.Node) (x ast.Expr, name string) {
	if call, ok := node.(*ast.CallExpr); ok {
		if sel, ok := call.Fun.(*ast.SelectorExpr); ok {
			return sel.X, sel.Sel.Name
		}
	}
	return nil, ""
}

// receiver returns x for the call x.Name(…).
func receiver(call cursor) (cursor, bool) {
	fun := call.ChildAt(edge.CallExpr_Fun, -1)
	x, _ := fun.FirstChild()
	return x, is[*ast.SelectorExpr](fun)
}

// calledName returns the last name in what is called, or "".
func calledName(call *ast.CallExpr) string {
	if id, ok := call.Fun.(*ast.Ident); ok {
		return id.Name
	}
	_, name := methodCall(call)
	return name
}
