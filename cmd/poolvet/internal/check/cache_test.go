//go:build unix

package check

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/poolvet/poolvet/cmd/poolvet/internal/cache"
)

var (
	seeds = flag.Int("seeds", 2, "programs for TestCacheNeverChangesAResult")
	steps = flag.Int("steps", 60, "edits to each")
)

// compare returns a cached run, which must give what an uncached one does.
// That is spared the go command's index, which misses an edit that keeps a file's size and time.
func (p *program) compare(after string) outcome {
	p.Helper()
	cached := p.run(cache.Open(p.path("cache"), func() (cache.Digest, error) { return cache.Digest(p.identity), nil }))
	if fresh := p.run(nil, "GODEBUG=goindex=0"); cached.result != fresh.result {
		p.Fatalf("after %s:\n%s", after, diff.Diff("uncached", []byte(fresh.result), "cached", []byte(cached.result)))
	}
	return cached
}

func TestCacheNeverChangesAResult(t *testing.T) {
	for seed := range *seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			p, random := newProgram(t), rand.New(rand.NewPCG(uint64(seed), 0))
			for _, f := range p.files {
				p.write(f, seed%2 == 1)
			}
			last := p.compare("nothing")
			var changed, partial, unlisted int
			for step := range *steps {
				what, undo := p.editAtRandom(random)
				t.Log(step, what)
				now := p.compare(what)
				changed += count(now.result != last.result)
				partial += count(len(now.checked) > 0 && len(now.checked) < strings.Count(now.result, `"Findings"`))
				unlisted += count(!now.listed)
				// Or else the program would soon be broken for good.
				if last = now; !strings.Contains(now.result, "\n \"Failures\": null") && random.IntN(4) > 0 {
					undo()
					last = p.compare("undoing " + what)
				}
			}
			t.Logf("%d edits changed the result, %d were checked in part, and %d needed no listing", changed, partial, unlisted)
			if least := *steps / 10; min(changed, partial, unlisted) < least {
				t.Errorf("want at least %d of each", least)
			}
		})
	}
}

func count(b bool) int {
	if b {
		return 1
	}
	return 0
}

func pick[T any](random *rand.Rand, options ...T) T { return options[random.IntN(len(options))] }

// set gives a variable one of the options.
func set[T any](random *rand.Rand, name string, variable *T, options ...T) (what string, undo func()) {
	old := *variable
	*variable = pick(random, options...)
	return fmt.Sprintf("setting %s to %v", name, *variable), func() { *variable = old }
}

func (p *program) editAtRandom(random *rand.Rand) (what string, undo func()) {
	switch random.IntN(28) {
	case 0:
		return set(random, "tags", &p.config.Tags, "", "extra", "other")
	case 1:
		return set(random, "patterns", &p.config.Patterns, []string{"./..."}, []string{"."}, []string{"./mail", "./export/..."}, []string{"example.com/app/..."})
	case 2:
		return set(random, "the question", &p.question, question{}, question{pools: true}, question{why: true})
	case 3:
		return set(random, "poolvet", &p.identity, "first", "second", "third")
	case 4:
		return set(random, "the environment", &p.env, map[string]string{"CGO_ENABLED": "0"}, map[string]string{"CGO_ENABLED": "1"},
			map[string]string{"GOOS": "windows"}, map[string]string{"GOFLAGS": "-tags=extra"}, map[string]string{"GOWORK": "off"})
	case 5:
		return set(random, "the Go version", &p.env, map[string]string{"CGO_ENABLED": "0"}, map[string]string{"CGO_ENABLED": "0", "LATER": "1"})
	}
	for {
		f, backdated := pick(random, p.files...), random.IntN(2) == 0
		at := pick(random, f.pieces...)
		old := *at
		switch {
		case f.name == "bin/go":
			continue
		case len(at.options) > 1:
			at.chosen = (at.chosen + 1 + random.IntN(len(at.options)-1)) % len(at.options)
		case strings.HasSuffix(at.options[0], "\n") && random.IntN(12) == 0 && len(f.pieces) > 3:
			at.options = []string{strings.TrimRight(at.options[0], "\n") + pick(random, "\n", "\n\n", "\n\n\n")}
		default:
			continue
		}
		p.write(f, backdated)
		what = fmt.Sprintf("changing %q to %q in %s, backdated %v", old.options[old.chosen], at.options[at.chosen], f.name, backdated)
		return what, func() { *at = old; p.write(f, backdated) }
	}
}

