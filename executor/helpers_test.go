//go:build go1.25

package executor_test

import (
	"context"
	"errors"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/poolvet/poolvet/executor"
)

var (
	background = context.Background()
	errBoom    = errors.New("boom")
	policies   = []executor.Policy{executor.Reject, executor.Block, executor.CallerRuns, executor.Discard, executor.DiscardOldest}
)

func nothing(context.Context) error       { return nil }
func fail(context.Context) error          { return errBoom }
func answer(context.Context) (int, error) { return 42, nil }

// bubble runs a subtest under synctest, where a deadlock or a goroutine that
// outlives the test is a failure.
func bubble(t *testing.T, name string, test func(*testing.T)) {
	t.Run(name, func(t *testing.T) { synctest.Test(t, test) })
}

// A fixture is an executor that is drained and checked when its test ends.
type fixture struct {
	*executor.Executor
	t    *testing.T
	gate chan struct{}
	open func() // lets the held tasks return

	mu       sync.Mutex
	reported []error
}

func start(t *testing.T, c executor.Config) *fixture {
	t.Helper()
	f := &fixture{t: t, gate: make(chan struct{})}
	f.open = sync.OnceFunc(func() { close(f.gate) })
	c.Name = "test"
	if c.OnError == nil {
		c.OnError = func(_ context.Context, err error) {
			f.mu.Lock()
			defer f.mu.Unlock()
			f.reported = append(f.reported, err)
		}
	}
	var err error
	f.Executor, err = executor.New(c)
	must(t, err)
	t.Cleanup(func() {
		f.open()
		_ = f.Shutdown(background) // fails if the test dropped tasks
		if s := f.stats(); s.Workers+s.Running+s.Queued+s.Lent+s.Blocked != 0 {
			t.Errorf("left after shutdown: %+v", s)
		}
	})
	return f
}

// held is a task that runs until the gate opens.
func (f *fixture) held(context.Context) error {
	<-f.gate
	return nil
}

// hold submits n held tasks.
func (f *fixture) hold(n int) {
	f.t.Helper()
	for range n {
		must(f.t, f.TryGo(background, f.held))
	}
}

// drain lets every task finish and shuts down.
func (f *fixture) drain() {
	f.t.Helper()
	f.open()
	must(f.t, f.Shutdown(background))
}

// stats returns a snapshot, having checked that it adds up.
func (f *fixture) stats() executor.Stats {
	f.t.Helper()
	s := f.Stats()
	if s.Submitted != uint64(s.Queued+s.Running)+s.Succeeded+s.Failed+s.Dropped ||
		min(s.Workers, s.Idle, s.Running, s.Lent, s.Queued, s.Blocked) < 0 {
		f.t.Errorf("snapshot does not add up: %+v", s)
	}
	return s
}

// settled is stats once every goroutine of the bubble is blocked.
func (f *fixture) settled() executor.Stats {
	f.t.Helper()
	synctest.Wait()
	return f.stats()
}

func (f *fixture) reports() []error {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.Clone(f.reported)
}

func (f *fixture) wantReports(want ...error) {
	f.t.Helper()
	if got := f.reports(); !slices.EqualFunc(got, want, errors.Is) {
		f.t.Errorf("OnError received %v, want %v", got, want)
	}
}

func (f *fixture) submit(ctx context.Context, task func(context.Context) error) *executor.Future[int] {
	f.t.Helper()
	future, err := executor.Submit(ctx, f.Executor, func(ctx context.Context) (int, error) { return 0, task(ctx) })
	must(f.t, err)
	return future
}

// call submits task and waits for it.
func (f *fixture) call(ctx context.Context, task func(context.Context) error) error {
	future, err := executor.Submit(ctx, f.Executor, func(ctx context.Context) (int, error) { return 0, task(ctx) })
	if err == nil {
		_, err = future.Wait(ctx)
	}
	return err
}

// async runs fn on a goroutine until it blocks, and returns where its result will be.
func async(fn func() error) <-chan error {
	result := make(chan error, 1)
	go func() { result <- fn() }()
	synctest.Wait()
	return result
}

func wait(f *executor.Future[int]) error {
	_, err := f.Wait(background)
	return err
}

func untilCancelled(ctx context.Context) error {
	<-ctx.Done()
	return ctx.Err()
}

// A gauge tracks how many goroutines are between enter and leave.
type gauge struct {
	mu        sync.Mutex
	now, peak int
}

func (g *gauge) enter() { g.add(1) }
func (g *gauge) leave() { g.add(-1) }

func (g *gauge) during(d time.Duration) {
	g.enter()
	defer g.leave()
	time.Sleep(d)
}

func (g *gauge) level() int {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.now
}

func (g *gauge) add(n int) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.now += n
	g.peak = max(g.peak, g.now)
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantErr(t testing.TB, got, want error) {
	t.Helper()
	if !errors.Is(got, want) {
		t.Errorf("got error %v, want %v", got, want)
	}
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}

// never returns a task that must not run.
func never(t *testing.T) func(context.Context) error {
	return func(context.Context) error {
		t.Error("a refused or dropped task ran")
		return nil
	}
}

func wantGroup(t *testing.T, g *executor.Group, counts executor.Counts, want error) {
	t.Helper()
	got, err := g.Wait(background)
	equal(t, "counts", got, counts)
	wantErr(t, err, want)
}

// together runs n copies of fn at once and waits for them.
func together(n int, fn func(i int)) {
	var wg sync.WaitGroup
	begin := make(chan struct{})
	for i := range n {
		wg.Go(func() {
			<-begin
			fn(i)
		})
	}
	close(begin)
	wg.Wait()
}
