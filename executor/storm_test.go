//go:build go1.25

package executor_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/poolvet/poolvet/executor"
)

var stormTasks = flag.Uint64("tasks", 40_000, "accepted tasks after which TestStorm stops")

// TestStorm is TestAgainstModel without the pauses: submits, nested waits,
// cancels, resizes and shutdowns all race, so it checks invariants alone.
func TestStorm(t *testing.T) {
	var total executor.Stats
	seed := uint64(0)
	for ; total.Submitted < *stormTasks && !t.Failed(); seed++ {
		synctest.Test(t, func(t *testing.T) {
			s := runStorm(t, seed)
			total.Submitted += s.Submitted
			total.Succeeded += s.Succeeded
			total.Failed += s.Failed
			total.Dropped += s.Dropped
			total.Rejected += s.Rejected
		})
	}
	t.Logf("seeds 0 to %d: %d accepted = %d succeeded + %d failed + %d dropped; %d rejected",
		seed-1, total.Submitted, total.Succeeded, total.Failed, total.Dropped, total.Rejected)
}

type storm struct {
	ex      *fixture
	batches bool

	mu      sync.Mutex
	entries []*entry
	futures []func() // each reads one future
}

// An entry is the account of one submit.
type entry struct {
	refused, ran, dropped atomic.Int32
}

func runStorm(t *testing.T, seed uint64) executor.Stats {
	const submitters, steps = 6, 250
	r := rand.New(rand.NewPCG(seed, 0))
	c := configWith(randomLimits(r))
	c.GrowFirst, c.Prestart, c.RetireCore, c.Metrics = r.IntN(2) == 0, r.IntN(2) == 0, r.IntN(2) == 0, r.IntN(2) == 0
	c.QueueTimeout, c.RunTimeout = time.Duration(r.IntN(2))*time.Minute, time.Duration(r.IntN(2))*time.Hour
	c.SubmitTimeout = time.Duration(r.IntN(2)) * time.Second
	c.OnError = func(ctx context.Context, err error) {
		if e, ok := ctx.Value(traceKey{}).(*entry); ok { // if not, a future that is yet to be read
			e.hear(err)
		}
	}
	s := &storm{ex: start(t, c), batches: seed%2 == 0}
	stopAt := steps - r.IntN(steps/5)
	together(submitters, func(i int) {
		r := rand.New(rand.NewPCG(seed, uint64(i+1)))
		for step := range steps {
			if step == stopAt && i < 2 {
				ctx, cancel := context.WithTimeout(background, time.Second)
				_ = []func(context.Context) error{s.ex.Shutdown, s.ex.ShutdownDrop, s.ex.ShutdownNow}[r.IntN(3)](ctx) // drops are checked below
				cancel()
			}
			s.step(r)
		}
	})
	_ = s.ex.Shutdown(background) // likewise
	for _, read := range s.futures {
		read()
	}
	return s.check(fmt.Sprint("seed ", seed, ": "))
}

func (s *storm) step(r *rand.Rand) {
	switch n := r.IntN(100); {
	case n < 3:
		limits := randomLimits(r)
		limits.QueueSize *= 1 + 20*r.IntN(2)
		if err := s.ex.Tune(func(l *executor.Limits) { *l = limits }); err != nil {
			wantErr(s.ex.t, err, executor.ErrClosed)
		}
	case n < 6:
		s.ex.stats()
	case n < 7:
		time.Sleep(time.Minute)
	case n < 20:
		ctx, cancel := context.WithCancel(background)
		switch r.IntN(3) {
		case 0:
			go cancel() // not a timer of zero: see notYetDue
		case 1:
			time.AfterFunc(time.Second, cancel)
		default:
			cancel()
			ctx, cancel = context.WithTimeout(background, 1500*time.Millisecond)
			s.ex.t.Cleanup(cancel)
		}
		s.submit(ctx, r.Uint64(), false)
	default:
		s.submit(background, r.Uint64(), false)
	}
}

func (s *storm) newEntry() *entry {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.entries = append(s.entries, new(entry))
	return s.entries[len(s.entries)-1]
}

