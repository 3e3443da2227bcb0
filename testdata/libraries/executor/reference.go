// executor rejects by default, detaches the context of Go, and lends a waiting task's place.
package reference

import (
	"context"
	"log"
	"net/http"
	"time"

	"github.com/poolvet/poolvet/executor"
	"poolvet.test/rules/remote"
)

func call(ctx context.Context) error { return remote.Call(ctx, "a") }

func fetch(ctx context.Context) (string, error) { return remote.Fetch(ctx, "a") }

var rejecting, _ = executor.New(executor.Config{Name: "rejecting", MaxWorkers: 4})

var blocking, _ = executor.New(executor.Config{Name: "blocking", MaxWorkers: 4, WhenFull: executor.Block})

func Refusals(ctx context.Context) {
	rejecting.Go(ctx, call)   // want "droppedresult"
	blocking.TryGo(ctx, call) // want "droppedresult"
}

func FutureUnread(ctx context.Context) error {
	_, err := executor.TrySubmit(ctx, rejecting, fetch) // want "droppedresult"
	return err
}

func FutureError(ctx context.Context) (string, error) {
	f, err := executor.Submit(ctx, rejecting, fetch)
	if err != nil {
		return "", err
	}
	text, _ := f.Wait(ctx) // want "droppedresult"
	return text, nil
}

func MapError(ctx context.Context, keys []string) []string {
	texts, _ := executor.Map(ctx, rejecting, keys, remote.Fetch) // want "droppedresult"
	return texts
}

func GroupError(ctx context.Context) {
	g := rejecting.NewGroup(executor.RunAll)
	g.Go(ctx, call)
	g.Wait(ctx) // want "droppedresult"
}

func GoDetaches(w http.ResponseWriter, r *http.Request) {
	if err := rejecting.Go(r.Context(), call); err != nil {
		w.WriteHeader(http.StatusTooManyRequests)
	}
}

func Released(w http.ResponseWriter, r *http.Request) {
	ex, _ := executor.New(executor.Config{Name: "local", MaxWorkers: 4})
	defer ex.Shutdown(r.Context())
	log.Print(ex.Go(r.Context(), call))
}

func Discarded(ctx context.Context) {
	ex, _ := executor.New(executor.Config{Name: "local", MaxWorkers: 4, QueueSize: 8})
	log.Print(ex.Go(ctx, call))
	ex.ShutdownNow(ctx) // want "shutdown"
}

var inline, _ = executor.New(executor.Config{Name: "inline", MaxWorkers: 4, WhenFull: executor.CallerRuns})

func RunsOnCaller(w http.ResponseWriter, r *http.Request) {
	log.Print(inline.Go(r.Context(), call)) // want "callerruns"
	log.Print(inline.TryGo(r.Context(), call))
}

func Dropped(ctx context.Context) {
	ex, _ := executor.New(executor.Config{Name: "local", MaxWorkers: 4, QueueSize: 8})
	log.Print(ex.Go(ctx, call))
	ex.ShutdownDrop(ctx) // want "shutdown"
}

func Streams(w http.ResponseWriter, r *http.Request) {
	for text, err := range executor.Stream(r.Context(), rejecting, r.URL.Query()["key"], remote.Fetch) {
		log.Print(text, err)
	}
}

var impatient, _ = executor.New(executor.Config{Name: "impatient", MaxWorkers: 4, WhenFull: executor.Block, SubmitTimeout: time.Second})

func WaitsAndIsRefused(ctx context.Context) {
	impatient.Go(ctx, call) // want "droppedresult"
}
