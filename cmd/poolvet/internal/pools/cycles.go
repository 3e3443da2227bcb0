package pools

import (
	"slices"

	"github.com/poolvet/poolvet/analyzers/driver"
)

// markWaitCycles marks each wait that lies on a cycle of waits between limited
// pools. Those are the waits within one strongly connected component, which
// Tarjan's algorithm finds.
func markWaitCycles(pools []*Pool) {
	canStall := func(p *Pool, f Flow) bool {
		if !f.Waits || f.From == nil || p.Limit == "none" {
			return false
		}
		// Recursion makes a new pool at each level, though its calls are those of the level above.
		mayBeLevels := f.From == p || p.ShortLived && f.From.ID[0] == p.ID[0]
		return !mayBeLevels || slices.ContainsFunc(f.Sites, func(s driver.Submitter) bool { return !s.Foreign })
	}
	var (
		order     = map[*Pool]int{}
		component = map[*Pool]*Pool{}
		stack     []*Pool
		visit     func(*Pool) int
	)
	// visit returns the earliest pool on the stack that p reaches.
	visit = func(p *Pool) int {
		if at, seen := order[p]; seen {
			return at
		}
		at := len(order)
		order[p] = at
		earliest, depth := at, len(stack)
		stack = append(stack, p)
		for _, f := range p.Flows {
			if canStall(p, f) && component[f.From] == nil {
				earliest = min(earliest, visit(f.From))
			}
		}
		if earliest == at {
			for _, member := range stack[depth:] {
				component[member] = p
			}
			stack = stack[:depth]
		}
		return earliest
	}
	for _, p := range pools {
		visit(p)
	}
	for _, p := range pools {
		for i, f := range p.Flows {
			p.Flows[i].InCycle = canStall(p, f) && component[f.From] == component[p]
		}
	}
}
