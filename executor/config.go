package executor

import (
	"context"
	"fmt"
	"time"
)

// A Policy says what a submit does when the workers and the queue are full. It
// does not apply to a task's parts, nor to a [Group] or [Map] that has begun.
type Policy int

const (
	// Reject returns [ErrFull].
	Reject Policy = iota
	// Block waits in line for room, until the context ends or
	// [Config.SubmitTimeout] is up.
	Block
	// CallerRuns runs the task on the submitting goroutine.
	CallerRuns
	// Discard accepts the task and drops it with [ErrDiscarded].
	Discard
	// DiscardOldest drops the oldest queued task that is not a part, with
	// [ErrDiscarded], to make room. If there is none it acts as Discard.
	DiscardOldest
)

var policyNames = [...]string{"Reject", "Block", "CallerRuns", "Discard", "DiscardOldest"}

// String returns the name of the policy's constant.
func (p Policy) String() string {
	if !p.valid() {
		return fmt.Sprintf("Policy(%d)", int(p))
	}
	return policyNames[p]
}

func (p Policy) valid() bool { return p >= 0 && int(p) < len(policyNames) }

// Config describes an [Executor]. Name and MaxWorkers are required.
//
// A task goes to the first of these that has room: an idle worker, a new core
// worker, the queue, a new extra worker. Failing that, WhenFull applies.
//
// The hooks may be called concurrently.
type Config struct {
	// Name appears in errors, logs, metrics and the pprof label "executor".
	Name string

	// CoreWorkers is how many workers start before tasks queue, and stay when
	// idle. Zero implies GrowFirst.
	CoreWorkers int
	// MaxWorkers is how many tasks may run at once.
	MaxWorkers int
	// QueueSize is how many tasks may wait for a worker. Zero is a direct
	// hand-off. Memory is taken as the queue fills.
	QueueSize int
	// KeepAlive is how long an extra worker stays idle before it retires.
	// Zero means one minute.
	KeepAlive time.Duration
	// WhenFull is the policy for a task that finds no room.
	WhenFull Policy

	// GrowFirst starts workers up to MaxWorkers before any task queues.
	GrowFirst bool
	// Prestart starts the core workers ahead of demand.
	Prestart bool
	// RetireCore applies KeepAlive to core workers too.
	RetireCore bool

	// StrictOrder keeps the queue first in, first out and at its full size, even
	// when tasks start too late to be of use. See Overload in the package comment.
	StrictOrder bool

	// SubmitTimeout, if set, makes a submit that has waited this long return
	// [ErrFull]. It bounds the waits of [Block] and of [Group.Go].
	SubmitTimeout time.Duration
	// QueueTimeout, if set, drops a task that has been queued this long, with
	// [ErrQueueTimeout].
	QueueTimeout time.Duration
	// RunTimeout, if set, ends a task's context this long after it starts.
	RunTimeout time.Duration

	// Metrics records [Stats.QueueWait] and [Stats.RunTime].
	Metrics bool

	// OnError receives every [PanicError], the error of each Go task that
	// failed or was dropped, and the errors of a future or group that is still
	// unread at shutdown or when it is garbage collected. Its context has the
	// submitter's values, except for unread errors. The default logs to
	// [log/slog.Default].
	OnError func(ctx context.Context, err error)

	// OnReject, if set, decides in place of the Reject policy, and the submit
	// returns its result. It either returns an error, or returns nil and
	// arranges to call run, now or later, which runs the task as CallerRuns
	// would. If run is garbage collected uncalled, the task's future or group
	// gets [ErrDiscarded].
	OnReject func(ctx context.Context, run func()) error

	// Around, if set, is called in place of each task. It either calls the task
	// once and waits for it, or returns an error. Its result is the task's error.
	Around func(ctx context.Context, task func(context.Context) error) error
}

// Limits are the fields of [Config] that [Executor.Tune] can change.
type Limits struct {
	CoreWorkers int
	MaxWorkers  int
	QueueSize   int
	KeepAlive   time.Duration
	WhenFull    Policy
}

const (
	defaultKeepAlive = time.Minute
	// maxSize refuses math.MaxInt as a way to say "unbounded", and keeps
	// workers plus queue within a 32-bit int.
	maxSize = 1_000_000_000
)

func (c *Config) limits() Limits {
	return Limits{c.CoreWorkers, c.MaxWorkers, c.QueueSize, c.KeepAlive, c.WhenFull}
}

func (c *Config) check() error {
	switch {
	case c.Name == "":
		return badField("Name", "empty", "be set")
	case c.SubmitTimeout < 0:
		return negative("SubmitTimeout", c.SubmitTimeout)
	case c.QueueTimeout < 0:
		return negative("QueueTimeout", c.QueueTimeout)
	case c.RunTimeout < 0:
		return negative("RunTimeout", c.RunTimeout)
	}
	return c.limits().check()
}

func (l Limits) check() error {
	switch {
	case l.MaxWorkers < 1 || l.MaxWorkers > maxSize:
		return fmt.Errorf("MaxWorkers is %d, must be from 1 to %d", l.MaxWorkers, maxSize)
	case l.CoreWorkers < 0 || l.CoreWorkers > l.MaxWorkers:
		return fmt.Errorf("CoreWorkers is %d, must be from 0 to MaxWorkers (%d)", l.CoreWorkers, l.MaxWorkers)
	case l.QueueSize < 0 || l.QueueSize > maxSize:
		return fmt.Errorf("QueueSize is %d, must be from 0 to %d", l.QueueSize, maxSize)
	case l.KeepAlive < 0:
		return negative("KeepAlive", l.KeepAlive)
	case !l.WhenFull.valid():
		return fmt.Errorf("WhenFull is %v, which is not a policy", l.WhenFull)
	}
	return nil
}

func (l Limits) withDefaults() Limits {
	if l.KeepAlive == 0 {
		l.KeepAlive = defaultKeepAlive
	}
	return l
}

func negative(field string, value any) error {
	return badField(field, value, "not be negative")
}

func badField(field string, value any, must string) error {
	return fmt.Errorf("%s is %v, must %s", field, value, must)
}
