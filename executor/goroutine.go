package executor

import (
	"bytes"
	"runtime"
	"strconv"
)

// A task is known by its context. But one that shuts its executor down often
// passes context.Background, and one that adds to its own group often passes the
// context of the group's creator. Both would then wait for themselves, so
// Shutdown, and such a submit when it is about to block, look up their goroutine.
// A runner notes its own when it starts.

// goroutineID returns the number in the first line of a stack trace, or 0 if
// there is none, in which case tasks are known by their contexts alone. It takes
// microseconds, so the pool is not locked.
func goroutineID() uint64 {
	var buf [32]byte
	text := bytes.TrimPrefix(buf[:runtime.Stack(buf[:], false)], []byte("goroutine "))
	digits, _, _ := bytes.Cut(text, []byte(" "))
	id, err := strconv.ParseUint(string(digits), 10, 64)
	if err != nil {
		return 0
	}
	return id
}

// register notes that r, or nothing if r is nil, is running on a goroutine.
func (p *pool) register(id uint64, r *runner) {
	if r == nil {
		delete(p.byGoroutine, id)
	} else if id != 0 {
		p.byGoroutine[id] = r
	}
}

// taskOn returns the task on the calling goroutine, whose ID is given, or nil.
func (p *pool) taskOn(id uint64) *taskContext {
	if r := p.byGoroutine[id]; r != nil {
		return r.ctx
	}
	return nil
}
