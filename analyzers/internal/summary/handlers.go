package summary

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
)

// The comments that mark entry points which the tables do not know.
const (
	HandlerComment  = "//poolvet:handler"
	ConsumerComment = "//poolvet:consumer"
)

var marks = map[string]string{HandlerComment: RPC, ConsumerComment: Consumer}

// MarkOf returns the Request that a comment declares, with or without words after it, or "".
func MarkOf(c *ast.Comment) string { return marks[strings.Fields(c.Text)[0]] }

func markIn(doc *ast.CommentGroup) (request string) {
	if doc != nil {
		for _, c := range doc.List {
			request = cmp.Or(request, MarkOf(c))
		}
	}
	return request
}

// A Markable is a declaration that can be marked: a function, a function type, or a method of an interface.
type Markable struct {
	Doc    *ast.CommentGroup
	Type   *ast.Ident // nil for a function
	Method string
}

// Markables returns those of the file.
func Markables(file *ast.File) (list []Markable) {
	for _, d := range file.Decls {
		switch d := d.(type) {
		case *ast.FuncDecl:
			list = append(list, Markable{Doc: d.Doc})
		case *ast.GenDecl:
			for _, spec := range d.Specs {
				if spec, ok := spec.(*ast.TypeSpec); ok && !spec.Assign.IsValid() {
					list = append(list, markablesOfType(d, spec)...)
				}
			}
		}
	}
	return list
}

func markablesOfType(d *ast.GenDecl, spec *ast.TypeSpec) (list []Markable) {
	switch t := spec.Type.(type) {
	case *ast.FuncType:
		if d.Lparen.IsValid() {
			return []Markable{{Doc: spec.Doc, Type: spec.Name}}
		}
		return []Markable{{Doc: d.Doc, Type: spec.Name}}
	case *ast.InterfaceType:
		for _, method := range t.Methods.List {
			for _, name := range method.Names {
				list = append(list, Markable{method.Doc, spec.Name, name.Name})
			}
		}
	}
	return list
}

// describeEntries notes the types through which a framework gets the functions that it calls.
func (b *builder) describeEntries(describe func(*types.Named) *Type) {
	for _, file := range b.Files {
		for _, m := range Markables(file) {
			if request := markIn(m.Doc); request != "" && m.Type != nil {
				t := describe(namedOf(b.Info.Defs[m.Type].Type()))
				t.Marks = append(t.Marks, Mark{m.Method, request})
			}
		}
	}
	for _, root := range resolverRoots(b.Pkg) {
		for _, d := range b.decls {
			if d.fn != nil && implementsMethod(d.fn, root) {
				t := describe(namedOf(d.fn.Signature().Recv().Type()))
				t.Wirers = append(t.Wirers, b.callee(d.fn).name)
			}
		}
	}
}

// requestOf returns the Request of a declared function.
func (s *survey) requestOf(d *decl) string {
	if request := cmp.Or(requestIn(d.fn.Signature()), markIn(d.syntax.(*ast.FuncDecl).Doc)); request != "" {
		return request
	}
	if servesRPC(d.fn) || resolves(d.fn) {
		return RPC
	}
	return ""
}

// requestIn returns the type of the parameter that makes a signature a handler's, or "".
func requestIn(sig *types.Signature) string {
	var names []string
	for param := range sig.Params().Variables() {
		names = append(names, requestType(param.Type()))
	}
	for _, name := range names {
		request := knowledge.RequestOf(name)
		if request == nil || request.With != "" && !slices.Contains(names, request.With) {
			continue
		}
		helper := slices.ContainsFunc(names, func(other string) bool {
			return other != request.With && knowledge.RequestOf(other) == nil
		})
		if !request.Alone || !helper && answersOnly(sig) {
			return name
		}
	}
	if sig.Params().Len() == 2 && names[0] == knowledge.Context && embeds(sig.Params().At(1).Type(), knowledge.RouteTag) {
		return knowledge.RouteTag
	}
	return ""
}

// requestType returns the name of a type, or of the request type that it embeds if it is an interface, as a generated stream does.
func requestType(t types.Type) string {
	if iface, ok := t.Underlying().(*types.Interface); ok && knowledge.RequestOf(typeName(t)) == nil {
		for inner := range iface.EmbeddedTypes() {
			if knowledge.RequestOf(typeName(inner)) != nil {
				return typeName(inner)
			}
		}
	}
	return typeName(t)
}

