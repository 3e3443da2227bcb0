package sampler

import (
	"context"
	"log"
	"sync"
)

type Sampler struct {
	readings chan string
	cancel   context.CancelFunc
	wg       sync.WaitGroup
}

func New() *Sampler {
	ctx, cancel := context.WithCancel(context.Background())
	s := &Sampler{readings: make(chan string, 64), cancel: cancel}
	for range 4 {
		s.wg.Go(func() {
			for {
				select {
				case reading := <-s.readings:
					log.Print(reading)
				case <-ctx.Done():
					return
				}
			}
		})
	}
	return s
}

func (s *Sampler) Add(reading string) { s.readings <- reading }

func (s *Sampler) Stop() {
	s.cancel()
	s.wg.Wait()
}
