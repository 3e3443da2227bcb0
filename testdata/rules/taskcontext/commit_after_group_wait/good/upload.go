package upload

import (
	"context"

	"golang.org/x/sync/errgroup"
)

type Store interface {
	Put(ctx context.Context, part string) error
	Commit(ctx context.Context) error
}

func All(ctx context.Context, store Store, parts []string) error {
	g, running := errgroup.WithContext(ctx)
	for _, part := range parts {
		g.Go(func() error { return store.Put(running, part) })
	}
	if err := g.Wait(); err != nil {
		return err
	}
	return store.Commit(ctx)
}
