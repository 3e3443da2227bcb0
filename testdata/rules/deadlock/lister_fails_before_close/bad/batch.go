package batch

import (
	"log"
	"os"

	"golang.org/x/sync/errgroup"
)

func Run(dir string, n int) error {
	jobs := make(chan string)
	var g errgroup.Group
	g.Go(func() error {
		es, err := os.ReadDir(dir)
		if err != nil {
			return err // want "does not close jobs"
		}
		for _, e := range es {
			jobs <- e.Name()
		}
		close(jobs)
		return nil
	})
	for range n {
		g.Go(func() error {
			for p := range jobs {
				log.Print(os.Remove(p))
			}
			return nil
		})
	}
	return g.Wait()
}
