package explore

import (
	"github.com/poolvet/poolvet/analyzers/internal/flow"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

// A Kind says what goes wrong.
type Kind uint8

const (
	_           Kind = iota
	WorkersLeft      // a send waits for goroutines that have returned
	ReaderLeft       // a send waits for the caller, which has returned
	ReadLate         // a send waits for a reader that is itself waiting
	OwnPool          // a task waits for room that only it, and those like it, can make
	NoWorkers        // a size was computed as 0
	NeverClosed      // a receive waits for a close that does not come
	NeverSent        // a receive waits for a value that does not come
	LostCount
	LostPermit
	NegativeCount
	ExtraRelease
	SendOnClosed
	ClosedTwice
)

// Panics reports whether the harm is a crash, and not a wait without end.
func (k Kind) Panics() bool { return k >= NegativeCount }

// A Harm is the shortest schedule, at the smallest size, that ends in a hang, a leak or a panic.
type Harm struct {
	*Exploration
	Kind Kind
	Size Size // with 0 for a number that plays no part

	Made     *summary.Instr // of the object that it is about
	MadeAt   flow.Place
	Name     string // of that object, as the source spells it
	Buffered bool

	Schedule []Step
	Final    []Step // the steps that never end, the one to blame first; or the one that panics
	Cause    Step   // the step to change: a return that skips something, a close, or else Final[0]

	CallerStuck    bool
	UntilCancelled bool // the caller goes on once its context ends
	Many           bool // a pool, a fan-out or a pipeline is involved
	AtStartup      bool // the object is meant to outlive the function, which fails to set it up
	AtShutdown     bool // the function runs until it is told to stop, and nothing else goes wrong
}

// A Step is one thing that a goroutine does.
type Step struct {
	Action    Action
	Goroutine int // 0 for the caller, then in the order of their starts
	Role      Role
	Start     *summary.Instr // that started the goroutine
	Func      string         // that it is written in
	Places    []flow.Place   // where it is written, then the calls and go statements that lead there
	Text      string         // what it acts on or calls, as the source spells it
	Object    int            // tells the objects of a schedule apart
	N         int            // what is added to a count, a buffer's size (-1 if it never fills), or the goroutine that is started
	Closed    bool           // a receive found its channel so
}

// Place returns where the step is written.
func (s Step) Place() flow.Place { return s.Places[0] }

// A Role is what a goroutine is to the others.
type Role uint8

const (
	Caller Role = iota
	Worker      // one of many that take work from a channel
	Task        // one of many that do not
	Feeder      // a lone one that sends again and again
	Helper
)

// hasCauseOf reports whether mending the other harm would mend this one too.
func (h *Harm) hasCauseOf(other *Harm) bool {
	return h.CallerStuck == other.CallerStuck && (h.Made == other.Made && h.Kind == other.Kind || h.Cause.Place() == other.Cause.Place())
}
