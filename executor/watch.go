package executor

import "context"

// sweepLimit bounds the work that sweepCancelled adds to a rejection.
const sweepLimit = 256

// watch arranges for j to leave the queue or the line if its scope is cancelled.
func (p *pool) watch(j *job) {
	s := j.scope
	if s == p.root || j.inScope.linked() {
		return
	}
	if s.waiting.push(&j.inScope, j); s.waiting.len > 1 {
		return
	}
	p.watched.push(&s.inWatched, s)
	// If s is cancelled already this runs at once. If it runs after all, though
	// stopped, any job that it finds is just as cancelled.
	s.unwatch = context.AfterFunc(s.ctx, func() {
		p.lock()
		defer p.unlock()
		p.dropCancelled(s)
	})
}

func (p *pool) unwatch(j *job) {
	if !j.inScope.linked() {
		return
	}
	s := j.scope
	if s.waiting.remove(&j.inScope); s.waiting.len == 0 {
		p.watched.remove(&s.inWatched)
		s.unwatch()
		s.unwatch = nil
	}
}

// dropCancelled concludes the waiting jobs of a cancelled scope.
func (p *pool) dropCancelled(s *scope) {
	for s.waiting.len > 0 {
		j := s.waiting.first()
		if !p.inLine(j) {
			p.dropQueued(j, s.ctx.Err()) // it has an owner, so there is no report
			continue
		}
		if j.blocked != nil {
			p.rejected++
		}
		p.turnAway(j, s.ctx.Err())
	}
}

// sweepCancelled frees the slots of cancelled jobs without waiting for the
// goroutine that context.AfterFunc starts, so that a submit which directly
// follows a cancel finds the room.
func (p *pool) sweepCancelled() {
	var cancelled []*scope // dropping one scope's jobs can unlink others
	for n, i := p.watched.front, 0; n != nil && i < sweepLimit; n, i = n.next, i+1 {
		if n.member.ctx.Err() != nil {
			cancelled = append(cancelled, n.member)
		}
	}
	for _, s := range cancelled {
		p.dropCancelled(s)
	}
}
