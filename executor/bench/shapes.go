package main

import (
	"fmt"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// A shape is a load that any library can be put under.
type shape func(l library, n int) float64

func (s shape) row(name string, libraries []library) row {
	r := row{name: name}
	for _, l := range libraries {
		r.contenders = append(r.contenders, contender{l.name, func(n int) float64 { return s(l, n) }})
	}
	return r
}

func tinyTasks() table {
	t := table{title: "Tiny tasks", geomean: true}
	for _, size := range [][2]int{{1, 2}, {1, 256}, {64, 2}, {64, 256}, {512, 32}} {
		name := fmt.Sprintf("submitters %d, workers %d", size[0], size[1])
		t.rows = append(t.rows, throughput(size[0], size[1], func() {}).row(name, libraries))
	}
	fresh := slices.Clone(libraries)
	fresh[0] = library{subject, openFresh}
	t.rows = append(t.rows, throughput(1, callWorkers, func() {}).row("a fresh context for each task, workers 8", fresh))
	return t
}

func otherShapes() table {
	return table{title: "Other shapes", rows: []row{
		latency(0.5).row("submit and wait, p50", libraries),
		latency(0.99).row("submit and wait, p99", libraries),
		throughput(1, 2, compute(10*time.Microsecond)).row("10 µs of CPU, workers 2", libraries),
		throughput(1, 256, func() { time.Sleep(time.Millisecond) }).row("1 ms of sleep, workers 256", libraries),
	}}
}

func allocations() table {
	return table{title: "Allocations per task", counts: true, rows: []row{
		shape(allocated).row("one context", libraries),
		shape(allocated).row("a fresh context for each task", []library{{subject, openFresh}}),
	}}
}

// allocated is the number of allocations per tiny task, the pool's own included.
func allocated(l library, n int) float64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	throughput(1, 2, func() {})(l, n)
	runtime.ReadMemStats(&after)
	return float64(after.Mallocs-before.Mallocs) / float64(n)
}

// throughput is the wall time per task from the first submit until the last
// task has run. A task does work and decrements a shared counter.
func throughput(submitters, workers int, work func()) shape {
	return func(l library, n int) float64 {
		each := max(1, n/submitters)
		var left struct {
			_ [128]byte
			atomic.Int64
			_ [128]byte
		}
		left.Store(int64(each * submitters))
		done := make(chan struct{})
		submit, stop := l.open(workers, func() {
			work()
			if left.Add(-1) == 0 {
				close(done)
			}
		})
		defer stop()
		return perOperation(each*submitters, func() {
			var wg sync.WaitGroup
			for range submitters {
				wg.Go(func() {
					for range each {
						submit()
					}
				})
			}
			wg.Wait()
			<-done
		})
	}
}

// latency is a quantile of the time to submit one task and hear that it ran.
func latency(q float64) shape {
	return func(l library, n int) float64 {
		ran := make(chan struct{}, 1)
		submit, stop := l.open(2, func() { ran <- struct{}{} })
		defer stop()
		samples := make([]float64, n)
		for i := range samples {
			samples[i] = perOperation(1, func() {
				submit()
				<-ran
			})
		}
		return quantile(samples, q)
	}
}

// compute returns a fixed amount of arithmetic that takes about d on this
// machine. Watching the clock instead would count time spent descheduled.
func compute(d time.Duration) func() {
	const probe = 10_000
	fastest := float64(time.Second)
	for range 20 {
		fastest = min(fastest, perOperation(probe, func() { spin(probe) }))
	}
	steps := int(float64(d) / fastest)
	return func() { spin(steps) }
}

func spin(steps int) {
	x := uint64(1)
	for range steps {
		x = x*6364136223846793005 + 1
	}
	runtime.KeepAlive(x)
}
