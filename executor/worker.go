package executor

import "runtime/pprof"

// A signal tells a worker that is no longer idle what to do.
type signal uint8

const (
	runTask     signal = iota
	runAndRelay        // first see whether the queue needs another worker
	exit
)

// newWorker starts a worker, which is to be given a task or made idle before
// the pool is unlocked.
func (p *pool) newWorker() *runner {
	w := p.newRunner()
	w.wake = make(chan signal, 1)
	go w.work(false)
	return w
}

func (p *pool) prestart() {
	for p.config.Prestart && p.crew() < p.limits.CoreWorkers {
		w := p.newWorker()
		w.idleSince = p.now()
		p.idle.push(&w.inIdle, w)
	}
}

// takeIdle returns the worker idle for the least time, which lets the others
// reach their keep-alive.
func (p *pool) takeIdle() *runner { return p.idle.remove(p.idle.back) }

func (p *pool) dismissIdle() {
	w := p.idle.remove(p.idle.front)
	w.dismissed = true
	w.tell(exit)
}

// start runs a task on w, in a place of its own.
func (p *pool) start(w *runner, t task, j *job, s signal) {
	p.places++
	w.placed = true
	p.assign(w, t, j, s)
}

func (p *pool) startNext(w *runner, s signal) {
	t, j := p.dequeue()
	p.start(w, t, j, s)
}

func (p *pool) assign(w *runner, t task, j *job, s signal) {
	if j != nil {
		p.unwatch(j)
	}
	w.task, w.job = t, j.ifOwned()
	p.begun++
	w.tell(s)
}

// tell wakes w if it is asleep. If not, it holds the lock or is about to take
// it, and looks at its own state before it sleeps.
func (w *runner) tell(s signal) {
	if !w.asleep {
		return
	}
	w.asleep = false
	if s == runAndRelay {
		w.pool.waking++
	}
	w.wake <- s // never blocks: there is one signal for each sleep
}

// wakeWorkers starts promised tasks. Sleepers are woken one at a time, and each
// wakes the next: a burst of slow tasks thus reaches every worker, and a burst
// of quick ones is gone before most have been disturbed.
func (p *pool) wakeWorkers() {
	for p.promised() > 0 && (p.waking == 0 || !p.idle.last().asleep) {
		p.startNext(p.takeIdle(), runAndRelay)
	}
	// Stamped here, so that a worker that goes straight on never reads the clock.
	if w := p.idle.last(); w != nil && !w.asleep && !p.fixedSize() {
		w.idleSince = p.now()
	}
}

// keepPromises hands out every promised task, ahead of a change that would
// otherwise take the task or its worker away.
func (p *pool) keepPromises() {
	for p.promised() > 0 {
		p.startNext(p.takeIdle(), runTask)
	}
}

// work is a worker's goroutine. If resumed, it takes over from one whose task
// called Goexit, which cannot be stopped.
func (w *runner) work(resumed bool) {
	p := w.pool
	pprof.SetGoroutineLabels(p.labels)
	id := goroutineID()
	p.lock()
	p.register(id, w)
	if resumed {
		w.finishAndIdle()
	}
	returned := false
	defer func() {
		p.lock()
		defer p.unlock()
		p.register(id, nil)
		if returned {
			p.runners.remove(&w.inPool)
		} else {
			go w.work(true)
		}
	}()
	for w.awaitTask() {
		w.execute()
		for w.takeFreely() {
			w.execute()
		}
		w.finishAndIdle()
	}
	returned = true
}

// finishAndIdle makes w idle before its task's end has any effect, so that it is
// the worker found by whatever that end allows to start.
func (w *runner) finishAndIdle() {
	w.pool.idle.push(&w.inIdle, w)
	w.finish()
}

// awaitTask unlocks the pool. It returns true once w has a task, or false if w
// is to exit.
func (w *runner) awaitTask() bool {
	p := w.pool
	if p.settle(); !w.inIdle.linked() {
		hasTask := !w.dismissed
		p.unlockSettled()
		return hasTask
	}
	w.asleep = true
	w.contexts.forget()
	p.unlockSettled()
	s := <-w.wake
	if s == runAndRelay {
		p.lock()
		p.waking--
		p.unlock()
	}
	return s != exit
}
