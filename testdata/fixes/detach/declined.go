package detach

import (
	"context"
	"net/http"
	"time"
)

func DeadlineWouldBeLost(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), time.Second)
	workers.Submit(func() { defer cancel(); notify(ctx) }) // want `taskcontext`
}

func TaskWouldNeverEnd(w http.ResponseWriter, r *http.Request) {
	ctx := r.Context()
	workers.Submit(func() { // want `taskcontext`
		notify(ctx)
		<-ctx.Done()
	})
}

var server = context.Background()

func TwoContexts(w http.ResponseWriter, r *http.Request) {
	ctx := r.Context()
	workers.Submit(func() { notify(ctx); notify(server) }) // want `taskcontext`
}

func TaskUsedTwice(w http.ResponseWriter, r *http.Request) {
	ctx := r.Context()
	task := func() { notify(ctx) }
	task()
	workers.Submit(task) // want `taskcontext`
}

func AssignedInTheTask(w http.ResponseWriter, r *http.Request) {
	ctx := r.Context()
	workers.Submit(func() { // want `taskcontext`
		notify(ctx)
		ctx = r.Context()
	})
}

func InAJob(w http.ResponseWriter, r *http.Request) {
	select {
	case jobs <- job{ctx: r.Context()}: // want `taskcontext`
	case <-r.Context().Done():
		http.Error(w, "busy", http.StatusServiceUnavailable)
	}
}

func NoTimeout(w http.ResponseWriter, r *http.Request) {
	ctx := r.Context()
	workers.Submit(func() { notifyPatiently(ctx) }) // want `taskcontext`
}
