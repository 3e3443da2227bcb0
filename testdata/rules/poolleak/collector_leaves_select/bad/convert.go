package convert

import (
	"context"

	"github.com/gammazero/workerpool"
)

func All(parent context.Context, items []string, convert func(string) error) error {
	ctx, cancel := context.WithCancel(parent)
	failures := make(chan error)
	wp := workerpool.New(10)
	for _, item := range items {
		wp.Submit(func() {
			failures <- convert(item) // want "blocks for ever"
		})
	}
	go func() {
		defer cancel()
		wp.StopWait()
	}()
	for {
		select {
		case <-ctx.Done():
			return parent.Err()
		case err := <-failures:
			if err != nil {
				return err
			}
		}
	}
}
