package feedinline

import (
	"os"
	"sync"
)

func F(xs []string) {
	ch := make(chan string, 8)
	var wg sync.WaitGroup
	for i := 0; i < 4; i++ {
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
	for _, x := range xs {
		ch <- x // want "read ch return early"
	}
	close(ch)
	wg.Wait()
}
