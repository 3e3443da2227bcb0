package nestedsubmit

import (
	"github.com/poolvet/poolvet/analyzers/internal/explore"
	"github.com/poolvet/poolvet/analyzers/internal/model"
	"github.com/poolvet/poolvet/analyzers/internal/report"
)

// waitsForItself finds a schedule in which every worker waits for room that only a worker can make.
func waitsForItself(h *model.Harm) report.Verdict {
	if !h.Is(explore.OwnPool) {
		return report.Inapplicable
	}
	return report.Shown(h, "%s blocks on its own pool %s, which deadlocks once every one does so; do the work inline, or hand it over without blocking", h.Who(), h.Subject())
}
