// Package repaired stops feeding when a worker has failed.
package repaired

import (
	"context"

	"golang.org/x/sync/errgroup"
)

// MoveAll moves the files, four at a time.
func MoveAll(files []string, move func(file string) error) error {
	todo := make(chan string, 4)
	workers, failed := errgroup.WithContext(context.Background())
	for range 4 {
		workers.Go(func() error {
			for file := range todo {
				if err := move(file); err != nil {
					return err
				}
			}
			return nil
		})
	}
feed:
	for _, file := range files {
		select {
		case todo <- file:
		case <-failed.Done():
			break feed
		}
	}
	close(todo)
	return workers.Wait()
}
