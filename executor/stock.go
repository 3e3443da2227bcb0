package executor

// stockSize bounds what an idle pool keeps.
const stockSize = 256

// A stock keeps objects for reuse. Unlike a sync.Pool it relies on its user's lock.
type stock[T any] struct{ items []*T }

// get returns an object as it was put, or a new one.
func (s *stock[T]) get() *T {
	n := len(s.items) - 1
	if n < 0 {
		return new(T)
	}
	item := s.items[n]
	s.items[n], s.items = nil, s.items[:n]
	return item
}

func (s *stock[T]) put(item *T) {
	if len(s.items) < stockSize {
		s.items = append(s.items, item)
	}
}
