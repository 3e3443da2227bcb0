package fix_test

import (
	"context"
	"encoding/json"
	"fmt"
	"go/ast"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/tools/go/analysis/checker"

	"github.com/poolvet/poolvet/analyzers/internal/fixtures"
)

// TestBehaviour runs the fixtures before and after whatever fixes are offered. Each must end and
// print the same lines, in any order, but for those that start with "fault:", which must go.
//
// A program is run whole. In any other package, each function that has a fix is run by
// the scenario of its name, in a file that the analysis does not see.
func TestBehaviour(t *testing.T) {
	actions := analyze(t, nil)
	before, after := build(t, actions, nil), build(t, actions, applyFixes(t, actions, nil))
	for _, action := range actions {
		for _, name := range scenariosOf(action) {
			t.Run(strings.TrimPrefix(action.Package.PkgPath, "poolvet.test/fixes/")+"/"+name, func(t *testing.T) {
				t.Parallel()
				want := slices.DeleteFunc(output(t, before, action.Package.PkgPath, name), func(line string) bool { return strings.HasPrefix(line, "fault:") })
				if got := output(t, after, action.Package.PkgPath, name); len(want) == 0 || !slices.Equal(got, want) {
					t.Errorf("after the fixes it prints %q, want %q", got, want)
				}
			})
		}
	}
}

func scenariosOf(action *checker.Action) (names []string) {
	if action.Package.Name == "main" {
		return []string{"main"}
	}
	for _, d := range action.Diagnostics {
		for _, file := range action.Package.Syntax {
			for _, decl := range file.Decls {
				if fn, ok := decl.(*ast.FuncDecl); ok && len(d.SuggestedFixes) > 0 && fn.Pos() <= d.Pos && d.Pos < fn.End() {
					names = append(names, fn.Name.Name)
				}
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// build links every fixture into one binary, whose arguments name a package and a scenario.
func build(t *testing.T, actions []*checker.Action, fixed map[string][]byte) string {
	files := map[string][]byte{}
	maps.Copy(files, fixed)
	var imports, table strings.Builder
	for i, action := range actions {
		if len(scenariosOf(action)) == 0 {
			continue
		}
		pkg := action.Package
		fmt.Fprintf(&imports, "import p%d %q\n", i, pkg.PkgPath)
		fmt.Fprintf(&table, "%q: p%d.Scenarios,\n", pkg.PkgPath, i)
		if pkg.Name == "main" { // which cannot be imported
			name := pkg.GoFiles[0]
			text := strings.Replace(string(contentOf(t, name, fixed)), "\npackage main\n", "\npackage program\n", 1)
			files[name] = []byte(text + `var Scenarios = map[string]func(){"main": main}`)
		}
	}
	main := filepath.Join(fixtures.Dir(t), "fixes", "main.go")
	files[main] = fmt.Appendf(nil, "package main\nimport \"os\"\n%sfunc main() { map[string]map[string]func(){\n%s}[os.Args[1]][os.Args[2]]() }", &imports, &table)

	binary := filepath.Join(t.TempDir(), "fixtures.exe")
	cmd := exec.CommandContext(t.Context(), "go", "build", "-tags=scenarios", "-ldflags=-s -w", "-overlay", writeOverlay(t, files), "-o", binary, main)
	cmd.Dir = fixtures.Dir(t)
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v: %v\n%s", cmd, err, out)
	}
	return binary
}

func writeOverlay(t *testing.T, files map[string][]byte) string {
	dir := t.TempDir()
	write := func(name string, data []byte) string {
		path := filepath.Join(dir, name)
		if err := os.WriteFile(path, data, 0o666); err != nil {
			t.Fatal(err)
		}
		return path
	}
	replace := map[string]string{}
	for name, text := range files {
		replace[name] = write(fmt.Sprint(len(replace), ".go"), text)
	}
	overlay, err := json.Marshal(map[string]any{"Replace": replace})
	if err != nil {
		t.Fatal(err)
	}
	return write("overlay.json", overlay)
}

// output returns the lines that a scenario prints, sorted.
func output(t *testing.T, binary, pkg, scenario string) []string {
	const hung = 30 * time.Second
	ctx, cancel := context.WithTimeout(t.Context(), hung)
	defer cancel()
	cmd := exec.CommandContext(ctx, binary, pkg, scenario)
	cmd.Dir = t.TempDir()
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("it has no scenario, hangs or fails: %v\n%s", err, out)
	}
	return slices.Sorted(strings.Lines(string(out)))
}
