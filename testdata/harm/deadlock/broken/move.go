// Package broken goes on feeding workers that have left.
package broken

import "golang.org/x/sync/errgroup"

// MoveAll moves the files, four at a time.
func MoveAll(files []string, move func(file string) error) error {
	todo := make(chan string, 4)
	var workers errgroup.Group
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
	for _, file := range files {
		todo <- file
	}
	close(todo)
	return workers.Wait()
}
