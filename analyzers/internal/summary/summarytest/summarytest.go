// Package summarytest gives the tests of each stage the summaries of a single file.
package summarytest

import (
	"flag"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

// A Package is a program with no other summaries in sight.
type Package struct {
	Own   *summary.Outline
	Funcs []*summary.Func
}

// Outline returns the package's outline for its own path, and nil for any other.
func (p *Package) Outline(path string) *summary.Outline {
	if p.Own != nil && path == p.Own.Path {
		return p.Own
	}
	return nil
}

// Func returns the record of one of the package's functions, or nil.
func (p *Package) Func(name string) (*summary.Func, *summary.Outline) {
	if i := slices.IndexFunc(p.Funcs, func(fn *summary.Func) bool { return fn.Name == name }); i >= 0 {
		return p.Funcs[i], p.Own
	}
	return nil, nil
}

// Build type-checks a file and summarises it. The package's path is its name.
func Build(t testing.TB, source txtar.File, imports types.Importer) *Package {
	t.Helper()
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, source.Name, source.Data, parser.ParseComments)
	if err != nil {
		t.Fatal(err)
	}
	info := &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
		Instances: map[*ast.Ident]types.Instance{}, Implicits: map[ast.Node]types.Object{}, Scopes: map[ast.Node]*types.Scope{},
		Selections: map[*ast.SelectorExpr]*types.Selection{}, FileVersions: map[*ast.File]string{},
	}
	pkg, err := (&types.Config{Importer: imports}).Check(file.Name.Name, fset, []*ast.File{file}, info)
	if err != nil {
		t.Fatal(err)
	}
	p := new(Package)
	outline, funcs, failures := summary.Build(summary.Source{
		Fset: fset, Files: []*ast.File{file}, Pkg: pkg, Info: info, Skip: func(*ast.File) bool { return false }, Imported: p.Outline,
	})
	if len(failures) > 0 {
		t.Fatal(failures)
	}
	outline.Own, p.Own, p.Funcs = true, outline, funcs
	return p
}

var update = flag.Bool("update", false, "rewrite the expected dumps")

// Golden builds the first file of each archive in testdata, and compares its dump with the second.
func Golden(t *testing.T, dump func(*testing.T, *Package) string) {
	names, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(names) == 0 {
		t.Fatalf("no archives (%v)", err)
	}
	imports := importer.Default()
	for _, name := range names {
		t.Run(strings.TrimSuffix(filepath.Base(name), ".txtar"), func(t *testing.T) {
			archive, err := txtar.ParseFile(name)
			if err != nil {
				t.Fatal(err)
			}
			got, want := dump(t, Build(t, archive.Files[0], imports)), &archive.Files[1].Data
			if *update {
				*want = []byte(got)
				if err := os.WriteFile(name, txtar.Format(archive), 0o666); err != nil {
					t.Fatal(err)
				}
			}
			if got != strings.ReplaceAll(string(*want), "\r\n", "\n") {
				t.Errorf("got\n%s\nwant\n%s", got, *want)
			}
		})
	}
}
