// Each call has a timeout, but only the end of the request ends the retries.
package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"time"

	"github.com/alitto/pond"
)

var client = &http.Client{Transport: silentHost{}, Timeout: time.Second}

func poll(ctx context.Context) {
	for !errors.Is(try(ctx), context.Canceled) {
	}
}

func try(ctx context.Context) error {
	req, err := http.NewRequestWithContext(ctx, "GET", "http://example.com", nil)
	if err == nil {
		_, err = client.Do(req)
	}
	return err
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
