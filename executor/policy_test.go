//go:build go1.25

package executor_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/poolvet/poolvet/executor"
)

// saturated returns an executor whose workers and queue are all held.
func saturated(t *testing.T, c executor.Config) *fixture {
	t.Helper()
	ex := start(t, c)
	ex.hold(c.MaxWorkers + c.QueueSize)
	return ex
}

func TestReject(t *testing.T) {
	ex := saturated(t, executor.Config{MaxWorkers: 1, QueueSize: 1})
	err := ex.Go(background, never(t))
	wantErr(t, err, executor.ErrFull)
	equal(t, "names the executor", strings.Contains(err.Error(), `"test"`), true)
	future, err := executor.Submit(background, ex.Executor, answer)
	wantErr(t, err, executor.ErrFull)
	equal(t, "future", future, nil)
	equal(t, "Rejected", ex.stats().Rejected, 2)
	ex.drain()
	ex.wantReports()
}

func TestTryIgnoresThePolicy(t *testing.T) {
	for _, policy := range policies {
		bubble(t, policy.String(), func(t *testing.T) {
			ex := saturated(t, executor.Config{MaxWorkers: 1, QueueSize: 1, WhenFull: policy,
				OnReject: func(context.Context, func()) error { return errBoom }})
			wantErr(t, ex.TryGo(background, never(t)), executor.ErrFull)
			_, err := executor.TrySubmit(background, ex.Executor, answer)
			wantErr(t, err, executor.ErrFull)
			s := ex.stats()
			equal(t, "Rejected", s.Rejected, 2)
			equal(t, "Dropped", s.Dropped, 0)
		})
	}
}

func TestBlock(t *testing.T) {
	for queue := range 3 {
		bubble(t, fmt.Sprint("first come first served, queue ", queue), func(t *testing.T) {
			ex := saturated(t, executor.Config{MaxWorkers: 1, QueueSize: queue, WhenFull: executor.Block})
			var order []int
			for i := range 20 {
				async(func() error {
					return ex.Go(background, func(context.Context) error {
						order = append(order, i)
						return nil
					})
				})
			}
			equal(t, "Blocked", ex.stats().Blocked, 20)
			ex.open()
			must(t, ex.call(background, nothing)) // a newcomer goes last
			if len(order) != 20 || !slices.IsSorted(order) {
				t.Errorf("tasks ran in the order %v", order)
			}
			equal(t, "Rejected", ex.stats().Rejected, 0)
		})
	}
	bubble(t, "waits as long as its context lives", func(t *testing.T) {
		ex := saturated(t, executor.Config{MaxWorkers: 1, WhenFull: executor.Block})
		ctx, cancel := context.WithTimeout(background, time.Hour)
		defer cancel()
		began := time.Now()
		wantErr(t, ex.Go(ctx, never(t)), context.DeadlineExceeded)
		equal(t, "wait", time.Since(began), time.Hour)
		equal(t, "Rejected", ex.stats().Rejected, 1)
	})
	bubble(t, "each slot that frees admits a submitter", func(t *testing.T) {
		ex := start(t, executor.Config{MaxWorkers: 1, QueueSize: 8, WhenFull: executor.Block})
		step := make(chan struct{})
		defer close(step)
		for range 14 {
			async(func() error { return ex.Go(background, func(context.Context) error { <-step; return nil }) })
		}
		for blocked := 5; blocked > 0; blocked -= 2 {
			equal(t, "Blocked", ex.settled().Blocked, blocked)
			step <- struct{}{}
			step <- struct{}{}
		}
	})
}

func TestSubmitTimeout(t *testing.T) {
	for name, submit := range map[string]func(*fixture) error{
		"Go":     func(ex *fixture) error { return ex.Go(background, never(ex.t)) },
		"Submit": func(ex *fixture) error { return ex.call(ex.t.Context(), never(ex.t)) },
		"Map":    func(ex *fixture) error { return waysToWait["Map"](background, ex, never(ex.t)) },
		"Group":  func(ex *fixture) error { return ex.NewGroup(executor.RunAll).Go(background, never(ex.t)) },
	} {
		bubble(t, name, func(t *testing.T) {
			ex := saturated(t, executor.Config{MaxWorkers: 1, WhenFull: executor.Block, SubmitTimeout: time.Second})
			began := time.Now()
			wantErr(t, submit(ex), executor.ErrFull)
			equal(t, "wait", time.Since(began), time.Second)
			equal(t, "Rejected", ex.stats().Rejected, 1)
		})
	}
	bubble(t, "covers a group's limit and the line together", func(t *testing.T) {
		ex := start(t, executor.Config{MaxWorkers: 1, WhenFull: executor.Block, SubmitTimeout: 3 * time.Second})
		g := ex.NewGroup(executor.RunAll)
		g.SetLimit(1)
		must(t, g.Go(background, sleep(time.Second)))
		async(func() error { return ex.Go(background, ex.held) })
		began := time.Now()
		wantErr(t, g.Go(background, never(t)), executor.ErrFull)
		equal(t, "wait", time.Since(began), 3*time.Second)
	})
	bubble(t, "does not limit the task, a part, or the rest of a Map", func(t *testing.T) {
		ex := start(t, executor.Config{MaxWorkers: 1, WhenFull: executor.Block, SubmitTimeout: time.Second})
		must(t, ex.call(background, func(ctx context.Context) error { return waysToWait["futures"](ctx, ex, sleep(time.Hour)) }))
		must(t, waysToWait["Map"](background, ex, sleep(time.Hour)))
	})
}

