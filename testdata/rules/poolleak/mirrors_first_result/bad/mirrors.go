package mirrors

import (
	"context"
	"io"
	"net/http"

	"poolvet.test/rules/remote"
)

func Fastest(ctx context.Context, mirrors []string) string {
	todo := make(chan string, len(mirrors))
	for _, m := range mirrors {
		todo <- m
	}
	close(todo)
	answers := make(chan string)
	for range 3 {
		go func() {
			for m := range todo {
				body, err := remote.Fetch(ctx, m)
				if err != nil {
					body = err.Error()
				}
				answers <- body // want "blocks for ever"
			}
		}()
	}
	return <-answers
}

func Download(w http.ResponseWriter, r *http.Request) {
	io.WriteString(w, Fastest(r.Context(), []string{"eu", "us", "ap", "sa"}))
}
