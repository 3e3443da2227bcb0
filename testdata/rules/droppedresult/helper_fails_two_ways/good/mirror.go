package mirror

import (
	"context"

	"golang.org/x/sync/errgroup"
)

func copyOne(ctx context.Context, name string, put func(string) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	return put(name)
}

func All(ctx context.Context, names []string, put func(string) error) error {
	var g errgroup.Group
	for _, name := range names {
		g.Go(func() error { return copyOne(ctx, name, put) })
	}
	return g.Wait()
}
