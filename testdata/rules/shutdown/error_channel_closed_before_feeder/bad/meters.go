package meters

import (
	"context"
	"fmt"
	"sync"
)

type Loader struct {
	Writers int
	Next    func() (string, bool)
	Save    func(context.Context, string) error
}

func (l *Loader) write(ctx context.Context, readings <-chan string) error {
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case r, ok := <-readings:
			if !ok {
				return nil
			}
			if err := l.Save(ctx, r); err != nil {
				return err
			}
		}
	}
}

func (l *Loader) scan(ctx context.Context, readings chan<- string) error {
	for r, ok := l.Next(); ok; r, ok = l.Next() {
		select {
		case readings <- r:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

func (l *Loader) Load(ctx context.Context) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	readings := make(chan string, 2*l.Writers)
	trouble := make(chan error, l.Writers+1)
	var wg sync.WaitGroup
	for range l.Writers {
		wg.Add(1)
		go func() {
			defer wg.Done()
			if err := l.write(ctx, readings); err != nil {
				trouble <- err
				cancel()
			}
		}()
	}
	go func() {
		if err := l.scan(ctx, readings); err != nil {
			trouble <- fmt.Errorf("scan: %w", err)
			cancel()
		}
		close(readings)
	}()
	wg.Wait()
	close(trouble) // want "trouble is closed here"
	return <-trouble
}
