//go:build go1.25

package executor_test

import (
	"context"
	"errors"
	"io"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/poolvet/poolvet/executor"
)

func TestGroup(t *testing.T) {
	bubble(t, "empty", func(t *testing.T) {
		wantGroup(t, start(t, executor.Config{MaxWorkers: 1}).NewGroup(executor.RunAll), executor.Counts{}, nil)
	})
	bubble(t, "RunAll joins every error", func(t *testing.T) {
		ex := start(t, executor.Config{MaxWorkers: 2, WhenFull: executor.Block})
		g := ex.NewGroup(executor.RunAll)
		for _, task := range []func(context.Context) error{fail, exit, nothing, func(context.Context) error { return io.EOF }, nothing} {
			must(t, g.Go(background, task))
		}
		for _, want := range []error{errBoom, io.EOF, executor.ErrGoexit} {
			wantGroup(t, g, executor.Counts{Succeeded: 2, Failed: 3}, want)
		}
		ex.wantReports(executor.ErrGoexit)
	})
	bubble(t, "CancelOnError cancels, skips and returns the cause alone", func(t *testing.T) {
		ex := start(t, executor.Config{MaxWorkers: 2, QueueSize: 2, WhenFull: executor.Block})
		g := ex.NewGroup(executor.CancelOnError)
		must(t, g.Go(background, untilCancelled))
		must(t, g.Go(t.Context(), func(context.Context) error { <-ex.gate; return errBoom }))
		must(t, g.Go(background, never(t)))
		must(t, g.Go(t.Context(), never(t)))
		blocked := async(func() error { return g.Go(background, never(t)) })
		ex.open()
		wantErr(t, <-blocked, context.Canceled)
		wantErr(t, g.Go(background, never(t)), context.Canceled)
		counts, err := g.Wait(background)
		equal(t, "counts", counts, executor.Counts{Failed: 2, Skipped: 4})
		equal(t, "error", err, errBoom)
	})
	bubble(t, "a refused task fails Wait", func(t *testing.T) {
		g := saturated(t, executor.Config{MaxWorkers: 1}).NewGroup(executor.RunAll)
		wantErr(t, g.Go(background, never(t)), executor.ErrFull)
		wantGroup(t, g, executor.Counts{Skipped: 1}, executor.ErrFull)
	})
	bubble(t, "a discarded task fails Wait", func(t *testing.T) {
		ex := start(t, executor.Config{MaxWorkers: 1, QueueSize: 1, WhenFull: executor.DiscardOldest})
		ex.hold(1)
		g := ex.NewGroup(executor.CancelOnError)
		must(t, g.Go(background, never(t)))
		must(t, g.Go(background, never(t)))
		wantGroup(t, g, executor.Counts{Skipped: 2}, executor.ErrDiscarded)
	})
	bubble(t, "follows its submitter", func(t *testing.T) {
		g := start(t, executor.Config{MaxWorkers: 1, QueueSize: 1}).NewGroup(executor.RunAll)
		ctx, cancel := context.WithTimeout(background, time.Second)
		defer cancel()
		must(t, g.Go(ctx, untilCancelled))
		must(t, g.Go(ctx, never(t)))
		wantGroup(t, g, executor.Counts{Failed: 1, Skipped: 1}, context.DeadlineExceeded)
	})
	bubble(t, "leaves other work with the same context alone", func(t *testing.T) {
		ex := start(t, executor.Config{MaxWorkers: 2})
		other := ex.submit(t.Context(), func(ctx context.Context) error { <-ex.gate; return ctx.Err() })
		g := ex.NewGroup(executor.CancelOnError)
		must(t, g.Go(t.Context(), fail))
		wantGroup(t, g, executor.Counts{Failed: 1}, errBoom)
		ex.open()
		must(t, wait(other))
	})
	bubble(t, "tasks add tasks", func(t *testing.T) {
		g := start(t, executor.Config{MaxWorkers: 1, QueueSize: 1, WhenFull: executor.Block}).NewGroup(executor.RunAll)
		var crawl func(depth int) func(context.Context) error
		crawl = func(depth int) func(context.Context) error {
			return func(ctx context.Context) error {
				if depth == 0 {
					return ctx.Err()
				}
				return errors.Join(g.Go(ctx, crawl(depth-1)), g.Go(ctx, crawl(depth-1)))
			}
		}
		must(t, g.Go(t.Context(), crawl(5)))
		wantGroup(t, g, executor.Counts{Succeeded: 63}, nil)
	})
	bubble(t, "can be used again", func(t *testing.T) {
		g := start(t, executor.Config{MaxWorkers: 1}).NewGroup(executor.CancelOnError)
		for i := range 3 {
			must(t, g.Go(t.Context(), context.Context.Err))
			wantGroup(t, g, executor.Counts{Succeeded: i + 1}, nil)
		}
	})
}

func double(_ context.Context, n int) (int, error) { return 2 * n, nil }

func count(n int) []int {
	items := make([]int, n)
	for i := range items {
		items[i] = i
	}
	return items
}

func TestMap(t *testing.T) {
	for _, policy := range policies {
		bubble(t, "keeps the order of more items than fit, under "+policy.String(), func(t *testing.T) {
			ex := start(t, executor.Config{MaxWorkers: 4, QueueSize: 2, WhenFull: policy})
			got, err := executor.Map(background, ex.Executor, count(300), func(_ context.Context, n int) (int, error) {
				time.Sleep(time.Duration(300-n) * time.Second)
				return n, nil
			})
			must(t, err)
			equal(t, "results in order", slices.Equal(got, count(300)), true)
			equal(t, "Succeeded", ex.stats().Succeeded, 300)
		})
	}
	bubble(t, "no items", func(t *testing.T) {
		got, err := executor.Map(background, start(t, executor.Config{MaxWorkers: 1}).Executor, nil, double)
		must(t, err)
		equal(t, "results", len(got), 0)
	})
	bubble(t, "stops at the first error", func(t *testing.T) {
		ex := start(t, executor.Config{MaxWorkers: 1, QueueSize: 100})
		var calls atomic.Int32
		got, err := executor.Map(background, ex.Executor, count(300), func(_ context.Context, n int) (int, error) {
			if calls.Add(1); n == 2 {
				return 0, errBoom
			}
			return n, nil
		})
		equal(t, "error", err, errBoom)
		equal(t, "results", len(got), 0)
		equal(t, "calls", calls.Load(), 3)
	})
	bubble(t, "is refused when other work fills the executor", func(t *testing.T) {
		_, err := executor.Map(background, saturated(t, executor.Config{MaxWorkers: 1}).Executor, count(3), double)
		wantErr(t, err, executor.ErrFull)
	})
	bubble(t, "fails if cancelled part way", func(t *testing.T) {
		ex := start(t, executor.Config{MaxWorkers: 1, QueueSize: 1})
		ctx, cancel := context.WithCancel(background)
		defer cancel()
		_, err := executor.Map(ctx, ex.Executor, count(10), func(context.Context, int) (int, error) {
			synctest.Wait()
			cancel()
			return 0, nil
		})
		wantErr(t, err, context.Canceled)
	})
}
