package batch

import (
	"os"

	"golang.org/x/sync/errgroup"
)

func Run(paths []string) (n int, err error) {
	var g errgroup.Group
	g.SetLimit(8)
	out := make(chan int)
	for _, p := range paths {
		g.Go(func() error { b, err := os.ReadFile(p); out <- len(b); return err }) // want "the reader is itself waiting"
	}
	go func() { _ = g.Wait(); close(out) }()
	for v := range out {
		n += v
	}
	return n, g.Wait()
}
