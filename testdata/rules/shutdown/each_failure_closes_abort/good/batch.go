package batch

import (
	"os"
	"sync"
)

func Run(paths []string) {
	abort := make(chan struct{})
	var once sync.Once
	var wg sync.WaitGroup
	for _, p := range paths {
		wg.Go(func() {
			select {
			case <-abort:
				return
			default:
			}
			if err := os.Remove(p); err != nil {
				once.Do(func() { close(abort) })
			}
		})
	}
	wg.Wait()
}
