//go:build go1.25

package executor_test

import (
	"context"
	"errors"
	"runtime"
	"testing"
	"time"
	"weak"

	"github.com/poolvet/poolvet/executor"
)

// collectUntil runs the garbage collector until cleanups have made done true.
func collectUntil(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(20 * time.Second); !done(); runtime.GC() {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting until", what)
		}
	}
}

type payload [1 << 10]byte

func TestUnreadErrorsAreReported(t *testing.T) {
	for name, abandon := range map[string]func(*fixture){
		"future": func(ex *fixture) { ex.submit(background, fail) },
		"group":  func(ex *fixture) { must(ex.t, ex.NewGroup(executor.RunAll).Go(background, fail)) },
		"future whose Wait gave up": func(ex *fixture) {
			future := ex.submit(background, func(context.Context) error { <-ex.gate; return errBoom })
			ctx, cancel := context.WithCancel(background)
			cancel()
			_, err := future.Wait(ctx)
			wantErr(ex.t, err, context.Canceled)
			ex.open()
		},
	} {
		t.Run(name, func(t *testing.T) {
			ex := start(t, executor.Config{MaxWorkers: 1})
			read := func(context.Context) error { return errors.New("read") }
			g := ex.NewGroup(executor.RunAll)
			must(t, g.Go(background, read))
			if _, err := g.Wait(background); err == nil || ex.call(background, read) == nil {
				t.Fatal("no error to read")
			}
			runtime.GC()
			abandon(ex)
			collectUntil(t, "OnError is called", func() bool {
				ex.stats() // collection only files the error for the next call
				return len(ex.reports()) > 0
			})
			ex.wantReports(errBoom)
		})
	}
}

func TestUnreadErrorOutlivesItsExecutor(t *testing.T) {
	logged := make(lineWriter, 1)
	divertLog(t, logged)
	ex, err := executor.New(executor.Config{Name: "test", MaxWorkers: 1})
	must(t, err)
	future, err := executor.Submit(background, ex, func(context.Context) (int, error) { return 0, errBoom })
	must(t, err)
	gone := weak.Make(ex)
	collectUntil(t, "the executor is collected", func() bool { return gone.Value() == nil })
	runtime.KeepAlive(future)
	collectUntil(t, "the error is logged", func() bool { return len(logged) > 0 })
	wantText(t, <-logged, "error=boom")
}

type lineWriter chan string

func (w lineWriter) Write(line []byte) (int, error) {
	w <- string(line)
	return len(line), nil
}

// Requests come and go, and some are dropped without being cancelled.
func TestSubmittersLeaveNothingBehind(t *testing.T) {
	ex := start(t, executor.Config{MaxWorkers: 2, QueueSize: 2})
	lasting := ex.NewGroup(executor.RunAll)
	for name, request := range map[string]func(){
		"cancelled": func() {
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			must(t, ex.call(ctx, nothing))
			ran := make(chan struct{})
			must(t, lasting.Go(ctx, func(context.Context) error { close(ran); return nil }))
			<-ran
		},
		"never cancelled": func() {
			ctx, cancel := context.WithCancel(background)
			runtime.KeepAlive(cancel)
			must(t, ex.call(ctx, nothing))
		},
		"one lasting context": func() {
			must(t, ex.call(t.Context(), nothing))
			must(t, waysToWait["Map"](t.Context(), ex, nothing))
			must(t, waysToWait["group"](t.Context(), ex, nothing))
		},
	} {
		const requests = 3000
		before := liveHeap()
		for i := range requests {
			if request(); i%250 == 0 {
				runtime.GC()
			}
		}
		if each := (liveHeap() - before) / requests; each > 100 {
			t.Errorf("%s: each request left %d bytes", name, each)
		}
	}
}

