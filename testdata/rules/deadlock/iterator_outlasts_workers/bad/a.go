package mapping

import (
	"iter"

	"golang.org/x/sync/errgroup"
)

func Map(workers int, items []string, convert func(string) (int, error)) iter.Seq[int] {
	var g errgroup.Group
	todo, out := make(chan string, workers), make(chan int, workers)
	for range workers {
		g.Go(func() (failure error) {
			for item := range todo {
				n, err := convert(item)
				if err != nil {
					return err
				}
				out <- n
			}
			return failure
		})
	}
	go func() {
		defer close(out)
		for _, item := range items {
			todo <- item // want "read todo return early"
		}
		close(todo)
		if err := g.Wait(); err != nil {
			panic(err)
		}
	}()
	return func(yield func(int) bool) {
		more := true
		for n := range out {
			more = more && yield(n)
		}
	}
}
