// Package fix writes the suggested fixes. A rule says which repair it has in
// mind; this package looks at the syntax, and declines unless the repair is plainly right there.
package fix

import (
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/inspector"
)

type Kind uint8

const (
	None Kind = iota
	DeferDrain
	CheckAcquire
)

type Request struct {
	Kind   Kind
	Method string
	Others []token.Pos
}

// Source is the package in which repairs are made.
type Source struct {
	Fset  *token.FileSet
	Files []*ast.File
	Pkg   *types.Package
	Info  *types.Info

	syntax *inspector.Inspector
	claims map[claim]token.Pos            // the names that fixes declare, and for which operation
	edits  map[cursor][]analysis.TextEdit // that fixes make, by top-level declaration
}

// Suggest returns the fix, or nil if none is plainly right.
// The fixes of one Source can be applied together, or any of them alone.
func (src *Source) Suggest(r Repair) *analysis.SuggestedFix {
	if r.write == nil {
		return nil
	}
	if src.syntax == nil {
		src.syntax, src.claims, src.edits = inspector.New(src.Files), map[claim]token.Pos{}, map[cursor][]analysis.TextEdit{}
	}
	at, ok := src.locate(r.At.Pos.Local())
	if !ok || at.jumps() {
		return nil
	}
	if fix := r.write(at); fix != nil && at.reserve(fix.TextEdits) {
		return fix
	}
	return nil
}
