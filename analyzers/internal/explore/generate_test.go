package explore_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

const header = `package programs

import (
	"context"
	"sync"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"
)

var _, _, _ = errgroup.WithContext, semaphore.NewWeighted, sync.OnceFunc
`

const parameters = "(ctx context.Context, items []int, workers int, work func(int) error)"

// An author writes one program from choices that know nothing of each other, so it cannot tell whether the program is right.
// A choice that is listed twice is twice as likely.
type author struct {
	*rand.Rand
	name     string
	owner    string // what the fields of a wrapper are reached through
	cancel   string // the statement that ends the program's own context, if it has one
	errgroup bool
	watches  bool   // most operations that can block give up when the context ends
	reports  string // which outcomes go to the results channel
}

// generate returns the declarations of a function with the name.
func generate(name string, random *rand.Rand) string {
	a := &author{Rand: random, name: name}
	a.watches, a.reports = a.oneIn(2), a.pick("none", "failures", "all", "all")
	if a.oneIn(6) {
		return a.wrapper()
	}
	scope, group := a.scope(), a.group()
	before, after := a.collect()
	shapes := []func() string{a.pool, a.pool, a.pipeline, a.fanOut, a.semaphore, a.semaphore}
	return a.function(scope, group, a.results(":="), before, shapes[a.IntN(len(shapes))](), after)
}

func (a *author) pick(choices ...string) string { return choices[a.IntN(len(choices))] }

func (a *author) oneIn(n int) bool { return a.IntN(n) == 0 }

func lines(parts ...string) string {
	return strings.Join(strings.FieldsFunc(strings.Join(parts, "\n"), func(r rune) bool { return r == '\n' }), "\n")
}

func block(head string, body ...string) string { return lines(head+" {", lines(body...), "}") }

func goroutine(body ...string) string { return block("go func()", body...) + "()" }

func (a *author) function(body ...string) string {
	return block("func "+a.name+parameters+" error", "var first error", lines(body...), "return first")
}

func (a *author) scope() string {
	if a.oneIn(3) {
		return ""
	}
	a.cancel = "cancel()"
	return lines("ctx, cancel := context.WithCancel(ctx)", "defer cancel()")
}

func (a *author) group() string {
	if a.errgroup = a.oneIn(3); !a.errgroup {
		return "var wg sync.WaitGroup"
	}
	return lines(a.pick("var g errgroup.Group", "g, ctx := errgroup.WithContext(ctx)"), a.pick("", "", "g.SetLimit(workers)"))
}

func (a *author) wait() string {
	if a.errgroup {
		return "_ = g.Wait()"
	}
	return a.owner + "wg.Wait()"
}

// leave returns from a goroutine of the group.
func (a *author) leave(err string) string {
	if a.errgroup {
		return "return " + err
	}
	return "return"
}

// counted starts a goroutine of the group.
func (a *author) counted(body ...string) string {
	wg, run := a.owner+"wg", lines(body...)
	switch {
	case a.errgroup:
		return block("g.Go(func() error", run, "return nil") + ")"
	case a.oneIn(25):
		return goroutine(wg+".Add(1)", "defer "+wg+".Done()", run)
	case a.oneIn(25):
		return lines(wg+".Add(1)", goroutine("defer "+wg+".Done()", run, wg+".Done()"))
	case a.oneIn(5):
		return lines(wg+".Add(1)", goroutine(run, wg+".Done()"))
	case a.oneIn(3):
		return block(wg+".Go(func()", run) + ")"
	}
	return lines(wg+".Add(1)", goroutine("defer "+wg+".Done()", run))
}

func (a *author) channel(element string) string {
	return "make(chan " + element + a.pick("", "", ", 1", ", workers", ", len(items)", ", len(items)") + ")"
}

// blocking returns a send or a receive, which may run the statement instead once the context has ended.
func (a *author) blocking(operation, otherwise string) string {
	if a.watches == a.oneIn(8) {
		return operation
	}
	return block("select", "case "+operation+":", "case <-ctx.Done():", otherwise)
}

func (a *author) results(assign string) string {
	if a.reports == "none" {
		return ""
	}
	return a.owner + "results " + assign + " " + a.channel("error")
}

// task does one item's work on a goroutine of the group.
func (a *author) task() string {
	var always, onFailure string
	switch send := a.owner + "results <- err"; {
	case a.reports == "all":
		always = a.blocking(send, a.leave("ctx.Err()"))
	case a.reports == "failures" && a.oneIn(2):
		onFailure = block("select", "case "+send+":", "default:")
	case a.reports == "failures":
		onFailure = a.blocking(send, a.leave("ctx.Err()"))
	}
	return lines("err := work(item)", always, block("if err != nil", onFailure, a.pick("", a.cancel), a.pick("", a.leave("err"))))
}

// closing closes the channel around or after the statements, or forgets to.
func (a *author) closing(channel, body string) string {
	switch {
	case a.oneIn(25):
		return body
	case a.oneIn(4):
		return lines(body, "close("+channel+")")
	}
	return lines("defer close("+channel+")", body)
}

