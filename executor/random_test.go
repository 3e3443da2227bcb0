//go:build go1.25

package executor_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/poolvet/poolvet/executor"
)

// TestAgainstModel takes random steps, and after each compares every task's
// fate and the executor's counts with the model's.
func TestAgainstModel(t *testing.T) {
	for seed := range uint64(150) {
		bubble(t, fmt.Sprint("seed ", seed), func(t *testing.T) {
			w := newWalk(t, rand.New(rand.NewPCG(seed, 0)))
			for range 120 {
				w.step()
				w.compare()
			}
			w.shutdown(false)
			for w.compare(); len(w.model.running)+len(w.model.guests) > 0; w.compare() {
				w.finishOne()
			}
		})
	}
}

// A walk drives an executor and a model alike.
type walk struct {
	t      *testing.T
	rand   *rand.Rand
	ex     *fixture
	model  model
	probes []*probe
}

// A probe is a real task, which records what happens to it.
type probe struct {
	want   modelTask
	cancel func()
	finish chan struct{}

	mu      sync.Mutex
	history []fate
	reason  error
}

func (p *probe) record(f fate, reason error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.history, p.reason = append(p.history, f), reason
}

func randomLimits(r *rand.Rand) executor.Limits {
	workers := 1 + r.IntN(4)
	return executor.Limits{
		CoreWorkers: r.IntN(workers + 1), MaxWorkers: workers, QueueSize: r.IntN(4) * r.IntN(5),
		KeepAlive: time.Minute, WhenFull: policies[r.IntN(len(policies))],
	}
}

func configWith(l executor.Limits) executor.Config {
	return executor.Config{CoreWorkers: l.CoreWorkers, MaxWorkers: l.MaxWorkers, QueueSize: l.QueueSize, KeepAlive: l.KeepAlive, WhenFull: l.WhenFull}
}

func newWalk(t *testing.T, r *rand.Rand) *walk {
	m := model{Limits: randomLimits(r), growFirst: r.IntN(4) == 0}
	c := configWith(m.Limits)
	c.GrowFirst = m.growFirst
	c.OnError = func(ctx context.Context, err error) { ctx.Value(traceKey{}).(*probe).record(fateDropped, err) }
	return &walk{t: t, rand: r, ex: start(t, c), model: m}
}

func (w *walk) step() {
	switch n := w.rand.IntN(200); {
	case n < 105 || len(w.probes) == 0:
		w.submit()
	case n < 160:
		w.finishOne()
	case n < 180:
		p := w.probes[max(0, len(w.probes)-1-w.rand.IntN(8))]
		p.cancel()
		w.model.cancel(&p.want, context.Canceled)
	case n < 193:
		limits := randomLimits(w.rand)
		if err := w.ex.Tune(func(l *executor.Limits) { *l = limits }); w.model.closed {
			wantErr(w.t, err, executor.ErrClosed)
		} else {
			w.model.Limits = limits
		}
	case n < 198:
		time.Sleep(time.Minute)
		w.model.retireExtraWorkers()
	default:
		w.shutdown(n%2 == 0)
	}
}

func (w *walk) submit() {
	p := &probe{want: modelTask{detached: w.rand.IntN(2) == 0}, finish: make(chan struct{})}
	try := w.rand.IntN(5) == 0
	ctx, cancel := context.WithCancel(context.WithValue(background, traceKey{}, p))
	p.cancel = cancel
	w.probes = append(w.probes, p)
	w.model.submit(&p.want, try)

	task := func(context.Context) (int, error) {
		p.record(fateRunning, nil)
		select {
		case <-p.finish:
		case <-w.ex.gate: // the test has failed
		}
		p.record(fateFinished, nil)
		return 0, nil
	}
	submit, submitDetached := executor.Submit[int], w.ex.Go
	if try {
		submit, submitDetached = executor.TrySubmit[int], w.ex.TryGo
	}
	go func() {
		var future *executor.Future[int]
		var err error
		if p.want.detached {
			err = submitDetached(ctx, func(ctx context.Context) error { _, err := task(ctx); return err })
		} else {
			future, err = submit(ctx, w.ex.Executor, task)
		}
		if err != nil {
			p.record(fateRefused, err)
		} else if future != nil && wait(future) != nil {
			p.record(fateDropped, wait(future))
		}
	}()
}

func (w *walk) finishOne() {
	var running []*probe
	for _, p := range w.probes {
		if p.want.fate == fateRunning {
			running = append(running, p)
		}
	}
	if len(running) > 0 {
		p := running[w.rand.IntN(len(running))]
		close(p.finish)
		w.model.finish(&p.want)
	}
}

func (w *walk) shutdown(now bool) {
	stop := w.ex.Shutdown
	if now {
		stop = w.ex.ShutdownNow
	}
	async(func() error { return stop(background) })
	w.model.shutdown(now)
}

// histories is what a probe has recorded by the time it meets each fate.
var histories = map[fate][]fate{
	fateRefused:  {fateRefused},
	fateDropped:  {fateDropped},
	fateRunning:  {fateRunning},
	fateFinished: {fateRunning, fateFinished},
}

func (w *walk) compare() {
	m := &w.model
	m.advance()
	synctest.Wait()
	fates := map[fate]int{}
	for i, p := range w.probes {
		fates[p.want.fate]++
		p.mu.Lock()
		if !slices.Equal(p.history, histories[p.want.fate]) || !errors.Is(p.reason, p.want.reason) {
			w.t.Errorf("task %d was %v (%v), want %v (%v)", i, p.history, p.reason, p.want.fate, p.want.reason)
		}
		p.mu.Unlock()
	}
	got := w.ex.stats()
	equal(w.t, "stats", got, executor.Stats{
		Name: got.Name, Limits: m.Limits, Closed: m.closed,
		Workers: m.workers, Idle: m.workers - len(m.running),
		Running: fates[fateRunning], Queued: fates[fateQueued], Blocked: fates[fateBlocked],
		Submitted: uint64(len(w.probes) - fates[fateRefused] - fates[fateBlocked]),
		Succeeded: uint64(fates[fateFinished]), Dropped: uint64(fates[fateDropped]),
		Rejected: m.rejected, CallerRan: got.CallerRan,
	})
	if w.t.Failed() {
		w.t.FailNow()
	}
}
