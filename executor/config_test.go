//go:build go1.25

package executor_test

import (
	"math"
	"testing"
	"testing/synctest"
	"time"

	"github.com/poolvet/poolvet/executor"
)

func TestBadConfigNamesTheField(t *testing.T) {
	for want, c := range map[string]executor.Config{
		"Name is empty":          {MaxWorkers: 1},
		"MaxWorkers is 0":        {Name: "x"},
		"MaxWorkers is -1":       {Name: "x", MaxWorkers: -1},
		"MaxWorkers is 21474":    {Name: "x", MaxWorkers: math.MaxInt32},
		"CoreWorkers is -1":      {Name: "x", MaxWorkers: 1, CoreWorkers: -1},
		"CoreWorkers is 2":       {Name: "x", MaxWorkers: 1, CoreWorkers: 2},
		"QueueSize is -1":        {Name: "x", MaxWorkers: 1, QueueSize: -1},
		"QueueSize is 21474":     {Name: "x", MaxWorkers: 1, QueueSize: math.MaxInt32},
		"KeepAlive is -1ns":      {Name: "x", MaxWorkers: 1, KeepAlive: -1},
		"SubmitTimeout is -1ns":  {Name: "x", MaxWorkers: 1, SubmitTimeout: -1},
		"QueueTimeout is -1ns":   {Name: "x", MaxWorkers: 1, QueueTimeout: -1},
		"RunTimeout is -1ns":     {Name: "x", MaxWorkers: 1, RunTimeout: -1},
		"WhenFull is Policy(5)":  {Name: "x", MaxWorkers: 1, WhenFull: 5},
		"WhenFull is Policy(-1)": {Name: "x", MaxWorkers: 1, WhenFull: -1},
	} {
		ex, err := executor.New(c)
		if ex != nil || err == nil {
			t.Fatalf("%s: New returned %v, %v", want, ex, err)
		}
		wantText(t, err.Error(), want)
	}
}

func TestLargestLimitsCostNothingUpFront(t *testing.T) {
	const billion = 1_000_000_000
	ex := start(t, executor.Config{MaxWorkers: billion, QueueSize: billion, KeepAlive: math.MaxInt64, QueueTimeout: math.MaxInt64})
	must(t, ex.call(background, nothing))
	equal(t, "Workers", ex.stats().Workers, 1)
}

func TestTune(t *testing.T) {
	bubble(t, "changes every limit in one step", func(t *testing.T) {
		ex := start(t, executor.Config{CoreWorkers: 1, MaxWorkers: 2, Prestart: true})
		want := executor.Limits{CoreWorkers: 8, MaxWorkers: 9, QueueSize: 3, KeepAlive: time.Hour, WhenFull: executor.Discard}
		must(t, ex.Tune(func(l *executor.Limits) { *l = want }))
		s := ex.settled()
		equal(t, "limits", s.Limits, want)
		equal(t, "prestarted", s.Idle, 8)
	})
	bubble(t, "changes nothing on an error", func(t *testing.T) {
		ex := start(t, executor.Config{CoreWorkers: 2, MaxWorkers: 2})
		before := ex.stats().Limits
		err := ex.Tune(func(l *executor.Limits) { l.QueueSize, l.MaxWorkers = 9, 1 })
		wantText(t, err.Error(), "CoreWorkers is 2")
		equal(t, "limits", ex.stats().Limits, before)
	})
	bubble(t, "applies a shorter keep-alive to idle workers", func(t *testing.T) {
		ex := saturated(t, executor.Config{MaxWorkers: 3, KeepAlive: time.Hour})
		ex.open()
		synctest.Wait()
		must(t, ex.Tune(func(l *executor.Limits) { l.KeepAlive = time.Second }))
		time.Sleep(time.Second)
		equal(t, "Workers", ex.settled().Workers, 0)
	})
	bubble(t, "gives former core workers their keep-alive", func(t *testing.T) {
		ex := saturated(t, executor.Config{CoreWorkers: 3, MaxWorkers: 3})
		time.Sleep(time.Hour)
		ex.open()
		synctest.Wait()
		must(t, ex.Tune(func(l *executor.Limits) { l.CoreWorkers = 1 }))
		time.Sleep(time.Minute - 1)
		equal(t, "workers just before", ex.settled().Workers, 3)
		time.Sleep(time.Nanosecond)
		equal(t, "workers after", ex.settled().Workers, 1)
	})
	t.Run("loses no concurrent change", func(t *testing.T) {
		ex := start(t, executor.Config{MaxWorkers: 1})
		together(8, func(int) {
			for range 100 {
				wantErr(t, ex.Tune(func(l *executor.Limits) { l.QueueSize++ }), nil)
			}
		})
		equal(t, "QueueSize", ex.stats().QueueSize, 800)
	})
}
