package executor

// A list is a doubly linked list whose nodes are embedded in its members, so
// that joining allocates nothing and leaving takes constant time.
type list[T any] struct {
	front, back *node[T]
	len         int
}

type node[T any] struct {
	prev, next *node[T]
	member     *T // nil when in no list
}

func (n *node[T]) linked() bool { return n.member != nil }

func (l *list[T]) push(n *node[T], member *T) {
	n.prev, n.member = l.back, member
	if l.back == nil {
		l.front = n
	} else {
		l.back.next = n
	}
	l.back = n
	l.len++
}

func (l *list[T]) pushFront(n *node[T], member *T) {
	n.next, n.member = l.front, member
	if l.front == nil {
		l.back = n
	} else {
		l.front.prev = n
	}
	l.front = n
	l.len++
}

// first and last return nil if the list is empty.
func (l *list[T]) first() *T { return l.front.get() }
func (l *list[T]) last() *T  { return l.back.get() }

func (n *node[T]) get() *T {
	if n == nil {
		return nil
	}
	return n.member
}

func (l *list[T]) remove(n *node[T]) *T {
	if n.prev == nil {
		l.front = n.next
	} else {
		n.prev.next = n.next
	}
	if n.next == nil {
		l.back = n.prev
	} else {
		n.next.prev = n.prev
	}
	member := n.member
	*n = node[T]{}
	l.len--
	return member
}

// all yields the members in order. The loop may remove the current one.
func (l *list[T]) all(yield func(*T) bool) {
	for n := l.front; n != nil; {
		next := n.next
		if !yield(n.member) {
			return
		}
		n = next
	}
}
