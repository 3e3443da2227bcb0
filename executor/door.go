package executor

import "time"

// A client without a deadline, such as most HTTP requests, only shows how long
// it will wait by leaving. Its tasks keep their order, so the cure for overload
// is a shorter queue: the door refuses what would wait too long.
//
// Refusing is harsher than reordering, so the door asks for more evidence, and
// gives way as soon as it leaves workers idle.
type door struct {
	queued int // timed jobs in the queue
	limit  int // on queued, or 0 while the door is open
	waste  waste

	// While there is a limit, it is reviewed after each period.
	period     time.Duration
	since      time.Duration // the start of this period
	measuredAt time.Duration
	freeShare  float64 // of the places, since measuredAt
	slack      float64 // freeShare integrated over this period
}

// waste sums up the tasks whose clients left after they had started late.
type waste struct {
	tasks, ahead  int
	waited, lived time.Duration
	excess        time.Duration // time spent on them, less what is tolerated
	lastAt        time.Duration
	lastClient    <-chan struct{}
}

const (
	minWasted     = 3 // tasks, however few the workers
	usefulPerLost = 8 // run time served for each unit wasted that is tolerated

	// The limit doubles after a period in which the first of these shares of the
	// workers' time went unused, and is lifted after the second.
	slackToWiden = 0.05
	slackToOpen  = 0.75
)

func (d *door) enter(j *job) {
	if j.timed {
		j.atDoor, j.ahead = true, d.queued
		d.queued++
	}
}

func (d *door) leave(j *job) {
	if j.atDoor {
		j.atDoor = false
		d.queued--
	}
}

// learn takes note of a job that has run, and narrows the door once as many as
// there are workers have been wasted.
func (d *door) learn(j *job, started, ended time.Duration, abandoned bool, workers int) {
	w := &d.waste
	waited, lived := started-j.askedAt, ended-j.askedAt
	if !abandoned {
		if w.excess -= (ended - started) / usefulPerLost; w.excess <= 0 {
			*w = waste{}
		}
		return
	}
	// Clients leave for many reasons. At first the queue is blamed only if it took
	// most of their time, and one client that leaves many tasks counts once.
	blameless := lived / 2
	if d.limit > 0 {
		blameless = lived / staleDivisor
	}
	if waited <= blameless || j.scope.follows == w.lastClient {
		return
	}
	if ended-w.lastAt > quietPeriods*lived {
		*w = waste{}
	}
	*w = waste{w.tasks + 1, w.ahead + j.ahead, w.waited + waited, w.lived + lived, w.excess + ended - started, ended, j.scope.follows}
	if w.tasks < max(workers, minWasted) {
		return
	}
	// Scale the queue that they met to one that would have left them fresh.
	ahead := float64(w.ahead) / float64(w.tasks)
	limit := max(1, int(ahead*float64(w.lived)/staleDivisor/float64(w.waited)))
	if d.limit == 0 || limit < d.limit {
		d.limit, d.period = limit, quietPeriods*w.lived/time.Duration(w.tasks)
		d.since, d.measuredAt, d.slack = ended, ended, 0
	}
	*w = waste{}
}

// measureSlack keeps account of unused places, and reviews the limit when due.
func (p *pool) measureSlack() {
	d := &p.door
	now := p.now()
	d.slack += d.freeShare * float64(now-d.measuredAt)
	d.measuredAt, d.freeShare = now, max(0, 1-float64(p.places)/float64(p.limits.MaxWorkers))
	if now-d.since < d.period {
		return
	}
	switch share := d.slack / float64(now-d.since); {
	case share > slackToOpen || d.limit >= p.limits.QueueSize:
		d.limit = 0
	case share > slackToWiden:
		d.limit *= 2
	}
	d.since, d.slack = now, 0
}

// doorIsShut reports whether j is to find the queue full although it is not.
func (p *pool) doorIsShut(j *job) bool {
	if p.door.limit == 0 || !p.mayBeAbandoned(j) {
		return false
	}
	p.measureSlack()
	return p.door.limit > 0 && min(p.door.queued, p.backlog()) >= p.door.limit
}
