package explore

import (
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

// convincing adds the round's harms that do not come from what was assumed.
func (t *trial) convincing(r *round, reversed decision, harms []*sighting) []*sighting {
	doubted := map[key]bool{}
	for _, s := range r.surveys {
		for _, h := range s.harms {
			if doubted[h.key] || slices.ContainsFunc(harms, func(other *sighting) bool { return other.key == h.key }) {
				continue
			}
			plausible := t.followsFromTrouble(h, s) || reversed == decision{} && t.isBuiltIn(h, r)
			if !plausible || !t.trustsSizes(h) {
				continue
			}
			if t.holdsEitherWay(h, s, reversed) && t.holdsWithMoreRoom(h, reversed) {
				harms = append(harms, h)
			} else {
				doubted[h.key] = true
			}
		}
	}
	return harms
}

// followsFromTrouble reports whether the harm needs something to go wrong, and all is well as long as nothing does.
// Programs work when all goes well, so runs that do not show that sizes or decisions were assumed which cannot be.
func (t *trial) followsFromTrouble(h *sighting, s *survey) bool {
	if h.waitsForShared() && h.state.delegated {
		return false
	}
	return !h.isCalm() && s.calmIsDone && s.finishes && !slices.ContainsFunc(s.harms, (*sighting).isCalm)
}

// isBuiltIn reports whether harm that needs no trouble can be the code's own doing.
func (t *trial) isBuiltIn(h *sighting, r *round) bool {
	switch {
	case !h.isCalm() || h.state.guessed || h.waitsForShared():
		return false
	case h.crash != nil && h.followsUnseenCall():
		return false // that may have been a wait
	case h.state.zeroSize != nil:
		return true
	case h.state.started == 0:
		return false // a branch was most likely decided so that it starts nothing
	case h.callerStuck && t.isNeverMeantToEnd(h):
		return false
	case t.countsByGuess():
		return false
	case h.size.Items > 1 && h.crash == nil && !r.at(Size{1, 1}).shows(h.key):
		return true // it comes with the number of items
	case h.crash == nil && h.waits[0].action == Submits && slices.ContainsFunc(h.fullSizes(), func(size value) bool { return t.tied[size.sym] }):
	case len(h.fullSizes()) > 0 && !slices.ContainsFunc(h.fullSizes(), func(size value) bool { return size.marks&length != 0 }):
		return false // the real buffer may hold all that the code fixes
	}
	return !t.workersMatter || slices.ContainsFunc(r.surveys, func(s *survey) bool { return s.size.Workers > 1 && s.shows(h.key) })
}

// isNeverMeantToEnd reports whether the caller waits on a channel that no path sends on or closes, as a main function does to stay alive.
func (t *trial) isNeverMeantToEnd(h *sighting) bool {
	w := h.waits[0]
	u := t.usageOf(h.state.heap[w.object.n])
	return w.id == 0 && w.action == Receives && len(u.senders) == 0 && u.closer == nil
}

// countsByGuess reports whether something is waited for a number of times that may, out of sight, be equal to another.
func (t *trial) countsByGuess() bool {
	for sym := range t.counted {
		if !t.tied[sym] {
			return true
		}
	}
	return false
}

// waitsForShared reports whether a goroutine is stuck on a wait group that code out of sight has too.
func (h *sighting) waitsForShared() bool {
	return slices.ContainsFunc(h.waits, func(w wait) bool { return h.state.heap[w.object.n].escaped })
}

func (h *sighting) followsUnseenCall() bool {
	for e := h.state.last; e != nil; e = e.earlier {
		if e.action == Closes && e.object == h.crash.object {
			return e.unseen
		}
	}
	return false
}

// trustsTrouble reports whether all that goes wrong in the schedule is known to be able to, while the program goes on.
func (t *trial) trustsTrouble(h *sighting) bool {
	several := h.state.mishaps[1] != summary.Pos{}
	for e := h.state.last; e != nil; e = e.earlier {
		switch {
		case !e.action.IsTrouble():
		case e.action == Signals && e.at.in.Cases[e.nth].Slot.Class != summary.Error && !e.at.code.givesUpOn(e.at.in, e.nth):
			return false // it may be the order to shut down, which others hear in ways that are not in sight
		case e.action == Ends && (!t.root.takesContext() || !e.at.code.outline.Own):
			return false // a context that is kept in a field may never end
		case several && e.action <= Refuses && e.at.code != h.site().code:
			return false // two unrelated failures are a coincidence
		}
	}
	return true
}

// takesContext reports whether the function's caller can give it a context that ends.
func (c *code) takesContext() bool {
	return c.Request != "" || c.Captures > 0 || slices.ContainsFunc(c.Params, isContext)
}

// longestOverflow is the largest buffer that is taken to fill up after its reader has left.
const longestOverflow = 256

// trustsSizes reports whether the buffers that are full in the example can be so in earnest.
func (t *trial) trustsSizes(h *sighting) bool {
	for _, w := range h.waits {
		o := h.state.heap[w.object.n]
		switch size := o.capacity; {
		case w.action != Sends || !size.isSize() || t.usageOf(o).holdsPermits && size.isRoomy():
		case size.marks&length != 0 && h.size.Items > 1:
			return false // the items may come from lists that only part the one that sized it
		case size.marks&scaled != 0 && !h.callerStuck && t.origins[size.sym].x.n > longestOverflow:
			return false
		case size.marks&setting != 0 && size.isRoomy() && !t.tied[size.sym] && !t.isConfigured(size.sym) && !t.isLimit(size.sym):
			return false // it may well be the number of items
		}
	}
	return true
}

// isLimit reports whether a number is the limit of a library's pool or of a semaphore.
func (t *trial) isLimit(sym int32) bool {
	for _, u := range t.usages {
		if u.holdsPermits && u.size == sym {
			return true
		}
	}
	return false
}

// holdsEitherWay reports whether the harm stays, or its place is not reached, when each decision that no good run vouches for is made the other way.
func (t *trial) holdsEitherWay(h *sighting, s *survey, reversed decision) bool {
	doubtful := h.state.decided
	if !h.isCalm() && h.crash == nil {
		doubtful &^= s.calm
	}
	questions := slices.DeleteFunc(slices.Clone(t.decisions), func(a *answer) bool { return a.bit&doubtful == 0 })
	if len(questions) > 2*mostDecisions || len(questions) > 0 && reversed != (decision{}) {
		return false
	}
	for _, a := range questions {
		if t.states > statesPerFunction+statesToConfirm {
			return false
		}
		t.watched, t.reached = h.at, false
		if other := t.survey(h.size, a.decision, statesPerSize); !other.shows(h.key) && (t.reached || t.mayLimit(a, h)) {
			return false
		}
	}
	return true
}

// mayLimit reports whether a decision that leads to the harm's place may be what keeps runs from coming there too often or too late.
func (t *trial) mayLimit(a *answer, h *sighting) bool {
	picksOne := a.matchesItem && a.usual == 0
	mayRunOnce := picksOne && h.isCalm() && h.size.Items > 1
	mayGuardCrash := h.crash != nil && a.sym == 0 // nothing is known of what it tests
	return a.isFlag || mayRunOnce || mayGuardCrash
}

// holdsWithMoreRoom reports whether more items still overflow a buffer or limit that is larger, as the real one is.
func (t *trial) holdsWithMoreRoom(h *sighting, reversed decision) bool {
	const more = 2
	roomy := slices.DeleteFunc(h.fullSizes(), func(size value) bool { return !size.isRoomy() || t.tied[size.sym] })
	if len(roomy) == 0 || h.state.zeroSize != nil {
		return true
	}
	buffers := map[int32]bool{}
	for _, w := range h.waits {
		if w.action != Receives && w.action != Waits {
			buffers[w.object.n] = true
		}
	}
	t.extraRoom = more
	defer func() { t.extraRoom = 0 }()
	return t.survey(Size{h.size.Items + more*int32(len(buffers)), h.size.Workers}, reversed, statesToConfirm/2).shows(h.key)
}
