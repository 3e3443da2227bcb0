package flow

import (
	"cmp"
	"fmt"
	"hash/maphash"
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

// Allowances keep the time linear in the size of the program. A call that is not
// followed because of them leaves an Unseen event, which silences the questions that it could change.
const (
	cheap          = 100     // steps: such a call is always followed
	alike          = 2       // runs of a call, or of a goroutine, with arguments of one shape
	perThread      = 3_000   // steps, in goroutines that start alike
	perFunction    = 15_000  // steps
	forOffers      = 10      // times perFunction, for a function that gives work to a pool
	generous       = 500_000 // steps of one entry point, after which each costly function is followed only once
	recursion      = 2
	sameWirings    = 8   // runs of a handler on values of one shape
	largestForeign = 80  // blocks of a dependency's function, whose paths must not use up what a walk may visit
	mostWirings    = 256 // runs of a handler in all
)

// A memo is what came of the calls of one function that looked alike.
type memo struct {
	runs, cost int
	acts       bool // on a pool, a channel or a goroutine
	waits      bool
	results    []Value
}

func (m *memo) note(events []*Event) {
	for _, e := range events {
		m.acts = m.acts || !e.Is(knowledge.Lock, knowledge.Unlock, knowledge.Atomic, knowledge.Use, knowledge.Read)
		m.waits = m.waits || e.Is(knowledge.Wait, knowledge.Receive, knowledge.Stop, knowledge.StopServing, knowledge.Acquire, knowledge.Hand) || e.MayWait
	}
}

// enterCall follows a call into a function's record if its allowance permits.
func (m *machine) enterCall(at Site, c *Code, args, captured []Value, repeats knowledge.Repeats) []Value {
	t := at.Thread()
	if c == nil {
		return m.unseen(at, true, args, captured)
	}
	if !c.Outline.Own && len(c.Blocks) > largestForeign {
		m.cutOff(at, "the function is a dependency's, and too large to be part of a pool")
		return m.unseen(at, true, args, captured)
	}
	if t.active[c] >= recursion {
		m.cutOff(at, fmt.Sprintf("recursion is followed %d levels deep", recursion))
		return nil // the outer calls show all that it does
	}
	key := shapeOf(t.role(), args, captured)
	seen := c.memos[key]
	limit := perFunction
	if m.Steps-m.began > generous {
		limit = 0
	}
	if seen == nil && c.cost <= limit*alike {
		if seen = new(memo); c.memos == nil {
			c.memos = map[uint64]*memo{}
		}
		c.memos[key] = seen
	}
	owed := t.owed
	if c.offers && at.Frame.Outline == m.local && !m.offered[at.Instr()] {
		m.offered[at.Instr()], owed = true, true
	}
	switch spent := seen == nil || seen.cost >= cheap && (seen.runs >= alike || c.cost > limit); {
	case !spent:
	case owed && c.offers && c.cost <= limit*forOffers:
		seen = cmp.Or(seen, new(memo))
	default:
		m.use(at, c.Name, c.Traits, contextsIn(args))
		if seen != nil && !seen.acts {
			return slices.Clone(seen.results)
		}
		m.cutOff(at, "the function is costly, and was followed often enough from other places")
		return m.unseen(at, cmp.Or(seen, &c.ever).waits, args, captured)
	}
	steps, events, objects := m.Steps, len(t.Events), m.objects
	seen.runs++
	owed, t.owed = t.owed, owed
	results := m.frame(at, c, args, captured, repeats)
	t.owed = owed
	c.offers = c.offers || slices.ContainsFunc(t.Events[events:], func(e *Event) bool { return offersWork(e, objects) })
	seen.cost, seen.results = m.Steps-steps, results
	seen.note(t.Events[events:])
	c.ever.waits = c.ever.waits || seen.waits
	if seen.cost >= cheap {
		c.cost += seen.cost
	}
	return slices.Clone(results)
}

// offersWork reports whether the event gives a task to a pool that is among the first so many objects, or asks it for a
// permit. What comes of that depends on the caller, so each call that leads there is owed one run, whatever the others have cost.
func offersWork(e *Event, objects int) bool {
	pool := e.On.Only()
	if pool == nil || pool.Root().Made.Thread() == e.Thread() && pool.Root().id > objects {
		return false
	}
	if !e.Is(knowledge.Send, knowledge.Push) || pool.Channel == nil || pool.Open {
		return e.Is(knowledge.Submit, knowledge.Acquire)
	}
	if pool.Elem.Class == summary.Token {
		return pool.Capacity.Lit != Number || pool.Capacity.N > 1 // or it is a signal
	}
	return len(pool.Takers) > 0
}

func (m *machine) unseen(at Site, mayWait bool, given ...[]Value) []Value {
	m.emit(&Event{Site: at, Verb: knowledge.Unseen, MayWait: mayWait})
	m.loseSight(at, given...)
	return nil
}

// loseSight notes that code which is not followed has what its caller made, or the starter of its goroutine.
func (m *machine) loseSight(at Site, given ...[]Value) {
	maker := at.Thread()
	if at.Frame == maker.Top && maker.Kind == Goroutine {
		maker = maker.Parent()
	}
	for _, v := range slices.Concat(given...) {
		for _, o := range v.Objects {
			if made := o.Made.Thread(); made != nil && made == maker {
				m.escape(o.value())
			}
		}
	}
}

// mayWire reports whether a function that a framework calls is to be run once more, on what it was set up with.
func (m *machine) mayWire(origin Site, c *Code, with ...[]Value) bool {
	if c == nil {
		return true
	}
	key := shapeOf(c, with...)
	if m.wirings[key]++; m.wirings[key] > sameWirings {
		return false
	}
	if c.wired++; c.wired > mostWirings {
		m.cutOff(origin, fmt.Sprintf("the function is set up in more than %d ways", mostWirings))
		return false
	}
	return true
}

type cutOffKey struct {
	*summary.Instr
	reason string
}

// cutOff records, once for each place, that a limit was met there.
func (m *machine) cutOff(at Site, reason string) {
	if at.Frame != nil && !m.cutOffs[cutOffKey{at.Instr(), reason}] {
		m.cutOffs[cutOffKey{at.Instr(), reason}] = true
		m.CutOffs = append(m.CutOffs, CutOff{at, reason})
	}
}

// A role tells apart the threads on which one call can mean different things.
type role struct {
	kind      ThreadKind
	inRequest bool
	pool      *summary.Instr // that made the pool which runs it
}

func (t *Thread) role() role {
	r := role{kind: t.Kind, inRequest: t.Entry().Kind == Serving}
	if t.Kind == Task {
		if pool := t.Start.On.Only(); pool != nil && pool.Made.Frame != nil {
			r.pool = pool.Made.Instr()
		}
	}
	return r
}

var seed = maphash.MakeSeed()

// A shape is a hash of what decides the course of a call: which functions, pools and constants it is given.
type shape uint64

func shapeOf[T comparable](of T, lists ...[]Value) uint64 {
	const deepest = 3
	h := shape(maphash.Comparable(seed, of))
	for _, values := range lists {
		for i := range values {
			h.add(&values[i], deepest)
		}
	}
	return uint64(h)
}

func (h *shape) mix(n uint64) {
	const prime = 0x9e3779b97f4a7c15
	*h = (*h ^ shape(n)) * prime
	*h ^= *h >> 29
}

func (h *shape) add(v *Value, depth int) {
	if h.mix(uint64(v.Lit)); v.Lit == Number {
		h.mix(uint64(min(v.N, 2)))
	}
	for _, o := range v.Objects {
		switch {
		case o.Context != nil:
			if o.RequestEnding() != nil {
				h.mix(1)
			}
		case o.Open:
		case o.Made.Frame == nil || o.Made.Thread().Kind == Startup && o.Kind != Closure:
			h.mix(uint64(o.id))
		default:
			h.mix(uint64(o.Made.Frame.id)<<32 | uint64(o.Made.Index))
		}
		if depth > 0 && o.Kind == Closure {
			for i := range o.Captured {
				h.add(&o.Captured[i], depth-1)
			}
		} else if depth > 0 && o.Kind == Memory && len(o.content.Objects) > 0 {
			h.add(&o.content, depth-1)
		}
	}
}
