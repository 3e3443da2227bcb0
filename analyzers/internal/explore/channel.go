package explore

import (
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

func (m *machine) newChannel(in *summary.Instr, size value) value {
	carriesNothing := in.Slot.Class == summary.Token || in.Slot.Class == summary.Bool
	at := m.here(in)
	m.noteMade(at)
	ch := m.allocate(object{kind: channel, made: at, capacity: m.asCapacity(size, carriesNothing)})
	m.usageAt(in).size = m.object(ch).capacity.sym
	m.record(event{action: Makes, at: at, object: ch})
	return ch
}

func (o *object) hasRoom() bool {
	return o.capacity.kind != integer || int32(len(o.items)) < o.capacity.n
}

// An alternative is one way in which a send, a receive or a select can go on.
type alternative struct {
	nth     int // its case, or -1 for the default
	partner int // the goroutine that receives at the same moment, or -1
	theirs  int // that one's case
}

// communicate runs a send, a receive or a select.
func (m *machine) communicate(in *summary.Instr) {
	if len(in.Cases) == 1 && in.Mods&summary.Default == 0 && !m.dry && m.cannotWait(&in.Cases[0]) {
		m.proceed(true)
		m.take(in, alternative{partner: -1})
		return
	}
	if !m.mayProceed() {
		return
	}
	ready, outside, w := m.alternatives(in)
	if in.Mods&summary.Default != 0 {
		if !slices.ContainsFunc(ready, func(a alternative) bool { return m.isCertain(in, a) }) {
			ready = append(ready, alternative{nth: -1})
		}
	} else if len(ready) == 0 {
		if m.await(w); len(outside) == 0 {
			m.status = blocked
			return
		}
	}
	all := append(ready, outside...)
	chosen := all[m.choose(len(all))]
	m.proceed(false)
	if chosen.nth >= 0 {
		m.take(in, chosen)
		return
	}
	if len(ready) > 1 {
		m.trouble(event{action: Misses, at: m.here(in)})
	}
	m.complete(in, -1, value{}, false)
}

// cannotWait reports whether nothing that others do can hold up or change a lone send or receive.
func (m *machine) cannotWait(k *summary.Case) bool {
	ch := m.f.get(k.Chan)
	switch o := m.as(ch, channel); {
	case o != nil:
		return o.closed && len(o.items) == 0
	case m.as(ch, context) != nil:
		return m.hasEnded(ch)
	}
	return !ch.isZero() && (k.Send || k.Slot.Class != summary.Instant && !m.isStream(k))
}

// isCertain reports whether an alternative keeps a select from taking its default.
func (m *machine) isCertain(in *summary.Instr, a alternative) bool {
	return a.partner < 0 && m.f.get(in.Cases[a.nth].Chan).isObject()
}

// alternatives returns the cases that are ready, those that the outside world can make ready, and what the goroutine waits for if it takes none.
func (m *machine) alternatives(in *summary.Instr) (ready, outside []alternative, w wait) {
	w = wait{at: m.here(in), nth: -1}
	if len(in.Cases) == 0 || !m.g.many && m.f.code.servesForGood(in) {
		w.lasts = untilOutside // it is meant to stay there
	}
	for nth := range in.Cases {
		k, alone := &in.Cases[nth], alternative{nth: nth, partner: -1}
		ch := m.f.get(k.Chan)
		switch o := m.as(ch, channel); {
		case ch.isZero():
		case o != nil:
			if w.on = append(w.on, ch); o.escaped {
				w.lasts = untilOutside
			}
			if w.nth < 0 || k.Send || in.Cases[w.nth].Slot.Class == summary.Token && !in.Cases[w.nth].Send {
				w.nth, w.object, w.action = nth, ch, actionOf(k)
			}
			if k.Send && !o.closed && o.capacity.isZero() {
				partners := m.receiversOf(ch, in, nth)
				if ready = append(ready, partners...); len(partners) > 0 {
					continue
				}
			}
			canSend := k.Send && (o.hasRoom() || o.escaped) // code out of sight may read it
			canReceive := !k.Send && len(o.items) > 0
			if o.closed || canSend || canReceive {
				ready = append(ready, alone)
			}
		case m.as(ch, context) != nil:
			ancestor, lasts := m.ender(ch)
			for v := range m.lineage(ch) {
				w.on = append(w.on, v)
			}
			if w.lasts = max(w.lasts, lasts); m.hasEnded(ch) {
				ready = append(ready, alone)
			} else if ancestor.isObject() && (m.state.started > 0 || in.Mods&summary.Default == 0) {
				outside = append(outside, alone)
			}
		case k.Send:
			ready = append(ready, alone)
		default:
			if w.lasts = untilOutside; !m.isStream(k) || m.isClosable(in) || m.taken(k) < m.usesItems() {
				outside = append(outside, alone)
			}
		}
	}
	return ready, outside, w
}

func actionOf(k *summary.Case) Action {
	if k.Send {
		return Sends
	}
	return Receives
}

// receiversOf returns the goroutines that stand ready to receive from an unbuffered channel.
func (m *machine) receiversOf(ch value, in *summary.Instr, nth int) (partners []alternative) {
	for i, g := range m.state.goroutines {
		f := g.top
		if i == m.index || !g.parked || f.code == nil || f.unwinding || f.pc == f.code.Blocks[f.block].End {
			continue
		}
		theirs := &f.code.Instrs[f.pc]
		for j, k := range theirs.Cases {
			if !k.Send && f.get(k.Chan) == ch && theirs.Mods&in.Mods&summary.Default == 0 {
				partners = append(partners, alternative{nth, i, j})
			}
		}
	}
	return partners
}

// take carries out a case.
func (m *machine) take(in *summary.Instr, a alternative) {
	k := &in.Cases[a.nth]
	switch ch := m.f.get(k.Chan); {
	case m.as(ch, context) != nil:
		if ancestor, _ := m.ender(ch); !m.hasEnded(ch) {
			m.expire(ancestor, m.here(in))
		} else if len(in.Cases) > 1 || in.Mods&summary.Default != 0 {
			m.editGoroutine().troubled = true
		}
		m.complete(in, a.nth, zero, false)
	case m.as(ch, channel) == nil:
		m.takeOutside(in, a.nth)
	case k.Send:
		m.send(in, a, ch)
	case len(m.object(ch).items) == 0:
		m.receive(in, a.nth, ch, zero, false)
	default:
		o := m.edit(ch)
		v := o.items[0]
		o.items = o.items[1:]
		m.receive(in, a.nth, ch, v, true)
	}
}

func (m *machine) send(in *summary.Instr, a alternative, ch value) {
	k := &in.Cases[a.nth]
	e, v := event{action: Sends, at: m.here(in), nth: a.nth, object: ch}, m.f.get(k.Value)
	o := m.object(ch)
	if o.closed {
		m.panics(SendOnClosed, e)
		return
	}
	if o.escaped {
		m.escape(v)
	}
	if o.capacity.kind != integer && len(o.items) > 0 {
		m.noteLimit(Roomy, e.at)
	}
	m.sends, m.fillsBuffers = true, m.fillsBuffers || o.capacity.n > 0
	m.noteSend(o)
	m.record(e)
	switch {
	case a.partner >= 0:
		sender := m.index
		m.turnTo(a.partner)
		m.editGoroutine().parked = false
		m.receive(&m.f.code.Instrs[m.f.pc], a.theirs, ch, v, true)
		m.turnTo(sender)
	case len(o.items) >= longestList:
		m.cut(Endless)
	case o.hasRoom():
		o = m.edit(ch)
		o.items = append(o.items, v)
	}
	m.complete(in, a.nth, value{}, false)
}

func (m *machine) receive(in *summary.Instr, nth int, ch, v value, ok bool) {
	m.noteReceive(in, nth, m.object(ch))
	m.record(event{action: Receives, at: m.here(in), nth: nth, object: ch, closed: !ok})
	if m.resolve(v).kind == failure {
		m.editGoroutine().troubled = true
	}
	m.complete(in, nth, v, ok)
}

// complete goes on after a case, or after the default.
func (m *machine) complete(in *summary.Instr, nth int, v value, ok bool) {
	if nth >= 0 && !in.Cases[nth].Send {
		m.set(in.Cases[nth].Value, v)
	}
	m.set(in.Dst, value{kind: integer, n: int32(nth)})
	m.set(in.Dst+1, truth(ok))
	m.editFrame().pc++
}

func (m *machine) close(ch value, in *summary.Instr) {
	o := m.as(ch, channel)
	if o == nil {
		m.finish()
		return
	}
	// Closing early only makes harm likelier, unless others like this one may close it too.
	if (m.dry || m.g.many) && !m.mayProceed() {
		return
	}
	e := event{action: Closes, at: m.here(in), object: ch}
	if o.closed {
		m.panics(ClosedTwice, e)
		return
	}
	m.edit(ch).closed = true
	u := m.usageOf(o)
	u.closer, u.closers[m.g.statement()] = e.at, true
	m.record(e)
	m.finish()
}

// panics ends the run with a crash, unless the goroutine recovers.
func (m *machine) panics(kind Kind, e event) {
	if m.status = ended; !m.isRecovering() {
		e.goroutine = m.g.birth
		m.crash = &crash{kind, e}
	}
}
