package explore

import (
	"cmp"
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

func (t *trial) describe(s *sighting, x *Exploration) *Harm {
	h := &Harm{Exploration: x, CallerStuck: s.callerStuck, UntilCancelled: s.untilCancelled}
	if t.itemsMatter {
		h.Size.Items = s.size.Items
	}
	if t.workersMatter {
		h.Size.Workers = s.size.Workers
	}
	var log, final []event
	for e := s.state.last; e != nil; e = e.earlier {
		log = append(log, *e)
	}
	slices.Reverse(log)
	if s.crash != nil {
		final = []event{s.crash.event}
	}
	for _, w := range s.waits {
		final = append(final, event{action: w.action, goroutine: w.birth, at: w.at, nth: w.nth, object: w.object})
	}
	d := diagnosis{trial: t, sighting: s, log: log, final: final, blamed: final[0], object: s.state.heap[final[0].object.n]}
	for _, e := range log {
		h.Schedule = append(h.Schedule, d.step(e))
	}
	for _, e := range final {
		h.Final = append(h.Final, d.step(e))
	}
	h.Kind = d.kind()
	h.Cause, h.Many = d.step(d.cause(h.Kind)), d.involvesMany()
	h.Made, h.MadeAt, h.Buffered = d.object.made.in, d.object.made.place(), !d.object.capacity.isZero()
	h.Name = cmp.Or(h.Final[0].Text, t.usageOf(d.object).text)
	if h.Kind == OwnPool && d.poolHeldUp() != nil {
		h.Name = t.usageOf(d.poolHeldUp()).text
	}
	h.AtStartup = d.isAtStartup()
	h.AtShutdown = !t.returnsCalmly && !slices.ContainsFunc(log, func(e event) bool { return e.action == Fails || e.action == Refuses })
	return h
}

// A diagnosis reads a schedule for what went wrong.
type diagnosis struct {
	*trial
	*sighting
	log, final []event
	blamed     event
	object     *object
}

func (d *diagnosis) did(g *birth, action Action, object value) bool {
	return slices.ContainsFunc(d.log, func(e event) bool { return e.goroutine == g && e.action == action && e.object == object })
}

func (d *diagnosis) kind() Kind {
	u, e := d.usageOf(d.object), d.blamed
	switch {
	case d.crash != nil:
		return d.crash.kind
	case d.state.zeroSize != nil:
		return NoWorkers
	case e.action != Sends && d.poolHeldUp() != nil:
		return OwnPool
	case e.action == Waits:
		return LostCount
	case e.action == Submits || e.action == Acquires || u.holdsPermits:
		if d.isHeldByWaiter() {
			return OwnPool
		}
		return LostPermit
	case e.action == Receives && (u.closer != nil || d.expectsClose()):
		return NeverClosed
	case e.action == Receives:
		return NeverSent
	case e.goroutine.many && d.did(e.goroutine, Receives, e.object):
		return OwnPool
	case slices.ContainsFunc(d.final[1:], func(other event) bool { return other.goroutine.id != 0 && d.did(other.goroutine, Receives, e.object) }):
		return ReadLate
	case d.callerStuck && e.goroutine.id != 0 && u.readers[nil]:
		return ReadLate
	case d.hasReaderReturned():
		return WorkersLeft
	case d.callerStuck:
		return ReadLate
	}
	return ReaderLeft
}

// poolHeldUp returns the pool whose worker is the one to blame, if that pool has work that cannot start or is what it waits for.
func (d *diagnosis) poolHeldUp() *object {
	w, s := d.waits[0], d.state
	if w.group.kind == reference {
		p := s.heap[w.group.n]
		if p.link.kind == reference {
			p = s.heap[p.link.n]
		}
		if p.count > p.running && p.mode().Limit.Bounded() || p == d.object {
			return p
		}
	}
	if !w.many {
		return nil
	}
	for i, o := range s.heap {
		ch := value{kind: reference, n: int32(i)}
		isOtherBacklog := o != d.object && o.kind == channel && len(o.items) > 0
		if isOtherBacklog && d.did(w.birth, Receives, ch) && d.did(w.birth, Sends, ch) {
			return o
		}
	}
	return nil
}

// isHeldByWaiter reports whether a goroutine that wants a place or a permit was itself started with one.
func (d *diagnosis) isHeldByWaiter() bool {
	return slices.ContainsFunc(d.waits, func(w wait) bool {
		if w.object != d.blamed.object || w.id == 0 {
			return false
		}
		for b := w.birth; b != nil; b = b.parent {
			isAlive := slices.ContainsFunc(d.waits, func(other wait) bool { return other.birth == b })
			if b.id == 0 || !isAlive {
				continue
			}
			isItsTask, tookOne := w.group == w.object, d.did(b, d.blamed.action, w.object)
			wasGivenOne := b.many && d.did(b.parent, d.blamed.action, w.object)
			if isItsTask || tookOne || wasGivenOne {
				return true
			}
		}
		return false
	})
}

func (d *diagnosis) expectsClose() bool {
	c, in := d.blamed.at.code, d.blamed.at.in
	pc := c.defs[in.Dst]
	return c.isUsed(in.Dst+1, in.Block, pc)
}

// hasReaderReturned reports whether a goroutine that was started to read the channel has returned.
func (d *diagnosis) hasReaderReturned() bool {
	return slices.ContainsFunc(d.log, func(e event) bool { return e.action == Returns && e.goroutine.id != 0 && d.isReader(e.goroutine) })
}

func (d *diagnosis) isReader(g *birth) bool { return d.usageOf(d.object).readers[g.statement()] }

// cause returns the step that has to change.
func (d *diagnosis) cause(kind Kind) event {
	u := d.usageOf(d.object)
	var matches func(e event) bool
	switch kind {
	case NoWorkers:
		return event{at: d.state.zeroSize, goroutine: d.blamed.goroutine}
	case SendOnClosed:
		matches = func(e event) bool { return e.action == Closes && e.object == d.blamed.object }
	case NeverClosed:
		matches = func(e event) bool {
			return e.action == Returns && (u.closer == nil && e.goroutine.id == 0 || u.closer != nil && u.closer.isIn(e.at.code))
		}
	case NeverSent, LostCount, LostPermit:
		matches = func(e event) bool {
			return e.action == Returns && d.isTroubled(e.goroutine) && e.at.caller.isStartOf(e.goroutine)
		}
	default:
		return d.blamed
	}
	if i := slices.IndexFunc(d.log, matches); i >= 0 {
		return d.log[i]
	}
	return d.blamed
}

// isIn reports whether the site is in the function, or in something that it calls or starts.
func (s *site) isIn(c *code) bool {
	for ; s != nil; s = s.caller {
		if s.code == c {
			return true
		}
	}
	return false
}

func (s *site) isStartOf(g *birth) bool { return s == g.at }

func (d *diagnosis) isTroubled(g *birth) bool {
	return slices.ContainsFunc(d.log, func(e event) bool { return e.goroutine == g && e.action.IsTrouble() })
}

func (d *diagnosis) involvesMany() bool {
	return d.sharesObject(d.blamed.goroutine) || d.blamed.at.isInLoop(d.blamed.goroutine) ||
		slices.ContainsFunc(d.log, func(e event) bool { return d.sharesObject(e.goroutine) && e.object == d.blamed.object })
}

// sharesObject reports whether the goroutine is one of many that have the same object, and not one made for it in the same turn.
func (d *diagnosis) sharesObject(g *birth) bool {
	made := d.object.made
	loop := made.code.Blocks[made.in.Block].Loop
	return g.many && (loop < 0 || g.at.code != made.code || g.at.code.Blocks[g.at.in.Block].Loop != loop)
}

// isAtStartup reports whether the object is one that the function, or a constructor that fails, would hand on if all went well.
func (d *diagnosis) isAtStartup() bool {
	return d.usageOf(d.object).escapesAt != nil || slices.ContainsFunc(d.log, func(e event) bool {
		for at := d.object.made; e.action.IsTrouble() && at.caller != nil; at = at.caller {
			if d.constructs(at.code) && e.at.isIn(at.code) && e.goroutine.id == 0 {
				return true
			}
		}
		return false
	})
}

// isInLoop reports whether the goroutine comes to the site again and again.
func (s *site) isInLoop(g *birth) bool {
	for ; s != nil && s != g.at; s = s.caller {
		if s.code.Blocks[s.in.Block].Loop >= 0 {
			return true
		}
	}
	return false
}

func (d *diagnosis) step(e event) Step {
	s := Step{
		Action: e.action, Goroutine: int(e.goroutine.id), Role: d.role(e.goroutine), Start: e.goroutine.statement(), Func: e.at.code.Name,
		Object: int(e.object.n), N: int(e.n), Closed: e.closed, Text: e.at.in.Text,
	}
	for at := e.at; at != nil; at = at.caller {
		s.Places = append(s.Places, at.place())
	}
	switch in := e.at.in; {
	case len(in.Cases) > 0:
		k := in.Cases[max(e.nth, 0)]
		s.Places[0].Pos, s.Text = k.Pos, k.Text
	case e.action == Fails && in.Name != "":
		s.Text = summary.Last(in.Name)
	case e.action == Starts:
		s.N = int(e.other.id)
	case e.action == Makes:
		s.N = d.capacityOf(e.object)
	}
	return s
}

func (d *diagnosis) capacityOf(v value) int {
	o := d.state.heap[v.n]
	switch limit := o.mode().Limit; {
	case o.kind == channel && o.capacity.kind == integer:
		return int(o.capacity.n)
	case limit.N > 0:
		return int(limit.N)
	}
	return -1
}

func (d *diagnosis) role(g *birth) Role {
	repeats := func(action Action) bool {
		return slices.ContainsFunc(slices.Concat(d.log, d.final), func(e event) bool {
			return e.goroutine.statement() == g.statement() && e.action == action && e.at.isInLoop(e.goroutine)
		})
	}
	switch {
	case g.id == 0:
		return Caller
	case g.many && repeats(Receives):
		return Worker
	case g.many:
		return Task
	case repeats(Sends):
		return Feeder
	}
	return Helper
}
