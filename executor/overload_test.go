//go:build go1.25

package executor_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/poolvet/poolvet/executor"
	"github.com/poolvet/poolvet/executor/internal/load"
)

const ms = time.Millisecond

// crowd is five times what four workers can serve.
var crowd = load.Scenario{Workers: 4, Load: 5, Work: load.Fixed(40 * ms), Patience: load.Fixed(250 * ms), Length: 5 * time.Second}

func (f *fixture) serve(ctx context.Context, work time.Duration) error {
	return f.call(ctx, func(ctx context.Context) error { return load.Work(ctx, work) })
}

func wantServed(t *testing.T, r load.Result, low, high float64) {
	t.Helper()
	if r.Percent < low || r.Percent > high {
		t.Errorf("served %.0f%% of capacity, want %v to %v", r.Percent, low, high)
	}
}

func TestOverloadStillServes(t *testing.T) {
	for _, leaves := range []bool{false, true} {
		for _, factor := range []float64{2, 5} {
			for _, queue := range []int{2, 24, 2000} {
				bubble(t, fmt.Sprint("leaves ", leaves, ", load ", factor, ", queue ", queue), func(t *testing.T) {
					s := crowd
					s.Leaves, s.Load = leaves, factor
					wantServed(t, s.Run(start(t, executor.Config{MaxWorkers: 4, QueueSize: queue}).serve), 90, 100)
				})
			}
		}
		bubble(t, fmt.Sprint("leaves ", leaves, ", but not in strict order"), func(t *testing.T) {
			s := crowd
			s.Leaves = leaves
			wantServed(t, s.Run(start(t, executor.Config{MaxWorkers: 4, QueueSize: 200, StrictOrder: true}).serve), 0, 10)
		})
	}
	for _, queue := range []int{0, 200} {
		bubble(t, fmt.Sprint("Block, queue ", queue), func(t *testing.T) {
			ex := start(t, executor.Config{MaxWorkers: 4, QueueSize: queue, WhenFull: executor.Block})
			wantServed(t, crowd.Run(ex.serve), 90, 100)
		})
	}
	bubble(t, "clients that leave long before their deadline", func(t *testing.T) {
		ex, s := start(t, executor.Config{MaxWorkers: 4, QueueSize: 200}), crowd
		s.Leaves = true
		wantServed(t, s.Run(func(ctx context.Context, work time.Duration) error {
			ctx, cancel := context.WithTimeout(ctx, time.Minute)
			defer cancel()
			return ex.serve(ctx, work)
		}), 90, 100)
	})
	bubble(t, "requests with parts", func(t *testing.T) {
		ex := start(t, executor.Config{MaxWorkers: 4, QueueSize: 200})
		wantServed(t, crowd.Run(func(ctx context.Context, work time.Duration) error {
			return ex.call(ctx, func(ctx context.Context) error {
				return errors.Join(load.Work(ctx, work/2), ex.serve(ctx, work/2))
			})
		}), 90, 100)
	})
}

// inBatches returns a server that splits each request into n tasks of a Map.
func (f *fixture) inBatches(n int) load.Server {
	return func(ctx context.Context, work time.Duration) error {
		_, err := executor.Map(ctx, f.Executor, make([]int, n), func(ctx context.Context, _ int) (int, error) {
			return 0, load.Work(ctx, work/time.Duration(n))
		})
		return err
	}
}

func TestOverloadServesBatchesWhole(t *testing.T) {
	for _, policy := range []executor.Policy{executor.Reject, executor.Block} {
		for _, factor := range []float64{2, 5} {
			for _, queue := range []int{8, 200} {
				for _, tasks := range []int{2, 4, 16} {
					bubble(t, fmt.Sprint(policy, ", load ", factor, ", queue ", queue, ", tasks ", tasks), func(t *testing.T) {
						ex, s := start(t, executor.Config{MaxWorkers: 4, QueueSize: queue, WhenFull: policy}), crowd
						s.Load = factor
						wantServed(t, s.Run(ex.inBatches(tasks)), 80, 100)
					})
				}
			}
		}
	}
	bubble(t, "but the clients of one group are not one batch", func(t *testing.T) {
		ex := start(t, executor.Config{MaxWorkers: 4, QueueSize: 200})
		g := ex.NewGroup(executor.RunAll)
		wantServed(t, crowd.Run(func(ctx context.Context, work time.Duration) error {
			result := make(chan error, 1)
			if err := g.Go(ctx, func(ctx context.Context) error { result <- load.Work(ctx, work); return nil }); err != nil {
				return err
			}
			select {
			case err := <-result:
				return err
			case <-ctx.Done():
				return ctx.Err()
			}
		}), 90, 100)
		_, err := g.Wait(background)
		wantErr(t, err, context.DeadlineExceeded)
	})
	bubble(t, "and a long batch does not starve the others", func(t *testing.T) {
		ex := start(t, executor.Config{MaxWorkers: 4, WhenFull: executor.Block})
		ctx, cancel := context.WithTimeout(background, time.Hour)
		long := async(func() error {
			time.Sleep(time.Second) // until the executor knows that it is overloaded
			return ex.inBatches(10_000)(ctx, 10_000*40*ms)
		})
		wantServed(t, crowd.Run(ex.serve), 60, 100)
		cancel()
		wantErr(t, <-long, context.Canceled)
	})
}

