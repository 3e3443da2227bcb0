package query

import (
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/flow"
	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

// An Owner is the kind of thing whose end is also an object's.
type Owner uint8

const (
	OutOfSight Owner = iota
	Frame            // a call, whose return leaves the object unreachable
	Struct           // one that outlives the call, and has a closing method
	Program
)

// An Ownership answers whether an object ends with a call, and says who owns it.
type Ownership struct {
	Answer
	Owner  Owner
	Frame  *flow.Frame // also for an object of the main function, which is the Program's
	Struct *flow.Object
	Closer string // the struct's closing method
}

// Owner says who owns the object.
func (q *Query) Owner(o *flow.Object) Ownership {
	var place flow.Place
	made := o.Root().Made
	if made.Frame != nil {
		place = made.Place()
	}
	if f := o.Owner(); f != nil && f.Thread.Main && f == f.Thread.Body() {
		return Ownership{Answer: No("it lasts as long as the program").At(place), Owner: Program, Frame: f}
	} else if f != nil {
		return Ownership{Answer: Yes("it ends with this function").At(flow.Place{Outline: f.Outline, Pos: f.Pos}), Owner: Frame, Frame: f}
	}
	switch {
	case o.Open:
		return Ownership{Answer: Unknown("it comes from code that is not in sight")}
	case o.Escaped:
		return Ownership{Answer: Unknown("it is passed to code that is not in sight").At(place)}
	}
	if closer, holder := o.Closer(q.program); holder != nil {
		if pkgPath, _ := summary.Split(closer); !q.program.Outline(pkgPath).Own {
			return Ownership{Answer: Unknown("it is kept in a struct of a dependency's, whose end is not in sight").At(place)}
		}
		return Ownership{Answer: No("it is kept in a struct that has a closing method").At(place), Owner: Struct, Struct: holder, Closer: closer}
	}
	for h := range o.Holders() {
		if root := h.Root(); root.Made.Frame == nil && !root.Open {
			return Ownership{Answer: No("it is kept in a package-level variable").At(place), Owner: Program}
		}
	}
	return Ownership{Answer: Unknown("it is returned or stored, and its new owner is not in sight").At(place)}
}

// A Duty is something that has to be done to an object, from some site on, before its owner lets go of it.
type Duty struct {
	Object *flow.Object
	From   flow.Site
	Known  flow.Facts // at From
	Done   Match
	Counts func(flow.Exit) bool // the returns at which it matters
	Waived func(flow.Exit) bool // the returns, of calls on the way, after which it does not; may be nil
	Turns  bool                 // it also matters at the end of a loop's turn
}

// Neglected answers whether a path lets go of the duty's object with the duty undone. If so it
// returns the frame that does, by returning or by going on to the next turn of a loop.
func (q *Query) Neglected(d Duty) (Answer, *flow.Frame) {
	own := q.Owner(d.Object)
	if own.Frame == nil {
		return own.Answer, nil
	}
	for d.From.Thread() != own.Frame.Thread {
		if t := d.From.Thread(); t.Leads(d.Done) {
			return No("the goroutine that is started here sees to it").At(flow.Site{Frame: t.Top}.Place()), nil
		}
		if d.From, d.Known = d.From.Thread().Origin, nil; d.From.Frame == nil {
			return Unknown("it is used by code that runs at a time that is not in sight"), nil
		}
	}
	if !d.From.Frame.Under(own.Frame) {
		return Unknown("it is used outside the function that owns it").At(d.From.Place()), nil
	}
	if e := d.doneBeforehand(own.Frame); e != nil {
		return No("it is seen to beforehand, here").By(e), nil
	}
	return d.search(own.Frame)
}

// doneBeforehand returns a close, or the start of a goroutine, that does the duty on every path from the object's creation to From.
func (d Duty) doneBeforehand(owner *flow.Frame) *flow.Event {
	here := d.From.Events()
	if len(here) == 0 {
		return nil
	}
	does := func(e *flow.Event) bool {
		return e.Seq < here[0].Seq && (len(e.Threads) > 0 || e.Is(knowledge.Close, knowledge.Stop)) && e.Leads(d.Done)
	}
	first := Find(owner.Events(), does)
	made := d.Object.Root().Made
	if first == nil || made.Thread() != owner.Thread {
		return first
	}
	for !made.Frame.HasPaths() {
		made = made.Frame.Caller
	}
	arrives := false
	walk := flow.Walk{From: made, Within: owner, Again: Halt, Event: func(e *flow.Event, _ *flow.Frame) bool {
		arrives = arrives || e == here[0]
		return !arrives && !does(e)
	}}
	if walk.Run(); arrives {
		return nil
	}
	return first
}

func (d Duty) search(owner *flow.Frame) (answer Answer, by *flow.Frame) {
	answer = No("no path returns without it")
	turn, confined := confiningLoop(d.Object, owner)
	var nextTurn bool
	walk := flow.Walk{
		From: d.From, Known: d.Known, Within: owner,
		Edge: Taking(func(b Branch) bool {
			if b.Skips(d.Done) {
				answer = answer.Or(Unknown("it is seen to only if this condition holds, which is taken to mean when needed").At(b.Place()))
				return false
			}
			nextTurn = nextTurn || confined && b.Frame == owner && b.To == owner.Loops[turn.Index].Header
			return true
		}),
		Event: func(e *flow.Event, _ *flow.Frame) bool {
			switch {
			case answer.Yes():
			case e.Leads(d.Done):
				answer = No("it is seen to here").By(e).Or(answer)
			case IsUnseen(e):
				answer = answer.Or(NotFollowed(e))
			default:
				return true
			}
			return false
		},
		Exit: func(x flow.Exit) bool {
			if d.Waived != nil && d.Waived(x) {
				return false
			}
			if x.Frame == owner && d.Counts(x) {
				answer = answer.Or(Yes("this return").At(x.Place()))
			}
			return true
		},
	}
	if walk.Run(); nextTurn && d.Turns {
		answer = answer.Or(Yes("the next turn of this loop").At(turn.Site.Place()))
	}
	return answer, owner
}

// confiningLoop returns the loop of the owner, if any, whose next turn leaves the object unreachable.
func confiningLoop(o *flow.Object, owner *flow.Frame) (flow.Loop, bool) {
	for loop := range o.Root().Made.Loops() {
		if loop.Site.Frame != owner || loop.Index < 0 {
			continue
		}
		header := owner.Blocks[owner.Loops[loop.Index].Header]
		for h := range o.Holders() {
			carried := slices.ContainsFunc(owner.Instrs[header.Start:header.End], func(in summary.Instr) bool {
				return in.Op == summary.Phi && slices.Contains(owner.Value(in.Dst).Objects, h)
			})
			if carried || !loop.Contains(h.Root().Made) {
				return loop, false
			}
		}
		return loop, true
	}
	return flow.Loop{}, false
}
