package executor

import (
	"runtime"
	"sync/atomic"
)

// runAsGuest accepts a task, unlocks the pool and runs the task on the calling
// goroutine.
func (p *pool) runAsGuest(t task, j *job) {
	r := p.newRunner()
	t.queuedAt = p.stamp()
	r.task, r.job = t, j
	r.ctx = r.newContext()
	p.submitted++
	p.callerRan++
	p.guests++
	p.begun++
	p.unlock()

	id := goroutineID()
	p.lock()
	host := p.byGoroutine[id]
	p.register(id, r)
	var hosting list[wait] // a task that runs a guest is waiting for it
	if host != nil {
		p.openWait(waiter{task: host.ctx}, &hosting)
	}
	p.unlock()

	defer func() { // also on Goexit
		p.lock()
		defer p.unlock()
		if j != nil && j.group != nil {
			j.group.begin()
		}
		p.wakeAll(&hosting)
		p.register(id, host)
		p.guests--
		p.runners.remove(&r.inPool)
		r.finish()
	}()
	r.execute()
}

// A handover is a task in the hands of Config.OnReject. Its fate is decided by
// the first of: run is called, the hook fails, run is garbage collected.
type handover struct {
	pool    *pool
	hooks   *hooks // run may outlive the Executor
	task    task
	job     *job
	claimed atomic.Bool
}

// handOver offers a task to OnReject. The pool is not locked.
func (p *pool) handOver(t task, j *job) (err error) {
	h := &handover{pool: p, hooks: p.hooks(), task: t, job: j}
	ticket := &struct{ *handover }{h} // reachable for as long as run is
	err = p.errFull                   // stands if the hook does not return
	defer func() {
		if err != nil {
			h.refuse(err)
		} else if j != nil && !h.claimed.Load() {
			runtime.AddCleanup(ticket, (*handover).discard, h)
		}
	}()
	return h.hooks.onReject(t.ctx, func() {
		ticket.run()
		runtime.KeepAlive(ticket)
	})
}

// claim locks the pool and returns true for its first caller alone.
func (h *handover) claim() bool {
	if h.claimed.Swap(true) {
		return false
	}
	h.pool.lock()
	return true
}

func (h *handover) run() {
	switch p := h.pool; {
	case !h.claim():
	case p.phase != open:
		p.discard(h.task, h.job, p.errShut)
	default:
		p.runAsGuest(h.task, h.job)
	}
	runtime.KeepAlive(h.hooks)
}

func (h *handover) refuse(err error) {
	if h.claim() {
		_ = h.pool.refuse(h.job, err) // returns err
	}
}

func (h *handover) discard() {
	if h.claim() {
		h.pool.discard(h.task, h.job, h.pool.errShed)
	}
	runtime.KeepAlive(h.hooks)
}
