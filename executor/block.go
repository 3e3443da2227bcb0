package executor

// The line holds the jobs that wait for room. Whoever makes room accepts them on
// their submitters' behalf, so no newcomer can take that room first.

// A blockedSubmit is a goroutine whose job is in the line.
type blockedSubmit struct {
	done   <-chan struct{}
	answer chan error

	// One admitted submitter at a time relays: it locks the pool when it wakes,
	// and so admits those still in line. Until then workers may take tasks
	// without looking at the line.
	relays bool

	detached job // storage for a task of Go
}

// newBlockedSubmit needs no lock.
func (p *pool) newBlockedSubmit() *blockedSubmit {
	if b, ok := p.spare.Get().(*blockedSubmit); ok {
		return b
	}
	return &blockedSubmit{answer: make(chan error, 1)}
}

// block unlocks the pool and waits until the job is accepted or refused.
func (p *pool) block(s *submission) error {
	j, b := s.job, s.blocked
	if b == nil {
		b = p.newBlockedSubmit()
		defer p.spare.Put(b)
	}
	j.blocked, b.done = b, s.cancellation()
	deadline := p.deadlineOf(s)
	p.lastShortage = p.submitted
	p.joinLine(j)
	p.unlock()

	var err error
	if b.done == nil && deadline == 0 {
		err = <-b.answer // quicker than select
	} else {
		select {
		case err = <-b.answer:
		case <-b.done:
			err = p.giveUp(j, b)
		case <-p.at(deadline):
			err = p.giveUp(j, b)
		}
	}
	if b.relays {
		p.lock()
		p.relaying, b.relays = false, false
		p.unlock()
	}
	return err
}

// giveUp locks the pool and takes j out of the line. If that races with an
// answer, whoever locks first wins, so an error always means "will not run".
func (p *pool) giveUp(j *job, b *blockedSubmit) error {
	p.lock()
	if j.blocked == b { // if not, j may be in use for another task by now
		p.rejected++
		p.turnAway(j, p.whyGivenUp(j, b.done))
	}
	p.unlock()
	return <-b.answer
}

func (p *pool) whyGivenUp(j *job, done <-chan struct{}) error {
	if closed(done) {
		return j.cancelError()
	}
	return p.errFull
}

func (p *pool) joinLine(j *job) {
	p.beginWaiting(j)
	p.enlist(j, &p.line.fresh, p.skipsLine(j))
}

func (p *pool) inLine(j *job) bool { return j.list == &p.line.fresh || j.list == &p.line.stale }

// leaveLine returns the submitter to answer, or nil for a batch's later item.
func (p *pool) leaveLine(j *job) (b *blockedSubmit) {
	p.delist(j)
	b, j.blocked = j.blocked, nil
	return b
}

func (p *pool) admitLine() {
	for p.line.len() > 0 && p.hasRoom() {
		p.passOverStale(&p.line)
		j := p.line.next()
		if j.blocked != nil && closed(j.blocked.done) {
			p.rejected++
			p.turnAway(j, j.cancelError())
			continue
		}
		b := p.leaveLine(j)
		if p.room() > 0 {
			p.accept(j)
		} else {
			p.acceptOnNewWorker(j)
		}
		if b != nil {
			if !p.relaying && p.line.len() > 0 {
				p.relaying, b.relays = true, true
			}
			b.answer <- nil // last, as the submitter may then reuse j
		}
	}
}

func (p *pool) turnAway(j *job, err error) {
	b := p.leaveLine(j)
	p.unwatch(j)
	p.conclude(j, outcome{kind: refused, err: err})
	if b != nil {
		b.answer <- err
	}
}
