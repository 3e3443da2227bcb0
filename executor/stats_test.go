//go:build go1.25

package executor_test

import (
	"context"
	"fmt"
	"math"
	"runtime/pprof"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/poolvet/poolvet/executor"
)

func sleep(d time.Duration) func(context.Context) error {
	return func(context.Context) error {
		time.Sleep(d)
		return nil
	}
}

func TestMetrics(t *testing.T) {
	for _, metrics := range []bool{false, true} {
		bubble(t, fmt.Sprint(metrics), func(t *testing.T) {
			ex := start(t, executor.Config{MaxWorkers: 1, QueueSize: 3, Metrics: metrics,
				OnError: func(context.Context, error) { time.Sleep(8 * time.Second) }})
			for _, task := range []func(context.Context) error{sleep(time.Second), sleep(2 * time.Second), fail, nothing} {
				must(t, ex.Go(background, task))
			}
			ex.drain()
			s := ex.stats()
			if !metrics {
				equal(t, "histograms", [2]executor.Histogram{s.RunTime, s.QueueWait}, [2]executor.Histogram{})
				return
			}
			equal(t, "counts", [2]uint64{s.RunTime.Count, s.QueueWait.Count}, [2]uint64{4, 4})
			equal(t, "seconds run", math.Round(s.RunTime.Seconds), 3)
			equal(t, "seconds queued", math.Round(s.QueueWait.Seconds), 0+1+3+11)
		})
	}
}

func TestHistogram(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ex := start(t, executor.Config{MaxWorkers: 1, Metrics: true})
		equal(t, "median of nothing", ex.stats().RunTime.Quantile(0.5), 0)
		for _, d := range []time.Duration{0, time.Microsecond, time.Microsecond + 1, 4 * time.Microsecond, time.Hour} {
			must(t, ex.call(background, sleep(d)))
		}
		h := ex.stats().RunTime
		var got []string
		for bound, total := range h.Buckets() {
			if got = append(got, fmt.Sprint(bound, total)); len(got) == 4 {
				break
			}
		}
		equal(t, "buckets", strings.Join(got, ", "), "1µs 2, 2µs 3, 4µs 4, 8µs 4")
		for q, want := range map[float64]time.Duration{0: time.Microsecond, 0.5: 2 * time.Microsecond, 0.8: 4 * time.Microsecond, 1: math.MaxInt64} {
			equal(t, fmt.Sprint("quantile ", q), h.Quantile(q), want)
		}
	})
}

func TestAround(t *testing.T) {
	ex := start(t, executor.Config{MaxWorkers: 1, QueueSize: 1, Around: func(ctx context.Context, task func(context.Context) error) error {
		return fmt.Errorf("around: %w", task(context.WithValue(ctx, traceKey{}, "span")))
	}})
	err := ex.call(background, func(ctx context.Context) error {
		equal[any](t, "value", ctx.Value(traceKey{}), "span")
		return ex.call(ctx, fail)
	})
	equal(t, "error", err.Error(), "around: around: boom")
}

func TestWorkersCarryThePoolsName(t *testing.T) {
	ex := start(t, executor.Config{MaxWorkers: 1})
	var profile strings.Builder
	must(t, ex.call(background, func(ctx context.Context) error {
		pprof.Do(ctx, pprof.Labels("step", "one"), func(context.Context) {}) // resets the labels
		return pprof.Lookup("goroutine").WriteTo(&profile, 1)
	}))
	wantText(t, profile.String(), `labels: {"executor":"test"}`)
}
