package explore

// A Size gives values to all that is unknown about how large a run is.
type Size struct {
	Items   int32 // the length of every list, and the turns of every stream
	Workers int32 // every number that bounds a loop, sizes a buffer or limits a pool
}

// sizes are tried in this order, so the first harm found has the smallest example.
var sizes = []Size{{1, 1}, {2, 1}, {1, 2}, {3, 1}, {2, 2}, {4, 1}, {3, 2}}

// largestExact is the largest literal that always keeps its value.
const largestExact = 3

// lessons are what running a function shows about its numbers. A run that would have gone otherwise with a new lesson starts again.
type lessons struct {
	sized                   map[int32]bool  // the symbols that stand for Workers
	asked                   map[int32]bool  // those that were used without
	tied                    map[int32]bool  // those that bound a loop which starts goroutines or sends
	counted                 map[int32]bool  // those that say how many values or goroutines are waited for
	slack                   map[int32]int32 // how much more than Workers a buffer or limit needs for what the code fixes
	assigned                map[int32]bool  // the variables out of sight that the run itself changes
	untrusted               map[int32]bool  // the capacities that were taken never to fill, as they bound no loop
	inner                   map[int32]bool  // whether a list is one item's, and so has a single element
	isContext, holdsContext map[int32]bool
	limits                  map[int32]bool // the settings that may be the limit of a pool or a semaphore
	stale                   bool
}

func newLessons() lessons {
	return lessons{
		sized: map[int32]bool{}, asked: map[int32]bool{}, tied: map[int32]bool{}, counted: map[int32]bool{},
		slack: map[int32]int32{}, assigned: map[int32]bool{}, inner: map[int32]bool{}, untrusted: map[int32]bool{}, limits: map[int32]bool{},
		isContext: map[int32]bool{}, holdsContext: map[int32]bool{},
	}
}

func (m *machine) usesItems() int32 {
	m.itemsMatter = true
	return m.size.Items
}

func (m *machine) usesWorkers() int32 {
	m.workersMatter = true
	return m.size.Workers
}

func (v value) isLarge() bool { return v.kind == integer && v.marks&literal != 0 && v.n > largestExact }

func (v value) isSize() bool { return v.kind == integer && v.marks&sizeMarks != 0 }

// known returns a number's small value if it is known to size something, and otherwise the number as it is.
func (m *machine) known(v value) value {
	if v.sym == 0 || v.kind != unknown && !v.isLarge() {
		return v
	}
	if o := &m.origins[v.sym]; o.source == fromExpression {
		if x, y := m.known(o.x), m.known(o.y); x.kind == integer && y.kind == integer {
			return m.arithmetic(m.names[o.name], x, y)
		}
		return v
	}
	if !m.sized[v.sym] {
		m.asked[v.sym] = true
		return v
	}
	return m.small(v)
}

func (m *machine) small(v value) value {
	if v.kind == unknown {
		return value{kind: integer, marks: setting, n: m.usesWorkers(), sym: v.sym}
	}
	return value{kind: integer, marks: scaled, n: m.usesWorkers(), sym: v.sym}
}

// asSize returns the small value of a number that sizes something. It is unknown only if nothing is known of the number.
func (m *machine) asSize(v value) value {
	if v.sym == 0 || v.kind != unknown && !v.isLarge() {
		return v
	}
	if o := m.origins[v.sym]; o.source == fromExpression {
		for _, operand := range []value{o.x, o.y} {
			if operand.kind == unknown {
				m.asSize(operand)
			}
		}
		return m.known(v)
	}
	if !m.sized[v.sym] {
		m.sized[v.sym], m.stale = true, m.stale || m.asked[v.sym]
	}
	return m.small(v)
}

// asBound is asSize for the bound of a loop that starts goroutines or sends.
func (m *machine) asBound(v value) value {
	v = m.asSize(v)
	if v.isSize() && !m.tied[v.sym] {
		m.tied[v.sym], m.stale = true, m.stale || m.slack[v.sym] > 0 || m.untrusted[v.sym]
	}
	m.noteZero(v)
	return v
}

