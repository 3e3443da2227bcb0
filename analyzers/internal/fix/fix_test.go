package fix_test

import (
	"bytes"
	"cmp"
	"fmt"
	"go/format"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/analysistest"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"

	"github.com/poolvet/poolvet/analyzers"
	"github.com/poolvet/poolvet/analyzers/internal/engine"
	"github.com/poolvet/poolvet/analyzers/internal/fixtures"
)

const pattern = "./fixes/..."

var defaultRules = analyzers.Combined(func(name string) bool {
	return slices.ContainsFunc(engine.Rules(), func(rule *engine.Rule) bool { return rule.Name == name && !rule.Advisory })
})

// Every finding in a file with a golden one must be repaired, bar those marked as staying.
// In any other file, a fix is an error.
func TestGolden(t *testing.T) {
	golden := goldenFiles(t)
	declined := map[string]int{}
	for _, result := range analysistest.RunWithSuggestedFixes(t, fixtures.Dir(t), defaultRules, pattern) {
		for _, d := range result.Action.Diagnostics {
			if golden[fileOf(result.Action, d)] == nil {
				declined[describe(result.Action, d)]++
			}
		}
	}

	t.Run("the fixed code compiles and has only the findings that were declined", func(t *testing.T) {
		for _, action := range analyze(t, golden) {
			for _, d := range action.Diagnostics {
				finding := describe(action, d)
				if declined[finding]--; declined[finding] < 0 && !isMarkedAsStaying(golden, action, d) {
					t.Error("found after the fixes:", finding)
				}
				if len(d.SuggestedFixes) > 0 {
					t.Error("a second run would fix:", finding)
				}
			}
		}
	})
}

func TestCRLF(t *testing.T) {
	golden, sources := goldenFiles(t), map[string][]byte{}
	for name := range golden {
		sources[name] = bytes.ReplaceAll(read(t, name), []byte("\n"), []byte("\r\n"))
	}
	fixed := applyFixes(t, analyze(t, sources), sources)
	for name, want := range golden {
		if got, err := format.Source(fixed[name]); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s differs from its golden file (error: %v):\n%s", name, err, fixed[name])
		}
	}
}

// applyFixes returns the new content of each file that has a fix.
func applyFixes(t *testing.T, actions []*checker.Action, overlay map[string][]byte) map[string][]byte {
	edits := map[string][]edit{}
	for _, action := range actions {
		offset := action.Package.Fset.PositionFor
		for _, d := range action.Diagnostics {
			for _, fix := range d.SuggestedFixes {
				for _, e := range fix.TextEdits {
					name := fileOf(action, d)
					edits[name] = append(edits[name], edit{offset(e.Pos, false).Offset, offset(e.End, false).Offset, string(e.NewText)})
				}
			}
		}
	}
	fixed := map[string][]byte{}
	for name, edits := range edits {
		text := contentOf(t, name, overlay)
		slices.SortStableFunc(edits, func(x, y edit) int { return cmp.Or(x.start-y.start, x.end-y.end) })
		for _, e := range slices.Backward(slices.Compact(edits)) { // fixes may share an import
			text = slices.Replace(text, e.start, e.end, []byte(e.text)...)
		}
		fixed[name] = text
	}
	return fixed
}

func contentOf(t *testing.T, name string, overlay map[string][]byte) []byte {
	if text, ok := overlay[name]; ok {
		return slices.Clone(text)
	}
	return read(t, name)
}

type edit struct {
	start, end int
	text       string
}

// goldenFiles returns the fixed content of each file that has one.
func goldenFiles(t *testing.T) map[string][]byte {
	names, err := filepath.Glob(filepath.Join(fixtures.Dir(t), "fixes", "*", "*.golden"))
	if err != nil || len(names) == 0 {
		t.Fatalf("no golden files (error: %v)", err)
	}
	files := map[string][]byte{}
	for _, name := range names {
		files[strings.TrimSuffix(name, ".golden")] = read(t, name)
	}
	return files
}

func read(t *testing.T, name string) []byte {
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// analyze checks the fixtures with some files replaced, and fails unless they compile.
func analyze(t *testing.T, overlay map[string][]byte) []*checker.Action {
	config := &packages.Config{Mode: packages.LoadAllSyntax | packages.NeedModule, Dir: fixtures.Dir(t), Overlay: overlay}
	pkgs, err := packages.Load(config, pattern)
	if err != nil || packages.PrintErrors(pkgs) > 0 {
		t.Fatalf("the code does not compile (error: %v)", err)
	}
	graph, err := checker.Analyze([]*analysis.Analyzer{defaultRules}, pkgs, nil)
	if err != nil {
		t.Fatal(err)
	}
	return graph.Roots
}

func fileOf(action *checker.Action, d analysis.Diagnostic) string {
	return action.Package.Fset.Position(d.Pos).Filename
}

// describe leaves out the trail, whose lines a fix may move.
func describe(action *checker.Action, d analysis.Diagnostic) string {
	message, _, _ := strings.Cut(d.Message, " [")
	return fmt.Sprintf("%s: %s", action.Package.Fset.Position(d.Pos), message)
}

func isMarkedAsStaying(golden map[string][]byte, action *checker.Action, d analysis.Diagnostic) bool {
	at := action.Package.Fset.Position(d.Pos)
	lines := strings.Split(string(golden[at.Filename]), "\n")
	return at.Line <= len(lines) && strings.Contains(lines[at.Line-1], "/* "+d.Category+" stays */")
}
