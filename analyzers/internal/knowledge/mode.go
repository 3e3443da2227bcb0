package knowledge

// A Library says how the pools of one library behave.
type Library struct {
	Name string
	// Mode works out one pool's behaviour from its settings.
	Mode func(Settings) Mode

	Leaks           string // what a pool that is never stopped leaves behind; empty for nothing
	SubpoolLeaks    string // the same for a subpool of a pool that lives on
	LazyStart       bool   // it leaks only once a task was submitted
	AfterStop       AfterStop
	Drain           string // the method, without arguments, that finishes all work and frees the pool
	Free            string // the method that frees it without losing work, if Drain needs arguments
	Bound           string // how to limit the backlog, if the library can
	Rescue          string // how to make swallowed panics visible
	Await           string // how to wait for a task that it may skip
	EndsWithContext bool   // the end of its Lifetime frees it
	Lends           bool   // a task that passes on its context gives up its place while it waits
	Reports         bool   // the errors of tasks that have no future are logged
	Permits         bool   // it hands out permits and runs nothing itself

	// Attached describes a pool whose Lifetime is a context that outlives it, if that makes a difference.
	Attached *Library
	versions []version
}

// AfterStop says what a submit to a stopped pool does.
type AfterStop uint8

const (
	Runs AfterStop = iota
	Refuses
	Crashes
)

// A Mode is how one pool behaves under load. The zero Mode knows nothing.
type Mode struct {
	Limit    Size
	Backlog  Size
	WhenFull WhenFull
	Panics   Panics
	// Waiters is how many submits a pool that Rejects lets wait first. It is Unknown if it lets none.
	Waiters Size
	Patient bool // a pool that Rejects does so only after a wait
	Expires bool // it drops a task that has been queued too long
}

// CanBlockAllWorkers reports whether every worker can be waiting in a submit to the pool at the same time.
func (m Mode) CanBlockAllWorkers() bool {
	return m.WhenFull == Blocks || m.Waiters.Kind == Exact && m.Limit.Kind == Exact && m.Waiters.N >= m.Limit.N
}

// WhenFull says what a submit does when the workers and the backlog are full.
type WhenFull uint8

const (
	Unclear WhenFull = iota
	Blocks
	Rejects
	RunsOnCaller
	Discards
)

// Panics says what becomes of a task's panic.
type Panics uint8

const (
	PanicsUnclear Panics = iota
	PanicsCrash
	PanicsLogged
	PanicsHeld   // recovered, and raised again by Wait
	PanicsHidden // recovered, and shown only by a future
)

// A Size is a number of workers or of waiting tasks.
type Size struct {
	Kind SizeKind
	N    int64 // when Kind is Exact
}

type SizeKind uint8

const (
	Unknown SizeKind = iota
	Exact
	Finite // limited, by a number that is not in sight
	Unbounded
)

// Exactly returns the size n.
func Exactly(n int64) Size { return Size{Exact, n} }

// Bounded reports whether the size is known to have a limit.
func (s Size) Bounded() bool { return s.Kind == Exact || s.Kind == Finite }

// A Key names a setting.
type Key uint8

const (
	Limit   Key = iota
	Members     // the number of pools, each with the Limit
	Queue
	NonBlocking
	MaxWaiters
	NoRecovery
	Policy
	OnReject     // a function that is told of rejected work
	RunsRejected // that function runs the work itself
	Lifetime     // a context whose end stops the pool
	Function     // what the pool runs for each argument
	Patience     // how long a submit may wait
	Expiry       // how long a task may be queued
	OnError      // a function that is told of tasks which failed or were dropped
	Hidden       // options that are not in sight
	NumKeys
)

// A Set says that a call sets Key: from an argument or one of its fields, or to 1 if Arg is 0.
type Set struct {
	Key   Key
	Arg   int
	Field string
}

// A Setting is the value given to one key.
type Setting struct {
	Given bool
	Known bool
	N     int64
}

// Settings holds everything that was set on one pool.
type Settings [NumKeys]Setting

// unlimited is a limit so high that it is only a way to write "none".
const unlimited = 1<<31 - 1

// size reads a setting that is unbounded when left out. A computed value is
// taken to be positive, as its author meant it.
func (s Setting) size(ifNotPositive Size) Size {
	switch {
	case !s.Given || s.N >= unlimited:
		return Size{Kind: Unbounded}
	case !s.Known:
		return Size{Kind: Finite}
	case s.N <= 0:
		return ifNotPositive
	}
	return Exactly(s.N)
}

func (s Setting) on() bool      { return s.Known && s.N != 0 }
func (s Setting) mayBeOn() bool { return s.on() || s.unclear() }
func (s Setting) unclear() bool { return s.Given && !s.Known }

// rejectsIf gives the policy of a pool that blocks unless one of the switches is on.
func rejectsIf(hidden Setting, switches ...Setting) WhenFull {
	policy := Blocks
	for _, s := range switches {
		if s.on() {
			policy = Rejects
		} else if s.unclear() && policy == Blocks {
			policy = Unclear
		}
	}
	if hidden.Given {
		return Unclear
	}
	return policy
}
