package batch

import (
	"io"
	"os"
	"sync"
)

func Run(w io.Writer, paths []string) error {
	out := make(chan []byte)
	errc := make(chan error, 1)
	var wg sync.WaitGroup
	go func() {
		for b := range out {
			if _, err := w.Write(b); err != nil {
				errc <- err
				return
			}
		}
		errc <- nil
	}()
	for _, p := range paths {
		wg.Go(func() {
			if b, err := os.ReadFile(p); err == nil {
				out <- b // want "return early while there is more to send"
			}
		})
	}
	wg.Wait()
	close(out)
	return <-errc
}
