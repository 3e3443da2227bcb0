//go:build go1.25

package executor_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"
)

// The contexts, errors and hooks here call the executor from every method. If it
// called any of them with its lock held, the test would hang.

type nosyContext struct {
	context.Context
	pry  func()
	done <-chan struct{}
}

func (c nosyContext) Deadline() (time.Time, bool) { c.pry(); return c.Context.Deadline() }
func (c nosyContext) Done() <-chan struct{}       { c.pry(); return c.done }
func (c nosyContext) Err() error                  { c.pry(); return c.Context.Err() }
func (c nosyContext) Value(key any) any           { c.pry(); return c.Context.Value(key) }

type nosyError struct{ pry func() }

func (e nosyError) Error() string { e.pry(); return "nosy" }
func (e nosyError) Is(error) bool { e.pry(); return false }
func (e nosyError) Unwrap() error { e.pry(); return nil }

func TestNoUserCodeRunsUnderTheLock(t *testing.T) {
	for seed := range uint64(60) {
		bubble(t, fmt.Sprint("seed ", seed), func(t *testing.T) {
			r := rand.New(rand.NewPCG(seed, 0))
			var ex *fixture
			pry := func() { ex.stats() }
			c := configWith(randomLimits(r))
			c.QueueTimeout, c.RunTimeout = time.Duration(r.IntN(2))*time.Second, time.Duration(r.IntN(2))*time.Second
			c.OnError = func(context.Context, error) { pry() }
			c.OnReject = func(context.Context, func()) error { pry(); return nosyError{pry} }
			c.Around = func(ctx context.Context, task func(context.Context) error) error { pry(); return task(ctx) }
			ex = start(t, c)

			nosy := func(parent context.Context, d time.Duration) context.Context {
				ctx, cancel := context.WithTimeout(parent, d)
				t.Cleanup(cancel)
				if seed%2 == 0 {
					return nosyContext{ctx, pry, ctx.Done()}
				}
				done := make(chan struct{}) // which package context has to follow by goroutine
				context.AfterFunc(ctx, func() { close(done) })
				return nosyContext{ctx, pry, done}
			}
			leaf := func(context.Context) error { time.Sleep(time.Second); return nosyError{pry} }
			together(12, func(i int) {
				both := waysToWait[wayNames[i%len(wayNames)]]
				ctx := nosy(background, time.Duration(1+i)*500*time.Millisecond)
				if i == 11 {
					time.Sleep(3 * time.Second)
					_ = ex.Shutdown(ctx) // every outcome is allowed
				}
				_ = errors.Join(ex.Go(ctx, leaf), both(ctx, ex, func(ctx context.Context) error {
					return both(nosy(ctx, 1500*time.Millisecond), ex, leaf)
				}))
			})
			if ex.stats().Submitted == 0 {
				t.Error("no task was accepted")
			}
		})
	}
}
