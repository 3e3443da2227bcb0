package executor

import (
	"context"
	"runtime"
	"sync/atomic"
)

// A Future is the result of a task, once there is one. An error that is still
// unread at shutdown, or when the future is garbage collected, goes to
// [Config.OnError].
type Future[T any] struct {
	pool     *pool
	job      job
	fn       func(context.Context) (T, error)
	resolved atomic.Bool // publishes value, err and unread
	value    T
	err      error
	unread   *unreadErrors

	// Guarded by the pool's lock.
	waits list[wait]
	done  chan struct{} // made by the first call of Done
	// A Wait has returned a context's error after the task's was cancelled. That
	// the task then ends with the same is no news.
	toldOfCancel bool
}

// Submit submits task and returns its future. The task's context has the values
// of ctx and ends when ctx does; if that is before the task starts, it never
// runs and the future holds the context's error.
//
// Submit blocks and fails as [Executor.Go] does, unless ctx makes the task a
// part of another. The future is nil if and only if there is an error.
func Submit[T any](ctx context.Context, e *Executor, task func(context.Context) (T, error)) (*Future[T], error) {
	return submitFuture(ctx, e, task, followPolicy)
}

// TrySubmit is like [Submit], but returns [ErrFull] when there is no room,
// whatever the policy and even for a part. It never blocks.
func TrySubmit[T any](ctx context.Context, e *Executor, task func(context.Context) (T, error)) (*Future[T], error) {
	return submitFuture(ctx, e, task, failFast)
}

func submitFuture[T any](ctx context.Context, e *Executor, fn func(context.Context) (T, error), mode submitMode) (*Future[T], error) {
	if err := checkSubmit(ctx, fn == nil); err != nil {
		return nil, err
	}
	p := e.pool
	f := &Future[T]{pool: p, fn: fn}
	j, parent := &f.job, p.taskOf(ctx)
	j.ctx, j.owner, j.scope = ctx, f, p.scopeFor(ctx, parent)
	j.lease = j.scope.hold()
	s := submission{job: j, mode: mode, parent: parent}
	p.lock()
	err := p.admit(&s)
	runtime.KeepAlive(e)
	if err != nil {
		return nil, err
	}
	return f, nil
}

// Wait returns what the task returned, a [PanicError], or the reason the task
// was dropped. If ctx ends first it returns the context's error, and the task
// is unaffected. Wait may be called any number of times, concurrently.
func (f *Future[T]) Wait(ctx context.Context) (T, error) {
	if err := f.await(ctx); err != nil {
		var zero T
		return zero, err
	}
	if f.unread != nil {
		f.pool.lock()
		f.unread.take()
		f.pool.unlockSettled()
		runtime.KeepAlive(f)
	}
	return f.value, f.err
}

// Done returns a channel that is closed once [Future.Wait] would not block. The
// result still has to be read with Wait. A task that waits on the channel does
// not lend its place.
func (f *Future[T]) Done() <-chan struct{} {
	f.pool.lock()
	defer f.pool.unlockSettled()
	if f.done == nil {
		if f.done = make(chan struct{}); f.resolved.Load() {
			close(f.done)
		}
	}
	return f.done
}

func (f *Future[T]) await(ctx context.Context) error {
	if ctx == nil {
		return errNilContext
	}
	if f.resolved.Load() {
		return nil
	}
	p := f.pool
	caller, done := p.taskOf(ctx), ctx.Done()
	p.lock()
	if !f.resolved.Load() && !closed(done) {
		p.await(waiter{task: caller, work: f}, &f.waits, done, 0)
	}
	resolved := f.resolved.Load() // a result beats a done context
	if !resolved && closed(f.job.scope.follows) {
		f.toldOfCancel = true
	}
	p.goOn(caller)
	p.unlock()
	if !resolved {
		return ctx.Err()
	}
	return nil
}

func (f *Future[T]) unstarted() *job {
	if f.job.list == nil {
		return nil
	}
	return &f.job
}

func (f *Future[T]) run(ctx context.Context, _ *job) (err error) {
	f.value, err = f.fn(ctx)
	return err
}

func (f *Future[T]) resolve(_ *job, o outcome) {
	f.fn, f.err = nil, o.err
	// A wait that is open now is sure to return the error, so that a shutdown
	// which ends before its goroutine runs does not report it as well.
	read := f.waits.len > 0 || f.toldOfCancel && o.echo
	if (o.kind == failed || o.kind == dropped) && !read {
		f.unread = newUnread(f.pool, f)
		f.unread.add(o.err)
	}
	f.resolved.Store(true)
	f.pool.wakeAll(&f.waits)
	if f.done != nil {
		close(f.done)
	}
}
