// Package report is the last stage: it places a rule's fault in the package
// being checked, and applies the //poolvet:ignore comments.
package report

import (
	"go/token"

	"golang.org/x/tools/go/analysis"
)

// Self names the findings that are about poolvet's own run, not about a pool.
const Self = "poolvet"

// A Finding is one fault, placed in the package that was checked.
type Finding struct {
	Rule     string
	Pos, End token.Pos
	Message  string // one line, without the rule's name
	Func     string // the enclosing declaration, such as "Server.upload"; empty at package level
	Subject  string // the pool as the source spells it; unchanged when code moves
	Trail    []Step
	Fix      *analysis.SuggestedFix // edits only the file of Pos

	// Incomplete marks a finding of rule Self which says that some code was not analysed.
	Incomplete bool
}

// A Step is one place on the way from cause to harm. It may lie in another package.
type Step struct {
	Position token.Position
	Message  string
}
