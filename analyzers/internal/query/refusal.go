package query

import (
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/flow"
	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

// A Fork holds the code that can follow a submit when it is accepted, and when it is refused.
type Fork struct {
	submit            *flow.Event
	accepted, refused *Region
}

// ForkAt follows both outcomes of a submit.
func ForkAt(submit *flow.Event) Fork {
	// A wrapper that fails for another reason takes its caller down the same path as a refusal.
	accepted := flow.Walk{From: submit.Site, Known: submit.Outcome(true), Exit: func(x flow.Exit) bool { return !x.Fails() }}
	return Fork{submit, RegionOf(accepted), RegionOf(flow.Walk{From: submit.Site, Known: submit.Outcome(false)})}
}

// OnRefusal returns the blocks that only a refusal leads to, whatever the settings are that are not in sight.
func (k Fork) OnRefusal() []Block {
	return RegionOf(flow.Walk{From: k.submit.Site, Known: k.submit.Outcome(false), Edge: Avoiding(Setting)}).Without(k.accepted)
}

// LearnsOfRefusal says who learns that the submit was refused.
func (k Fork) LearnsOfRefusal() News {
	e := k.submit
	if !k.accepted.whole {
		return News{Answer: Unknown("the paths after it are not on record").By(e)}
	}
	onRefusal, onAccept := k.refused.Without(k.accepted), k.accepted.Without(k.refused)
	for _, b := range onRefusal {
		if b.info().Logs || b.info().Acts {
			return learnsIn([]Block{b})
		}
	}
	kept := func(reason string) News { return News{Answer: Yes(reason).By(e), Reaches: Store} }
	switch {
	case k.refused.again && !k.accepted.again || isOfferedAgain(e):
		return kept("a job that is refused is offered again")
	case staysWhereKept(e, onAccept):
		return kept("a job that is refused stays where it is kept")
	case talliesAccepted(e, onAccept, onRefusal):
		return kept("the loop keeps a record of what was accepted, which also tells what was not")
	case e.Row == nil:
		return k.climb(summary.Tested)
	}
	_, byError, _ := e.Result(knowledge.Rejection)
	_, byBool, _ := e.Result(knowledge.Accepted)
	use, future := max(byError, byBool), LearnsOfResult(e, knowledge.Future)
	if future.Yes() && e.Row.Result(knowledge.Rejection) < 0 && e.Row.Result(knowledge.Future) >= 0 {
		return future
	}
	if use == summary.Dropped && future.At != e.Site {
		return News{Answer: audiences[Nobody].At(future.Place), At: future.At}
	}
	return k.climb(use)
}

// climb follows the news from caller to caller, given what the submit's own function does with its result.
func (k Fork) climb(use summary.Use) News {
	at := k.submit.Site
	for at = range k.submit.Stack() {
		caller := at.Frame.Caller
		switch {
		case use == summary.Logged:
			return reaching(Log, at.Place())
		case use == summary.Kept:
			return reaching(Store, at.Place())
		case caller.Frame == nil && at != k.submit.Site && at.Thread().Start == nil:
			return reaching(Caller, at.Place())
		}
		telling := tellingResults(k.accepted.exits[at.Frame], k.refused.exits[at.Frame])
		if use == summary.Dropped || len(telling) == 0 {
			return News{Answer: audiences[Nobody].At(at.Place()), At: at}
		}
		if caller.Frame == nil || caller.Frame == at.Thread().Top && at.Thread().Kind != flow.Goroutine {
			break // the task or the entry point returns it
		}
		use = summary.Dropped
		for _, i := range telling {
			if results := caller.Instr().Results; i < len(results) {
				use = max(use, results[i].Use)
			}
		}
	}
	return reaching(Caller, at.Place())
}

// tellingResults returns the indexes of the results by which a caller can tell the two outcomes apart.
func tellingResults(accepted, refused []flow.Exit) (indexes []int) {
	for _, x := range refused {
		for i, v := range x.Results {
			differs := func(y flow.Exit) bool {
				if y.Block < 0 || y.Results[i].Lit != v.Lit || y.Results[i].N != v.N {
					return true
				}
				return y.Block != x.Block && v.Lit != flow.Number
			}
			if len(accepted) == 0 || slices.ContainsFunc(accepted, differs) {
				indexes = append(indexes, i)
			}
		}
	}
	return indexes
}

// isOfferedAgain reports whether the send is one of the things that a loop attends to, so that a job which is not taken waits for a later turn.
func isOfferedAgain(e *flow.Event) bool {
	if e.Verb != knowledge.Send || e.Frame.Blocks[e.Block()].Loop < 0 {
		return false
	}
	return e.Frame.OutlastsTurn(e.Instr().Cases[e.Case].Value) || OtherCase(e, BringsWork) != nil
}

// staysWhereKept reports whether the job is only looked at where it is kept, and taken from there once it has been accepted.
func staysWhereKept(e *flow.Event, onAccept []Block) bool {
	if e.Verb != knowledge.Send {
		return false
	}
	job := e.Instr().Cases[e.Case].Value
	isKept := int(job) > len(e.Frame.Params)
	if source := e.Frame.Definition(job); source != nil {
		isKept = source.Op == summary.Load && source.Slot.Class != summary.Struct
	}
	return isKept && slices.ContainsFunc(onAccept, func(b Block) bool { return b.Frame == e.Frame && b.info().Acts })
}

// talliesAccepted reports whether a loop that submits acts on acceptance, and has no code for a refusal.
func talliesAccepted(e *flow.Event, onAccept, onRefusal []Block) bool {
	return slices.ContainsFunc(onAccept, func(b Block) bool {
		if !b.info().Acts || b.info().Loop < 0 || b.Frame == e.Frame && e.Row == nil {
			return false
		}
		return !slices.ContainsFunc(onRefusal, func(other Block) bool { return other.Frame == b.Frame })
	})
}
