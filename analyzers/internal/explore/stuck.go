package explore

import (
	"cmp"
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

// A sighting is a state in which harm is done.
type sighting struct {
	key
	state *state
	size  Size
	crash *crash
	waits []wait // of the goroutines that are stuck, the one to blame first
	// untilCancelled says that they are stuck only until a context from out of sight ends.
	untilCancelled bool
}

// A key tells one harm from another.
type key struct {
	at          *summary.Instr
	callerStuck bool
}

func (h *sighting) isCalm() bool { return h.state.troubles == 0 }

func (h *sighting) site() *site {
	if h.crash != nil {
		return h.crash.at
	}
	return h.waits[0].at
}

func (m *machine) crashed(c *crash) *sighting {
	return &sighting{key: key{at: c.at.in}, state: m.state, size: m.size, crash: c}
}

// stuck looks for harm in a state where every goroutine waits.
func (m *machine) stuck(waits []wait) *sighting {
	if len(waits) == 0 {
		return nil
	}
	h := &sighting{state: m.state, size: m.size, waits: m.hopeless(waits, forEver)}
	if callerWaits := waits[0].id == 0; callerWaits && (len(h.waits) == 0 || h.waits[0].id != 0) {
		h.waits, h.untilCancelled = m.hopeless(waits, untilCancelled), true
		if len(h.waits) == 0 || h.waits[0].id != 0 || h.waits[0].action == 0 || m.object(world).touched {
			m.noteLimit(Service, waits[0].at)
			return nil
		}
	}
	if h.callerStuck = waits[0].id == 0; h.callerStuck {
		h.waits = m.holdingUp(h.waits)
	}
	if h.waits = slices.DeleteFunc(h.waits, func(w wait) bool { return w.action == 0 }); len(h.waits) == 0 {
		return nil
	}
	m.blame(h.waits)
	if h.untilCancelled && h.waits[0].action == Receives || h.untilCancelled && h.waits[0].action == Waits {
		m.noteLimit(Service, h.waits[0].at)
		return nil // waiting for more until the context ends is how services run
	}
	h.at = h.waits[0].at.in
	return h
}

// hopeless returns the waits that nothing can end: they last no longer than so by themselves, and no goroutine that may wake can reach what they wait for.
func (m *machine) hopeless(waits []wait, longest duration) []wait {
	waits = slices.Clone(waits)
	var reachable []int32
	for {
		i := slices.IndexFunc(waits, func(w wait) bool {
			return w.lasts > longest || slices.ContainsFunc(w.on, func(v value) bool { return slices.Contains(reachable, v.n) })
		})
		if i < 0 {
			return waits
		}
		m.reachFrom(waits[i].goroutine, &reachable)
		waits = slices.Delete(waits, i, i+1)
	}
}

// holdingUp returns the first wait, and those of the goroutines that could end it or one of them.
func (m *machine) holdingUp(waits []wait) []wait {
	chain, rest := waits[:1:1], slices.Clone(waits[1:])
	for i := 0; i < len(chain); i++ {
		rest = slices.DeleteFunc(rest, func(w wait) bool {
			holds := m.couldEnd(w.goroutine, chain[i])
			if holds {
				chain = append(chain, w)
			}
			return holds
		})
	}
	return chain
}

// couldEnd reports whether the goroutine has what another waits for, and is of a kind that serves such waits.
func (m *machine) couldEnd(g *goroutine, w wait) bool {
	var reachable []int32
	m.reachFrom(g, &reachable)
	return slices.ContainsFunc(w.on, func(v value) bool {
		o, kind := m.object(v), g.statement()
		u := m.usageOf(o)
		switch {
		case !slices.Contains(reachable, v.n):
			return false
		case o.kind == pool && w.action == Waits && o.running == o.count:
			return g.group.isObject() && (g.group == v || m.poolOf(g.group) == v) // a library counts them all
		case o.kind != channel || u.holdsPermits:
			return true
		case w.action == Sends:
			return u.readers[kind] || len(u.readers) == 0
		}
		return u.senders[kind] || u.closers[kind] || len(u.senders)+len(u.closers) == 0
	})
}

func (m *machine) reachFrom(g *goroutine, reachable *[]int32) {
	g.eachLive(func(v value) { m.reach(v, reachable, func(value, *object) bool { return true }) })
}

// blame puts first the wait that the others follow from: one for something that no other goroutine still has, or else a send.
func (m *machine) blame(waits []wait) {
	ranks := map[*goroutine]int{}
	for _, w := range waits {
		var reachable []int32
		for _, other := range waits {
			if other.at.in != w.at.in {
				m.reachFrom(other.goroutine, &reachable)
			}
		}
		rank := 2 * m.rank(w)
		if w.id == 0 {
			rank++
		}
		if slices.Contains(reachable, w.object.n) || w.action == Waits && m.object(w.object).running > 0 {
			rank += 100
		}
		ranks[w.goroutine] = rank
	}
	slices.SortStableFunc(waits, func(x, y wait) int { return cmp.Compare(ranks[x.goroutine], ranks[y.goroutine]) })
}

func (m *machine) rank(w wait) int {
	switch {
	case m.wantsPermit(w):
		return 3
	case w.action == Sends:
		return 0
	case w.action == Receives && w.id != 0:
		return 1
	case w.action == Receives:
		return 2
	}
	return 4
}

func (m *machine) wantsPermit(w wait) bool {
	return w.action == Acquires || w.action == Submits || w.action != Waits && m.usageOf(m.object(w.object)).holdsPermits
}

// fullSizes returns the sizes of the buffers and limits that keep the stuck goroutines waiting.
func (h *sighting) fullSizes() (full []value) {
	for _, w := range h.waits {
		o := h.state.heap[w.object.n]
		switch w.action {
		case Sends:
			full = append(full, o.capacity)
		case Submits, Acquires:
			limit, _ := o.get(int32(knowledge.Limit))
			queue, _ := o.get(int32(knowledge.Queue))
			full = append(full, limit, queue)
		}
	}
	return slices.DeleteFunc(full, func(v value) bool { return !v.isSize() })
}
