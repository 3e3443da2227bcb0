package engine_test

import (
	"fmt"
	"go/build"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"

	"github.com/poolvet/poolvet/analyzers"
	"github.com/poolvet/poolvet/analyzers/internal/engine"
	"github.com/poolvet/poolvet/analyzers/internal/fixtures"
)

const crew = `package crew

type Pool struct{ tasks chan func() }

func New(n int) *Pool {
	p := &Pool{make(chan func())}
	for range n {
		go func() { for task := range p.tasks { task() } }()
	}
	return p
}

func (p *Pool) Process(task func()) {
	done := make(chan struct{})
	p.tasks <- func() { defer close(done); task() }
	<-done
}
`

func writeTree(t *testing.T, files sources) string {
	root := t.TempDir()
	for name, text := range files {
		name = filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return root
}

func TestRoleWithoutAModule(t *testing.T) {
	root := writeTree(t, sources{"mod/cache/download/lock": "", "src/go.mod": "module mine\n"})
	for _, test := range []struct {
		path, dir string
		want      engine.Role
	}{
		{"net/http", build.Default.GOROOT + "/src/net/http", engine.Opaque},
		{"vendor/golang.org/x/net/idna", build.Default.GOROOT + "/src/vendor/golang.org/x/net/idna", engine.Opaque},
		{"cmd/go", build.Default.GOROOT + "/src/cmd/go", engine.Opaque},
		{"golang.org/x/sync/errgroup", "external/org_golang_x_sync/errgroup", engine.Opaque},
		{"example.com/Crew/pool", root + "/mod/example.com/!crew@v1.0.0/pool", engine.Library},
		{"example.com/crew", root + "/mod/example.com/crew@v1.0.0", engine.Library},
		{"example.com/crew", "vendor/example.com/crew", engine.Library},
		{"app/vendor/example.com/crew", root + "/src/app/vendor/example.com/crew", engine.Library},
		{"example.com/crew", root + "/copies/example.com/crew@v1.0.0", engine.Own},
		{"app/server", root + "/src/app/server", engine.Own},
		{"app/server", "app/server", engine.Own},
		{"command-line-arguments", root, engine.Own},
	} {
		origin := engine.Origin{Path: test.path, Dirs: []string{filepath.Join(root, "cgo"), filepath.FromSlash(test.dir)}}
		if got := engine.RoleOf(origin, func() [][]byte { return [][]byte{[]byte(crew)} }); got != test.want {
			t.Errorf("%s in %s has the role %d, want %d", test.path, test.dir, got, test.want)
		}
	}
}

func diagnostics(t *testing.T, dir string, mode packages.LoadMode, patterns ...string) (found []string) {
	pkgs, err := packages.Load(&packages.Config{Dir: dir, Mode: packages.LoadAllSyntax | mode}, patterns...)
	if err != nil || packages.PrintErrors(pkgs) > 0 {
		t.Fatal("loading failed: ", err)
	}
	graph, err := checker.Analyze(analyzers.All, pkgs, nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, root := range graph.Roots {
		if root.Err != nil {
			t.Fatal(root.Err)
		}
		for _, d := range root.Diagnostics {
			found = append(found, fmt.Sprintf("%s: %s", root.Package.Fset.Position(d.Pos), d.Message))
		}
	}
	return found
}

// Bazel's nogo sets neither Pass.Module nor Pass.ReadFile.
func TestBareDriverGetsTheSameFindings(t *testing.T) {
	vendoring := writeTree(t, sources{
		"go.mod":                          "module app\ngo 1.26\nrequire example.com/crew v1.0.0\n",
		"vendor/modules.txt":              "# example.com/crew v1.0.0\n## explicit; go 1.26\nexample.com/crew\n",
		"vendor/example.com/crew/crew.go": crew,
		"app.go": `package app
import "example.com/crew"
var workers = crew.New(4)
func Nest() { workers.Process(func() { workers.Process(func() {}) }) }
`,
	})
	for name, call := range map[string][]string{
		"a path without a dot and a vendored pool": {vendoring, "."},
		"libraries in the module cache":            {fixtures.Dir(t), "./demo/...", "./libraries/errgroup/..."},
	} {
		t.Run(name, func(t *testing.T) {
			want := diagnostics(t, call[0], packages.NeedModule, call[1:]...)

			core := engine.Self.Requires[0]
			run := core.Run
			defer func() { core.Run = run }()
			core.Run = func(pass *analysis.Pass) (any, error) {
				pass.Module, pass.ReadFile = nil, nil
				return run(pass)
			}
			if got := diagnostics(t, call[0], 0, call[1:]...); len(want) == 0 || !slices.Equal(got, want) {
				t.Errorf("got %q\nwant %q", got, want)
			}
		})
	}
}
