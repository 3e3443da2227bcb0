package programs

// This file is compiled with the generated programs, which call pause before each statement and defer guard in each function.

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

var faultsFile = flag.String("faults", "", "the file that gets the first fault of each program")

type program struct {
	name  string
	run   func(ctx context.Context, items []int, workers int, work func(int) error) error
	tries int
}

// A trial is one run of a program. Its pauses take no real time, and decide which goroutine goes next.
type trial struct {
	sync.Mutex
	*rand.Rand
	items, workers int
	failures       int // in each four calls
	cancelAt       int // the statement before which the context ends, if above 0
	statements     int
	cancel         func()
	fault          string
}

var current *trial

func pause() {
	t := current
	t.Lock()
	if t.statements++; t.statements == t.cancelAt {
		t.cancel()
	}
	length := time.Duration(1+t.IntN(1000)) << t.IntN(20)
	t.Unlock()
	time.Sleep(length)
}

func guard() {
	if p := recover(); p != nil {
		current.note(fmt.Sprint("panics: ", p))
	}
}

func (t *trial) note(fault string) {
	t.Lock()
	defer t.Unlock()
	if t.fault == "" {
		t.fault = fault
	}
}

func (t *trial) work(int) error {
	t.Lock()
	defer t.Unlock()
	if t.IntN(4) < t.failures {
		return errors.New("failed")
	}
	return nil
}

// run ends the context at last, as a server ends a request's: a goroutine that then returns has not leaked.
func (t *trial) run(test *testing.T, p program) {
	defer func() {
		if p := recover(); strings.Contains(fmt.Sprint(p), "blocked goroutines remain") {
			t.note("leaks")
		} else if p != nil {
			panic(p)
		}
	}()
	synctest.Test(test, func(*testing.T) {
		ctx, cancel := context.WithCancel(context.Background())
		current, t.cancel = t, cancel
		returned := make(chan error, 1)
		go func() { returned <- p.run(ctx, make([]int, t.items), t.workers, t.work) }()
		time.Sleep(time.Hour)
		isLate := len(returned) == 0
		cancel()
		time.Sleep(time.Hour)
		if len(returned) == 0 {
			t.note("hangs")
		} else if isLate {
			t.note("hangs until its context ends")
		}
	})
}

func TestPrograms(test *testing.T) {
	faults := map[string]string{}
	for _, p := range programs {
		random := rand.New(rand.NewPCG(1, 1))
		for try := 0; try < p.tries && faults[p.name] == ""; try++ {
			t := &trial{Rand: random, items: try % 6, workers: 1 + try/6%3, failures: []int{0, 1, 2, 4}[random.IntN(4)]}
			if random.IntN(2) == 0 {
				t.cancelAt = 1 + random.IntN(15+10*t.items)
			}
			if t.run(test, p); t.fault != "" {
				faults[p.name] = fmt.Sprintf("%s (%d items, %d workers, %d calls in 4 fail, cancelled at %d)", t.fault, t.items, t.workers, t.failures, t.cancelAt)
			}
		}
	}
	data, err := json.Marshal(faults)
	if err != nil {
		test.Fatal(err)
	}
	if err := os.WriteFile(*faultsFile, data, 0o666); err != nil {
		test.Fatal(err)
	}
}
