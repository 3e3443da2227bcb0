package summary

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
)

// A Source is a type-checked package.
type Source struct {
	Fset     *token.FileSet
	Files    []*ast.File
	Pkg      *types.Package
	Info     *types.Info
	Skip     func(*ast.File) bool       // files whose code is left out
	Imported func(path string) *Outline // nil for a package that has no summaries in sight
}

// A Failure is a function that could not be analysed.
type Failure struct {
	Func  string
	Pos   token.Pos
	Cause string
}

// Init is the name, within its package, of the record that initialises the globals.
const Init = "init"

// Build summarises a package. A function on which it fails is left out and listed.
func Build(src Source) (*Outline, []*Func, []Failure) {
	b := &builder{
		Source:  src,
		outline: &Outline{Path: pathOf(src.Pkg)},
		files:   map[string]int32{},
		survey: &survey{
			namer: &namer{
				pkg: src.Pkg, imported: src.Imported,
				callees: map[*types.Func]*callee{}, slots: map[types.Type]Slot{}, carriers: map[types.Type]bool{},
			},
			info: src.Info, byFunc: map[*types.Func]*decl{},
			volatile: map[*types.Var]bool{}, popped: map[*types.Var]bool{}, writers: map[*types.Var]*decl{},
		},
	}
	b.surveyAll()
	b.recordAll()
	b.finishOutline()
	slices.SortFunc(b.funcs, func(x, y *Func) int { return cmp.Compare(x.Name, y.Name) })
	return b.outline, b.funcs, b.failures
}

type builder struct {
	Source
	*survey
	outline  *Outline
	files    map[string]int32
	inits    map[ast.Node]*types.Initializer
	funcs    []*Func
	failures []Failure
}

func (b *builder) surveyAll() {
	var skipped []*ast.File
	for _, file := range b.Files {
		if b.Skip(file) {
			skipped = append(skipped, file)
			continue
		}
		for _, d := range file.Decls {
			if fd, ok := d.(*ast.FuncDecl); ok && fd.Body != nil && fd.Name.Name != "_" {
				b.add(b.Info.Defs[fd.Name].(*types.Func), fd)
			}
		}
	}
	b.inits = map[ast.Node]*types.Initializer{}
	for _, init := range b.Info.InitOrder {
		if slices.ContainsFunc(skipped, func(f *ast.File) bool { return f.FileStart <= init.Rhs.Pos() && init.Rhs.Pos() < f.FileEnd }) {
			continue
		}
		b.inits[init.Rhs] = init
		d := b.add(nil, init.Rhs)
		if v := init.Lhs[0]; v.Name() != "_" && (b.carries(v.Type()) || b.slot(v.Type()).Class == Bool || b.slot(v.Type()).Class == Number) {
			d.traits |= Returns
		}
	}
	for _, d := range b.decls {
		b.attempt(d, func() { b.look(d) })
	}
	b.settle()
}

// attempt runs one step on a declaration, and notes its failure.
func (b *builder) attempt(d *decl, step func()) (ok bool) {
	defer func() {
		if cause := recover(); cause != nil {
			name := Init
			if d.fn != nil {
				_, name = Split(b.callee(d.fn).name)
			}
			b.failures = append(b.failures, Failure{name, d.syntax.Pos(), fmt.Sprint(cause)})
			d.syntax, d.traits = nil, 0
		}
	}()
	step()
	return true
}

