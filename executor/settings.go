package executor

import (
	"context"
	"runtime/pprof"
	"time"
	"weak"
)

// settings are the parts of a pool that never change, and so need no lock.
type settings struct {
	config      Config // without its hooks; for its limits, see pool.limits
	weakHooks   weak.Pointer[hooks]
	labels      context.Context // has the pprof label and nothing else
	hasOnReject bool
	hasAround   bool
	timeLimited bool // there is a limit on queue wait or on run time
	timed       bool // something needs the time at which tasks arrive and start
	epoch       time.Time

	errFull, errShut, errShed, errStale error
}

func newSettings(c Config, h *hooks) settings {
	return settings{
		config:      c,
		weakHooks:   weak.Make(h),
		labels:      pprof.WithLabels(context.Background(), pprof.Labels("executor", c.Name)),
		hasOnReject: h.onReject != nil,
		hasAround:   h.around != nil,
		timeLimited: c.QueueTimeout > 0 || c.RunTimeout > 0,
		timed:       c.QueueTimeout > 0 || c.Metrics,
		epoch:       time.Now(),
		errFull:     named(c.Name, ErrFull),
		errShut:     named(c.Name, ErrClosed),
		errShed:     named(c.Name, ErrDiscarded),
		errStale:    named(c.Name, ErrQueueTimeout),
	}
}

// hooks returns nil only if the Executor has been collected and the pool has no
// task.
func (s *settings) hooks() *hooks { return s.weakHooks.Value() }

// now reads the monotonic clock.
func (s *settings) now() time.Duration { return time.Since(s.epoch) }

// stamp is now if tasks are timed, and otherwise 0.
func (s *settings) stamp() time.Duration {
	if !s.timed {
		return 0
	}
	return s.now()
}

// at returns a channel that receives when now reaches deadline, or never if that
// is 0.
func (s *settings) at(deadline time.Duration) <-chan time.Time {
	if deadline == 0 {
		return nil
	}
	return time.After(notYetDue(deadline - s.now()))
}

// notYetDue makes d safe for a timer. Under synctest and -race, Go 1.26 can crash
// on one that is already due.
func notYetDue(d time.Duration) time.Duration { return max(d, time.Nanosecond) }
