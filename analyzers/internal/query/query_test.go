package query_test

import (
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"testing"

	"github.com/poolvet/poolvet/analyzers/internal/flow"
	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/model"
	"github.com/poolvet/poolvet/analyzers/internal/query"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

// A row is the body of main, and the answer that is expected of it.
// The body marks the events in question by sending on the channels a and b.
type row struct{ name, body, want string }

const prelude = `package main

import (
	"context"
	"errors"
	"log"
	"os"
	"sync"
	"sync/atomic"
	"time"
)

var (
	a, b  = make(chan int), make(chan int)
	count atomic.Int64
	flag  atomic.Bool
	wg    sync.WaitGroup
	once  sync.Once
	names []string
	kept  chan int
	work  func() error
	pass  func(any)
	_     = []any{context.Background, errors.New, log.Print, os.Exit, time.Sleep}
)

type owner struct{ ch chan int }

func (o *owner) Close() { close(o.ch) }

func main() {
`

var imports = importer.Default()

// A subject is one traced program.
type subject struct {
	*query.Query
	t       *testing.T
	trace   *flow.Trace
	outline *summary.Outline
	funcs   []*summary.Func
}

func (s *subject) Outline(path string) *summary.Outline {
	if s.outline != nil && path == s.outline.Path {
		return s.outline
	}
	return nil
}

func (s *subject) Func(name string) (*summary.Func, *summary.Outline) {
	if i := slices.IndexFunc(s.funcs, func(fn *summary.Func) bool { return fn.Name == name }); i >= 0 {
		return s.funcs[i], s.outline
	}
	return nil, nil
}

// event returns the first event with the verb on what the source spells so.
func (s *subject) event(verb knowledge.Verb, text string) *flow.Event {
	for _, t := range s.trace.Threads {
		if e := query.Find(t.Events, func(e *flow.Event) bool { return e.Verb == verb && (text == "" || e.Text() == text) }); e != nil {
			return e
		}
	}
	s.t.Fatalf("no %v on %q in\n%v", verb, text, s.trace)
	return nil
}

func (s *subject) mark(channel string) *flow.Event { return s.event(knowledge.Send, channel) }

func run(t *testing.T, rows []row, ask func(*subject) string) {
	for _, r := range rows {
		t.Run(r.name, func(t *testing.T) {
			fset := token.NewFileSet()
			file, err := parser.ParseFile(fset, "main.go", prelude+r.body+"\n}", parser.ParseComments)
			if err != nil {
				t.Fatal(err)
			}
			files, info := []*ast.File{file}, &types.Info{
				Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
				Selections: map[*ast.SelectorExpr]*types.Selection{}, Implicits: map[ast.Node]types.Object{},
				Instances: map[*ast.Ident]types.Instance{}, FileVersions: map[*ast.File]string{},
			}
			pkg, err := (&types.Config{Importer: imports}).Check("main", fset, files, info)
			if err != nil {
				t.Fatal(err)
			}
			s := &subject{t: t}
			outline, funcs, _ := summary.Build(summary.Source{
				Fset: fset, Files: files, Pkg: pkg, Info: info, Skip: func(*ast.File) bool { return false }, Imported: s.Outline,
			})
			outline.Own, s.outline, s.funcs = true, outline, funcs
			s.trace = flow.Run(s, outline, funcs)
			s.Query = model.New(s, s.trace).Query()
			if got := ask(s); got != r.want {
				t.Errorf("got %s, want %s", got, r.want)
			}
		})
	}
}

func TestGuards(t *testing.T) {
	run(t, []row{
		{"none", `a <- 1`, ""},
		{"an arm", `if flag.Load() { a <- 1 }`, "flag"},
		{"an early return", `if count.Load() > 9 { return }; a <- 1`, "counter"},
		{"an if that has rejoined", `if flag.Load() { log.Print() }; a <- 1`, ""},
		{"a rejoined if before a return", `if flag.Load() { log.Print() }; if work() != nil { return }; a <- 1`, "error"},
		{"nested", `if flag.Load() { if count.Load() > 9 { return } }; a <- 1`, "counter flag"},
		{"in a caller", `f := func() { a <- 1 }; if flag.Load() { f() }`, "flag"},
		{"through a variable", `ok := true; if count.Load() > 9 { log.Print(); ok = false }; if ok { a <- 1 }`, "counter"},
		{"an assertion", `if flag.Load() { panic("no") }; a <- 1`, ""},
		{"a loop that counts", `for i := int64(0); i < count.Load(); i++ { a <- 1 }`, ""},
		{"a loop that waits", `for count.Load() > 9 { log.Print() }; a <- 1`, "counter"},
		{"a continue", `for range names { if flag.Load() { continue }; a <- 1 }`, "flag"},
		{"a continue in a loop before", `for range names { if flag.Load() { continue }; log.Print() }; a <- 1`, ""},
		{"a case", `select { case <-b: a <- 1; case <-kept: }`, "choice"},
		{"after a select", `select { case <-b: log.Print(); case <-kept: log.Print() }; a <- 1`, ""},
	}, func(s *subject) string {
		var tested []string
		for name, test := range map[string]query.Test{"error": query.Error, "flag": query.Flag, "counter": query.Counter, "choice": query.Choice} {
			if a := s.Guarded(s.mark("a").Site, nil, test); a.Yes() && a.Place.Pos.Line > 0 {
				tested = append(tested, name)
			}
		}
		slices.Sort(tested)
		return strings.Join(tested, " ")
	})
}

func TestPrecedes(t *testing.T) {
	run(t, []row{
		{"in a row", `a <- 1; b <- 1`, "yes"},
		{"reversed", `b <- 1; a <- 1`, "no"},
		{"on one path", `if flag.Load() { a <- 1 }; b <- 1`, "unknown"},
		{"on a path that returns", `if flag.Load() { a <- 1; return }; b <- 1`, "no"},
		{"in two arms", `if flag.Load() { a <- 1 } else { b <- 1 }`, "no"},
		{"in two arms of a loop", `for range names { if flag.Load() { a <- 1 } else { b <- 1 } }`, "no"},
		{"in two cases", `select { case a <- 1: case b <- 1: }`, "no"},
		{"in a callee's one path", `f := func() { if flag.Load() { a <- 1 } }; f(); b <- 1`, "unknown"},
		{"deferred", `defer func() { a <- 1 }(); b <- 1`, "no"},
		{"before a spawn", `a <- 1; go func() { b <- 1 }()`, "yes"},
		{"after a spawn", `go func() { b <- 1 }(); a <- 1`, "no"},
		{"not joined", `go func() { a <- 1 }(); b <- 1`, "no"},
		{"joined", `wg.Go(func() { a <- 1 }); wg.Wait(); b <- 1`, "yes"},
		{"joined too late", `wg.Go(func() { a <- 1 }); b <- 1; wg.Wait()`, "no"},
	}, func(s *subject) string { return s.Precedes(s.mark("a"), s.mark("b")).String() })
}

func TestAwaited(t *testing.T) {
	run(t, []row{
		{"never", `go func() { a <- 1 }()`, "no"},
		{"by a wait group", `wg.Add(1); go func() { wg.Done() }(); wg.Wait()`, "yes"},
		{"by a channel", `go func() { close(a) }(); <-a`, "yes"},
		{"by a deferred wait", `defer wg.Wait(); wg.Go(func() { log.Print() })`, "yes"},
		{"through a relay", `wg.Go(func() { log.Print() }); go func() { wg.Wait(); close(a) }(); <-a`, "yes"},
		{"another signal", `go func() { close(a) }(); <-b`, "no"},
		{"on another path", `if flag.Load() { go func() { close(a) }() } else { <-a }`, "no"},
		{"a timer", `go func() { close(a) }(); <-time.After(1)`, "no"},
		{"a channel from out of sight", `go func() { close(a) }(); <-kept`, "unknown"},
	}, func(s *subject) string { return s.Awaited(s.event(knowledge.Spawn, "")).String() })
}

func TestHowOften(t *testing.T) {
	const made = `ch := make(chan int); `
	run(t, []row{
		{"once", made + `ch <- 1`, "once"},
		{"never", made + `f := func(n int) { for i := len(names); i < n; i++ { ch <- 1 } }; f(0)`, "never"},
		{"a count", made + `for range 3 { ch <- 1 }`, "bounded"},
		{"a list", made + `for range names { ch <- 1 }`, "per item"},
		{"pages", made + `for { ch <- 1; if os.Getenv("") == "" { break } }`, "per item"},
		{"for ever", made + `for { ch <- 1 }`, "unlimited"},
		{"until an error", made + `for { ch <- 1; if work() != nil { break } }`, "unlimited"},
		{"on each tick", made + `for range time.Tick(1) { ch <- 1 }`, "unlimited"},
		{"the greater of two", made + `for range b { for range 3 { ch <- 1 } }`, "unlimited"},
		{"through a spawn", made + `for range names { go func() { ch <- 1 }() }`, "per item"},
		{"with an object for each turn", `for range b { ` + made + `ch <- 1 }`, "once"},
		{"under a Once", made + `for range b { once.Do(func() { ch <- 1 }) }`, "once"},
		{"in a loop under a Once", made + `once.Do(func() { for range b { ch <- 1 } })`, "unlimited"},
		{"a callback", made + `pass(func() { ch <- 1 })`, "unknown"},
	}, func(s *subject) string {
		send := s.mark("ch")
		often := s.HowOften(send.Site, send.On.Only())
		if often.Unknown() {
			return "unknown"
		}
		return [...]string{"never", "once", "bounded", "per item", "unlimited"}[often.Times]
	})
}

func TestOwner(t *testing.T) {
	const made = `ch := make(chan int); ch <- 1; `
	run(t, []row{
		{"main", made, "program no"},
		{"a function", `func() { ` + made + `}()`, "frame yes"},
		{"its caller", `func() { _ = func() chan int { ` + made + `return ch }() }()`, "frame yes"},
		{"a global", `func() { ` + made + `kept = ch }()`, "program no"},
		{"a struct that is passed on", `func() { ` + made + `pass(&owner{ch}) }()`, "struct no"},
		{"code out of sight", `func() { ` + made + `pass(ch) }()`, "out of sight unknown"},
	}, func(s *subject) string {
		own := s.Owner(s.mark("ch").On.Only())
		return [...]string{"out of sight", "frame", "struct", "program"}[own.Owner] + " " + own.String()
	})
}

func TestNeglected(t *testing.T) {
	in := func(body string) string { return `func() { ch := make(chan int); ` + body + ` }()` }
	run(t, []row{
		{"never closed", in(`ch <- 1`), "yes"},
		{"closed", in(`ch <- 1; close(ch)`), "no"},
		{"closed by a defer", in(`defer close(ch); ch <- 1`), "no"},
		{"closed beforehand in a loop", in(`for range names { close(ch) }; ch <- 1`), "no"},
		{"an error skips it", in(`ch <- 1; if work() != nil { return }; close(ch)`), "yes"},
		{"closed when needed", in(`ch <- 1; if flag.Load() { close(ch) }; log.Print()`), "unknown"},
		{"passed on", in(`ch <- 1; pass(ch)`), "unknown"},
		{"left to the next turn", `for { ch := make(chan int); ch <- 1 }`, "yes"},
	}, func(s *subject) string {
		send := s.mark("ch")
		ch := send.On.Only()
		answer, _ := s.Neglected(query.Duty{
			Object: ch, From: send.Site, Done: query.On(ch, knowledge.Close), Counts: func(flow.Exit) bool { return true }, Turns: true,
		})
		return answer.String()
	})
}

func audience(news query.News) string {
	return [...]string{"nobody", "log", "caller", "store"}[news.Reaches]
}

func TestLearnsOfRefusal(t *testing.T) {
	const offer = `offer := func() bool { select { case a <- 1: return true; default: return false } }; `
	run(t, []row{
		{"an empty default", `select { case a <- 1: default: }`, "nobody"},
		{"a log", `select { case a <- 1: default: log.Print() }`, "log"},
		{"a count", `select { case a <- 1: default: count.Add(1) }`, "store"},
		{"a result that is dropped", offer + `offer()`, "nobody"},
		{"a result that is logged", offer + `log.Print(offer())`, "log"},
		{"a retry", offer + `for !offer() {}`, "store"},
		{"a task's result", offer + `pass(func() bool { return offer() })`, "caller"},
	}, func(s *subject) string { return audience(query.ForkAt(s.mark("a")).LearnsOfRefusal()) })
}

func TestLearnsOfError(t *testing.T) {
	const call = `do := func() error { a <- 1; return work() }; `
	run(t, []row{
		{"dropped", call + `_ = do()`, "nobody"},
		{"logged", call + `if err := do(); err != nil { log.Print(err) }`, "log"},
		{"counted", call + `if do() != nil { count.Add(1) }`, "store"},
		{"passed on", call + `pass(do())`, "store"},
		{"returned", call + `_ = func() error { if err := do(); err != nil { return err }; return nil }()`, "caller"},
	}, func(s *subject) string { return audience(query.LearnsOfError(s.mark("a").Frame.Caller)) })
}

func TestLearnsOfTaskError(t *testing.T) {
	task := func(onError string) string {
		return `var first error; errs := make(chan error); go func() error { if err := work(); err != nil { ` + onError + `; return err }; return nil }(); _, _ = first, errs`
	}
	run(t, []row{
		{"only returned", task(``), "nobody"},
		{"logged", task(`log.Print(err)`), "log"},
		{"stored", task(`first = err`), "store"},
		{"sent", task(`errs <- err`), "store"},
	}, func(s *subject) string { return audience(s.LearnsOfTaskError(s.event(knowledge.Spawn, "").Threads[0])) })
}
