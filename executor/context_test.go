//go:build go1.25

package executor_test

import (
	"context"
	"fmt"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/poolvet/poolvet/executor"
)

type traceKey struct{}

func TestTasksSeeTheirSubmittersValues(t *testing.T) {
	parent, cancel := context.WithCancel(background)
	defer cancel()
	var traces []any
	ex := start(t, executor.Config{MaxWorkers: 1, QueueSize: 100, OnError: func(ctx context.Context, _ error) {
		traces = append(traces, ctx.Value(traceKey{}))
	}})
	ex.hold(1)
	g := ex.NewGroup(executor.RunAll)
	for i := range 10 {
		ctx := context.WithValue(parent, traceKey{}, i)
		check := func(ctx context.Context) error {
			equal[any](t, "trace", ctx.Value(traceKey{}), i)
			return nil
		}
		must(t, ex.Go(ctx, check))
		must(t, ex.Go(ctx, check))
		must(t, g.Go(ctx, check))
		ex.submit(ctx, check)
	}
	must(t, ex.Go(context.WithValue(parent, traceKey{}, "failed"), fail))
	ex.drain()
	equal(t, "Succeeded", ex.stats().Succeeded, 41)
	equal(t, "traces in OnError", fmt.Sprint(traces), "[failed]")
}

// Comparing two of these with == panics.
type incomparableContext struct {
	context.Context
	_ []int
}

func TestIncomparableContext(t *testing.T) {
	ex := start(t, executor.Config{MaxWorkers: 1, QueueSize: 3})
	ex.hold(1)
	for range 3 {
		must(t, ex.Go(incomparableContext{Context: background}, nothing))
	}
	ex.drain()
	equal(t, "Succeeded", ex.stats().Succeeded, 4)
}

func TestGoIsDetached(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ex := start(t, executor.Config{MaxWorkers: 1, QueueSize: 1})
		ex.hold(1)
		ctx, cancel := context.WithTimeout(background, time.Second)
		must(t, ex.Go(ctx, func(ctx context.Context) error {
			child, stop := context.WithCancel(ctx)
			defer stop()
			_, hasDeadline := ctx.Deadline()
			equal(t, "text", fmt.Sprint(ctx), "task of executor test")
			equal(t, "has a deadline", hasDeadline, false)
			equal(t, "errors", [3]error{ctx.Err(), context.Cause(ctx), child.Err()}, [3]error{})
			return nil
		}))
		cancel()
		ex.drain()
		equal(t, "Succeeded", ex.stats().Succeeded, 2)
	})
}

func TestSubmitFollowsItsContext(t *testing.T) {
	bubble(t, "cause", func(t *testing.T) {
		ex := start(t, executor.Config{MaxWorkers: 1})
		ctx, cancel := context.WithCancelCause(background)
		future := ex.submit(ctx, func(ctx context.Context) error {
			<-ctx.Done()
			return context.Cause(ctx)
		})
		synctest.Wait()
		cancel(errBoom)
		wantErr(t, wait(future), errBoom)
	})
	bubble(t, "deadline", func(t *testing.T) {
		ex := start(t, executor.Config{MaxWorkers: 1})
		ctx, cancel := context.WithTimeout(background, time.Hour)
		defer cancel()
		wantErr(t, wait(ex.submit(ctx, func(ctx context.Context) error {
			deadline, _ := ctx.Deadline()
			equal(t, "time left", time.Until(deadline), time.Hour)
			return untilCancelled(ctx)
		})), context.DeadlineExceeded)
	})
	bubble(t, "and no other", func(t *testing.T) {
		ex := start(t, executor.Config{MaxWorkers: 1, QueueSize: 4})
		ex.hold(1)
		ctx, cancel := context.WithCancel(t.Context())
		cancelled, kept := ex.submit(ctx, never(t)), ex.submit(t.Context(), nothing)
		cancel()
		wantErr(t, wait(cancelled), context.Canceled)
		ex.open()
		must(t, wait(kept))
	})
	bubble(t, "after a task with the same context has ended", func(t *testing.T) {
		ex := start(t, executor.Config{MaxWorkers: 2})
		second := ex.submit(t.Context(), func(ctx context.Context) error {
			<-ex.gate
			return ctx.Err()
		})
		must(t, ex.call(t.Context(), nothing))
		ex.open()
		must(t, wait(second))
		must(t, ex.call(t.Context(), context.Context.Err))
	})
}

