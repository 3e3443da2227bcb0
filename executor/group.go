package executor

import (
	"context"
	"maps"
	"runtime"
)

// A GroupMode says what a [Group] does after an error.
type GroupMode bool

const (
	// RunAll runs every task whatever happens to the others.
	RunAll GroupMode = false
	// CancelOnError cancels the group once a task fails or is skipped.
	CancelOnError GroupMode = true
)

// Counts says what became of the tasks given to a [Group].
type Counts struct {
	Succeeded int
	Failed    int // returned an error or panicked
	Skipped   int // never started: refused, dropped or cancelled
}

// A Group is a batch of tasks on one executor, to be waited for together. Its
// methods are safe for concurrent use, and its tasks may add more tasks.
//
// Cancelling a group ends the contexts of its running tasks and skips the rest,
// including any added later. Errors that Wait has not returned at shutdown, or
// when the group is garbage collected, go to [Config.OnError].
type Group struct {
	executor *Executor
	mode     GroupMode
	batch    *batch // that the group is the core of, or nil

	// Guarded by the pool's lock.
	scope     *scope                     // for the first submitter's context
	scopes    map[<-chan struct{}]*scope // for the others, by their Done
	sweeper   sweeper
	begun     bool // a task has been accepted since Wait last returned
	pending   int
	unbegun   list[job]  // the pending jobs in the queue or the line
	waits     list[wait] // for pending to fall
	readers   int        // calls of Wait under way
	cancelled bool
	counts    Counts
	errs      []error
	unread    *unreadErrors
	groupLimit
}

// NewGroup returns an empty group.
func (e *Executor) NewGroup(mode GroupMode) *Group { return &Group{executor: e, mode: mode} }

// Go submits task as part of the group. The task's context has the values of ctx.
// It ends when ctx does, when the group is cancelled, or once Wait has returned
// and the task's parts have ended.
//
// The group's first task meets the policy as for [Submit]. Once the group has
// begun, Go waits for room whatever the policy, so a group may be larger than the
// executor. It returns [context.Canceled] if the group is cancelled. A refused
// task counts as skipped and makes Wait fail, so the result is needed only to
// stop submitting early.
func (g *Group) Go(ctx context.Context, task func(context.Context) error) error {
	p := g.executor.pool
	defer runtime.KeepAlive(g)
	var s submission
	err := checkSubmit(ctx, task == nil)
	if err == nil {
		s.parent, s.done = p.taskOf(ctx), ctx.Done()
	}
	p.lock()
	j := g.newJob(g)
	s.job, j.fn, j.ctx = j, task, ctx
	if err == nil {
		err = g.prepare(&s)
	}
	g.pending++
	if err != nil {
		return p.refuse(j, err)
	}
	if s.identified {
		g.announceSlot() // having waited for the limit, it passes the word on
	}
	if g.begun {
		s.mode = waitForRoom
	}
	if g.overLimit() {
		defer g.giveSlot(s.parent)(s.cancellation())
	}
	return p.admit(&s)
}

// newJob returns a job that is taken back for reuse once it is concluded.
func (g *Group) newJob(o owner) *job {
	j := g.executor.pool.spareJobs.get()
	j.owner, j.group = o, g
	return j
}

// prepare waits for the group's limit and finds the job a scope. It may unlock
// the pool, and does so to call the context: before the job counts as pending,
// so that a panic there leaves the group as it was.
func (g *Group) prepare(s *submission) error {
	p, j := g.executor.pool, s.job
	for {
		if !g.awaitSlot(s) {
			p.rejected++
			p.unlock()
			err := j.ctx.Err()
			p.lock()
			if err == nil {
				return p.errFull
			}
			return err
		}
		if g.cancelled {
			return context.Canceled
		}
		if j.scope = g.scopeFor(s); j.scope != nil {
			return nil
		}
		p.unlock()
		fresh := newScope(j.ctx, s.done).lease()
		p.lock()
		if g.scopeFor(s) == nil && !g.cancelled {
			g.addScope(fresh)
		} else {
			fresh.release()
		}
	}
}

// scopeFor returns nil if the group has no scope for the submitter's context.
func (g *Group) scopeFor(s *submission) *scope {
	if g.scope != nil && g.scope.follows == s.done {
		return g.scope
	}
	if g.owns(s.parent) && s.parent.runner.job.scope.ctx.Done() == s.done {
		return s.parent.runner.job.scope
	}
	return g.scopes[s.done]
}

