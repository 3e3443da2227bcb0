//go:build go1.25

package executor_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/poolvet/poolvet/executor"
)

// waysToWait run two copies of child on ex and wait for them.
var waysToWait = map[string]func(ctx context.Context, ex *fixture, child func(context.Context) error) error{
	"futures": func(ctx context.Context, ex *fixture, child func(context.Context) error) error {
		first, err := executor.Submit(ctx, ex.Executor, func(ctx context.Context) (int, error) { return 0, child(ctx) })
		if err != nil {
			return err
		}
		second := ex.call(ctx, child)
		_, err = first.Wait(ctx)
		return errors.Join(err, second)
	},
	"derived context": func(ctx context.Context, ex *fixture, child func(context.Context) error) error {
		ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
		defer cancel()
		return errors.Join(ex.call(ctx, child), ex.call(ctx, child))
	},
	"group": func(ctx context.Context, ex *fixture, child func(context.Context) error) error {
		g := ex.NewGroup(executor.CancelOnError)
		submitted := errors.Join(g.Go(ctx, child), g.Go(ctx, child))
		_, err := g.Wait(ctx)
		return errors.Join(submitted, err)
	},
	"limited group": func(ctx context.Context, ex *fixture, child func(context.Context) error) error {
		g := ex.NewGroup(executor.RunAll)
		g.SetLimit(1)
		submitted := errors.Join(g.Go(ctx, child), g.Go(ctx, child))
		_, err := g.Wait(ctx)
		return errors.Join(submitted, err)
	},
	"Stream": func(ctx context.Context, ex *fixture, child func(context.Context) error) (all error) {
		for _, err := range executor.Stream(ctx, ex.Executor, []int{1, 2}, func(ctx context.Context, _ int) (int, error) { return 0, child(ctx) }) {
			all = errors.Join(all, err)
		}
		return all
	},
	"Map": func(ctx context.Context, ex *fixture, child func(context.Context) error) error {
		_, err := executor.Map(ctx, ex.Executor, []int{1, 2}, func(ctx context.Context, _ int) (int, error) { return 0, child(ctx) })
		return err
	},
}

var wayNames = slices.Sorted(maps.Keys(waysToWait))

func TestNestedWaitsFinishWithinTheLimit(t *testing.T) {
	const depth = 6
	for name, both := range waysToWait {
		for _, c := range []executor.Config{
			{MaxWorkers: 1},
			{MaxWorkers: 2, WhenFull: executor.Discard},
			{MaxWorkers: 1, WhenFull: executor.Block},
			{MaxWorkers: 1, QueueSize: 1, WhenFull: executor.Block},
			{MaxWorkers: 1, QueueSize: 1, WhenFull: executor.CallerRuns},
			{MaxWorkers: 1, QueueSize: 200, QueueTimeout: time.Hour, RunTimeout: time.Hour},
			{CoreWorkers: 1, MaxWorkers: 3, QueueSize: 2, WhenFull: executor.Block},
		} {
			bubble(t, fmt.Sprint(name, c.MaxWorkers, c.QueueSize, c.WhenFull), func(t *testing.T) {
				ex := start(t, c)
				var working gauge
				var nodes atomic.Int32
				var tree func(level int) func(context.Context) error
				tree = func(level int) func(context.Context) error {
					return func(ctx context.Context) (err error) {
						if level < depth {
							err = both(ctx, ex, tree(level+1))
						}
						working.enter()
						defer working.leave()
						time.Sleep(time.Millisecond)
						nodes.Add(1)
						return err
					}
				}
				must(t, ex.call(background, tree(1)))
				equal(t, "tasks", nodes.Load(), 1<<depth-1)
				if working.peak > c.MaxWorkers {
					t.Errorf("%d tasks worked at once", working.peak)
				}
				if n := ex.settled().Workers; n > c.MaxWorkers {
					t.Errorf("%d workers remain", n)
				}
			})
		}
	}
}

func TestRacingLendersKeepTheLimit(t *testing.T) {
	rounds(t, 48, func(t *testing.T, round int) {
		c := executor.Config{CoreWorkers: round % 2, MaxWorkers: 1 + round%3, QueueSize: round % 5, WhenFull: executor.Block}
		ex := start(t, c)
		var working gauge
		work := func(context.Context) error {
			working.enter()
			defer working.leave()
			runtime.Gosched()
			return nil
		}
		together(8, func(i int) {
			both := waysToWait[wayNames[i%len(wayNames)]]
			parent := func(ctx context.Context) error {
				return errors.Join(work(ctx), ex.Go(ctx, work), work(ctx), both(ctx, ex, work), work(ctx))
			}
			for range 5 {
				wantErr(t, both(t.Context(), ex, parent), nil)
			}
		})
		ex.drain()
		if working.peak > c.MaxWorkers {
			t.Errorf("%d tasks worked at once, with MaxWorkers %d", working.peak, c.MaxWorkers)
		}
	})
}

