package goroutineleak_test

import (
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/poolvet/poolvet/analyzers/goroutineleak"
	"github.com/poolvet/poolvet/analyzers/internal/fixtures"
)

func Test(t *testing.T) {
	analysistest.Run(t, fixtures.Dir(t), goroutineleak.Analyzer, "./rules/goroutineleak/...")
}
