package reference

import (
	"context"
	"net/http"
	"sync"
	"time"

	"github.com/poolvet/poolvet/executor"
)

// A task that is accepted and dropped never lowers a count.

var (
	discarding, _ = executor.New(executor.Config{Name: "discarding", MaxWorkers: 4, QueueSize: 8, WhenFull: executor.DiscardOldest})
	expiring, _   = executor.New(executor.Config{Name: "expiring", MaxWorkers: 4, QueueSize: 8, WhenFull: executor.Block, QueueTimeout: time.Second})
	queueing, _   = executor.New(executor.Config{Name: "queueing", MaxWorkers: 4, QueueSize: 8, WhenFull: executor.Block})
)

func CountsDiscarded(ctx context.Context, keys []string) {
	var wg sync.WaitGroup
	for range keys {
		wg.Add(1)
		if discarding.Go(ctx, func(context.Context) error { defer wg.Done(); return nil }) != nil { // want "droppedresult" "when it is full, so the count of wg stays up"
			wg.Done()
		}
	}
	wg.Wait()
}

func CountsExpired(ctx context.Context, keys []string) {
	var wg sync.WaitGroup
	for range keys {
		wg.Add(1)
		if expiring.Go(ctx, func(context.Context) error { defer wg.Done(); return nil }) != nil { // want "queued too long.*wait for a future or a group"
			wg.Done()
		}
	}
	wg.Wait()
}

func CountsCancelled(w http.ResponseWriter, r *http.Request) {
	var wg sync.WaitGroup
	for range r.URL.Query() {
		wg.Add(1)
		_, err := executor.Submit(r.Context(), queueing, func(context.Context) (int, error) { defer wg.Done(); return 0, nil }) // want "the request ends while"
		if err != nil {
			wg.Done()
		}
	}
	wg.Wait()
}

// Go ignores the end of its context, so each task runs.
func CountsDetached(w http.ResponseWriter, r *http.Request) {
	var wg sync.WaitGroup
	for range r.URL.Query() {
		wg.Add(1)
		if queueing.Go(r.Context(), func(context.Context) error { defer wg.Done(); return nil }) != nil {
			wg.Done()
		}
	}
	wg.Wait()
}

func WaitsForGroup(ctx context.Context, keys []string) error {
	g := expiring.NewGroup(executor.RunAll)
	for range keys {
		g.Go(ctx, call)
	}
	_, err := g.Wait(ctx)
	return err
}
