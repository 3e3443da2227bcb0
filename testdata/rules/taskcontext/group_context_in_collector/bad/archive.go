package archive

import (
	"context"

	"golang.org/x/sync/errgroup"
)

type Mirror struct {
	Fetchers int
	Fetch    func(ctx context.Context, page int) (string, error)
	Store    func(ctx context.Context, text string) error
}

func (m *Mirror) Copy(ctx context.Context, pages int) error {
	numbers := make(chan int)
	texts := make(chan string)
	g, ctx := errgroup.WithContext(ctx)
	g.Go(func() error { return count(ctx, pages, numbers) })
	for range m.Fetchers {
		g.Go(func() error { return m.fetch(ctx, numbers, texts) })
	}
	go func() {
		_ = g.Wait()
		close(texts)
	}()
	for t := range texts {
		if err := m.Store(ctx, t); err != nil { // want "Store is given the context of g"
			return err
		}
	}
	return g.Wait()
}

func count(ctx context.Context, pages int, numbers chan<- int) error {
	defer close(numbers)
	for n := range pages {
		select {
		case numbers <- n:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

func (m *Mirror) fetch(ctx context.Context, numbers <-chan int, texts chan<- string) error {
	for n := range numbers {
		t, err := m.Fetch(ctx, n)
		if err != nil {
			return err
		}
		select {
		case texts <- t:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}
