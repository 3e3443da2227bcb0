// Package count has a semaphore made of a count under a sync.Cond, and a latch, which limits nothing.
package count

import "sync"

type count struct {
	mu      sync.Mutex
	changed *sync.Cond
	n       int
}

func (c *count) add(n int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.n += n
	c.changed.Broadcast()
}

func (c *count) take(n int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for c.n < n {
		c.changed.Wait()
	}
	c.n -= n
}

func (c *count) awaitZero() {
	c.mu.Lock()
	defer c.mu.Unlock()
	for c.n > 0 {
		c.changed.Wait()
	}
}

func Run(jobs []func()) {
	permits := &count{n: 4} // pool: locked count
	running := &count{}
	permits.changed, running.changed = sync.NewCond(&permits.mu), sync.NewCond(&running.mu)
	for _, job := range jobs {
		permits.take(1)
		running.add(1)
		go func() {
			defer running.add(-1)
			defer permits.add(1)
			job()
		}()
	}
	running.awaitZero()
}
