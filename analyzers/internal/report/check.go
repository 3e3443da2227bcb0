package report

import (
	"go/token"
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/flow"
	"github.com/poolvet/poolvet/analyzers/internal/model"
)

// A Check looks for one kind of fault. A rule is a list of them.
type Check struct {
	topic      string
	structural bool
	run        func(*model.Model, recorder)
}

// A recorder takes the verdict on a pool, or on one of its submits.
type recorder func(*model.Pool, *model.Submit, Verdict)

// EachPool returns the check that judges every pool. The topic names the fault, as in "a pool that is never released".
func EachPool(topic string, judge func(*model.Pool) Verdict) Check {
	return Check{topic: topic, run: func(m *model.Model, record recorder) {
		for _, p := range m.Pools {
			record(p, nil, judge(p))
		}
	}}
}

// EachSubmit returns the check that judges every submit and acquire whose task was followed.
func EachSubmit(topic string, judge func(*model.Submit) Verdict) Check {
	return eachOf(topic, judge, func(p *model.Pool) []*model.Submit { return p.Submits })
}

// EachAttempt is [EachSubmit] for a check that does not ask about the task, and so can judge all.
func EachAttempt(topic string, judge func(*model.Submit) Verdict) Check {
	return eachOf(topic, judge, func(p *model.Pool) []*model.Submit { return p.Attempts })
}

// EachShared is [EachSubmit] for a check that asks how a pool behaves and not which it is,
// and so can judge a submit that goes to one of several alike.
func EachShared(topic string, judge func(*model.Submit) Verdict) Check {
	return eachOf(topic, judge, func(p *model.Pool) []*model.Submit { return slices.Concat(p.Submits, p.Shared) })
}

func eachOf(topic string, judge func(*model.Submit) Verdict, submits func(*model.Pool) []*model.Submit) Check {
	return Check{topic: topic, run: func(m *model.Model, record recorder) {
		for _, p := range m.Pools {
			for _, s := range submits(p) {
				record(p, s, judge(s))
			}
		}
	}}
}

// Whole returns the check that finds its faults in the model as a whole, and gives no reason where it finds none.
func Whole(topic string, find func(*model.Model) []Fault) Check {
	return Check{topic: topic, run: func(m *model.Model, record recorder) {
		for _, f := range find(m) {
			record(f.Pool, nil, Found(f))
		}
	}}
}

// Structural returns the check with its faults marked as [Fault.Structural].
func (c Check) Structural() Check {
	c.structural = true
	return c
}

// An Explanation is one check's verdict on one pool or submit, in the user's words.
type Explanation struct {
	Rule    string
	Topic   string           // the fault that was looked for
	Pool    []token.Position // the ID of the pool, as in [Pool]
	Subject string           // the pool's name, as in [Pool]
	Submit  token.Position   // as in [Submitter]; not valid for a verdict on the whole pool
	Outcome Outcome
	Policy  Policy         // if the outcome is Excused
	Reason  string         // if it is Faulty, the fault's message
	Where   token.Position // of the evidence, if that has a place
}

// Judge runs a rule's checks. It explains their verdicts only if asked to.
func Judge(m *model.Model, rule string, checks []Check, explain bool) (faults []Fault, why []Explanation) {
	for _, c := range checks {
		c.run(m, func(p *model.Pool, s *model.Submit, v Verdict) {
			for _, f := range v.faults {
				f.Structural = f.Structural || c.structural
				faults = append(faults, f)
			}
			if explain && v.outcome != inapplicable && p != nil {
				why = append(why, v.explain(rule, c.topic, p, s))
			}
		})
	}
	return withoutFallbacks(faults), why
}

func (v Verdict) explain(rule, topic string, p *model.Pool, s *model.Submit) Explanation {
	x := Explanation{
		Rule: rule, Topic: topic, Pool: poolID(p), Subject: p.Title(),
		Outcome: v.outcome, Policy: v.policy, Reason: v.because.Reason(), Where: v.because.Place.Position(),
	}
	if s != nil {
		x.Submit = ownPlace(s.Act()).Position()
	}
	if v.outcome == Faulty {
		f := &v.faults[0]
		x.Reason, x.Where = f.Message, f.placeOf(ownSite(f.At)).Position()
	}
	return x
}

func ownPlace(site flow.Site) flow.Place { return ownSite(site).Place() }

// withoutFallbacks drops each [Fault.Fallback] whose pool has another fault.
func withoutFallbacks(faults []Fault) []Fault {
	faulty := map[*model.Pool]bool{}
	for _, f := range faults {
		faulty[f.Pool] = faulty[f.Pool] || !f.Fallback
	}
	return slices.DeleteFunc(faults, func(f Fault) bool { return f.Fallback && faulty[f.Pool] })
}
