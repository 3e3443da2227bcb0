package report

import (
	"cmp"
	"fmt"
	"go/token"
	"slices"
	"strings"

	"github.com/poolvet/poolvet/analyzers/internal/explore"
	"github.com/poolvet/poolvet/analyzers/internal/flow"
	"github.com/poolvet/poolvet/analyzers/internal/model"
)

// EachHarm returns the check that judges every schedule that ends badly.
func EachHarm(topic string, judge func(*model.Harm) Verdict) Check {
	return Check{topic: topic, run: func(m *model.Model, record recorder) {
		for _, h := range m.Harms() {
			record(nil, nil, judge(h))
		}
	}}
}

// Shown returns the verdict that the schedule shows a fault.
func Shown(h *model.Harm, format string, args ...any) Verdict {
	return Found(Fault{Harm: h, Message: fmt.Sprintf(format, args...)})
}

// tell adds the finding for a fault that a schedule shows, unless one of the rule's other faults or findings has the same cause.
func (r *Reporter) tell(rule string, f Fault, others []Fault, findings []Finding) []Finding {
	h := f.Harm
	i := slices.IndexFunc(h.Cause.Places, func(p flow.Place) bool { return p.Pos.Line > 0 && r.fileOf(p) != nil })
	key := rule + " " + h.Cause.Place().Position().String()
	if i < 0 || r.Reported[key] || slices.ContainsFunc(others, func(other Fault) bool { return other.isPartOf(h) }) {
		return findings
	}
	r.Reported[key], r.Keys = true, append(r.Keys, key)
	anchor := h.Cause.Places[i]
	finding := Finding{Rule: rule, Message: f.Message, Subject: h.Name, Trail: story(h)}
	if h.Pool != nil {
		finding.Subject = h.Pool.Name()
	}
	finding.Pos, finding.End, finding.Func = extent(r.Fset, r.fileOf(anchor), anchor.Pos.Local())
	positions := []token.Position{anchor.Position(), r.Fset.Position(finding.Pos)}
	for _, step := range finding.Trail {
		positions = append(positions, step.Position)
	}
	for _, step := range h.Schedule {
		if step.Action == explore.Makes || step.Action == explore.Starts {
			positions = append(positions, step.Place().Position())
		}
	}
	if r.ignores(&finding, inOwnCode(h.Cause).Position(), positions) {
		return findings
	}
	return append(findings, finding)
}

// isPartOf reports whether the fault concerns the harm's pool, or lies in the function that was explored.
func (f *Fault) isPartOf(h *model.Harm) bool {
	for at := range f.At.History() {
		if at.Frame.Func == h.Func {
			return true
		}
	}
	return f.Pool == h.Pool
}

// story tells the schedule by its turning points: what goes wrong, who leaves, and who is left waiting.
func story(h *model.Harm) (steps []Step) {
	told := map[string]bool{}
	add := func(s explore.Step, format string, args ...any) {
		step := Step{inOwnCode(s).Position(), fmt.Sprintf(format, args...)}
		if key := step.Position.String() + step.Message; step.Position.IsValid() && !told[key] {
			told[key], steps = true, append(steps, step)
		}
	}
	add(explore.Step{Places: []flow.Place{h.MadeAt}}, "%s%s is made here%s", setting(h), h.Subject(), room(h))
	if h.Kind == explore.NoWorkers {
		add(h.Cause, "this division gives 0")
	}
	for i, s := range h.Schedule {
		switch {
		case s.Action.IsTrouble():
			add(s, "%s", trouble(s))
		case s.Action == explore.Closes && s.Object == h.Final[0].Object:
			add(s, "%s closes %s", h.Actor(s, "a"), h.Subject())
		case s.Action == explore.Returns && isTurningPoint(h, i):
			add(s, "%s returns here", h.Actor(s, "the"))
		}
	}
	for i, s := range h.Final {
		const mostWaits = 3
		switch {
		case h.Kind.Panics():
			add(s, "%s then panics here", h.Actor(s, "a"))
		case i == 0 && h.UntilCancelled:
			add(s, "%s then waits here until the context ends", h.Actor(s, "a"))
		case i == 0:
			add(s, "%s then waits here for ever", h.Actor(s, "a"))
		case i < mostWaits || s.Role == explore.Caller:
			add(s, "%s waits here too", h.Actor(s, "a"))
		}
	}
	return steps
}

