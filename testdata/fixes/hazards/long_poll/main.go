// Only the end of the request ends the task's call.
package main

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"time"

	"github.com/alitto/pond"
)

var client = &http.Client{Transport: silentHost{}}

func poll(ctx context.Context) {
	if req, err := http.NewRequestWithContext(ctx, "GET", "http://example.com", nil); err == nil {
		client.Do(req)
	}
}

// A silentHost answers no call.
type silentHost struct{}

func (silentHost) RoundTrip(r *http.Request) (*http.Response, error) {
	select {
	case <-r.Context().Done():
	case <-time.After(time.Hour):
	}
	return nil, r.Context().Err()
}

var workers = pond.New(2, 10)

func handle(w http.ResponseWriter, r *http.Request) {
	ctx := r.Context()
	workers.Submit(func() { poll(ctx) }) // want `taskcontext`
}

func main() {
	http.HandleFunc("/", handle)
	ctx, cancel := context.WithCancel(context.Background())
	handle(httptest.NewRecorder(), httptest.NewRequestWithContext(ctx, "GET", "/", nil))
	cancel()
	workers.StopAndWait()
	fmt.Println("stopped")
}
