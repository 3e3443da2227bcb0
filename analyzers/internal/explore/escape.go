package explore

import "slices"

// reach visits the objects that can be reached from v, and stops when visit returns false for one. It reports whether it stopped.
func (m *machine) reach(v value, seen *[]int32, visit func(value, *object) bool) (stopped bool) {
	if !v.isObject() || v == world {
		return false
	}
	o := m.object(v)
	if v.kind == reference && o.kind == context {
		return false // whoever has a context can only watch it
	}
	if slices.Contains(*seen, v.n) {
		return false
	}
	if *seen = append(*seen, v.n); !visit(v, o) {
		return true
	}
	if o.kind != context {
		o.eachHeld(func(held value) { stopped = stopped || m.reach(held, seen, visit) })
	}
	return stopped
}

// isSync reports whether goroutines can wait for the object.
func (o *object) isSync() bool {
	return o.kind == channel || o.kind == pool || o.kind == context || o.waitable
}

// holdsSync reports whether v leads to something of the run's own that goroutines can wait for.
func (m *machine) holdsSync(v value) bool {
	if !v.isObject() {
		return false
	}
	var buffer [16]int32
	seen := buffer[:0]
	return m.reach(v, &seen, func(_ value, o *object) bool { return !o.isSync() || o.escaped })
}

// escape notes that code out of sight can reach all that v leads to.
func (m *machine) escape(v value) { m.touch(v, true) }

// touch notes that code out of sight may assign to the variables that v leads to, and perhaps keep them.
func (m *machine) touch(v value, keeps bool) {
	if !v.isObject() {
		return
	}
	var seen []int32
	m.reach(v, &seen, func(v value, o *object) bool {
		switch {
		case o.escaped || o.touched && !keeps || o.kind == outcome:
		case o.isSync() && !keeps:
		case o.isSync() && m.dry:
			m.status = refused
		default:
			if o.isSync() && o.kind != context {
				m.noteEscape(o.made, m.where())
			}
			o = m.edit(v)
			o.touched, o.escaped = true, keeps
		}
		return true
	})
}