func TestNestingAtAnyDepth(t *testing.T) {
	for _, policy := range policies {
		bubble(t, policy.String(), func(t *testing.T) {
			ex := start(t, executor.Config{MaxWorkers: 1, QueueSize: 1, WhenFull: policy})
			depth := 0
			var descend func(context.Context) error
			descend = func(ctx context.Context) error {
				if depth++; depth == 500 {
					equal(t, "Lent", ex.stats().Lent, 499)
					return errBoom
				}
				return ex.call(ctx, descend)
			}
			wantErr(t, ex.call(t.Context(), descend), errBoom)
		})
	}
}

func TestRecursionRunsDepthFirst(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ex := start(t, executor.Config{MaxWorkers: 1, QueueSize: 1000})
		const depth = 8
		var tree func(level int) func(context.Context) error
		tree = func(level int) func(context.Context) error {
			return func(ctx context.Context) error {
				if level < depth {
					return waysToWait["group"](ctx, ex, tree(level+1))
				}
				equal(t, "Lent", ex.stats().Lent, depth-1)
				return nil
			}
		}
		must(t, ex.call(background, tree(1)))
	})
}

func TestNestedGoFollowsThePolicy(t *testing.T) {
	for policy, want := range map[executor.Policy]error{executor.Reject: executor.ErrFull, executor.Block: nil} {
		bubble(t, policy.String(), func(t *testing.T) {
			ex := start(t, executor.Config{MaxWorkers: 1, QueueSize: 1, WhenFull: policy})
			wantErr(t, ex.call(background, func(ctx context.Context) error {
				for range 10 {
					if err := ex.Go(ctx, nothing); err != nil {
						return err
					}
				}
				return nil
			}), want)
		})
	}
}

func TestATaskLendsOnePlace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ex := start(t, executor.Config{MaxWorkers: 1, QueueSize: 5})
		parent := ex.submit(background, func(ctx context.Context) error {
			var wg sync.WaitGroup
			for range 5 {
				wg.Go(func() { wantErr(t, ex.call(ctx, ex.held), nil) })
			}
			wg.Wait()
			return nil
		})
		s := ex.settled()
		equal(t, "lent, running, queued", [3]int{s.Lent, s.Running, s.Queued}, [3]int{1, 2, 4})
		ex.open()
		must(t, wait(parent))
	})
}

func TestAKeptContextLendsNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ex := start(t, executor.Config{MaxWorkers: 1, QueueSize: 100})
		release := make(chan struct{})
		must(t, ex.Go(background, func(context.Context) error { <-release; return nil }))
		var kept []context.Context
		for range 40 { // the same worker, straight from one task to the next
			must(t, ex.Go(background, func(ctx context.Context) error { kept = append(kept, ctx); return nil }))
		}
		ex.hold(1)
		close(release)
		synctest.Wait()
		for _, ctx := range kept {
			async(func() error { return ex.call(ctx, nothing) })
		}
		s := ex.settled()
		equal(t, "lent, running, queued", [3]int{s.Lent, s.Running, s.Queued}, [3]int{0, 1, 40})
		ex.drain()
	})
}

func TestAPlaceIsFreeWhenLenderAndBorrowerHaveEnded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ex := start(t, executor.Config{MaxWorkers: 1, QueueSize: 1})
		release, waited := make(chan struct{}), make(chan error)
		must(t, ex.Go(background, func(ctx context.Context) error {
			go func() { waited <- ex.call(ctx, ex.held) }()
			<-release
			return nil
		}))
		equal(t, "Lent", ex.settled().Lent, 1)
		ex.hold(1)
		close(release)
		s := ex.settled()
		equal(t, "lent, running, queued", [3]int{s.Lent, s.Running, s.Queued}, [3]int{0, 1, 1})
		ex.open()
		must(t, <-waited)
	})
}

func TestAnotherExecutorsTaskLendsNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		outer := start(t, executor.Config{MaxWorkers: 1})
		inner := start(t, executor.Config{MaxWorkers: 1, QueueSize: 1})
		inner.hold(1)
		outer.submit(background, func(ctx context.Context) error { return inner.call(ctx, nothing) })
		equal(t, "Queued", inner.settled().Queued, 1)
		equal(t, "Lent", inner.stats().Lent+outer.stats().Lent, 0)
	})
}

func TestACycleThroughAnotherExecutorFinishes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := start(t, executor.Config{MaxWorkers: 1, QueueSize: 1})
		b := start(t, executor.Config{MaxWorkers: 1, QueueSize: 1})
		wantErr(t, a.call(background, func(ctx context.Context) error {
			return b.call(ctx, func(ctx context.Context) error { return a.call(ctx, fail) })
		}), errBoom)
	})
}

func TestANestedWaitKeepsItsDeadline(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ex := start(t, executor.Config{MaxWorkers: 1, QueueSize: 2})
		wantErr(t, ex.call(background, func(ctx context.Context) error {
			ctx, cancel := context.WithTimeout(ctx, time.Second)
			defer cancel()
			return ex.call(ctx, ex.held)
		}), context.DeadlineExceeded)
		ex.hold(1)
		s := ex.settled()
		equal(t, "workers, running, queued", [3]int{s.Workers, s.Running, s.Queued}, [3]int{1, 1, 1})
	})
}
