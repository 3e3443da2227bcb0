package executor

import "time"

// Under overload a first-in, first-out queue grows until every task starts just
// before its client gives up, and the workers finish nothing in time. Where
// clients have deadlines, the cure is to serve the fresh tasks and let the stale
// ones expire. For those that have none, see door.go.

const (
	// A task is stale once it has waited for this fraction of the time it had.
	staleDivisor = 10
	// Overload is over when this many such times have passed without a miss.
	quietPeriods = 3
)

// timing is kept for a job that has to wait, is not a part, and can be cancelled.
type timing struct {
	timed     bool
	atDoor    bool          // counted in door.queued
	ahead     int           // door.queued, when it joined
	askedAt   time.Duration // when it began to wait
	allowance time.Duration // from then to its deadline, or 0 if it has none
}

func (t *timing) staleAt(now time.Duration) bool {
	return t.allowance > 0 && now-t.askedAt > t.allowance/staleDivisor
}

// dueAt is the deadline, which may be too far off to be a Duration.
func (t *timing) dueAt() uint64 { return uint64(t.askedAt) + uint64(t.allowance) }

func (t *timing) expiredAt(now time.Duration) bool {
	return t.allowance > 0 && now-t.askedAt >= t.allowance
}

// beginWaiting is called when j joins the line or the backlog, or both in turn.
func (p *pool) beginWaiting(j *job) {
	p.watch(j)
	if j.timed || !p.mayBeAbandoned(j) {
		return
	}
	j.timed, j.askedAt = true, p.now()
	if deadline, ok := j.scope.ctx.Deadline(); ok {
		j.allowance = max(1, deadline.Sub(p.epoch.Add(j.askedAt)))
	}
}

func (p *pool) mayBeAbandoned(j *job) bool {
	return !p.config.StrictOrder && !j.part && j.scope.follows != nil
}

// lateness counts the tasks that started stale and missed their deadlines.
type lateness struct {
	misses  int
	chronic bool          // stale tasks are being passed over
	quietAt time.Duration // when the last miss stops counting
}

// learn takes note of a timed job that has run.
func (p *pool) learn(j *job, started time.Duration) {
	abandoned, stale := closed(j.scope.follows), j.staleAt(started)
	if !abandoned && !stale && p.door.waste.tasks == 0 {
		return // without reading the clock
	}
	ended := p.now()
	expired := j.expiredAt(ended)
	switch {
	case stale && (abandoned || expired):
		p.countMiss(j, ended)
	case !expired:
		// A deadline too far off to make it stale did not speak for its client.
		p.door.learn(j, started, ended, abandoned, p.limits.MaxWorkers)
	}
}

func (p *pool) countMiss(j *job, now time.Duration) {
	l := &p.lateness
	l.misses++
	l.chronic = l.chronic || l.misses >= p.limits.MaxWorkers
	l.quietAt = now + quietPeriods*j.allowance
}

// forgetLateness returns to first in, first out if overload is over. Only a new
// task can tell the difference, so it is enough to ask before each.
func (p *pool) forgetLateness() {
	if l := &p.lateness; l.misses > 0 && p.backlog()+p.line.len() == 0 && p.now() >= l.quietAt {
		*l = lateness{}
	}
}

// A triage is a sequence of jobs from whose front stale ones may be set aside.
// A job without a deadline is never stale, so it is never set aside.
type triage struct {
	stale, fresh list[job]
}

func (t *triage) len() int { return t.stale.len + t.fresh.len }

// oldest returns nil if t is empty.
func (t *triage) oldest() *job {
	if t.stale.len > 0 {
		return t.stale.first()
	}
	return t.fresh.first()
}

// next returns the oldest job that has not been set aside, or else the newest.
func (t *triage) next() *job {
	if t.fresh.len > 0 {
		return t.fresh.first()
	}
	return t.stale.last()
}

// restore puts j at the front if t had set it aside.
func (t *triage) restore(j *job) {
	if j.list == &t.stale {
		t.fresh.pushFront(&j.inList, t.stale.remove(&j.inList))
		j.list = &t.fresh
	}
}

func (p *pool) passOverStale(t *triage) {
	if !p.lateness.chronic {
		return
	}
	now := p.now()
	for j := t.fresh.first(); j != nil && j.staleAt(now) && !j.scope.invested; j = t.fresh.first() {
		t.stale.push(&j.inList, t.fresh.remove(&j.inList))
		j.list = &t.stale
		p.door.leave(j)
	}
}
