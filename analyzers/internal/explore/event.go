package explore

// An Action is what a goroutine does in one step of a schedule.
type Action uint8

const (
	_ Action = iota
	Makes
	Starts // another goroutine
	Sends
	Receives
	Closes
	Adds // to a count
	Waits
	Submits
	Acquires
	Releases
	Cancels
	Returns

	// The rest are trouble: a run in which all goes well has none of them.
	Fails    // a call does
	Refuses  // a check does
	Ends     // a context from out of sight does
	TimesOut // a deadline or a timer fires
	Signals  // a channel from out of sight brings a signal or an error
	Rejects  // a pool is full
	Suffices // a collector has what it wants
	Misses   // a send that does not block comes before its receiver is ready
)

// IsTrouble reports whether the action is one that a run in which all goes well does not meet.
func (a Action) IsTrouble() bool { return a >= Fails }

// An event is one entry in the log of a path.
type event struct {
	earlier   *event
	action    Action
	goroutine *birth
	at        *site
	nth       int // the case of a select
	object    value
	other     *birth // that it starts
	n         int32
	closed    bool // a receive found its channel so
	unseen    bool // as the goroutine's
}

func (m *machine) record(e event) {
	s := m.editState()
	e.earlier, e.goroutine, e.unseen = s.last, m.g.birth, m.g.unseen
	s.last = &e
}

// A crash is a step that panics.
type crash struct {
	kind Kind
	event
}

// A wait is a step that a goroutine cannot take by what the others have done.
type wait struct {
	*goroutine
	action Action // none if the wait can only follow from another
	at     *site
	nth    int
	object value   // what it chiefly waits for
	on     []value // all that can end it
	lasts  duration
}

// A duration says how long a wait lasts if no goroutine of the run ends it.
type duration uint8

const (
	forEver duration = iota
	untilCancelled
	untilOutside // something out of sight acts, or a timer fires
)
