package hashes

import (
	"context"

	"golang.org/x/sync/errgroup"
)

func Both(ctx context.Context, hash func(context.Context) error, count func(context.Context, error) error) error {
	g, ctx := errgroup.WithContext(ctx)
	g.Go(func() error { return hash(ctx) })
	g.Go(func() error { return hash(ctx) })
	if err := g.Wait(); err != nil {
		return count(ctx, err)
	}
	return nil
}
