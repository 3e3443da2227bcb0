// Package goroutineleak finds lone goroutines that can be left waiting for ever.
package goroutineleak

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
var Analyzer = engine.Advice(page, report.EachHarm("a lone goroutine that waits for ever", stuck))

func stuck(h *model.Harm) report.Verdict {
	if h.CallerStuck || h.Many {
		return report.Inapplicable // deadlock and poolleak report those
	}
	if a := h.Outlived(); !a.Yes() {
		return report.Silent(a)
	}
	switch h.Kind {
	case explore.ReaderLeft, explore.WorkersLeft, explore.ReadLate:
		return report.Shown(h, "a goroutine of %s blocks for ever sending on %s once its reader has left; give the channel room for every send", h.Owner(), h.Subject())
	case explore.NeverClosed, explore.NeverSent:
		return report.Shown(h, "a goroutine of %s waits for ever on %s; close it on every path, once nothing sends on it", h.Owner(), h.Subject())
	}
	return report.Inapplicable
}
