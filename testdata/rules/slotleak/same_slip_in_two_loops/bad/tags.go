package tags

import (
	"context"

	"golang.org/x/sync/semaphore"
)

var limiter = semaphore.NewWeighted(4)

func Apply(ctx context.Context, added, removed []string, tag func(string)) {
	for _, name := range added {
		limiter.Acquire(ctx, 1) // want "not acquired"
		go func() {
			defer limiter.Release(1)
			tag("+" + name)
		}()
	}
	for _, name := range removed {
		limiter.Acquire(ctx, 1) // want "not acquired"
		go func() {
			defer limiter.Release(1)
			tag("-" + name)
		}()
	}
}
