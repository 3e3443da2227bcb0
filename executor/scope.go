package executor

import (
	"context"
	"maps"
	"sync"
	"sync/atomic"
	"time"
	"weak"
)

// A scope is the cancellation that some tasks share: their submitter's, plus a
// handle by which shutdown or a group can cancel them too. Nothing done to ctx
// calls the user's code, so it may be used with the pool locked.
//
// A long-lived submitter's context keeps every scope until that is cancelled.
// Futures therefore share one scope for each such context. The scopes of groups
// and of RunTimeout are leased instead: cancelled once nothing holds them.
type scope struct {
	ctx     context.Context
	cancel  context.CancelCauseFunc
	follows <-chan struct{} // the submitter's Done
	anchor  anchor

	leased bool
	holds  atomic.Int32
	outer  *scope // the nearest leased scope above; held, if this one is leased

	// Guarded by the pool's lock.
	waiting   list[job]
	inWatched node[scope]
	unwatch   func() bool
	invested  bool // it is a group's, and a task of it has started; see invest.go
}

// An anchor stands between a scope and its submitter's context. It answers from
// memory what package context asks on cancellation, and lets go of the values
// that were added on the way, which belong to one submit.
type anchor struct {
	scope    *scope
	parent   context.Context
	standard bool // parent is package context's own; if not, that spends a goroutine on it
	deadline time.Time
}

func (a *anchor) Deadline() (time.Time, bool) { return a.deadline, !a.deadline.IsZero() }
func (a *anchor) Done() <-chan struct{}       { return a.scope.follows }

// Err is asked once Done is closed. Package context panics on nil, which is the
// answer of a context that a server has since recycled.
func (a *anchor) Err() error {
	if err := a.parent.Err(); err != nil {
		return err
	}
	return context.Canceled
}

func (a *anchor) Value(key any) any {
	if a.standard && key == cancellerKey {
		return a.parent
	}
	return nil
}

// cancellerKey is the private key by which package context finds the nearest
// context of its own that can be cancelled.
var cancellerKey = func() any {
	spy := &keySpy{Context: context.Background()}
	_, cancel := context.WithCancel(spy)
	cancel()
	return spy.key
}()

// A keySpy notes what it is asked for. Being an AfterFuncer, it needs no goroutine.
type keySpy struct {
	context.Context
	key any
}

func (*keySpy) Done() <-chan struct{}        { return make(chan struct{}) }
func (*keySpy) AfterFunc(func()) func() bool { return func() bool { return true } }
func (s *keySpy) Value(key any) any          { s.key = key; return nil }

// newScope returns a scope that follows ctx, whose Done is given. The pool is
// not locked.
func newScope(ctx context.Context, done <-chan struct{}) *scope {
	s := &scope{follows: done}
	a := &s.anchor
	a.scope, a.parent, a.standard = s, context.Background(), done == nil
	if done != nil {
		a.parent = ctx
		if deadline, ok := ctx.Deadline(); ok {
			a.deadline = deadline
		}
		if c, ok := ctx.Value(cancellerKey).(context.Context); ok && c.Done() == done {
			a.parent, a.standard = c, true
		}
		if outer, ok := ctx.Value(scopeKey{}).(*scope); ok {
			s.outer = outer.nearestLeased()
		}
	}
	s.ctx, s.cancel = context.WithCancelCause(a)
	return s
}

// lease makes a new scope a leased one, with one hold.
func (s *scope) lease() *scope {
	s.leased, s.outer = true, s.outer.hold()
	s.holds.Store(1)
	return s
}

// withTimeout returns a leased scope below s.
func (s *scope) withTimeout(d time.Duration) *scope {
	ctx, cancel := context.WithTimeout(s.ctx, d)
	child := &scope{ctx: ctx, cancel: func(error) { cancel() }, follows: s.follows, outer: s}
	return child.lease()
}

func (s *scope) nearestLeased() *scope {
	if s == nil || s.leased {
		return s
	}
	return s.outer
}

// hold keeps s, which may be nil, from being cancelled for want of holders. It
// returns what to release. If the last release came first it returns nil, and s
// is cancelled or about to be. It needs no lock.
func (s *scope) hold() *scope {
	for s = s.nearestLeased(); s != nil; {
		n := s.holds.Load()
		if n == 0 {
			break
		}
		if s.holds.CompareAndSwap(n, n+1) {
			return s
		}
	}
	return nil
}

func (s *scope) release() {
	for ; s != nil && s.holds.Add(-1) == 0; s = s.outer {
		s.cancel(nil)
	}
}

// sharedScopes finds the scope of futures by their submitter's Done. The
// submitter's context keeps the scope, so one that is dropped without being
// cancelled leaves nothing here that a sweep will not find.
type sharedScopes struct {
	mu      sync.Mutex
	byDone  map[<-chan struct{}]weak.Pointer[scope]
	sweeper sweeper
	closed  bool
}

// scopeFor returns the scope for a future. The pool is not locked.
func (p *pool) scopeFor(ctx context.Context, parent *taskContext) *scope {
	done := ctx.Done()
	switch {
	case done == nil:
		return p.root
	case parent != nil && parent.Done() == done:
		return parent.scope
	}
	if s := p.scopes.share(done, nil); s != nil {
		return s
	}
	fresh := newScope(ctx, done)
	s := p.scopes.share(done, fresh)
	if s != fresh { // another submit came first
		fresh.cancel(nil)
	}
	return s
}

// share returns the scope for done. If there is none, fresh becomes it.
func (ss *sharedScopes) share(done <-chan struct{}, fresh *scope) *scope {
	ss.mu.Lock()
	defer ss.mu.Unlock()
	if s := ss.byDone[done].Value(); s != nil || fresh == nil {
		return s
	}
	if ss.closed { // the submit is about to be refused
		fresh.cancel(nil)
		return fresh
	}
	if ss.byDone == nil {
		ss.byDone = map[<-chan struct{}]weak.Pointer[scope]{}
	}
	ss.sweeper.sweep(func() int {
		maps.DeleteFunc(ss.byDone, func(done <-chan struct{}, s weak.Pointer[scope]) bool {
			return closed(done) || s.Value() == nil
		})
		return len(ss.byDone)
	})
	ss.byDone[done] = weak.Make(fresh)
	return fresh
}

// close cancels the scopes that cost a goroutine, so that none outlives shutdown.
func (ss *sharedScopes) close(cause error) {
	ss.mu.Lock()
	defer ss.mu.Unlock()
	for _, pointer := range ss.byDone {
		if s := pointer.Value(); s != nil && !s.anchor.standard {
			s.cancel(cause)
		}
	}
	ss.byDone, ss.closed = nil, true
}

// A sweeper clears out a map each time it has doubled, at a constant cost for
// each entry.
type sweeper struct{ due int }

// sweep is called for each addition. clear returns the size that it leaves.
func (s *sweeper) sweep(clear func() int) {
	if s.due--; s.due < 0 {
		s.due = clear() + 16
	}
}
