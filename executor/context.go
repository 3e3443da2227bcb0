package executor

import (
	"context"
	"reflect"
	"time"
)

// A taskContext is what a task receives: its submitter's values and its scope's
// cancellation. Its address identifies the task when that calls back in.
type taskContext struct{ *origin }

// An origin is what consecutive tasks of one submitter have in common.
type origin struct {
	values context.Context
	*frame
}

// A frame is what all of a runner's tasks of Go have in common.
type frame struct {
	runner *runner
	scope  *scope
	cut    bool // a call of Go stands between this and the tasks in values
}

// scopeKey finds the nearest task's scope. A *pool, as a key, finds the nearest
// taskContext of that pool.
type scopeKey struct{}

func (c *taskContext) Deadline() (time.Time, bool) { return c.scope.ctx.Deadline() }
func (c *taskContext) Done() <-chan struct{}       { return c.scope.ctx.Done() }
func (c *taskContext) Err() error                  { return c.scope.ctx.Err() }

// String keeps fmt from reading fields that other goroutines write.
func (c *taskContext) String() string { return "task of executor " + c.runner.pool.config.Name }

func (c *taskContext) Value(key any) any {
	p := c.runner.pool
	switch key {
	case p:
		return c
	case scopeKey{}:
		return c.scope
	case cancellerKey:
		return c.scope.ctx.Value(key)
	}
	if _, isPool := key.(*pool); isPool && c.cut {
		return nil
	}
	if label := p.labels.Value(key); label != nil {
		return label // or pprof.Do would wipe it off the worker
	}
	return c.values.Value(key)
}

// running reports whether c, which may be nil, belongs to a task that has not
// ended. While the pool stays locked, c.runner is then running that task.
func (c *taskContext) running() bool { return c != nil && c.runner.ctx == c }

// taskOf returns the task of p that ctx descends from, or nil. It calls ctx, so
// the pool is not locked.
func (p *pool) taskOf(ctx context.Context) *taskContext {
	c, _ := ctx.Value(p).(*taskContext)
	return c
}

// valuesOf skips a task's own layer, so that a task which resubmits itself for
// ever does not build a chain. It needs no lock.
func (p *pool) valuesOf(ctx context.Context) context.Context {
	if c := p.ownContext(ctx); c != nil {
		return c.values
	}
	return ctx
}

// ownContext returns ctx if p gave it to a task, and otherwise nil.
func (p *pool) ownContext(ctx context.Context) *taskContext {
	if c, ok := ctx.(*taskContext); ok && c.runner.pool == p {
		return c
	}
	return nil
}

// newContext returns a context for r's task. A free take may call it.
func (r *runner) newContext() *taskContext {
	p, s := r.pool, &r.contexts
	values, f := p.valuesOf(r.task.ctx), r.detached
	if r.job != nil {
		skipped := p.ownContext(r.task.ctx)
		f.scope, f.cut = r.job.scope, skipped != nil && skipped.cut
	}
	if o := s.origin; o != nil && o.values == values && *o.frame == f {
		return s.next()
	}
	var c *taskContext
	if r.job == nil && p.config.RunTimeout == 0 {
		both := &struct {
			context taskContext
			origin  origin
		}{origin: origin{values, &r.detached}}
		c, both.context.origin = &both.context, &both.origin
	} else {
		all := &struct {
			context taskContext
			origin  origin
			frame   frame
		}{frame: f}
		c, all.context.origin, all.origin = &all.context, &all.origin, origin{values, &all.frame}
	}
	*s = contextSource{}
	// RunTimeout gives each task a scope, and == panics on some other types.
	if p.config.RunTimeout == 0 && (reflect.TypeOf(values).Kind() == reflect.Pointer || values == context.Background()) {
		s.origin = c.origin
	}
	return c
}

// A contextSource makes the contexts of a runner's consecutive tasks with one
// origin. A task may keep its context, so none can be reused, but they can be
// allocated in blocks, which pin nothing that each would not alone.
type contextSource struct {
	origin *origin
	block  []taskContext
	used   int
}

const (
	minContextBlock = 8
	maxContextBlock = 64 // 512 bytes, the largest object that needs no header
)

func (s *contextSource) next() *taskContext {
	if s.used == len(s.block) {
		s.block, s.used = make([]taskContext, min(max(minContextBlock, 2*s.used), maxContextBlock)), 0
	}
	c := &s.block[s.used]
	c.origin = s.origin
	s.used++
	return c
}

// forget lets go of the last submitter's values, if it had any.
func (s *contextSource) forget() {
	if o := s.origin; o != nil && (o.values != context.Background() || o.scope != o.runner.pool.root) {
		*s = contextSource{}
	}
}
