// Names tell apart two fields of one type in a result object, so a page does not wait for its own pool.
package main

import (
	"net/http"

	"go.uber.org/fx"
)

type Pool struct{ jobs chan func() }

func start(workers int) *Pool {
	p := &Pool{jobs: make(chan func())}
	for range workers {
		go func() {
			for job := range p.jobs {
				job()
			}
		}()
	}
	return p
}

func (p *Pool) Do(job func()) {
	done := make(chan struct{})
	p.jobs <- func() { defer close(done); job() }
	<-done
}

type made struct {
	fx.Out
	Pages *Pool `name:"pages"`
	Parts *Pool `name:"parts"`
}

type needed struct {
	fx.In
	Pages *Pool `name:"pages"`
	Parts *Pool `name:"parts"`
}

func newPools() made { return made{Pages: start(4), Parts: start(16)} }

func route(pools needed) {
	http.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) {
		pools.Pages.Do(func() {
			pools.Parts.Do(func() { w.WriteHeader(http.StatusOK) })
		})
	})
}

func main() { fx.New(fx.Provide(newPools), fx.Invoke(route)).Run() }
