package executor

import (
	"context"
	"iter"
)

// Map calls fn on each item, as tasks of a [CancelOnError] group, and returns
// the results in the order of items. On an error it returns no results. Either
// way, no call of fn is still running.
//
// Only the first item meets the policy. Map then keeps up to MaxWorkers items
// queued or running, so it may be larger than the queue and leaves the rest of
// that to others.
func Map[T, R any](ctx context.Context, e *Executor, items []T, fn func(context.Context, T) (R, error)) ([]R, error) {
	if err := checkSubmit(ctx, fn == nil); err != nil {
		return nil, err
	}
	results := make([]R, len(items))
	if len(items) == 0 {
		return results, nil
	}
	b := newBatch(ctx, e, CancelOnError, len(items), storeResults(items, results, fn))
	b.start()
	b.drain(ctx, b.parent, b.done)
	errs := b.errs
	e.pool.unlock()
	if len(errs) > 0 {
		return nil, join(errs)
	}
	return results, nil
}

func storeResults[T, R any](items []T, results []R, fn func(context.Context, T) (R, error)) func(context.Context, int) error {
	return func(ctx context.Context, i int) (err error) {
		results[i], err = fn(ctx, items[i])
		return err
	}
}

// Stream is like [Map], but yields what each call of fn returns as soon as it
// does, and an error does not stop the others. The calls start when the loop
// does, and run at most MaxWorkers items ahead of it.
//
// If an item is refused or dropped, or ctx ends, no more are started and the
// reason is yielded last. Leaving the loop early cancels the calls under way and
// waits for them; their other errors go to [Config.OnError].
func Stream[T, R any](ctx context.Context, e *Executor, items []T, fn func(context.Context, T) (R, error)) iter.Seq2[R, error] {
	return func(yield func(R, error) bool) {
		var zero R
		if err := checkSubmit(ctx, fn == nil); err != nil {
			yield(zero, err)
			return
		}
		if len(items) == 0 {
			return
		}
		results := make([]R, len(items))
		b := newBatch(ctx, e, RunAll, len(items), storeResults(items, results, fn))
		b.start()
		e.pool.unlock()
		defer b.closeStream()
		for {
			c, more := b.nextCompleted()
			if !more {
				if c.err != nil {
					yield(zero, c.err)
				}
				return
			}
			result := results[c.index]
			results[c.index] = zero
			if !yield(result, c.err) {
				return
			}
		}
	}
}

// A completion is an item of a Stream that has run.
type completion struct {
	index int
	outcome
}

// nextCompleted locks the pool and waits for an item to end. When there are no
// more it returns false, with the reason if some never ran.
func (b *batch) nextCompleted() (c completion, more bool) {
	p := b.executor.pool
	p.lock()
	ready := func() bool { return len(b.completed) > 0 || b.pending == 0 }
	if !b.awaitInPlace(ready, b.parent, b.done, 0) {
		b.cancelFor(b.ctx)
		b.awaitInPlace(ready, b.parent, nil, 0)
	}
	if more = len(b.completed) > 0; more {
		c, b.completed = b.completed[0], b.completed[1:]
		b.askToFeed()
	} else if len(b.errs) > 0 {
		c.err = b.errs[0]
	}
	p.unlock()
	return c, more
}

// closeStream locks the pool and ends a Stream whose loop has ended.
func (b *batch) closeStream() {
	p := b.executor.pool
	p.lock()
	defer p.unlock()
	if b.pending > 0 {
		b.cancel(nil)
	}
	b.drain(b.ctx, b.parent, nil)
	for _, c := range b.completed {
		if c.kind == failed && !c.echo {
			p.reportLater(report{b.ctx, c.err})
		}
	}
}
