package drain

import (
	"sync"

	"github.com/alitto/pond"
	"github.com/gammazero/workerpool"
)

func Direct(names []string) {
	workers := workerpool.New(2)
	for _, name := range names {
		workers.Submit(func() { index(name) })
	}
	workers.Stop() // want `shutdown`
}

func Deferred(names []string) {
	workers := pond.New(2, 100)
	defer workers.Stop() // want `shutdown`
	for _, name := range names {
		workers.Submit(func() { index(name) })
	}
}

var (
	mu      sync.Mutex
	indexed int
)

func index(name string) {
	mu.Lock()
	defer mu.Unlock()
	for i := 0; i < len(name); i++ {
		indexed++
	}
}
