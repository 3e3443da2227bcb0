package executor

import "runtime/pprof"

// newWorker starts a worker, which is to be given a task or made idle before
// the pool is unlocked.
func (p *pool) newWorker() *runner {
	w := p.newRunner()
	w.wake = make(chan bool, 1)
	go w.work(false)
	return w
}

func (p *pool) prestart() {
	for p.config.Prestart && p.crew() < p.limits.CoreWorkers {
		w := p.newWorker()
		w.idleSince, w.roused = p.now(), true
		p.idle.push(&w.inIdle, w)
		p.waking++
	}
}

// takeIdle returns the worker idle for the least time, which lets the others
// reach their keep-alive.
func (p *pool) takeIdle() *runner { return p.idle.remove(p.idle.back) }

func (p *pool) dismissIdle() { p.idle.remove(p.idle.front).tell(false) }

// start runs a task on w, in a place of its own.
func (p *pool) start(w *runner, t task, j *job) {
	p.places++
	w.placed = true
	p.assign(w, t, j)
}

func (p *pool) startNext(w *runner) {
	t, j := p.dequeue()
	p.start(w, t, j)
}

func (p *pool) assign(w *runner, t task, j *job) {
	if j != nil {
		p.unwatch(j)
		p.invest(j)
	}
	w.task, w.job = t, j.ifOwned()
	w.ctx = w.newContext()
	p.begun++
	w.tell(true)
}

// tell wakes w if it is asleep. If not, it holds the lock or is about to take
// it, and looks at its own state before it sleeps.
func (w *runner) tell(hasTask bool) {
	if w.asleep {
		w.asleep = false
		w.wake <- hasTask // never blocks: there is one send for each sleep
	}
}

// rouse sees to it that a worker is coming for the promised tasks. One comes at
// a time, takes a task and rouses the next: a burst of slow tasks thus reaches
// every worker, and a burst of quick ones is gone before most are disturbed.
func (p *pool) rouse() {
	if p.waking == 0 && p.promised() > 0 {
		w := p.idle.last()
		w.roused = true
		p.waking++
		w.tell(false)
	}
}

// keepPromises hands out every promised task, ahead of a change that would
// otherwise take the task or its worker away.
func (p *pool) keepPromises() {
	for p.promised() > 0 {
		p.startNext(p.takeIdle())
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
	w.idleSince = unstamped
	w.finish()
}

// awaitTask unlocks the pool. It returns true once w has a task, or false if w
// is to exit.
func (w *runner) awaitTask() bool {
	p := w.pool
	for {
		if w.roused {
			w.roused = false
			p.waking--
		}
		p.settleWith(w)
		if w.ctx != nil {
			p.unlockSettled()
			return true
		}
		w.contexts.forget()
		if !w.inIdle.linked() { // dismissed
			p.unlockSettled()
			return false
		}
		w.asleep = true
		p.unlockSettled()
		if <-w.wake {
			return true
		}
		p.lock()
	}
}
