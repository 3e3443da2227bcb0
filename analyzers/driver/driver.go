// Package driver lets the poolvet command run the analysis on packages that it
// loaded itself. It exists for this module's commands and may change in any
// release; other tools should use the analyzers.
package driver

import (
	_ "github.com/poolvet/poolvet/analyzers" // links the rules
	"github.com/poolvet/poolvet/analyzers/internal/engine"
	"github.com/poolvet/poolvet/analyzers/internal/report"
)

type (
	Unit      = engine.Unit
	Result    = engine.Result
	Facts     = engine.Facts
	Receipt   = engine.Receipt
	Watch     = engine.Watch
	Role      = engine.Role
	Origin    = engine.Origin
	Rule      = engine.Rule
	Finding   = report.Finding
	Step      = report.Step
	Ignore    = report.Ignore
	Pool      = report.Pool
	Submitter = report.Submitter
	Stop      = report.Stop

	Explanation = report.Explanation
	Exploration = report.Exploration
)

const (
	Opaque   = engine.Opaque
	Library  = engine.Library
	Own      = engine.Own
	Self     = report.Self
	AllRules = report.AllRules

	Cleared   = report.Cleared
	LostSight = report.LostSight
	Excused   = report.Excused
	Faulty    = report.Faulty
)

// Check analyses one package. It never panics, and may run concurrently.
func Check(u *Unit) *Result { return engine.Check(u) }

// StartWatch makes the unit note what a check reads of its imports' facts.
func StartWatch(u *Unit) *Watch { return engine.StartWatch(u) }

// RoleOf says how much of a package Check needs.
func RoleOf(o Origin, sources func() [][]byte) Role { return engine.RoleOf(o, sources) }

// Rules returns every rule, by name.
func Rules() []*Rule { return engine.Rules() }

// SetTargeted says that the packages which the analyzers are given were asked
// for by name, and are to be checked even if they are not the user's own.
func SetTargeted() { engine.Targeted = true }
