package explore

import "slices"

// A survey is what one search of the states found.
type survey struct {
	size       Size
	first      *site // of any harm, even one whose trouble is not trusted
	harms      []*sighting
	calmIsDone bool   // every run without trouble was followed
	finishes   bool   // some run ends well
	endsCalmly bool   // one of them without trouble
	calm       uint64 // the decisions that such runs consulted
	covered    bool   // every run was
}

// search visits the states of one size: first those that need the least trouble, and among them the nearest.
func (t *trial) search(mostStates int) *survey {
	s := &searcher{machine: machine{trial: t}, survey: &survey{size: t.size}, least: map[uint64]int8{}}
	before := t.states
	s.push(s.initial())
	for level := 0; level < len(s.levels); level++ {
		for i := 0; i < len(s.levels[level]); i++ {
			if t.stale || t.states-before > mostStates {
				return s.survey
			}
			if next := s.levels[level][i]; int(s.least[next.print]) == level {
				t.states++
				s.expand(next.state)
			}
			s.levels[level][i].state = nil
		}
		s.calmIsDone = true
	}
	s.covered = true
	return s.survey
}

type searcher struct {
	machine
	*survey
	fingerprinter
	least  map[uint64]int8 // the trouble with which each state was reached
	levels [][]queued

	next  []*state
	waits []wait
}

type queued struct {
	*state
	print uint64
}

func (s *searcher) initial() *state {
	s.nextEpoch()
	root := s.root
	f := s.newFrame(root, nil, nil)
	for i := range len(root.Params) + root.Captures {
		f.regs[1+i] = s.intern(symbol{source: fromParameter, parent: 0, name: int32(i), x: number(int(root.id))})
	}
	return &state{
		goroutines: []*goroutine{{birth: &birth{}, top: f}},
		heap:       []*object{{kind: context, link: zero}},
	}
}

func (s *searcher) push(next *state) {
	print := s.of(next)
	if least, seen := s.least[print]; seen && least <= next.troubles {
		return
	}
	s.least[print] = next.troubles
	for len(s.levels) <= int(next.troubles) {
		s.levels = append(s.levels, nil)
	}
	s.levels[next.troubles] = append(s.levels[next.troubles], queued{next, print})
}

// expand queues the states that follow from one, and looks for harm in it if no goroutine can move by itself.
func (s *searcher) expand(from *state) {
	if from.troubles == 0 {
		s.calm |= from.decided
	}
	if s.state = from; s.isOver() {
		s.returnsCalmly = s.returnsCalmly || from.troubles == 0
		s.noteEnd()
		return
	}
	s.next, s.waits = s.next[:0], s.waits[:0]
	if i := from.runnable(); i >= 0 {
		s.moveEveryWay(from, i)
	} else {
		for i := range from.goroutines {
			earlier := len(s.next)
			if s.moveEveryWay(from, i); s.safe {
				s.next = s.next[earlier:] // the others lose nothing by going later
				break
			}
		}
	}
	for _, next := range s.next {
		s.push(next)
	}
	if len(s.waits) == len(from.goroutines) {
		s.state = from
		s.judge(s.waits)
	}
}

// stepsPerState is how many instructions of a long move count as a state of their own.
const stepsPerState = 100

func (s *searcher) moveEveryWay(from *state, index int) {
	s.choices = s.choices[:0]
	for first := true; first || s.nextChoices(); first = false {
		if s.move(from, index); first && s.waiting != nil {
			s.waits = append(s.waits, *s.waiting)
		}
		s.states += s.steps / stepsPerState
		switch {
		case s.crash != nil:
			s.sight(s.crashed(s.crash))
		case s.finished:
			s.noteEnd()
		case s.status == parked:
			s.next = append(s.next, s.state)
		}
	}
}

// isOver reports whether no harm can be shown any more: the goroutines have nothing of their own to wait for, and will make nothing.
func (s *searcher) isOver() bool {
	if s.state.started == 0 || slices.ContainsFunc(s.object(world).items, func(v value) bool { return s.as(v, pool) != nil && s.object(v).count > 0 }) {
		return false
	}
	for _, g := range s.state.goroutines {
		for f := g.top; f != nil; f = f.caller {
			if f.code != nil && f.block <= s.lastMaking(f.code) {
				return false
			}
		}
		holds := false
		if g.eachLive(func(v value) { holds = holds || s.holdsSync(v) }); holds {
			return false
		}
	}
	return true
}

func (s *searcher) judge(waits []wait) {
	s.returnsCalmly = s.returnsCalmly || s.state.troubles == 0 && (len(waits) == 0 || waits[0].id != 0)
	if h := s.stuck(waits); h != nil {
		s.sight(h)
	} else if len(waits) <= 1 || waits[0].id != 0 {
		s.noteEnd() // the caller has returned, or is alone and waits for the outside
	}
}

func (s *searcher) noteEnd() {
	s.finishes, s.endsCalmly = true, s.endsCalmly || s.state.troubles == 0
}

func (s *searcher) sight(h *sighting) {
	if s.first == nil {
		s.first = h.site()
	}
	isKnown := slices.ContainsFunc(s.harms, func(other *sighting) bool { return other.key == h.key && other.isCalm() == h.isCalm() })
	if !isKnown && s.trustsTrouble(h) {
		s.harms = append(s.harms, h)
	}
}
