package engine_test

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/poolvet/poolvet/analyzers/internal/fixtures"
)

// Each file under testdata/pools is a correct package, in which a comment marks each line that makes a pool.
func TestListsTheMarkedPools(t *testing.T) {
	l, testdata := newLoader(t), os.DirFS(fixtures.Dir(t))
	files, err := fs.Glob(testdata, "pools/*/*.go")
	if err != nil || len(files) == 0 {
		t.Fatalf("no fixtures: %v", err)
	}
	for _, file := range files {
		t.Run(path.Base(file), func(t *testing.T) {
			text, err := fs.ReadFile(testdata, file)
			if err != nil {
				t.Fatal(err)
			}
			var got, want []string
			for i, line := range strings.Split(string(text), "\n") {
				if _, kind, ok := strings.Cut(line, "// pool: "); ok {
					want = append(want, fmt.Sprint(i+1, " ", strings.TrimSpace(kind)))
				}
			}
			p := l.load(t, sources{file: string(text)})
			p.units[0].Pools = true
			result := p.results()[0]
			for _, pool := range result.Pools {
				got = append(got, fmt.Sprint(pool.ID[0].Line, " ", pool.Kind))
			}
			slices.Sort(got)
			slices.Sort(want)
			if !slices.Equal(got, want) {
				t.Errorf("lists %q, want %q", got, want)
			}
			for _, f := range result.Findings {
				t.Errorf("%s: %s", p.fset.Position(f.Pos), f.Message)
			}
		})
	}
}
