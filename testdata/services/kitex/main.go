// The methods of a registered service are requests. Their context does not end with them.
package main

import (
	"context"
	"log"
	"net/http"

	"github.com/cloudwego/kitex/server"
	"github.com/gammazero/workerpool"
)

type Echo interface {
	Echo(ctx context.Context, url string) error
}

// newServer has the shape of the generated function.
func newServer(handler Echo) server.Server {
	s := server.NewServer()
	if err := s.RegisterService(nil, handler); err != nil {
		panic(err)
	}
	return s
}

type echo struct{ pool *workerpool.WorkerPool }

func (e *echo) Echo(ctx context.Context, url string) error {
	e.pool.Submit(func() { // want "requests feed"
		_, _ = http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	})
	return nil
}

func main() { log.Print(newServer(&echo{workerpool.New(4)}).Run()) }