func TestCallerRuns(t *testing.T) {
	ex := saturated(t, executor.Config{MaxWorkers: 1, WhenFull: executor.CallerRuns})
	ran := false
	must(t, ex.Go(background, func(context.Context) error {
		ran = true
		equal(t, "Running", ex.stats().Running, 2)
		return errBoom
	}))
	equal(t, "ran before Go returned", ran, true)
	ex.wantReports(errBoom)
	wantErr(t, ex.call(background, fail), errBoom)
	s := ex.stats()
	equal(t, "Rejected", s.Rejected, 2)
	equal(t, "CallerRan", s.CallerRan, 2)
}

func TestDiscard(t *testing.T) {
	for _, c := range []executor.Config{
		{MaxWorkers: 1, QueueSize: 1, WhenFull: executor.Discard},
		{MaxWorkers: 1, WhenFull: executor.DiscardOldest},
	} {
		bubble(t, c.WhenFull.String(), func(t *testing.T) {
			ex := saturated(t, c)
			wantErr(t, wait(ex.submit(background, never(t))), executor.ErrDiscarded)
			must(t, ex.Go(background, never(t)))
			ex.wantReports(executor.ErrDiscarded)
			s := ex.stats()
			equal(t, "Rejected", s.Rejected, 2)
			equal(t, "Dropped", s.Dropped, 2)
		})
	}
}

func TestDiscardOldest(t *testing.T) {
	ex := start(t, executor.Config{MaxWorkers: 1, QueueSize: 2, WhenFull: executor.DiscardOldest})
	ex.hold(1)
	oldest := ex.submit(background, never(t))
	must(t, ex.Go(background, never(t)))
	kept := []*executor.Future[int]{ex.submit(background, nothing), ex.submit(background, nothing)}
	wantErr(t, wait(oldest), executor.ErrDiscarded)
	ex.wantReports(executor.ErrDiscarded)
	ex.drain()
	for _, future := range kept {
		must(t, wait(future))
	}
	equal(t, "Rejected", ex.stats().Rejected, 2)
}

func TestOnReject(t *testing.T) {
	full := func(t *testing.T, onReject func(context.Context, func()) error) *fixture {
		return saturated(t, executor.Config{MaxWorkers: 1, OnReject: onReject})
	}
	var later func()
	keep := func(_ context.Context, run func()) error { later = run; return nil }

	bubble(t, "refuses", func(t *testing.T) {
		ex := full(t, func(_ context.Context, run func()) error { later = run; return errBoom })
		wantErr(t, ex.Go(background, never(t)), errBoom)
		later()
		equal(t, "Rejected", ex.stats().Rejected, 1)
	})
	bubble(t, "runs the task once", func(t *testing.T) {
		ex := full(t, func(_ context.Context, run func()) error { run(); run(); return nil })
		wantErr(t, ex.call(background, fail), errBoom)
		equal(t, "Failed", ex.stats().Failed, 1)
	})
	bubble(t, "runs the task later", func(t *testing.T) {
		future := full(t, keep).submit(background, fail)
		go later()
		wantErr(t, wait(future), errBoom)
	})
	bubble(t, "runs the task after shutdown", func(t *testing.T) {
		ex := full(t, keep)
		must(t, ex.Go(background, never(t)))
		ex.drain()
		later()
		ex.wantReports(executor.ErrClosed)
	})
	bubble(t, "panics", func(t *testing.T) {
		g := full(t, func(context.Context, func()) error { panic(errBoom) }).NewGroup(executor.RunAll)
		defer func() {
			equal[any](t, "panic", recover(), errBoom)
			wantGroup(t, g, executor.Counts{Skipped: 1}, executor.ErrFull)
		}()
		must(t, g.Go(background, never(t)))
	})
}

// Workers empty the queue without serving the line while an admitted submitter
// is yet to wake. That must not hide the room from TryGo.
func TestRoomBeyondTheBlockedIsNotRefused(t *testing.T) {
	rounds(t, 50, func(t *testing.T, _ int) {
		ex := start(t, executor.Config{MaxWorkers: 1, QueueSize: 8, WhenFull: executor.Block})
		ex.hold(1)
		for range 7 {
			must(t, ex.Go(background, nothing))
		}
		must(t, ex.Go(background, func(ctx context.Context) error { return ex.TryGo(ctx, nothing) }))
		for range 3 {
			async(func() error { return ex.Go(background, nothing) })
		}
		ex.open()
		equal(t, "Succeeded", ex.settled().Succeeded, 13)
	})
}

func TestRefusalsEndAsSoonAsThereIsRoom(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ex := start(t, executor.Config{MaxWorkers: 1, QueueSize: 4})
		step := make(chan struct{})
		defer close(step)
		task := func(context.Context) error { <-step; return nil }
		for range 4 {
			must(t, ex.Go(background, task))
		}
		for range 10 {
			must(t, ex.Go(background, task))
			for range 3 {
				wantErr(t, ex.Go(background, never(t)), executor.ErrFull)
			}
			step <- struct{}{}
			synctest.Wait()
		}
		equal(t, "Rejected", ex.stats().Rejected, 30)
	})
}
