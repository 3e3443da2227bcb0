package fix

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/types/typeutil"
)

// An index says where the package declares and uses each name.
type index struct {
	declared map[types.Object]cursor
	mentions map[types.Object][]cursor // bar the declaration; for x.f, the whole selector
	unkeyed  map[types.Object][]cursor // the values that literals give a field without naming it
	hidden   map[types.Object]bool     // mentioned in a file that is not in sight, such as a generated one
	dynamic  map[string]bool           // the names of methods that the package's interfaces have
	// redirected says that the package sends its log or standard output elsewhere, perhaps into a pipe.
	redirected bool
}

func (src *Source) newIndex() index {
	x := index{
		declared: map[types.Object]cursor{}, mentions: map[types.Object][]cursor{}, unkeyed: map[types.Object][]cursor{},
		hidden: map[types.Object]bool{}, dynamic: map[string]bool{},
	}
	inSight := map[*ast.Ident]bool{}
	for c, id := range nodes[*ast.Ident](src.syntax.Root()) {
		inSight[id] = true
		if object := src.Info.Defs[id]; object != nil {
			x.declared[object] = c
		}
		if object := generic(src.Info.Uses[id]); object != nil {
			if c.ParentEdgeKind() == edge.SelectorExpr_Sel {
				c = c.Parent()
			}
			x.mentions[object] = append(x.mentions[object], c)
			x.redirected = x.redirected || redirects(object, c)
		}
	}
	for id, object := range src.Info.Uses {
		if !inSight[id] && !strings.HasSuffix(src.Fset.File(id.Pos()).Name(), "_test.go") {
			x.hidden[generic(object)] = true
		}
		if fn, ok := object.(*types.Func); ok && isAbstract(fn) {
			x.dynamic[fn.Name()] = true
		}
	}
	for c, literal := range nodes[*ast.CompositeLit](src.syntax.Root()) {
		fields, ok := pointee(src.Info.TypeOf(literal)).Underlying().(*types.Struct)
		for i := range literal.Elts {
			if value := c.ChildAt(edge.CompositeLit_Elts, i); ok && !is[*ast.KeyValueExpr](value) {
				field := fields.Field(i).Origin()
				x.unkeyed[field] = append(x.unkeyed[field], value)
			}
		}
	}
	return x
}

// generic returns the object as it is declared, before any type arguments are put in.
func generic(object types.Object) types.Object {
	switch object := object.(type) {
	case *types.Var:
		return object.Origin()
	case *types.Func:
		return object.Origin()
	}
	return object
}

// named returns what the name x or x.f stands for, or nil.
func (src *Source) named(x ast.Node) types.Object {
	switch x := x.(type) {
	case *ast.Ident:
		return generic(src.Info.ObjectOf(x))
	case *ast.SelectorExpr:
		return src.named(x.Sel)
	}
	return nil
}

// isPrivate reports whether every use of the variable or function is among its mentions.
func (src *Source) isPrivate(object types.Object) bool {
	if _, ok := src.declared[object]; !ok || src.hidden[object] {
		return false
	}
	switch scope := object.Parent(); {
	case scope == src.Pkg.Scope():
		return !object.Exported() || src.Pkg.Name() == "main"
	case scope != nil:
		return true
	}
	if field, ok := object.(*types.Var); ok {
		return !field.Exported() && !field.Embedded()
	}
	return !object.Exported() && !src.dynamic[object.Name()]
}

// A history is all that happens to a variable or field.
type history struct {
	values []cursor // that it is given
	uses   []cursor
}

// historyOf fails unless x names a private variable whose address is not taken, and whose values are all written out.
func (src *Source) historyOf(x ast.Node) (h history, ok bool) {
	v, ok := src.named(x).(*types.Var)
	if !ok || !src.isPrivate(v) {
		return h, false
	}
	h.values = slices.Clone(src.unkeyed[v])
	declaration := src.declared[v]
	if value, ok := assigned(declaration); ok {
		h.values = append(h.values, value)
	} else if v.Kind() == types.ParamVar {
		if h.values, ok = src.arguments(declaration); !ok {
			return h, false
		}
	} else if !v.IsField() && declaration.ParentEdgeKind() != edge.ValueSpec_Names {
		return h, false
	}
	for _, mention := range src.mentions[v] {
		switch value, ok := assigned(mention); {
		case ok:
			h.values = append(h.values, value)
		case isWritten(mention):
			return h, false
		default:
			h.uses = append(h.uses, mention)
		}
	}
	return h, true
}

