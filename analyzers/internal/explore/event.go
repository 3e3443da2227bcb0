package explore

import "github.com/poolvet/poolvet/analyzers/internal/summary"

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

// usage is what all paths have shown about the objects that one instruction makes.
type usage struct {
	text         string
	senders      map[*summary.Instr]bool // the go statements of those that send; nil for the caller
	readers      map[*summary.Instr]bool // the same
	size         int32                   // the symbol of its capacity or limit
	fedByMany    bool
	holdsPermits bool
	closer       *site
	escapesAt    *site
}

func (u *usage) name(text string) {
	if u.text == "" {
		u.text = text
	}
}

func (t *trial) usageOf(o *object) *usage {
	if o.made == nil {
		return new(usage)
	}
	return t.usageAt(o.made.in)
}

func (t *trial) usageAt(made *summary.Instr) *usage {
	u := t.usages[made]
	if u == nil {
		u = &usage{senders: map[*summary.Instr]bool{}, readers: map[*summary.Instr]bool{}}
		t.usages[made] = u
	}
	return u
}

func (b *birth) statement() *summary.Instr {
	if b.at == nil {
		return nil
	}
	return b.at.in
}

func (m *machine) noteSend(ch *object) {
	u := m.usageOf(ch)
	u.senders[m.g.statement()], u.fedByMany = true, u.fedByMany || m.g.many
}

// noteReceive also recognises a semaphore: a token is put in before, by this goroutine or one that started it, and nobody looks at it.
func (m *machine) noteReceive(in *summary.Instr, nth int, ch *object) {
	u := m.usageOf(ch)
	u.readers[m.g.statement()] = true
	u.name(in.Cases[nth].Text)
	if u.holdsPermits || ch.capacity.isZero() || m.f.code.isUsed(in.Cases[nth].Value, m.f.block, m.f.pc) || m.isClosable(in) || len(in.Cases) > 1 {
		return
	}
	for b := m.g.birth; b != nil; b = b.parent {
		u.holdsPermits = u.holdsPermits || u.senders[b.statement()]
	}
}
