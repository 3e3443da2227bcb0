package batch

import (
	"log"
	"strings"
	"sync"
)

func Run(rows []string, n int) {
	jobs := make(chan string)
	var wg sync.WaitGroup
	for range n {
		wg.Go(func() {
			var b strings.Builder
			for p := range jobs {
				if _, err := b.WriteString(p); err != nil {
					return
				}
			}
			log.Print(b.String())
		})
	}
	for _, p := range rows {
		jobs <- p
	}
	close(jobs)
	wg.Wait()
}
