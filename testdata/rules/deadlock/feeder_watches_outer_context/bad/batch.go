package batch

import (
	"context"
	"os"

	"golang.org/x/sync/errgroup"
)

func Run(ctx context.Context, paths []string, n int) error {
	jobs := make(chan string)
	g, _ := errgroup.WithContext(ctx)
	for range n {
		g.Go(func() error {
			for p := range jobs {
				if err := os.Remove(p); err != nil {
					return err
				}
			}
			return nil
		})
	}
	for _, p := range paths {
		select {
		case jobs <- p: // want "until its context ends"
		case <-ctx.Done():
		}
	}
	close(jobs)
	return g.Wait()
}
