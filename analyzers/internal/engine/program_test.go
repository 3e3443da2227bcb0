package engine_test

import (
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"maps"
	"os"
	"os/exec"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	_ "github.com/poolvet/poolvet/analyzers" // links the rules
	"github.com/poolvet/poolvet/analyzers/internal/engine"
	"github.com/poolvet/poolvet/analyzers/internal/fixtures"
	"github.com/poolvet/poolvet/analyzers/internal/report"
)

const module = "poolvet.test"

var unusedImport = regexp.MustCompile(`imported .*and not used$`)

// sources holds the files of a module by their paths in it.
type sources map[string]string

// A loader type-checks sources in memory. It reads their other imports from
// export data, once, which is what makes hundreds of runs cheap.
type loader struct {
	fset     *token.FileSet
	compiled types.Importer
}

func newLoader(t testing.TB) *loader {
	dir, fset := fixtures.Dir(t), token.NewFileSet()
	return &loader{fset, importer.ForCompiler(fset, "gc", func(path string) (io.ReadCloser, error) {
		list := exec.Command("go", "list", "-export", "-f", "{{.Export}}", path)
		list.Dir, list.Stderr = dir, os.Stderr
		file, err := list.Output()
		if err != nil {
			return nil, err
		}
		return os.Open(strings.TrimSpace(string(file)))
	})}
}

// A program is a type-checked module.
type program struct {
	*loader
	t     testing.TB
	src   sources
	units []*engine.Unit // each after those that it imports
}

func (l *loader) load(t testing.TB, src sources) *program {
	p := &program{loader: l, t: t, src: src}
	for _, name := range slices.Sorted(maps.Keys(src)) {
		p.unit(path.Dir(name))
	}
	return p
}

// Import implements types.Importer.
func (p *program) Import(path string) (*types.Package, error) {
	if dir, ok := strings.CutPrefix(path, module+"/"); ok {
		return p.unit(dir).Types, nil
	}
	return p.compiled.Import(path)
}

// unit returns the package in a directory, which it type-checks the first time.
func (p *program) unit(dir string) *engine.Unit {
	pkgPath := path.Join(module, dir)
	if i := slices.IndexFunc(p.units, func(u *engine.Unit) bool { return u.Types.Path() == pkgPath }); i >= 0 {
		return p.units[i]
	}
	u := &engine.Unit{Fset: p.fset, Role: engine.Own, Info: &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
		Instances: map[*ast.Ident]types.Instance{}, Implicits: map[ast.Node]types.Object{}, Scopes: map[ast.Node]*types.Scope{},
		Selections: map[*ast.SelectorExpr]*types.Selection{}, FileVersions: map[*ast.File]string{},
	}}
	for _, name := range slices.Sorted(maps.Keys(p.src)) {
		if path.Dir(name) == dir {
			file, err := parser.ParseFile(p.fset, name, p.src[name], parser.ParseComments|parser.SkipObjectResolution)
			if err != nil {
				p.t.Fatal(err)
			}
			u.Files = append(u.Files, file)
		}
	}
	config := types.Config{Importer: p, Error: func(err error) {
		if !unusedImport.MatchString(err.Error()) { // a rewrite may move an import's last use
			p.t.Fatal(err)
		}
	}}
	u.Types, _ = config.Check(pkgPath, p.fset, u.Files, u.Info)
	p.units = append(p.units, u)
	return u
}

// results checks each package with the facts of its direct imports, as a host does.
func (p *program) results() (results []*engine.Result) {
	facts := map[*types.Package]*engine.Facts{}
	for _, u := range p.units {
		u.Imports = nil
		for _, imported := range u.Types.Imports() {
			if f := facts[imported]; f != nil {
				u.Imports = append(u.Imports, f)
			}
		}
		result := engine.Check(u)
		facts[u.Types], results = result.Facts, append(results, result)
	}
	return results
}

func (p *program) findings() (findings []report.Finding) {
	for _, result := range p.results() {
		findings = append(findings, result.Findings...)
	}
	return findings
}

// rulesOf returns the rules that fired, sorted.
func rulesOf(findings []report.Finding) (rules []string) {
	for _, f := range findings {
		rules = append(rules, f.Rule)
	}
	slices.Sort(rules)
	return rules
}
