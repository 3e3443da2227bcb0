//go:build go1.25

package executor_test

import (
	"slices"

	"github.com/poolvet/poolvet/executor"
)

// A model is the executor as documented, written the obvious way, on one
// goroutine. Its tasks run until they are told to finish.
type model struct {
	executor.Limits
	growFirst bool
	closed    bool

	workers                         int
	running, guests, queue, blocked []*modelTask
	rejected                        uint64
}

type fate string

const (
	fateBlocked  fate = "blocked"
	fateRefused  fate = "refused"
	fateQueued   fate = "queued"
	fateRunning  fate = "running"
	fateFinished fate = "finished"
	fateDropped  fate = "dropped"
)

type modelTask struct {
	detached bool // submitted by Go
	fate     fate
	reason   error // if refused or dropped
}

func (t *modelTask) end(f fate, reason error) { t.fate, t.reason = f, reason }

func (t *modelTask) join(line *[]*modelTask, f fate) {
	*line, t.fate = append(*line, t), f
}

func (t *modelTask) leave(line *[]*modelTask) bool {
	i := slices.Index(*line, t)
	if i >= 0 {
		*line = slices.Delete(*line, i, i+1)
	}
	return i >= 0
}

// startWithin runs t on an idle worker, or on a new one if there are fewer than limit.
func (m *model) startWithin(limit int, t *modelTask) bool {
	if len(m.running) == m.workers && m.workers < limit {
		m.workers++
	}
	if len(m.running) >= min(m.workers, m.MaxWorkers) {
		return false
	}
	t.join(&m.running, fateRunning)
	return true
}

func (m *model) startBeforeQueueing(t *modelTask) bool {
	if m.growFirst || m.CoreWorkers == 0 {
		return m.startWithin(m.MaxWorkers, t)
	}
	return m.startWithin(m.CoreWorkers, t)
}

func (m *model) place(t *modelTask) bool {
	switch {
	case m.startBeforeQueueing(t):
	case len(m.queue) < m.QueueSize:
		t.join(&m.queue, fateQueued)
	default:
		return m.startWithin(m.MaxWorkers, t)
	}
	return true
}

func (m *model) submit(t *modelTask, try bool) {
	policy := m.WhenFull
	if try {
		policy = executor.Reject
	}
	switch {
	case m.closed:
		t.end(fateRefused, executor.ErrClosed)
	case m.place(t):
	case policy == executor.Block:
		t.join(&m.blocked, fateBlocked)
	default:
		m.reject(t, policy)
	}
}

func (m *model) reject(t *modelTask, policy executor.Policy) {
	m.rejected++
	switch policy {
	case executor.Reject:
		t.end(fateRefused, executor.ErrFull)
	case executor.CallerRuns:
		t.join(&m.guests, fateRunning)
	case executor.DiscardOldest:
		t.join(&m.queue, fateQueued)
		t, m.queue = m.queue[0], m.queue[1:]
		fallthrough
	default:
		t.end(fateDropped, executor.ErrDiscarded)
	}
}

func (m *model) finish(t *modelTask) {
	if t.leave(&m.running) || t.leave(&m.guests) {
		t.fate = fateFinished
	}
}

func (m *model) cancel(t *modelTask, reason error) {
	if t.leave(&m.blocked) {
		m.rejected++
		t.end(fateRefused, reason)
	} else if !t.detached && t.leave(&m.queue) {
		t.end(fateDropped, reason)
	}
}

func (m *model) retireExtraWorkers() {
	m.workers = max(len(m.running), min(m.workers, m.CoreWorkers))
}

func (m *model) shutdown(now bool) {
	m.closed = true
	for ; len(m.blocked) > 0; m.blocked = m.blocked[1:] {
		m.blocked[0].end(fateRefused, executor.ErrClosed)
	}
	for ; now && len(m.queue) > 0; m.queue = m.queue[1:] {
		m.queue[0].end(fateDropped, executor.ErrClosed)
	}
}

// advance does what follows from the last step.
func (m *model) advance() {
	for len(m.queue) > 0 && m.startBeforeQueueing(m.queue[0]) {
		m.queue = m.queue[1:]
	}
	for len(m.blocked) > 0 && m.place(m.blocked[0]) {
		m.blocked = m.blocked[1:]
	}
	if m.closed && len(m.queue) == 0 {
		m.workers = 0
	}
	m.workers = max(len(m.running), min(m.workers, m.MaxWorkers))
}
