package drain

import (
	"sync"

	"github.com/alitto/pond"
	"github.com/gammazero/workerpool"
)

func ResultUsed(names []string) {
	workers := pond.New(2, 100)
	for _, name := range names {
		workers.Submit(func() { index(name) })
	}
	stopped := workers.Stop() // want `shutdown`
	_ = stopped
}

func TasksWaitForTheLock(names []string, seen map[string]bool) {
	var mu sync.Mutex
	workers := pond.New(2, 100)
	for _, name := range names {
		workers.Submit(func() { mu.Lock(); seen[name] = true; mu.Unlock() })
	}
	mu.Lock()
	workers.Stop() // want `shutdown`
	mu.Unlock()
}

type queue interface {
	Submit(func())
	Stop()
}

func NoDrainInTheInterface(names []string) {
	var workers queue = workerpool.New(2)
	for _, name := range names {
		workers.Submit(func() { index(name) })
	}
	workers.Stop() // want `shutdown`
}

func WorkIsOutOfSight(names []string, work func(string)) {
	workers := workerpool.New(2)
	for _, name := range names {
		workers.Submit(func() { work(name) })
	}
	workers.Stop() // want `shutdown`
}
