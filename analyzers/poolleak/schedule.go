package poolleak

import (
	"github.com/poolvet/poolvet/analyzers/internal/explore"
	"github.com/poolvet/poolvet/analyzers/internal/model"
	"github.com/poolvet/poolvet/analyzers/internal/report"
)

// stuck finds a function that returns and leaves its workers, tasks or feeder waiting.
func stuck(h *model.Harm) report.Verdict {
	if h.CallerStuck || !h.Many {
		return report.Inapplicable // deadlock and goroutineleak report those
	}
	if a := h.Outlived(); !a.Yes() {
		return report.Silent(a)
	}
	ch := h.Subject()
	switch h.Kind {
	case explore.ReaderLeft, explore.ReadLate:
		return report.Shown(h, "%s blocks for ever sending on %s once %s has returned, which leaks it and all that wait for it; "+
			"give %s room for every send, or select on a context that %s cancels when it returns", h.Who(), ch, h.Owner(), ch, h.Owner())
	case explore.WorkersLeft:
		return report.Shown(h, "%s blocks for ever sending on %s once the goroutines that read it have returned early, which leaks it; "+
			"select on a context that %s cancels when it returns", h.Who(), ch, h.Owner())
	case explore.NeverClosed:
		return report.Shown(h, "this return leaves %s waiting on %s for ever, which leaks it; close %s on every path, once nothing sends on it", h.Who(), ch, ch)
	case explore.NeverSent:
		return report.Shown(h, "%s is left waiting on %s for ever once %s has returned, which leaks it; tell it to stop on every path, with defer", h.Who(), ch, h.Owner())
	}
	return report.Inapplicable
}