// owns reports whether c is a running task of the group.
func (g *Group) owns(c *taskContext) bool {
	return c.running() && c.runner.job != nil && c.runner.job.group == g
}

func (g *Group) addScope(s *scope) {
	if g.scope == nil {
		g.scope = s
		return
	}
	if g.scopes == nil {
		g.scopes = map[<-chan struct{}]*scope{}
	}
	g.sweeper.sweep(func() int { // a group may outlive any number of submitters
		maps.DeleteFunc(g.scopes, func(done <-chan struct{}, s *scope) bool {
			ended := closed(done)
			if ended {
				s.release()
			}
			return ended
		})
		return len(g.scopes)
	})
	g.scopes[s.follows] = s
}

func (g *Group) allScopes(yield func(*scope) bool) {
	if g.scope != nil && yield(g.scope) {
		maps.Values(g.scopes)(yield)
	}
}

// Wait returns when every task added so far has returned or been skipped. The
// error joins those of the failed tasks with the reason for the first skip,
// leaving out what merely follows from the group's cancellation.
//
// If ctx ends, Wait cancels the group and still waits for its running tasks. A
// task must not wait for its own group. Counts and errors accumulate if the
// group is used again.
func (g *Group) Wait(ctx context.Context) (Counts, error) {
	if ctx == nil {
		return Counts{}, errNilContext
	}
	p := g.executor.pool
	caller, done := p.taskOf(ctx), ctx.Done()
	p.lock()
	g.drain(ctx, caller, done)
	counts, errs := g.counts, g.errs
	p.unlock()
	runtime.KeepAlive(g)
	return counts, join(errs)
}

// drain unlocks the pool until nothing is pending, and cancels the group if done,
// which is that of ctx, closes first.
func (g *Group) drain(ctx context.Context, caller *taskContext, done <-chan struct{}) {
	p := g.executor.pool
	g.readers++
	g.unread.take()
	for g.pending > 0 {
		if !p.await(waiter{task: caller, work: g}, &g.waits, done, 0) {
			g.cancelFor(ctx)
			done = nil
		}
	}
	g.readers--
	p.goOn(caller)
	for s := range g.allScopes {
		s.release()
	}
	g.scope, g.scopes, g.begun = nil, nil, false
}

// cancelFor cancels the group because ctx has ended. It unlocks the pool to ask why.
func (g *Group) cancelFor(ctx context.Context) {
	p := g.executor.pool
	p.unlock()
	err, cause := ctx.Err(), context.Cause(ctx)
	p.lock()
	if g.pending > 0 && !g.cancelled {
		g.errs = append(g.errs, err)
		g.cancel(cause)
	}
}

func (g *Group) cancel(cause error) {
	p := g.executor.pool
	g.cancelled = true
	for s := range g.allScopes {
		s.cancel(cause)
		p.dropCancelled(s)
	}
	p.wakeAll(&g.waits)
	g.batch.askToFeed()
}

func (g *Group) begin() {
	if !g.begun {
		g.batch.askToFeed()
	}
	g.begun = true
}

func (g *Group) unstarted() *job { return g.unbegun.first() }

func (g *Group) run(ctx context.Context, j *job) error { return j.fn(ctx) }

func (g *Group) resolve(_ *job, o outcome) {
	news := o.err != nil && (!g.cancelled || !o.echo)
	switch o.kind {
	case succeeded:
		g.counts.Succeeded++
	case failed, panicked:
		g.counts.Failed++
	default:
		news = g.counts.Skipped == 0 && !g.cancelled
		g.counts.Skipped++
	}
	if news {
		g.errs = append(g.errs, o.err)
	}
	// A panic has been reported, and a refusal returned.
	if news && g.readers == 0 && (o.kind == failed || o.kind == dropped) {
		if g.unread == nil {
			g.unread = newUnread(g.executor.pool, g)
		}
		g.unread.add(o.err)
	}
	if o.err != nil && g.mode == CancelOnError && !g.cancelled {
		g.cancel(o.err)
	}
	g.lowerPending()
}

func (g *Group) lowerPending() {
	if g.pending--; g.pending == 0 {
		g.executor.pool.wakeAll(&g.waits)
	} else if g.limit > 0 {
		g.announceSlot()
	}
}
