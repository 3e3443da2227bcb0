//go:build go1.25

package executor_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync/atomic"
	"testing"
	"time"

	"github.com/poolvet/poolvet/executor"
)

// TestFamiliesKeepTheBounds grows random trees of tasks, which start their parts
// in every way there is, and checks the bounds that the package states. Outsiders
// keep the queue full, and a graceful shutdown comes part way.
func TestFamiliesKeepTheBounds(t *testing.T) {
	for seed := range uint64(120) {
		bubble(t, fmt.Sprint("seed ", seed), func(t *testing.T) {
			r := rand.New(rand.NewPCG(seed, 0))
			c := configWith(randomLimits(r))
			c.QueueTimeout = time.Duration(r.IntN(2)) * 5 * time.Millisecond
			if c.WhenFull == executor.CallerRuns { // which is outside the bounds
				c.WhenFull = executor.Reject
			}
			f := &family{
				ex: start(t, c), other: start(t, executor.Config{MaxWorkers: 1000}),
				config: c, depth: 2 + r.IntN(3), impatient: seed%2 == 0,
			}
			together(9, func(i int) {
				r := rand.New(rand.NewPCG(seed, uint64(i+1)))
				if i == 0 {
					time.Sleep(time.Duration(r.IntN(100)) * time.Millisecond)
					wantErr(t, f.ex.Shutdown(background), nil)
				}
				for range 4 {
					time.Sleep(time.Duration(r.IntN(10)) * time.Millisecond)
					_ = f.ex.Go(background, f.member(1, r.Uint64())) // a root may be refused
				}
			})
			equal(t, "parts that never ran", f.owed.Load(), 0)
			if f.begun.peak > c.MaxWorkers*f.depth {
				t.Errorf("%d tasks had begun, with %d workers and a depth of %d", f.begun.peak, c.MaxWorkers, f.depth)
			}
		})
	}
}

type family struct {
	ex, other *fixture
	config    executor.Config
	depth     int
	impatient bool // some waits time out

	begun, working gauge
	beside         gauge        // parts still under way whose wait has timed out
	owed           atomic.Int32 // parts submitted and not yet run
}

func (f *family) member(level int, seed uint64) func(context.Context) error {
	return func(ctx context.Context) error {
		f.begun.enter()
		defer f.begun.leave()
		r := rand.New(rand.NewPCG(seed, 0))
		f.work(r)
		for n := r.IntN(3); n > 0 && level < f.depth; n-- {
			wantErr(f.ex.t, f.startParts(ctx, r, level+1), nil)
			f.work(r)
		}
		return nil
	}
}

func (f *family) work(r *rand.Rand) {
	f.working.enter()
	defer f.working.leave()
	// Nanoseconds keep a check from sharing its instant with an end or a timeout.
	time.Sleep(time.Duration(1 + r.IntN(1e6)))
	if n, limit := f.working.level(), f.config.MaxWorkers+f.beside.level(); n > limit {
		f.ex.t.Errorf("%d tasks work at once, want at most %d", n, limit)
	}
	if n, limit := f.ex.stats().Queued, f.config.QueueSize+f.config.MaxWorkers*f.depth; n > limit {
		f.ex.t.Errorf("%d tasks are queued, want at most %d", n, limit)
	}
	time.Sleep(time.Duration(1 + r.IntN(1e6)))
}

// parts returns a task that is to be run n times.
func (f *family) parts(n int32, level int, seed uint64) func(context.Context) error {
	f.owed.Add(n)
	return func(ctx context.Context) error {
		f.owed.Add(-1)
		return f.member(level, seed)(ctx)
	}
}

func (f *family) startParts(ctx context.Context, r *rand.Rand, level int) error {
	switch kind := r.IntN(10); {
	case kind < 2: // never awaited
		n := 1 + r.IntN(3)
		if r.IntN(4) == 0 { // many, which start no more
			n, level = 20, f.depth
		}
		for range n {
			f.ex.submit(ctx, f.parts(1, level, r.Uint64()))
		}
		return nil
	case kind < 3:
		part := f.parts(1, level, r.Uint64())
		return f.other.call(ctx, func(ctx context.Context) error { return f.ex.call(ctx, part) })
	case kind < 4:
		return f.workBetweenParts(ctx, r, level)
	case kind < 6 && f.impatient:
		return f.waitBriefly(ctx, time.Duration(1+r.IntN(3e6)), f.parts(1, level, r.Uint64()))
	}
	// Not "derived context", whose end would cancel the parts that are left behind.
	ways := []string{"futures", "group", "limited group", "Map", "Stream"}
	return waysToWait[ways[r.IntN(len(ways))]](ctx, f.ex, f.parts(2, level, r.Uint64()))
}

// workBetweenParts goes on while some of a batch's tasks are still running.
func (f *family) workBetweenParts(ctx context.Context, r *rand.Rand, level int) (all error) {
	parts := []func(context.Context) error{f.parts(1, level, r.Uint64()), f.parts(1, f.depth, r.Uint64()), f.parts(1, f.depth, r.Uint64())}
	if r.IntN(2) == 0 {
		for _, err := range executor.Stream(ctx, f.ex.Executor, count(len(parts)), func(ctx context.Context, i int) (int, error) { return 0, parts[i](ctx) }) {
			all = errors.Join(all, err)
			f.work(r)
		}
		return all
	}
	g := f.ex.NewGroup(executor.RunAll)
	g.SetLimit(2)
	for _, part := range parts {
		all = errors.Join(all, g.Go(ctx, part))
		f.work(r)
	}
	_, err := g.Wait(ctx)
	return errors.Join(all, err)
}

func (f *family) waitBriefly(ctx context.Context, patience time.Duration, part func(context.Context) error) error {
	var parties atomic.Int32 // the second to finish, of wait and part, knows the outcome
	future := f.ex.submit(ctx, func(ctx context.Context) error {
		err := part(ctx)
		if parties.Add(1) == 2 {
			f.beside.leave()
		}
		return err
	})
	brief, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	_, err := future.Wait(brief)
	if parties.Add(1) == 1 {
		f.beside.enter()
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return nil
	}
	return err
}
