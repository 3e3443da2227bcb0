//go:build go1.25

package executor_test

import (
	"context"
	"errors"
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
