// Pools in other modules are found by their imports and types.
package modules

import (
	"net/http"

	"corp.example/kit/async"
	"corp.example/kit/bus"
	"corp.example/kit/crew"
	"github.com/remeh/sizedwaitgroup"
)

var runner = async.New(4)

func Wrapped(w http.ResponseWriter, r *http.Request) {
	runner.Go(func() {}) // want "requests feed"
}

type mail struct{}

func (mail) Do() {}

var foreman = crew.Hire(4)

func Unnamed(w http.ResponseWriter, r *http.Request) {
	foreman.Offer(mail{}) // want "droppedresult"
}

func init() {
	events := async.New(2)
	bus.On(func(string) {
		events.Go(func() {}) // want "a stream feeds"
	})
}

// Joined waits for its goroutines, so they may use the request's context.
func Joined(w http.ResponseWriter, r *http.Request) {
	group := sizedwaitgroup.New(4)
	for _, url := range r.URL.Query()["url"] {
		group.Add()
		go func() {
			defer group.Done()
			_, _ = http.NewRequestWithContext(r.Context(), http.MethodGet, url, nil)
		}()
	}
	group.Wait()
}

func Nested(keys []string) {
	group := sizedwaitgroup.New(2)
	for range keys {
		group.Add()
		go func() {
			defer group.Done()
			group.Add() // want "nestedsubmit"
			go group.Done()
		}()
	}
	group.Wait()
}
