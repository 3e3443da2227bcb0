//go:build go1.25

package executor_test

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"github.com/poolvet/poolvet/executor"
)

func wantShutdownError(t *testing.T, err error, want executor.ShutdownError) {
	t.Helper()
	var got *executor.ShutdownError
	if !errors.As(err, &got) || *got != want {
		t.Errorf("got error %v, want %v", err, &want)
	}
}

func TestShutdownDrains(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ex := start(t, executor.Config{MaxWorkers: 2, QueueSize: 3})
		for range 5 {
			must(t, ex.Go(background, func(ctx context.Context) error { <-ex.gate; return ctx.Err() }))
		}
		result := async(func() error { return ex.Shutdown(background) })
		equal(t, "returned early", len(result), 0)
		equal(t, "Closed", ex.stats().Closed, true)
		wantErr(t, ex.Go(background, never(t)), executor.ErrClosed)
		wantErr(t, ex.call(background, never(t)), executor.ErrClosed)
		wantErr(t, ex.Tune(func(*executor.Limits) {}), executor.ErrClosed)
		ex.open()
		must(t, <-result)
		equal(t, "Succeeded", ex.stats().Succeeded, 5)
		must(t, ex.ShutdownNow(background))
	})
}

func TestShutdownWithNothingToDoIgnoresItsDeadline(t *testing.T) {
	ex := start(t, executor.Config{CoreWorkers: 8, MaxWorkers: 8, Prestart: true})
	ctx, cancel := context.WithCancel(background)
	cancel()
	must(t, ex.Shutdown(ctx))
	equal(t, "Workers", ex.stats().Workers, 0)
}

func TestShutdownAtItsDeadline(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ex := start(t, executor.Config{MaxWorkers: 4, QueueSize: 3})
		cause := func(ctx context.Context) error { <-ctx.Done(); return context.Cause(ctx) }
		g := ex.NewGroup(executor.RunAll)
		ex.hold(1) // ignores its context
		must(t, g.Go(background, cause))
		futures := []*executor.Future[int]{
			ex.submit(background, cause), ex.submit(t.Context(), cause),
			ex.submit(t.Context(), never(t)),
		}
		must(t, ex.Go(background, never(t)))
		must(t, g.Go(background, never(t)))

		ctx, cancel := context.WithTimeout(background, time.Second)
		defer cancel()
		err := ex.Shutdown(ctx)
		wantShutdownError(t, err, executor.ShutdownError{Dropped: 3, Running: 4, Err: context.DeadlineExceeded})
		wantErr(t, err, context.DeadlineExceeded)
		wantText(t, err.Error(), `"test"`, "dropped 3")
		for _, future := range futures {
			wantErr(t, wait(future), executor.ErrClosed)
		}
		wantGroup(t, g, executor.Counts{Failed: 1, Skipped: 1}, executor.ErrClosed)
		ex.wantReports(executor.ErrClosed)

		again := async(func() error { return ex.Shutdown(background) })
		equal(t, "returned with a task running", len(again), 0)
		ex.open()
		wantShutdownError(t, <-again, executor.ShutdownError{Dropped: 3})
	})
}

func TestShutdownNow(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ex := start(t, executor.Config{MaxWorkers: 1, QueueSize: 1, WhenFull: executor.CallerRuns})
		must(t, ex.Go(background, untilCancelled))
		queued := ex.submit(background, never(t))
		guest := async(func() error { return wait(ex.submit(t.Context(), untilCancelled)) })
		wantShutdownError(t, ex.ShutdownNow(background), executor.ShutdownError{Dropped: 1})
		equal(t, "Running", ex.stats().Running, 0)
		wantErr(t, wait(queued), executor.ErrClosed)
		wantErr(t, <-guest, context.Canceled)
	})
}

func TestShutdownDrop(t *testing.T) {
	bubble(t, "lets running tasks and their parts finish", func(t *testing.T) {
		ex := start(t, executor.Config{MaxWorkers: 1, QueueSize: 3})
		running := ex.submit(t.Context(), func(ctx context.Context) error {
			early := ex.submit(ctx, context.Context.Err)
			time.Sleep(time.Second)
			_, err := early.Wait(ctx)
			return errors.Join(err, waysToWait["Map"](ctx, ex, context.Context.Err), ctx.Err())
		})
		synctest.Wait()
		must(t, ex.Go(background, never(t)))
		queued := async(func() error { return ex.call(background, never(t)) })
		wantShutdownError(t, ex.ShutdownDrop(background), executor.ShutdownError{Dropped: 2})
		must(t, wait(running))
		wantErr(t, <-queued, executor.ErrClosed)
		ex.wantReports(executor.ErrClosed)
	})
	bubble(t, "cancels them at its deadline", func(t *testing.T) {
		ex := start(t, executor.Config{MaxWorkers: 1})
		running := ex.submit(background, untilCancelled)
		ctx, cancel := context.WithTimeout(background, time.Second)
		defer cancel()
		wantShutdownError(t, ex.ShutdownDrop(ctx), executor.ShutdownError{Running: 1, Err: context.DeadlineExceeded})
		wantErr(t, wait(running), context.Canceled)
	})
}

func TestShutdownAndAMapThatHasBegun(t *testing.T) {
	for name, test := range map[string]struct {
		stop func(*executor.Executor, context.Context) error
		want error
		ran  uint64
	}{
		"Shutdown":     {(*executor.Executor).Shutdown, nil, 10},
		"ShutdownDrop": {(*executor.Executor).ShutdownDrop, executor.ErrClosed, 2},
	} {
		bubble(t, name, func(t *testing.T) {
			ex := start(t, executor.Config{MaxWorkers: 2})
			result := async(func() error {
				_, err := executor.Map(background, ex.Executor, count(10), napping(time.Second))
				return err
			})
			must(t, test.stop(ex.Executor, background))
			wantErr(t, <-result, test.want)
			equal(t, "Succeeded", ex.stats().Succeeded, test.ran)
		})
	}
}

