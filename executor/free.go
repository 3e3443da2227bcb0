package executor

import (
	"context"
	"runtime"
)

// Most submits by Go, and most moves of a worker from one such task to the next,
// need no decision: there is plainly room, or plainly a next task. Before the
// pool is unlocked, grantFreeMoves counts how many of each are certain. As in
// Michael and Scott's two-lock queue, a free submit then holds mu alone and a free
// take holds takeMu alone, so the two go on side by side.
//
// They cannot race. A free submit writes the ring's tail and slots that were free
// at the grant; a free take writes the head and slots that were filled by then,
// its own runner and the fields beside takeMu. Neither can void the other's
// credit, as submits only add tasks and takes only add room. Anything that could
// void it locks the pool, which shuts out both, and grants afresh.
//
// While no takes are granted, a worker that holds takeMu reads freeTakes and
// nothing else, so locking the pool can do without takeMu.

// A submitCredit says what Go may do under mu alone.
type submitCredit struct {
	freeSubmits  int
	freeHandOff  bool // one task may go straight to the worker that last became idle
	freeRefusals bool // there is no room, and will be none until the pool is locked

	justRefused  bool   // a submit has found no room since the pool was locked
	streaming    bool   // there has been a free submit since the grant
	lastShortage uint64 // pool.submitted, when a submitter last paused or blocked
}

func (p *pool) grantFreeMoves() {
	placeWanted := p.displaced.len+p.stalled.len > 0 || p.places > p.limits.MaxWorkers
	// Streaks may go on while nothing else is waiting to start.
	calm := p.batches.len > 0 && !placeWanted && p.backlog()+p.line.len() == 0 && p.phase < dropping
	if p.crowded.Load() == calm {
		p.crowded.Store(!calm)
	}
	p.freeRefusals = p.justRefused && p.watched.len == 0 && !p.hasRoom()
	p.justRefused, p.streaming = false, false
	p.freeSubmits, p.freeHandOff = 0, false

	switch {
	case p.phase != open:
	case p.waking == 0 && p.idle.len > 0: // the next task has to wake a worker
		p.freeHandOff = p.vacant() > 0 && p.door.limit == 0
	case p.config.QueueTimeout > 0 && !p.expiry.set: // or to set the alarm
	case calm: // or, if it has to wait, to tell the batches
		p.freeSubmits = min(p.vacant()-p.queue.len(), p.queue.ring.freeSlots())
	default:
		p.freeSubmits = min(p.room(), p.queue.ring.freeSlots())
	}
	// A take frees room, which matters to the line and to free refusals.
	takes := 0
	if p.queue.ring.len() > 0 && !placeWanted && !p.freeRefusals && (p.line.len() == 0 || p.relaying) {
		takes = p.queue.ringBefore(p.queue.firstJob())
	}
	p.grantTakes(takes)
}

// grantTakes leaves takeMu held if and only if n is positive.
func (p *pool) grantTakes(n int) {
	if n == 0 && !p.takesGranted {
		return
	}
	if !p.takesGranted {
		p.takeMu.Lock()
	}
	p.freeTakes, p.takesGranted = n, n > 0
	if n == 0 {
		p.takeMu.Unlock()
	}
}

// submitFreely accepts or refuses a task of Go if that needs no decision. The
// pool is not locked.
func (p *pool) submitFreely(ctx context.Context, fn func(context.Context) error, mode submitMode) (decided bool, err error) {
	now := p.stamp()
	if !p.mu.TryLock() {
		p.lockAfterCollision()
	}
	switch {
	case p.freeSubmits > 0:
		p.freeSubmits--
		p.streaming = true
		p.submitted++
		p.queue.ring.append().set(fn, ctx, now)
	case p.freeHandOff:
		// A worker is vacant and none is waking, so the queue is empty and no
		// takes are granted: mu is the whole lock.
		p.freeHandOff = false
		p.submitted++
		w := p.takeIdle()
		p.start(w, task{fn, ctx, now}, nil)
		p.pinHooks()
	case p.freeRefusals && p.failsWhenFull(mode):
		p.rejected++
		err = p.errFull
	default:
		p.mu.Unlock()
		return false, nil
	}
	p.mu.Unlock()
	return true, err
}

// takeFreely swaps w's task for the next if that needs no decision. Otherwise it
// returns false, with the pool locked.
func (w *runner) takeFreely() bool {
	p := w.pool
	if w.job != nil {
		p.lock()
		return false
	}
	waited := !p.takeMu.TryLock()
	if waited {
		w.lockTakeMu()
	}
	if p.freeTakes > 0 && !w.entangled {
		p.freeTakes--
		w.account()
		p.outcomes[w.outcome.kind]++
		p.queue.ring.takeFront(&w.task)
		w.ctx = w.newContext()
		w.lastHead = p.queue.ring.head
		p.takeMu.Unlock()
		w.backToBack = !waited && w.outcome.kind == succeeded
		return true
	}
	p.takeMu.Unlock()
	p.lock()
	return false
}

// When tasks are tiny, handing the pool's memory from core to core costs several
// times as much as the tasks do. Goroutines that collide therefore step aside,
// which lets one submitter and one worker run at full speed. Nothing below
// affects which task goes where.

// pause spins for some microseconds, unless no other goroutine could run
// meanwhile. It counts steps because the clock stands still under synctest.
func pause() {
	if runtime.GOMAXPROCS(0) == 1 {
		return
	}
	x := 0
	for range 10_000 {
		x = x*31 + 1
	}
	runtime.KeepAlive(x)
}

func (p *pool) lockAfterCollision() {
	p.mu.Lock()
	if p.streaming { // another submitter is keeping the queue filled
		p.mu.Unlock()
		pause()
		p.mu.Lock()
	}
}

func (w *runner) lockTakeMu() {
	p := w.pool
	p.takeMu.Lock()
	if p.freeTakes > 0 && p.queue.ring.head != w.lastHead { // another worker is keeping the queue moving
		p.takeMu.Unlock()
		runtime.Gosched()
		p.takeMu.Lock()
	}
}

const (
	briskRun     = 64  // submits since the last shortage
	briskBacklog = 256 // tasks that keep a worker busy through a pause
)

// awaitBriskWorkers unlocks the pool for a pause if a submitter that has been
// finding room is about to run out. More is then likely to appear sooner than a
// blocked submitter could be woken.
func (p *pool) awaitBriskWorkers() {
	if p.submitted-p.lastShortage < briskRun || p.queue.len() < briskBacklog || p.room() >= briskBacklog {
		return
	}
	p.lastShortage = p.submitted
	p.unlock()
	pause()
	p.lock()
}
