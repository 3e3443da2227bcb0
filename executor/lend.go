package executor

// A task that waits for unstarted work lends it its place. Lender and borrower
// then share that place, the borrower may lend in turn, and the place is free
// when the whole chain has ended. A task has one borrower at a time, so at most
// MaxWorkers chains are ever under way, and in each only the last task works.
//
// The exception is a lender that goes on early, as when its wait times out. It
// is displaced: it works beside its borrower, cannot lend again, and takes the
// next place that frees, which splits the chain in two.

// lending is a runner's account of its task's place. It is guarded by the lock.
type lending struct {
	lender, borrower *runner
	placed           bool // false in a guest's chain, which is outside the limit
	waits            list[wait]
	reserve          *job // while it is queued; see admitAsReserve
	inDisplaced      node[runner]

	// entangled says that any of the above may have to be undone when the task
	// ends, which a free take cannot do.
	entangled bool
}

// lendToAwaited lends r's place, if r still has it, to work that r waits for.
func (p *pool) lendToAwaited(r *runner) {
	for w := range r.waits.all {
		if r.borrower != nil {
			return
		}
		if w.work == nil {
			continue
		}
		if j := w.work.unstarted(); j != nil {
			p.lend(r, j)
		}
	}
}

// offer lets the tasks that wait for g lend to what it has just been given.
func (p *pool) offer(g *Group) {
	for w := range g.waits.all {
		if w.task == nil || g.unbegun.len == 0 {
			return // tasks come first in the list
		}
		if w.task.running() {
			p.lendToAwaited(w.task.runner)
		}
	}
}

// lend starts j in the place of r, which has no borrower.
func (p *pool) lend(r *runner, j *job) {
	var b *blockedSubmit
	if p.inLine(j) {
		b = p.leaveLine(j)
		p.countAccepted(j)
	} else if j.list != nil {
		p.delist(j)
	}
	w := p.spareWorker()
	r.borrower, r.entangled = w, true
	w.lender, w.placed, w.entangled = r, r.placed, true
	p.lent++
	p.assign(w, j.task, j)
	if b != nil {
		b.answer <- nil
	}
}

// spareWorker returns a worker that no queued task has been promised.
func (p *pool) spareWorker() *runner {
	if p.idle.len > p.promised() {
		return p.takeIdle()
	}
	return p.newWorker()
}

// leavePlace takes a task that has ended out of its chain. It returns the
// lender, if that now has the place to itself.
func (p *pool) leavePlace(r *runner) (alone *runner) {
	lender, borrower := r.lender, r.borrower
	switch {
	case lender == nil && borrower == nil:
		if r.placed {
			p.places--
		}
	case borrower == nil:
		alone = lender
		fallthrough
	default:
		p.lent--
	}
	if borrower != nil {
		borrower.lender = lender
	}
	if lender != nil {
		lender.borrower = borrower
	}
	if j := r.reserve; j != nil {
		j.reserveOf = nil
		// Otherwise a parent could fill the queue through borrowers that each
		// leave one part behind.
		if lender != nil && lender.reserve == nil {
			lender.setReserve(j)
		}
	}
	if r.entangled {
		p.undisplace(r)
		p.orphanWaits(r)
	}
	r.lending = lending{}
	return alone
}

// regain acts on r having lost its borrower.
func (p *pool) regain(r *runner) {
	p.undisplace(r)
	for w := range r.waits.all {
		if w.list == &p.stalled {
			p.wake(w)
		}
	}
	p.lendToAwaited(r)
}

// goOn notes that c, which may be nil, is returning to its own code.
func (p *pool) goOn(c *taskContext) {
	if !c.running() {
		return
	}
	if r := c.runner; r.borrower != nil && r.waits.len == 0 && !r.inDisplaced.linked() {
		p.keepPromises()
		p.displaced.push(&r.inDisplaced, r)
	}
}

func (p *pool) undisplace(r *runner) {
	if r.inDisplaced.linked() {
		p.displaced.remove(&r.inDisplaced)
	}
}

// serveLenders hands out free places for as long as a lender wants one. The
// displaced come first, since they are working already. The stalled take their
// turn: ahead of the queue they could starve it, and behind it they could starve.
func (p *pool) serveLenders() {
	for p.displaced.len+p.stalled.len > 0 && p.places < p.limits.MaxWorkers {
		p.passOverStale(&p.queue.jobs)
		switch w := p.stalled.first(); {
		case p.displaced.len > 0:
			p.split(p.displaced.first())
		case p.queue.reached(w.turn):
			p.split(w.task.runner)
		case p.idle.len > 0:
			p.startNext(p.takeIdle())
		default:
			p.startNext(p.newWorker())
		}
	}
}

// split moves r's borrowers to a free place.
func (p *pool) split(r *runner) {
	for b := r.borrower; b != nil && !b.placed; b = b.borrower {
		b.placed = true
	}
	p.places++
	p.lent--
	r.borrower.lender, r.borrower = nil, nil
	p.regain(r)
}

func (r *runner) setReserve(j *job) { r.reserve, r.entangled, j.reserveOf = j, true, r }

// admitAsReserve deals with a running task's submit that has found no room. The
// queue takes one such job for each task beyond its size: the task's reserve.
// To add another, the task lends its place to the first and stalls.
//
// If it has decided, the pool is unlocked. If not, the pool has been unlocked
// for a time and the submit is to start over.
func (p *pool) admitAsReserve(s *submission) (decided bool, err error) {
	r := s.parent.runner
	// Reserves can outlive their tasks, and a queue can be shrunk. When there are
	// more than tasks to own them, a new one has to start at once.
	overdrawn := p.backlog() >= p.limits.QueueSize+p.begun
	if r.reserve == nil && (!overdrawn || r.borrower == nil) {
		j := s.job
		if j.owner == nil {
			j = &job{task: j.task, scope: j.scope}
		}
		decided = true
		r.setReserve(j)
		p.countAccepted(j)
		p.enqueue(j)
		if !overdrawn {
			p.unlock()
			return true, nil
		}
	}
	if r.borrower == nil && r.reserve != nil {
		p.lend(r, r.reserve)
	}
	regained := r.borrower == nil || p.stall(s.parent, s.cancellation(), p.deadlineOf(s))
	p.goOn(s.parent)
	switch {
	case decided:
		p.unlock()
	case !regained && !p.refusesByPhase(s.job.part):
		if !s.job.part {
			p.rejected++
		}
		return true, p.refuse(s.job, p.whyGivenUp(s.job, s.cancellation()))
	}
	return decided, nil
}