func (b *builder) recordAll() {
	kept := slices.DeleteFunc(slices.Clone(b.decls), func(d *decl) bool { return d.syntax == nil || d.traits&Recorded == 0 })
	if len(kept) == 0 {
		return
	}
	pkg := b.tryToBuild(kept)
	if pkg == nil {
		// SSA is built for a whole package, so only trying each part alone shows which one fails.
		kept = slices.DeleteFunc(kept, func(d *decl) bool { return !b.attempt(d, func() { b.buildSSA([]*decl{d}) }) })
		pkg = b.buildSSA(kept)
	}
	var initial *decl
	for _, d := range kept {
		if d.fn == nil || d.fn.Name() == Init && d.fn.Signature().Recv() == nil {
			initial = cmp.Or(initial, &decl{syntax: d.syntax})
			initial.traits |= d.traits
		}
		if d.fn != nil {
			b.attempt(d, func() {
				fn := b.record(pkg.Prog.FuncValue(d.fn), d.traits, spellings(d.syntax))
				fn.Exported, fn.Called, fn.Request = d.fn.Exported(), len(d.callers) > 0, b.requestOf(d)
			})
		}
	}
	if initial != nil {
		var values []ast.Node
		for _, d := range kept {
			if d.fn == nil {
				values = append(values, d.syntax)
			}
		}
		b.attempt(initial, func() { b.record(pkg.Func(Init), initial.traits, spellings(values...)) })
	}
}

func (b *builder) tryToBuild(kept []*decl) *ssa.Package {
	defer func() { _ = recover() }() // the caller finds the cause
	return b.buildSSA(kept)
}

// buildSSA builds the given declarations, and shows the builder the others without their bodies.
func (b *builder) buildSSA(kept []*decl) *ssa.Package {
	prog := ssa.NewProgram(b.Fset, ssa.BareInits)
	prog.SetNoReturn(func(fn *types.Func) bool { return b.callee(fn).traits&NeverReturns != 0 })
	info := *b.Info
	info.InitOrder = nil
	keep := map[ast.Node]bool{}
	for _, d := range kept {
		keep[d.syntax] = true
		if init := b.inits[d.syntax]; init != nil {
			info.InitOrder = append(info.InitOrder, init)
		}
		for _, pkg := range d.needs {
			if prog.Package(pkg) == nil {
				prog.CreatePackage(pkg, nil, nil, true)
			}
		}
	}
	var files []*ast.File
	for _, file := range b.Files {
		outline := *file
		outline.Decls = slices.Clone(file.Decls)
		for i, d := range file.Decls {
			if fd, ok := d.(*ast.FuncDecl); ok && !keep[fd] {
				bare := *fd
				bare.Body = nil
				outline.Decls[i] = &bare
			}
		}
		files = append(files, &outline)
	}
	pkg := prog.CreatePackage(b.Pkg, files, &info, false)
	pkg.Build()
	return pkg
}

func (b *builder) pos(p token.Pos) Pos {
	if !p.IsValid() {
		return Pos{}
	}
	at := b.Fset.Position(p)
	file, ok := b.files[at.Filename]
	if !ok {
		file = int32(len(b.outline.Files))
		b.files[at.Filename] = file
		b.outline.Files = append(b.outline.Files, at.Filename)
	}
	return Pos{file, int32(at.Line), int32(at.Column), p}
}

// importsTesting reports whether the place is in a file that only tests have a use for.
func (b *builder) importsTesting(p token.Pos) bool {
	return slices.ContainsFunc(b.Files, func(file *ast.File) bool {
		return file.FileStart <= p && p < file.FileEnd && slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool { return spec.Path.Value == `"testing"` })
	})
}

