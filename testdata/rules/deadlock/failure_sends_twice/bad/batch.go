package batch

import (
	"errors"
	"os"
	"sync"
)

func Run(paths []string) (all error) {
	out := make(chan error, len(paths))
	var wg sync.WaitGroup
	for _, p := range paths {
		wg.Go(func() {
			if err := os.Remove(p); err != nil {
				out <- err
			}
			out <- nil // want "the reader is itself waiting"
		})
	}
	wg.Wait()
	close(out)
	for err := range out {
		all = errors.Join(all, err)
	}
	return all
}
