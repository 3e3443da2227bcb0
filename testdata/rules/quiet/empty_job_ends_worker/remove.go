package remove

import (
	"errors"
	"os"
)

func Run(paths []string, n int) error {
	ch := make(chan string, n)
	done := make(chan error, n)
	for i := 0; i < n; i++ {
		go func() {
			var last error
			for p := range ch {
				if p == "" {
					break
				}
				if err := os.Remove(p); err != nil {
					last = err
				}
			}
			done <- last
		}()
	}
	for _, p := range paths {
		if p != "" {
			ch <- p
		}
	}
	for i := 0; i < n; i++ {
		ch <- ""
	}
	var errs []error
	for i := 0; i < n; i++ {
		errs = append(errs, <-done)
	}
	return errors.Join(errs...)
}
