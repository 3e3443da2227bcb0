// Package poolleak finds pools that are made again and again and not released.
package poolleak

import (
	"cmp"
	_ "embed"
	"fmt"
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/engine"
	"github.com/poolvet/poolvet/analyzers/internal/fix"
	"github.com/poolvet/poolvet/analyzers/internal/flow"
	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/model"
	"github.com/poolvet/poolvet/analyzers/internal/report"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

//go:embed README.md
var page string

// Analyzer reports the rule's findings.
var Analyzer = engine.Default(page, report.Whole("poolleak", find))

func find(m *model.Model) (faults []report.Fault) {
	for _, p := range m.Pools {
		switch {
		case p.Kind == model.Library && leftBehind(p) != "":
			faults = append(faults, unreleased(m, p)...)
		case p.Kind == model.Queue || p.Kind == model.List:
			faults = append(faults, undismissed(m, p)...)
		}
		faults = append(faults, report.Structural(stranded(m, p))...)
	}
	return faults
}

// leftBehind says what a library's pool leaks if it is never stopped.
func leftBehind(p *model.Pool) string {
	if p.Parent != nil && p.Parent.Object.Owner() == nil {
		return p.Library.SubpoolLeaks
	}
	return p.Library.Leaks
}

// perWhat says how often a site runs, or "" if it runs only once or that is unclear.
func perWhat(site flow.Site) string {
	if site.Frame == nil || site.RunsOnce() {
		return ""
	}
	for at := site; ; at = at.Thread().Origin {
		for loop := range at.Loops() {
			if loop.Repeats >= knowledge.Channel {
				return "turn of the loop"
			}
		}
		switch t := at.Thread(); {
		case t.Kind == flow.Serving:
			return "request"
		case t.Kind == flow.Task && (t.Taker != nil || t.Origin.InLoop()):
			return "task"
		case t.Kind == flow.Caller && !model.RunsForGood(t):
			return "call"
		case t.Origin.Frame == nil || t.Kind == flow.Callback && t.Start == nil:
			return ""
		}
	}
}

// A leak is something that a pool starts, and the events that end it.
type leak struct {
	what    string
	starts  []flow.Site
	settles func(*flow.Event) bool
	wayOut  string
}

func unreleased(m *model.Model, p *model.Pool) []report.Fault {
	if lifetime := p.Object.Settings[knowledge.Lifetime]; p.Library.EndsWithContext && len(lifetime.Objects) > 0 && !lifetime.Objects[0].NeverEnds() || p.Made().Frame == nil {
		return nil
	}
	method := cmp.Or(p.Library.Drain, p.Library.Free)
	l := leak{what: leftBehind(p), starts: []flow.Site{p.Made()}, settles: p.IsStoppedBy, wayOut: "stop it"}
	if method != "" {
		l.wayOut = "call " + method
	}
	if p.Library.LazyStart {
		l.starts = nil
		for _, s := range p.Submits {
			l.starts = append(l.starts, s.Site)
		}
	}
	faults := l.find(m, p)
	if len(faults) > 0 {
		faults[0].Repair = fix.DeferRelease(p)
	}
	return faults
}

func undismissed(m *model.Model, p *model.Pool) []report.Fault {
	for _, worker := range p.Workers {
		exits := model.ExitsOf(worker)
		if exits.ByItself || worker.Thread().Start == nil {
			continue
		}
		l := leak{
			what: "its workers", starts: []flow.Site{worker.Thread().Origin}, wayOut: "stop its workers",
			settles: func(e *flow.Event) bool { return exits.Dismisses(p, e) },
		}
		if faults := append(l.find(m, p), hiredAgain(m, p, worker, l)...); len(faults) > 0 {
			return faults[:1]
		}
	}
	return nil
}

func (l leak) find(m *model.Model, p *model.Pool) []report.Fault {
	made := p.Made()
	per := perWhat(made)
	if owner := p.Object.Owner(); per == "" && owner != nil && !made.RunsOnce() {
		for loop := range made.Loops() {
			if len(p.Stops) == 0 && (loop.Site.Frame == owner || !loop.Site.Frame.Under(owner)) && !p.Object.Several {
				per = "turn of the loop"
			}
		}
	}
	if per == "" || per == "call" && p.Consumes() || len(l.starts) == 0 {
		return nil
	}
	share := ""
	if per == "request" {
		share = ", or share one pool if the limit is meant to hold across requests"
	}
	for _, start := range l.starts {
		if exit, ok := model.Abandons(p.Object, start, nil, l.settles, nil); ok {
			at, _ := made.In(exit.Frame)
			return []report.Fault{{
				Pool: p, At: at, Notes: []report.Note{report.Notef(exit.Place(), "this return leaves it running")},
				Message: fmt.Sprintf("%s is made for each %s and not always released, which leaks %s; %s on every path%s", nameAt(p, at), per, l.what, l.wayOut, share),
			}}
		}
	}
	closer, owner := p.Object.Closer(m.Program)
	if owner == nil || p.Object.Owner() != nil || per == "call" || p.Object.Escaped || isCached(made) {
		return nil
	}
	if slices.ContainsFunc(m.Threads, func(t *flow.Thread) bool {
		return slices.ContainsFunc(t.Events, func(e *flow.Event) bool { return l.settles(e) || model.IsUnseen(e) && t.Origin == owner.Made })
	}) {
		return nil
	}
	return []report.Fault{{Pool: p, At: made, Message: fmt.Sprintf(
		"%s is made for each %s, and %s does not release it, which leaks %s; %s there", p.Name(), per, report.FuncName(closer), l.what, l.wayOut)}}
}

// isCached reports whether the site runs only when some shared variable is still unset.
func isCached(site flow.Site) bool {
	for at := range site.Stack() {
		for cond := range at.Branches() {
			if cond.Marks&flow.Flag != 0 {
				return true
			}
		}
	}
	return false
}

func nameAt(p *model.Pool, at flow.Site) string {
	if at != p.Made() && at.Instr().Name != "" {
		return "the pool of " + summary.Last(at.Instr().Name)
	}
	return p.Name()
}

// hiredAgain finds workers that are started again and again on a queue that outlives them all.
func hiredAgain(m *model.Model, p *model.Pool, worker *flow.Taker, l leak) []report.Fault {
	start := worker.Thread().Start
	if start.RunsOnce() || start.Verb != knowledge.Spawn {
		return nil
	}
	t, per := start.Thread(), ""
	events := t.Events
	if t.Kind == flow.Serving && p.Made().Thread() != t {
		per = "request"
	}
	several := false // one at a time is how a supervisor replaces them
	for loop := range start.Loops() {
		several = several || loop.Repeats <= knowledge.Collection
		if several && loop.Repeats >= knowledge.Channel && !loop.Contains(p.Made()) && per == "" {
			per, events = "turn of the loop", slices.Collect(loop.Events())
		}
	}
	if per == "" || isRationed(m, start) || slices.ContainsFunc(events, func(e *flow.Event) bool { return e.Leads(l.settles) || model.IsUnseen(e) }) {
		return nil
	}
	if _, hired := p.Hiring(); !hired {
		return nil
	}
	return []report.Fault{{Pool: p, At: start.Site, Message: fmt.Sprintf(
		"more workers are started on %s for each %s and none ever leaves, which leaks goroutines and raises the limit; start them once", p.Name(), per)}}
}

// isRationed reports whether shared state or a permit decides that the goroutine starts.
func isRationed(m *model.Model, start *flow.Event) bool {
	return model.Guarded(start.Site) || slices.ContainsFunc(start.Thread().Events[:start.Seq], func(e *flow.Event) bool {
		return e.Verb == knowledge.Atomic || m.TakesPermit(e)
	})
}
