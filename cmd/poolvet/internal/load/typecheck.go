package load

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/poolvet/poolvet/analyzers/driver"
)

type checker struct {
	fset  *token.FileSet
	sizes types.Sizes
	cores chan struct{}
}

// onCore does work that waits for no other package.
func (c *checker) onCore(work func()) {
	c.cores <- struct{}{}
	defer func() { <-c.cores }()
	work()
}

// importedFacts returns the facts of the direct imports that have any.
func (n *node) importedFacts() (facts []*driver.Facts) {
	for _, path := range slices.Sorted(maps.Keys(n.needs)) {
		if dep := n.needs[path]; dep.facts != nil {
			facts = append(facts, dep.facts)
		}
	}
	return facts
}

func (n *node) inheritFlaw(needs map[string]*node) {
	for _, path := range slices.Sorted(maps.Keys(needs)) {
		n.flaw = cmp.Or(n.flaw, needs[path].flaw)
	}
}

// sources returns the package's own files by name, without cgo's output.
func (n *node) sources() map[string][]byte {
	sources := map[string][]byte{}
	for _, f := range n.files {
		if !n.compiled || slices.Contains(n.GoFiles, f.name) {
			sources[f.name] = f.text
		}
	}
	return sources
}

// check gives the node its types. It returns the package if it is to be analysed
// and is fit for that. Otherwise importers still get its declarations.
func (c *checker) check(n *node) *Package {
	defer func() { n.files = nil }()

	n.inheritFlaw(n.needs)
	if n.PkgPath == "unsafe" {
		n.types = types.Unsafe
		return nil
	}
	n.read()
	if len(n.Errors) > 0 {
		n.broken = n.Errors[0]
	}
	if n.analysed() {
		pkg, err := c.checkBodies(n)
		if err == nil {
			pkg.Imports = n.importedFacts()
			return pkg
		}
		if n.required() {
			n.failure = newFailure(n, err)
			n.blamesImport = n.flaw != nil && strings.Contains(n.failure.Cause, n.flaw.Error())
		}
	}
	c.checkDeclarations(n, n.needs)
	return nil
}

func (c *checker) checkBodies(n *node) (*Package, error) {
	if n.broken != nil {
		return nil, n.broken
	}
	files, err := c.parse(n.files, parser.ParseComments)
	if err != nil {
		return nil, err
	}
	size := 0
	for _, f := range n.files {
		size += len(f.text)
	}

	conf := types.Config{Importer: n, Sizes: c.sizes}
	if n.Module != nil && n.Module.GoVersion != "" {
		conf.GoVersion = "go" + n.Module.GoVersion
	}
	info := newInfo(size)
	pkg, err := conf.Check(n.PkgPath, c.fset, files, info)
	if n.flaw != nil {
		err = c.blameFlaw(err, files, info, n.flaw)
	}
	if err != nil {
		return nil, err
	}
	n.types = pkg
	return &Package{
		Unit:    driver.Unit{Fset: c.fset, Files: files, Types: pkg, Info: info, Role: n.role, Target: n.target},
		Path:    n.PkgPath,
		Dir:     n.Dir,
		Sources: n.sources(),
	}, nil
}

// newInfo sizes the large maps for so many bytes of typical source, which
// saves growing them step by step.
func newInfo(sourceBytes int) *types.Info {
	return &types.Info{
		Types:        make(map[ast.Expr]types.TypeAndValue, sourceBytes/16),
		Uses:         make(map[*ast.Ident]types.Object, sourceBytes/24),
		Defs:         make(map[*ast.Ident]types.Object, sourceBytes/128),
		Selections:   make(map[*ast.SelectorExpr]*types.Selection, sourceBytes/128),
		Implicits:    map[ast.Node]types.Object{},
		Instances:    map[*ast.Ident]types.Instance{},
		Scopes:       map[ast.Node]*types.Scope{},
		FileVersions: map[*ast.File]string{},
	}
}

// checkDeclarations tolerates errors: they matter only if an analysed package
// uses what they spoil.
func (c *checker) checkDeclarations(n *node, needs map[string]*node) {
	if len(n.files) == 0 {
		return
	}
	if !n.outlined {
		n.reduceToOutline(prune)
	}
	files, err := c.parse(n.files, 0)
	fakesC := false
	for _, f := range files {
		fakesC = fakesC || slices.ContainsFunc(f.Imports, importsC)
		n.dropUnneededImports(f, needs)
	}
	conf := types.Config{Importer: n, Sizes: c.sizes, IgnoreFuncBodies: true, FakeImportC: true, Error: func(error) {}}
	pkg, typeErr := conf.Check(n.PkgPath, c.fset, files, nil)
	n.types = pkg

	switch err = cmp.Or(n.broken, err, typeErr); {
	case fakesC && n.Module == nil:
		// The standard library exports no C types.
	case fakesC && n.broken == nil:
		n.flaw, n.fakesC = fmt.Errorf("%s needs cgo", n.PkgPath), true
	case err != nil && n.flaw == nil:
		n.flaw = fmt.Errorf("%s is broken: %s", n.PkgPath, causeOf(err))
	}
}

func (n *node) dropUnneededImports(f *ast.File, needs map[string]*node) {
	f.Decls = slices.DeleteFunc(f.Decls, func(decl ast.Decl) bool {
		imports, ok := decl.(*ast.GenDecl)
		if !ok || imports.Tok != token.IMPORT {
			return false
		}
		imports.Specs = slices.DeleteFunc(imports.Specs, func(spec ast.Spec) bool {
			path := importPath(spec.(*ast.ImportSpec))
			return n.imports[path] != nil && needs[path] == nil
		})
		return len(imports.Specs) == 0
	})
}

// parse returns a tree for every file, even after an error.
func (c *checker) parse(files []file, mode parser.Mode) ([]*ast.File, error) {
	trees := make([]*ast.File, len(files))
	errs := make([]error, len(files))
	var g errgroup.Group
	g.SetLimit(runtime.GOMAXPROCS(0))
	for i, f := range files {
		g.Go(func() error {
			trees[i], errs[i] = parser.ParseFile(c.fset, f.name, f.text, mode|parser.SkipObjectResolution)
			return errs[i]
		})
	}
	if g.Wait() != nil {
		return trees, cmp.Or(errs...) // the same one on every run
	}
	return trees, nil
}

// Import implements [types.Importer].
func (n *node) Import(path string) (*types.Package, error) {
	switch dep := n.needs[path]; {
	case dep == nil:
		return nil, errors.New("import cycle or invalid import path")
	case dep.types != nil:
		return dep.types, nil
	case dep.broken != nil:
		return nil, errors.New(causeOf(dep.broken))
	}
	return nil, errors.New("it has no Go files")
}
