package fix

import (
	"go/ast"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/edge"
)

// acquireFirst moves the acquire that opens a goroutine to before its count:
//
//	if err := sem.Acquire(ctx, 1); err != nil {
//		log.Print(err)
//		continue // was return
//	}
//	wg.Add(1)
//	go func() { defer wg.Done(); … }()
//
// The spawner's new wait ends, whatever it holds, because every holder of a permit finishes by itself.
func acquireFirst(s spot) *analysis.SuggestedFix {
	spawn, ok := s.spawn()
	if !ok || s.stmt.Parent().Parent() != s.fn || !s.getsPermitInTheEnd() {
		return nil
	}
	if s.conductOf(slices.Collect(s.op.Children())...) > computes || s.conductOf(slices.Collect(spawn.op.Children())...) > computes {
		return nil // they change places, and a failure skips the second
	}
	first, group := spawn.stmt, ""
	if previous, ok := first.PrevSibling(); ok && s.countedGroup(previous) != nil {
		first, group = previous, s.text(s.countedGroup(previous))
	}
	for earlier, ok := s.stmt.PrevSibling(); ok; earlier, ok = earlier.PrevSibling() {
		// A failed acquire will no longer run what is deferred, so that must only be what undoes the count.
		if !is[*ast.DeferStmt](earlier) || s.canFail() && s.text(earlier.Node()) != "defer "+group+".Done()" {
			return nil
		}
	}
	moved, ok := s.stmt.Node(), s.isWholeStatement()
	if s.canFail() {
		moved, ok = s.checkOutside(spawn, group != "")
	}
	if !ok || !s.canMove(s.stmt, first.Node().Pos()) {
		return nil
	}
	start, end := s.extent(s.stmt)
	return suggest("Take the permit before starting the goroutine",
		s.insertBefore(first, s.withComments(moved, start, end)), s.remove(s.stmt, start, end))
}

// getsPermitInTheEnd reports whether the semaphore has a permit for the acquire, which whoever holds it gives back.
func (s spot) getsPermitInTheEnd() bool {
	g, ok := s.semaphore()
	hasRoom := func(size ast.Expr) bool {
		return s.constant(size) > 0 || s.calls(size, "runtime.NumCPU", "runtime.GOMAXPROCS")
	}
	return ok && all(g.sizes, hasRoom) && all(g.takes, func(take spot) bool { return take.weight() == "1" }) && g.isAlwaysFreed()
}

// spawn returns the spot of "go func() {…}()" or "wg.Go(func() {…})" for the spot's function.
func (s spot) spawn() (spot, bool) {
	call, ok := s.fn.Parent().Node().(*ast.CallExpr)
	if !ok {
		return spot{}, false
	}
	spawn, ok := s.around(s.fn.Parent())
	if ok && s.fn.ParentEdgeKind() == edge.CallExpr_Fun {
		return spawn, spawn.op.Parent() == spawn.stmt && is[*ast.GoStmt](spawn.stmt)
	}
	return spawn, ok && spawn.isWholeStatement() && s.calls(call, "sync.WaitGroup.Go")
}

// checkOutside rewrites "if err := acquire; err != nil { report; return }" for the spawner.
func (s spot) checkOutside(spawn spot, isCounted bool) (ast.Node, bool) {
	at, check, ok := s.failureCheck()
	if !ok || at != s.stmt || !s.leaves(check.Body.List) || s.funcType().Results.NumFields() > 0 {
		return nil, false
	}
	if _, defersFirst := s.stmt.PrevSibling(); isCounted != defersFirst {
		return nil, false // the count is undone some other way
	}
	report, last := check.Body.List[:len(check.Body.List)-1], check.Body.List[len(check.Body.List)-1]
	if branch := slices.Collect(at.ChildAt(edge.IfStmt_Body, -1).Children()); !all(branch[:len(report)], s.isReport) {
		return nil, false
	}
	skip := spawn.skip()
	if _, returns := last.(*ast.ReturnStmt); !returns || skip == "" {
		return nil, false
	}
	moved, body := *check, *check.Body
	moved.Body, body.List = &body, append(slices.Clone(report), &ast.ExprStmt{X: &ast.Ident{NamePos: last.Pos(), Name: skip}})
	return &moved, true
}

// skip returns a statement that goes on as the function does after the spot's, or "".
func (s spot) skip() string {
	next, hasNext := s.stmt.NextSibling()
	switch owner := s.stmt.Parent().Parent(); {
	case hasNext:
		if is[*ast.ReturnStmt](next) && !has(next, func(_ cursor, id *ast.Ident) bool { return s.root(id) != nil }) && s.conductOf(next) == computes {
			return s.text(next.Node())
		}
	case is[*ast.ForStmt](owner) || is[*ast.RangeStmt](owner):
		if loop, ok := owner.Node().(*ast.ForStmt); !ok || loop.Cond != nil { // an endless loop would spin
			return "continue"
		}
	case owner == s.fn:
		return "return"
	}
	return ""
}
