package batch

import (
	"log"
	"os"
	"sync"
)

func Run(paths []string) {
	ch := make(chan *string)
	var wg sync.WaitGroup
	for range 4 {
		wg.Go(func() {
			for {
				p := <-ch
				if p == nil {
					return
				}
				log.Print(os.Remove(*p))
			}
		})
	}
	for _, p := range paths {
		ch <- &p
	}
	for range 4 {
		ch <- nil
	}
	wg.Wait()
}
