package batch

import (
	"os"

	"github.com/sourcegraph/conc/pool"
)

func Run(paths []string) error {
	p := pool.New().WithMaxGoroutines(4)
	errs := make(chan error, 1)
	for _, f := range paths {
		p.Go(func() {
			if err := os.Remove(f); err != nil {
				errs <- err // want "the reader is itself waiting"
			}
		})
	}
	p.Wait()
	close(errs)
	return <-errs
}
