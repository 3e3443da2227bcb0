package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"runtime"
	"sync"
)

func main() { // want "this size comes to 0"
	var hands int
	flag.IntVar(&hands, "j", runtime.NumCPU()/2, "posters to resize at once")
	flag.Parse()

	posters := make(chan string, 64)
	var wg sync.WaitGroup
	for i := 0; i < hands; i++ {
		wg.Add(1)
		go func() {
			for p := range posters {
				if _, err := os.Stat(p); err != nil {
					log.Fatal(err)
				}
				fmt.Println("resized", p)
			}
			wg.Done()
		}()
	}
	for _, p := range flag.Args() {
		posters <- p
	}
	close(posters)
	wg.Wait()
}
