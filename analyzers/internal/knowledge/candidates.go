package knowledge

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"slices"
	"strconv"
	"strings"
)

// OffersPool decides whether a dependency is summarised. It is asked before the package is type-checked, and
// reads its imports and the types that it declares. A package offers a pool if it exports
//   - a function that takes a task or returns a pool, and uses a pool library that is more than x/sync;
//   - a method that takes work and uses its receiver's queue, pool or permits; or
//   - methods that take and give back its receiver's permits.
func OffersPool(sources [][]byte) bool {
	p := &dependency{types: map[string]ast.Expr{}, libraries: map[string]bool{}, methods: map[string][]*ast.FuncDecl{}}
	relevant := false
	for _, src := range sources {
		relevant = p.readImports(src) || relevant || mayDeclareQueue(src)
	}
	if !relevant {
		return false
	}
	for _, src := range sources {
		p.readDeclarations(src)
	}
	for name, t := range p.types {
		if p.isPublic(name) && slices.ContainsFunc(fieldsOf(t), func(field *ast.Field) bool { return p.offersThrough(name, field) }) {
			return true
		}
	}
	return slices.ContainsFunc(p.methods[""], p.wrapsLibrary)
}

// A dependency is what the syntax of a package shows.
type dependency struct {
	types     map[string]ast.Expr
	methods   map[string][]*ast.FuncDecl // by receiver; the functions are under ""
	libraries map[string]bool            // by the name they are imported under: whether it is more than x/sync
	spawns    bool
}

func parse(src []byte, mode parser.Mode) *ast.File {
	file, _ := parser.ParseFile(token.NewFileSet(), "", src, mode|parser.SkipObjectResolution) // as much as is valid
	return file
}

// readImports reports whether the file imports a pool library.
func (p *dependency) readImports(src []byte) (found bool) {
	for _, spec := range parse(src, parser.ImportsOnly).Imports {
		if imported, _ := strconv.Unquote(spec.Path.Value); poolPackages[imported] {
			name := lastElement(imported)
			if spec.Name != nil {
				name = spec.Name.Name
			}
			p.libraries[name], found = path.Dir(imported) != xsyncPath, true
		}
	}
	return found
}

// mayDeclareQueue spares most packages the parser: it looks for a line that could declare a channel or a sync.Cond as a field or a type.
func mayDeclareQueue(src []byte) bool {
	for _, word := range []string{"chan ", "sync.Cond"} {
		for rest := src; ; {
			before, after, found := bytes.Cut(rest, []byte(word))
			if !found {
				break
			}
			if line := before[bytes.LastIndexByte(before, '\n')+1:]; !bytes.ContainsAny(line, "(/<") {
				return true
			}
			rest = after
		}
	}
	return false
}

func (p *dependency) readDeclarations(src []byte) {
	for _, d := range parse(src, 0).Decls {
		switch d := d.(type) {
		case *ast.GenDecl:
			for _, spec := range d.Specs {
				if spec, ok := spec.(*ast.TypeSpec); ok {
					p.types[spec.Name.Name] = spec.Type
				}
			}
		case *ast.FuncDecl:
			if d.Body != nil {
				owner := ownerOf(d)
				p.methods[owner] = append(p.methods[owner], d)
				p.spawns = p.spawns || spawns(d.Body)
			}
		}
	}
}

func contains[N ast.Node](root ast.Node, test func(N) bool) bool {
	for node := range ast.Preorder(root) {
		if node, ok := node.(N); ok && test(node) {
			return true
		}
	}
	return false
}

// bare strips a type of what does not change its kind: pointers, type arguments and dots.
func bare(t ast.Expr) ast.Expr {
	switch t := t.(type) {
	case *ast.StarExpr:
		return bare(t.X)
	case *ast.IndexExpr:
		return bare(t.X)
	case *ast.IndexListExpr:
		return bare(t.X)
	case *ast.Ellipsis:
		return bare(t.Elt)
	}
	return t
}

// lastName returns the last name of an identifier, a selector or an element of one, or "".
func lastName(x ast.Expr) string {
	switch x := bare(x).(type) {
	case *ast.Ident:
		return x.Name
	case *ast.SelectorExpr:
		return x.Sel.Name
	}
	return ""
}

func ownerOf(fn *ast.FuncDecl) string {
	if fn.Recv == nil || len(fn.Recv.List) == 0 {
		return ""
	}
	return lastName(fn.Recv.List[0].Type)
}

// fieldsOf returns a struct's fields. Any other type is its own field, with no name.
func fieldsOf(t ast.Expr) []*ast.Field {
	if st, ok := t.(*ast.StructType); ok {
		return st.Fields.List
	}
	return []*ast.Field{{Type: t}}
}

