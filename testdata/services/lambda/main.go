// An invocation is a request, whose context ends with it.
package main

import (
	"context"
	"net/http"

	"github.com/aws/aws-lambda-go/lambda"
	"github.com/gammazero/workerpool"
)

var pool = workerpool.New(4)

func handle(ctx context.Context, url string) error {
	pool.Submit(func() { // want "requests feed" "taskcontext"
		_, _ = http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	})
	return nil
}

func main() { lambda.Start(handle) }
