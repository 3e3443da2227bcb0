package query

import (
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/flow"
	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

// A Branch is one arm of a condition, in one call of its function.
type Branch struct {
	Frame    *flow.Frame
	From, To int32 // blocks
}

// A Test is a set of things that a condition may test.
type Test uint8

const (
	Error   Test = 1 << iota
	Setting      // configuration that is not in sight
	Flag         // state that other goroutines change
	Counter      // a count, a length or a time that they change
	Member       // whether a shared map has a key
	Choice       // which case of a select was taken
	Local        // a flag of the function's own that a closure shares
	Switch       // a bool parameter whose value is not known

	Shared = Flag | Counter
)

// Tests reports whether the condition tests any of the things.
func (b Branch) Tests(things Test) bool {
	cond := b.Frame.Blocks[b.From].Cond
	v := b.Frame.Value(cond)
	marked := func(thing Test, mark flow.Marks) bool { return things&thing != 0 && v.Marks&mark != 0 }
	switch {
	case marked(Error, flow.Errs), marked(Flag, flow.Flag), marked(Counter, flow.Counter), marked(Member, flow.Member):
		return true
	case marked(Setting, flow.Setting) && v.Lit == flow.Unknown && v.Marks&flow.Errs == 0:
		return true
	case things&Choice != 0 && b.Frame.TestsChoice(cond), things&Local != 0 && b.Frame.TestsCaptured(cond):
		return true
	case things&Switch != 0 && v.Lit == flow.Unknown:
		return cond > 0 && int(cond) <= len(b.Frame.Params)
	}
	return false
}

// Holds reports whether the arm is the one for a condition that is true.
func (b Branch) Holds() bool { return b.Frame.Blocks[b.From].Succs[0] == b.To }

// isRuledOut reports whether the condition has a known value that leads down the other arm.
func (b Branch) isRuledOut() bool {
	cond := b.Frame.Value(b.Frame.Blocks[b.From].Cond)
	if b.Holds() {
		return cond.IsZero()
	}
	return cond.IsNonZero()
}

// Other returns the condition's other arm.
func (b Branch) Other() Branch {
	succs := b.Frame.Blocks[b.From].Succs
	b.To = succs[0] + succs[len(succs)-1] - b.To
	return b
}

// Place returns where the condition is written.
func (b Branch) Place() flow.Place {
	return flow.Place{Outline: b.Frame.Outline, Pos: b.Frame.Blocks[b.From].Pos}
}

// Events returns what the call or select did whose result the condition tests.
func (b Branch) Events() []*flow.Event {
	if at, ok := b.Frame.Tested(b.From); ok {
		return at.Events()
	}
	return nil
}

// Case returns the case of a select whose clause the arm is, or nil.
func (b Branch) Case() *flow.Event {
	if !b.Tests(Choice) || !b.Holds() {
		return nil
	}
	index := b.Frame.Value(b.Frame.Definition(b.Frame.Blocks[b.From].Cond).Args[1]).N
	return Find(b.Events(), func(e *flow.Event) bool { return int64(e.Case) == index })
}

// DeniesEnd reports whether the arm is taken only while some context has not ended.
func (b Branch) DeniesEnd() bool {
	if done := b.Other().Case(); done != nil {
		return EndedContext(done) != nil && IsPoll(done)
	}
	return b.Frame.Value(b.Frame.Blocks[b.From].Cond).Marks&flow.Ended != 0 && b.Succeeded()
}

// Failed reports whether the arm is the one for an error that is not nil.
func (b Branch) Failed() bool { return b.Other().Succeeded() }

// Succeeded reports whether the arm is the one for an error that is nil.
func (b Branch) Succeeded() bool {
	f, isNil := b.Frame, b.Holds()
	in := f.Definition(f.Blocks[b.From].Cond)
	for ; in != nil && in.Op == summary.Not; in = f.Definition(in.Args[0]) {
		isNil = !isNil
	}
	return in != nil && in.Mods&summary.ErrorTest != 0 && f.Value(in.Args[1]).IsZero() && isNil
}

// TestsEmptyList reports whether the condition only asks if a list has any elements.
func (b Branch) TestsEmptyList() bool {
	f, cond := b.Frame, b.Frame.Blocks[b.From].Cond
	in := f.Definition(cond)
	for in != nil && in.Op == summary.Not {
		in = f.Definition(in.Args[0])
	}
	return in != nil && f.Value(cond).Marks&flow.Length != 0 && slices.ContainsFunc(in.Args, func(r summary.Reg) bool { return f.Value(r).IsZero() })
}

// Filters reports whether the condition asks a function about an item of a list, and does nothing for one that fails but go on to the next.
func (b Branch) Filters() bool {
	f, next := b.Frame, b.Other().To
	loop := f.Blocks[b.From].Loop
	if tested, ok := f.Tested(b.From); !ok || tested.Instr().Op != summary.Call || loop < 0 {
		return false
	}
	return f.Loops[loop].Repeats == knowledge.Collection && f.Loops[loop].Header == next
}

// Skips reports whether the arm passes by "if cond { match }". Its author knows
// when that is needed, better than a walk does, unless cond is about an error.
func (b Branch) Skips(match Match) bool {
	f, body := b.Frame, b.Other().To
	if body == b.To || len(f.Blocks[body].Preds) > 1 || !slices.Contains(f.Blocks[body].Succs, b.To) {
		return false
	}
	for i := f.Blocks[body].Start; i < f.Blocks[body].End; i++ {
		if slices.ContainsFunc(flow.Site{Frame: f, Index: i}.Events(), match) {
			return !b.Tests(Error | Choice)
		}
	}
	return false
}

// Taking turns a test of a branch into a filter of a walk's edges.
func Taking(may func(Branch) bool) func(f *flow.Frame, from, to int32) bool {
	return func(f *flow.Frame, from, to int32) bool { return may(Branch{f, from, to}) }
}

// Avoiding returns the filter of a walk's edges that takes no branch on any of the things.
func Avoiding(things Test) func(f *flow.Frame, from, to int32) bool {
	return Taking(func(b Branch) bool { return !b.Tests(things) })
}

// Exits returns the arms that leave the loop.
func Exits(loop flow.Loop) (exits []Branch) {
	f := loop.Site.Frame
	for from := range int32(len(f.Blocks)) {
		for _, to := range f.Blocks[from].Succs {
			if f.InLoop(from, loop.Index) && !f.InLoop(to, loop.Index) {
				exits = append(exits, Branch{f, from, to})
			}
		}
	}
	return exits
}
