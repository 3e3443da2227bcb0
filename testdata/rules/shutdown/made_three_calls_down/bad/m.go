package main

import (
	"context"
	"net/http"
	"os"
	"os/signal"
)

type H struct{ q chan func() }

func s0() http.Handler { return s1() }
func s1() http.Handler { return s2() }

func s2() http.Handler {
	h := &H{make(chan func(), 100)}
	for range 4 {
		go func() {
			for f := range h.q {
				f()
			}
		}()
	}
	return h
}
func (h *H) ServeHTTP(w http.ResponseWriter, r *http.Request) { h.q <- func() { http.Get("x") } }
func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	srv := &http.Server{Handler: s0()} // want "ends without waiting"
	go srv.ListenAndServe()
	<-ctx.Done()
	srv.Shutdown(context.Background())
}
