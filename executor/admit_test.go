//go:build go1.25

package executor_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/poolvet/poolvet/executor"
)

// placement submits n tasks that do not finish, and returns where each went:
// W to a worker, Q to the queue, R rejected.
func placement(t *testing.T, c executor.Config, n int) string {
	ex := start(t, c)
	var places string
	for range n {
		var started atomic.Bool
		err := ex.Go(background, func(ctx context.Context) error {
			started.Store(true)
			return ex.held(ctx)
		})
		synctest.Wait()
		switch {
		case errors.Is(err, executor.ErrFull):
			places += "R"
		case started.Load():
			places += "W"
		default:
			places += "Q"
		}
	}
	s := ex.stats()
	equal(t, "Running", s.Running, strings.Count(places, "W"))
	equal(t, "Queued", s.Queued, strings.Count(places, "Q"))
	equal(t, "Rejected", int(s.Rejected), strings.Count(places, "R"))
	return places
}

func TestAdmissionMatchesJDK(t *testing.T) {
	table, err := os.ReadFile("testdata/jdk-admission.tsv")
	must(t, err)
	rows := strings.Split(strings.TrimSpace(string(table)), "\n")[1:]
	equal(t, "rows", len(rows), 38)
	for _, row := range rows {
		var c executor.Config
		var want string
		_, err := fmt.Sscan(row, &c.CoreWorkers, &c.MaxWorkers, &c.QueueSize, &want)
		must(t, err)
		for _, c.Prestart = range []bool{false, true} {
			bubble(t, fmt.Sprint(row, " prestart ", c.Prestart), func(t *testing.T) {
				equal(t, "placement", placement(t, c, len(want)), want)
			})
		}
	}
}

func TestGrowthOrder(t *testing.T) {
	for want, c := range map[string]executor.Config{
		"WWQQQQWWWWR": {CoreWorkers: 2, MaxWorkers: 6, QueueSize: 4},
		"WWWWWWQQQQR": {CoreWorkers: 2, MaxWorkers: 6, QueueSize: 4, GrowFirst: true},
		"WWWQQR":      {MaxWorkers: 3, QueueSize: 2},
		"WWR":         {MaxWorkers: 2},
	} {
		bubble(t, want, func(t *testing.T) { equal(t, "placement", placement(t, c, len(want)), want) })
	}
}

func TestNeverRejectsWhileAWorkerIsIdle(t *testing.T) {
	bubble(t, "straight after a future resolves", func(t *testing.T) {
		ex := start(t, executor.Config{MaxWorkers: 1})
		for range 2000 {
			must(t, ex.call(background, nothing))
		}
	})
	bubble(t, "a burst reaches workers that are yet to wake", func(t *testing.T) {
		ex := start(t, executor.Config{CoreWorkers: 50, MaxWorkers: 50, Prestart: true})
		var running gauge
		for range 50 {
			must(t, ex.Go(background, func(ctx context.Context) error {
				running.enter()
				return ex.held(ctx)
			}))
		}
		wantErr(t, ex.Go(background, nothing), executor.ErrFull)
		synctest.Wait()
		equal(t, "tasks started", running.peak, 50)
	})
}

func TestOneWorkerKeepsOrder(t *testing.T) {
	ex := start(t, executor.Config{MaxWorkers: 1, QueueSize: 20, WhenFull: executor.Block})
	next := 0
	for i := range 5000 {
		must(t, ex.Go(background, func(context.Context) error {
			equal(t, "task", i, next)
			next = i + 1
			return nil
		}))
	}
	ex.drain()
	equal(t, "tasks run", next, 5000)
}

func TestWorkerLifetime(t *testing.T) {
	for name, test := range map[string]struct {
		config         executor.Config
		initial, final int
		keepAlive      time.Duration
	}{
		"extra workers retire": {executor.Config{CoreWorkers: 2, KeepAlive: time.Second}, 0, 2, time.Second},
		"core workers may too": {executor.Config{CoreWorkers: 2, KeepAlive: time.Second, RetireCore: true}, 0, 0, time.Second},
		"prestarted":           {executor.Config{CoreWorkers: 3, KeepAlive: time.Hour, Prestart: true}, 3, 3, time.Hour},
		"default keep-alive":   {executor.Config{}, 0, 0, time.Minute},
	} {
		bubble(t, name, func(t *testing.T) {
			test.config.MaxWorkers = 5
			ex := start(t, test.config)
			equal(t, "workers at first", ex.settled().Workers, test.initial)
			ex.hold(5)
			ex.open()
			time.Sleep(test.keepAlive - 1)
			equal(t, "idle just before the keep-alive", ex.settled().Idle, 5)
			time.Sleep(time.Nanosecond)
			equal(t, "workers at the keep-alive", ex.settled().Workers, test.final)
		})
	}
	bubble(t, "a trickle keeps one worker, not all", func(t *testing.T) {
		ex := start(t, executor.Config{MaxWorkers: 5, KeepAlive: time.Second})
		ex.hold(5)
		ex.open()
		for range 20 {
			time.Sleep(110 * time.Millisecond)
			must(t, ex.call(background, nothing))
		}
		equal(t, "workers", ex.settled().Workers, 1)
	})
}

// Fake time passes only while every goroutine is blocked, and a ticker would
// take billions of steps to cover a century.
func TestIdleExecutorDoesNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ex := start(t, executor.Config{CoreWorkers: 2, MaxWorkers: 4, QueueSize: 4, KeepAlive: time.Millisecond, QueueTimeout: time.Millisecond})
		ex.hold(8)
		ex.open()
		time.Sleep(100 * 365 * 24 * time.Hour)
		equal(t, "Idle", ex.stats().Idle, 2)
	})
}

// Long queues take paths of their own: growing, pausing and giving memory back.
func TestLongQueue(t *testing.T) {
	const tasks = 20_000
	for _, size := range []int{1024, tasks} {
		bubble(t, fmt.Sprint(size), func(t *testing.T) {
			ex := start(t, executor.Config{MaxWorkers: 4, QueueSize: size, WhenFull: executor.Block})
			ex.hold(4)
			time.AfterFunc(time.Second, ex.open)
			runs := make([]int, tasks)
			for range 2 {
				together(4, func(first int) {
					for i := first; i < tasks; i += 4 {
						wantErr(t, ex.Go(background, func(context.Context) error { runs[i]++; return nil }), nil)
					}
				})
				time.Sleep(time.Second)
				synctest.Wait()
			}
			equal(t, "fewest and most runs", [2]int{slices.Min(runs), slices.Max(runs)}, [2]int{2, 2})
		})
	}
}
