// Package analyzers lists poolvet's rules, for any driver of go/analysis.
package analyzers

import (
	"golang.org/x/tools/go/analysis"

	"github.com/poolvet/poolvet/analyzers/blockingsubmit"
	"github.com/poolvet/poolvet/analyzers/callerruns"
	"github.com/poolvet/poolvet/analyzers/deadlock"
	"github.com/poolvet/poolvet/analyzers/droppedresult"
	"github.com/poolvet/poolvet/analyzers/goroutineleak"
	"github.com/poolvet/poolvet/analyzers/internal/engine"
	"github.com/poolvet/poolvet/analyzers/losttrace"
	"github.com/poolvet/poolvet/analyzers/nestedsubmit"
	"github.com/poolvet/poolvet/analyzers/poolleak"
	"github.com/poolvet/poolvet/analyzers/poolsize"
	"github.com/poolvet/poolvet/analyzers/sharedpool"
	"github.com/poolvet/poolvet/analyzers/shutdown"
	"github.com/poolvet/poolvet/analyzers/slotleak"
	"github.com/poolvet/poolvet/analyzers/taskcontext"
	"github.com/poolvet/poolvet/analyzers/unboundedqueue"
)

// All holds every rule, advice included, and the analyzer "poolvet", which
// reports malformed comments and code that could not be analysed.
var All = []*analysis.Analyzer{
	blockingsubmit.Analyzer,
	callerruns.Analyzer,
	deadlock.Analyzer,
	droppedresult.Analyzer,
	goroutineleak.Analyzer,
	losttrace.Analyzer,
	nestedsubmit.Analyzer,
	poolleak.Analyzer,
	poolsize.Analyzer,
	sharedpool.Analyzer,
	shutdown.Analyzer,
	slotleak.Analyzer,
	taskcontext.Analyzer,
	unboundedqueue.Analyzer,
	engine.Self,
}

// Combined returns a single analyzer, "poolvet", for the enabled rules. It gives
// the trail in the message, for hosts that make an issue of each related place.
func Combined(enabled func(rule string) bool) *analysis.Analyzer { return engine.Combined(enabled) }
