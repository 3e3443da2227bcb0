package analyzers_test

import (
	"slices"
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"
	"golang.org/x/tools/go/packages"

	"github.com/poolvet/poolvet/analyzers"
	"github.com/poolvet/poolvet/analyzers/internal/fixtures"
)

// everyRule leaves out only the advice against a bare send, which is how most fixtures' handlers submit.
var everyRule = analyzers.Combined(func(rule string) bool { return rule != "blockingsubmit" })

// TestFixtures runs every rule on the fixtures that are not one rule's own.
// They are loaded together because type-checking what they import takes most of the time.
func TestFixtures(t *testing.T) {
	results := analysistest.Run(t, fixtures.Dir(t), everyRule,
		"./rules/quiet/...", "./libraries/...", "./frameworks/...", "./language/...", "./comments/...")

	var loaded []*packages.Package
	for _, result := range results {
		loaded = append(loaded, result.Action.Package)
	}
	t.Run("every library row is called", func(t *testing.T) { checkRows(t, slices.Clone(loaded)) })
	t.Run("every library call has a row or a reason", func(t *testing.T) { checkAPIs(t, loaded) })
}
