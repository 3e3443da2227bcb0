package main

import (
	"context"
	"sync"
	"time"

	pond1 "github.com/alitto/pond"
	pond2 "github.com/alitto/pond/v2"
	"github.com/bytedance/gopkg/util/gopool"
	"github.com/gammazero/workerpool"
	"github.com/panjf2000/ants/v2"
	concpool "github.com/sourcegraph/conc/pool"
	"golang.org/x/sync/errgroup"

	"github.com/poolvet/poolvet/executor"
)

const queueSize = 1024

// A library opens a pool whose submit runs task. The task is adapted to the
// library's signature once, so that no contender pays for a closure per submit.
type library struct {
	name string
	open func(workers int, task func()) (submit, stop func())
}

var libraries = []library{
	{subject, openExecutor(context.Background(), executor.Config{})},
	{"ants", func(workers int, task func()) (submit, stop func()) {
		p := newAnts(workers)
		return func() { check(p.Submit(task)) }, func() { check(p.ReleaseTimeout(time.Minute)) }
	}},
	{"pond1", func(workers int, task func()) (submit, stop func()) {
		p := pond1.New(workers, queueSize)
		return func() { p.Submit(task) }, p.StopAndWait
	}},
	{"pond2", func(workers int, task func()) (submit, stop func()) {
		p := newPond2(workers)
		return func() { check(p.Go(task)) }, p.StopAndWait
	}},
	{"workerpool", func(workers int, task func()) (submit, stop func()) {
		p := workerpool.New(workers)
		return func() { p.Submit(task) }, p.StopWait
	}},
	{"conc", func(workers int, task func()) (submit, stop func()) {
		p := concpool.New().WithMaxGoroutines(workers)
		return func() { p.Go(task) }, p.Wait
	}},
	{"gopool", func(workers int, task func()) (submit, stop func()) {
		p := gopool.NewPool("bench", int32(workers), gopool.NewConfig())
		return func() { p.Go(task) }, func() {} // its workers exit when idle
	}},
	{"errgroup", func(workers int, task func()) (submit, stop func()) {
		var g errgroup.Group
		g.SetLimit(workers)
		adapted := func() error { task(); return nil }
		return func() { g.Go(adapted) }, func() { check(g.Wait()) }
	}},
	{reference, openChannel},
}

func openExecutor(ctx context.Context, c executor.Config) func(int, func()) (submit, stop func()) {
	return func(workers int, task func()) (submit, stop func()) {
		ex, stop := newExecutor(workers, c)
		adapted := func(context.Context) error { task(); return nil }
		return func() { check(ex.Go(ctx, adapted)) }, stop
	}
}

// requests are contexts that differ in their values. They are made beforehand,
// as the peers make none.
var requests = func() (contexts [1024]context.Context) {
	type key struct{}
	for i := range contexts {
		contexts[i] = context.WithValue(request, key{}, i)
	}
	return contexts
}()

// openFresh submits each task with another context than the last, which is the
// worst case for allocation. It takes one submitter.
func openFresh(workers int, task func()) (submit, stop func()) {
	ex, stop := newExecutor(workers, executor.Config{})
	adapted := func(context.Context) error { task(); return nil }
	var next struct {
		_ [128]byte
		i uint
		_ [128]byte
	}
	return func() {
		next.i++
		check(ex.Go(requests[next.i%uint(len(requests))], adapted))
	}, stop
}

func openChannel(workers int, task func()) (submit, stop func()) {
	tasks := make(chan func(), queueSize)
	var wg sync.WaitGroup
	for range workers {
		wg.Go(func() {
			for task := range tasks {
				task()
			}
		})
	}
	return func() { tasks <- task }, func() { close(tasks); wg.Wait() }
}

func newExecutor(workers int, c executor.Config) (ex *executor.Executor, stop func()) {
	c.Name, c.CoreWorkers, c.MaxWorkers, c.QueueSize, c.WhenFull = "bench", workers, workers, queueSize, executor.Block
	ex, err := executor.New(c)
	check(err)
	return ex, func() { check(ex.Shutdown(context.Background())) }
}

func newAnts(workers int, options ...ants.Option) *ants.Pool {
	p, err := ants.NewPool(workers, options...)
	check(err)
	return p
}

func newPond2(workers int) pond2.Pool {
	//poolvet:ignore droppedresult peers are timed with their defaults
	return pond2.NewPool(workers, pond2.WithQueueSize(queueSize))
}
