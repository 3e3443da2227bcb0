package executor

import (
	"context"
	"errors"
	"log/slog"
	"runtime"
	"runtime/debug"
)

// A report is an error for OnError. The zero report is nothing to report.
type report struct {
	ctx context.Context
	err error
}

// report passes r to OnError. The pool is not locked.
func (p *pool) report(r report) {
	ctx, h := context.WithoutCancel(r.ctx), p.hooks()
	returned := false
	defer func() {
		if !returned {
			// Without ctx, whose methods may be what panicked.
			slog.Error("OnError did not return", "executor", p.config.Name,
				"error", r.err, "panic", recover(), "stack", string(debug.Stack()))
		}
	}()
	if h != nil && h.onError != nil {
		h.onError(ctx, r.err)
	} else {
		slog.ErrorContext(ctx, "task failed", "executor", p.config.Name, "error", r.err)
	}
	returned = true
}

func (p *pool) unlockAndReport(r report) {
	p.unlock()
	if r.err != nil {
		p.report(r)
	}
}

// The reporter is a goroutine that calls OnError for those who must not wait for
// it. It runs only while it has something to report.
type reporter struct {
	reports    []report
	reporting  bool
	reporterID uint64
	unread     list[unreadErrors]
}

func (p *pool) reportLater(r report) {
	if r.err != nil {
		p.reports = append(p.reports, r)
	}
}

func (p *pool) startReporter() {
	if len(p.reports) > 0 && !p.reporting {
		p.reporting = true
		go p.runReporter()
	}
}

func (p *pool) runReporter() {
	id := goroutineID()
	defer func() { // after a Goexit in the hook, settle starts another
		p.lock()
		defer p.unlock()
		p.reporting, p.reporterID = false, 0
	}()
	for {
		p.lock()
		p.reporterID = id
		if len(p.reports) == 0 {
			p.reports = nil
			p.unlockSettled()
			return
		}
		r := p.reports[0]
		p.reports[0], p.reports = report{}, p.reports[1:]
		p.unlockSettled()
		p.report(r)
	}
}

// unreadErrors are those of a future or group that Wait has not returned. They
// are kept without the submitter's context, whose values may lead back to their
// holder and would then keep it from being collected.
type unreadErrors struct {
	pool   *pool
	errs   []error
	inPool node[unreadErrors]
}

// newUnread returns an empty set that is reported once holder is collected.
func newUnread[T any](p *pool, holder *T) *unreadErrors {
	u := &unreadErrors{pool: p}
	runtime.AddCleanup(holder, (*unreadErrors).collected, u)
	return u
}

func (u *unreadErrors) add(err error) {
	if u.errs = append(u.errs, err); !u.inPool.linked() {
		u.pool.unread.push(&u.inPool, u)
	}
}

// take empties u, which may be nil.
func (u *unreadErrors) take() (errs []error) {
	if u != nil && u.inPool.linked() {
		u.pool.unread.remove(&u.inPool)
		errs, u.errs = u.errs, nil
	}
	return errs
}

func (u *unreadErrors) file() { u.pool.reportLater(report{context.Background(), join(u.take())}) }

// collected locks the pool and files u. It does not settle: a cleanup runs
// outside any synctest bubble, where it must not touch the pool's channels or
// start a hook. Withdrawing the credit makes the next submit settle instead.
func (u *unreadErrors) collected() {
	p := u.pool
	p.lock()
	defer p.unlockSettled()
	if !u.inPool.linked() {
		return
	}
	u.file()
	p.submitCredit = submitCredit{}
	if p.abandoned { // there will be no next submit
		p.settle()
	}
}

func (p *pool) fileAllUnread() {
	for u := range p.unread.all {
		u.file()
	}
}

// join is errors.Join, but leaves a single error as it is. It calls no method of
// any of them.
func join(errs []error) error {
	if len(errs) == 1 {
		return errs[0]
	}
	return errors.Join(errs...)
}
