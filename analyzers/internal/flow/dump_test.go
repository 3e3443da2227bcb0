package flow_test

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

	"github.com/poolvet/poolvet/analyzers/internal/flow"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

var update = flag.Bool("update", false, "rewrite the expected traces")

// TestTraces runs the program of each archive in testdata, and compares its trace with the one beside it.
func TestTraces(t *testing.T) {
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
			got, want := trace(t, archive.Files[0], imports).String(), &archive.Files[1].Data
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

// A onePackage is a program with no other summaries in sight.
type onePackage struct {
	outline *summary.Outline
	funcs   []*summary.Func
}

func (p *onePackage) Outline(path string) *summary.Outline {
	if p.outline != nil && path == p.outline.Path {
		return p.outline
	}
	return nil
}

func (p *onePackage) Func(name string) (*summary.Func, *summary.Outline) {
	if i := slices.IndexFunc(p.funcs, func(fn *summary.Func) bool { return fn.Name == name }); i >= 0 {
		return p.funcs[i], p.outline
	}
	return nil, nil
}

func trace(t *testing.T, source txtar.File, imports types.Importer) *flow.Trace {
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
	p := new(onePackage)
	outline, funcs, failures := summary.Build(summary.Source{
		Fset: fset, Files: []*ast.File{file}, Pkg: pkg, Info: info, Skip: func(*ast.File) bool { return false }, Imported: p.Outline,
	})
	outline.Own, p.outline, p.funcs = true, outline, funcs
	trace := flow.Run(p, outline, funcs)
	if len(failures)+len(trace.Failures) > 0 {
		t.Fatal(failures, trace.Failures)
	}
	return trace
}
