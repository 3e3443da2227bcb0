package batch

import (
	"os"

	"github.com/sourcegraph/conc/pool"
)

func Run(paths []string) error {
	p := pool.New().WithMaxGoroutines(4)
	errs := make(chan error, len(paths))
	for _, f := range paths {
		p.Go(func() {
			if err := os.Remove(f); err != nil {
				errs <- err
			}
		})
	}
	p.Wait()
	close(errs)
	return <-errs
}
