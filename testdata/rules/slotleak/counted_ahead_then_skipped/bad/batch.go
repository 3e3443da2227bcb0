package batch

import (
	"os"
	"sync"
)

func Run(paths []string) {
	var wg sync.WaitGroup
	wg.Add(len(paths))
	for _, p := range paths {
		f, err := os.Open(p)
		if err != nil {
			continue
		}
		go func() {
			defer wg.Done()
			_ = f.Close()
		}()
	}
	wg.Wait() // want "the count of wg stays up"
}
