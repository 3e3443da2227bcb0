package model

import (
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/flow"
	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/query"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

// An ErrorVariable is a variable of the submitter's in which a task puts an error.
type ErrorVariable struct {
	Write *Event

	submit *Submit
	start  *flow.Event
	object *flow.Object
}

// ErrorVariables returns the task's writes to such variables.
func (s *Submit) ErrorVariables() (vars []ErrorVariable) {
	for _, write := range query.Filter(s.whileInPool(), query.Is(knowledge.Write)) {
		o, start := write.On.Objects[0], s.start()
		if start == nil || start != s.Event && s.model.SubmitOf(start) != nil {
			break // the permit's goroutine is a task of another pool
		}
		if write.Thread() != start.Thread() && o.Made.Thread() == start.Thread() {
			vars = append(vars, ErrorVariable{write, s, start, o})
		}
	}
	return vars
}

// Name returns the variable's name.
func (v ErrorVariable) Name() string { return v.object.Made.Instr().Text }

// ReadEarly answers whether the submitter reads the variable only while the tasks still run.
// If so the answer's event is its last read, and the wait that comes too late is returned.
func (v ErrorVariable) ReadEarly() (_ query.Answer, join *Event) {
	q, t, p := v.submit.model.q, v.start.Thread(), v.submit.Pool
	if v.object.Escaped {
		return query.Unknown("the variable is passed to code that is not in sight").At(v.object.Made.Place()), nil
	}
	var last *flow.Event
	for _, read := range query.Filter(v.object.Events, query.Is(knowledge.Read)) {
		switch {
		case !read.Thread().Under(t) || read.Instr().Mods&summary.Late != 0:
			return query.No("the variable is read here in the end").By(read), nil
		case read.Thread() == t:
			last = read
		case q.AwaitedBefore(read, q.Signals(v.start)).Maybe():
			return query.No("the variable is read here, after a wait for the tasks").By(read), nil
		}
	}
	if last == nil || last.Seq < v.start.Seq {
		return query.No("the submitter does not read the variable after it submits"), nil
	}
	if last.InLoop() {
		return query.No("the variable is polled here for as long as the work goes on").By(last), nil
	}
	// Taking a permit for the next task does not wait for the last.
	signals := q.Signals(v.start).Without(func(o *flow.Object) bool { return o == p.Object && p.Kind == Semaphore && len(p.Submits) == 1 })
	wait := q.AwaitedAfter(v.start, signals)
	if !wait.Yes() {
		return wait, nil
	}
	if wait.Event.Seq < last.Seq {
		return query.No("the variable is read here, after the wait for the tasks").By(last), nil
	}
	return query.Yes("the variable is last read here").By(last), wait.Event
}

// Overwritten answers whether tasks that run at once put their results in the variable, nil or not, and then rely on it.
func (v ErrorVariable) Overwritten() query.Answer {
	q, write := v.submit.model.q, v.Write
	source := write.Frame.Definition(write.Instr().Args[1])
	switch {
	case write.Instr().Slot.Class != summary.Error || source == nil || source.Op != summary.Call && source.Op != summary.Guess:
		return query.No("the task does not assign the result of a call to it")
	case source.Block != write.Block() || write.RunsOnce():
		return query.No("the task assigns to it only on some condition")
	case len(query.Locks(write)) > 0:
		return query.No("the task assigns to it under a lock")
	case v.submit.Pool.Limit == knowledge.Exactly(1):
		return query.No("the pool runs one task at a time")
	case !overlaps(q, v.start, v.object):
		return query.No("only one task at a time assigns to it")
	case !slices.ContainsFunc(v.object.Events, func(e *flow.Event) bool { return isReadAfter(e, v.start, write) }):
		return query.No("nothing reads it afterwards")
	}
	return query.Yes("each task assigns to it here")
}

// Assignment returns the call whose result the task puts in the variable.
func (v ErrorVariable) Assignment() Site {
	at := v.Write.Site
	for source := at.Frame.Definition(at.Instr().Args[1]); at.Index > 0 && at.Instr() != source; {
		at.Index--
	}
	return at
}

func isReadAfter(e, start, write *flow.Event) bool {
	return e.Verb == knowledge.Read && (query.CanFollow(write, e) || query.CanFollow(start, e))
}

// overlaps reports whether a loop can start the work again, for one and the same object, before it has ended.
func overlaps(q *query.Query, start *flow.Event, per *flow.Object) bool {
	for r := range q.Repeaters(start.Site, per) {
		if !r.IsLoop() {
			continue
		}
		if join := q.Join(start); join == nil || r.Thread != start.Thread() || !r.Loop.Contains(join.Site) {
			return true
		}
	}
	return false
}
