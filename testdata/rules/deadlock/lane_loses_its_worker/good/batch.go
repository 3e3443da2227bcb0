package batch

import "golang.org/x/sync/errgroup"

func Run(keys []string, n int, put func(string) error) error {
	lanes := make([]chan string, n)
	var g errgroup.Group
	for i := range lanes {
		lanes[i] = make(chan string)
		g.Go(func() error {
			defer func() {
				for range lanes[i] {
				}
			}()
			for k := range lanes[i] {
				if err := put(k); err != nil {
					return err
				}
			}
			return nil
		})
	}
	for i, k := range keys {
		lanes[i%n] <- k
	}
	for _, l := range lanes {
		close(l)
	}
	return g.Wait()
}
