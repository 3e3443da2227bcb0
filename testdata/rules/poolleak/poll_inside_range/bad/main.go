package main

import (
	"context"
	"log"
	"net/http"
	"os"
)

func removeAll(ctx context.Context, names []string) {
	jobs := make(chan string)
	for range 4 {
		go func() {
			for name := range jobs {
				select {
				case <-ctx.Done():
					return
				default:
				}
				log.Print(os.Remove(name))
			}
		}()
	}
	for _, name := range names {
		select {
		case jobs <- name:
		case <-ctx.Done():
			return // want "leaves a worker waiting on jobs"
		}
	}
}

func main() {
	http.HandleFunc("/", func(_ http.ResponseWriter, r *http.Request) { removeAll(r.Context(), r.URL.Query()["name"]) })
}
