package fix

import (
	"go/ast"
	"go/token"
	"slices"

	"golang.org/x/tools/go/ast/edge"

	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
)

// A guard is a mutex or a semaphore, with every operation on it.
type guard struct {
	takes, frees []spot
	sizes        []ast.Expr // that a semaphore is made with
}

// guardOf fails if one of the uses neither takes, frees nor measures.
func (src *Source) guardOf(uses []cursor) (g guard, ok bool) {
	for _, use := range uses {
		op, verb := src.operationOn(use)
		at, ok := src.around(op)
		switch {
		case !ok:
			return g, false
		case verb == knowledge.Acquire || verb == knowledge.Lock:
			g.takes = append(g.takes, at)
		case verb == knowledge.Release || verb == knowledge.Unlock:
			g.frees = append(g.frees, at)
		case verb != knowledge.Measure:
			return g, false
		}
	}
	return g, true
}

// operationOn takes a channel for a semaphore that is acquired by sending.
func (src *Source) operationOn(use cursor) (cursor, knowledge.Verb) {
	op := use.Parent()
	switch node := op.Node().(type) {
	case *ast.SendStmt:
		if use.ParentEdgeKind() == edge.SendStmt_Chan {
			return op, knowledge.Acquire
		}
	case *ast.UnaryExpr:
		if node.Op == token.ARROW {
			return op, knowledge.Release
		}
	case *ast.CallExpr:
		if name := src.builtin(node); name == "len" || name == "cap" {
			return op, knowledge.Measure
		}
	}
	call, row := src.methodOn(use)
	return call, row.Verb
}

// semaphore returns what the spot acquires from, if that is made in sight and has one name only.
func (s spot) semaphore() (guard, bool) {
	h, ok := s.historyOf(s.operand())
	g, isPlain := s.guardOf(h.uses)
	for _, value := range h.values {
		call, isCall := value.Node().(*ast.CallExpr)
		if !isCall || len(call.Args) == 0 || s.builtin(call) != "make" && s.row(call).Verb != knowledge.Create {
			return g, false
		}
		g.sizes = append(g.sizes, call.Args[len(call.Args)-1])
	}
	return g, ok && isPlain && len(g.sizes) > 0 && slices.Contains(g.takes, s)
}

// operand returns the channel or receiver of the operation, or nil.
func (s spot) operand() ast.Expr {
	switch op := s.op.Node().(type) {
	case *ast.SendStmt:
		return op.Chan
	case *ast.UnaryExpr:
		return op.X
	}
	x, _ := methodCall(s.op.Node())
	return x
}

// weight returns how many permits the operation takes or frees, as a number or else as it is written.
func (s spot) weight() string {
	call, ok := s.op.Node().(*ast.CallExpr)
	if !ok || len(call.Args) == 0 {
		return "1"
	}
	weight := call.Args[len(call.Args)-1]
	if value := s.Info.Types[weight].Value; value != nil {
		return value.ExactString()
	}
	return s.text(weight)
}

// undoes reports whether the spot frees what the other takes.
func (s spot) undoes(take spot) bool {
	return s.decl == take.decl && s.op.Node().Pos() > take.op.Node().Pos() &&
		s.text(s.operand()) == s.text(take.operand()) && s.weight() == take.weight()
}

// isAlwaysFreed reports whether every holder frees the guard, whatever other goroutines do.
func (g guard) isAlwaysFreed() bool { return all(g.takes, g.isFreedAfter) }

func (g guard) isFreedAfter(take spot) bool {
	held, ok := take.succeededAfter()
	if !ok {
		return false
	}
	for next := range after(held) {
		isFree := func(free spot) bool {
			return free.undoes(take) && (free.op.Parent() == next || free.opensDeferred(next))
		}
		switch {
		case slices.ContainsFunc(g.frees, isFree):
			return !is[*ast.DeferStmt](next) || len(take.loops()) == 0 && take.conductAfter(next) <= finishes
		case take.conductOf(next) > finishes || contains[*ast.ReturnStmt](next) || contains[*ast.BranchStmt](next):
			return false
		}
	}
	return false
}

// opensDeferred reports whether the statement is "defer func() { op; … }()".
func (s spot) opensDeferred(stmt cursor) bool {
	isCalled := s.fn.ParentEdgeKind() == edge.CallExpr_Fun && s.fn.Parent().Parent() == stmt
	return is[*ast.DeferStmt](stmt) && isCalled && s.isWholeStatement() && s.isFirstStatement()
}
