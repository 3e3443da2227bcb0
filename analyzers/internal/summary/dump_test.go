package summary_test

import (
	"strings"
	"testing"

	"github.com/poolvet/poolvet/analyzers/internal/summary/summarytest"
)

// TestRecords compares the records of each archive in testdata with those beside its source.
func TestRecords(t *testing.T) {
	summarytest.Golden(t, func(_ *testing.T, p *summarytest.Package) string {
		var records []string
		for _, fn := range p.Funcs {
			records = append(records, fn.String())
		}
		return strings.Join(records, "\n")
	})
}
