package loading

import (
	"context"
	"sync"
)

type Context interface {
	context.Context
	Cancel()
}

func Load(ctx Context, rows []string, insert func(string) error) {
	todo := make(chan string)
	var wg sync.WaitGroup
	defer wg.Wait()
	defer close(todo)
	for range 4 {
		wg.Go(func() {
			for row := range todo {
				if insert(row) != nil {
					ctx.Cancel()
					return
				}
			}
		})
	}
	for _, row := range rows {
		select {
		case todo <- row:
		case <-ctx.Done():
			return
		}
	}
}
