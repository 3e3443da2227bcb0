//go:build go1.25

package executor_test

// These are bugs that other pools have shipped. Each test runs in a synctest
// bubble, where a lost wake-up or a leaked goroutine fails at once.
//
// Restarting and pausing have caused others; an Executor offers neither.

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
	"weak"

	"github.com/poolvet/poolvet/executor"
)

// rounds runs a racy scenario n times.
func rounds(t *testing.T, n int, scenario func(t *testing.T, round int)) {
	for round := 0; round < n && !t.Failed(); round++ {
		synctest.Test(t, func(t *testing.T) { scenario(t, round) })
	}
}

func TestHazardLostWakeUp(t *testing.T) {
	rounds(t, 40, func(t *testing.T, round int) {
		ex := start(t, executor.Config{MaxWorkers: []int{1, 2, 100}[round%3], QueueSize: 5, WhenFull: executor.Block})
		submitters, each := 1+round, 2000/(1+round)
		var ran atomic.Int32
		together(submitters, func(int) {
			for range each {
				wantErr(t, ex.Go(background, func(context.Context) error { ran.Add(1); return nil }), nil)
			}
		})
		synctest.Wait() // no later call comes to the rescue
		equal(t, "tasks run", int(ran.Load()), submitters*each)
	})
}

func TestHazardRetirementRacesSubmit(t *testing.T) {
	rounds(t, 2, func(t *testing.T, queue int) {
		ex := start(t, executor.Config{MaxWorkers: 1, QueueSize: queue, KeepAlive: time.Microsecond})
		for range 2000 {
			must(t, ex.call(background, nothing))
			time.Sleep(time.Microsecond) // wakes together with the keep-alive
		}
	})
}

func TestHazardCloseStrandsBlockedSubmitters(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ex := saturated(t, executor.Config{MaxWorkers: 1, QueueSize: 1, WhenFull: executor.Block})
		var results []<-chan error
		for range 20 {
			results = append(results, async(func() error { return ex.Go(background, never(t)) }))
		}
		async(func() error { return ex.Shutdown(background) })
		for _, result := range results {
			wantErr(t, <-result, executor.ErrClosed)
		}
	})
}

func TestHazardSubmitRacesShutdown(t *testing.T) {
	rounds(t, 200, func(t *testing.T, round int) {
		ex := start(t, executor.Config{MaxWorkers: 2, QueueSize: 16, WhenFull: policies[round%len(policies)]})
		stop := []func(context.Context) error{ex.Shutdown, ex.ShutdownNow}[round%2]
		var accepted, ran atomic.Int32
		together(8, func(i int) {
			for n := range 50 {
				if i == 0 && n == round%50 {
					_ = stop(background) // the reports are counted below
				}
				if err := ex.Go(background, func(context.Context) error { ran.Add(1); return nil }); err == nil {
					accepted.Add(1)
				} else if !errors.Is(err, executor.ErrFull) {
					wantErr(t, err, executor.ErrClosed)
				}
			}
		})
		equal(t, "run or reported", int(ran.Load())+len(ex.reports()), int(accepted.Load()))
	})
}

func TestHazardConcurrentShutdowns(t *testing.T) {
	rounds(t, 100, func(t *testing.T, _ int) {
		ex := start(t, executor.Config{MaxWorkers: 2, QueueSize: 3})
		for range 5 {
			must(t, ex.Go(background, func(ctx context.Context) error { <-ctx.Done(); return nil }))
		}
		together(8, func(i int) {
			stop := []func(context.Context) error{ex.Shutdown, ex.ShutdownNow}[i%2]
			wantShutdownError(t, stop(background), executor.ShutdownError{Dropped: 3})
		})
		ex.wantReports(executor.ErrClosed, executor.ErrClosed, executor.ErrClosed)
	})
}

func TestHazardColdPoolExceedsItsLimit(t *testing.T) {
	rounds(t, 200, func(t *testing.T, round int) {
		ex := start(t, executor.Config{MaxWorkers: 1, QueueSize: round % 3, WhenFull: executor.Block})
		var running gauge
		together(8, func(int) {
			wantErr(t, ex.Go(background, func(context.Context) error {
				running.enter()
				defer running.leave()
				time.Sleep(time.Second)
				return nil
			}), nil)
		})
		ex.drain()
		equal(t, "peak", running.peak, 1)
	})
}

func TestHazardGrowingLeavesWaitersAsleep(t *testing.T) {
	for name, grow := range map[string]func(*executor.Limits){
		"workers": func(l *executor.Limits) { l.MaxWorkers += 5 },
		"queue":   func(l *executor.Limits) { l.QueueSize += 5 },
	} {
		bubble(t, name, func(t *testing.T) {
			ex := saturated(t, executor.Config{CoreWorkers: 1, MaxWorkers: 1, WhenFull: executor.Block})
			time.AfterFunc(time.Second, func() { wantErr(t, ex.Tune(grow), nil) })
			together(5, func(int) { wantErr(t, ex.Go(background, ex.held), nil) })
		})
	}
}

func TestHazardShrunkQueueStopsRefusing(t *testing.T) {
	ex := start(t, executor.Config{MaxWorkers: 1, QueueSize: 8})
	ex.hold(6)
	must(t, ex.Tune(func(l *executor.Limits) { l.QueueSize = 2 }))
	wantErr(t, ex.Go(background, never(t)), executor.ErrFull)
	ex.drain()
	equal(t, "Succeeded", ex.stats().Succeeded, 6)
}