func TestShutdownReportsWhatIsUnread(t *testing.T) {
	bubble(t, "once, without the submitter's values", func(t *testing.T) {
		var traces []any
		ex := start(t, executor.Config{MaxWorkers: 3, OnError: func(ctx context.Context, err error) {
			wantErr(t, err, errBoom)
			traces = append(traces, ctx.Value(traceKey{}))
		}})
		ctx := context.WithValue(background, traceKey{}, "request")
		wantErr(t, ex.call(ctx, fail), errBoom)
		future, g := ex.submit(ctx, fail), ex.NewGroup(executor.RunAll)
		must(t, g.Go(ctx, fail))
		ex.drain()
		ex.drain()
		equal(t, "traces", fmt.Sprint(traces), "[<nil> <nil>]")
		wantErr(t, wait(future), errBoom)
		wantGroup(t, g, executor.Counts{Failed: 1}, errBoom)
	})
	bubble(t, "but not a cancellation that Wait has returned", func(t *testing.T) {
		ex := start(t, executor.Config{MaxWorkers: 1, QueueSize: 1})
		ctx, cancel := context.WithTimeout(background, time.Second)
		defer cancel()
		slowToStop := func(ctx context.Context) error { <-ex.gate; return ctx.Err() }
		together(2, func(int) { wantErr(t, ex.call(ctx, slowToStop), context.DeadlineExceeded) })
		ex.drain()
		ex.wantReports()
	})
	bubble(t, "until its deadline", func(t *testing.T) {
		ex := start(t, executor.Config{MaxWorkers: 1, OnError: func(context.Context, error) { time.Sleep(time.Hour) }})
		ex.submit(background, fail)
		ctx, cancel := context.WithTimeout(background, time.Second)
		defer cancel()
		began := time.Now()
		wantShutdownError(t, ex.Shutdown(ctx), executor.ShutdownError{Err: context.DeadlineExceeded})
		equal(t, "wait", time.Since(began), time.Second+5*time.Millisecond)
		must(t, ex.Shutdown(background))
		equal(t, "wait of the next call", time.Since(began), time.Hour)
	})
}

func TestShutdownFromInside(t *testing.T) {
	stops := map[string]func(*fixture, context.Context) error{
		"own context":     func(ex *fixture, ctx context.Context) error { return ex.Shutdown(ctx) },
		"another context": func(ex *fixture, _ context.Context) error { return ex.Shutdown(background) },
		"a goroutine with the context": func(ex *fixture, ctx context.Context) error {
			result := make(chan error)
			go func() { result <- ex.Shutdown(ctx) }()
			return <-result
		},
	}
	for name, stop := range stops {
		bubble(t, "a task drains the queue, "+name, func(t *testing.T) {
			ex := start(t, executor.Config{MaxWorkers: 1, QueueSize: 2})
			must(t, ex.call(background, func(ctx context.Context) error {
				err := errors.Join(ex.Go(ctx, nothing), ex.Go(ctx, nothing), stop(ex, ctx))
				equal(t, "Succeeded", ex.stats().Succeeded, 2)
				return err
			}))
		})
		bubble(t, "every task, "+name, func(t *testing.T) {
			ex := start(t, executor.Config{MaxWorkers: 2, QueueSize: 2})
			g := ex.NewGroup(executor.RunAll)
			for range 4 {
				must(t, g.Go(background, func(ctx context.Context) error { <-ex.gate; return stop(ex, ctx) }))
			}
			ex.open()
			wantGroup(t, g, executor.Counts{Succeeded: 4}, nil)
		})
		bubble(t, "a task that its parent waits for, "+name, func(t *testing.T) {
			ex := start(t, executor.Config{MaxWorkers: 1, QueueSize: 1})
			must(t, ex.call(background, func(ctx context.Context) error {
				return ex.call(ctx, func(ctx context.Context) error { return stop(ex, ctx) })
			}))
		})
		bubble(t, "a caller-run task, "+name, func(t *testing.T) {
			ex := saturated(t, executor.Config{MaxWorkers: 1, WhenFull: executor.CallerRuns})
			must(t, ex.call(background, func(ctx context.Context) error { ex.open(); return stop(ex, ctx) }))
		})
	}
	bubble(t, "ShutdownNow", func(t *testing.T) {
		ex := start(t, executor.Config{MaxWorkers: 1, QueueSize: 1})
		wantShutdownError(t, ex.call(background, func(ctx context.Context) error {
			return errors.Join(ex.Go(ctx, never(t)), ex.ShutdownNow(background))
		}), executor.ShutdownError{Dropped: 1})
	})
	for name, task := range map[string]func(context.Context) error{"a failure": fail, "a queue timeout": nil} {
		bubble(t, "OnError, after "+name, func(t *testing.T) {
			var ex *fixture
			result := make(chan error)
			ex = start(t, executor.Config{MaxWorkers: 1, QueueSize: 1, QueueTimeout: time.Second, OnError: func(context.Context, error) {
				ex.open()
				result <- ex.Shutdown(background)
			}})
			if task == nil {
				ex.hold(2)
			} else {
				must(t, ex.Go(background, task))
			}
			must(t, <-result)
		})
	}
}

func TestShutdownFromAnotherExecutorsTaskWaits(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ex := saturated(t, executor.Config{MaxWorkers: 1})
		other := start(t, executor.Config{MaxWorkers: 1})
		result := async(func() error { return other.call(background, ex.Shutdown) })
		equal(t, "returned early", len(result), 0)
		ex.open()
		must(t, <-result)
	})
}
