// Package query answers five questions about a trace, once for all rules:
//
//   - What guards this? See [Query.Guards].
//   - Does this come before that, and is it awaited? See [Query.Precedes] and [Query.AwaitedAfter].
//   - How often does this run, for each of that? See [Query.HowOften].
//   - Who owns this object? See [Query.Owner].
//   - Who learns of this outcome? See [News].
//
// Each [Answer] is yes, no or unknown, with a reason and a place.
package query

import (
	"github.com/poolvet/poolvet/analyzers/internal/flow"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

// A Query remembers what it has worked out about one trace.
type Query struct {
	program flow.Program
	pools   Pools

	controls      map[*summary.Func]controls
	sources       map[loopKey]Source
	services      map[*flow.Thread]bool
	signals       map[*flow.Event]Signals
	threadSignals map[threadKey]Signals
}

// Pools is what the questions need to know of the next stage, which finds the pools.
type Pools interface {
	IsPool(*flow.Object) bool
	IsSemaphore(*flow.Object) bool
	// IsSubmit reports whether the event hands over a task or takes a permit.
	IsSubmit(*flow.Event) bool
	// Runners returns the libraries' pools, and the starts of the workers, that run a submit's task.
	Runners(submit *flow.Event) (pools []*flow.Object, starts []*flow.Event)
}

// New returns a Query for one trace of the program.
func New(program flow.Program, pools Pools) *Query {
	return &Query{
		program: program, pools: pools,
		controls: map[*summary.Func]controls{}, sources: map[loopKey]Source{}, services: map[*flow.Thread]bool{},
		signals: map[*flow.Event]Signals{}, threadSignals: map[threadKey]Signals{},
	}
}
