package executor

import (
	"context"
	"runtime"
	"sync"
)

// An Executor is a pool of workers with a queue. Create one with [New]. Its
// methods are safe for concurrent use.
//
// An Executor that becomes unreachable finishes its tasks and stops its workers.
type Executor struct {
	// Workers refer to the pool alone, so that the Executor can be collected.
	pool    *pool
	hooks   *hooks
	cleanup runtime.Cleanup
	tuning  sync.Mutex
}

// New returns an executor, or an error that names the field at fault.
func New(c Config) (*Executor, error) {
	if err := c.check(); err != nil {
		return nil, named(c.Name, err)
	}
	e := &Executor{hooks: takeHooks(&c)}
	e.pool = newPool(c, e.hooks)
	e.cleanup = runtime.AddCleanup(e, (*pool).abandon, e.pool)
	return e, nil
}

// Go submits task to run in the background. The task's context has the values
// of ctx but not its cancellation, and its error goes to [Config.OnError].
//
// Go blocks only when there is no room, under [Block] and [CallerRuns]. If it
// returns an error, the task will not run: that is [ErrFull], [ErrClosed], or
// the error of a ctx that ended before the task was accepted.
func (e *Executor) Go(ctx context.Context, task func(context.Context) error) error {
	return e.submit(ctx, task, followPolicy)
}

// TryGo is like [Executor.Go], but returns [ErrFull] when there is no room,
// whatever the policy. It never blocks.
func (e *Executor) TryGo(ctx context.Context, task func(context.Context) error) error {
	return e.submit(ctx, task, failFast)
}

func (e *Executor) submit(ctx context.Context, fn func(context.Context) error, mode submitMode) error {
	if err := checkSubmit(ctx, fn == nil); err != nil {
		return err
	}
	decided, err := e.pool.submitFreely(ctx, fn, mode)
	if !decided {
		err = e.pool.submitDetached(ctx, fn, mode)
	}
	runtime.KeepAlive(e)
	return err
}

// checkSubmit returns the reason, if any, to refuse a task out of hand.
func checkSubmit(ctx context.Context, nilFunc bool) error {
	switch {
	case ctx == nil:
		return errNilContext
	case nilFunc:
		return errNilFunc
	}
	return ctx.Err()
}

// Tune calls change with the current limits and applies the result in one
// step, or returns an error and changes nothing. change must not call Tune.
//
// Shrinking interrupts and drops nothing: surplus workers retire as their tasks
// end, and an overfull queue admits no more until it has drained. Submitters
// that are already blocked keep their turn under a new policy.
func (e *Executor) Tune(change func(*Limits)) error {
	if change == nil {
		return errNilFunc
	}
	e.tuning.Lock()
	defer e.tuning.Unlock()
	p := e.pool
	limits := p.limits // only Tune writes them
	change(&limits)
	if err := limits.check(); err != nil {
		return named(p.config.Name, err)
	}
	return p.setLimits(limits)
}
