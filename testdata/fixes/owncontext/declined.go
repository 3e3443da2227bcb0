package owncontext

import (
	"context"
	"fmt"
	"log"
	"net/http"

	"github.com/poolvet/poolvet/executor"
)

var unlimited, _ = executor.New(executor.Config{Name: "unlimited", MaxWorkers: 4})

func NothingWouldEndIt(w http.ResponseWriter, r *http.Request) {
	ctx := r.Context()
	accept(w, unlimited.Go(ctx, func(context.Context) error { return notify(ctx) })) // want `; use the task's own context \(taskcontext`
}

func ValuesWouldBeLost(w http.ResponseWriter, r *http.Request) {
	ctx := r.Context()
	accept(w, limited.Go(context.TODO(), func(context.Context) error { return notify(ctx) })) // want `taskcontext`
}

func OwnContextEndsToo(w http.ResponseWriter, r *http.Request) {
	ctx := r.Context()
	_, err := executor.Submit(ctx, limited, func(context.Context) (int, error) { // want `own context, and detach the one that is submitted`
		log.Print(notify(ctx))
		return 0, nil
	})
	accept(w, err)
}

func accept(w http.ResponseWriter, err error) {
	if err != nil {
		http.Error(w, "busy", http.StatusServiceUnavailable)
	}
}

func notify(ctx context.Context) error {
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, "http://example.com", nil)
	if err != nil {
		return err
	}
	if _, ok := ctx.Deadline(); !ok {
		fmt.Println("fault: the call has no time limit")
	}
	_, err = http.DefaultClient.Do(req)
	return err
}