func TestForgottenRejectionResolvesItsFuture(t *testing.T) {
	ex := saturated(t, executor.Config{MaxWorkers: 1, OnReject: func(context.Context, func()) error { return nil }})
	future := ex.submit(background, never(t))
	collectUntil(t, "the task is dropped", func() bool { return ex.stats().Dropped == 1 })
	wantErr(t, wait(future), executor.ErrDiscarded)
}

// A service owns an executor whose hook refers back to it.
type service struct {
	ex       *executor.Executor
	reported chan error
}

func (s *service) onError(_ context.Context, err error) { s.reported <- err }

func TestDroppedExecutorDrainsAndStops(t *testing.T) {
	before := runtime.NumGoroutine()
	gate, reported := make(chan struct{}), make(chan error, 6)
	s := &service{reported: reported}
	var err error
	s.ex, err = executor.New(executor.Config{Name: "test", CoreWorkers: 4, MaxWorkers: 4, QueueSize: 2, OnError: s.onError})
	must(t, err)
	for range 6 {
		must(t, s.ex.Go(background, func(ctx context.Context) error { <-gate; return errors.Join(ctx.Err(), errBoom) }))
	}
	runtime.GC()
	close(gate)
	for range 6 {
		equal(t, "report", (<-reported).Error(), "boom")
	}
	collectUntil(t, "the workers exit", func() bool { return runtime.NumGoroutine() <= before })
}

func TestLongLivedContextKeepsNothing(t *testing.T) {
	ex := start(t, executor.Config{MaxWorkers: 1, QueueSize: 10, RunTimeout: time.Hour})
	ex.hold(1)
	value := new(payload)
	gone := weak.Make(value)
	ctx := context.WithValue(t.Context(), traceKey{}, value)
	ex.submit(ctx, nothing)
	must(t, ex.NewGroup(executor.RunAll).Go(ctx, nothing)) // never waited for
	ex.open()
	collectUntil(t, "the context's value is collected", func() bool { return gone.Value() == nil })
}

func TestResubmittingBuildsNoChain(t *testing.T) {
	for name, submit := range map[string]func(context.Context, *fixture, func(context.Context) error){
		"Go": func(ctx context.Context, ex *fixture, task func(context.Context) error) {
			wantErr(ex.t, ex.Go(ctx, task), nil)
		},
		"Submit": func(ctx context.Context, ex *fixture, task func(context.Context) error) { ex.submit(ctx, task) },
	} {
		t.Run(name, func(t *testing.T) {
			ex := start(t, executor.Config{MaxWorkers: 1, QueueSize: 1})
			const rounds = 20_000
			heap := make(chan int64, 2)
			round := 0
			var again func(context.Context) error
			again = func(ctx context.Context) error {
				if round%rounds == 0 {
					heap <- liveHeap()
				}
				if round++; round <= rounds {
					submit(ctx, ex, again)
				}
				return ctx.Err()
			}
			submit(t.Context(), ex, again)
			if first, last := <-heap, <-heap; last-first > 16*rounds {
				t.Errorf("the heap grew by %d bytes a round", (last-first)/rounds)
			}
		})
	}
}

func liveHeap() int64 {
	runtime.GC()
	var m runtime.MemStats
	runtime.ReadMemStats(&m)
	return int64(m.HeapAlloc)
}

func TestGoAllocatesAtMostOnce(t *testing.T) {
	const batch = 500
	ex := start(t, executor.Config{CoreWorkers: 2, MaxWorkers: 2, QueueSize: batch})
	done := make(chan struct{}, batch)
	task := func(context.Context) error { done <- struct{}{}; return nil }
	contexts := []context.Context{background, t.Context()} // alternate, the worst case
	for _, size := range []int{1, batch} {
		allocs := testing.AllocsPerRun(20, func() {
			for i := range size {
				must(t, ex.Go(contexts[i%2], task))
			}
			for range size {
				<-done
			}
		})
		if allocs > float64(size) {
			t.Errorf("%d tasks made %v allocations", size, allocs)
		}
	}
}
