package fix

import (
	"cmp"
	"go/ast"
	"go/constant"
	"go/types"
	"slices"
	"time"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
)

// results returns the types of the values that an expression gives.
func (src *Source) results(node ast.Node) (results []types.Type) {
	x, _ := node.(ast.Expr)
	switch t := src.Info.TypeOf(x).(type) {
	case nil:
	case *types.Tuple:
		for v := range t.Variables() {
			results = append(results, v.Type())
		}
	default:
		results = append(results, t)
	}
	return results
}

// gives reports whether one of the expression's values is of the named type.
func (src *Source) gives(x ast.Node, name string) bool {
	return slices.ContainsFunc(src.results(x), func(t types.Type) bool { return typeName(t) == name })
}

// typeName returns "path.Name" for a named type or a pointer to one, or "".
func typeName(t types.Type) string {
	named, ok := types.Unalias(pointee(t)).(*types.Named)
	if !ok {
		return ""
	}
	if pkg := named.Obj().Pkg(); pkg != nil {
		return pkg.Path() + "." + named.Obj().Name()
	}
	return named.Obj().Name()
}

// pointee returns what a pointer points to, and any other type as it is.
func pointee(t types.Type) types.Type {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		return pointer.Elem()
	}
	return t
}

// hasKind reports whether the expression's underlying type is a T.
func hasKind[T types.Type](src *Source, x ast.Expr) bool {
	t := src.Info.TypeOf(x)
	if t == nil {
		return false
	}
	_, ok := t.Underlying().(T)
	return ok
}

// method returns the signature of a method of x, or nil.
func (src *Source) method(x ast.Expr, name string) *types.Signature {
	if t := src.Info.TypeOf(x); t != nil {
		if object, _, _ := types.LookupFieldOrMethod(t, true, src.Pkg, name); object != nil {
			signature, _ := object.Type().(*types.Signature)
			return signature
		}
	}
	return nil
}

// hasPlainMethod reports whether x has a method that takes nothing and gives nothing that could be dropped.
func (src *Source) hasPlainMethod(x ast.Expr, name string) bool {
	signature := src.method(x, name)
	return signature != nil && signature.Params().Len() == 0 && signature.Results().Len() == 0
}

// fullName returns "path.Func" or "path.Type.Method", as the tables write it.
func fullName(fn *types.Func) string {
	if receiver := fn.Signature().Recv(); receiver != nil {
		return knowledge.Unvendored(typeName(receiver.Type())) + "." + fn.Name()
	}
	return knowledge.Unvendored(fn.Pkg().Path()) + "." + fn.Name()
}

// isAbstract reports whether the function is a method of an interface.
func isAbstract(fn *types.Func) bool {
	receiver := fn.Signature().Recv()
	return receiver != nil && types.IsInterface(receiver.Type())
}

// callee returns the full name of the function that the node calls, or "".
func (src *Source) callee(node ast.Node) string {
	if call, ok := node.(*ast.CallExpr); ok {
		if fn, ok := typeutil.Callee(src.Info, call).(*types.Func); ok {
			return fullName(fn)
		}
	}
	return ""
}

func (src *Source) calls(node ast.Node, names ...string) bool {
	return slices.Contains(names, src.callee(node))
}

// row returns what the tables say about a call, which is empty for any other node.
func (src *Source) row(node ast.Node) *knowledge.Call {
	return cmp.Or(knowledge.Lookup(src.callee(node)), &knowledge.Call{})
}

// builtin returns the name of the built-in function that is called, or "".
func (src *Source) builtin(call *ast.CallExpr) string {
	if fn, ok := typeutil.Callee(src.Info, call).(*types.Builtin); ok {
		return fn.Name()
	}
	return ""
}

func (src *Source) signature(fn cursor) *types.Signature {
	if decl, ok := fn.Node().(*ast.FuncDecl); ok {
		return src.Info.Defs[decl.Name].(*types.Func).Signature()
	}
	return src.Info.TypeOf(fn.Node().(*ast.FuncLit)).(*types.Signature)
}

// constant returns the value of a constant whole number, and otherwise 0.
func (src *Source) constant(x ast.Expr) int64 {
	value := src.Info.Types[x].Value
	if value == nil || constant.ToInt(value).Kind() != constant.Int {
		return 0
	}
	n, _ := constant.Int64Val(constant.ToInt(value))
	return n
}

// isWithin reports whether x is a constant duration, above zero and up to the limit.
func (src *Source) isWithin(x ast.Expr, limit time.Duration) bool {
	d := time.Duration(src.constant(x))
	return 0 < d && d <= limit
}

// zero returns the zero value of the type that is written at c.
func (s spot) zero(c cursor) (text string, ok bool) {
	t := s.Info.TypeOf(c.Node().(ast.Expr))
	canName := s.canMove(c, s.stmt.Node().Pos())
	if _, ok := types.Unalias(t).(*types.TypeParam); ok {
		return "*new(" + s.text(c.Node()) + ")", canName && s.isPredeclared("new")
	}
	switch t := t.Underlying().(type) {
	case *types.Struct, *types.Array:
		return s.text(c.Node()) + "{}", canName
	case *types.Basic:
		switch {
		case t.Info()&types.IsBoolean != 0:
			return "false", s.isPredeclared("false")
		case t.Info()&types.IsNumeric != 0:
			return "0", true
		case t.Info()&types.IsString != 0:
			return `""`, true
		}
	}
	return "nil", s.isPredeclared("nil")
}

func (s spot) isPredeclared(name string) bool {
	return s.lookup(name, s.stmt.Node().Pos()) == types.Universe.Lookup(name)
}