func (a *author) feed(channel string) string {
	loop := func(otherwise string) string {
		return block("for _, item := range items", a.blocking(channel+" <- item", otherwise))
	}
	switch {
	case a.oneIn(25):
		return lines(goroutine(loop("return")), "close("+channel+")")
	case a.oneIn(3):
		return lines(loop(a.pick("", "return ctx.Err()")), "close("+channel+")")
	case a.oneIn(4):
		return a.counted(a.closing(channel, loop(a.leave("ctx.Err()"))))
	}
	return goroutine(a.closing(channel, loop("return")))
}

func (a *author) workers() string {
	jobs := a.owner + "jobs"
	loop := block("for item := range "+jobs, a.task())
	if a.watches && a.oneIn(3) {
		loop = block("for", block("select",
			"case item, ok := <-"+jobs+":", block("if !ok", a.leave("nil")), a.task(),
			"case <-ctx.Done():", a.leave("ctx.Err()")))
	}
	return block(a.pick("for range workers", "for i := 0; i < workers; i++"), a.counted(loop))
}

func (a *author) pool() string {
	jobs := "jobs := " + a.channel("int")
	if a.oneIn(6) {
		return lines(jobs, a.feed("jobs"), a.workers())
	}
	return lines(jobs, a.workers(), a.feed("jobs"))
}

func (a *author) pipeline() string {
	stage := block("for item := range source",
		block("if err := work(item); err != nil", a.pick("", a.cancel), a.pick("continue", "return")),
		a.blocking("jobs <- item", "return"))
	return lines("source := "+a.channel("int"), "jobs := "+a.channel("int"), goroutine(a.closing("jobs", stage)), a.workers(), a.feed("source"))
}

func (a *author) fanOut() string {
	check := a.pick("", "", "", block("if err := work(item); err != nil", a.pick("return err", "continue", "break")))
	return block("for _, item := range items", check, a.counted(a.task()))
}

func (a *author) semaphore() string {
	create, release := "sem := make(chan struct{}, workers)", "<-sem"
	acquire := func(otherwise string) string { return a.blocking("sem <- struct{}{}", otherwise) }
	if a.oneIn(2) {
		create, release = "sem := semaphore.NewWeighted(int64(workers))", "sem.Release(1)"
		acquire = func(otherwise string) string { return block("if err := sem.Acquire(ctx, 1); err != nil", otherwise) }
	}
	task := lines("defer func() { "+release+" }()", a.task())
	if a.oneIn(3) {
		task = lines(a.task(), release)
	}
	if a.oneIn(3) {
		return lines(create, block("for _, item := range items", a.counted(acquire(a.leave("ctx.Err()")), task)))
	}
	return lines(create, block("for _, item := range items", acquire(a.pick("return ctx.Err()", "continue", "continue", "")), a.counted(task)))
}

// collect returns what the caller does before it hands out the work, and after.
func (a *author) collect() (before, after string) {
	if a.reports == "none" {
		return "", a.wait()
	}
	results := a.owner + "results"
	closeIt := "close(" + results + ")"
	check := func(leave string) string {
		return block("if err != nil", a.pick("", a.cancel), a.pick("first = err", leave))
	}
	drain := func(leave string) string { return block("for err := range "+results, check(leave)) }
	switch {
	case a.oneIn(25):
		return "", lines(closeIt, a.wait())
	case a.oneIn(5):
		return "", lines(a.wait(), closeIt, drain("return err"))
	case a.oneIn(4):
		return lines("done := make(chan struct{})", goroutine("defer close(done)", drain("return"))), lines(a.wait(), closeIt, "<-done")
	case a.reports == "all" && a.oneIn(3):
		return "", lines(block("for range items", "var err error", a.blocking("err = <-"+results, "return ctx.Err()"), check("return err")), a.wait())
	case a.reports == "failures" && a.oneIn(3):
		return "", lines(a.wait(), block("select", "case first = <-"+results+":", "default:"))
	}
	return "", lines(goroutine(a.wait(), closeIt), drain("return err"))
}

// wrapper writes a pool that is a struct, with a constructor and methods, and a function that uses it.
func (a *author) wrapper() string {
	a.owner = "p."
	kind := "pool" + a.name
	method := func(signature string, body ...string) string {
		return block(fmt.Sprintf("func (p *%s) %s", kind, signature), body...)
	}
	declarations := lines(
		block("type "+kind+" struct", "jobs chan int", "results chan error", "wg sync.WaitGroup"),
		block("func new"+a.name+parameters+" *"+kind, "p := &"+kind+"{jobs: "+a.channel("int")+"}", a.results("="), a.workers(), "return p"),
		method("submit(ctx context.Context, item int) error", a.blocking("p.jobs <- item", "return ctx.Err()"), "return nil"),
		method("stop()", "close(p.jobs)"),
	)
	scope := a.scope()
	before, after := a.collect()
	loop := func(otherwise string) string {
		return block("for _, item := range items", block("if err := p.submit(ctx, item); err != nil", otherwise))
	}
	feed := a.pick(lines(loop(a.pick("break", "return err")), "p.stop()"), goroutine("defer p.stop()", loop("return")))
	return lines(declarations, a.function(scope, "p := new"+a.name+"(ctx, items, workers, work)", before, feed, after))
}
