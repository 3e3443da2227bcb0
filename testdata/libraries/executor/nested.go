package reference

import (
	"context"
	"log"
	"net/http"

	"github.com/poolvet/poolvet/executor"
)

// A task lends its place only when it waits with its own context, and its parts are always taken.

var (
	nesting, _   = executor.New(executor.Config{Name: "nesting", MaxWorkers: 4, QueueSize: 8, WhenFull: executor.Block})
	impromptu, _ = executor.New(executor.Config{Name: "impromptu", MaxWorkers: 4})
)

func WaitsWithOtherContext(w http.ResponseWriter, r *http.Request) {
	log.Print(nesting.Go(r.Context(), func(ctx context.Context) error {
		f, err := executor.Submit(ctx, nesting, fetch) // want "pass the task's own context"
		if err != nil {
			return err
		}
		_, err = f.Wait(context.Background())
		return err
	}))
}

func WaitsOnDone(w http.ResponseWriter, r *http.Request) {
	log.Print(nesting.Go(r.Context(), func(ctx context.Context) error {
		f, err := executor.Submit(ctx, nesting, func(context.Context) (int, error) { return 0, nil }) // want "with the task's own context"
		if err != nil {
			return err
		}
		<-f.Done()
		return nil
	}))
}

func Lends(w http.ResponseWriter, r *http.Request) {
	log.Print(nesting.Go(r.Context(), func(ctx context.Context) error {
		g := nesting.NewGroup(executor.RunAll)
		g.Go(context.WithoutCancel(r.Context()), call)
		_, err := g.Wait(ctx)
		return err
	}))
}

func PartIsNeverRefused(w http.ResponseWriter, r *http.Request) {
	log.Print(impromptu.Go(r.Context(), func(ctx context.Context) error {
		f, _ := executor.Submit(ctx, impromptu, fetch)
		_, err := f.Wait(ctx)
		return err
	}))
}
