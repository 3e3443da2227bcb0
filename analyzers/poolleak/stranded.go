package poolleak

import (
	"fmt"

	"github.com/poolvet/poolvet/analyzers/internal/model"
	"github.com/poolvet/poolvet/analyzers/internal/report"
)

func stranded(m *model.Model) (faults []report.Fault) {
	for _, p := range m.Pools {
		for _, s := range p.Stranded() {
			fault := report.Fault{Pool: p, At: s.Send.Site, Event: s.Send, Cause: [1]*model.Pool{p}, Message: fmt.Sprintf(
				"the goroutine that feeds %s blocks for ever once the workers have left early, which leaks it; select on a cancellation when sending", p.Name())}
			if !s.Feeder {
				fault.Notes = []report.Note{report.Notef(s.Reader, "its reader leaves here")}
				fault.Message = fmt.Sprintf("tasks of %s block for ever sending on %s once its reader has left, which leaks the workers and whoever waits for them; buffer it for every task, or select on a cancellation",
					p.Name(), s.Send.Text())
			}
			faults = append(faults, fault)
		}
	}
	return faults
}
