package executor

import (
	"context"
	"runtime"
	"time"
)

// Shutdown refuses new tasks, fails blocked submits with [ErrClosed], and waits
// until the accepted tasks have finished, [Config.OnError] has heard of every
// failure that is still unread, and the workers have exited. Tasks may still
// start parts, and a [Map] that has begun runs to its end.
//
// If ctx ends first, it drops the queued tasks with ErrClosed, cancels the
// running ones and returns a [ShutdownError]. It does not wait for those, nor
// more than 5 ms for OnError: call it again to wait. It also returns a
// ShutdownError if another call dropped tasks.
//
// Called from a task, it waits only until every other task has ended or is
// itself waiting on the executor. It may be called any number of times,
// concurrently.
func (e *Executor) Shutdown(ctx context.Context) error { return e.shutdown(ctx, draining) }

// ShutdownDrop is like [Executor.Shutdown], but drops the queued tasks at once.
// The running ones are left to finish, with their parts, until ctx ends.
func (e *Executor) ShutdownDrop(ctx context.Context) error { return e.shutdown(ctx, dropping) }

// ShutdownNow is like [Executor.Shutdown], but drops the queued tasks and
// cancels the running ones at once. It then waits for those until ctx ends.
func (e *Executor) ShutdownNow(ctx context.Context) error { return e.shutdown(ctx, aborted) }

// A phase only ever advances.
type phase uint8

const (
	open     phase = iota
	draining       // takes parts, and the rest of a Map
	dropping       // takes parts
	aborted
)

// reportGrace lets a quick OnError hear of what a late shutdown has dropped
// before the program exits.
const reportGrace = 5 * time.Millisecond

func (p *pool) refusesByPhase(part bool) bool { return p.phase == aborted || p.phase != open && !part }

// A shutdownCall is a caller's wait for the pool to drain.
type shutdownCall struct {
	pool   *pool
	inside bool // the caller is a task or the reporter, which cannot wait for all
	late   bool // its context has ended, and it waits only for the reporter
}

func (e *Executor) shutdown(ctx context.Context, to phase) error {
	if ctx == nil {
		return errNilContext
	}
	p := e.pool
	done, caller, id := ctx.Done(), p.taskOf(ctx), goroutineID()
	e.cleanup.Stop()
	defer runtime.KeepAlive(e) // which holds OnError

	p.lock()
	p.close(to)
	if c := p.taskOn(id); c != nil {
		caller = c
	}
	call := &shutdownCall{pool: p, inside: caller.running() || id != 0 && id == p.reporterID}
	var result ShutdownError
	unfinished := false
	if !p.await(waiter{task: caller, work: call}, &p.shutdownCalls, done, 0) {
		result.Running, unfinished = p.endLate(call)
	}
	p.goOn(caller)
	result.Dropped = p.shutdownDrops
	p.unlock()

	if unfinished {
		result.Err = ctx.Err()
	}
	if result == (ShutdownError{}) {
		return nil
	}
	return named(p.config.Name, &result)
}

// endLate aborts for a call whose context has ended. That has cost nothing if
// all that was left was for the workers to exit.
func (p *pool) endLate(call *shutdownCall) (running int, unfinished bool) {
	if !p.drained() {
		p.fileAllUnread()
		p.close(aborted)
		running, unfinished, call.late = p.begun, true, true
	}
	p.await(waiter{work: call}, &p.shutdownCalls, nil, p.now()+reportGrace)
	return running, unfinished || p.reporting
}

// unstarted lets a task that waits for the shutdown lend to anything queued.
func (c *shutdownCall) unstarted() *job {
	p := c.pool
	if p.backlog() == 0 {
		return p.line.next()
	}
	t, j := p.dequeue()
	if j == nil {
		j = &job{task: t}
	}
	return j
}

// abandon locks and closes the pool of an Executor that has been collected.
func (p *pool) abandon() {
	p.lock()
	defer p.unlock()
	p.abandoned = true
	p.close(draining)
}

func (p *pool) close(to phase) {
	p.phase = max(p.phase, to)
	p.emptyLine()
	if p.phase < dropping {
		return
	}
	p.keepPromises()
	before := p.outcomes[dropped]
	for t, _ := p.queue.oldest(); t != nil; t, _ = p.queue.oldest() {
		p.reportLater(p.dropOldest(p.errShut))
	}
	for p.phase == aborted && p.queue.parts.len > 0 {
		p.dropQueued(p.queue.parts.first(), p.errShut) // a part has an owner to tell
	}
	p.shutdownDrops += int(p.outcomes[dropped] - before)
	if p.phase < aborted {
		return
	}
	p.root.cancel(p.errShut)
	for r := range p.runners.all {
		if r.job != nil {
			r.job.scope.cancel(p.errShut)
		}
	}
}

// emptyLine turns away the jobs in the line that the phase does not take.
func (p *pool) emptyLine() {
	var unwanted []*job // turning one away can unlink others
	for _, l := range []*list[job]{&p.line.stale, &p.line.fresh} {
		for j := range l.all {
			if p.refusesByPhase(j.part) && (j.blocked != nil || !j.group.batch.outlastsPhase()) {
				unwanted = append(unwanted, j)
			}
		}
	}
	for _, j := range unwanted {
		if p.inLine(j) {
			p.turnAway(j, p.errShut)
		}
	}
}

func (p *pool) drained() bool { return p.begun+p.queue.len()+p.line.len() == 0 }

func (p *pool) lendForShutdown() {
	for w := range p.shutdownCalls.all {
		if w.task.running() {
			p.lendToAwaited(w.task.runner)
		}
	}
}

// windDown is the part of settle for a pool that is shutting down.
func (p *pool) windDown() {
	for p.idle.len > p.promised() {
		p.dismissIdle()
	}
	p.retirement.stop()
	if p.drained() {
		p.expiry.stop()
		if !p.abandoned { // whose futures may yet be read
			p.fileAllUnread()
			p.scopes.close(p.errShut)
		}
	}
	// Both are worked out first, as answering a task makes it work again.
	allWaiting := p.waiting == p.begun && p.queue.len()+p.line.len() == 0
	reported := !p.reporting && len(p.reports) == 0
	for w := range p.shutdownCalls.all {
		switch call := w.work.(*shutdownCall); {
		case call.late && reported,
			!call.late && call.inside && allWaiting,
			reported && p.runners.len == 0:
			p.wake(w)
		}
	}
}
