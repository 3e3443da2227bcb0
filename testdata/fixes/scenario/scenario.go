// Package scenario helps to run the fixtures before and after their fixes. It never uses the network.
package scenario

import (
	"context"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
)

// Fault prints a line that the fix must make go away.
func Fault(shows bool, what string) {
	if shows {
		fmt.Println("fault:", what)
	}
}

// Request serves one request, and returns once that many lines have been logged.
// A call to another host logs one, and is held back until the request has ended.
func Request(handler http.HandlerFunc, lines int) {
	ctx, cancel := context.WithCancel(context.WithValue(context.Background(), user{}, "ann"))
	logged, ended := make(signal, lines), make(host)
	log.SetFlags(0)
	log.SetOutput(io.MultiWriter(os.Stdout, logged))
	http.DefaultTransport = ended

	w := httptest.NewRecorder()
	handler(w, httptest.NewRequestWithContext(ctx, http.MethodPost, "/7", nil))
	cancel()
	close(ended)
	for range lines {
		<-logged
	}
	fmt.Println("status", w.Code)
}

type user struct{}

type signal chan struct{}

func (s signal) Write(line []byte) (int, error) {
	s <- struct{}{}
	return len(line), nil
}

type host chan struct{}

func (requestEnded host) RoundTrip(r *http.Request) (*http.Response, error) {
	<-requestEnded
	Fault(r.Context().Err() != nil, "the call is cancelled")
	log.Print("called for ", r.Context().Value(user{}))
	return &http.Response{Body: http.NoBody}, nil
}
