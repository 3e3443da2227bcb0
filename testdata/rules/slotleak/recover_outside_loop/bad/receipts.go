package receipts

import (
	"context"
	"iter"
	"log"
	"sync"
)

type Scanner struct {
	Read func(ctx context.Context, image string) error
}

func (s *Scanner) startReaders(ctx context.Context, images <-chan string, n int) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var wg sync.WaitGroup
	for range n {
		wg.Add(1)
		go func() {
			defer wg.Done()
			defer func() {
				if r := recover(); r != nil { // want "recovered outside the loop"
					log.Printf("reader: %v", r)
				}
			}()
			for {
				select {
				case <-ctx.Done():
					return
				case image := <-images:
					if err := s.Read(ctx, image); err != nil {
						log.Printf("%s: %v", image, err)
					}
				}
			}
		}()
	}
	return func() {
		cancel()
		wg.Wait()
	}
}

func (s *Scanner) Follow(ctx context.Context, uploads iter.Seq[string]) {
	images := make(chan string)
	stop := s.startReaders(ctx, images, 4)
	defer stop()
	for image := range uploads {
		select {
		case images <- image:
		case <-ctx.Done():
			return
		}
	}
}
