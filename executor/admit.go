package executor

import (
	"cmp"
	"context"
	"math"
	"time"
)

// A submitMode lets one call override the policy.
type submitMode uint8

const (
	followPolicy submitMode = iota
	failFast
	waitForRoom
)

// A submission is one call that offers a job.
type submission struct {
	job    *job
	mode   submitMode
	parent *taskContext    // the task that is calling, as far as is known
	done   <-chan struct{} // of the submitter's context

	identified bool           // the goroutine has been looked up
	deadline   time.Duration  // see pool.deadlineOf
	blocked    *blockedSubmit // to wait in the line with, if one is at hand
}

// cancelled reports whether the submitter's context or the job's scope has ended.
func (s *submission) cancelled() bool {
	if s.job.owner == nil {
		return closed(s.done)
	}
	return s.job.scope.ctx.Err() != nil
}

// cancellation is cancelled as a channel, which a scope makes only when asked.
func (s *submission) cancellation() <-chan struct{} {
	if s.job.owner == nil {
		return s.done
	}
	return s.job.scope.ctx.Done()
}

// submitDetached locks the pool and offers it a task of Go.
func (p *pool) submitDetached(ctx context.Context, fn func(context.Context) error, mode submitMode) error {
	s := submission{mode: mode, parent: p.taskOf(ctx), done: ctx.Done(), blocked: p.newBlockedSubmit()}
	s.job = &s.blocked.detached
	s.job.fn, s.job.ctx, s.job.scope = fn, ctx, p.root
	p.lock()
	if p.waitsWhenFull(mode) {
		p.awaitBriskWorkers()
	}
	err := p.admit(&s)
	*s.job = job{}
	p.spare.Put(s.blocked)
	if err == errContextEnded {
		return ctx.Err()
	}
	return err
}

// admit accepts or refuses a job, and unlocks the pool. It keeps no pointer to a
// job that has no owner.
func (p *pool) admit(s *submission) error {
	j, owned := s.job, s.job.owner != nil
	for { // again whenever the pool has been unlocked, as anything may have changed
		nested := s.parent.running()
		j.part = nested && owned
		waits := j.part && s.mode != failFast || p.waitsWhenFull(s.mode)
		shut := p.refusesByPhase(j.part)
		switch {
		case shut && s.mayBeFromTask() && p.identify(s):
		case shut:
			return p.refuse(j, p.errShut)
		case s.cancelled():
			return p.refuse(j, j.cancelError())
		case p.acceptIfRoom(j, s.mode, waits):
			p.unlockAfterAccept(owned)
			return nil
		case !waits:
			return p.applyPolicy(j, s.mode)
		case (s.mayBeFromTask() || nested && s.parent.runner.borrower != nil) && p.identify(s):
			// A borrower that passes its lender's context would stall behind itself.
		case nested:
			if decided, err := p.admitAsReserve(s); decided {
				return err
			}
		default:
			return p.block(s)
		}
	}
}

// unlockAfterAccept leaves settling to a worker that is on its way, so that a
// burst of jobs pays for it once. One more job at the back voids no free take, but
// it may use the room of a free submit. Go does settle, to renew its credit.
func (p *pool) unlockAfterAccept(owned bool) {
	if !owned || p.waking == 0 {
		p.unlock()
		return
	}
	p.freeSubmits = 0
	p.unlockSettled()
}

// mayBeFromTask reports whether s is a call of Group.Go whose context names no
// running task. The tasks of a group often pass that of the group's creator.
func (s *submission) mayBeFromTask() bool {
	return s.job.group != nil && s.job.group.batch == nil && !s.parent.running()
}

// identify finds out by goroutine whether a task is calling. If it has yet to
// look, it unlocks the pool to do so and returns true.
func (p *pool) identify(s *submission) (unlocked bool) {
	if s.identified {
		return false
	}
	s.identified = true
	p.unlock()
	id := goroutineID()
	p.lock()
	s.parent = cmp.Or(p.taskOn(id), s.parent)
	return true
}

func (p *pool) waitsWhenFull(mode submitMode) bool {
	return mode == waitForRoom || mode == followPolicy && p.limits.WhenFull == Block
}

func (p *pool) failsWhenFull(mode submitMode) bool {
	return mode == failFast || mode == followPolicy && p.limits.WhenFull == Reject && !p.hasOnReject
}

// acceptIfRoom accepts j if there is room that the line does not claim.
func (p *pool) acceptIfRoom(j *job, mode submitMode, waits bool) bool {
	p.forgetLateness()
	turnedBack := !waits && (mode == failFast || p.limits.WhenFull == Reject) && p.doorIsShut(j)
	if !waits && !p.hasRoom() {
		p.sweepCancelled()
	}
	if p.line.len() > 0 {
		p.admitLine()
	}
	switch {
	case p.room() > 0 && !turnedBack:
		p.accept(j)
	case p.canGrow():
		p.acceptOnNewWorker(j)
	default:
		return false
	}
	return true
}

func (p *pool) countAccepted(j *job) {
	p.submitted++
	j.queuedAt = p.stamp()
	if j.group != nil {
		j.group.begin()
	}
}

// accept queues j.
func (p *pool) accept(j *job) {
	p.countAccepted(j)
	if j.owner == nil {
		p.queue.ring.push(j.task)
	} else {
		p.enqueue(j)
	}
}

func (p *pool) acceptOnNewWorker(j *job) {
	p.countAccepted(j)
	p.start(p.newWorker(), j.task, j)
}

// applyPolicy deals with a job that found no room and will not wait for any. It
// unlocks the pool.
func (p *pool) applyPolicy(j *job, mode submitMode) error {
	p.rejected++
	switch policy := p.limits.WhenFull; {
	case p.failsWhenFull(mode):
		p.justRefused = true
		return p.refuse(j, p.errFull)
	case policy == Reject:
		p.unlock()
		return p.handOver(j.task, j.ifOwned())
	case policy == CallerRuns:
		p.runAsGuest(j.task, j.ifOwned())
	case policy == DiscardOldest && p.canDiscardOldest():
		r := p.dropOldest(p.errShed)
		p.accept(j) // if that drop cancelled j's group, j is dropped in its turn
		p.unlockAndReport(r)
	default:
		p.discard(j.task, j, p.errShed)
	}
	return nil
}

// discard accepts a task only to drop it, and unlocks the pool.
func (p *pool) discard(t task, j *job, err error) {
	p.submitted++
	p.unlockAndReport(p.drop(t, j, err))
}

func (p *pool) canDiscardOldest() bool {
	p.keepPromises()
	t, _ := p.queue.oldest()
	return t != nil
}

// refuse unlocks the pool and returns err.
func (p *pool) refuse(j *job, err error) error {
	p.conclude(j, outcome{kind: refused, err: err})
	p.unlock()
	return err
}

// cancelError returns the error of a job whose submission is cancelled.
func (j *job) cancelError() error {
	if j.owner == nil {
		return errContextEnded
	}
	return j.scope.ctx.Err()
}

// deadlineOf returns when s will have waited for SubmitTimeout, over all its
// waits, or 0 if there is no limit.
func (p *pool) deadlineOf(s *submission) time.Duration {
	if p.config.SubmitTimeout == 0 || s.job.owner != nil && s.parent.running() {
		return 0
	}
	if s.deadline == 0 {
		s.deadline = p.now() + min(p.config.SubmitTimeout, math.MaxInt64/2)
	}
	return s.deadline
}
