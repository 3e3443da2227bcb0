package main

import (
	"regexp"
	"runtime"
	"slices"
	"time"
)

// A trial does about n operations and returns its figure, usually in nanoseconds.
type trial func(n int) float64

type contender struct {
	name  string
	trial trial
}

type schedule struct {
	rounds int
	turn   time.Duration
	filter *regexp.Regexp
}

// medians returns the median figure of each contender that passes the filter.
func (s schedule) medians(r row) map[string]float64 {
	contenders := slices.DeleteFunc(slices.Clone(r.contenders), func(c contender) bool {
		return !s.filter.MatchString(r.name + "/" + c.name)
	})
	sizes := make([]int, len(contenders))
	for i, c := range contenders {
		sizes[i] = s.calibrate(c.trial)
	}
	samples := make([][]float64, len(contenders))
	for round := range s.rounds {
		for turn := range contenders {
			i := (turn + round) % len(contenders)
			runtime.GC()
			samples[i] = append(samples[i], contenders[i].trial(sizes[i]))
		}
	}
	result := map[string]float64{}
	for i, c := range contenders {
		result[c.name] = quantile(samples[i], 0.5)
	}
	return result
}

// calibrate returns the number of operations that fills a turn.
func (s schedule) calibrate(t trial) int {
	for n := 256; ; n *= 4 {
		// The better of two, as one interruption would leave every turn too short.
		took := time.Duration(min(perOperation(1, func() { t(n) }), perOperation(1, func() { t(n) })))
		if took > s.turn/4 {
			return max(256, int(float64(n)*float64(s.turn)/float64(took)))
		}
	}
}

func quantile(samples []float64, q float64) float64 {
	slices.Sort(samples)
	return samples[int(q*float64(len(samples)))]
}

// perOperation times work, which does n operations.
func perOperation(n int, work func()) float64 {
	start := time.Now()
	work()
	return float64(time.Since(start)) / float64(n)
}

// repeat times n calls of operation.
func repeat(n int, operation func()) float64 {
	return perOperation(n, func() {
		for range n {
			operation()
		}
	})
}
