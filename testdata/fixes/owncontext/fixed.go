package owncontext

import (
	"context"
	"log"
	"net/http"
	"time"

	"github.com/poolvet/poolvet/executor"
)

var limited, _ = executor.New(executor.Config{Name: "limited", MaxWorkers: 4, RunTimeout: time.Minute})

func Unnamed(w http.ResponseWriter, r *http.Request) {
	ctx := r.Context()
	accept(w, limited.Go(ctx, func(context.Context) error { return notify(ctx) })) // want `; use the task's own context \(taskcontext`
}

func Named(w http.ResponseWriter, r *http.Request) {
	ctx := r.Context()
	accept(w, limited.Go(ctx, func(own context.Context) error { return notify(ctx) })) // want `taskcontext`
}

func Blank(w http.ResponseWriter, r *http.Request) {
	accept(w, limited.TryGo(r.Context(), func(_ context.Context) error { return notify(r.Context()) })) // want `taskcontext`
}

func SubmittedDetached(w http.ResponseWriter, r *http.Request) {
	ctx := r.Context()
	_, err := executor.Submit(context.WithoutCancel(ctx), limited, func(context.Context) (int, error) { // want `taskcontext`
		log.Print(notify(ctx))
		return 0, nil
	})
	accept(w, err)
}
