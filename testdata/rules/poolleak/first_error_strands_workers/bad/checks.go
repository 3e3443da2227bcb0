package checks

import (
	"net/http"
	"sync"
)

type batch struct {
	targets chan string
	failed  chan error
	done    chan struct{}
	wg      sync.WaitGroup
	probe   func(string) error
}

func (b *batch) run(targets []string) error {
	for _, t := range targets {
		b.targets <- t
	}
	close(b.targets)
	for range 3 {
		b.wg.Add(1)
		go b.work()
	}
	go func() {
		b.wg.Wait()
		close(b.done)
	}()
	select {
	case err := <-b.failed:
		return err
	case <-b.done:
		return nil
	}
}

func (b *batch) work() {
	defer b.wg.Done()
	for t := range b.targets {
		if err := b.probe(t); err != nil {
			b.failed <- err // want "blocks for ever"
		}
	}
}

func Readiness(targets []string, probe func(string) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		b := &batch{
			targets: make(chan string, len(targets)),
			failed:  make(chan error),
			done:    make(chan struct{}),
			probe:   probe,
		}
		if err := b.run(targets); err != nil {
			http.Error(w, err.Error(), http.StatusServiceUnavailable)
		}
	}
}
