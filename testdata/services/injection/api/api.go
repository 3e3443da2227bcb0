package api

import (
	"net/http"

	"go.uber.org/fx"
	"poolvet.test/services/injection/queue"
)

type Handler struct{ runner queue.Runner }

func New(runner queue.Runner) *Handler { return &Handler{runner} }

type Params struct {
	fx.In
	Runner queue.Runner
}

func FromParams(p Params) *Handler { return &Handler{p.Runner} }

func (h *Handler) ServeHTTP(http.ResponseWriter, *http.Request) { h.runner.Run(func() {}) }

func Routes(handlers []http.Handler) {
	for _, h := range handlers {
		http.Handle("/", h)
	}
}

func Route(h *Handler) { http.Handle("/", h) }
