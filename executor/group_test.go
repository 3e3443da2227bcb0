//go:build go1.25

package executor_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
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
		must(t, ex.Go(background, nothing))
		wantErr(t, g.Go(background, never(t)), context.Canceled)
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

func TestGroupThatHasBegunWaitsForRoom(t *testing.T) {
	for _, policy := range policies {
		bubble(t, policy.String(), func(t *testing.T) {
			ex := start(t, executor.Config{MaxWorkers: 2, QueueSize: 1, WhenFull: policy})
			g, began := ex.NewGroup(executor.CancelOnError), time.Now()
			for range 10 {
				must(t, g.Go(background, sleep(time.Second)))
			}
			wantGroup(t, g, executor.Counts{Succeeded: 10}, nil)
			equal(t, "time", time.Since(began), 5*time.Second)
		})
	}
	bubble(t, "and begins afresh after Wait", func(t *testing.T) {
		ex := start(t, executor.Config{MaxWorkers: 1})
		g := ex.NewGroup(executor.RunAll)
		must(t, g.Go(background, nothing))
		wantGroup(t, g, executor.Counts{Succeeded: 1}, nil)
		ex.hold(1)
		wantErr(t, g.Go(background, never(t)), executor.ErrFull)
	})
}

func TestGroupFedByItsOwnTasksWithTheOuterContext(t *testing.T) {
	const depth = 5
	crawl := func(outer context.Context, ex *fixture, limit int, working *gauge) error {
		g := ex.NewGroup(executor.CancelOnError)
		g.SetLimit(limit)
		var page func(level int) func(context.Context) error
		page = func(level int) func(context.Context) error {
			return func(context.Context) (err error) {
				for i := 0; i < 3 && level < depth; i++ {
					working.during(time.Millisecond)
					err = errors.Join(err, g.Go(outer, page(level+1)))
				}
				return err
			}
		}
		err := g.Go(outer, page(1))
		counts, waitErr := g.Wait(outer)
		equal(ex.t, "counts", counts, executor.Counts{Succeeded: 121})
		return errors.Join(err, waitErr)
	}
	for _, c := range []executor.Config{{MaxWorkers: 1}, {MaxWorkers: 3, QueueSize: 2}, {MaxWorkers: 4, QueueSize: 200, WhenFull: executor.Block}} {
		for limit := range 3 {
			for _, inTask := range []bool{false, true} {
				bubble(t, fmt.Sprint(c.MaxWorkers, " workers, limit ", limit, ", in a task ", inTask), func(t *testing.T) {
					ex, working := start(t, c), new(gauge)
					run := func(ctx context.Context) error { return crawl(ctx, ex, limit, working) }
					var result <-chan error
					if inTask {
						result = async(func() error { return ex.call(t.Context(), run) })
					} else {
						result = async(func() error { return run(t.Context()) })
					}
					ex.drain() // which must not refuse what the tasks add
					must(t, <-result)
					if want := min(c.MaxWorkers, cmp.Or(limit, c.MaxWorkers)); working.peak > want {
						t.Errorf("%d tasks worked at once, want at most %d", working.peak, want)
					}
				})
			}
		}
	}
}

