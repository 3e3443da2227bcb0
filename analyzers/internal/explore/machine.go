package explore

import (
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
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

// here returns the site of an instruction of the running function.
func (m *machine) here(in *summary.Instr) *site {
	if m.f.code == nil {
		return m.f.from
	}
	return &site{m.f.code, in, m.f.from}
}

// where returns the site of what the goroutine does next, as near as it has a place.
func (m *machine) where() *site {
	switch f := m.f; {
	case f.code == nil:
		return f.from
	case f.unwinding && len(f.pending) > 0:
		return m.here(f.pending[len(f.pending)-1].in)
	case f.pc < f.code.Blocks[f.block].End && f.code.Instrs[f.pc].Pos.Line > 0:
		return m.here(&f.code.Instrs[f.pc])
	case f.code.Blocks[f.block].Pos.Line > 0:
		return m.here(&summary.Instr{Pos: f.code.Blocks[f.block].Pos})
	}
	return m.here(&summary.Instr{Pos: m.f.code.Pos})
}

// enter starts a call of a function that is in sight.
func (m *machine) enter(c *code, args, captured []value) {
	if m.dry {
		m.status = refused
		return
	}
	from, repeats := m.where(), 0
	for s := from; s != nil; s = s.caller {
		if s.code == c {
			repeats++
		}
	}
	if m.f.depth >= deepestCall || repeats >= mostRecursion {
		m.cut(Recurses)
		return
	}
	f := m.newFrame(c, args, captured)
	f.caller, f.from, f.depth = m.f, from, m.f.depth+1
	m.setTop(f)
}

// mostRecursion counts the calls of a function that led to another, through go statements too.
const mostRecursion = 3

func (m *machine) newFrame(c *code, args, captured []value) *frame {
	f := &frame{code: c, regs: make([]value, c.Regs+len(c.Loops)), epoch: m.epoch}
	copy(f.regs[1:][:len(c.Params)], args)
	copy(f.regs[1+len(c.Params):][:c.Captures], captured)
	return f
}

// unwind makes the frame's next pending call, or goes on once there is none.
func (m *machine) unwind() {
	switch f := m.f; {
	case len(f.pending) > 0:
		m.call(f.pending[len(f.pending)-1])
	case f.code != nil:
		m.editFrame().unwinding = false
	case f.caller != nil:
		m.setTop(f.caller)
		m.finish(m.iterated(f)...)
	default:
		m.exit(f.regs[0])
	}
}

// finish completes the call or step that the running function is making.
func (m *machine) finish(results ...value) {
	if m.status != running {
		return
	}
	m.proceed(false)
	f := m.editFrame()
	if f.code != nil && !f.unwinding {
		m.deliver(&f.code.Instrs[f.pc], results)
		f.pc++
		return
	}
	if f.code == nil {
		if f.regs[0] = (value{}); len(results) > 0 {
			f.regs[0] = results[len(results)-1]
		}
		if f.repeats > 0 && m.iteratesOn(f) {
			f.repeats--
			return
		}
	}
	f.pending = f.pending[:len(f.pending)-1]
}

func (m *machine) deliver(in *summary.Instr, results []value) {
	for i := range in.Results {
		var v value
		if i < len(results) {
			v = results[i]
		}
		m.set(in.Dst+summary.Reg(i), v)
	}
}

// leaveFunction returns from the running function, once its deferred calls are made.
func (m *machine) leaveFunction(block *summary.Block) {
	f := m.f
	if !f.returning && (m.g.troubled || f.depth <= 1) {
		m.record(event{action: Returns, at: m.here(&summary.Instr{Pos: block.Pos})})
	}
	if len(f.pending) > 0 {
		f = m.editFrame()
		f.unwinding, f.returning = true, true
		return
	}
	results := f.values(block.Results)
	if f.caller != nil {
		m.setTop(f.caller)
		m.finish(results...)
		return
	}
	m.leaveRoot(results)
}

// leaveRoot hands the results to a caller that is not in sight.
func (m *machine) leaveRoot(results []value) {
	c := m.f.code
	var iterator value
	for i, v := range results {
		if knowledge.IsIterator(c.Results[i].Type) && m.holdsSync(v) {
			iterator = v
		} else {
			m.escape(v)
		}
	}
	switch {
	case iterator.isObject(): // the caller ranges over it
		body := m.intern(symbol{source: fromParameter, name: -1})
		m.setTop(&frame{regs: make([]value, 1), pending: []call{{in: plainCall, args: []value{iterator, body}}}, from: m.where(), epoch: m.epoch})
	case c.Name == summary.Join(c.outline.Path, "main"):
		m.status, m.finished = ended, true
	default:
		m.exit(value{})
	}
}

// goStatement starts a goroutine, unless that has nothing of the run's to wait for.
func (m *machine) goStatement(c call) {
	if slices.ContainsFunc(c.args, m.holdsSync) {
		m.spawn(c, c.in)
		return
	}
	for _, arg := range c.args {
		m.escape(arg)
	}
}

// spawn starts a goroutine that makes the call.
func (m *machine) spawn(c call, at *summary.Instr) *goroutine {
	s := m.editState()
	s.started++
	m.hasStarted = true
	b := &birth{id: s.started, at: m.here(at), parent: m.g.birth, many: m.g.many || m.isRepeating(-1)}
	g := &goroutine{birth: b, epoch: m.epoch, top: &frame{regs: make([]value, 1), pending: []call{c}, from: b.at, epoch: m.epoch}}
	if s.goroutines = append(s.goroutines, g); len(s.goroutines) > mostGoroutines {
		m.cut(Crowded)
	}
	m.editGoroutine().unseen = false
	m.record(event{action: Starts, at: b.at, other: b})
	return g
}

// isRepeating reports whether the goroutine is in a loop whose turns share what they wait for.
// A loop of the running function that has the given header does not count.
func (m *machine) isRepeating(header int32) bool {
	for f := m.f; f != nil; f = f.caller {
		if f.code == nil {
			if f.caller != nil {
				return true
			}
			continue
		}
		l := f.code.Blocks[f.block].Loop
		if l >= 0 && f == m.f && f.code.Loops[l].Header == header {
			l = f.code.Loops[l].Parent
		}
		if l >= 0 {
			return !f.code.loops[l].makes || m.usesOlderObject(f, l)
		}
	}
	return false
}

// usesOlderObject reports whether the function makes something to wait for before the loop, too.
func (m *machine) usesOlderObject(f *frame, l int32) bool {
	for i := range f.code.Blocks[f.code.Loops[l].Header].Start {
		if makes(&f.code.Instrs[i], f.code.rows[i]) {
			return true
		}
	}
	return false
}

// exit ends the goroutine, whose function gave the result.
func (m *machine) exit(result value) {
	m.endTask(result)
	if m.status == running {
		s := m.editState()
		s.goroutines, m.status = slices.Delete(s.goroutines, m.index, m.index+1), parked
	}
}
