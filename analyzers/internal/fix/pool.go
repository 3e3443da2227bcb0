package fix

import (
	"go/ast"
	"slices"

	"golang.org/x/tools/go/ast/edge"

	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
)

// A pool is a library's pool that has one name only, with every submit to it.
type pool struct {
	history
	submits []spot
}

// poolOf fails if the pool is made out of sight, passed on, paused, or shared with a group or subpool.
func (src *Source) poolOf(x ast.Expr) (p pool, ok bool) {
	if p.history, ok = src.historyOf(x); !ok || len(p.values) == 0 {
		return p, false
	}
	for _, use := range p.uses {
		call, row := src.methodOn(use)
		at, ok := src.around(call)
		if !ok || row.Verb != knowledge.Submit && row.Verb != knowledge.Stop && row.Verb != knowledge.Measure {
			return p, false
		}
		if row.Verb == knowledge.Submit {
			p.submits = append(p.submits, at)
		}
	}
	return p, all(p.values, func(value cursor) bool { return src.row(value.Node()).Verb == knowledge.Create })
}

// options returns those that are passed to a constructor.
func (src *Source) options(constructor cursor) []cursor {
	if first := src.row(constructor.Node()).Options; first > 0 {
		args := arguments(constructor)
		return args[min(first-1, len(args)):]
	}
	return nil
}

// runsEveryTask reports whether no option gives the pool a handler to call, or a context that stops its workers.
func (src *Source) runsEveryTask(p pool) bool {
	return all(p.values, func(constructor cursor) bool {
		return all(src.options(constructor), func(option cursor) bool {
			sets := src.row(option.Node()).Sets
			return len(sets) > 0 && all(sets, func(set knowledge.Set) bool { return set.Key != knowledge.Lifetime })
		})
	})
}

// submitted returns the task that the spot hands to a library.
func (s spot) submitted() (cursor, bool) {
	i, args := s.row(s.op.Node()).Task-1, arguments(s.op)
	if i < 0 || i >= len(args) {
		return cursor{}, false
	}
	return args[i], true
}

func (s spot) taskFinishes() bool {
	task, ok := s.submitted()
	return ok && s.conductOfFunc(task) <= finishes
}

// A join is the last statement of
//
//	for … { // optional
//		wg.Add(1)
//		pool.Submit(func() { defer wg.Done(); … })
//	}
//	wg.Wait()
type join struct {
	wait  cursor
	group string
}

// join finds the Wait that returns when, and only when, the spot's task has run each time that it was submitted.
func (s spot) join() (j join, ok bool) {
	count, isCounted := s.stmt.PrevSibling()
	task, hasTask := s.submitted()
	if !isCounted || !hasTask || s.op.Parent() != s.stmt || s.countedGroup(count) == nil {
		return j, false
	}
	last := s.stmt
	if loops := s.loops(); len(loops) > 0 {
		if last = loops[0]; len(loops) > 1 || !isListed(last) {
			return j, false
		}
	}
	group := s.countedGroup(count)
	j.group = s.text(group)
	j.wait, ok = last.NextSibling()
	h, isPrivate := s.historyOf(group)
	if !ok || s.text(j.wait.Node()) != j.group+".Wait()" || s.local(group) == nil || !isPrivate || len(h.values) > 0 {
		return j, false
	}
	others := slices.DeleteFunc(h.uses, func(use cursor) bool { return count.Contains(use) || j.wait.Contains(use) })
	if len(others) != 1 {
		return j, false
	}
	done, ok := s.around(others[0])
	return j, ok && done.fn == task && done.isFirstStatement() && s.text(done.stmt.Node()) == "defer "+j.group+".Done()"
}

// isAwaited reports whether the function does not return before the spot's task has ended.
func (s spot) isAwaited() bool {
	if s.row(s.op.Node()).Waits {
		return true
	}
	j, ok := s.join()
	if !ok {
		return false
	}
	before, _ := j.wait.PrevSibling()
	return !has(before, func(c cursor, stmt ast.Stmt) bool {
		branch, isBranch := stmt.(*ast.BranchStmt)
		return enclosingFunc(c) == s.fn && (is[*ast.ReturnStmt](c) || isBranch && branch.Label != nil)
	})
}

// countedGroup returns wg for the statement wg.Add(1) of a sync.WaitGroup, and otherwise nil.
func (src *Source) countedGroup(stmt cursor) ast.Expr {
	if stmt, ok := stmt.Node().(*ast.ExprStmt); ok && src.calls(stmt.X, "sync.WaitGroup.Add") {
		if group, _ := methodCall(stmt.X); group != nil && src.text(stmt) == src.text(group)+".Add(1)" {
			return group
		}
	}
	return nil
}

// methodOn returns the call use.Method(…) and its row, which is empty if there is no such call or row.
func (src *Source) methodOn(use cursor) (cursor, *knowledge.Call) {
	if use.ParentEdgeKind() != edge.SelectorExpr_X || use.Parent().ParentEdgeKind() != edge.CallExpr_Fun {
		return use, &knowledge.Call{}
	}
	call := use.Parent().Parent()
	return call, src.row(call.Node())
}
