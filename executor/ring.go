package executor

const (
	minSlots = 8
	// An empty ring keeps this many slots, so steady load does not reallocate.
	keptSlots = 4096
)

// cacheLinePad keeps the fields of submitters and workers apart.
type cacheLinePad [128]byte

// A ring is a growable queue of tasks. head and tail count the tasks that have
// ever left and entered it.
//
// append may run alongside takeFront, on slots that were free and taken
// respectively when both last synchronised. The other methods need exclusion.
type ring struct {
	slots []task // a power of two long
	_     cacheLinePad
	head  uint64
	_     cacheLinePad
	tail  uint64
}

func (r *ring) slot(position uint64) *task {
	return &r.slots[position&uint64(len(r.slots)-1)]
}

func (r *ring) len() int       { return int(r.tail - r.head) }
func (r *ring) freeSlots() int { return len(r.slots) - r.len() }

// append returns the slot for one more task, given that one is free.
func (r *ring) append() *task {
	r.tail++
	return r.slot(r.tail - 1)
}

// takeFront moves the first task into t.
func (r *ring) takeFront(t *task) {
	s := r.slot(r.head)
	t.set(s.fn, s.ctx, s.queuedAt)
	*s = task{}
	r.head++
}

func (r *ring) push(t task) {
	if r.freeSlots() == 0 {
		old := ring{slots: r.slots}
		r.slots = make([]task, max(minSlots, 2*len(r.slots)))
		for i := r.head; i != r.tail; i++ {
			*r.slot(i) = *old.slot(i)
		}
	}
	*r.append() = t
}

// trim gives back the memory of a burst that has drained.
func (r *ring) trim() {
	if len(r.slots) > keptSlots && r.len() == 0 {
		r.slots = nil
	}
}
