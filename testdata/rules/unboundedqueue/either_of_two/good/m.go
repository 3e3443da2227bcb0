package main

import (
	"github.com/alitto/pond/v2"
	"net/http"
	"os"
)

type H struct{ p pond.Pool }

func main() {
	var p pond.Pool
	if os.Getenv("BIG") != "" {
		p = pond.NewPool(64, pond.WithQueueSize(64))
	} else {
		p = pond.NewPool(4, pond.WithQueueSize(4))
	}
	http.ListenAndServe("", &H{p})
}

func (h *H) ServeHTTP(w http.ResponseWriter, r *http.Request) { h.p.Submit(func() { http.Get("x") }) }
