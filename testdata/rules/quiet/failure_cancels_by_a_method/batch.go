package batch

import (
	"context"
	"log"
	"os"
	"sync"
)

type S struct {
	ctx    context.Context
	cancel context.CancelFunc
}

func (s *S) fail(err error) {
	log.Print(err)
	s.cancel()
}
func (s *S) Run(paths []string, n int) {
	jobs := make(chan string)
	var wg sync.WaitGroup
	for range n {
		wg.Go(func() {
			for p := range jobs {
				if err := os.Remove(p); err != nil {
					s.fail(err)
					return
				}
			}
		})
	}
	for _, p := range paths {
		select {
		case jobs <- p:
		case <-s.ctx.Done():
		}
	}
	close(jobs)
	wg.Wait()
}
