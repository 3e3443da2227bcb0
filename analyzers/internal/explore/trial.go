package explore

import (
	"cmp"
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

// The most states that are visited. They are counts, so that every run gives the same result.
const (
	statesPerSize     = 2000
	statesPerFunction = 6000
	statesPerUser     = 1500  // for a function that only has constructors make what it waits for
	statesToConfirm   = 30000 // more, for a function in which harm was seen
)

// mostDecisions is how many a harm may rest on, and how many are tried the other way in search of more.
const mostDecisions = 8

// A trial explores one function.
type trial struct {
	*Explorer
	lessons
	root   *code
	epochs uint32
	states int

	size      Size
	extraRoom int32 // added to every buffer and limit that stands for a larger one
	reversed  decision

	answers   map[decision]*answer
	decisions []*answer // in the order in which they came up
	rounds    map[decision]*round

	itemsMatter, workersMatter bool
	returnsCalmly              bool // the function, without being told to stop
	comparesSizes              bool // a branch depends on one, other than a loop's test
	sends, fillsBuffers        bool
	hasStarted                 bool // a goroutine, on some path
	watched                    *summary.Instr
	reached                    bool // the step that is watched

	usages    map[*summary.Instr]*usage
	made      []*site
	limit     Limit // the gravest that was met
	limitAt   *site
	firstHarm *site // of any run, convincing or not
}

// A round is the surveys of all sizes, with at most one decision made the other way.
type round struct {
	surveys []*survey
}

func (r *round) at(size Size) *survey {
	if i := slices.IndexFunc(r.surveys, func(s *survey) bool { return s.size == size }); i >= 0 {
		return r.surveys[i]
	}
	return nil
}

func (s *survey) shows(k key) bool {
	return s != nil && slices.ContainsFunc(s.harms, func(h *sighting) bool { return h.at == k.at })
}

func (t *trial) survey(size Size, reversed decision, mostStates int) *survey {
	for t.size, t.reversed = size, reversed; ; {
		t.stale = false
		if s := t.search(mostStates); !t.stale {
			return s
		}
	}
}

// round surveys the sizes that can make a difference, up to the first that is too large to cover.
func (t *trial) round(reversed decision, sizes []Size) *round {
	r := &round{}
	for _, size := range sizes {
		if size.Items > 1 && !t.itemsMatter || size.Workers > 1 && !t.workersMatter || !t.needs(size) {
			continue
		}
		if t.states >= t.budget() || slices.ContainsFunc(r.surveys, func(s *survey) bool { return !s.covered && s.size.isBelow(size) }) {
			t.noteLimit(TooManyStates, nil)
			continue
		}
		s := t.survey(size, reversed, statesPerSize)
		for size.Items == 1 && t.makesRoom(s) {
			s = t.survey(size, reversed, statesPerSize)
		}
		if r.surveys = append(r.surveys, s); !s.covered {
			t.noteLimit(TooManyStates, nil)
		}
		t.firstHarm = cmp.Or(t.firstHarm, s.first)
		if !t.hasStarted && (!t.comparesSizes && size.Items > 1 || size == Size{2, 2}) {
			break // no size leads to a goroutine
		}
	}
	return r
}

func (t *trial) budget() int {
	if slices.ContainsFunc(t.made, func(s *site) bool { return s.caller == nil }) {
		return statesPerFunction
	}
	return statesPerUser
}

// needs reports whether the size can show more than smaller ones: each item beyond the second is there to fill a channel or a limit.
func (t *trial) needs(size Size) bool {
	switch {
	case size.Items+size.Workers > 4:
		return t.fillsBuffers
	case size.Items > 2:
		return t.sends
	}
	return true
}

func (s Size) isBelow(other Size) bool { return s.Items <= other.Items && s.Workers <= other.Workers }

// makesRoom enlarges the buffers and limits that a single item fills, since the real ones are larger, and reports whether there were any.
func (t *trial) makesRoom(s *survey) bool {
	var grown []int32
	for _, h := range s.harms {
		for _, size := range h.fullSizes() {
			if size.isRoomy() && !t.tied[size.sym] && size.n > 0 && !slices.Contains(grown, size.sym) {
				t.slack[size.sym]++
				grown = append(grown, size.sym)
			}
		}
	}
	return len(grown) > 0 && slices.ContainsFunc(grown, func(sym int32) bool { return t.slack[sym] <= mostSlack+1 })
}

// run returns the harms that the function can be shown to do.
func (t *trial) run() (harms []*sighting) {
	usual := t.round(decision{}, sizes)
	t.rounds[decision{}] = usual
	harms = t.convincing(usual, decision{}, nil)
	tried := 0
	for _, a := range t.decisions {
		if a.promising && tried < mostDecisions && t.states < t.budget() {
			tried++
			t.rounds[a.decision] = t.round(a.decision, sizes[:4])
			harms = t.convincing(t.rounds[a.decision], a.decision, harms)
		}
	}
	return harms
}

func (t *trial) noteLimit(limit Limit, at *site) {
	if t.limit == 0 || limit < t.limit {
		t.limit, t.limitAt = limit, at
	}
}

func (m *machine) noteMade(at *site) {
	m.editState().owns = true
	if !slices.ContainsFunc(m.made, func(s *site) bool { return s.in == at.in }) {
		m.made = append(m.made, at)
	}
}

func (t *trial) noteEscape(made, at *site) {
	if made != nil && t.usageAt(made.in).escapesAt == nil {
		t.usageAt(made.in).escapesAt = at
	}
}