// resolve returns the definition of a type that the package declares, and any other as it is.
func (p *dependency) resolve(t ast.Expr) ast.Expr {
	if id, ok := bare(t).(*ast.Ident); ok && p.types[id.Name] != nil {
		return p.types[id.Name]
	}
	return bare(t)
}

// library reports whether the expression names something of a pool library, and whether that is more than x/sync.
func (p *dependency) library(x ast.Expr) (is, dedicated bool) {
	if sel, ok := bare(x).(*ast.SelectorExpr); ok {
		dedicated, is = p.libraries[lastName(sel.X)]
	}
	return is, dedicated
}

// isTask reports whether a value of the type is there to be run: a function, or an interface with one method.
func (p *dependency) isTask(t ast.Expr) bool {
	switch t := p.resolve(t).(type) {
	case *ast.FuncType:
		return true
	case *ast.InterfaceType:
		return len(t.Methods.List) == 1
	}
	return false
}

func takes(fn *ast.FuncDecl, test func(ast.Expr) bool) bool {
	return slices.ContainsFunc(fn.Type.Params.List, func(param *ast.Field) bool { return test(param.Type) })
}

func (p *dependency) wrapsLibrary(fn *ast.FuncDecl) bool {
	isDedicated := func(x *ast.SelectorExpr) bool { _, dedicated := p.library(x); return dedicated }
	switch {
	case !fn.Name.IsExported():
		return false
	case fn.Type.Results != nil && contains(fn.Type.Results, func(x *ast.SelectorExpr) bool { is, _ := p.library(x); return is }):
		return true
	}
	return takes(fn, p.isTask) && contains(fn.Body, isDedicated)
}

// isPublic reports whether importers can come by a value of the type.
func (p *dependency) isPublic(owner string) bool {
	return len(p.methods[owner]) > 0 && (token.IsExported(owner) || len(p.constructors(owner)) > 0)
}

// constructors returns the exported functions that return the type or make a value of it.
func (p *dependency) constructors(owner string) (fns []*ast.FuncDecl) {
	for _, fn := range p.methods[""] {
		if !fn.Name.IsExported() || fn.Type.Results == nil {
			continue
		}
		if contains(fn.Type.Results, func(id *ast.Ident) bool { return id.Name == owner }) ||
			contains(fn.Body, func(lit *ast.CompositeLit) bool { return lastName(lit.Type) == owner }) {
			fns = append(fns, fn)
		}
	}
	return fns
}

// offersThrough reports whether a type's methods let importers use its field as a pool.
func (p *dependency) offersThrough(owner string, field *ast.Field) bool {
	methods := p.methods[owner]
	isField := func(x ast.Expr) bool {
		return len(field.Names) == 0 || slices.ContainsFunc(field.Names, func(id *ast.Ident) bool { return id.Name == lastName(x) })
	}
	sends := func(n ast.Node) bool { send, ok := n.(*ast.SendStmt); return ok && isField(send.Chan) }
	receives := func(n ast.Node) bool { x, ok := n.(*ast.UnaryExpr); return ok && x.Op == token.ARROW && isField(x.X) }
	calls := func(names ...string) func(ast.Node) bool {
		return func(n ast.Node) bool {
			sel, ok := n.(*ast.SelectorExpr)
			return ok && isField(sel.X) && (names == nil || slices.Contains(names, sel.Sel.Name))
		}
	}
	// offers reports whether an exported method does the act and, if isWork is given, takes work.
	offers := func(act func(ast.Node) bool, isWork func(ast.Expr) bool) bool {
		return slices.ContainsFunc(methods, func(fn *ast.FuncDecl) bool {
			return fn.Name.IsExported() && (isWork == nil || takes(fn, isWork)) && does(fn, act, methods)
		})
	}

	t := p.resolve(field.Type)
	if shards, ok := t.(*ast.ArrayType); ok {
		t = p.resolve(shards.Elt)
	}
	if is, dedicated := p.library(t); is {
		embedded := len(field.Names) == 0
		return embedded || dedicated && offers(calls(), nil) || offers(calls(), p.isTask) || p.lends(methods, calls("Acquire", "TryAcquire"), calls("Release"))
	}
	if sel, ok := t.(*ast.SelectorExpr); ok && lastName(sel.X) == "sync" && sel.Sel.Name == "Cond" {
		return offers(calls("Signal", "Broadcast"), p.isTask) && p.hasWorkers(owner)
	}
	ch, ok := t.(*ast.ChanType)
	if !ok {
		return false
	}
	if isToken(p.resolve(ch.Value)) {
		return p.sizesTokens() && (offers(sends, p.isTask) && offers(receives, nil) || p.lends(methods, sends, receives))
	}
	// A queue of plain values is a pool's only if its user says how they are worked on.
	isJob := func(t ast.Expr) bool { return p.isTask(t) || p.isConfiguredWithTask(owner) }
	return (offers(sends, isJob) || p.holdsChannel(ch.Value) && offers(receives, isJob)) && p.hasWorkers(owner)
}

