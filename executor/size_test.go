//go:build go1.25

package executor_test

import (
	"math"
	"runtime"
	"testing"
	"time"

	"github.com/poolvet/poolvet/executor"
)

func TestSize(t *testing.T) {
	const ms = time.Millisecond
	for name, test := range map[string]struct {
		workload       executor.Workload
		workers, queue int
	}{
		"all cores":       {executor.Workload{Compute: ms}, runtime.GOMAXPROCS(0), 0},
		"mostly waiting":  {executor.Workload{Cores: 4, Compute: 10 * ms, Wait: 90 * ms}, 40, 0},
		"rounds up":       {executor.Workload{Cores: 1, Compute: 2 * ms, Wait: ms}, 2, 0},
		"downstream":      {executor.Workload{Cores: 4, Compute: 10 * ms, Wait: 90 * ms, Downstream: 25}, 25, 0},
		"queue from rate": {executor.Workload{Cores: 4, Compute: 10 * ms, TolerableWait: 2 * time.Second, Rate: 100}, 4, 200},
		"rate too high":   {executor.Workload{Cores: 4, Compute: 10 * ms, TolerableWait: 2 * time.Second, Rate: 1e6}, 4, 800},
		"no rate":         {executor.Workload{Cores: 4, Compute: 10 * ms, TolerableWait: 2 * time.Second}, 4, 800},
		"no overflow":     {executor.Workload{Cores: 4, Compute: 1, Wait: time.Second, TolerableWait: math.MaxInt64}, 1e9, 1e9},
	} {
		workers, queue, err := executor.Size(test.workload)
		must(t, err)
		equal(t, name, [2]int{workers, queue}, [2]int{test.workers, test.queue})
	}
}

func TestBadWorkloadNamesTheField(t *testing.T) {
	for want, w := range map[string]executor.Workload{
		"Compute is 0s":         {},
		"Cores is -1":           {Compute: 1, Cores: -1},
		" Wait is -1ns":         {Compute: 1, Wait: -1},
		"Downstream is -1":      {Compute: 1, Downstream: -1},
		"TolerableWait is -1ns": {Compute: 1, TolerableWait: -1},
		"Rate is NaN":           {Compute: 1, Rate: math.NaN()},
	} {
		_, _, err := executor.Size(w)
		if err == nil {
			t.Fatalf("%s: no error", want)
		}
		wantText(t, err.Error(), want)
	}
}
