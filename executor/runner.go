package executor

import (
	"context"
	"errors"
	"runtime/debug"
	"time"
)

// A runner is a goroutine that runs tasks: a worker, or a guest that runs one
// task for which there was no room.
type runner struct {
	pool     *pool
	wake     chan bool // says whether there is a task to begin at once; nil for a guest
	detached frame     // of its tasks that have no job

	// Guarded by the pool's lock, but for the runner's own reads of its task.
	task      task
	job       *job         // nil unless the task has an owner
	ctx       *taskContext // of the task
	contexts  contextSource
	inPool    node[runner]
	inIdle    node[runner]
	idleSince time.Duration
	asleep    bool
	roused    bool // counted in pool.waking
	lending

	// Private to the goroutine.
	outcome    outcome
	lastHead   uint64 // of the ring, after this worker's last free take
	startedAt  time.Duration
	endedAt    time.Duration
	backToBack bool // no time has passed since endedAt, which saves reading the clock
}

// unstamped is the idleSince of a worker that may yet go straight on to another
// task, and so never read the clock.
const unstamped = -1

func (p *pool) newRunner() *runner {
	r := &runner{pool: p}
	r.detached = frame{runner: r, scope: p.root, cut: true}
	p.runners.push(&r.inPool, r)
	return r
}

func (r *runner) isGuest() bool { return r.wake == nil }

// execute runs r.task and leaves the result in r.outcome, even if the user's code
// panics or ends the goroutine. The pool is not locked.
func (r *runner) execute() {
	p := r.pool
	switch {
	case r.backToBack:
		r.startedAt, r.backToBack = r.endedAt, false
	case p.timed || r.job != nil && r.job.timed:
		r.startedAt = p.now()
	}
	returned := false
	defer func() {
		if returned {
			return
		}
		value := recover()
		if value == nil {
			value = ErrGoexit
		}
		r.fail(outcome{kind: panicked, err: &PanicError{Value: value, Stack: debug.Stack()}})
	}()
	var o outcome
	if r.job != nil || p.timeLimited || p.hasAround {
		o = r.call()
	} else if o.err = r.task.fn(r.ctx); o.err != nil {
		o.kind = failed
	}
	returned = true
	if o.err != nil {
		r.fail(o)
	} else {
		r.outcome, r.endedAt = outcome{}, r.pool.stamp()
	}
}

// call runs a task that has an owner, a time limit or a hook around it.
func (r *runner) call() outcome {
	p, j := r.pool, r.job
	within := r.ctx.scope
	if p.config.RunTimeout > 0 {
		r.ctx.scope = within.withTimeout(p.config.RunTimeout) // no one else has r.ctx yet
		defer r.ctx.scope.release()
	}
	if err := r.tooLate(); err != nil {
		return droppedFor(err)
	}
	var err error
	switch {
	case p.hasAround && j != nil:
		err = p.hooks().around(r.ctx, func(ctx context.Context) error { return j.owner.run(ctx, j) })
	case p.hasAround:
		err = p.hooks().around(r.ctx, r.task.fn)
	case j != nil:
		err = j.owner.run(r.ctx, j)
	default:
		err = r.task.fn(r.ctx)
	}
	if err == nil {
		return outcome{}
	}
	// Asked here because errors.Is calls the error's methods.
	ended := within.ctx.Err()
	return outcome{kind: failed, err: err, echo: j != nil && ended != nil && errors.Is(err, ended)}
}

// tooLate returns the reason, if any, not to start r.task.
func (r *runner) tooLate() error {
	p, j := r.pool, r.job
	exempt := r.isGuest() || j != nil && j.part
	if limit := p.config.QueueTimeout; limit > 0 && !exempt && r.startedAt-r.task.queuedAt >= limit {
		return p.errStale
	}
	switch {
	case j == nil || j.scope == p.root:
		return nil
	case closed(j.scope.follows): // which may be yet to reach the scope
		if err := r.task.ctx.Err(); err != nil {
			return err
		}
	}
	return j.scope.ctx.Err()
}

// fail records a bad outcome, and reports it unless an owner will.
func (r *runner) fail(o outcome) {
	r.outcome, r.endedAt = o, r.pool.stamp()
	if r.job == nil || o.kind == panicked {
		r.pool.report(report{r.ctx, o.err})
	}
}

// account closes the books on the task just executed. A free take may call it.
func (r *runner) account() {
	if p := r.pool; p.config.Metrics && r.outcome.kind != dropped {
		p.queueWait.observe(r.startedAt - r.task.queuedAt)
		p.runTime.observe(r.endedAt - r.startedAt)
	}
}

// finish ends the task just executed.
func (r *runner) finish() {
	p, j, o := r.pool, r.job, r.outcome
	r.account()
	if j != nil && j.timed && o.kind != dropped {
		p.learn(j, r.startedAt)
	}
	r.task, r.job, r.ctx, r.outcome = task{}, nil, nil, outcome{}
	p.begun--
	lender := p.leavePlace(r)
	// The owner hears first: the lender must not start what this failure cancels.
	p.conclude(j, o)
	if lender != nil {
		p.regain(lender)
	}
	p.queue.ring.trim()
}
