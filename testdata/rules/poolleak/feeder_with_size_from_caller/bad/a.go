package feedvarcap

import (
	"os"
	"sync"
)

func F(xs []string, n int) {
	ch := make(chan string, n)
	var wg sync.WaitGroup
	for i := 0; i < n; i++ {
		wg.Add(1)
		go func() {
			defer wg.Done()
			for x := range ch {
				if err := os.Remove(x); err != nil {
					return
				}
			}
		}()
	}
	go func() {
		for _, x := range xs {
			ch <- x // want "the feeder blocks for ever"
		}
		close(ch)
	}()
	wg.Wait()
}
