// Hooks run once, and the one for the stop is part of the shutdown.
package main

import (
	"context"
	"net/http"

	"github.com/gammazero/workerpool"
	"go.uber.org/fx"
)

func newPool(lc fx.Lifecycle) *workerpool.WorkerPool {
	p := workerpool.New(4)
	lc.Append(fx.Hook{OnStop: func(context.Context) error {
		p.Stop() // want "throws away"
		return nil
	}})
	return p
}

func newServer(lc fx.Lifecycle, p *workerpool.WorkerPool) *http.Server {
	s := &http.Server{Handler: http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		if p.WaitingQueueSize() < 100 {
			p.Submit(func() {})
		}
	})}
	lc.Append(fx.Hook{
		OnStart: func(context.Context) error { go s.ListenAndServe(); return nil },
		OnStop:  s.Shutdown,
	})
	return s
}

func main() { fx.New(fx.Provide(newServer, newPool), fx.Invoke(func(*http.Server) {})).Run() }