func TestFutureOutlivesTheTaskThatSubmittedIt(t *testing.T) {
	for _, timeout := range []time.Duration{0, time.Hour} {
		bubble(t, fmt.Sprint("RunTimeout ", timeout), func(t *testing.T) {
			ex := start(t, executor.Config{MaxWorkers: 1, QueueSize: 1, RunTimeout: timeout})
			var child *executor.Future[int]
			must(t, ex.call(t.Context(), func(ctx context.Context) error {
				child = ex.submit(ctx, context.Context.Err)
				return nil
			}))
			must(t, wait(child))
		})
	}
}

func TestDoneContextIsRefused(t *testing.T) {
	ex := start(t, executor.Config{MaxWorkers: 1, QueueSize: 8})
	ex.hold(2)
	ctx, cancel := context.WithCancel(background)
	cancel()
	wantErr(t, ex.Go(ctx, never(t)), context.Canceled)
	wantErr(t, ex.call(ctx, never(t)), context.Canceled)
	wantErr(t, ex.NewGroup(executor.RunAll).Go(ctx, never(t)), context.Canceled)
	equal(t, "Submitted", ex.stats().Submitted, 2)
}

// A staleContext is cancelled just after each check finds it alive.
type staleContext struct {
	context.Context
	cancel func()
}

func (c staleContext) Err() error {
	defer synctest.Wait()
	defer c.cancel()
	return c.Context.Err()
}

func TestCancelFreesTheSlotAtOnce(t *testing.T) {
	bubble(t, "for the next submit", func(t *testing.T) {
		ex := start(t, executor.Config{MaxWorkers: 1, QueueSize: 3})
		ex.hold(2)
		for range 200 {
			ctx, cancel := context.WithCancel(background)
			ex.submit(ctx, never(t))
			must(t, ex.NewGroup(executor.RunAll).Go(ctx, never(t)))
			wantErr(t, ex.TryGo(background, nothing), executor.ErrFull)
			cancel()
		}
		equal(t, "Dropped", ex.stats().Dropped, 400)
	})
	bubble(t, "for Go, after a refusal", func(t *testing.T) {
		ex := start(t, executor.Config{MaxWorkers: 1, QueueSize: 1})
		ex.hold(1)
		ctx, cancel := context.WithCancel(background)
		ex.submit(ctx, never(t))
		wantErr(t, ex.Go(background, never(t)), executor.ErrFull)
		cancel()
		must(t, ex.Go(background, nothing))
	})
	bubble(t, "when it lands in the middle of a submit", func(t *testing.T) {
		ex := start(t, executor.Config{MaxWorkers: 1, QueueSize: 2})
		ctx, cancel := context.WithCancel(background)
		ex.submit(ctx, ex.held)
		first := ex.submit(ctx, never(t))
		synctest.Wait()
		wantErr(t, ex.call(staleContext{ctx, cancel}, never(t)), context.Canceled)
		wantErr(t, wait(first), context.Canceled)
	})
	bubble(t, "for a blocked submit", func(t *testing.T) {
		ex := start(t, executor.Config{MaxWorkers: 1, QueueSize: 1, WhenFull: executor.Block})
		ex.hold(1)
		ctx, cancel := context.WithCancel(background)
		ex.submit(ctx, never(t))
		blocked := async(func() error { return ex.Go(background, nothing) })
		cancel()
		must(t, <-blocked)
	})
	bubble(t, "and keeps the others in order", func(t *testing.T) {
		ex := start(t, executor.Config{MaxWorkers: 1, QueueSize: 51})
		ex.hold(1)
		var order []int
		for i := range 50 {
			must(t, ex.Go(background, func(context.Context) error { order = append(order, i); return nil }))
			ctx, cancel := context.WithCancel(background)
			future := ex.submit(ctx, never(t))
			cancel()
			wantErr(t, wait(future), context.Canceled)
		}
		ex.drain()
		if len(order) != 50 || !slices.IsSorted(order) {
			t.Errorf("tasks ran in the order %v", order)
		}
	})
}

func TestWaitGivesUpAloneWhenItsContextEnds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ex := start(t, executor.Config{MaxWorkers: 1, QueueSize: 1})
		ex.hold(1)
		future, err := executor.Submit(background, ex.Executor, answer)
		must(t, err)
		ctx, cancel := context.WithTimeout(background, time.Second)
		defer cancel()
		others := []<-chan error{async(func() error { return wait(future) }), async(func() error { return wait(future) })}
		_, err = future.Wait(ctx)
		wantErr(t, err, context.DeadlineExceeded)
		ex.open()
		for _, other := range others {
			must(t, <-other)
		}
		value, err := future.Wait(ctx) // a result beats a done context
		must(t, err)
		equal(t, "value", value, 42)
	})
}

