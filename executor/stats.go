package executor

import "runtime"

// Stats is the state of an executor at one instant. In every snapshot,
//
//	Submitted = Queued + Running + Succeeded + Failed + Dropped
type Stats struct {
	Name string
	Limits
	Closed bool // shutdown has begun

	Workers int // live workers: at most MaxWorkers plus Lent, except after a shrink
	Idle    int // workers with no task
	Running int // tasks under way, on workers or on their submitters
	Lent    int // running tasks that have lent their place
	Queued  int // tasks waiting for a worker, reserves included
	Blocked int // submitters waiting for room

	Submitted uint64 // tasks accepted
	Succeeded uint64
	Failed    uint64 // returned an error or panicked
	Panicked  uint64 // the part of Failed that panicked or called Goexit
	Dropped   uint64 // accepted but never started: discarded, cancelled, timed out or shut down

	// Rejected counts the submits that found no room, whatever the policy then
	// did. Under Block it counts those that gave up waiting.
	Rejected  uint64
	CallerRan uint64 // the part of Rejected that ran outside the workers

	// With Config.Metrics, these cover the tasks in Succeeded and Failed.
	QueueWait Histogram
	RunTime   Histogram
}

// Stats returns a snapshot.
func (e *Executor) Stats() Stats {
	p := e.pool
	defer runtime.KeepAlive(e) // which holds OnError
	p.lock()
	defer p.unlockSettled()
	p.sweepCancelled()
	p.settle()
	var streaked uint64
	for b := range p.batches.all {
		streaked += b.streaked()
	}
	return Stats{
		Name:      p.config.Name,
		Limits:    p.limits,
		Closed:    p.phase != open,
		Workers:   p.begun - p.guests + p.idle.len,
		Idle:      p.idle.len - p.promised(),
		Running:   p.begun + p.promised(),
		Lent:      p.lent,
		Queued:    p.backlog(),
		Blocked:   p.line.len(),
		Submitted: p.submitted + streaked,
		Succeeded: p.outcomes[succeeded] + streaked,
		Failed:    p.outcomes[failed] + p.outcomes[panicked],
		Panicked:  p.outcomes[panicked],
		Dropped:   p.outcomes[dropped],
		Rejected:  p.rejected,
		CallerRan: p.callerRan,
		QueueWait: p.queueWait,
		RunTime:   p.runTime,
	}
}