// assigned returns the value that a statement or literal gives to the variable named at c.
func assigned(c cursor) (cursor, bool) {
	switch kind, i := c.ParentEdge(); kind {
	case edge.AssignStmt_Lhs:
		last := len(c.Parent().Node().(*ast.AssignStmt).Rhs) - 1
		return c.Parent().ChildAt(edge.AssignStmt_Rhs, min(i, last)), true
	case edge.ValueSpec_Names:
		if last := len(c.Parent().Node().(*ast.ValueSpec).Values) - 1; last >= 0 {
			return c.Parent().ChildAt(edge.ValueSpec_Values, min(i, last)), true
		}
	case edge.KeyValueExpr_Key:
		return c.Parent().ChildAt(edge.KeyValueExpr_Value, -1), true
	}
	return cursor{}, false
}

// isWritten reports whether the mention changes its variable, or takes its address.
func isWritten(mention cursor) bool {
	switch mention.ParentEdgeKind() {
	case edge.AssignStmt_Lhs, edge.IncDecStmt_X, edge.RangeStmt_Key, edge.RangeStmt_Value:
		return true
	case edge.UnaryExpr_X:
		return mention.Parent().Node().(*ast.UnaryExpr).Op == token.AND
	}
	return false
}

// arguments returns what the callers pass for the parameter that is declared at c.
func (src *Source) arguments(c cursor) (values []cursor, ok bool) {
	fn := enclosingFunc(c)
	calls, ok := src.callers(fn)
	if !ok {
		return nil, false
	}
	signature := src.signature(fn)
	i := slices.Index(slices.Collect(signature.Params().Variables()), src.named(c.Node()).(*types.Var))
	for _, call := range calls {
		if i < 0 || !src.passesOneEach(call, signature) {
			return nil, false
		}
		values = append(values, call.ChildAt(edge.CallExpr_Args, i))
	}
	return values, true
}

func (src *Source) passesOneEach(call cursor, signature *types.Signature) bool {
	return !signature.Variadic() && len(call.Node().(*ast.CallExpr).Args) == signature.Params().Len()
}

// callers returns every call of a declared function, and fails if it can be called in any other way.
func (src *Source) callers(fn cursor) (calls []cursor, ok bool) {
	decl, ok := fn.Node().(*ast.FuncDecl)
	if !ok || !src.isPrivate(src.Info.Defs[decl.Name]) {
		return nil, false
	}
	for _, mention := range src.mentions[src.Info.Defs[decl.Name]] {
		if mention.ParentEdgeKind() == edge.IndexExpr_X || mention.ParentEdgeKind() == edge.IndexListExpr_X {
			mention = mention.Parent() // with its type arguments
		}
		if mention.ParentEdgeKind() != edge.CallExpr_Fun {
			return nil, false
		}
		calls = append(calls, mention.Parent())
	}
	return calls, true
}

// alwaysHolds reports whether every value that x can have is written in a way that passes the test.
func (src *Source) alwaysHolds(x cursor, test func(cursor) bool) bool {
	seen := map[cursor]bool{}
	var holds func(cursor) bool
	holds = func(x cursor) bool {
		if _, isVariable := src.named(x.Node()).(*types.Var); !isVariable {
			return test(x)
		}
		if seen[x] {
			return true
		}
		seen[x] = true
		h, ok := src.historyOf(x.Node())
		return ok && len(h.values) > 0 && all(h.values, holds)
	}
	return holds(x)
}

// function returns the literal or declaration that x stands for, if its body is in sight.
func (src *Source) function(x cursor) (cursor, bool) {
	if is[*ast.FuncLit](x) {
		return x, true
	}
	fn := typeutil.StaticCallee(src.Info, &ast.CallExpr{Fun: x.Node().(ast.Expr)})
	if name, ok := src.declared[fn]; ok {
		decl, ok := name.Parent().Node().(*ast.FuncDecl)
		return name.Parent(), ok && decl.Body != nil
	}
	return cursor{}, false
}

// isUnshared reports whether x names a variable that only its own function's statements can see.
func (src *Source) isUnshared(x ast.Node) bool {
	v, ok := src.named(x).(*types.Var)
	declaration, inSight := src.declared[v]
	if !ok || !inSight || v.IsField() || v.Kind() == types.PackageVar {
		return false
	}
	isReference := types.IsInterface(v.Type()) || pointee(v.Type()) != v.Type()
	return all(src.mentions[v], func(mention cursor) bool {
		kind := mention.ParentEdgeKind()
		mayTakeAddress := !isReference && (kind == edge.SelectorExpr_X || kind == edge.SliceExpr_X) || kind == edge.UnaryExpr_X && isWritten(mention)
		return !mayTakeAddress && enclosingFunc(mention) == enclosingFunc(declaration)
	})
}