func inOwnCode(s explore.Step) flow.Place {
	i := slices.IndexFunc(s.Places, func(p flow.Place) bool { return p.Outline.Own && p.Pos.Line > 0 })
	return s.Places[max(i, 0)]
}

// isTurningPoint reports whether a return is the cause, or is how a goroutine leaves early or the caller leaves at all.
func isTurningPoint(h *model.Harm, i int) bool {
	s := h.Schedule[i]
	if s.Place() == h.Cause.Place() {
		return true
	}
	isLast := !slices.ContainsFunc(slices.Concat(h.Schedule[i+1:], h.Final), func(later explore.Step) bool {
		return later.Goroutine == s.Goroutine && len(later.Places) <= len(s.Places) && later.Action == explore.Returns
	})
	isStuck := slices.ContainsFunc(h.Final, func(w explore.Step) bool { return w.Goroutine == s.Goroutine })
	if !isLast || isStuck || h.Kind.Panics() {
		return false // it does not leave here, or no leaving is to blame
	}
	metTrouble := slices.ContainsFunc(h.Schedule[:i], func(e explore.Step) bool { return e.Goroutine == s.Goroutine && e.Action.IsTrouble() })
	leavesEarly := h.Kind == explore.WorkersLeft && (metTrouble || s.Role == explore.Worker)
	return s.Role == explore.Caller || leavesEarly
}

func trouble(s explore.Step) string {
	switch s.Action {
	case explore.Fails:
		return cmp.Or(s.Text, "something") + " fails here"
	case explore.Refuses:
		return "this check fails"
	case explore.Ends:
		return "the context ends, which is seen here"
	case explore.TimesOut:
		return "the time runs out here"
	case explore.Signals:
		return cmp.Or(s.Text, "a channel") + " becomes ready here"
	case explore.Suffices:
		return "this test ends the loop early"
	case explore.Rejects:
		return "the pool is full and refuses this task"
	}
	return "no receiver is ready yet, so nothing is sent here"
}

// setting returns the sizes of the example, as the start of a sentence.
func setting(h *model.Harm) string {
	var parts []string
	if n := h.Size.Workers; n > 0 && h.Kind != explore.NoWorkers {
		parts = append(parts, count(int(n), "worker"))
	}
	if n := h.Size.Items; n > 0 {
		parts = append(parts, count(int(n), "item"))
	}
	if len(parts) == 0 {
		return ""
	}
	return "with " + strings.Join(parts, " and ") + ": "
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

func room(h *model.Harm) string {
	i := slices.IndexFunc(h.Schedule, func(s explore.Step) bool { return s.Action == explore.Makes && s.Object == h.Final[0].Object })
	switch {
	case i < 0 || h.Schedule[i].N < 0 || h.Final[0].Action == explore.Receives || h.Kind.Panics():
		return ""
	case h.Schedule[i].N == 0:
		return ", with no buffer"
	}
	return fmt.Sprint(", say with room for ", h.Schedule[i].N)
}

// An Exploration says what running one function through its interleavings showed, in the user's words.
type Exploration struct {
	Func     string
	Position token.Position
	Objects  []Step // what it makes, and whether that leaves sight
	Verdict  string
	Where    token.Position // of the harm, or of what was not followed; may be invalid
}

// Explorations describes the functions that were explored.
func Explorations(m *model.Model) (list []Exploration) {
	for _, x := range m.Explored {
		told := Exploration{Func: model.FuncName(x.Func.Name), Position: flow.Place{Outline: x.Outline, Pos: x.Func.Pos}.Position()}
		for _, o := range x.Objects {
			step := Step{o.Place.Position(), cmp.Or(o.Name, "something to wait for") + " is made here"}
			if at := o.Escapes.Position(); at.IsValid() {
				step.Message += fmt.Sprintf(", and leaves sight at line %d", at.Line)
			}
			told.Objects = append(told.Objects, step)
		}
		switch {
		case len(x.Harms) > 0:
			told.Verdict, told.Where = "a schedule ends in harm here", x.Harms[0].Final[0].Place().Position()
		case x.Doubts:
			told.Verdict, told.Where = "a schedule ends in harm here, but it rests on a size or a branch that may not occur", x.DoubtAt.Position()
		case x.Limit != 0:
			told.Verdict, told.Where = "no schedule that was followed ends in harm, but some were not: "+x.Limit.String(), x.LimitAt.Position()
		default:
			told.Verdict = "no schedule ends in harm"
		}
		told.Verdict += fmt.Sprintf(" (%s)", count(x.States, "state"))
		list = append(list, told)
	}
	return list
}
