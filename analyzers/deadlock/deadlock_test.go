package deadlock_test

import (
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/poolvet/poolvet/analyzers/deadlock"
	"github.com/poolvet/poolvet/analyzers/internal/fixtures"
)

func Test(t *testing.T) {
	analysistest.Run(t, fixtures.Dir(t), deadlock.Analyzer, "./rules/deadlock/...")
}
