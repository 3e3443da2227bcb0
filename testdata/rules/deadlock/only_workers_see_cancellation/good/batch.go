package batch

import (
	"context"
	"log"
	"os"
	"sync"
)

func Run(ctx context.Context, paths []string, n int) {
	jobs := make(chan string)
	var wg sync.WaitGroup
	for range n {
		wg.Go(func() {
			for {
				select {
				case <-ctx.Done():
					return
				case p, ok := <-jobs:
					if !ok {
						return
					}
					log.Print(os.Remove(p))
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
