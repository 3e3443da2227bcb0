package model

import (
	"cmp"
	"slices"
	"strings"

	"github.com/poolvet/poolvet/analyzers/internal/explore"
	"github.com/poolvet/poolvet/analyzers/internal/flow"
	"github.com/poolvet/poolvet/analyzers/internal/query"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

// A Harm is a schedule that ends in a hang, a leak or a panic.
type Harm struct {
	*explore.Harm
	Pool *Pool // that it concerns, if any

	model *Model
}

// Harms returns what the explorer found in the package.
func (m *Model) Harms() (harms []*Harm) {
	for _, x := range m.Explored {
		for _, h := range x.Harms {
			harms = append(harms, &Harm{h, m.poolHarmedBy(h), m})
		}
	}
	// Where a function and its caller show one harm, the shorter story comes first.
	slices.SortStableFunc(harms, func(x, y *Harm) int { return cmp.Compare(len(x.Final[0].Places), len(y.Final[0].Places)) })
	return harms
}

// poolHarmedBy prefers the pool that runs the goroutine to blame, then the object that it waits for, then any that the function makes.
func (m *Model) poolHarmedBy(h *explore.Harm) *Pool {
	start := h.Final[0].Start
	for _, matches := range []func(*Pool) bool{
		func(p *Pool) bool {
			return slices.ContainsFunc(p.Attempts, func(s *Submit) bool { return s.Instr() == start })
		},
		func(p *Pool) bool { return p.madeBy() == h.Made },
		func(p *Pool) bool {
			return slices.ContainsFunc(h.Objects, func(o explore.Object) bool { return o.Made == p.madeBy() })
		},
	} {
		if i := slices.IndexFunc(m.Pools, matches); i >= 0 {
			return m.Pools[i]
		}
	}
	return nil
}

func (p *Pool) madeBy() *summary.Instr {
	if made := p.Made(); made.Frame != nil {
		return made.Instr()
	}
	return nil
}

// Is reports whether the harm is of one of the kinds.
func (h *Harm) Is(kinds ...explore.Kind) bool { return slices.Contains(kinds, h.Kind) }

// Subject returns what the stuck or panicking step acts on, as the source spells it.
func (h *Harm) Subject() string { return cmp.Or(h.Name, "a channel") }

// Owner returns the name of the function that owns the goroutines.
func (h *Harm) Owner() string { return FuncName(h.Func.Name) }

// Who returns the goroutine to blame, in the singular.
func (h *Harm) Who() string { return h.Actor(h.Final[0], "a") }

// Actor returns the name of a step's goroutine, with the article if it is one of many.
func (h *Harm) Actor(s explore.Step, article string) string {
	switch s.Role {
	case explore.Caller:
		return h.Owner()
	case explore.Worker:
		return article + " worker"
	case explore.Task:
		return article + " task"
	case explore.Feeder:
		return "the feeder"
	}
	return article + " goroutine"
}

// FuncName returns a function's name without its package. A literal goes by the function that it is in.
func FuncName(name string) string {
	_, rest := summary.Split(name)
	rest, _, _ = strings.Cut(rest, "$")
	rest, _, _ = strings.Cut(rest, "#")
	return rest
}

// Outlived answers whether the program goes on, and can do the harm again, after the function has returned.
func (h *Harm) Outlived() query.Answer {
	at := flow.Place{Outline: h.Outline, Pos: h.Func.Pos}
	switch {
	case h.Func.ForTests:
		return query.No("only tests use this function").At(at)
	case h.AtStartup:
		return query.No("it happens only when something that is meant to last cannot be set up").At(at)
	case h.AtShutdown:
		return query.No("this function runs until it is told to stop").At(at)
	case !h.Outline.Command:
		return query.Yes("its callers are not in sight").At(at)
	}
	for _, call := range h.model.callsOf(h.Func) {
		if often := h.model.q.HowOften(call.Caller, nil); often.Times == query.Unlimited && often.By.Source != query.Calls {
			return often.Answer
		}
	}
	return query.No("nothing in this command runs the function again and again, so the program exits soon after").At(at)
}

// callsOf returns the calls of a function that do anything to a pool or a channel.
func (m *Model) callsOf(fn *summary.Func) (calls []*flow.Frame) {
	for _, t := range m.Threads {
		for _, e := range t.Events {
			for at := range e.Stack() {
				if at.Frame.Func == fn && !slices.Contains(calls, at.Frame) {
					calls = append(calls, at.Frame)
				}
			}
		}
	}
	return calls
}

// IsClear answers whether every interleaving of the function that owns the pool was followed, and none hangs or leaks.
func (p *Pool) IsClear() query.Answer {
	for _, x := range p.model.Explored {
		if x.Clears(p.madeBy()) {
			return query.Yes("every interleaving of this function ends well").At(flow.Place{Outline: x.Outline, Pos: x.Func.Pos})
		}
	}
	return query.No("some interleavings were not followed")
}
