// Package explore runs a function's goroutines, channels, counts and permits at small
// sizes through every interleaving, and returns the schedules that end in harm.
//
// It interprets the summaries on concrete values. Every unknown length is one small number,
// and every unknown size another. A call that is not in sight may fail, and a context from
// outside may end: that is trouble. Any other unknown branch is decided once for a whole round.
package explore

import (
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/flow"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

// An Explorer holds what the explorations of one package share.
type Explorer struct {
	*symbols
	program flow.Program
	codes   map[string]*code
	targets map[*summary.Instr]target
}

// New returns an explorer of the program.
func New(program flow.Program) *Explorer {
	return &Explorer{symbols: newSymbols(), program: program, codes: map[string]*code{}, targets: map[*summary.Instr]target{}}
}

// An Exploration is what running one function showed.
type Exploration struct {
	Func    *summary.Func
	Outline *summary.Outline
	Objects []Object
	Harms   []*Harm
	States  int
	Limit   Limit      // the gravest reason why some run was not followed, if any
	LimitAt flow.Place // where that was met, if anywhere
	Doubts  bool       // some run ended in harm that may come from what was assumed
	DoubtAt flow.Place

	trial *trial
}

// An Object is a channel, wait group, semaphore or pool that the function makes.
type Object struct {
	Made    *summary.Instr
	Place   flow.Place
	Name    string
	Escapes flow.Place // where code out of sight gets it, if it does
}

// A Limit is a reason not to follow a run. The earlier in the list, the more it can hide.
type Limit uint8

const (
	_ Limit = iota
	TooManyStates
	Crowded
	Recurses
	Spins
	Endless
	HiddenCount
	Condition
	Unclear
	Roomy
	Service
	Assumed
	FarFetched
)

func (l Limit) String() string {
	return [...]string{
		"", "it has too many states", "it starts too many goroutines", "its calls go too deep", "a goroutine never waits",
		"a loop has no end in sight", "the number of a loop's turns is not in sight", "a goroutine waits on a sync.Cond",
		"what a pool does is unclear", "a buffer whose size is not in sight is taken never to fill", "a wait that ends with a context is taken to be meant",
		"a check of a setting or a type is taken to pass", "too many things would have to go wrong",
	}[l]
}

// Explore runs a function that makes something to wait for and starts a goroutine with it. For any other it returns nil.
func (e *Explorer) Explore(fn *summary.Func) *Exploration {
	if !e.owns(fn) {
		return nil
	}
	t := &trial{
		Explorer: e, lessons: newLessons(), root: e.code(fn.Name),
		answers: map[decision]*answer{}, rounds: map[decision]*round{}, usages: map[*summary.Instr]*usage{},
	}
	sightings := t.run()
	if !t.hasStarted && t.firstHarm == nil {
		return nil
	}
	x := &Exploration{Func: fn, Outline: t.root.outline, States: t.states, Limit: t.limit, trial: t}
	if t.limitAt != nil {
		x.LimitAt = t.limitAt.place()
	}
	for _, h := range sightings {
		harm := t.describe(h, x)
		if !slices.ContainsFunc(x.Harms, harm.hasCauseOf) {
			x.Harms = append(x.Harms, harm)
		}
	}
	if t.firstHarm != nil && len(x.Harms) == 0 {
		x.Doubts, x.DoubtAt = true, t.firstHarm.place()
	}
	for _, made := range t.made {
		u := t.usageAt(made.in)
		o := Object{Made: made.in, Place: made.place(), Name: u.text}
		if u.escapesAt != nil {
			o.Escapes = u.escapesAt.place()
		}
		x.Objects = append(x.Objects, o)
	}
	for _, r := range t.rounds {
		for _, s := range r.surveys {
			s.harms = nil // so that their states can be freed
		}
	}
	return x
}

// Clears reports whether no run can hang or leak at the object that the instruction makes: the
// object stays in sight, and every run, with each decision made both ways, was followed and ended well.
func (x *Exploration) Clears(made *summary.Instr) bool {
	t := x.trial
	if !slices.ContainsFunc(x.Objects, func(o Object) bool { return o.Made == made }) {
		return false
	}
	for i := 0; i < len(t.decisions) && t.isCovered(); i++ {
		if a := t.decisions[i]; t.rounds[a.decision] == nil && !a.isLength && (!a.matchesItem || a.promising) {
			t.rounds[a.decision] = t.round(a.decision, sizes)
		}
	}
	escapes := slices.ContainsFunc(t.made, func(s *site) bool { return t.usageAt(s.in).escapesAt != nil })
	return t.isCovered() && !escapes && t.rounds[decision{}].surveys[0].endsCalmly
}

func (t *trial) isCovered() bool { return t.limit == 0 && t.firstHarm == nil }
