package tags

import (
	"context"

	"golang.org/x/sync/semaphore"
)

var limiter = semaphore.NewWeighted(4)

func Apply(ctx context.Context, added, removed []string, tag func(string)) {
	for _, name := range added {
		if limiter.Acquire(ctx, 1) != nil {
			return
		}
		go func() {
			defer limiter.Release(1)
			tag("+" + name)
		}()
	}
	for _, name := range removed {
		if limiter.Acquire(ctx, 1) != nil {
			return
		}
		go func() {
			defer limiter.Release(1)
			tag("-" + name)
		}()
	}
}
