// Package batch has lists that are emptied at a wake-up: by a consumer, and by an event loop, which is no pool.
package batch

import "sync"

type Inbox struct {
	mu     sync.Mutex
	filled chan struct{}
	jobs   []func()
}

func (in *Inbox) Put(job func()) {
	in.mu.Lock()
	in.jobs = append(in.jobs, job)
	in.mu.Unlock()
	select {
	case in.filled <- struct{}{}:
	default:
	}
}

func (in *Inbox) takeAll() []func() {
	in.mu.Lock()
	defer in.mu.Unlock()
	jobs := in.jobs
	in.jobs = nil
	return jobs
}

func (in *Inbox) peek() []func() {
	in.mu.Lock()
	defer in.mu.Unlock()
	return in.jobs
}

func run(jobs []func()) {
	for _, job := range jobs {
		job()
	}
}

func Consumer() *Inbox {
	in := &Inbox{filled: make(chan struct{}, 1)} // pool: locked queue
	go func() {
		for range in.filled {
			run(in.takeAll())
		}
	}()
	return in
}

func Watcher() *Inbox {
	in := &Inbox{filled: make(chan struct{}, 1)}
	go func() {
		for range in.filled {
			run(in.peek())
		}
	}()
	return in
}

func EventLoop() (*Inbox, *Inbox) {
	votes := &Inbox{filled: make(chan struct{}, 1)}
	entries := &Inbox{filled: make(chan struct{}, 1)}
	go func() {
		for {
			select {
			case <-votes.filled:
				run(votes.takeAll())
			case <-entries.filled:
				run(entries.takeAll())
			}
		}
	}()
	return votes, entries
}
