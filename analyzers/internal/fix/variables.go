package fix

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/edge"
)

// root returns the variable at the start of a chain such as x.f.m()[i], or nil.
func (src *Source) root(x ast.Node) *types.Var {
	switch x := x.(type) {
	case *ast.Ident:
		if v, ok := src.Info.ObjectOf(x).(*types.Var); ok && !v.IsField() {
			return v
		}
	case *ast.SelectorExpr:
		if src.Info.Selections[x] == nil {
			return src.root(x.Sel) // of another package
		}
		return src.root(x.X)
	case *ast.CallExpr:
		return src.root(x.Fun)
	case *ast.IndexExpr:
		return src.root(x.X)
	case *ast.ParenExpr:
		return src.root(x.X)
	}
	return nil
}

// local returns the variable that x names if it is the function's own, or nil.
func (s spot) local(x ast.Node) *types.Var {
	if _, ok := x.(*ast.Ident); ok {
		if v := s.root(x); v != nil && declares(s.fn, v) {
			return v
		}
	}
	return nil
}

// uses returns the mentions of a variable in the code, bar its declaration.
func (src *Source) uses(code cursor, v *types.Var) (uses []cursor) {
	for c, id := range nodes[*ast.Ident](code) {
		if v != nil && src.Info.Uses[id] == v {
			uses = append(uses, c)
		}
	}
	return uses
}

// changesAfter reports whether the variable may be assigned to after pos.
func (s spot) changesAfter(v *types.Var, pos token.Pos) bool {
	return slices.ContainsFunc(s.uses(s.decl, v), func(use cursor) bool {
		if unary, ok := use.Parent().Node().(*ast.UnaryExpr); ok {
			return unary.Op == token.AND
		}
		kind := use.ParentEdgeKind()
		return (kind == edge.AssignStmt_Lhs || kind == edge.IncDecStmt_X) && (use.Node().Pos() > pos || s.runsLater(use))
	})
}

// values returns the expressions that the function gives to a variable.
func (s spot) values(v *types.Var) (values []cursor) {
	for c, id := range nodes[*ast.Ident](s.fn) {
		if value, ok := assigned(c); ok && s.Info.ObjectOf(id) == v {
			values = append(values, value)
		}
	}
	return values
}

// origins returns the code, and the values of the function's variables that it is made from, at any remove.
func (s spot) origins(code cursor) []cursor {
	origins := []cursor{code}
	seen := map[*types.Var]bool{nil: true}
	for i := 0; i < len(origins); i++ {
		for _, id := range nodes[*ast.Ident](origins[i]) {
			if v := s.local(id); !seen[v] {
				seen[v], origins = true, append(origins, s.values(v)...)
			}
		}
	}
	return origins
}

// targets returns what an assignment or declaration gives the results of x to.
func targets(x cursor) (targets []ast.Expr) {
	switch parent := x.Parent().Node().(type) {
	case *ast.AssignStmt:
		if len(parent.Rhs) == 1 && parent.Rhs[0] == x.Node() {
			return parent.Lhs
		}
	case *ast.ValueSpec:
		for _, name := range parent.Names {
			if len(parent.Values) == 1 {
				targets = append(targets, name)
			}
		}
	}
	return targets
}

func isBlank(x ast.Expr) bool {
	id, ok := x.(*ast.Ident)
	return ok && id.Name == "_"
}

// endOfChain returns the whole of x.f.m().n() when given its start.
func endOfChain(x cursor) cursor {
	for x.ParentEdgeKind() == edge.SelectorExpr_X || x.ParentEdgeKind() == edge.CallExpr_Fun {
		x = x.Parent()
	}
	return x
}
