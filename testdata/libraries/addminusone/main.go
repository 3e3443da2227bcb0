// A count that is lowered with Add(-1) joins the goroutines, so they may use the request's context.
package main

import (
	"fmt"
	"net/http"
	"sync"
)

type Gang struct {
	wg    sync.WaitGroup
	slots chan struct{}
}

func (g *Gang) Enter() { g.slots <- struct{}{}; g.wg.Add(1) }
func (g *Gang) Leave() { <-g.slots; g.wg.Add(-1) }
func (g *Gang) Wait()  { g.wg.Wait() }

var lookup = func(r *http.Request) { fmt.Println(r.URL) }

func serve(w http.ResponseWriter, r *http.Request) {
	ctx := r.Context()
	g := &Gang{slots: make(chan struct{}, 4)}
	for _, q := range r.URL.Query()["q"] {
		g.Enter()
		go func() {
			defer g.Leave()
			if req, err := http.NewRequestWithContext(ctx, "GET", q, nil); err == nil {
				lookup(req)
			}
		}()
	}
	g.Wait()
}

func main() { http.HandleFunc("/", serve) }
