package main

import (
	"fmt"
	"log"
	"sync"
	"time"

	"github.com/panjf2000/ants/v2"
)

func main() {
	p, _ := ants.NewPool(2, ants.WithMaxBlockingTasks(1))
	var wg sync.WaitGroup
	for range 2 {
		wg.Add(1)
		if err := p.Submit(func() {
			defer wg.Done()
			time.Sleep(10 * time.Millisecond)
			wg.Add(1)
			if err := p.Submit(func() { defer wg.Done() }); err != nil {
				wg.Done()
				log.Print(err)
			}
		}); err != nil {
			wg.Done()
			log.Print(err)
		}
	}
	wg.Wait()
	fmt.Println("finished")
}
