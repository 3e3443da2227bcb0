package teams

import (
	"context"
	"sync"
)

func Scores(ctx context.Context, players []string, score func(context.Context, string) (int, error)) (*sync.Map, error) {
	var wg sync.WaitGroup
	failed := make(chan error, 1)
	complete := make(chan bool, 1)
	var board sync.Map
	for _, p := range players {
		wg.Add(1)
		go func(p string) {
			defer wg.Done()
			n, err := score(ctx, p)
			if err != nil {
				failed <- err // want "a task blocks for ever"
				return
			}
			board.Store(p, n)
		}(p)
	}
	go func() {
		wg.Wait()
		close(complete)
	}()
	select {
	case <-complete:
	case err := <-failed:
		return nil, err
	}
	return &board, nil
}
