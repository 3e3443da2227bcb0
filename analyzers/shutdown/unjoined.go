package shutdown

import (
	"fmt"

	"github.com/poolvet/poolvet/analyzers/internal/model"
	"github.com/poolvet/poolvet/analyzers/internal/report"
)

// closedUnderTasks finds
//
//	defer out.Close()
//	for ... {
//		if err != nil { return err }
//		pool.Go(func() { out.Write(...) })
//	}
//	pool.Wait()
func closedUnderTasks(s *model.Submit) report.Verdict {
	return report.First(s.Closes(), func(t model.Teardown) report.Verdict {
		if a := t.IsOfBatch(); !a.Yes() {
			return report.Silent(a)
		}
		early := t.BeforeJoin(false)
		if !early.Yes() {
			return report.Silent(early)
		}
		return report.Found(report.Fault{
			Pool: s.Pool, At: t.Site, Cause: t.Site, Notes: []report.Note{report.Notef(t.Use.Place(), "a task uses it here"), report.Evidence(early)},
			Message: fmt.Sprintf("%s can run while tasks of %s still use what it closes, so their work fails or is lost; wait for them first, on every path", model.CallText(t.Site), s.Name()),
		})
	})
}

// cancelledUnderTasks finds the same with "defer cancel()" and "return nil".
func cancelledUnderTasks(s *model.Submit) report.Verdict {
	return report.First(s.Cancels(), func(t model.Teardown) report.Verdict {
		if a := t.IsOfBatch(); !a.Yes() {
			return report.Silent(a)
		}
		early := t.BeforeJoin(true)
		if !early.Yes() {
			return report.Silent(early)
		}
		return report.Found(report.Fault{
			Pool: s.Pool, At: t.Site, Cause: t.Site, Notes: []report.Note{report.Notef(t.Use.Place(), "a task uses the context here"), report.Evidence(early)},
			Message: fmt.Sprintf("this cancels tasks of %s that have not been joined, and the function reports success although their work is cut short; wait for them first", s.Name()),
		})
	})
}
