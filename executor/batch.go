package executor

import (
	"context"
	"sync/atomic"
)

// A batch is the group behind a Map or a Stream. The pool feeds it: whenever it
// has fewer than MaxWorkers items outstanding, the next joins the queue, or the
// line if there is no room. Until the last has, it counts as pending itself.
//
// While nothing else wants a place, a worker that ends one item of a Map claims
// the next without the lock. Such a streak does what the pool would have decided.
type batch struct {
	Group
	ctx     context.Context
	done    <-chan struct{}
	parent  *taskContext
	size    int64
	call    func(ctx context.Context, index int) error
	streaks bool

	// Guarded by the pool's lock.
	feeding   bool
	fed       int64 // items claimed with the lock held
	completed []completion
	inBatches node[batch]
	inHungry  node[batch]

	_    cacheLinePad
	next atomic.Int64 // the first unclaimed item; may pass size
}

// newBatch is called with the pool unlocked.
func newBatch(ctx context.Context, e *Executor, mode GroupMode, size int, call func(context.Context, int) error) *batch {
	p := e.pool
	b := &batch{ctx: ctx, done: ctx.Done(), parent: p.taskOf(ctx), size: int64(size), call: call, feeding: true}
	b.executor, b.mode, b.batch, b.pending, b.readers = e, mode, b, 1, 1
	b.scope = newScope(ctx, b.done).lease()
	// These work on each task as a worker starts and ends it.
	b.streaks = !b.isStream() && !p.hasAround && !p.config.Metrics && p.config.RunTimeout == 0
	return b
}

func (b *batch) isStream() bool { return b.mode == RunAll }

// start submits the first item, and returns with the pool locked.
func (b *batch) start() {
	p := b.executor.pool
	s := submission{parent: b.parent}
	p.lock()
	if b.streaks {
		p.batches.push(&b.inBatches, b)
	}
	s.job = b.claim()
	_ = p.admit(&s) // resolve has recorded it
	p.lock()
}

// claim returns a pending job for the next item, or nil if there is none.
func (b *batch) claim() (j *job) {
	i := b.next.Add(1) - 1
	if i >= b.size {
		return nil
	}
	b.fed++
	b.pending++
	j = b.newJob(b)
	j.ctx, j.scope, j.index, j.part = b.ctx, b.scope, int(i), b.parent.running()
	return j
}

// streaked counts the items claimed without the lock. Each stands for one task
// accepted and one succeeded that the pool has yet to count.
func (b *batch) streaked() uint64 { return uint64(min(b.next.Load(), b.size) - b.fed) }

// askToFeed has the next settle call feed. b may be nil.
func (b *batch) askToFeed() {
	if b != nil && b.feeding && !b.inHungry.linked() {
		b.executor.pool.hungry.push(&b.inHungry, b)
	}
}

// outlastsPhase reports whether b goes on although the pool refuses new work. A
// Stream does not, as its loop could keep a shutdown waiting for ever.
func (b *batch) outlastsPhase() bool { return b.executor.pool.phase == draining && !b.isStream() }

func (b *batch) feed() {
	p := b.executor.pool
	for b.feeding {
		switch {
		case b.cancelled || b.counts.Skipped > 0 || b.next.Load() >= b.size:
			b.feeding = false
			b.lowerPending()
			b.retire()
			return
		case !b.begun || b.pending-1+len(b.completed) >= p.limits.MaxWorkers:
			return
		case b.unbegun.len > 0 && (p.inLine(b.unbegun.last()) || p.backlog() == 0):
			// The next item follows when that one leaves the line, or when the worker
			// that it is promised has come. A streak may have ended the Map by then.
			return
		}
		switch j := b.claim(); {
		case j == nil:
		case p.refusesByPhase(j.part) && !b.outlastsPhase():
			p.conclude(j, outcome{kind: refused, err: p.errShut})
		case b.scope.ctx.Err() != nil:
			p.conclude(j, outcome{kind: refused, err: b.scope.ctx.Err()})
		case !p.acceptIfRoom(j, waitForRoom, true):
			p.joinLine(j)
		}
	}
}

// retire hands the pool b's counts once no streak can change them.
func (b *batch) retire() {
	if p := b.executor.pool; b.pending == 0 && b.inBatches.linked() {
		p.batches.remove(&b.inBatches)
		p.submitted += b.streaked()
		p.outcomes[succeeded] += b.streaked()
	}
}

func (b *batch) run(ctx context.Context, j *job) error {
	err := b.call(ctx, j.index)
	if !b.streaks || ctx.(*taskContext).runner.isGuest() {
		return err
	}
	// Whatever crowds the pool or cancels the batch just after these checks finds
	// one more item running, as it would had it come just after the lock.
	crowded, scope, size, call := &b.executor.pool.crowded, j.scope, b.size, b.call
	var lagging <-chan struct{} // the submitter's Done, if it is slow to reach the scope
	if !scope.anchor.standard {
		lagging = b.done
	}
	for err == nil && !crowded.Load() && scope.ctx.Err() == nil && (lagging == nil || !closed(lagging)) {
		i := b.next.Add(1) - 1
		if i >= size {
			break
		}
		err = call(ctx, int(i))
	}
	return err
}

func (b *batch) resolve(j *job, o outcome) {
	if b.isStream() && o.kind < dropped {
		b.completed = append(b.completed, completion{j.index, o})
		b.executor.pool.wakeAll(&b.waits)
		b.lowerPending()
	} else {
		b.Group.resolve(j, o)
	}
	b.askToFeed()
	b.retire()
}
