package executor

// A queue holds the tasks that are accepted and not started. It is one sequence
// kept in three pieces, so that the next task and the oldest that may be dropped
// are always at an end of one.
type queue struct {
	jobs  triage
	parts list[job]
	turns uint64 // handed out so far
	ring  ring   // the tasks that are not jobs
}

// A turn is a position in the queue.
type turn struct {
	number uint64 // among turns
	after  uint64 // the ring's tail at the time
}

func (q *queue) len() int { return q.ring.len() + q.jobs.len() + q.parts.len }

func (q *queue) nextTurn() turn {
	q.turns++
	return turn{q.turns, q.ring.tail}
}

// firstJob returns the earliest job that has not been passed over, or nil.
func (q *queue) firstJob() *job {
	j, part := q.jobs.fresh.first(), q.parts.first()
	if j == nil || part != nil && part.turn.number < j.turn.number {
		return part
	}
	return j
}

// ringBefore counts the tasks of the ring that are ahead of j, which may be nil.
func (q *queue) ringBefore(j *job) int {
	if j == nil {
		return q.ring.len()
	}
	return int(max(j.turn.after, q.ring.head) - q.ring.head)
}

// reached reports whether all that was ahead of t has left or been passed over.
func (q *queue) reached(t turn) bool {
	j := q.firstJob()
	return q.ring.head >= t.after && (j == nil || j.turn.number > t.number)
}

// oldest returns the oldest task that is not a part, or nil, and its job if it
// has one.
func (q *queue) oldest() (*task, *job) {
	j := q.jobs.oldest()
	switch {
	case q.ringBefore(j) > 0:
		return q.ring.slot(q.ring.head), nil
	case j != nil:
		return &j.task, j
	}
	return nil, nil
}

// enqueue adds j at the back. Unless a worker is vacant for it, it is timed and
// watched for cancellation while it waits.
func (p *pool) enqueue(j *job) {
	if p.queue.len() >= p.vacant() {
		p.beginWaiting(j)
	}
	j.turn = p.queue.nextTurn()
	if j.part {
		p.enlist(j, &p.queue.parts, false)
		return
	}
	p.door.enter(j)
	p.enlist(j, &p.queue.jobs.fresh, false)
}

// enlist puts j on a list of the queue or the line, where a lender may find it:
// it may have started by the time enlist returns.
func (p *pool) enlist(j *job, l *list[job], atFront bool) {
	j.list = l
	if atFront {
		l.pushFront(&j.inList, j)
	} else {
		l.push(&j.inList, j)
	}
	if j.group != nil {
		j.group.unbegun.push(&j.inGroup, j)
		p.offer(j.group)
	}
}

// delist takes j out of the queue or the line.
func (p *pool) delist(j *job) {
	j.list.remove(&j.inList)
	j.list = nil
	if j.group != nil {
		j.group.unbegun.remove(&j.inGroup)
		j.group.batch.askToFeed()
	}
	if j.reserveOf != nil {
		j.reserveOf.reserve, j.reserveOf = nil, nil
	}
	p.door.leave(j)
}

// dequeue removes the task whose turn it is from a queue that is not empty.
func (p *pool) dequeue() (t task, j *job) {
	q := &p.queue
	p.passOverStale(&q.jobs)
	j = q.firstJob()
	if q.ringBefore(j) > 0 {
		q.ring.takeFront(&t)
		return t, nil
	}
	if j == nil {
		j = q.jobs.stale.last()
	}
	p.delist(j)
	return j.task, j
}

// dropOldest drops what queue.oldest returns.
func (p *pool) dropOldest(err error) report {
	if _, j := p.queue.oldest(); j != nil {
		return p.dropQueued(j, err)
	}
	var t task
	p.queue.ring.takeFront(&t)
	return p.drop(t, nil, err)
}

func (p *pool) dropQueued(j *job, err error) report {
	p.delist(j)
	p.unwatch(j)
	return p.drop(j.task, j, err)
}
