package flow

import (
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

func (m *machine) communicate(at Site, in *summary.Instr) {
	f := at.Frame
	for i, c := range in.Cases {
		e := &Event{Site: at, Verb: knowledge.Receive, Case: i, On: m.each(f.Value(c.Chan), func(o *Object) Value { return unboxed(o).value() })}
		if c.Send {
			e.Verb, e.Arg = knowledge.Send, f.Value(c.Value)
			m.send(m.emit(e))
		} else if v := m.receive(m.emit(e), c.Slot); c.Value > 0 {
			f.regs[c.Value] = v
			m.touch(at, v)
		}
	}
}

func (m *machine) send(e *Event) {
	if len(e.On.Objects) == 0 {
		m.escape(e.Arg)
	}
	if len(e.Arg.Objects) == 0 {
		return
	}
	offer := e.IsOffer()
	for _, ch := range e.On.Objects {
		if ch.Channel == nil {
			continue
		}
		if m.add(ch, e.Arg); offer {
			ch.offered = ch.offered.or(e.Arg)
			continue
		}
		ch.jobs = append(ch.jobs, e)
		for _, taker := range ch.Takers {
			m.replay(ch, taker, e)
		}
	}
}

// IsOffer reports whether a send is a worker's way to say that it is idle: in each
// turn of its loop it sends the same channel, on which it wants its next job.
func (e *Event) IsOffer() bool {
	loop, ok := e.ServiceLoop()
	if !ok || e.Verb != knowledge.Send || e.Thread().Taker != nil {
		return false
	}
	ownChannel := func(o *Object) bool { return o.Kind == Chan && !o.Open && !loop.Contains(o.Made) }
	for _, o := range e.Arg.Objects {
		if ownChannel(o) {
			return true
		}
		// A struct counts only if the worker made the channel in it, and so is not passing on a job.
		for _, kid := range o.kids {
			if ch := kid.content.Only(); ch != nil && ownChannel(ch) && ch.Made.Thread() == e.Thread() && ch.Elem.Class != summary.Error {
				return !slices.ContainsFunc(e.Thread().Events[:e.Seq], func(p *Event) bool { return p.Verb == knowledge.Receive && loop.Contains(p.Site) })
			}
		}
	}
	return false
}

// ServiceLoop returns the loop in which a goroutine of its own waits for one thing after another.
func (e *Event) ServiceLoop() (Loop, bool) {
	if e.Thread().isBackground() {
		for loop := range e.Loops() {
			untilEmpty := loop.Repeats == knowledge.Collection && e.Verb == knowledge.Pop
			if loop.Index >= 0 && (loop.Repeats >= knowledge.Query || untilEmpty) {
				const farthest = 2 // a loop further out has business of its own
				polls := e.Instr().Mods&summary.Default != 0 && e.Frame != loop.Site.Frame
				return loop, e.Frame.Below(loop.Site.Frame) <= farthest && !polls
			}
		}
	}
	return Loop{}, false
}

func (m *machine) receive(e *Event, slot summary.Slot) Value {
	v := m.each(e.On, func(ch *Object) Value {
		switch {
		case ch.Channel == nil:
			return Value{}
		case e.Thread().given == ch && e.Instr() == e.Thread().Taker.Instr():
			return e.Thread().Start.Arg
		}
		taken := m.take(e, ch)
		if slot.Class.Refers() && ch.content.Lit == nothing && (!taken || slot.Class == summary.Chan) {
			m.drain() // a goroutine that was started earlier may be the sender
		}
		if taken {
			return ch.offered
		}
		return ch.content
	})
	return v.vague(0)
}

// take notes a loop that takes from the queue, and runs it for each job that was sent.
func (m *machine) take(e *Event, queue *Object) bool {
	loop, ok := e.ServiceLoop()
	if !ok || loop.Contains(queue.Made) {
		return false
	}
	taker := &Taker{e, loop}
	repeat := slices.ContainsFunc(queue.Takers, func(t *Taker) bool { return t.Instr() == e.Instr() })
	if queue.Takers = append(queue.Takers, taker); !repeat {
		for _, job := range queue.jobs {
			m.replay(queue, taker, job)
		}
	}
	return true
}

// replay runs one turn of a worker's loop on the job that was sent, as a thread of its own.
func (m *machine) replay(queue *Object, taker *Taker, job *Event) {
	if queue.Takers[slices.IndexFunc(queue.Takers, func(t *Taker) bool { return t.Instr() == taker.Instr() })] != taker {
		return // another worker runs the same code
	}
	m.follow(job, Task, []Value{job.Arg}, func(t *Thread) {
		t.Taker, t.given = taker, queue
		worker := taker.Loop.Site.Frame
		t.Top = &Frame{Code: worker.Code, Thread: t, turn: taker.Loop.Index, regs: slices.Clone(worker.regs)}
		m.Threads = append(m.Threads, t)
		m.runBlocks(t.Top, worker.Loops[taker.Loop.Index].Header)
	})
}

// asQueue returns a list that is used as a queue. What it holds is known only to the replay of each job.
func asQueue(list *Object) *Object {
	if list.Channel == nil {
		list.Channel = &Channel{offered: notThere, Merges: knowledge.IsKeyQueue(list.Type)}
	}
	return list
}

func (m *machine) push(e *Event) {
	e.Verb = knowledge.Push
	for _, list := range e.On.Objects {
		asQueue(list)
	}
	m.send(m.emit(e))
}

func (m *machine) pop(e *Event) {
	e.Verb = knowledge.Pop
	m.emit(e)
	for _, list := range e.On.Objects {
		if e.Thread().given != list {
			m.take(e, asQueue(list))
		}
	}
}

// job returns what the thread takes from the list.
func (m *machine) job(at Site, list *Object) Value {
	if t := at.Thread(); t.given == list {
		return t.Start.Arg
	}
	return Value{}
}

// queued returns the value of a slice that is used as a queue.
func (m *machine) queued(at Site, cell *Object) Value {
	list := m.object(at, List, "")
	if job, element := m.job(at, cell), m.kid(list, anyKey); len(job.Objects) > 0 {
		element.content = job
		m.copyFields(element, job.Objects[0], true, 0)
	}
	return list.value().vague(Counter)
}
