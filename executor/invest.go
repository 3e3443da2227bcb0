package executor

// The client of a batch needs all of its tasks, so under overload a batch is
// served whole or not at all: once one task has started, the rest are not passed
// over. This goes by scope, as one group may serve any number of clients.

// invest notes that j is starting. If it is the first of its batch, those that
// were set aside get their turns back.
func (p *pool) invest(j *job) {
	if j.group == nil || j.scope.invested {
		return
	}
	j.scope.invested = true
	for n := j.scope.waiting.back; n != nil; n = n.prev {
		p.queue.jobs.restore(n.member)
		p.line.restore(n.member)
	}
}

// writeOff counts one miss for a batch that has been worked on and ran out of time
// while j waited. No task of it need have been running then.
func (p *pool) writeOff(j *job, o outcome) {
	if o.kind < dropped || j.allowance == 0 || !j.scope.invested {
		return
	}
	if now := p.now(); j.expiredAt(now) {
		j.scope.invested = false
		p.countMiss(j, now)
	}
}

// skipsLine reports whether j is to join the line at its front. A batch joins once
// for each task, and under overload all those waits would outlast its deadline.
//
// So that a long batch cannot keep the line to itself, it must be due before the
// last to have joined, and it never passes a task without a deadline that is next.
func (p *pool) skipsLine(j *job) bool {
	if !p.lateness.chronic || j.allowance == 0 || !j.scope.invested || p.line.fresh.len == 0 {
		return false
	}
	first, last := p.line.fresh.first(), p.line.fresh.last()
	return first.allowance > 0 && last.allowance > 0 && j.dueAt() < last.dueAt()
}
