package report

import "github.com/poolvet/poolvet/analyzers/internal/query"

// A Verdict is what a check concludes about one pool or submit: its faults, or why it has none.
type Verdict struct {
	faults  []Fault
	outcome Outcome
	because query.Answer
	policy  Policy
}

// An Outcome is the kind of a verdict. A later one got nearer to a finding.
type Outcome uint8

const (
	inapplicable Outcome = iota
	Cleared              // the fault is not there
	LostSight            // the evidence is unclear
	Excused              // a policy takes it to be meant
	Faulty
)

func (o Outcome) String() string {
	return [...]string{"inapplicable", "cleared", "lost sight", "excused", "faulty"}[o]
}

// Inapplicable is the verdict of a check that is about another kind of pool or call.
var Inapplicable Verdict

// Found returns the verdict that there is a fault.
func Found(f Fault) Verdict { return Verdict{faults: []Fault{f}, outcome: Faulty} }

// Silent returns the verdict that the answer leaves nothing to report.
func Silent(a query.Answer) Verdict {
	if a.Unknown() {
		return Verdict{outcome: LostSight, because: a}
	}
	return Verdict{outcome: Cleared, because: a}
}

// Clear returns the verdict that there is no fault, for a reason that has no place.
func Clear(reason string) Verdict { return Silent(query.No(reason)) }

// A Policy names a guess about intent, by which a rule lets something pass that it could report.
// Each is a constant of its rule's package, with a sentence on the rule's page and a fixture.
type Policy string

// Excuses returns the verdict that the policy applies, as the answer shows.
func (p Policy) Excuses(a query.Answer) Verdict {
	return Verdict{outcome: Excused, because: a, policy: p}
}

// Or returns the verdict that got nearer to a finding, and of two alike the first.
func (v Verdict) Or(w Verdict) Verdict {
	if w.outcome > v.outcome {
		return w
	}
	return v
}

// First judges the items until one has a fault. If none has, it returns the verdict that got nearest.
func First[T any](items []T, judge func(T) Verdict) (v Verdict) {
	for _, item := range items {
		if v = v.Or(judge(item)); v.outcome == Faulty {
			break
		}
	}
	return v
}

// All is [First], but returns the faults of all the items.
func All[T any](items []T, judge func(T) Verdict) (v Verdict) {
	var faults []Fault
	for _, item := range items {
		w := judge(item)
		v, faults = v.Or(w), append(faults, w.faults...)
	}
	v.faults = faults
	return v
}
