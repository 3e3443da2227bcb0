package fix

import (
	"go/ast"

	"golang.org/x/tools/go/analysis"

	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
)

// deferRelease adds the last line of
//
//	pool, err := New(…)
//	if err != nil { return … }
//	defer pool.Method()
//
// No submit can come after the release, since only the function's own statements use the pool.
// If the release waits, each task finishes by itself or has ended by then.
func deferRelease(s spot, method string, waits bool) *analysis.SuggestedFix {
	results := targets(s.op)
	if len(results) == 0 || len(s.loops()) > 0 || !is[*ast.AssignStmt](s.stmt) && !is[*ast.DeclStmt](s.stmt) {
		return nil
	}
	name := results[0]
	p, ok := s.poolOf(name)
	if !ok || s.local(name) == nil || len(p.values) > 1 || !s.hasPlainMethod(name, method) {
		return nil
	}
	if !all(p.uses, func(use cursor) bool {
		_, row := s.methodOn(use)
		return !s.runsLater(use) && row.Verb != knowledge.Stop
	}) {
		return nil
	}
	ends := func(submit spot) bool { return submit.isAwaited() || submit.taskFinishes() }
	if waits && (!s.runsEveryTask(p) || !all(p.submits, ends)) {
		return nil
	}
	made, ok := s.succeededAfter()
	if isBlank(results[len(results)-1]) {
		made, ok = s.stmt, len(s.options(s.op)) == 0 // an option could make it fail, and leave the pool nil
	}
	if !ok {
		return nil
	}
	release := s.text(name) + "." + method + "()"
	return suggest("Defer "+release, s.insertAfter(made, "defer "+release))
}
