package samples

import (
	"errors"
	"log"
	"sync"
)

type Writer struct {
	queue chan string
	done  chan struct{}
	wg    sync.WaitGroup
}

func New() *Writer {
	w := &Writer{queue: make(chan string), done: make(chan struct{})}
	for range 4 {
		w.wg.Go(func() {
			for {
				select {
				case sample := <-w.queue:
					log.Print(sample)
				case <-w.done:
					return
				}
			}
		})
	}
	return w
}

func (w *Writer) Push(sample string) error {
	select {
	case <-w.done:
		return errors.New("closed")
	case w.queue <- sample:
		return nil
	}
}

func (w *Writer) Close() {
	close(w.done)
	w.wg.Wait()
}
