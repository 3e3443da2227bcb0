// Package poolsize finds pool sizes that do not fit what the tasks wait for.
package poolsize

import (
	_ "embed"
	"fmt"
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/engine"
	"github.com/poolvet/poolvet/analyzers/internal/flow"
	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/model"
	"github.com/poolvet/poolvet/analyzers/internal/report"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

//go:embed README.md
var page string

// Analyzer reports the rule's findings.
var Analyzer = engine.Advice(page, report.Whole("poolsize", find))

// farAbove is how many times a connection limit a pool's size must be to count as a mistake.
const farAbove = 4

func find(m *model.Model) (faults []report.Fault) {
	for _, p := range m.Pools {
		at := p.Made()
		for _, e := range p.Object.Events {
			if e.Verb == knowledge.Configure && len(e.Row.Sets) > 0 && e.Row.Sets[0].Key == knowledge.Limit {
				at = e.Site
			}
		}
		if at.Frame == nil || len(p.Submits) == 0 {
			continue
		}
		if use := everyTask(m, p, summary.CallsOut|summary.Queries); use != nil && p.Size().Marks&flow.CPUs != 0 {
			faults = append(faults, report.Fault{
				Pool: p, At: at, Notes: []report.Note{report.Notef(use.Place(), "a task waits here")},
				Message: fmt.Sprintf("%s is sized by the number of CPUs, but its tasks wait on the network, so work queues while the CPUs idle; size it by what the other side can take", p.Name()),
			})
		}
		for _, database := range []bool{true, false} {
			caps := slices.DeleteFunc(slices.Clone(m.ConnCaps), func(c flow.ConnCap) bool { return c.Database != database })
			trait := summary.CallsOut
			if database {
				trait = summary.Queries
			}
			// With several limits in sight, which one the tasks are under is unclear.
			if len(caps) == 0 || slices.ContainsFunc(caps, func(c flow.ConnCap) bool { return p.Limit.N < farAbove*c.N }) || everyTask(m, p, trait) == nil {
				continue
			}
			faults = append(faults, report.Fault{
				Pool: p, At: at, Notes: []report.Note{report.Notef(caps[0].Site.Place(), "the connections are limited here")},
				Message: fmt.Sprintf("%s runs %d tasks that share %d connections, so most only wait for one while their deadlines run; size it by the connections", p.Name(), p.Limit.N, caps[0].N),
			})
		}
	}
	return faults
}

// everyTask returns a call with one of the traits if each of the pool's tasks makes one.
func everyTask(m *model.Model, p *model.Pool, traits summary.Traits) (use *flow.Event) {
	for _, s := range p.Submits {
		if use = model.FirstUse(m.Tenure(s), traits); use == nil {
			break
		}
	}
	return use
}
