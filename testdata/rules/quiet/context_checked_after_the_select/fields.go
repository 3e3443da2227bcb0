package fields

import (
	"context"
	"sync"
)

func Each(ctx context.Context, names []string, look func(string)) {
	permits := make(chan struct{}, 4)
	var wg sync.WaitGroup
	for _, name := range names {
		select {
		case permits <- struct{}{}:
		case <-ctx.Done():
		}
		if ctx.Err() != nil {
			break
		}
		wg.Go(func() {
			defer func() { <-permits }()
			look(name)
		})
	}
	wg.Wait()
}
