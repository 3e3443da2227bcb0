package main

import (
	"context"
	"net/http"
	"os"
	"os/signal"
	"sync"
)

type H struct {
	q  chan func()
	wg sync.WaitGroup
}

func s0() *H { return s1() }
func s1() *H { return s2() }

func s2() *H {
	h := &H{q: make(chan func(), 100)}
	for range 4 {
		h.wg.Go(func() {
			for f := range h.q {
				f()
			}
		})
	}
	return h
}
func (h *H) ServeHTTP(w http.ResponseWriter, r *http.Request) { h.q <- func() { http.Get("x") } }
func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	h := s0()
	srv := &http.Server{Handler: h}
	go srv.ListenAndServe()
	<-ctx.Done()
	srv.Shutdown(context.Background())
	close(h.q)
	h.wg.Wait()
}