func (m *machine) asTurns(v value, l *loop) value {
	if l.receives && !l.produces {
		return m.asCount(v)
	}
	return m.asBound(v)
}

func (m *machine) noteZero(size value) {
	if size.isZero() && size.marks&quotient != 0 && m.state.zeroSize == nil {
		m.editState().zeroSize, m.hasStarted = m.quotientAt, true
	}
}

// asCount is asSize for how many goroutines or values are waited for. A literal may count statements, so it is scaled only with a loop.
func (m *machine) asCount(v value) value {
	if v.isLarge() {
		v = m.known(v)
	} else {
		v = m.asSize(v)
	}
	if v.marks&length != 0 && m.isFilledUnseen(v.sym) {
		return value{}
	}
	if v.isLarge() || v.marks&(setting|scaled|computed) != 0 {
		m.counted[v.sym] = true
	}
	return v
}

// isFilledUnseen reports whether the run makes a list or map whose length is not followed, and does not hand out work by it.
// It may then hold just what was started.
func (m *machine) isFilledUnseen(list int32) bool {
	return m.origins[list].source == fromMerge && !m.tied[list]
}

// mostSlack is how much room is added to a buffer or limit before it is taken never to fill.
const mostSlack = 3

// asCapacity returns the size of a buffer or a pool's limit, which is unknown if it never fills.
func (m *machine) asCapacity(v value, limits bool) value {
	exact := v
	if v.isLarge() {
		v = m.small(v)
	} else {
		v = m.asSize(v)
	}
	if limits && v.marks&setting != 0 && !m.limits[v.sym] {
		m.limits[v.sym], m.stale = true, m.stale || m.untrusted[v.sym]
	}
	switch m.noteZero(v); {
	case v.kind != integer || v.marks&computed != 0 && !v.isZero():
		return value{}
	case !v.isRoomy() || m.tied[v.sym]:
		return v
	case m.slack[v.sym] > mostSlack:
		return value{}
	case v.marks&setting != 0 && !m.limits[v.sym] && !m.isConfigured(v.sym):
		m.untrusted[v.sym] = true
		return value{} // it may well be the number of items
	}
	if v.n += m.slack[v.sym] + m.extraRoom; exact.isLarge() && v.n >= exact.n {
		return number(int(exact.n))
	}
	return v
}

// isRoomy reports whether a size stands for a number that may be much larger.
func (v value) isRoomy() bool { return v.marks&(setting|scaled) != 0 && v.marks&length == 0 }

// isConfigured reports whether a number is fixed before the work is known.
func (s *symbols) isConfigured(sym int32) bool {
	o := s.origins[sym]
	return !o.varies && o.source == fromLoad || o.symbol == symbol{source: fromCall}
}

// length returns the length of a list.
func (m *machine) length(v value) value {
	switch {
	case m.as(v, list) != nil:
		n := number(len(m.object(v).items))
		n.marks = m.object(v).capacity.marks & sizeMarks
		n.sym = m.object(v).capacity.sym
		return n
	case v.isZero():
		return zero
	case v.kind != unknown:
		return value{}
	}
	n := value{kind: integer, marks: length, n: m.usesItems(), sym: v.sym}
	root := m.whole(v.sym)
	switch {
	case root.source == fromMerge && root.x.kind == integer && root == m.origins[v.sym]:
		return m.asSize(root.x) // a map's literal
	case root.source == fromGlobal:
		n.n = min(n.n, m.usesWorkers()) // the program fixes it
	case m.isInner(v.sym):
		n.n = 1
	}
	if v.sym != 0 && m.decide(answer{decision: decision{sym: v.sym, isLength: true}}) != 0 {
		n.n = 0
	}
	return n
}

// isInner reports whether a list belongs to one item of many. Such lists may only part the items among them.
func (m *machine) isInner(sym int32) bool {
	inner, ok := m.inner[sym]
	if !ok || sym == 0 {
		inner = m.origins[sym].varies && (m.g.many || m.isRepeating(m.f.block))
		m.inner[sym] = inner
	}
	return inner
}
