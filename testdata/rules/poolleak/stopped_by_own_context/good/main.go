package main

import (
	"context"
	"net/http"
	"sync"
)

// CtxPool's workers leave when its private context is cancelled.
type CtxPool struct {
	ctx    context.Context
	cancel context.CancelFunc
	q      chan func()
	wg     sync.WaitGroup
}

func NewCtxPool(n int) *CtxPool {
	ctx, cancel := context.WithCancel(context.Background())
	p := &CtxPool{ctx: ctx, cancel: cancel, q: make(chan func(), 16)}
	for range n {
		p.wg.Go(func() {
			for {
				select {
				case <-p.ctx.Done():
					return
				case f := <-p.q:
					f()
				}
			}
		})
	}
	return p
}
func (p *CtxPool) Submit(f func()) { p.q <- f }
func (p *CtxPool) Shutdown()       { p.cancel(); p.wg.Wait() }

func main() {
	http.HandleFunc("/", func(http.ResponseWriter, *http.Request) {
		p := NewCtxPool(8)
		defer p.Shutdown()
		p.Submit(func() {})
	})
	http.ListenAndServe("127.0.0.1:0", nil)
}
