package each

import (
	"context"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"
)

func Run(ctx context.Context, permits *semaphore.Weighted, names []string, do func(string) error) error {
	g, ctx := errgroup.WithContext(ctx)
	var first atomic.Value
	for _, name := range names {
		if err := permits.Acquire(ctx, 1); err != nil {
			if failure, ok := first.Load().(error); ok {
				return failure
			}
			return err
		}
		g.Go(func() error {
			defer permits.Release(1)
			err := do(name)
			if err != nil {
				first.CompareAndSwap(nil, err)
			}
			return err
		})
	}
	return g.Wait()
}
