package explore

import (
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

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
