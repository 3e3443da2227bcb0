package executor

import (
	"context"
	"sync"
	"sync/atomic"
)

// A pool is the state behind an Executor.
//
// One mutex guards it. Every decision is taken with that locked, and ends in
// settle. Between decisions, a run of plain submits and takes goes on with less:
// see free.go.
//
// Unexported methods of pool expect it locked, unless they say otherwise. No code
// of the user's runs then: no task, no hook, and no method of a context or an
// error. What a decision needs from a context is read beforehand.
type pool struct {
	settings
	root   *scope // of tasks that only shutdown cancels
	scopes sharedScopes
	spare  sync.Pool // of *blockedSubmit

	// crowded ends the streaks of batches: something is waiting for a place.
	crowded atomic.Bool
	_       cacheLinePad

	queue queue

	mu sync.Mutex
	submitCredit
	takesGranted bool // so locking the pool takes takeMu too
	submitted    uint64
	rejected     uint64
	_            cacheLinePad

	takeMu    sync.Mutex
	freeTakes int
	outcomes  [outcomeKinds]uint64
	queueWait Histogram
	runTime   Histogram
	_         cacheLinePad

	limits    Limits
	places    int // in use, each by one task or by a chain of lenders
	begun     int // tasks given to runners
	guests    int // begun tasks that are not on workers
	lent      int // begun tasks that have a borrower
	waiting   int // begun tasks that have a wait open
	waking    int // workers that are sure to lock the pool and settle
	callerRan uint64

	runners     list[runner]       // every live worker and guest
	byGoroutine map[uint64]*runner // the innermost on each
	idle        list[runner]       // longest idle first
	displaced   list[runner]       // lenders that went on beside their borrower
	stalled     list[wait]         // lenders that wait for a place to go on with
	line        triage             // jobs that wait for room
	relaying    bool               // see blockedSubmit.relays
	watched     list[scope]        // scopes with jobs that wait
	batches     list[batch]        // those that may run streaks
	hungry      list[batch]        // those that may have another item to add

	spareJobs  stock[job] // for groups
	spareWaits stock[wait]

	lateness lateness
	door     door

	pinnedHooks *hooks
	reporter
	retirement alarm
	expiry     alarm

	phase         phase
	abandoned     bool // the Executor has been collected
	shutdownDrops int
	shutdownCalls list[wait]
}

func newPool(c Config, h *hooks) *pool {
	p := &pool{settings: newSettings(c, h), limits: c.limits().withDefaults(), byGoroutine: map[uint64]*runner{}}
	p.root = newScope(context.Background(), nil)
	p.retirement.ring, p.expiry.ring = p.retireIdle, p.expireQueued
	p.lock()
	p.prestart()
	p.unlock()
	return p
}

func (p *pool) lock() {
	p.mu.Lock()
	if p.takesGranted {
		p.takeMu.Lock()
	}
}

func (p *pool) unlock() {
	p.settle()
	p.unlockSettled()
}

// unlockSettled is unlock for a caller that has changed nothing since settle.
func (p *pool) unlockSettled() {
	if p.takesGranted {
		p.takeMu.Unlock()
	}
	p.mu.Unlock()
}

// settle acts on whatever has become possible. Because every change ends here,
// no caller has to remember whom to wake, and no wake-up can be lost.
func (p *pool) settle() { p.settleWith(nil) }

// settleWith is settle for a worker, which if idle takes a task without more ado.
func (p *pool) settleWith(w *runner) {
	for again := true; again; {
		if p.displaced.len+p.stalled.len+p.line.len()+p.hungry.len > 0 || p.crew() < p.eagerWorkers() {
			p.fillRoom()
		}
		if w != nil && w.inIdle.linked() && p.promised() > 0 {
			p.startNext(p.idle.remove(&w.inIdle))
		}
		if p.phase != open {
			p.lendForShutdown()
		}
		again = p.hungry.len > 0
	}
	if w != nil && w.inIdle.linked() && w.idleSince == unstamped && !p.fixedSize() {
		w.idleSince = p.now()
	}
	if p.phase != open {
		p.windDown()
	}
	for p.idle.len > 0 && p.crew() > p.limits.MaxWorkers {
		p.dismissIdle()
	}
	p.rouse()
	p.startReporter()
	p.setAlarms()
	p.pinHooks()
	if p.door.limit > 0 {
		p.measureSlack()
	}
	p.grantFreeMoves()
}

// fillRoom gives free places and queue space to those who wait for them.
func (p *pool) fillRoom() {
	for {
		p.serveLenders()
		for p.crew() < p.eagerWorkers() && p.backlog() > 0 {
			p.startNext(p.newWorker())
		}
		p.admitLine()
		b := p.hungry.first()
		if b == nil {
			return
		}
		p.hungry.remove(&b.inHungry).feed()
	}
}

// crew counts the places that are in use or have a worker ready.
func (p *pool) crew() int { return p.places + p.idle.len }

// vacant counts the workers that could start a task now.
func (p *pool) vacant() int { return max(0, min(p.idle.len, p.limits.MaxWorkers-p.places)) }

// promised counts the tasks at the front of the queue that have a vacant worker
// and are only waiting for it to be woken. They take up no queue space.
func (p *pool) promised() int { return min(p.queue.len(), p.vacant()) }

// backlog counts the tasks that are waiting for a worker.
func (p *pool) backlog() int { return max(0, p.queue.len()-p.vacant()) }

// eagerWorkers is the size that the crew reaches before any task waits.
func (p *pool) eagerWorkers() int {
	if p.config.GrowFirst || p.limits.CoreWorkers == 0 {
		return p.limits.MaxWorkers
	}
	return p.limits.CoreWorkers
}

// room is how many more tasks can be accepted without starting a worker.
func (p *pool) room() int {
	room := p.vacant() - p.queue.len()
	if p.crew() >= p.eagerWorkers() {
		room += p.limits.QueueSize
	}
	return room
}

func (p *pool) canGrow() bool { return p.crew() < p.limits.MaxWorkers }
func (p *pool) hasRoom() bool { return p.room() > 0 || p.canGrow() }

// setLimits locks the pool and applies l.
func (p *pool) setLimits(l Limits) error {
	p.lock()
	defer p.unlock()
	if p.phase != open {
		return p.errShut
	}
	p.keepPromises()
	if l = l.withDefaults(); l.KeepAlive != p.limits.KeepAlive {
		p.retirement.stop()
	}
	wasFixed := p.fixedSize()
	p.limits = l
	if wasFixed && !p.fixedSize() {
		for w := range p.idle.all {
			w.idleSince = p.now()
		}
	}
	for b := range p.batches.all {
		b.askToFeed()
	}
	p.prestart()
	return nil
}

// closed reports, without blocking, whether done is closed. It needs no lock.
func closed(done <-chan struct{}) bool {
	select {
	case <-done:
		return true
	default:
		return false
	}
}
