//go:build go1.25

package executor_test

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/poolvet/poolvet/executor"
)

// A journal records the order of events, each with its time in seconds.
type journal struct {
	began   time.Time
	mu      sync.Mutex
	entries []string
}

func newJournal() *journal { return &journal{began: time.Now()} }

func (j *journal) note(event string) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.entries = append(j.entries, fmt.Sprint(event, "@", time.Since(j.began).Seconds()))
}

// task notes its start and takes some seconds.
func (j *journal) task(name string, seconds time.Duration) func(context.Context) error {
	return func(context.Context) error {
		j.note(name)
		time.Sleep(seconds * time.Second)
		return nil
	}
}

func TestWaitsThatCrossTwoExecutors(t *testing.T) {
	pair := func(t *testing.T) (a, b *fixture) {
		return start(t, executor.Config{MaxWorkers: 1}), start(t, executor.Config{MaxWorkers: 1, QueueSize: 1})
	}
	for name, delays := range map[string][2]time.Duration{"the outer wait first": {0, time.Second}, "the inner wait first": {time.Second, 0}} {
		bubble(t, name, func(t *testing.T) {
			a, b := pair(t)
			wantErr(t, a.call(background, func(ctx context.Context) error {
				middle := b.submit(ctx, func(ctx context.Context) error {
					time.Sleep(delays[1])
					return a.call(ctx, fail)
				})
				time.Sleep(delays[0])
				_, err := middle.Wait(ctx)
				return err
			}), errBoom)
		})
	}
	for name, both := range waysToWait {
		bubble(t, "back and forth, through a shutdown, by "+name, func(t *testing.T) {
			a, b := pair(t)
			var leaves gauge
			var bounce func(level int) func(context.Context) error
			bounce = func(level int) func(context.Context) error {
				return func(ctx context.Context) error {
					if level == 6 {
						leaves.during(time.Second)
						return nil
					}
					return both(ctx, []*fixture{b, a}[level%2], bounce(level+1))
				}
			}
			root := a.submit(background, bounce(0))
			a.drain()
			must(t, wait(root))
			equal(t, "leaves at once", leaves.peak, 1)
			equal(t, "Succeeded", a.stats().Succeeded+b.stats().Succeeded, 127)
		})
	}
	bubble(t, "Go cuts the ancestry", func(t *testing.T) {
		a, b := pair(t)
		result := make(chan error)
		wantErr(t, a.call(background, func(ctx context.Context) error {
			must(t, b.Go(ctx, func(ctx context.Context) error {
				result <- b.call(ctx, func(ctx context.Context) error { return a.call(ctx, never(t)) })
				return nil
			}))
			return <-result
		}), executor.ErrFull)
	})
}

func TestPartsAreNeverShed(t *testing.T) {
	for _, policy := range policies {
		bubble(t, policy.String(), func(t *testing.T) {
			ex := start(t, executor.Config{MaxWorkers: 1, QueueSize: 1, WhenFull: policy, QueueTimeout: time.Second})
			var parts []*executor.Future[int]
			parent := ex.submit(background, func(ctx context.Context) error {
				for range 4 {
					parts = append(parts, ex.submit(ctx, sleep(time.Minute)))
					time.Sleep(time.Minute)
				}
				return nil
			})
			synctest.Wait()
			async(func() error { return ex.Go(background, nothing) }) // would discard the oldest
			ex.drain()
			for _, f := range append(parts, parent) {
				must(t, wait(f))
			}
		})
	}
	bubble(t, "though TrySubmit takes no reserve", func(t *testing.T) {
		ex := start(t, executor.Config{MaxWorkers: 1})
		wantErr(t, ex.call(background, func(ctx context.Context) error {
			_, err := executor.TrySubmit(ctx, ex.Executor, answer)
			return err
		}), executor.ErrFull)
	})
}

