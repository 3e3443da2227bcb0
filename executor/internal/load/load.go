// Package load offers a pool more requests than it can serve, from clients that
// give up, and measures what it serves in time. It works in real time and under
// testing/synctest.
package load

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"time"
)

// A Spread is a distribution of durations.
type Spread struct {
	Mean time.Duration
	Draw func(*rand.Rand) time.Duration
}

// Fixed is always d.
func Fixed(d time.Duration) Spread { return Between(d, d) }

// Between is uniform.
func Between(low, high time.Duration) Spread {
	return Spread{(low + high) / 2, func(r *rand.Rand) time.Duration { return low + time.Duration(r.Int64N(int64(high-low)+1)) }}
}

// Exponential has the given mean.
func Exponential(mean time.Duration) Spread {
	return Spread{mean, func(r *rand.Rand) time.Duration { return time.Duration(r.ExpFloat64() * float64(mean)) }}
}

// Bimodal is long one time in ten, and otherwise short.
func Bimodal(short, long time.Duration) Spread {
	return Spread{(9*short + long) / 10, func(r *rand.Rand) time.Duration {
		if r.IntN(10) == 0 {
			return long
		}
		return short
	}}
}

// A Scenario is a Poisson stream of requests.
type Scenario struct {
	Workers  int
	Load     float64 // the work offered, over what the workers can do
	Work     Spread
	Patience Spread
	Leaves   bool // a client cancels when it gives up, and declares no deadline
	Length   time.Duration
}

// A Server returns nil if it has done the work.
type Server func(ctx context.Context, work time.Duration) error

// Work takes d, or stops when ctx ends.
func Work(ctx context.Context, d time.Duration) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	select {
	case <-time.After(max(d, 1)):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// A Result covers the requests that were served in time before the scenario's end.
type Result struct {
	Percent  float64 // of the workers' time, from a cold start
	P50, P99 time.Duration
}

func (r Result) String() string {
	return fmt.Sprintf("%.0f%% %d/%d", r.Percent, r.P50.Milliseconds(), r.P99.Milliseconds())
}

// Run sends the same requests each time, and returns once all have ended.
func (s Scenario) Run(serve Server) Result {
	var (
		clients   sync.WaitGroup
		mu        sync.Mutex
		useful    time.Duration
		latencies []time.Duration
	)
	r, began := rand.New(rand.NewPCG(1, 2)), time.Now()
	gaps := Exponential(time.Duration(float64(s.Work.Mean) / float64(s.Workers) / s.Load))
	for due := gaps.Draw(r); due < s.Length; due += gaps.Draw(r) {
		time.Sleep(due - time.Since(began))
		work, patience := s.Work.Draw(r), s.Patience.Draw(r)
		clients.Add(1)
		go func() {
			defer clients.Done()
			if took, served := s.request(serve, work, patience); served && time.Since(began) <= s.Length {
				mu.Lock()
				defer mu.Unlock()
				useful, latencies = useful+work, append(latencies, took)
			}
		}()
	}
	clients.Wait()
	result := Result{Percent: 100 * float64(useful) / float64(s.Length) / float64(s.Workers)}
	if slices.Sort(latencies); len(latencies) > 0 {
		result.P50, result.P99 = latencies[len(latencies)/2], latencies[len(latencies)*99/100]
	}
	return result
}

func (s Scenario) request(serve Server, work, patience time.Duration) (took time.Duration, served bool) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	if s.Leaves {
		defer time.AfterFunc(patience, cancel).Stop()
	} else {
		ctx, cancel = context.WithTimeout(ctx, patience)
		defer cancel()
	}
	sent := time.Now()
	err := serve(ctx, work)
	took = time.Since(sent)
	return took, err == nil && took < patience
}
