package nogo_test

import (
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/poolvet/poolvet/analyzers/nogo"
)

// The fixture is in no module, as under nogo. It has one fault, and a size that poolsize would advise against.
func TestFaultsButNoAdvice(t *testing.T) {
	analysistest.Run(t, analysistest.TestData(), nogo.Analyzer, "crawl")
}
