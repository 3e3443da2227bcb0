package slotleak

import (
	"github.com/poolvet/poolvet/analyzers/internal/explore"
	"github.com/poolvet/poolvet/analyzers/internal/model"
	"github.com/poolvet/poolvet/analyzers/internal/report"
)

// unbalanced finds a schedule in which a count or a permit is not given back, or is given back too often.
func unbalanced(h *model.Harm) report.Verdict {
	if !h.CallerStuck && !h.Kind.Panics() {
		if a := h.Outlived(); !a.Yes() {
			return report.Silent(a)
		}
	}
	switch h.Kind {
	case explore.LostCount:
		return report.Shown(h, "the count of %s stays up on some path, so %s waits for ever; call Done on every path after the Add, also where the goroutine or task does not start", h.Subject(), h.Who())
	case explore.LostPermit:
		return report.Shown(h, "a permit of %s is not returned on some path, so %s waits for one for ever; defer the release as soon as the permit is held", h.Subject(), h.Who())
	case explore.NegativeCount:
		return report.Shown(h, "the count of %s can go below zero here, which panics; call Done once for each Add, and Add before the goroutine starts", h.Subject())
	case explore.ExtraRelease:
		return report.Shown(h, "a permit of %s can be released here without being held, which panics; release only after an acquire that succeeded", h.Subject())
	}
	return report.Inapplicable
}
