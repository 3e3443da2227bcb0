package explore

import "github.com/poolvet/poolvet/analyzers/internal/summary"

// isStream reports whether a channel from out of sight brings work, rather than a signal.
func (m *machine) isStream(k *summary.Case) bool {
	switch k.Slot.Class {
	case summary.Token, summary.Bool, summary.Instant, summary.Error:
		return false
	}
	return m.f.code.isUsed(k.Value, m.f.block, m.f.pc) || m.isClosable(&m.f.code.Instrs[m.f.pc])
}

// isClosable reports whether the receive expects its channel to be closed.
func (m *machine) isClosable(in *summary.Instr) bool {
	return m.f.code.isUsed(in.Dst+1, m.f.block, m.f.pc)
}

// streamOf returns the key under which the world counts what was taken from a channel.
func (m *machine) streamOf(k *summary.Case) int32 {
	if ch := m.f.get(k.Chan); ch.kind == unknown && ch.sym != 0 {
		return -ch.sym
	}
	return -m.intern(symbol{source: fromMerge, at: &m.f.code.Instrs[m.f.pc]}).sym
}

func (m *machine) taken(k *summary.Case) int32 {
	n, _ := m.object(world).get(m.streamOf(k))
	return n.n
}

// takeOutside carries out a case on a channel from out of sight.
func (m *machine) takeOutside(in *summary.Instr, nth int) {
	k := &in.Cases[nth]
	v, ok := m.intern(symbol{source: fromElement, at: in, name: int32(nth)}), true
	switch {
	case k.Send:
		m.escape(m.f.get(k.Value))
	case m.isStream(k) && !m.f.code.givesUpOn(in, nth):
		if n := m.taken(k); n < m.usesItems() {
			m.edit(world).put(m.streamOf(k), number(int(n)+1))
		} else {
			v, ok = zero, false
		}
	case len(in.Cases) == 1 && in.Mods&summary.Default == 0:
		m.editGoroutine().unseen, ok = true, !m.isClosable(in)
		if k.Slot.Class == summary.Error {
			v = m.newOutcome(m.here(in))
		}
	default:
		action := Signals
		if ok = !m.isClosable(in); k.Slot.Class == summary.Instant {
			action = TimesOut
		} else if k.Slot.Class == summary.Error {
			v, ok = failed, true
		}
		m.trouble(event{action: action, at: m.here(in), nth: nth})
	}
	m.complete(in, nth, v, ok)
}
