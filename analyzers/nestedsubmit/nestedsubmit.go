// Package nestedsubmit finds tasks that block on their own pool.
package nestedsubmit

import (
	_ "embed"
	"fmt"

	"github.com/poolvet/poolvet/analyzers/internal/engine"
	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/model"
	"github.com/poolvet/poolvet/analyzers/internal/query"
	"github.com/poolvet/poolvet/analyzers/internal/report"
)

//go:embed README.md
var page string

// Analyzer reports the rule's findings.
var Analyzer = engine.Default(page,
	report.EachPool("a task that blocks on its own pool", blocksOnItself),
	report.EachHarm("a schedule in which every worker waits for the others", waitsForItself),
)

func blocksOnItself(p *model.Pool) report.Verdict {
	if a := p.IsLimited(); !a.Yes() {
		return report.Silent(a)
	}
	// The schedules take a pool that rejects to do so at once, though it may let some submitters wait first.
	if a := p.IsClear(); a.Yes() && p.WhenFull != knowledge.Rejects {
		return report.Silent(a)
	}
	return report.All(p.Waits(), closesCycle).Or(report.Clear("no task of it waits on a pool"))
}

func closesCycle(w *model.Wait) report.Verdict {
	back, ok := pathBack(w.On, w.From, map[*model.Pool]bool{})
	if !ok {
		return report.Silent(query.No("its tasks wait here on another pool, which does not wait on this one").By(w.Event))
	}
	if !w.Blocks.Yes() {
		return report.Silent(w.Blocks)
	}
	if !w.Exhausts.Yes() {
		return report.Silent(w.Exhausts)
	}
	return report.Found(fault(w, back))
}

// pathBack returns the waits that lead from one pool to another, each of which can hold up its whole pool.
func pathBack(from, to *model.Pool, seen map[*model.Pool]bool) ([]*model.Wait, bool) {
	if from == to {
		return nil, true
	}
	seen[from] = true
	for _, w := range from.Waits() {
		if seen[w.On] || !w.Blocks.Yes() || !w.Exhausts.Yes() {
			continue
		}
		if rest, ok := pathBack(w.On, to, seen); ok {
			return append([]*model.Wait{w}, rest...), true
		}
	}
	return nil, false
}

var how = map[model.WaitKind]string{
	model.ForResult: "waits for work it submitted to",
	model.ForRoom:   "makes a blocking submit to",
	model.ForPermit: "waits for another permit of",
	model.ForAll:    "waits for all tasks of",
}

func fault(w *model.Wait, back []*model.Wait) report.Fault {
	f := report.Fault{Pool: w.From, At: w.Act(), Event: w.Event}
	if w.Holder != nil {
		f.InWrapper = true // the act of an acquire is the acquire itself
		f.Notes = append(f.Notes, report.Notef(w.HeldFrom().Place(), "the permit that is held is taken here"))
	}
	if w.Join != nil {
		f.Notes = append(f.Notes, report.Notef(w.Join.Place(), "the task waits here"))
	}
	switch {
	case len(back) > 0:
		// A cycle is one finding, from whichever pool it is found.
		first := w.From
		for _, step := range back {
			if step.From.Before(first) {
				first = step.From
			}
			f.Notes = append(f.Notes, report.Notef(step.Act().Place(), "a task of %s %s %s", step.From.Title(), how[step.Kind], step.Name()))
		}
		f.Cause = first
		f.Message = fmt.Sprintf("a task of %s %s %s, whose tasks in turn wait for %[1]s, which deadlocks once the pools are full; let work flow one way", w.From.Title(), how[w.Kind], w.Name())
	case w.From.Kind == model.Semaphore:
		f.Message = fmt.Sprintf("a holder of a permit %s %s, which deadlocks once every holder does so; release the permit first", how[w.Kind], w.Name())
	case w.Kind == model.ForAll:
		f.Message = fmt.Sprintf("a task %s its own pool %s, itself included, which never ends; stop the pool from outside", how[w.Kind], w.Name())
	default:
		f.Message = fmt.Sprintf("a task %s its own pool %s, which deadlocks once every worker does so; %s", how[w.Kind], w.Name(), wayOut(w))
	}
	return f
}

func wayOut(w *model.Wait) string {
	switch {
	case !w.From.Library.Lends:
		return "run the work inline or use a second pool"
	case w.IsLibrarys():
		return "pass the task's own context"
	}
	return "wait for its future or group with the task's own context"
}
