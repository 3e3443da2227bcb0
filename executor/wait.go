package executor

import "time"

// A wait is a goroutine that is blocked on the executor.
type wait struct {
	waiter
	over     chan struct{}
	list     *list[wait] // nil once the wait is over
	inList   node[wait]
	inRunner node[wait] // linked while the task runs
}

// A waiter says who waits, and for what.
type waiter struct {
	task        *taskContext // that the goroutine acts for, or nil
	work        awaited      // what the task may lend its place to, or nil
	turn        turn         // in pool.stalled
	conditional bool         // on a group, for less than all of it; see awaitInPlace
}

// awaited is work that can be waited for.
type awaited interface {
	// unstarted returns a job of the work that is yet to start, or nil.
	unstarted() *job
}

// openWait adds a wait to l, and lends its task's place if it can.
func (p *pool) openWait(who waiter, l *list[wait]) *wait {
	w := p.spareWaits.get()
	if w.over == nil {
		w.over = make(chan struct{}, 1)
	}
	w.waiter, w.list = who, l
	if !w.task.running() {
		w.task = nil
	}
	if w.task != nil && l != &p.stalled {
		l.pushFront(&w.inList, w) // see offer
	} else {
		l.push(&w.inList, w)
	}
	if w.task != nil {
		r := w.task.runner
		if r.waits.push(&w.inRunner, w); r.waits.len == 1 {
			p.waiting++
		}
		r.entangled = true
		p.lendToAwaited(r)
	}
	return w
}

// wake ends w. That happens here and not when its goroutine next runs, so its
// task stops lending and counts as working from the moment it may go on.
func (p *pool) wake(w *wait) {
	w.list.remove(&w.inList)
	w.list = nil
	p.unlinkFromRunner(w)
	w.over <- struct{}{} // never blocks: a wait is woken once
}

func (p *pool) wakeAll(l *list[wait]) {
	for w := range l.all {
		p.wake(w)
	}
}

func (p *pool) unlinkFromRunner(w *wait) {
	if !w.inRunner.linked() {
		return
	}
	r := w.task.runner
	if r.waits.remove(&w.inRunner); r.waits.len == 0 {
		p.waiting--
	}
}

// orphanWaits deals with goroutines that outlive their task. They wait on as
// outsiders, except that a stalled one has no place left to wait for.
func (p *pool) orphanWaits(r *runner) {
	for w := range r.waits.all {
		if w.list == &p.stalled {
			p.wake(w)
		} else {
			p.unlinkFromRunner(w)
		}
	}
}

// await unlocks the pool until it is woken, or returns false if done or deadline
// comes first. If those race, whoever locks first wins: a wait that has been
// woken says so, since its waker counts on it to act.
func (p *pool) await(who waiter, l *list[wait], done <-chan struct{}, deadline time.Duration) (woken bool) {
	w := p.openWait(who, l)
	p.unlock()
	if done == nil && deadline == 0 {
		<-w.over // quicker than select
	} else {
		select {
		case <-w.over:
		case <-done:
		case <-p.at(deadline):
		}
	}
	p.lock()
	if woken = w.list == nil; !woken {
		p.wake(w)
	}
	if len(w.over) > 0 {
		<-w.over
	}
	w.waiter = waiter{}
	p.spareWaits.put(w)
	return woken
}

// stall awaits a place for c, which has a borrower.
func (p *pool) stall(c *taskContext, done <-chan struct{}, deadline time.Duration) bool {
	return p.await(waiter{task: c, turn: p.queue.nextTurn()}, &p.stalled, done, deadline)
}
