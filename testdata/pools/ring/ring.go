// Package ring has one consumer on a ring under a sync.Cond.
package ring

import "sync"

type ring struct {
	mu          sync.Mutex
	changed     *sync.Cond
	jobs        [8]func()
	first, size int
}

func (r *ring) put(job func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for r.size == len(r.jobs) {
		r.changed.Wait()
	}
	r.jobs[(r.first+r.size)%len(r.jobs)] = job
	r.size++
	r.changed.Broadcast()
}

func (r *ring) take() func() {
	r.mu.Lock()
	defer r.mu.Unlock()
	for r.size == 0 {
		r.changed.Wait()
	}
	job := r.jobs[r.first]
	r.first, r.size = (r.first+1)%len(r.jobs), r.size-1
	r.changed.Broadcast()
	return job
}

func Start() (submit func(func())) {
	r := &ring{} // pool: locked queue
	r.changed = sync.NewCond(&r.mu)
	go func() {
		for {
			r.take()()
		}
	}()
	return r.put
}