// batch runs a Map, a Stream or a limited group. They do not say which of their
// tasks were dropped, so only those that run have an entry.
func (s *storm) batch(ctx context.Context, r *rand.Rand) {
	seeds := make([]uint64, 1+r.IntN(8))
	for i := range seeds {
		seeds[i] = r.Uint64()
	}
	item := func(ctx context.Context, seed uint64) (int, error) {
		s.newEntry().ran.Add(1)
		return 0, s.act(ctx, int(seed%80), seed)
	}
	ctx = context.WithValue(ctx, traceKey{}, nil)
	switch r.IntN(3) {
	case 0:
		_, _ = executor.Map(ctx, s.ex.Executor, seeds, item) // any outcome is allowed
	case 1:
		for _, err := range executor.Stream(ctx, s.ex.Executor, seeds, item) {
			if err != nil || r.IntN(8) == 0 {
				break
			}
		}
	default:
		g := s.ex.NewGroup(r.IntN(2) == 0)
		g.SetLimit(r.IntN(3))
		for _, seed := range seeds {
			_ = g.Go(ctx, func(ctx context.Context) error { _, err := item(ctx, seed); return err }) // likewise
		}
		_, _ = g.Wait(ctx)
	}
}

// submit adds one task, whose kind and behaviour follow from seed.
func (s *storm) submit(ctx context.Context, seed uint64, nested bool) {
	r := rand.New(rand.NewPCG(seed, 0))
	if s.batches && r.IntN(8) == 0 {
		s.batch(ctx, r)
		return
	}
	e, action, childSeed := s.newEntry(), r.IntN(40), r.Uint64()
	ctx = context.WithValue(ctx, traceKey{}, e)
	task := func(ctx context.Context) error {
		e.ran.Add(1)
		return s.act(ctx, action, childSeed)
	}

	var err error
	switch kind := r.IntN(10); {
	case kind < 5:
		err = s.ex.Go(ctx, task)
	case kind < 6:
		err = s.ex.TryGo(ctx, task)
	case kind < 7:
		g := s.ex.NewGroup(executor.CancelOnError)
		err = g.Go(ctx, task)
		if counts, _ := g.Wait(ctx); err == nil {
			e.dropped.Add(int32(counts.Skipped))
		}
	default:
		var future *executor.Future[int]
		future, err = executor.Submit(ctx, s.ex.Executor, func(ctx context.Context) (int, error) { return 0, task(ctx) })
		if err == nil {
			s.mu.Lock()
			s.futures = append(s.futures, func() { e.hear(wait(future)) })
			s.mu.Unlock()
			if nested {
				_, _ = future.Wait(ctx) // read again at the end
			}
		}
	}
	if err != nil {
		e.refused.Add(1)
	}
}

func (s *storm) act(ctx context.Context, action int, seed uint64) error {
	switch action {
	case 0:
		return errBoom
	case 1:
		if seed%8 == 0 {
			panic(errBoom)
		}
	case 2, 3:
		runtime.Gosched()
	case 4:
		time.Sleep(time.Second)
	case 5, 6, 7, 8:
		s.submit(ctx, seed, true)
	case 9:
		together(2, func(i int) { s.submit(ctx, seed+uint64(i), true) })
	}
	return nil
}

// hear counts an error that says the task was dropped.
func (e *entry) hear(err error) {
	if err != nil && !errors.Is(err, errBoom) {
		e.dropped.Add(1)
	}
}

func (s *storm) check(prefix string) executor.Stats {
	var ran, dropped uint64
	for _, e := range s.entries {
		if e.refused.Load()+e.ran.Load()+e.dropped.Load() != 1 {
			s.ex.t.Errorf("%sa task was refused %d, ran %d and was dropped %d times", prefix, e.refused.Load(), e.ran.Load(), e.dropped.Load())
		}
		ran += uint64(e.ran.Load())
		dropped += uint64(e.dropped.Load())
	}
	stats := s.ex.stats()
	equal(s.ex.t, prefix+"Succeeded + Failed", stats.Succeeded+stats.Failed, ran)
	if !s.batches {
		equal(s.ex.t, prefix+"Dropped", stats.Dropped, dropped)
	}
	return stats
}
