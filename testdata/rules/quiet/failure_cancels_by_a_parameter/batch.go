package batch

import (
	"context"
	"os"
	"sync"
)

func Run(ctx context.Context, cancel func(), paths []string, n int) {
	jobs := make(chan string)
	var wg sync.WaitGroup
	for range n {
		wg.Go(func() {
			for p := range jobs {
				if err := os.Remove(p); err != nil {
					cancel()
					return
				}
			}
		})
	}
	for _, p := range paths {
		select {
		case jobs <- p:
		case <-ctx.Done():
		}
	}
	close(jobs)
	wg.Wait()
}