// An order checks that tasks start in the order in which they were made.
type order struct {
	mu            sync.Mutex
	made, started []int
}

func (o *order) task(work time.Duration) func(context.Context) error {
	o.mu.Lock()
	defer o.mu.Unlock()
	n := len(o.made)
	o.made = append(o.made, n)
	return func(ctx context.Context) error {
		o.mu.Lock()
		o.started = append(o.started, n)
		o.mu.Unlock()
		return load.Work(ctx, work)
	}
}

func (o *order) check(t *testing.T, atLeast int) {
	t.Helper()
	if len(o.started) < atLeast || !slices.IsSorted(o.started) {
		t.Errorf("want at least %d tasks to start in order, got %v", atLeast, o.started)
	}
}

// burst submits tasks at once that one worker finishes just within their deadline.
func burst(t *testing.T, ex *fixture) {
	const tasks = 100
	var o order
	var futures []*executor.Future[int]
	for range tasks {
		ctx, cancel := context.WithTimeout(background, tasks*10*ms+1)
		defer cancel()
		futures = append(futures, ex.submit(ctx, o.task(10*ms)))
	}
	for _, f := range futures {
		must(t, wait(f))
	}
	o.check(t, tasks)
}

func TestOrderUnderOverload(t *testing.T) {
	alone := crowd
	alone.Workers = 1
	config := executor.Config{MaxWorkers: 1, QueueSize: 500}

	bubble(t, "a burst that fits is unchanged", func(t *testing.T) { burst(t, start(t, config)) })
	for _, leaves := range []bool{false, true} {
		bubble(t, fmt.Sprint("and is again once overload is over, leaves ", leaves), func(t *testing.T) {
			ex, s := start(t, config), alone
			s.Leaves = leaves
			s.Run(ex.serve)
			time.Sleep(5 * time.Second)
			burst(t, ex)
		})
	}
	bubble(t, "tasks without deadlines keep their order and all run", func(t *testing.T) {
		ex := start(t, config)
		var o order
		others := async(func() error { alone.Run(ex.serve); return nil })
		for i := range 30 {
			if time.Sleep(100 * ms); i%2 == 0 {
				must(t, ex.Go(background, o.task(ms)))
			} else {
				ex.submit(t.Context(), o.task(ms))
			}
		}
		time.Sleep(500 * ms)
		synctest.Wait()
		o.check(t, 30)
		must(t, <-others)
	})
	bubble(t, "so do those of clients that leave", func(t *testing.T) {
		ex, s := start(t, config), alone
		s.Leaves = true
		var o order
		s.Run(func(ctx context.Context, work time.Duration) error { return ex.call(ctx, o.task(work)) })
		o.check(t, 100)
	})
}

func TestQueueIsShortenedOnlyForGoodReason(t *testing.T) {
	bubble(t, "not for one client that leaves many tasks", func(t *testing.T) {
		ex := start(t, executor.Config{MaxWorkers: 4, QueueSize: 200})
		ctx, cancel := context.WithCancel(background)
		time.AfterFunc(1005*ms, cancel)
		together(200, func(int) { _ = ex.serve(ctx, 100*ms) }) // most are cancelled
		synctest.Wait()
		together(200, func(int) { wantErr(t, ex.serve(t.Context(), ms), nil) })
	})
	bubble(t, "not for a few who leave at random", func(t *testing.T) {
		ex, s := start(t, executor.Config{MaxWorkers: 4, QueueSize: 200}), crowd
		s.Leaves, s.Load, s.Patience, s.Length = true, 0.95, load.Exponential(2*time.Second), 20*time.Second
		s.Run(ex.serve)
		equal(t, "Rejected", ex.stats().Rejected, 0)
	})
	bubble(t, "and not for Go, whose tasks nobody leaves", func(t *testing.T) {
		ex, s := start(t, executor.Config{MaxWorkers: 4, QueueSize: 200}), crowd
		s.Leaves = true
		s.Run(ex.serve)
		ex.hold(200)
	})
	bubble(t, "and is given back when the load falls", func(t *testing.T) {
		ex, s := start(t, executor.Config{MaxWorkers: 4, QueueSize: 200}), crowd
		s.Leaves = true
		s.Run(ex.serve)
		s.Load = 0.8
		s.Run(ex.serve)
		before := ex.stats().Rejected
		s.Run(ex.serve)
		equal(t, "Rejected", ex.stats().Rejected, before)
	})
}
