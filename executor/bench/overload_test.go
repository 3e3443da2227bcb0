package main

import (
	"flag"
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"github.com/poolvet/poolvet/executor/internal/load"
)

var simulated = flag.Duration("simulate", 0, "print TestOverload's whole table, with runs of this `length`")

// TestOverload is a test because only tests can simulate time.
func TestOverload(t *testing.T) {
	var rows []overload
	add := func(name string, work, patience load.Spread, leaves bool, queues ...int) {
		for _, queue := range queues {
			for _, factor := range []float64{2, 5} {
				s := load.Scenario{Workers: 12, Load: factor, Work: work, Patience: patience, Leaves: leaves, Length: *simulated}
				rows = append(rows, overload{name, queue, s})
			}
		}
	}
	add("40 ms, deadline 250 ms", load.Fixed(40*ms), load.Fixed(250*ms), false, 200, 0, 12, 2000)
	add("Exponential 60 ms, deadline 400 ms", load.Exponential(60*ms), load.Fixed(400*ms), false, 2000)
	add("1 ms or 600 ms, deadline 1 s", load.Bimodal(ms, 600*ms), load.Fixed(time.Second), false, 60, 2000)
	add("60 ms, deadlines 150 ms to 2 s", load.Fixed(60*ms), load.Between(150*ms, 2*time.Second), false, 2000)
	add("40 ms, leaves at 250 ms", load.Fixed(40*ms), load.Fixed(250*ms), true, 200)
	add("Exponential 60 ms, leaves at 400 ms", load.Exponential(60*ms), load.Fixed(400*ms), true, 2000)
	add("1 ms or 600 ms, leaves at 1 s", load.Bimodal(ms, 600*ms), load.Fixed(time.Second), true, 2000)
	add("60 ms, leaves at 150 ms to 2 s", load.Fixed(60*ms), load.Between(150*ms, 2*time.Second), true, 2000)
	if *simulated == 0 {
		rows = rows[:1]
		rows[0].Length = 5 * time.Second
	}

	text := overloadTable(rows, func(o overload, s service) (result load.Result) {
		synctest.Test(t, func(*testing.T) {
			serve, stop := s.open(o.Workers, o.queue)
			defer stop()
			result = o.Run(serve)
		})
		// A peer that serves this much has not been overloaded.
		if *simulated == 0 && (result.Percent >= 90) != (s.name == subject) {
			t.Errorf("%s served %v", s.name, result)
		}
		return result
	})
	if *simulated > 0 {
		fmt.Print(text)
	}
}
