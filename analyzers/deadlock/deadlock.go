// Package deadlock finds functions that can wait for their own goroutines for ever.
package deadlock

import (
	_ "embed"

	"github.com/poolvet/poolvet/analyzers/internal/engine"
	"github.com/poolvet/poolvet/analyzers/internal/explore"
	"github.com/poolvet/poolvet/analyzers/internal/model"
	"github.com/poolvet/poolvet/analyzers/internal/report"
)

//go:embed README.md
var page string

// Analyzer reports the rule's findings.
var Analyzer = engine.Default(page, report.EachHarm("a caller that blocks for ever", hangs))

func hangs(h *model.Harm) report.Verdict {
	if !h.CallerStuck {
		return report.Inapplicable // a leak, or a panic
	}
	hang, ch := "blocks for ever", h.Subject()
	if h.UntilCancelled {
		hang = "blocks until its context ends"
	}
	switch h.Kind {
	case explore.WorkersLeft:
		return report.Shown(h, "%s %s if the goroutines that read %s return early while there is more to send; "+
			"make this send select on a context that they cancel when they return, or let them go on reading", h.Owner(), hang, ch)
	case explore.ReadLate:
		return report.Shown(h, "%s %s when this send on %s has to wait, since the reader is itself waiting; "+
			"read %s on a goroutine that waits for nothing else, or give it room for every send", h.Owner(), hang, ch, ch)
	case explore.NeverClosed:
		return report.Shown(h, "%s %s on a path that does not close %s, for which %s waits; defer the close in the function that sends", h.Owner(), hang, ch, h.Who())
	case explore.NeverSent:
		return report.Shown(h, "%s %s on a path that sends too little on %s; send on every path, or close %s once the senders are done", h.Owner(), hang, ch, ch)
	case explore.NoWorkers:
		return report.Shown(h, "%s %s at %s when this size comes to 0; take at least 1, with max", h.Owner(), hang, ch)
	}
	return report.Inapplicable // the rules about counts, permits and nesting report the rest
}
