package fix

import (
	"go/ast"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
)

// deferPermit replaces the releases with one that is deferred as soon as the permit is held.
//
// Nobody else returns the permit, since each release is written after an acquire of its own.
// The permit is now kept until the return, so all that comes after a release must finish by itself.
func deferPermit(s spot) *analysis.SuggestedFix {
	held, succeeds := s.succeededAfter()
	g, ok := s.semaphore()
	if !ok || !succeeds || len(s.loops()) > 0 || !s.laterDefersFinish() {
		return nil
	}
	isPaired := func(free spot) bool { return slices.ContainsFunc(g.takes, free.undoes) }
	if !all(g.frees, isPaired) || !all(g.takes, func(take spot) bool { return take == s || take.decl != s.decl }) {
		return nil
	}
	var edits []analysis.TextEdit
	var release string
	for _, free := range g.frees {
		if free.decl != s.decl {
			continue
		}
		if free.fn != s.fn || !s.stmt.Parent().Contains(free.stmt) || !free.canBeDeferredAfter(held) {
			return nil
		}
		if release = s.text(free.op.Node()); !is[*ast.CallExpr](free.op) {
			release = "func() { " + release + " }()"
		}
		edits = append(edits, s.remove(free.stmt, free.stmt.Node().Pos(), free.stmt.Node().End()))
	}
	if len(edits) == 0 {
		return nil
	}
	return suggest("Defer the release of the permit", append(edits, s.insertAfter(held, "defer "+release))...)
}

// canBeDeferredAfter reports whether the release does the same if it is evaluated after the statement and runs at the return.
func (s spot) canBeDeferredAfter(held cursor) bool {
	pos, stmt := held.Node().End(), s.stmt.Node()
	_, hasPrevious := s.stmt.PrevSibling()
	next, hasNext := s.stmt.NextSibling()
	if !hasPrevious && !hasNext || stmt.Pos() < pos || len(s.comments(stmt.Pos(), stmt.End())) > 0 {
		return false // alone in a block, it is conditional on purpose
	}
	changes := has(s.op, func(_ cursor, id *ast.Ident) bool { return s.changesAfter(s.root(id), pos) })
	if changes || s.conductOf(slices.Collect(s.op.Children())...) > computes || !s.canMove(s.op, pos) {
		return false
	}
	if is[*ast.DeferStmt](s.stmt) {
		return s.op.Parent() == s.stmt && len(s.loops()) == 0
	}
	if len(s.loops()) > 0 && (!hasNext || !is[*ast.ReturnStmt](next)) {
		return false
	}
	return s.isWholeStatement() && s.conductAfter(s.stmt) <= finishes
}

// laterDefersFinish reports whether what is deferred after the acquire, and so would run with the permit held, finishes.
func (s spot) laterDefersFinish() bool {
	return !has(s.fn, func(deferred cursor, stmt *ast.DeferStmt) bool {
		isRelease := s.row(stmt.Call).Verb == knowledge.Release
		return stmt.Pos() > s.op.Node().Pos() && enclosingFunc(deferred) == s.fn && !isRelease && s.conductOf(deferred) > finishes
	})
}
