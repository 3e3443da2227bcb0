package analyzers_test

import (
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/poolvet/poolvet/analyzers/internal/fixtures"
)

// TestModules runs every rule on the fixtures that need other dependencies, or other versions, than the rest.
func TestModules(t *testing.T) {
	for _, name := range []string{"services", "older/pond21", "older/pond25"} {
		t.Run(name, func(t *testing.T) { analysistest.Run(t, fixtures.Module(t, name), everyRule, "./...") })
	}
}
