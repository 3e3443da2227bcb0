package engine_test

import (
	"bytes"
	"encoding/gob"
	"flag"
	"fmt"
	"go/parser"
	"go/token"
	"hash/fnv"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/poolvet/poolvet/analyzers/internal/fixtures"
)

var (
	seed  = flag.Uint64("seed", 1, "chooses what TestRewritesKeepTheRules changes")
	cases = flag.String("cases", "*/*", "the cases to use: globs under testdata/rules, separated by spaces")
)

func TestRewritesKeepTheRules(t *testing.T) {
	eachProgram(t, func(t *testing.T, p *program) {
		want := rulesOf(p.findings())
		for _, r := range rewrites {
			name := fnv.New64a() // so that a program's rewrite does not depend on which others run
			name.Write([]byte(t.Name() + r.name))
			changed := r.apply(p, rand.New(rand.NewPCG(*seed, name.Sum64())))
			if got := rulesOf(p.load(t, changed).findings()); !slices.Equal(got, want) {
				t.Errorf("%s, with -seed=%d: %v fire, want %v", r.name, *seed, got, want)
				for _, file := range slices.Sorted(maps.Keys(changed)) {
					if changed[file] != p.src[file] {
						t.Logf("-- %s --\n%s", file, changed[file])
					}
				}
			}
		}
	})
}

func TestSameInputSameOutput(t *testing.T) {
	eachProgram(t, func(t *testing.T, p *program) {
		if first, second := output(t, p), output(t, p.load(t, p.src)); first != second {
			t.Errorf("the first run gave\n%q\nand the second\n%q", first, second)
		}
	})
}

// output returns all that a host prints or caches.
func output(t *testing.T, p *program) string {
	var out bytes.Buffer
	for _, u := range p.units {
		u.Pools = true
	}
	for _, result := range p.results() {
		for _, f := range result.Findings {
			fmt.Fprintln(&out, p.fset.Position(f.Pos), f.Rule, f.Message, f.Subject, f.Trail)
		}
		fmt.Fprintln(&out, result.Pools)
		if result.Facts != nil {
			if err := gob.NewEncoder(&out).Encode(result.Facts); err != nil {
				t.Fatal(err)
			}
		}
	}
	return out.String()
}

// eachProgram runs a test on the faulty and on the repaired program of each case.
func eachProgram(t *testing.T, test func(*testing.T, *program)) {
	l, testdata := newLoader(t), os.DirFS(fixtures.Dir(t))
	for glob := range strings.FieldsSeq(*cases) {
		dirs := programsOf(t, testdata, path.Join("rules", glob))
		if len(dirs) == 0 {
			t.Fatalf("no case matches %s", glob)
		}
		for _, dir := range dirs {
			t.Run(strings.TrimPrefix(dir, "rules/"), func(t *testing.T) {
				src := sources{}
				src.read(t, testdata, dir)
				test(t, l.load(t, src))
			})
		}
	}
}

// programsOf returns the folders of the cases' programs: bad and good, or the case itself if it is a package.
func programsOf(t *testing.T, testdata fs.FS, glob string) (dirs []string) {
	for _, pattern := range []string{"[bg][ao]*d/*.go", "*.go"} {
		files, err := fs.Glob(testdata, path.Join(glob, pattern))
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range files {
			dirs = append(dirs, path.Dir(file))
		}
	}
	return slices.Compact(dirs)
}

// read adds a package of testdata, and the others there that it imports.
func (src sources) read(t *testing.T, testdata fs.FS, dir string) {
	names, err := fs.Glob(testdata, dir+"/*.go")
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range names {
		text, err := fs.ReadFile(testdata, name)
		if err != nil {
			t.Fatal(err)
		}
		src[name] = string(text)
		file, err := parser.ParseFile(token.NewFileSet(), name, text, parser.ImportsOnly)
		if err != nil {
			t.Fatal(err)
		}
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			if dir, ok := strings.CutPrefix(imported, module+"/"); ok {
				src.read(t, testdata, dir)
			}
		}
	}
}
