package explore_test

import (
	"encoding/json"
	"fmt"
	"go/ast"
	"go/format"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// How often a program is run without a fault before it counts as right. A report may be of a rare schedule, so it gets more tries.
const (
	tries         = 300
	triesOnReport = 50000
)

// runAll builds the programs into one test binary, runs it, and returns the first fault of each that has one.
func runAll(t *testing.T, source []byte, programs []*program) (faults map[string]string) {
	text := instrumented(t, source) + "\nvar programs = []program{\n"
	for _, p := range programs {
		n := tries
		if len(p.Harms) > 0 {
			n = triesOnReport
		}
		text += fmt.Sprintf("{%q, %[1]s, %d},\n", p.name, n)
	}
	driver, err := os.ReadFile("testdata/driver_test.go")
	check(t, err)
	dir := t.TempDir()
	programsFile, driverFile, faultsFile := filepath.Join(dir, "programs_test.go"), filepath.Join(dir, "driver_test.go"), filepath.Join(dir, "faults")
	check(t, os.WriteFile(programsFile, []byte(text+"}\n"), 0o666))
	check(t, os.WriteFile(driverFile, driver, 0o666))
	goCommand(t, "test", "-vet=off", "-gcflags=-N -l", "-cpu=1", programsFile, driverFile, "-faults", faultsFile)
	data, err := os.ReadFile(faultsFile)
	check(t, err)
	check(t, json.Unmarshal(data, &faults))
	return faults
}

// instrumented makes every function catch its panics, and every statement wait for its turn.
func instrumented(t *testing.T, source []byte) string {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "", source, parser.SkipObjectResolution)
	check(t, err)
	call := func(name string) *ast.CallExpr { return &ast.CallExpr{Fun: ast.NewIdent(name)} }
	guarded := func(body *ast.BlockStmt) {
		body.List = append([]ast.Stmt{&ast.DeferStmt{Call: call("guard")}}, body.List...)
	}
	paused := func(statements []ast.Stmt) (all []ast.Stmt) {
		for _, s := range statements {
			switch s.(type) {
			case *ast.CommClause, *ast.DeferStmt, *ast.DeclStmt:
				all = append(all, s)
			default:
				all = append(all, &ast.ExprStmt{X: call("pause")}, s)
			}
		}
		return all
	}
	for n := range ast.Preorder(file) {
		switch n := n.(type) {
		case *ast.FuncDecl:
			guarded(n.Body)
		case *ast.FuncLit:
			guarded(n.Body)
		case *ast.BlockStmt:
			n.List = paused(n.List)
		case *ast.CommClause:
			n.Body = paused(n.Body)
		}
	}
	var text strings.Builder
	check(t, format.Node(&text, fset, file))
	return text.String()
}

// moduleImporter reads the packages that this module can import.
func moduleImporter(t *testing.T) types.Importer {
	return importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(goCommand(t, "list", "-export", "-f", "{{.Export}}", path))
	})
}

func goCommand(t *testing.T, args ...string) string {
	var stderr strings.Builder
	cmd := exec.Command("go", args...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v: %v\n%s%s", cmd, err, out, &stderr)
	}
	return strings.TrimSpace(string(out))
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
