package model

import (
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/flow"
	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/query"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

// RunsWhenRefused answers whether the submitter does the work itself when the pool refuses it.
func (s *Submit) RunsWhenRefused() query.Answer {
	if a := s.Refusable(); !a.Yes() {
		return a
	}
	if at := s.inlineCall(s.Refusal().fork.OnRefusal()); at.Frame != nil {
		return query.Yes("the refused task runs here").At(at.Place())
	}
	return query.No("the submitter does not run a task that is refused")
}

// inlineCall returns the call among the blocks that does what the pool would have done.
func (s *Submit) inlineCall(blocks []query.Block) flow.Site {
	for _, fn := range s.taskFunctions() {
		for _, call := range fn.Calls {
			if call.Thread() != s.Thread() {
				continue
			}
			for at := range call.Stack() {
				if slices.Contains(blocks, query.Block{Frame: at.Frame, Index: at.Block()}) {
					return call
				}
				if !s.model.reached(at, at.Frame).Yes() {
					break
				}
			}
		}
	}
	made := map[string]flow.Site{}
	for _, b := range blocks {
		for _, at := range callsIn(b.Frame, func(i int32) bool { return i == b.Index }) {
			made[target(at)] = at
		}
	}
	delete(made, "")
	for _, work := range s.ways() {
		if len(work) > 0 && !slices.ContainsFunc(work, func(name string) bool { return made[name].Frame == nil }) {
			return made[work[0]]
		}
	}
	return flow.Site{}
}

// taskFunctions returns the function that was submitted, and those that it wraps.
func (s *Submit) taskFunctions() []*flow.Object {
	fns := functionsIn(s.Arg)
	if len(fns) > 1 && s.Arg.Only() != nil {
		return nil // a job with a callback for its result or its refusal
	}
	for i := 0; i < len(fns) && i < 4; i++ {
		if inner := fns[i].Wrapped(); inner != nil {
			fns = append(fns, inner)
		}
	}
	return fns
}

// ways returns the sets of calls, each of which amounts to running the task.
func (s *Submit) ways() (ways [][]string) {
	targets := func(calls []flow.Site) (names []string) {
		for _, at := range calls {
			if at.Instr().Mods&summary.Foreign == 0 && !slices.ContainsFunc(at.Events(), query.Is(knowledge.Done, knowledge.Release)) {
				names = append(names, target(at))
			}
		}
		return names
	}
	fns := functionsIn(s.Arg)
	if s.Pool.Object.Handle != nil {
		fns = append(fns, functionsIn(s.Pool.Object.Settings[knowledge.Function])...)
	}
	for _, fn := range fns {
		if fn.Func != nil {
			ways = append(ways, []string{fn.Func.Name})
		}
	}
	for _, worker := range s.Pool.Workers {
		ways = append(ways, targets(workOf(worker)))
	}
	for _, t := range s.tasks() {
		if body := t.Body(); body != nil && t.Taker == nil {
			ways = append(ways, targets(callsIn(body, func(int32) bool { return true })))
		}
	}
	return ways
}

// target names what a call calls: a function, or the field that holds one.
func target(at flow.Site) string {
	in := at.Instr()
	if in.Mods&summary.Dynamic == 0 {
		return in.Name
	}
	if load := at.Frame.Definition(in.Args[0]); load != nil && load.Op == summary.Load {
		if field := at.Frame.Definition(load.Args[0]); field != nil && field.Op == summary.Field {
			return "." + field.Name
		}
	}
	if fn := at.Frame.Value(in.Args[0]).Only(); fn != nil {
		return fn.Identity()
	}
	return ""
}