func TestGroupLimit(t *testing.T) {
	bubble(t, "holds across callers, and leaves the executor to others", func(t *testing.T) {
		ex := start(t, executor.Config{MaxWorkers: 4})
		g, began := ex.NewGroup(executor.RunAll), time.Now()
		g.SetLimit(3)
		var working gauge
		together(10, func(int) {
			for range 3 {
				wantErr(t, g.Go(background, func(context.Context) error { working.during(time.Second); return nil }), nil)
			}
		})
		must(t, ex.call(background, nothing))
		wantGroup(t, g, executor.Counts{Succeeded: 30}, nil)
		equal(t, "peak", working.peak, 3)
		equal(t, "time", time.Since(began), 10*time.Second)
	})
	atLimit := func(t *testing.T, first func(*fixture) error) (*fixture, *executor.Group) {
		ex := start(t, executor.Config{MaxWorkers: 4})
		g := ex.NewGroup(executor.CancelOnError)
		g.SetLimit(1)
		must(t, g.Go(background, func(context.Context) error { <-ex.gate; return first(ex) }))
		return ex, g
	}
	succeed := func(*fixture) error { return nil }
	bubble(t, "can be raised", func(t *testing.T) {
		_, g := atLimit(t, succeed)
		blocked := async(func() error { return g.Go(background, nothing) })
		equal(t, "returned early", len(blocked), 0)
		g.SetLimit(0)
		must(t, <-blocked)
	})
	bubble(t, "gives way to the context", func(t *testing.T) {
		ex, g := atLimit(t, succeed)
		ctx, cancel := context.WithTimeout(background, time.Second)
		defer cancel()
		wantErr(t, g.Go(ctx, never(t)), context.DeadlineExceeded)
		ex.open()
		wantGroup(t, g, executor.Counts{Succeeded: 1, Skipped: 1}, context.DeadlineExceeded)
	})
	bubble(t, "gives way to a failure", func(t *testing.T) {
		ex, g := atLimit(t, func(*fixture) error { return errBoom })
		time.AfterFunc(time.Second, ex.open)
		together(3, func(int) { wantErr(t, g.Go(background, never(t)), context.Canceled) })
		wantGroup(t, g, executor.Counts{Failed: 1, Skipped: 3}, errBoom)
	})
}

func napping(d time.Duration) func(context.Context, int) (int, error) {
	return func(_ context.Context, n int) (int, error) { time.Sleep(d); return n, nil }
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
	bubble(t, "counts each item as it ends", func(t *testing.T) {
		ex := start(t, executor.Config{MaxWorkers: 2})
		result := async(func() error {
			_, err := executor.Map(background, ex.Executor, count(20), napping(time.Second))
			return err
		})
		time.Sleep(5 * time.Second)
		s := ex.settled()
		equal(t, "submitted, succeeded", [2]uint64{s.Submitted, s.Succeeded}, [2]uint64{12, 10})
		must(t, <-result)
	})
	bubble(t, "gives way to other work after each item", func(t *testing.T) {
		ex := start(t, executor.Config{MaxWorkers: 2, QueueSize: 8})
		result := async(func() error {
			_, err := executor.Map(background, ex.Executor, count(200), napping(time.Second))
			return err
		})
		for range 5 {
			time.Sleep(2500 * time.Millisecond)
			began, ran := time.Now(), make(chan struct{})
			must(t, ex.Go(background, func(context.Context) error { close(ran); return nil }))
			<-ran
			equal(t, "wait", time.Since(began), 500*time.Millisecond)
		}
		must(t, <-result)
	})
	bubble(t, "follows MaxWorkers", func(t *testing.T) {
		ex := start(t, executor.Config{MaxWorkers: 1})
		result := async(func() error {
			_, err := executor.Map(background, ex.Executor, count(50), napping(time.Second))
			return err
		})
		for _, workers := range []int{5, 2} {
			must(t, ex.Tune(func(l *executor.Limits) { l.MaxWorkers = workers }))
			time.Sleep(1500 * time.Millisecond)
			equal(t, "Running", ex.settled().Running, workers)
		}
		must(t, <-result)
	})
	bubble(t, "applies hooks and metrics to each item", func(t *testing.T) {
		var wrapped atomic.Int32
		ex := start(t, executor.Config{MaxWorkers: 2, Metrics: true, Around: func(ctx context.Context, task func(context.Context) error) error {
			wrapped.Add(1)
			return task(ctx)
		}})
		_, err := executor.Map(background, ex.Executor, count(50), double)
		must(t, err)
		equal(t, "wrapped, timed", [2]int{int(wrapped.Load()), int(ex.stats().RunTime.Count)}, [2]int{50, 50})
	})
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