func TestQueueTimeout(t *testing.T) {
	bubble(t, "drops each task when its time is up", func(t *testing.T) {
		ex := start(t, executor.Config{MaxWorkers: 1, QueueSize: 2, QueueTimeout: time.Minute})
		ex.hold(1)
		must(t, ex.Go(background, never(t)))
		time.Sleep(time.Second)
		began := time.Now()
		wantErr(t, ex.call(background, never(t)), executor.ErrQueueTimeout)
		equal(t, "wait", time.Since(began), time.Minute)
		ex.wantReports(executor.ErrQueueTimeout)
		equal(t, "Dropped", ex.stats().Dropped, 2)
	})
	bubble(t, "does not count time spent blocked", func(t *testing.T) {
		ex := saturated(t, executor.Config{MaxWorkers: 1, QueueTimeout: time.Second, WhenFull: executor.Block})
		time.AfterFunc(time.Hour, ex.open)
		must(t, ex.call(background, nothing))
	})
	bubble(t, "holds while OnError is slow", func(t *testing.T) {
		ex := start(t, executor.Config{MaxWorkers: 1, QueueSize: 3, QueueTimeout: time.Minute,
			OnError: func(_ context.Context, err error) {
				wantErr(t, err, executor.ErrQueueTimeout)
				time.Sleep(time.Hour)
			}})
		ex.hold(2)
		time.Sleep(time.Second)
		must(t, ex.Go(background, never(t)))
		time.AfterFunc(2*time.Minute, ex.open)
		wantErr(t, ex.call(background, never(t)), executor.ErrQueueTimeout)
	})
}

func TestRunTimeoutStartsWithTheTask(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ex := start(t, executor.Config{MaxWorkers: 1, QueueSize: 1, RunTimeout: time.Minute})
		began := time.Now()
		must(t, ex.Go(background, untilCancelled))
		wantErr(t, ex.call(t.Context(), untilCancelled), context.DeadlineExceeded)
		equal(t, "time for both", time.Since(began), 2*time.Minute)
		ex.wantReports(context.DeadlineExceeded)
	})
}

func TestFutureDone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ex := start(t, executor.Config{MaxWorkers: 2})
		early, late := ex.submit(background, ex.held), ex.submit(background, fail)
		done := early.Done()
		synctest.Wait()
		select {
		case <-done:
			t.Error("done before the task has ended")
		case <-late.Done():
		}
		ex.open()
		<-done
		ex.drain()
		ex.wantReports(errBoom) // Done does not read the result
	})
}

func TestHowLongAContextLasts(t *testing.T) {
	bubble(t, "a group's, until Wait has returned and its parts have ended", func(t *testing.T) {
		ex := start(t, executor.Config{MaxWorkers: 3})
		g := ex.NewGroup(executor.RunAll)
		var kept context.Context
		must(t, g.Go(t.Context(), func(ctx context.Context) error { kept = ctx; return nil }))
		synctest.Wait()
		must(t, kept.Err())
		must(t, g.Go(t.Context(), func(ctx context.Context) error {
			derived, cancel := context.WithCancel(ctx)
			t.Cleanup(cancel)
			ex.submit(derived, func(ctx context.Context) error { ex.submit(ctx, ex.held); return nil })
			return nil
		}))
		wantGroup(t, g, executor.Counts{Succeeded: 2}, nil)
		synctest.Wait()
		must(t, kept.Err())
		ex.open()
		synctest.Wait()
		wantErr(t, kept.Err(), context.Canceled)
	})
	bubble(t, "a future's, beyond a graceful shutdown", func(t *testing.T) {
		ex := start(t, executor.Config{MaxWorkers: 1})
		var kept context.Context
		must(t, ex.call(t.Context(), func(ctx context.Context) error { kept = ctx; return nil }))
		ex.drain()
		must(t, kept.Err())
	})
	// The bubble would not end if the goroutine that follows it were left.
	bubble(t, "unless it follows a context of another make", func(t *testing.T) {
		ex := start(t, executor.Config{MaxWorkers: 1})
		ctx := foreignContext{background, make(chan struct{})}
		must(t, ex.call(ctx, nothing))
		ex.drain()
		wantErr(t, ex.call(ctx, never(t)), executor.ErrClosed)
	})
}

// A foreignContext has a Done channel that package context did not make.
type foreignContext struct {
	context.Context
	done chan struct{}
}

func (c foreignContext) Done() <-chan struct{} { return c.done }