func TestHazardPanicsStallWaiters(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ex := start(t, executor.Config{MaxWorkers: 1, KeepAlive: time.Hour, WhenFull: executor.Block})
		began := time.Now()
		together(5, func(int) { wantErr(t, ex.call(background, explode), errBoom) })
		equal(t, "time waited", time.Since(began), 0)
	})
}

// TestBrokenOnErrorLosesNothing covers Goexit in OnError.
func TestHazardGoexitHangsShutdown(t *testing.T) {
	for name, test := range map[string]struct {
		config executor.Config
		held   int
	}{
		"task":       {},
		"Around":     {config: executor.Config{Around: func(ctx context.Context, _ func(context.Context) error) error { return exit(ctx) }}},
		"caller-run": {executor.Config{WhenFull: executor.CallerRuns}, 1},
	} {
		bubble(t, name, func(t *testing.T) {
			test.config.MaxWorkers = 1
			ex := start(t, test.config)
			ex.hold(test.held)
			async(func() error { return ex.Go(background, exit) })
			ex.drain()
			ex.wantReports(executor.ErrGoexit)
		})
	}
}

func TestHazardCancelWithAFullQueue(t *testing.T) {
	rounds(t, 100, func(t *testing.T, _ int) {
		ex := start(t, executor.Config{MaxWorkers: 2, QueueSize: 5})
		ctx, cancel := context.WithCancel(background)
		g := ex.NewGroup(executor.RunAll)
		for range 7 {
			must(t, g.Go(ctx, untilCancelled))
		}
		synctest.Wait()
		cancel()
		wantGroup(t, g, executor.Counts{Failed: 2, Skipped: 5}, context.Canceled)
		ex.drain()
	})
}

func TestHazardSubmitThenStopMissesTasksOrLeaksWorkers(t *testing.T) {
	rounds(t, 600, func(t *testing.T, round int) {
		size, tasks := 1+round%2, 1+round%5
		ex := start(t, executor.Config{CoreWorkers: size, MaxWorkers: size, QueueSize: 4, Prestart: round%3 == 0})
		var ran atomic.Int32
		for range tasks {
			must(t, ex.Go(background, func(context.Context) error { ran.Add(1); return nil }))
		}
		must(t, ex.Shutdown(background))
		equal(t, "tasks run", int(ran.Load()), tasks)
	})
}

func TestHazardGroupWaitLeavesTasksRunning(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ex := start(t, executor.Config{MaxWorkers: 1, QueueSize: 1})
		g := ex.NewGroup(executor.RunAll)
		must(t, g.Go(background, sleep(time.Hour)))
		must(t, g.Go(background, never(t)))
		ctx, cancel := context.WithTimeout(background, time.Second)
		defer cancel()
		counts, err := g.Wait(ctx)
		wantErr(t, err, context.DeadlineExceeded)
		equal(t, "counts", counts, executor.Counts{Succeeded: 1, Skipped: 1})
		equal(t, "Running", ex.stats().Running, 0)
	})
}

func TestHazardHousekeepingOutlivesShutdown(t *testing.T) {
	before := runtime.NumGoroutine()
	ex := start(t, executor.Config{MaxWorkers: 4, QueueSize: 4, KeepAlive: time.Hour, QueueTimeout: time.Hour, RunTimeout: time.Hour})
	if n := runtime.NumGoroutine(); n > before {
		t.Errorf("New started %d goroutines", n-before)
	}
	for range 8 {
		ex.submit(t.Context(), ex.held)
	}
	ex.drain()
	collectUntil(t, "no goroutine remains", func() bool { return runtime.NumGoroutine() <= before })
}

func TestHazardFinishedTasksStayReachable(t *testing.T) {
	ex := start(t, executor.Config{CoreWorkers: 1, MaxWorkers: 1, QueueSize: 4, WhenFull: executor.Block})
	var payloads []weak.Pointer[payload]
	var futures []*executor.Future[int]
	for range 20 {
		p := new(payload)
		payloads = append(payloads, weak.Make(p))
		ctx := context.WithValue(background, traceKey{}, p)
		task := func(context.Context) error { p[0]++; return nil }
		must(t, ex.Go(ctx, task))
		futures = append(futures, ex.submit(background, task))
	}
	for i, p := range payloads {
		collectUntil(t, fmt.Sprint("payload ", i, " is collected"), func() bool { return p.Value() == nil })
	}
	runtime.KeepAlive(futures)
}

func TestHazardNewWorkerIsHijacked(t *testing.T) {
	rounds(t, 50, func(t *testing.T, _ int) {
		ex := start(t, executor.Config{MaxWorkers: 1000, WhenFull: executor.Block})
		var running gauge
		together(16, func(int) {
			wantErr(t, ex.Go(background, nothing), nil)
			wantErr(t, ex.Go(background, func(ctx context.Context) error { running.enter(); return ex.held(ctx) }), nil)
		})
		synctest.Wait()
		equal(t, "tasks started", running.peak, 16)
	})
}

func TestHazardCancelAtHandOff(t *testing.T) {
	rounds(t, 300, func(t *testing.T, round int) {
		ex := saturated(t, executor.Config{MaxWorkers: 1, QueueSize: round % 2, WhenFull: executor.Block})
		ctx, cancel := context.WithCancel(background)
		defer cancel()
		ran := false
		front := async(func() error { return ex.Go(ctx, func(context.Context) error { ran = true; return nil }) })
		behind := async(func() error { return ex.call(background, nothing) })
		together(2, func(i int) { []func(){cancel, ex.open}[(i+round/2)%2]() })
		must(t, <-behind)
		equal(t, "ran", ran, <-front == nil)
	})
}
