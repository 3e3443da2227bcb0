package flow

import (
	"go/token"
	"iter"
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

// A Site is one instruction in one call of its function.
type Site struct {
	Frame *Frame
	Index int32
}

// A Place is a position in the source of some package.
type Place struct {
	Outline *summary.Outline
	Pos     summary.Pos
}

// Position returns the place with its file's name.
func (p Place) Position() token.Position {
	if p.Pos.Line == 0 {
		return token.Position{}
	}
	return token.Position{Filename: p.Outline.Files[p.Pos.File], Line: int(p.Pos.Line), Column: int(p.Pos.Column)}
}

func (s Site) Instr() *summary.Instr { return &s.Frame.Instrs[s.Index] }
func (s Site) Block() int32          { return s.Instr().Block }
func (s Site) Place() Place          { return Place{s.Frame.Outline, s.Instr().Pos} }

// Thread returns the site's goroutine, or nil if it is no site.
func (s Site) Thread() *Thread {
	if s.Frame == nil {
		return nil
	}
	return s.Frame.Thread
}

// Stack yields the site and the calls that led to it on its goroutine.
func (s Site) Stack() iter.Seq[Site] {
	return func(yield func(Site) bool) {
		for at := s; at.Frame != nil && yield(at); at = at.Frame.Caller {
		}
	}
}

// History is Stack, followed by the stacks that started the goroutine.
func (s Site) History() iter.Seq[Site] {
	return func(yield func(Site) bool) {
		for from := s; from.Frame != nil; from = from.Thread().Origin {
			for at := range from.Stack() {
				if !yield(at) {
					return
				}
			}
		}
	}
}

// In returns the site of the history that lies in the frame.
func (s Site) In(f *Frame) (Site, bool) {
	for at := range s.History() {
		if at.Frame == f {
			return at, true
		}
	}
	return Site{}, false
}

// Dominates reports whether s, or the call that contains it, comes before t on every path.
func (s Site) Dominates(t Site) bool {
	if s.Thread() != t.Thread() {
		return false
	}
	f := Common(s.Frame, t.Frame)
	a, _ := s.In(f)
	b, _ := t.In(f)
	return a.Index < b.Index && a.Instr().Op != summary.Defer && f.Dominates(a.Block(), b.Block())
}

// Deferred reports whether the site runs as part of a deferred call.
func (s Site) Deferred() bool {
	for at := range s.Stack() {
		if at.Instr().Op == summary.Defer {
			return true
		}
	}
	return false
}

// Certain reports whether the site runs whenever its ancestor in the frame does.
func (s Site) Certain(f *Frame) bool {
	for at := range s.Stack() {
		if at.Frame == f {
			break
		}
		for b := range at.Frame.Returns() {
			if !at.Frame.Dominates(at.Block(), b) {
				return false
			}
		}
	}
	return true
}

// Conditions yields the values that were tested on the way from the frame's entry to the site.
func (s Site) Conditions() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		f := s.Frame
		for b := f.Blocks[s.Block()].Idom; b >= 0; b = f.Blocks[b].Idom {
			if cond := f.Blocks[b].Cond; cond != 0 && !yield(f.Value(cond)) {
				return
			}
		}
	}
}

// Branches yields those of the conditions that have an arm in which the site lies.
func (s Site) Branches() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		f := s.Frame
		for b := s.Block(); b > 0; b = f.Blocks[b].Idom {
			if preds := f.Blocks[b].Preds; len(preds) == 1 && f.Blocks[preds[0]].Cond != 0 && !yield(f.Value(f.Blocks[preds[0]].Cond)) {
				return
			}
		}
	}
}

// A Loop is a loop in one call of its function, or a callback that is called again and again.
type Loop struct {
	Site    Site  // inside it
	Index   int32 // -1 for a callback, whose Site is the call that repeats it
	Repeats knowledge.Repeats
}

// Loops yields the loops around the site on its goroutine, innermost first.
// A task that a worker runs is one turn, so the worker's loop is not among them.
func (s Site) Loops() iter.Seq[Loop] {
	return func(yield func(Loop) bool) {
		for at := range s.Stack() {
			f := at.Frame
			for l := f.Blocks[at.Block()].Loop; l >= 0 && l != f.turn; l = f.Loops[l].Parent {
				if !yield(Loop{at, l, f.RepeatsOf(l)}) {
					return
				}
			}
			if f.repeats != knowledge.AtMostOnce && !yield(Loop{f.Caller, -1, f.repeats}) {
				return
			}
		}
	}
}

