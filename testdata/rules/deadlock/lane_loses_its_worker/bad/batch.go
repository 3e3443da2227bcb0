package batch

import "golang.org/x/sync/errgroup"

func Run(keys []string, n int, put func(string) error) error {
	lanes := make([]chan string, n)
	var g errgroup.Group
	for i := range lanes {
		lanes[i] = make(chan string)
		g.Go(func() error {
			for k := range lanes[i] {
				if err := put(k); err != nil {
					return err
				}
			}
			return nil
		})
	}
	for i, k := range keys {
		lanes[i%n] <- k // want "return early while there is more to send"
	}
	for _, l := range lanes {
		close(l)
	}
	return g.Wait()
}
