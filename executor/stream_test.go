//go:build go1.25

package executor_test

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"github.com/poolvet/poolvet/executor"
)

// seconds sleeps for its item, and fails if that is even.
func seconds(_ context.Context, n int) (int, error) {
	if time.Sleep(time.Duration(n) * time.Second); n%2 == 0 {
		return n, errBoom
	}
	return n, nil
}

func TestStream(t *testing.T) {
	bubble(t, "yields results and errors as they complete", func(t *testing.T) {
		ex := start(t, executor.Config{MaxWorkers: 3})
		var got []string
		began := time.Now()
		for n, err := range executor.Stream(background, ex.Executor, []int{9, 2, 1, 5}, seconds) {
			got = append(got, fmt.Sprint(time.Since(began), n, err))
		}
		equal(t, "results", fmt.Sprint(got), "[1s 1 <nil> 2s 2 boom 6s 5 <nil> 9s 9 <nil>]")
		ex.drain()
		ex.wantReports()
	})
	bubble(t, "no items", func(t *testing.T) {
		for n, err := range executor.Stream(background, start(t, executor.Config{MaxWorkers: 1}).Executor, nil, double) {
			t.Error("yielded", n, err)
		}
	})
	bubble(t, "runs no further ahead than MaxWorkers", func(t *testing.T) {
		ex := start(t, executor.Config{MaxWorkers: 3, QueueSize: 100})
		results := executor.Stream(background, ex.Executor, count(50), double)
		equal(t, "submitted before the loop", ex.settled().Submitted, 0)
		read := uint64(0)
		for _, err := range results {
			must(t, err)
			read++
			equal(t, "Submitted", ex.settled().Submitted, min(50, read+3))
		}
	})
	bubble(t, "cancels and waits when the loop is left", func(t *testing.T) {
		ex := start(t, executor.Config{MaxWorkers: 3})
		for _, err := range executor.Stream(background, ex.Executor, count(50), func(ctx context.Context, n int) (int, error) {
			switch n {
			case 0:
				return seconds(ctx, 1)
			case 1:
				return seconds(ctx, 2)
			}
			return 0, untilCancelled(ctx)
		}) {
			must(t, err)
			break
		}
		equal(t, "Running", ex.stats().Running, 0)
		ex.drain()
		ex.wantReports(errBoom)
	})
	for name, test := range map[string]struct {
		before, during func(ex *fixture, cancel func())
		results        int
		want           error
	}{
		"a refusal":      {before: func(ex *fixture, _ func()) { ex.hold(1) }, want: executor.ErrFull},
		"a done context": {before: func(_ *fixture, cancel func()) { cancel() }, want: context.Canceled},
		"a cancellation": {during: func(_ *fixture, cancel func()) { synctest.Wait(); cancel() }, results: 2, want: context.Canceled},
		"a shutdown":     {during: func(ex *fixture, _ func()) { ex.drain() }, results: 2, want: executor.ErrClosed},
	} {
		bubble(t, "ends with "+name, func(t *testing.T) {
			ex := start(t, executor.Config{MaxWorkers: 1})
			ctx, cancel := context.WithCancel(background)
			defer cancel()
			if test.before != nil {
				test.before(ex, cancel)
			}
			var errs []error
			for _, err := range executor.Stream(ctx, ex.Executor, count(10), napping(0)) {
				if errs = append(errs, err); err == nil {
					test.during(ex, cancel)
				}
			}
			equal(t, "pairs", len(errs), test.results+1)
			must(t, errors.Join(errs[:len(errs)-1]...))
			wantErr(t, errs[len(errs)-1], test.want)
		})
	}
}
