package explore

import (
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

// Limits on one path. A path that meets one is not followed further.
const (
	mostGoroutines = 12
	mostSteps      = 4000 // in one move
	deepestCall    = 16
	longestList    = 16
)

// A machine makes one move: it runs a goroutine's next step, and then every goroutine up to its next step that others can affect.
// It has no means of forking. A move with several outcomes is made again for each, with other choices.
type machine struct {
	*trial
	cursor
	epoch uint32

	choices []choice
	chosen  int
	steps   int
	turn    bool // the goroutine may take the step that it was parked at
	dry     bool // a region is being skipped, so nothing may synchronise or fork

	status   status
	safe     bool  // no other goroutine could have prevented or changed the move
	waiting  *wait // the move needed the outside world, or could not be made
	crash    *crash
	finished bool // main has returned

	skipping   *skip
	quotientAt *site // the last division
}

type choice struct{ taken, of int }

type status uint8

const (
	running status = iota
	parked
	blocked
	ended   // the program, or all that can be seen of it
	refused // a skipped region turned out to synchronise
)

// choose returns one of the numbers below n. Each is returned by some making of the move.
func (m *machine) choose(n int) int {
	if n < 2 {
		return 0
	}
	if m.chosen == len(m.choices) {
		m.choices = append(m.choices, choice{of: n})
	}
	c := &m.choices[m.chosen]
	m.chosen++
	c.taken, c.of = min(c.taken, n-1), n // an earlier making may have settled a question on the way here
	return c.taken
}

// nextChoices prepares the next making of the move, and reports whether there is one.
func (m *machine) nextChoices() bool {
	for m.choices = m.choices[:m.chosen]; len(m.choices) > 0; m.choices = m.choices[:len(m.choices)-1] {
		last := &m.choices[len(m.choices)-1]
		if last.taken++; last.taken < last.of {
			return true
		}
	}
	return false
}

func (m *machine) nextEpoch() {
	m.epochs++
	m.epoch = m.epochs
}

func (m *machine) move(from *state, index int) {
	m.nextEpoch()
	m.state, m.chosen, m.steps, m.status, m.safe, m.waiting, m.crash = from, 0, 0, running, false, nil, nil
	m.finished = false
	m.turnTo(index)
	m.turn = m.g.parked
	for {
		for m.status == running {
			m.step()
		}
		next := m.state.runnable()
		if m.status != parked || next < 0 || m.hasForkedEnough() {
			return
		}
		m.turnTo(next)
		m.status = running
	}
}

// runnable returns the youngest goroutine that is not parked, or -1.
func (s *state) runnable() int {
	i := len(s.goroutines) - 1
	for i >= 0 && s.goroutines[i].parked {
		i--
	}
	return i
}

// hasForkedEnough reports whether the state should be compared with others before the move goes on, so that ways which meet again are run once.
func (m *machine) hasForkedEnough() bool { return m.chosen >= 3 }

// mayProceed reports whether the goroutine was chosen for a step that others can affect. If not, it parks there.
func (m *machine) mayProceed() bool {
	switch {
	case m.dry:
		m.status = refused
	case !m.turn:
		m.editGoroutine().parked, m.status = true, parked
	}
	return m.status == running
}

// proceed notes that the step which the goroutine was parked at is being taken.
func (m *machine) proceed(safe bool) {
	if m.turn {
		m.turn, m.safe, m.editGoroutine().parked = false, safe, false
	}
}

// block gives up the move, or parks the goroutine if it has only just come here.
func (m *machine) block(w wait) {
	if m.mayProceed() {
		m.await(w)
		m.status = blocked
	}
}

func (m *machine) await(w wait) {
	w.goroutine = m.g
	m.waiting = &w
}

// cut ends a path that cannot be followed faithfully.
func (m *machine) cut(why Limit) {
	if m.dry {
		m.status = refused
		return
	}
	m.status = ended
	if m.limit == 0 || why < m.limit {
		m.noteLimit(why, m.where())
	}
}

func (m *machine) step() {
	f := m.f
	switch m.steps++; {
	case m.steps > mostSteps:
		m.cut(Spins)
	case m.g.queued:
		m.dequeue()
	case f.code == nil || f.unwinding:
		m.unwind()
	case f.pc == f.code.Blocks[f.block].End:
		m.leaveBlock()
	case f.code.Instrs[f.pc].Mods&summary.Late != 0 && len(f.pending) > 0:
		m.editFrame().unwinding = true
	default:
		m.execute(&f.code.Instrs[f.pc])
	}
}

func (m *machine) execute(in *summary.Instr) {
	f := m.f
	m.reached = m.reached || in == m.watched
	switch in.Op {
	case summary.Call:
		m.call(call{in, f.code.rows[f.pc], f.values(in.Args)})
		return
	case summary.Comm:
		m.communicate(in)
		return
	case summary.Close:
		m.close(f.get(in.Args[0]), in)
		return
	case summary.Defer:
		m.editFrame().pending = append(slices.Clip(f.pending), call{in, f.code.rows[f.pc], f.values(in.Args)})
	case summary.Go:
		m.goStatement(call{in, f.code.rows[f.pc], f.values(in.Args)})
	case summary.Guess:
		m.deliver(in, m.guess(in, f.values(in.Args)))
	case summary.Equal, summary.Order, summary.Not, summary.Arith:
		m.set(in.Dst, m.compute(in))
	case summary.Recover:
		m.set(in.Dst, zero) // a panic ends the path
	case summary.Push, summary.Pop:
	default:
		m.access(in)
	}
	if m.status == running {
		m.editFrame().pc++
	}
	if m.status == running && in.Op == summary.Go && len(m.state.goroutines) > mostGoroutines/2 {
		m.status = parked // so that those which can end do
	}
}
