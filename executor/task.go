package executor

import (
	"context"
	"time"
)

// A task is one submitted function. That is all there is to most tasks of Go,
// which are passed by value so that queueing allocates nothing.
type task struct {
	fn       func(context.Context) error
	ctx      context.Context // the submitter's
	queuedAt time.Duration   // see settings.stamp
}

// set writes field by field. A whole task is moved in wider words, which stall
// the CPU on what was just written.
func (t *task) set(fn func(context.Context) error, ctx context.Context, queuedAt time.Duration) {
	t.fn, t.ctx, t.queuedAt = fn, ctx, queuedAt
}

// A job is a task that can be taken out of turn: one that has an owner, or one
// of Go that has found no room.
type job struct {
	task
	owner owner  // nil for Go
	group *Group // if the owner is or has one
	scope *scope
	lease *scope // held until a future's job ends; a group holds its own
	index int    // of a batch's item
	part  bool

	// Guarded by the pool's lock.
	list      *list[job] // of the queue or the line, while the job is in either
	inList    node[job]
	inScope   node[job]
	inGroup   node[job]
	turn      turn
	reserveOf *runner
	blocked   *blockedSubmit // while its submitter waits in the line
	timing
}

// ifOwned returns j if it is not nil and has an owner. Other jobs are needed only
// until they start.
func (j *job) ifOwned() *job {
	if j == nil || j.owner == nil {
		return nil
	}
	return j
}

// An owner is a future, a group or a batch.
type owner interface {
	// run calls the job's function. The pool is not locked.
	run(context.Context, *job) error
	// resolve hears exactly once, with the pool locked, how the job ended.
	resolve(*job, outcome)
}

type outcome struct {
	kind outcomeKind
	echo bool // err is only the cancellation of the task's context
	err  error
}

type outcomeKind uint8

const (
	succeeded outcomeKind = iota
	failed
	panicked
	dropped // accepted, but never started
	refused // never accepted
	outcomeKinds
)

func droppedFor(err error) outcome {
	return outcome{kind: dropped, err: err, echo: err == context.Canceled || err == context.DeadlineExceeded}
}

// conclude records how a task ended and tells its owner. j may be nil.
func (p *pool) conclude(j *job, o outcome) {
	p.outcomes[o.kind]++
	if j.ifOwned() == nil {
		return
	}
	p.writeOff(j, o)
	lease, reusable := j.lease, j.group != nil
	j.task, j.scope, j.lease = task{}, nil, nil // a future may be kept for long
	j.owner.resolve(j, o)
	lease.release()
	if reusable {
		*j = job{}
		p.spareJobs.put(j)
	}
}

// drop concludes an accepted task that will never start. If no owner will pass
// that on, it returns what OnError is to hear.
func (p *pool) drop(t task, j *job, err error) (r report) {
	if j.ifOwned() == nil {
		r = report{t.ctx, err}
	}
	p.conclude(j, droppedFor(err))
	return r
}
