package executor

import "time"

// An alarm is a timer that is set only while something can fall due, so an idle
// pool uses no CPU. It may ring early; ring looks at the clock for itself.
type alarm struct {
	ring  func()
	timer *time.Timer
	set   bool
}

func (a *alarm) start(d time.Duration) {
	d = notYetDue(d)
	a.set = true
	if a.timer == nil {
		a.timer = time.AfterFunc(d, a.ring)
	} else {
		a.timer.Reset(d)
	}
}

func (a *alarm) stop() {
	if a.set {
		a.set = false
		a.timer.Stop()
	}
}

func (p *pool) setAlarms() {
	if !p.retirement.set && p.canRetire() {
		p.retirement.start(p.untilRetirement())
	}
	// Expiry waits for the reporter, so that a slow OnError holds tasks back in
	// the queue and reports cannot pile up. No such task starts: see tooLate.
	if p.config.QueueTimeout > 0 && !p.expiry.set && !p.reporting {
		if t, _ := p.queue.oldest(); t != nil {
			p.expiry.start(p.untilExpiry(t))
		}
	}
}

// fixedSize reports whether no worker can retire under the present limits.
func (p *pool) fixedSize() bool {
	return !p.config.RetireCore && p.limits.CoreWorkers == p.limits.MaxWorkers
}

func (p *pool) canRetire() bool {
	return p.idle.len > 0 && (p.config.RetireCore || p.crew() > p.limits.CoreWorkers)
}

func (p *pool) untilRetirement() time.Duration {
	return p.limits.KeepAlive - (p.now() - p.idle.first().idleSince)
}

// retireIdle locks the pool and dismisses the workers whose keep-alive is up.
func (p *pool) retireIdle() {
	p.lock()
	defer p.unlock()
	p.retirement.set = false
	p.keepPromises()
	for p.canRetire() && p.untilRetirement() <= 0 {
		p.dismissIdle()
	}
}

func (p *pool) untilExpiry(t *task) time.Duration {
	return p.config.QueueTimeout - (p.now() - t.queuedAt)
}

// expireQueued locks the pool and drops the tasks whose QueueTimeout is up.
func (p *pool) expireQueued() {
	p.lock()
	defer p.unlock()
	p.expiry.set = false
	for t, _ := p.queue.oldest(); t != nil && p.untilExpiry(t) <= 0; t, _ = p.queue.oldest() {
		p.reportLater(p.dropOldest(p.errStale))
	}
}
