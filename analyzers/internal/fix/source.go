// Package fix writes the suggested fixes. A rule proposes a [Repair], and this package
// makes a fix of it only if it can show that the fix skips no effect and adds no wait that can block.
//
// The proofs read the syntax of one package, since summaries leave out whatever has
// nothing to do with pools. They work from lists of what is allowed: code that is
// out of sight, or that no list names, may do anything.
package fix

import (
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/inspector"
)

// Source is the package in which repairs are made.
type Source struct {
	Fset  *token.FileSet
	Files []*ast.File
	Pkg   *types.Package
	Info  *types.Info

	syntax *inspector.Inspector
	index
	conducts map[cursor]conduct             // of functions, and of waiting for a mutex, by its declaration
	claims   map[claim]token.Pos            // the names that fixes declare, and for which operation
	edits    map[cursor][]analysis.TextEdit // that fixes make, by top-level declaration
}

// Suggest returns the fix, or nil if it is not shown to be safe. The repair must lie in this package.
// The fixes of one Source can be applied together, or any of them alone.
func (src *Source) Suggest(r Repair) *analysis.SuggestedFix {
	if r.write == nil {
		return nil
	}
	if src.syntax == nil {
		src.syntax = inspector.New(src.Files)
		src.index = src.newIndex()
		src.conducts, src.claims, src.edits = map[cursor]conduct{}, map[claim]token.Pos{}, map[cursor][]analysis.TextEdit{}
	}
	at, ok := src.locate(r.At.Pos.Local())
	if !ok {
		return nil
	}
	if fix := r.write(at); fix != nil && at.reserve(fix.TextEdits) {
		return fix
	}
	return nil
}