func (b *builder) finishOutline() {
	o := b.outline
	o.Seeds = b.seeds
	o.Command = o.Command || b.Pkg.Name() == "main" || slices.Contains(strings.Split(o.Path, "/"), "cmd")
	named := map[string]*Type{}
	describe := func(t *types.Named) *Type {
		name := nameOf(t.Obj())
		if named[name] == nil {
			named[name] = &Type{Name: name}
			for _, field := range embedded(t) {
				named[name].Embeds = append(named[name].Embeds, Embed{field.Name(), b.slot(field.Type())})
			}
		}
		return named[name]
	}
	for _, name := range b.Pkg.Scope().Names() {
		if t, ok := b.Pkg.Scope().Lookup(name).Type().(*types.Named); ok && t.Obj().Name() == name && t.Obj().Pkg() == b.Pkg && len(embedded(t)) > 0 {
			describe(t)
		}
	}

	o.Lacks = lacking(b.Pkg)
	b.describeEntries(describe)

	records := map[string]*Func{}
	for _, fn := range b.funcs {
		records[fn.Name] = fn
	}
	for _, d := range b.decls {
		if d.fn == nil || d.traits == 0 {
			continue
		}
		name, sig := b.callee(d.fn).name, d.fn.Signature()
		if d.fn.Exported() || sig.Recv() != nil {
			o.Traits = append(o.Traits, Named{name, d.traits})
		}
		fn := records[name]
		switch {
		case fn == nil:
		case sig.Recv() != nil && fn.Request != "":
			t := describe(namedOf(sig.Recv().Type()))
			t.Handlers = append(t.Handlers, name)
		case sig.Recv() != nil && knowledge.SoundsLikeClose(d.fn.Name()):
			t := describe(namedOf(sig.Recv().Type()))
			t.Closers = append(t.Closers, name)
		case sig.Recv() == nil && sig.Results().Len() > 0:
			if made := b.madeBy(fn, sig); made != nil {
				if t := describe(made); t.Maker == "" || betterMaker(fn, records[t.Maker]) {
					t.Maker = name
				}
			}
		}
	}
	for _, t := range named {
		o.Types = append(o.Types, *t)
	}
	for global, d := range b.writers {
		o.Writers = append(o.Writers, Writer{nameOf(global), b.callee(d.fn).name})
	}
	slices.SortFunc(o.Traits, func(x, y Named) int { return cmp.Compare(x.Name, y.Name) })
	slices.SortFunc(o.Types, func(x, y Type) int { return cmp.Compare(x.Name, y.Name) })
	slices.SortFunc(o.Writers, func(x, y Writer) int { return cmp.Compare(x.Global, y.Global) })
}

// madeBy returns the struct type of this package that the function constructs, or nil.
func (b *builder) madeBy(fn *Func, sig *types.Signature) *types.Named {
	made := namedOf(sig.Results().At(0).Type())
	if made == nil || made.Obj().Pkg() != b.Pkg {
		return nil
	}
	for _, in := range fn.Instrs {
		if in.Op == Alloc && in.Slot.Class == Struct && in.Slot.Type == nameOf(made.Obj()) {
			return made
		}
		// A constructor may return its struct in an interface.
		if in.Op == Tag && types.IsInterface(made) {
			if path, name := Split(in.Slot.Type); path == b.outline.Path && b.Pkg.Scope().Lookup(name) != nil {
				if t := namedOf(b.Pkg.Scope().Lookup(name).Type()); t != nil && types.Implements(types.NewPointer(t), made.Underlying().(*types.Interface)) {
					return t
				}
			}
		}
	}
	return nil
}

// betterMaker prefers the constructor that importers can call, then the one that leaves least to them.
func betterMaker(fn, other *Func) bool {
	if fn.Exported != other.Exported {
		return fn.Exported
	}
	return len(fn.Params) < len(other.Params)
}

// TraitsOf returns the traits of a method or an exported function.
func (o *Outline) TraitsOf(name string) Traits {
	if i, ok := slices.BinarySearchFunc(o.Traits, name, func(n Named, name string) int { return strings.Compare(n.Name, name) }); ok {
		return o.Traits[i].Traits
	}
	return 0
}

// Type returns the named type, or nil if there is nothing to say about it.
func (o *Outline) Type(name string) *Type {
	if i, ok := slices.BinarySearchFunc(o.Types, name, func(t Type, name string) int { return strings.Compare(t.Name, name) }); ok {
		return &o.Types[i]
	}
	return nil
}

// WriterOf returns the first function that assigns to the global, or "".
func (o *Outline) WriterOf(global string) string {
	if i, ok := slices.BinarySearchFunc(o.Writers, global, func(w Writer, name string) int { return strings.Compare(w.Global, name) }); ok {
		return o.Writers[i].Func
	}
	return ""
}
