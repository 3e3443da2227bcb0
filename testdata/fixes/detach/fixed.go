package detach

import (
	"context"
	"log"
	"net/http"
	"time"
)

func HandlerKeepsItsOwn(w http.ResponseWriter, r *http.Request) {
	ctx := r.Context()
	// Tell the others.
	workers.Submit(func() { notify(ctx) }) // want `taskcontext`
	log.Print(ctx.Err())
}

func TakenInTheTask(w http.ResponseWriter, r *http.Request) {
	workers.Submit(func() { // want `taskcontext`
		notify(r.Context()) // twice, to be sure
		notify(r.Context())
	})
}

func NamesClash(w http.ResponseWriter, r *http.Request) {
	ctx, taskCtx := r.Context(), "taken"
	workers.Submit(func() { notify(ctx) })                     // want `taskcontext`
	workers.Submit(func() { notify(ctx); log.Print(taskCtx) }) // want `taskcontext`
}

func NamedTask(w http.ResponseWriter, r *http.Request) {
	ctx := r.Context()
	task := func() { notify(ctx) }
	workers.Submit(task) // want `taskcontext`
}

func UnderASemaphore(w http.ResponseWriter, r *http.Request) {
	ctx := r.Context()
	slots <- struct{}{} // want `taskcontext`
	go func() {
		defer func() { <-slots }()
		notify(ctx)
	}()
}

func SetsItsOwnTimeout(w http.ResponseWriter, r *http.Request) {
	ctx := r.Context()
	workers.Submit(func() { notifySoon(ctx) }) // want `taskcontext`
}

func notifySoon(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	notifyPatiently(ctx)
}
