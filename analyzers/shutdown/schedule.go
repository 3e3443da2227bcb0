package shutdown

import (
	"github.com/poolvet/poolvet/analyzers/internal/explore"
	"github.com/poolvet/poolvet/analyzers/internal/model"
	"github.com/poolvet/poolvet/analyzers/internal/report"
)

// closedEarly finds a schedule in which a channel is used after it was closed.
func closedEarly(h *model.Harm) report.Verdict {
	switch h.Kind {
	case explore.SendOnClosed:
		return report.Shown(h, "%s is closed here while %s can still send on it, which panics; wait for every sender before closing it", h.Subject(), h.Who())
	case explore.ClosedTwice:
		return report.Shown(h, "%s can be closed here a second time, which panics; let one goroutine close it, or use sync.Once", h.Subject())
	}
	return report.Inapplicable
}
