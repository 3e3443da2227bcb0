package executor

import (
	"errors"
	"fmt"
)

// These errors arrive wrapped with the executor's name; test for them with
// [errors.Is].
var (
	// ErrFull means that a submit found no room.
	ErrFull = errors.New("workers and queue are full")
	// ErrClosed means that shutdown refused, dropped or cancelled a task.
	ErrClosed = errors.New("shut down")
	// ErrDiscarded means that the policy dropped a task.
	ErrDiscarded = errors.New("task discarded")
	// ErrQueueTimeout means that a task was queued for [Config.QueueTimeout].
	ErrQueueTimeout = errors.New("task waited too long in the queue")
	// ErrGoexit is the Value of a [PanicError] for [runtime.Goexit].
	ErrGoexit = errors.New("runtime.Goexit was called")
)

var (
	errNilContext = errors.New("executor: nil context")
	errNilFunc    = errors.New("executor: nil function")
	// errContextEnded stands for a context's error until the pool is unlocked
	// and the context can be asked.
	errContextEnded = errors.New("executor: context ended")
)

// A PanicError is the error of a task that panicked or called [runtime.Goexit].
type PanicError struct {
	Value any    // what was passed to panic, or ErrGoexit
	Stack []byte // the stack at that moment
}

// Error returns the value and the stack.
func (e *PanicError) Error() string {
	return fmt.Sprintf("task panicked: %v\n\n%s", e.Value, e.Stack)
}

// Unwrap returns Value if it is an error.
func (e *PanicError) Unwrap() error {
	err, _ := e.Value.(error)
	return err
}

// A ShutdownError says that a shutdown did not see every task through.
type ShutdownError struct {
	Dropped int   // queued tasks that will never run, over all shutdown calls
	Running int   // cancelled tasks that had not yet returned
	Err     error // the context's error, or nil if it had not ended
}

// Error returns the counts and the cause.
func (e *ShutdownError) Error() string {
	text := fmt.Sprintf("shutdown dropped %d queued tasks and left %d running", e.Dropped, e.Running)
	if e.Err != nil {
		text += ": " + e.Err.Error()
	}
	return text
}

// Unwrap returns Err.
func (e *ShutdownError) Unwrap() error { return e.Err }

func named(name string, err error) error {
	return fmt.Errorf("executor %q: %w", name, err)
}