func answersOnly(sig *types.Signature) bool {
	results := sig.Results()
	return results.Len() == 0 || types.Identical(results.At(results.Len()-1).Type(), errorType)
}

func embeds(t types.Type, name string) bool {
	return slices.ContainsFunc(embedded(t), func(field *types.Var) bool { return typeName(field.Type()) == name })
}

func embedded(t types.Type) (fields []*types.Var) {
	if named := namedOf(t); named != nil {
		if st, ok := named.Underlying().(*types.Struct); ok {
			for field := range st.Fields() {
				if field.Embedded() {
					fields = append(fields, field)
				}
			}
		}
	}
	return fields
}

// servesRPC reports whether a method belongs to a generated service interface that its receiver
// implements. The interface lives beside the method's messages or beside a type that the receiver embeds.
func servesRPC(fn *types.Func) bool {
	sig := fn.Signature()
	if sig.Recv() == nil || !fn.Exported() || sig.Params().Len() == 0 || sig.Results().Len() == 0 {
		return false
	}
	recv := namedOf(sig.Recv().Type())
	if recv == nil {
		return false
	}
	var seen []*types.Package
	for _, v := range slices.Concat(embedded(recv), slices.Collect(sig.Params().Variables()), slices.Collect(sig.Results().Variables())) {
		named := namedOf(v.Type())
		if named == nil || named.Obj().Pkg() == nil || slices.Contains(seen, named.Obj().Pkg()) {
			continue
		}
		seen = append(seen, named.Obj().Pkg())
		if slices.ContainsFunc(servicesIn(named.Obj().Pkg()), func(service *types.Interface) bool { return implementsMethod(fn, service) }) {
			return true
		}
	}
	return false
}

// implementsMethod reports whether the function is a method of the interface, which its receiver implements.
func implementsMethod(fn *types.Func, iface *types.Interface) bool {
	if fn.Signature().Recv() == nil {
		return false
	}
	recv := namedOf(fn.Signature().Recv().Type())
	method, _, _ := types.LookupFieldOrMethod(iface, false, nil, fn.Name())
	return method != nil && recv != nil && recv.TypeParams().Len() == 0 && types.Implements(types.NewPointer(recv), iface)
}

func servicesIn(pkg *types.Package) (services []*types.Interface) {
	scope := pkg.Scope()
	twirp := scope.Lookup(knowledge.TwirpMark) != nil
	for _, name := range scope.Names() {
		registrar, _ := scope.Lookup(knowledge.Registrar(name, twirp)).(*types.Func)
		if registrar == nil {
			continue
		}
		t := scope.Lookup(name).Type()
		iface, ok := t.Underlying().(*types.Interface)
		takesIt := slices.ContainsFunc(slices.Collect(registrar.Signature().Params().Variables()), func(v *types.Var) bool {
			return types.Identical(v.Type(), t)
		})
		if ok && takesIt {
			services = append(services, iface)
		}
	}
	return services
}

// resolverRoots returns the generated interfaces, in the package or its imports, whose methods return GraphQL resolvers.
func resolverRoots(pkg *types.Package) (roots []*types.Interface) {
	for _, p := range append(slices.Clip(pkg.Imports()), pkg) {
		if obj := p.Scope().Lookup(knowledge.ResolverRoot); obj != nil && types.IsInterface(obj.Type()) {
			roots = append(roots, obj.Type().Underlying().(*types.Interface))
		}
	}
	return roots
}

// resolves reports whether a method answers a GraphQL field. A subscription returns a channel, and its request goes on after that.
func resolves(fn *types.Func) bool {
	sig := fn.Signature()
	if sig.Recv() == nil || sig.Params().Len() == 0 || !isContext(sig.Params().At(0).Type()) || sig.Results().Len() == 0 {
		return false
	}
	if _, subscribes := sig.Results().At(0).Type().(*types.Chan); subscribes {
		return false
	}
	for _, root := range resolverRoots(fn.Pkg()) {
		for getter := range root.Methods() {
			for result := range getter.Signature().Results().Variables() {
				if resolver, ok := result.Type().Underlying().(*types.Interface); ok && implementsMethod(fn, resolver) {
					return true
				}
			}
		}
	}
	return false
}