// replace edits the first piece of the file that holds the text.
func (p *program) replace(name, old, new string, backdated bool) {
	f := p.file(name)
	at := f.pieces[slices.IndexFunc(f.pieces, func(at *piece) bool { return strings.Contains(at.options[at.chosen], old) })]
	at.options[at.chosen] = strings.Replace(at.options[at.chosen], old, new, 1)
	p.write(f, backdated)
}

func TestAnEditIsFollowedOnlyAsFarAsItMatters(t *testing.T) {
	p := newProgram(t)
	p.replace("app/pool/pool.go", "inline bool", "inline bool\nspare chan func()", false)
	p.compare("nothing")
	p.compare("nothing") // the replaced module's folder is watched from the second run on
	for _, edit := range []struct {
		what, file, old, new string
		checked              string
		listed               bool
	}{
		{"nothing", "app/main.go", "main", "main", "", false},
		{"a line above declarations", "app/limits/limits.go", "const", "\nconst", "limits", false},
		{"a body that has no summary", "app/price/price.go", "{ return", "{\n\tprintln()\n\treturn", "price", false},
		{"a private function", "app/price/price.go", "func Total", "func private() {}\nfunc Total", "price", false},
		{"an exported function", "app/price/price.go", "func Total", "func Public() { println() }\nfunc Total", "app price report", false},
		{"a line above a trail", "app/pool/pool.go", "type Pool", "\ntype Pool", "app export pool", false},
		{"a summary that nobody runs", "app/export/export.go", "New(2", "New(3", "export", false},
		{"a summary that one importer runs", "app/pool/pool.go", "close(p.queue)", "close(p.spare)", "pool report", false},
		{"an import for a body", "app/price/price.go", "import", "import _ \"unsafe\"\nimport", "price", true},
		{"a constant", "fork1/replaced.go", "16", "17", "app export limits mail pool price report wrap", false},
	} {
		p.replace(edit.file, edit.old, edit.new, false)
		got := p.compare(edit.what)
		if checked := strings.Join(got.checked, " "); checked != edit.checked || got.listed != edit.listed {
			t.Errorf("after %s: checked %q, listed %v; want %q, %v", edit.what, checked, got.listed, edit.checked, edit.listed)
		}
	}
}

// Each of these must change the result, which a random edit seldom does at the right moment.
func TestEditsThatAreEasyToMiss(t *testing.T) {
	p := newProgram(t)
	p.replace("app/wrap/wrap.go", "	return", "//poolvet:ignore callerruns it is meant\n\n	return", false)
	for _, f := range p.files {
		p.write(f, true)
	}
	p.compare("nothing")
	last := p.compare("nothing")
	p.run(nil) // which fills the go command's index
	inFile := func(name, old, new string) func() { return func() { p.replace(name, old, new, true) } }
	for _, edit := range []struct {
		what string
		do   func()
	}{
		{"a build tag of the same size and time", inFile("app/export/tagged.go", "extra", "!xtra")},
		{"a body of the same size and time", inFile("app/main.go", "4", "5")},
		{"the module cache, at the same size and time", inFile("modules/example.com/installed@v1.0.0/installed.go", "Submit", "Submat")},
		{"the same, undone", inFile("modules/example.com/installed@v1.0.0/installed.go", "Submat", "Submit")},
		{"code that moves under a comment", inFile("app/wrap/wrap.go", "meant\n\n", "meant\n")},
		{"a comment that moves no code", inFile("app/pool/pool.go", "() {}\n", "() {}\n//poolvet:ignore-package callerruns it is meant\n")},
		{"a trait of a function that has no summary", inFile("app/limits/limits.go", "print", "panic")},
		{"a replaced module's requirement", inFile("fork1/go.mod", "replaced\n", "replaced\nrequire example.com/installed v1.1.0\n")},
		{"the same, undone", inFile("fork1/go.mod", "require example.com/installed v1.1.0\n", "")},
		{"a module that joins another", inFile("app/nested/go.mod", "module example.com/app/nested\ngo 1.26", "")},
		{"a private name of a cached package", inFile("app/report/report.go", "p.Close()", "pool.helper()")},
		{"test files", func() { p.config.Tests = true }},
		{"the same, undone", func() { p.config.Tests = false }},
		{"a flaw that harms no importer", inFile("app/limits/limits.go", "type Size", "var Bad bad\ntype Size")},
		{"a second flaw", inFile("app/mail/mail.go", "func New", "var Bad bad\nfunc New")},
		{"a use of the second flaw", inFile("app/main.go", "println(", "println(mail.Bad, ")},
	} {
		edit.do()
		now := p.compare(edit.what)
		if now.result == last.result {
			t.Errorf("%s changed nothing", edit.what)
		}
		last = now
	}
}
