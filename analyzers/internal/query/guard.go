package query

import (
	"iter"
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/flow"
	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

// Guards yields the branches that the site is control dependent on, innermost first: in its
// own function, and then in each caller up to outer. With a nil outer it covers the goroutine.
//
// A condition whose arms have rejoined guards nothing. Nor does an assertion, nor
// the test of a loop that counts its turns, which is taken to start and to end.
func (q *Query) Guards(site flow.Site, outer *flow.Frame) iter.Seq[Branch] {
	return func(yield func(Branch) bool) {
		seen := map[Block]bool{}
		for at := range site.Stack() {
			for work := []Block{{at.Frame, at.Block()}}; len(work) > 0; work = work[1:] {
				b := work[0]
				if seen[b] {
					continue
				}
				seen[b] = true
				for _, edge := range q.controlsOf(b.Frame.Code)[b.Index] {
					guard := Branch{b.Frame, edge.from, edge.to}
					if !isCountTest(b.Frame.Code, edge.from) && !yield(guard) {
						return
					}
					work = append(append(work, Block{b.Frame, edge.from}), settersOf(guard)...)
				}
			}
			if at.Frame == outer {
				return
			}
		}
	}
}

// settersOf returns the blocks, of its own function or a caller, that set the flag which a guard tests.
// What decides that they run decides the guard too.
func settersOf(guard Branch) (blocks []Block) {
	f, flag := guard.Frame, guard.Frame.Blocks[guard.From].Cond
	for flag > 0 {
		switch in, call := f.Definition(flag), f.Caller; {
		case in != nil && in.Op == summary.Not:
			flag = in.Args[0]
		case in != nil && in.Op == summary.Phi:
			for _, pred := range f.Blocks[in.Block].Preds {
				blocks = append(blocks, Block{f, pred})
			}
			return blocks
		case int(flag) <= len(f.Params) && call.Frame != nil && call.Instr().Name == f.Name && int(flag) <= len(call.Instr().Args):
			f, flag = call.Frame, call.Instr().Args[flag-1]
		default:
			return nil
		}
	}
	return nil
}

// Guarded answers whether one of the site's guards, up to outer, tests any of the things.
func (q *Query) Guarded(site flow.Site, outer *flow.Frame, things Test) Answer {
	for guard := range q.Guards(site, outer) {
		for _, kind := range guardKinds {
			if guard.Tests(things & kind.thing) {
				return Yes(kind.reason).At(guard.Place())
			}
		}
	}
	return No("no such test decides whether it runs")
}

var guardKinds = []struct {
	thing  Test
	reason string
}{
	{Error, "it runs only after an error is tested here"},
	{Member, "it runs only after a shared map is looked at here"},
	{Counter, "it runs only after a shared count is tested here"},
	{Flag, "it runs only after shared state is tested here"},
	{Setting, "a setting that is not in sight decides here whether it runs"},
	{Choice, "it runs in one case of this select"},
	{Switch, "the caller decides, with the flag that is tested here, whether it runs"},
	{Local, "it runs only after a flag is tested here"},
}

type edge struct{ from, to int32 }

// controls holds, for each block of a function, the edges that it is directly control dependent on.
type controls [][]edge

func (q *Query) controlsOf(code *flow.Code) controls {
	c, ok := q.controls[code.Func]
	if !ok {
		c = controlDependence(code)
		q.controls[code.Func] = c
	}
	return c
}

// controlDependence is the construction of Ferrante, Ottenstein and Warren on one turn of each loop.
// That graph has no cycle and its blocks are in order, so one backward pass finds the post-dominators.
func controlDependence(code *flow.Code) controls {
	exit := int32(len(code.Blocks))
	c, postDominator := make(controls, exit), make([]int32, exit)
	for b := exit - 1; b >= 0; b-- {
		arms := forwardArms(code, b)
		if postDominator[b] = exit; len(arms) == 0 {
			continue
		}
		x, y := arms[0].next, arms[len(arms)-1].next
		for x != y {
			if x < y {
				x = postDominator[x]
			} else {
				y = postDominator[y]
			}
		}
		postDominator[b] = x
		for _, arm := range arms {
			for dependent := arm.next; dependent != x; dependent = postDominator[dependent] {
				c[dependent] = append(c[dependent], edge{b, arm.to})
			}
		}
	}
	return c
}

// An arm is an edge to a block, after which the graph without cycles goes on at next.
type arm struct{ to, next int32 }

func forwardArms(code *flow.Code, from int32) (arms []arm) {
	for _, to := range code.Blocks[from].Succs {
		target := &code.Blocks[to]
		switch {
		case len(target.Succs) == 0 && !target.Returns && target.Start == target.End:
			// It only panics.
		case to > from:
			arms = append(arms, arm{to, to})
		default:
			arms = append(arms, arm{to, afterLoop(code, target.Loop, from)})
		}
	}
	return arms
}

// afterLoop returns the block that follows the last turn of a counting loop. Any other may go round for ever.
func afterLoop(code *flow.Code, loop, latch int32) int32 {
	if loop >= 0 && countsTurns(code, loop) {
		for _, to := range slices.Concat(code.Blocks[latch].Succs, code.Blocks[code.Loops[loop].Header].Succs) {
			if to > latch && !code.InLoop(to, loop) {
				return to
			}
		}
	}
	return int32(len(code.Blocks))
}

// isCountTest reports whether the block tests if a counting loop has another turn, or a first one.
func isCountTest(code *flow.Code, b int32) bool {
	for _, to := range code.Blocks[b].Succs {
		if l := code.Blocks[to].Loop; l >= 0 && code.Loops[l].Header == to && code.Loops[l].TestsLast {
			return true
		}
	}
	l := code.Blocks[b].Loop
	return l >= 0 && code.Loops[l].Header == b && !code.Loops[l].TestsLast && countsTurns(code, l)
}

// countsTurns tells a loop over a list or up to a number from one that waits for a length or a count to change.
func countsTurns(code *flow.Code, loop int32) bool {
	l := code.Loops[loop]
	if l.Repeats > knowledge.Collection {
		return false
	}
	test, _ := comparison(code, code.Blocks[l.Header].Cond)
	if l.TestsLast || test == nil {
		return true
	}
	return slices.ContainsFunc(test.Args, func(r summary.Reg) bool {
		in := code.Definition(r)
		if in != nil && in.Op == summary.Arith {
			in = code.Definition(in.Args[0])
		}
		return in != nil && in.Op == summary.Phi && in.Block == l.Header
	})
}

// comparison returns the x < y that a condition is, or is the negation of, or nil.
func comparison(code *flow.Code, cond summary.Reg) (test *summary.Instr, negated bool) {
	test = code.Definition(cond)
	if negated = test != nil && test.Op == summary.Not; negated {
		test = code.Definition(test.Args[0])
	}
	if test == nil || test.Op != summary.Order {
		return nil, false
	}
	return test, negated
}
