package flow_test

import (
	"testing"

	"github.com/poolvet/poolvet/analyzers/internal/flow"
	"github.com/poolvet/poolvet/analyzers/internal/summary/summarytest"
)

// TestTraces runs the program of each archive in testdata, and compares its trace with the one beside it.
func TestTraces(t *testing.T) {
	summarytest.Golden(t, func(t *testing.T, p *summarytest.Package) string {
		trace := flow.Run(p, p.Own, p.Funcs)
		if len(trace.Failures) > 0 {
			t.Fatal(trace.Failures)
		}
		return trace.String()
	})
}
