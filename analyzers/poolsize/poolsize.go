// Package poolsize finds pool sizes that do not fit what the tasks wait for.
package poolsize

import (
	_ "embed"
	"fmt"

	"github.com/poolvet/poolvet/analyzers/internal/engine"
	"github.com/poolvet/poolvet/analyzers/internal/model"
	"github.com/poolvet/poolvet/analyzers/internal/report"
)

//go:embed README.md
var page string

// Analyzer reports the rule's findings.
var Analyzer = engine.Advice(page,
	report.EachPool("a size taken from the number of CPUs, for tasks that wait on the network", sizedByCPUs),
	report.EachPool("a size far above the limit on connections", aboveConnections),
)

func sizedByCPUs(p *model.Pool) report.Verdict {
	at, ok := p.Sized()
	if !ok || !p.SizedByCPUs() {
		return report.Clear("its size is not seen to come from the number of CPUs")
	}
	waits := p.AllCallOut()
	if !waits.Yes() {
		return report.Silent(waits)
	}
	return report.Found(report.Fault{
		Pool: p, At: at, Notes: []report.Note{report.Evidence(waits)},
		Message: fmt.Sprintf("%s is sized by the number of CPUs, at least by default, but its tasks wait on the network, so work queues while the CPUs idle; size it by what the other side can take", p.Title()),
	})
}

// farAbove is how many times a connection limit a pool's size must be to count as a mistake.
const farAbove = 4

func aboveConnections(p *model.Pool) report.Verdict {
	at, ok := p.Sized()
	if !ok {
		return report.Inapplicable
	}
	return report.All(p.Connections(), func(c model.Connections) report.Verdict {
		// With several limits in sight, which one the tasks are under is unclear.
		if p.Limit.N < farAbove*c.Most {
			return report.Clear("its size is not known to be far above every such limit")
		}
		if a := c.UsedByAll(); !a.Yes() {
			return report.Silent(a)
		}
		return report.Found(report.Fault{
			Pool: p, At: at, Notes: []report.Note{report.Notef(c.Set.Place(), "the connections are limited here")},
			Message: fmt.Sprintf("%s runs %d tasks that share %d connections, so most only wait for one while their deadlines run; size it by the connections", p.Title(), p.Limit.N, c.N),
		})
	})
}
