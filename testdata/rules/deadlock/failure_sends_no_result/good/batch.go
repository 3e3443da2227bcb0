package batch

import (
	"log"
	"os"
)

func Run(paths []string) (n int) {
	out := make(chan int, len(paths))
	for _, p := range paths {
		go func() {
			b, err := os.ReadFile(p)
			if err != nil {
				log.Print(err)
			}
			out <- len(b)
		}()
	}
	for range paths {
		n += <-out
	}
	return n
}
