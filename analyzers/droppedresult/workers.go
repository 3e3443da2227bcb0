package droppedresult

import (
	"fmt"

	"github.com/poolvet/poolvet/analyzers/internal/model"
	"github.com/poolvet/poolvet/analyzers/internal/query"
	"github.com/poolvet/poolvet/analyzers/internal/report"
)

// discardedByWorkers finds workers that drop their jobs' errors while the function that joins them returns nil.
func discardedByWorkers(p *model.Pool) report.Verdict {
	batch, ok := p.Batch()
	if !ok {
		return report.Inapplicable
	}
	success := batch.Succeeds()
	if !success.Yes() {
		return report.Silent(success)
	}
	return report.First(model.FailingWork(p.Workers[0]), func(call model.Site) report.Verdict {
		news := model.LearnsOfJobError(call)
		if news.Unknown() || news.Reaches > query.Log {
			return report.Silent(news.Answer) // a log does not reach the caller
		}
		if a := batch.IsService(); a.Yes() {
			return ofAService.Excuses(a)
		}
		verb := "discard"
		if news.Reaches == query.Log {
			verb = "only log"
		}
		return report.Found(report.Fault{
			Pool: p, At: call, Structural: batch.IsBeside(call), Notes: []report.Note{report.Evidence(success)},
			Message: fmt.Sprintf("the workers of %s %s the error of %s, so %s reports success however many jobs fail; collect the errors and return them",
				p.Title(), verb, model.CallText(call), report.FuncName(batch.Func)),
		})
	})
}

// readEarly finds a variable that tasks put their errors in, and that is read only while they still run.
func readEarly(s *model.Submit) report.Verdict {
	return report.All(s.ErrorVariables(), func(v model.ErrorVariable) report.Verdict {
		early, join := v.ReadEarly()
		if !early.Yes() {
			return report.Silent(early)
		}
		return report.Found(report.Fault{
			Pool: s.Pool, At: early.Event.Site, Notes: []report.Note{report.Notef(join.Place(), "the tasks end only here")},
			Message: fmt.Sprintf("%s is read only before the tasks of %s are joined, so later errors are lost; read it after the wait", v.Name(), s.Pool.Title()),
		})
	})
}

// overwritten finds "err = work()" in a task, where err is the submitter's.
func overwritten(s *model.Submit) report.Verdict {
	return report.First(s.ErrorVariables(), func(v model.ErrorVariable) report.Verdict {
		if a := v.Overwritten(); !a.Yes() {
			return report.Silent(a)
		}
		return report.Found(report.Fault{Pool: s.Pool, At: v.Assignment(), Message: fmt.Sprintf(
			"the tasks of %s all assign to one %s, so a success can overwrite another task's failure; declare it in the task", s.Pool.Title(), v.Name())})
	})
}