// does reports whether the method does the act, itself or in an unexported method beside it that it names.
func does(fn *ast.FuncDecl, act func(ast.Node) bool, methods []*ast.FuncDecl) bool {
	for reached, i := []*ast.FuncDecl{fn}, 0; i < len(reached); i++ {
		if contains(reached[i].Body, act) {
			return true
		}
		for node := range ast.Preorder(reached[i].Body) {
			if sel, ok := node.(*ast.SelectorExpr); ok && !sel.Sel.IsExported() {
				at := slices.IndexFunc(methods, func(other *ast.FuncDecl) bool { return other.Name.Name == sel.Sel.Name })
				if at >= 0 && !slices.Contains(reached, methods[at]) {
					reached = append(reached, methods[at])
				}
			}
		}
	}
	return false
}

// lends reports whether one exported method does nothing with the permits but take one, and another nothing but give one back.
func (p *dependency) lends(methods []*ast.FuncDecl, acquire, release func(ast.Node) bool) bool {
	only := func(act, not func(ast.Node) bool) bool {
		return slices.ContainsFunc(methods, func(fn *ast.FuncDecl) bool {
			handsBack := fn.Type.Results != nil && slices.ContainsFunc(fn.Type.Results.List, func(r *ast.Field) bool { _, ok := p.resolve(r.Type).(*ast.FuncType); return ok })
			return fn.Name.IsExported() && contains(fn.Body, act) && (handsBack || !contains(fn.Body, not))
		})
	}
	return only(acquire, release) && only(release, acquire)
}

func isToken(t ast.Expr) bool {
	st, ok := t.(*ast.StructType)
	return ok && len(st.Fields.List) == 0 || lastName(t) == "bool"
}

// sizesTokens reports whether a function makes a channel of tokens with a capacity that is no literal. A signal's is 1, if it has any.
func (p *dependency) sizesTokens() bool {
	return slices.ContainsFunc(p.methods[""], func(fn *ast.FuncDecl) bool {
		return contains(fn.Body, func(call *ast.CallExpr) bool {
			if lastName(call.Fun) != "make" || len(call.Args) < 2 {
				return false
			}
			ch, isChan := p.resolve(call.Args[0]).(*ast.ChanType)
			_, literal := call.Args[1].(*ast.BasicLit)
			return isChan && isToken(p.resolve(ch.Value)) && !literal
		})
	})
}

func isNumber(t ast.Expr) bool { return strings.HasPrefix(strings.TrimPrefix(lastName(t), "u"), "int") }

// hasWorkers tells a pool from a type with one goroutine of its own: it is made with a number, or starts its goroutines in a counted loop.
func (p *dependency) hasWorkers(owner string) bool {
	hires := func(fn *ast.FuncDecl) bool {
		return contains(fn.Body, func(loop *ast.ForStmt) bool { return loop.Cond != nil && spawns(loop) }) ||
			contains(fn.Body, func(loop *ast.RangeStmt) bool { return loop.Value == nil && spawns(loop) })
	}
	return slices.ContainsFunc(p.constructors(owner), func(fn *ast.FuncDecl) bool { return p.spawns && takes(fn, isNumber) || hires(fn) }) ||
		slices.ContainsFunc(p.methods[owner], hires)
}

// spawns reports whether the code has a go statement, or a call like that of a wait group's Go.
func spawns(code ast.Node) bool {
	return contains(code, func(*ast.GoStmt) bool { return true }) || contains(code, func(call *ast.CallExpr) bool { return lastName(call.Fun) == "Go" })
}

// isConfiguredWithTask reports whether a constructor of the type takes a number and something to run.
func (p *dependency) isConfiguredWithTask(owner string) bool {
	return slices.ContainsFunc(p.constructors(owner), func(fn *ast.FuncDecl) bool { return takes(fn, p.isTask) && takes(fn, isNumber) })
}

// holdsChannel reports whether the type is a channel or has one as a field, as what an idle worker offers does.
func (p *dependency) holdsChannel(t ast.Expr) bool {
	return slices.ContainsFunc(fieldsOf(p.resolve(t)), func(field *ast.Field) bool { _, ok := field.Type.(*ast.ChanType); return ok })
}
