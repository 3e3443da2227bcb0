package resonce

import "os"

func F(xs []string, n int) error {
	q := make(chan string, len(xs))
	for _, x := range xs {
		q <- x
	}
	close(q)
	res := make(chan error)
	for i := 0; i < n; i++ {
		go func() {
			for x := range q {
				if err := os.Remove(x); err != nil {
					res <- err
					return
				}
			}
			res <- nil // want "a worker blocks for ever"
		}()
	}
	for i := 0; i < n; i++ {
		if err := <-res; err != nil {
			return err
		}
	}
	return nil
}
