package garage

import (
	"context"
	"log"
	"sync"
)

type repair struct {
	bay string
	do  func(context.Context) error
}

type Workshop struct {
	mu      sync.Mutex
	wake    chan bool
	waiting []repair
	busy    map[string]bool
}

func Open(ctx context.Context, mechanics int) *Workshop {
	w := &Workshop{wake: make(chan bool, 1024), busy: map[string]bool{}}
	for range mechanics {
		go w.mechanic(ctx)
	}
	return w
}

func (w *Workshop) Book(bay string, do func(context.Context) error) {
	w.mu.Lock()
	w.waiting = append(w.waiting, repair{bay, do})
	w.mu.Unlock()
	w.wake <- true // want "ServiceFleet blocks for ever"
}

func (w *Workshop) mechanic(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-w.wake:
			w.mu.Lock()
			r, ok := w.next()
			w.mu.Unlock()
			if ok {
				w.carryOut(ctx, r)
			}
		}
	}
}

func (w *Workshop) next() (repair, bool) {
	for i, r := range w.waiting {
		if !w.busy[r.bay] {
			w.busy[r.bay] = true
			w.waiting = append(w.waiting[:i], w.waiting[i+1:]...)
			return r, true
		}
	}
	return repair{}, false
}

func (w *Workshop) carryOut(ctx context.Context, r repair) {
	defer func() {
		w.mu.Lock()
		delete(w.busy, r.bay)
		w.mu.Unlock()
	}()
	defer func() { w.wake <- true }()
	if err := r.do(ctx); err != nil {
		log.Printf("bay %s: %v", r.bay, err)
	}
}

func ServiceFleet(ctx context.Context, vans []string, service func(context.Context) error) {
	w := Open(ctx, 4)
	for _, v := range vans {
		w.Book(v, service)
	}
	<-ctx.Done()
}
