package nodone

import (
	"os"
	"sync"
)

func F(xs []string) {
	ch := make(chan string)
	var wg sync.WaitGroup
	for i := 0; i < 4; i++ {
		wg.Add(1)
		go func() {
			for x := range ch {
				println(os.Remove(x))
			}
		}()
	}
	for _, x := range xs {
		ch <- x
	}
	close(ch)
	wg.Wait() // want "count of wg stays up"
}
