package executor

import "time"

// groupLimit is guarded by the pool's lock.
type groupLimit struct {
	limit int
	// giving holds the group's own tasks that called Go at the limit. Each has
	// given the new task its slot, and waits to get one back.
	giving map[*taskContext]bool
}

// SetLimit lets at most n of the group's tasks be queued or at work, and makes
// [Group.Go] wait while there are that many. If n is less than 1 there is no
// limit, which is the default. Tasks already added are not affected.
//
// A task of the group that calls Go at the limit hands its turn to the new task
// and waits for another, so a group may feed itself under any limit. That does
// not hold for a part of such a task, which waits like any other caller.
func (g *Group) SetLimit(n int) {
	p := g.executor.pool
	p.lock()
	defer p.unlock()
	g.limit = max(0, n)
	p.wakeAll(&g.waits)
}

func (g *Group) slotsInUse() int { return g.pending - len(g.giving) }
func (g *Group) overLimit() bool { return g.limit > 0 && g.slotsInUse() > g.limit }

// awaitSlot returns true once s may add a task or the group is cancelled, and
// false if s gives up. Tasks that are giving count against a newcomer, or they
// could pile up without end.
func (g *Group) awaitSlot(s *submission) bool {
	p := g.executor.pool
	if g.limit == 0 || g.pending < g.limit {
		return true
	}
	p.identify(s)
	ready := func() bool {
		if g.owns(s.parent) {
			return g.cancelled || !g.giving[s.parent]
		}
		return g.cancelled || g.limit == 0 || g.pending < g.limit
	}
	return g.awaitInPlace(ready, s.parent, s.done, p.deadlineOf(s))
}

// giveSlot gives up the slot of c, and returns a function that locks the pool
// and waits for another.
func (g *Group) giveSlot(c *taskContext) (retake func(done <-chan struct{})) {
	p := g.executor.pool
	if g.giving == nil {
		g.giving = map[*taskContext]bool{}
	}
	g.giving[c] = true
	return func(done <-chan struct{}) {
		p.lock()
		defer p.unlock()
		g.awaitInPlace(func() bool {
			return g.cancelled || g.limit == 0 || g.slotsInUse() < g.limit || !c.running()
		}, c, done, 0)
		delete(g.giving, c)
		g.announceSlot()
	}
}

// announceSlot wakes those who may want a slot: every task, of which there are
// few, and the first other caller of Go, who passes the word on.
func (g *Group) announceSlot() {
	for w := range g.waits.all {
		outsider := w.task == nil
		if w.conditional && (!outsider || g.limit == 0 || g.pending < g.limit) {
			g.executor.pool.wake(w)
		}
		if w.conditional && outsider {
			return
		}
	}
}

// awaitInPlace unlocks the pool until ready holds and c, which may be nil, has its
// place to itself. Meanwhile c lends to the group. It returns false if done or
// deadline comes first.
func (g *Group) awaitInPlace(ready func() bool, c *taskContext, done <-chan struct{}, deadline time.Duration) bool {
	p := g.executor.pool
	defer p.goOn(c)
	if ready() {
		return true
	}
	for woken := true; woken; {
		switch {
		case !ready():
			woken = p.await(waiter{task: c, work: g, conditional: true}, &g.waits, done, deadline)
		case c.running() && c.runner.borrower != nil:
			woken = p.stall(c, done, deadline)
		default:
			return true
		}
	}
	return false
}
