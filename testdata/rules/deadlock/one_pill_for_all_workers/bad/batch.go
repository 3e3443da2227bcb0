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
				p := <-ch // want "sends too little"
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
	ch <- nil
	wg.Wait()
}
