package deferrelease

import (
	"context"
	"log"
	"net/http"
	"sync"
	"time"

	"github.com/alitto/pond"
	"github.com/panjf2000/ants/v2"
	"github.com/sourcegraph/conc/pool"
)

func InALoop(w http.ResponseWriter, r *http.Request) {
	for range r.Header {
		workers := pond.New(4, 16) // want `poolleak`
		workers.Submit(work)
	}
}

func ErrorOnlyLogged(w http.ResponseWriter, r *http.Request) {
	workers, err := ants.NewPool(4) // want `poolleak`
	if err != nil {
		log.Print(err)
	}
	_ = workers.Submit(work)
}

func SubmitAfterTheReturn(w http.ResponseWriter, r *http.Request) {
	workers := pond.New(4, 16) // want `poolleak`
	go func() { workers.Submit(work) }()
}

func TasksWaitToBeRead(w http.ResponseWriter, r *http.Request) {
	workers := pond.New(4, 16) // want `poolleak`
	start := make(chan struct{})
	workers.Submit(func() { <-start })
	if r.Method == http.MethodPost {
		close(start)
	}
}

func TasksWaitForTheCancel(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	workers := pond.New(4, 16) // want `poolleak`
	workers.Submit(func() { watch(ctx) })
}

func watch(ctx context.Context) { <-ctx.Done() }

var mu sync.Mutex

func TasksWaitForTheLock(w http.ResponseWriter, r *http.Request) {
	mu.Lock()
	defer mu.Unlock()
	workers := pond.New(4, 16) // want `poolleak`
	workers.Submit(func() { mu.Lock(); work(); mu.Unlock() })
}

func ReleaseGivesAnError(w http.ResponseWriter, r *http.Request) {
	workers := pool.New().WithErrors() // want `poolleak`
	workers.Go(func() error { return nil })
}

func ReturnsBeforeTheJoin(w http.ResponseWriter, r *http.Request) {
	workers := pond.New(4, 16) // want `poolleak`
	var wg sync.WaitGroup
	for name := range r.Header {
		if name == "" {
			return
		}
		wg.Add(1)
		workers.Submit(func() {
			defer wg.Done()
			watch(context.Background())
		})
	}
	wg.Wait()
}

func MayBeNil(w http.ResponseWriter, r *http.Request) {
	workers, _ := ants.NewPool(4, ants.WithExpiryDuration(time.Duration(r.ContentLength))) // want `poolleak`
	for range r.Header {
		_ = workers.Submit(work)
	}
}

func HoldsPanics(w http.ResponseWriter, r *http.Request) {
	workers := pool.New() // want `poolleak`
	workers.Go(work)
}
