// Package nogo offers poolvet to Bazel's nogo, which takes the variable Analyzer of each package that it is given.
package nogo

import (
	"slices"

	"github.com/poolvet/poolvet/analyzers"
	"github.com/poolvet/poolvet/analyzers/internal/engine"
)

// Analyzer runs the default rules. Advice is left out, since nogo fails the build on every finding.
var Analyzer = analyzers.Combined(func(name string) bool {
	return slices.ContainsFunc(engine.Rules(), func(rule *engine.Rule) bool { return rule.Name == name && !rule.Advisory })
})