// InLoop reports whether any loop on its goroutine is around the site.
func (s Site) InLoop() bool {
	for range s.Loops() {
		return true
	}
	return false
}

// Contains reports whether the site, or what started its goroutine, lies in the loop.
func (l Loop) Contains(s Site) bool {
	at, ok := s.In(l.Site.Frame)
	if l.Index < 0 {
		return at == l.Site
	}
	return ok && at.Frame.InLoop(at.Block(), l.Index)
}

// Events yields what the loop's own goroutine does in it.
func (l Loop) Events() iter.Seq[*Event] {
	return func(yield func(*Event) bool) {
		f := l.Site.Frame
		for _, s := range f.spans {
			if l.Index < 0 && s.instr != l.Site.Index || l.Index >= 0 && !f.InLoop(f.Instrs[s.instr].Block, l.Index) {
				continue
			}
			for _, e := range f.Thread.Events[s.from:s.to] {
				if !yield(e) {
					return
				}
			}
		}
	}
}

// DoesOnly reports whether the event is all that happens in the loop.
func (l Loop) DoesOnly(e *Event) bool {
	for other := range l.Events() {
		if other != e {
			return false
		}
	}
	return true
}

// A Frame is one call of a function.
type Frame struct {
	*Code
	Caller Site // no site at the start of a goroutine
	Thread *Thread

	depth      int32
	regs       []Value
	blocks     []blockState
	spans      []span // by instruction
	from, to   int32  // its run of the thread's events
	turn       int32  // the loop of which it runs one turn, or -1
	repeats    knowledge.Repeats
	runsOnce   bool
	conditions Marks
}

type blockState struct {
	live  bool
	taken [2]bool // by successor
	// skipper is the latest earlier block with a branch that passes this one by, or -1.
	skipper int32
}

// A span is the run of events that one instruction gave.
type span struct{ instr, from, to int32 }

// Value returns what is known of a register on every path.
func (f *Frame) Value(r summary.Reg) Value {
	switch {
	case r < 0:
		return f.consts[-r-1]
	case int(r) < len(f.regs):
		return f.regs[r]
	}
	return Value{}
}

// Events returns what the call and its callees did.
func (f *Frame) Events() []*Event { return f.Thread.Events[f.from:f.to] }

func (f *Frame) eventsAt(instr int32) []*Event {
	i, ok := slices.BinarySearchFunc(f.spans, instr, func(s span, instr int32) int { return int(s.instr - instr) })
	if !ok {
		return nil
	}
	return f.Thread.Events[f.spans[i].from:f.spans[i].to]
}

// IsRepeated reports whether the call is one of many that a library makes, like the turns of a loop.
func (f *Frame) IsRepeated() bool { return f.repeats != knowledge.AtMostOnce }

// Live reports whether the block can run in this call.
func (f *Frame) Live(block int32) bool { return f.blocks == nil || f.blocks[block].live }

// Returns yields the blocks by which this call can return.
func (f *Frame) Returns() iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for b := range f.Blocks {
			if f.Blocks[b].Returns && f.Live(int32(b)) && !yield(int32(b)) {
				return
			}
		}
	}
}

// Below returns how many calls lie between the frame and an ancestor.
func (f *Frame) Below(ancestor *Frame) int { return int(f.depth - ancestor.depth) }

// Under reports whether f is the frame or was called from it.
func (f *Frame) Under(ancestor *Frame) bool {
	return f.Thread == ancestor.Thread && Common(f, ancestor) == ancestor
}

// Common returns the innermost frame that two frames of one goroutine share.
func Common(f, g *Frame) *Frame {
	for f != g {
		if f.depth < g.depth {
			f, g = g, f
		}
		f = f.Caller.Frame
	}
	return f
}

// Events returns what the instruction, and all that it calls, did.
func (s Site) Events() []*Event { return s.Frame.eventsAt(s.Index) }