func TestParentStalledOnItsReserve(t *testing.T) {
	bubble(t, "goes on when the reserve ends", func(t *testing.T) {
		ex, j := start(t, executor.Config{MaxWorkers: 1}), newJournal()
		ex.submit(background, func(ctx context.Context) error {
			for _, name := range []string{"a", "b", "c"} {
				ex.submit(ctx, j.task(name, 1))
				j.note("added")
				equal(t, "Queued", ex.stats().Queued, 1)
			}
			return nil
		})
		ex.drain()
		equal(t, "order", fmt.Sprint(j.entries), "[added@0 a@0 added@1 b@1 added@2 c@2]")
	})
	bubble(t, "or takes its turn with the queue", func(t *testing.T) {
		ex, j := start(t, executor.Config{MaxWorkers: 2, QueueSize: 2}), newJournal()
		must(t, ex.Go(background, sleep(time.Second)))
		ex.submit(background, func(ctx context.Context) error {
			wantErr(t, errors.Join(ex.Go(background, j.task("first", 1)), ex.Go(background, j.task("second", 1))), nil)
			ex.submit(ctx, ex.held)
			ex.submit(ctx, nothing)
			return j.task("parent", 1)(ctx)
		})
		time.Sleep(1500 * time.Millisecond)
		must(t, ex.Go(background, j.task("later", 1)))
		time.Sleep(time.Minute)
		ex.drain()
		equal(t, "order", fmt.Sprint(j.entries), "[first@1 second@2 parent@3 later@4]")
	})
	bubble(t, "or gives up with its context", func(t *testing.T) {
		ex := start(t, executor.Config{MaxWorkers: 1})
		wantErr(t, ex.call(background, func(ctx context.Context) error {
			ex.submit(ctx, ex.held)
			ctx, cancel := context.WithTimeout(ctx, time.Second)
			defer cancel()
			return ex.call(ctx, never(t))
		}), context.DeadlineExceeded)
	})
	bubble(t, "or, for Go, at SubmitTimeout", func(t *testing.T) {
		ex := start(t, executor.Config{MaxWorkers: 1, WhenFull: executor.Block, SubmitTimeout: time.Second})
		wantErr(t, ex.call(background, func(ctx context.Context) error {
			wantErr(t, ex.Go(ctx, ex.held), nil)
			return ex.Go(ctx, never(t))
		}), executor.ErrFull)
		equal(t, "Rejected", ex.stats().Rejected, 1)
	})
	bubble(t, "or becomes an outsider if its task ends", func(t *testing.T) {
		ex, result := start(t, executor.Config{MaxWorkers: 1}), make(chan error)
		must(t, ex.call(background, func(ctx context.Context) error {
			ex.submit(ctx, ex.held)
			go func() { result <- ex.call(ctx, never(t)) }()
			time.Sleep(time.Second)
			return nil
		}))
		wantErr(t, <-result, executor.ErrFull)
	})
	bubble(t, "is not the borrower that passes its context", func(t *testing.T) {
		ex := start(t, executor.Config{MaxWorkers: 1})
		must(t, ex.call(background, func(outer context.Context) error {
			return ex.call(outer, func(context.Context) error {
				for range 3 {
					ex.submit(outer, nothing)
				}
				return nil
			})
		}))
	})
}

func TestReserveLeftBehindByABorrowerPassesToItsLender(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ex, j := start(t, executor.Config{MaxWorkers: 1}), newJournal()
		ex.submit(background, func(ctx context.Context) error {
			for range 3 {
				wantErr(t, ex.call(ctx, func(ctx context.Context) error {
					ex.submit(ctx, j.task("leftover", 1))
					return j.task("borrower", 1)(ctx)
				}), nil)
				equal(t, "Queued", ex.stats().Queued, 1)
			}
			return nil
		})
		ex.drain()
		equal(t, "order", fmt.Sprint(j.entries), "[borrower@0 leftover@1 borrower@2 leftover@3 borrower@4 leftover@5]")
	})
}

func TestPartsDoNotLengthenAQueueThatHasBeenShrunk(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ex := start(t, executor.Config{MaxWorkers: 1, QueueSize: 5})
		must(t, ex.call(background, func(ctx context.Context) error {
			ex.hold(5)
			err := ex.Tune(func(l *executor.Limits) { l.QueueSize = 1 })
			ex.submit(ctx, nothing)
			equal(t, "Queued", ex.stats().Queued, 5)
			return err
		}))
	})
}

func TestLenderWhoseWaitTimedOut(t *testing.T) {
	giveUp := func(ctx context.Context, f *executor.Future[int]) {
		ctx, cancel := context.WithTimeout(ctx, time.Second)
		defer cancel()
		_, _ = f.Wait(ctx) // times out
	}
	bubble(t, "takes the next free place", func(t *testing.T) {
		ex, j := start(t, executor.Config{MaxWorkers: 2, QueueSize: 2}), newJournal()
		must(t, ex.Go(background, sleep(2*time.Second)))
		ex.submit(background, func(ctx context.Context) error {
			wantErr(t, ex.Go(background, j.task("queued", 1)), nil)
			giveUp(ctx, ex.submit(ctx, j.task("borrower", 10)))
			return j.task("lender", 4)(ctx)
		})
		time.Sleep(time.Minute)
		ex.drain()
		equal(t, "order", fmt.Sprint(j.entries), "[borrower@0 lender@1 queued@5]")
	})
	bubble(t, "cannot lend again until it has one", func(t *testing.T) {
		ex := start(t, executor.Config{MaxWorkers: 1, QueueSize: 100})
		must(t, ex.call(background, func(ctx context.Context) error {
			for range 20 {
				giveUp(ctx, ex.submit(ctx, ex.held))
			}
			equal(t, "Running", ex.stats().Running, 2)
			return nil
		}))
	})
}

func TestWaiterLendsToAGroupsBlockedSubmit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ex := start(t, executor.Config{MaxWorkers: 1, WhenFull: executor.Block})
		g := ex.NewGroup(executor.RunAll)
		waiter := ex.submit(background, func(ctx context.Context) error {
			time.Sleep(time.Second)
			_, err := g.Wait(ctx)
			return err
		})
		must(t, g.Go(background, fail))
		wantErr(t, wait(waiter), errBoom)
	})
}
