package batch

import "os"

func Run(paths []string) (n int, err error) {
	out, errs := make(chan int), make(chan error)
	go func() {
		defer close(out)
		defer close(errs)
		for _, p := range paths {
			b, err := os.ReadFile(p)
			if err != nil {
				errs <- err // want "the reader is itself waiting"
				return
			}
			out <- len(b)
		}
	}()
	for v := range out {
		n += v
	}
	return n, <-errs
}
