package explore

import (
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

// fails reports whether an arm gives up: it soon leaves the function, because of an error or with one.
func (c *code) fails(block int32, arm int) bool {
	from := &c.Blocks[block]
	if len(from.Succs) < 2 {
		return false
	}
	err, failing := c.errorTested(block)
	return c.isDeadEnd(from.Succs[arm], from.Succs[arm], err != 0 && arm == failing, 0)
}

// isDeadEnd reports whether every way from b stays under top, starts nothing and, unless it is there for an error, returns one or panics.
func (c *code) isDeadEnd(top, b int32, onError bool, depth int) bool {
	const deepest = 6
	block := &c.Blocks[b]
	if depth > deepest || block.Loop >= 0 || !c.Dominates(top, b) || b == top && onError && len(block.Preds) > 1 {
		return false
	}
	for i := block.Start; i < block.End; i++ {
		if starts(&c.Instrs[i], c.rows[i]) {
			return false
		}
	}
	if i := summary.ErrorResult(c.Results); block.Returns && !onError {
		return i >= 0 && c.isNewError(block.Results[i])
	}
	return !slices.ContainsFunc(block.Succs, func(succ int32) bool { return !c.isDeadEnd(top, succ, onError, depth+1) })
}

// rejection returns the edge, from the block or from the later tests of its switch, into code that sends a new error.
func (c *code) rejection(block int32) (_ edge, ok bool) {
	for {
		b := &c.Blocks[block]
		for arm, succ := range b.Succs {
			if len(c.Blocks[succ].Preds) == 1 && c.sendsNewError(succ) {
				return edge{block, arm}, true
			}
		}
		test, next := c.definition(b.Cond), c.definition(c.Blocks[b.Succs[1]].Cond)
		if test == nil || next == nil || test.Op != summary.Equal || next.Op != summary.Equal || test.Args[0] != next.Args[0] || b.Succs[1] <= block {
			return edge{}, false
		}
		block = b.Succs[1]
	}
}

func (c *code) sendsNewError(block int32) bool {
	return slices.ContainsFunc(c.Instrs[c.Blocks[block].Start:c.Blocks[block].End], func(in summary.Instr) bool {
		return slices.ContainsFunc(in.Cases, func(k summary.Case) bool { return k.Send && c.isNewError(k.Value) })
	})
}

func (c *code) isNewError(r summary.Reg) bool { return r < 0 && c.consts[-r-1].kind == failure }

// givesUpOn reports whether the clause of a select's case fails.
func (c *code) givesUpOn(in *summary.Instr, nth int) bool {
	for b := in.Block; int(b) < len(c.Blocks); b++ {
		test := c.definition(c.Blocks[b].Cond)
		if test != nil && test.Op == summary.Equal && test.Args[0] == in.Dst && test.Args[1] < 0 && int(c.consts[-test.Args[1]-1].n) == nth {
			return c.fails(b, 0)
		}
	}
	return false
}

// servesForGood reports whether the instruction only receives, in a loop that has no way out.
func (c *code) servesForGood(in *summary.Instr) bool {
	l := c.Blocks[in.Block].Loop
	if l < 0 || slices.ContainsFunc(in.Cases, func(k summary.Case) bool { return k.Send }) {
		return false
	}
	for b := c.Loops[l].Header; b <= c.loops[l].last; b++ {
		if c.InLoop(b, l) && slices.ContainsFunc(c.Blocks[b].Succs, func(succ int32) bool { return !c.InLoop(succ, l) }) {
			return false
		}
	}
	return true
}

// busierArm returns the arm that stays in its loop, or else leads to more synchronisation.
func (c *code) busierArm(block int32) int {
	succs := c.Blocks[block].Succs
	for arm := range succs {
		if c.fails(block, arm) {
			return 1 - arm
		}
	}
	if l, exit := c.loopEndedBy(block); l >= 0 {
		return 1 - exit
	}
	if c.weightAfter(block, succs[1]) > c.weightAfter(block, succs[0]) {
		return 1
	}
	return 0
}

// areBothArmsBusy reports whether each arm has synchronisation of its own.
func (c *code) areBothArmsBusy(block int32) bool {
	for arm, succ := range c.Blocks[block].Succs {
		if c.fails(block, arm) || len(c.Blocks[succ].Preds) > 1 || c.weightAfter(block, succ) < syncWeight {
			return false
		}
	}
	return true
}

const syncWeight = 4

// weightAfter measures the synchronisation on the busiest way from an edge to the end of the turn or of the function.
func (c *code) weightAfter(from, to int32) int {
	if c.weights == nil {
		c.weights = make([]int, len(c.Blocks))
		for b := int32(len(c.Blocks) - 1); b >= 0; b-- {
			c.weights[b] = c.weigh(b)
		}
	}
	if to <= from {
		return 0
	}
	return c.weights[to]
}

func (c *code) weigh(b int32) (weight int) {
	block := &c.Blocks[b]
	for _, succ := range block.Succs {
		if block.Loop >= 0 && !c.InLoop(succ, block.Loop) && c.endsRegularly(b) {
			continue
		}
		weight = max(weight, c.weightAfter(b, succ))
	}
	if l := block.Loop; l >= 0 && c.Loops[l].Header == b {
		weight += c.weightAfterLoop(l)
	}
	for i := block.Start; i < block.End; i++ {
		switch in := &c.Instrs[i]; {
		case starts(in, c.rows[i]):
			weight += 4 * syncWeight
		case !isInert(in, c.rows[i]):
			weight += syncWeight
		case in.Op == summary.Call && (in.Traits&summary.Concurrent != 0 || in.Mods&summary.Dynamic != 0):
			weight += 2
		case in.Op == summary.Call || in.Op == summary.Guess && in.Mods&summary.Note == 0:
			weight++
		}
	}
	return weight
}

// endsRegularly reports whether the block holds its loop's own test.
func (c *code) endsRegularly(b int32) bool {
	l := &c.Loops[c.Blocks[b].Loop]
	return l.Header == b || l.TestsLast && slices.Contains(c.Blocks[b].Succs, l.Header)
}

func (c *code) weightAfterLoop(l int32) (weight int) {
	for b := c.Loops[l].Header; b <= c.loops[l].last; b++ {
		for _, succ := range c.Blocks[b].Succs {
			if c.InLoop(b, l) && !c.InLoop(succ, l) {
				weight = max(weight, c.weightAfter(b, succ))
			}
		}
	}
	return weight
}
