package fix

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/edge"
)

// checkError turns a call whose error is dropped into
//
//	if err := call(…); err != nil {
//		return …, err
//	}
func checkError(s spot) *analysis.SuggestedFix {
	zeros, ok := s.zerosBeforeError(s.stmt)
	if !ok || !s.dropsError() || !s.isPredeclared("nil") {
		return nil
	}
	call, kept := s.op.Node().(*ast.CallExpr), targets(s.op)
	message := "Return the error of " + calledName(call)
	if j, ok := s.join(); ok && all(kept, isBlank) {
		return s.checkAfterJoin(j, message)
	}
	if !s.canLeaveAfter(s.stmt) {
		return nil
	}
	if !all(kept, isBlank) {
		if s.stmt.Node().(*ast.AssignStmt).Tok != token.DEFINE {
			return nil // it cannot declare the error
		}
		err, blank := s.errorName(), kept[len(kept)-1]
		return suggest(message, replace(blank.Pos(), blank.End(), err), s.insertAfter(s.stmt, returnIfFailed(zeros, err)))
	}
	return suggest(message, s.onFailure(returning(zeros, "err"))...)
}

// checkAfterJoin takes off the count of a task that is refused, and goes on with the others:
//
//	var submitErr error
//	for … {
//		wg.Add(1)
//		if err := pool.Submit(…); err != nil {
//			wg.Done()
//			submitErr = err
//		}
//	}
//	wg.Wait()
//	if submitErr != nil { return …, submitErr }
//
// After a refusal the Wait never returned, so the callers lose nothing by the error.
func (s spot) checkAfterJoin(j join, message string) *analysis.SuggestedFix {
	zeros, ok := s.zerosBeforeError(j.wait)
	if !ok || j.group == "err" || s.conductAfter(j.wait) > computes || !s.isPredeclared("error") {
		return nil
	}
	first, _ := j.wait.PrevSibling()
	if first == s.stmt {
		first, _ = first.PrevSibling() // the count
	}
	refusal := s.newName("submitErr")
	edits := s.onFailure(j.group+".Done()", refusal+" = err")
	if edits == nil {
		return nil
	}
	return suggest(message, append(edits, s.insertBefore(first, "var "+refusal+" error"), s.insertAfter(j.wait, returnIfFailed(zeros, refusal)))...)
}

func returning(zeros []string, err string) string {
	return "return " + strings.Join(append(zeros, err), ", ")
}

func returnIfFailed(zeros []string, err string) string {
	return "if " + err + " != nil {\n\t" + returning(zeros, err) + "\n}"
}

// onFailure puts the spot's call in the header of an if with the lines as its body. It returns nil if it cannot.
func (s spot) onFailure(lines ...string) []analysis.TextEdit {
	call, start := s.op.Node().(*ast.CallExpr), s.stmt.Node().Pos()
	_, end := s.extent(s.stmt)
	fun := s.op.ChildAt(edge.CallExpr_Fun, -1)
	first, _ := fun.FindByPos(call.Pos(), call.Pos()+1)
	if contains[*ast.CompositeLit](fun) || !is[*ast.Ident](first) || len(s.comments(start, call.Pos())) > 0 {
		return nil // the header of an if cannot hold the one, and the other would be lost
	}
	// Each edit takes in a token of the call, so that what another fix inserts beside it stays outside the if.
	return []analysis.TextEdit{
		replace(start, first.Node().End(), "if "+strings.Repeat("_, ", len(s.results(call))-1)+"err := "+s.text(first.Node())),
		replace(call.Rparen, end, "); err != nil {"+s.trailingComments(call, end)+s.indented(s.stmt, "\n\t"+strings.Join(lines, "\n\t")+"\n}")),
	}
}

// dropsError reports whether the statement is a call whose last result, an error, goes nowhere or to _.
func (s spot) dropsError() bool {
	results, kept := s.results(s.op.Node()), targets(s.op)
	drops := s.isWholeStatement() || s.op.Parent() == s.stmt && len(kept) > 0 && isBlank(kept[len(kept)-1])
	return drops && is[*ast.CallExpr](s.op) && len(results) > 0 && isError(results[len(results)-1])
}

func isError(t types.Type) bool { return types.Identical(t, types.Universe.Lookup("error").Type()) }

// errorName returns a name for an error that is declared in the statement's own block.
func (s spot) errorName() string {
	if s.lookup("err", s.stmt.Node().Pos()) == nil && !mentionsName(s.stmt.Parent(), "err") {
		return "err" // other fixes may declare it as well, each beside a new variable
	}
	return s.newName("err")
}

func (s spot) returnsError() bool {
	results := s.signature(s.fn).Results()
	return results.Len() > 0 && isError(results.At(results.Len()-1).Type())
}

// zerosBeforeError returns the zero values, as written at a statement, of the function's results but the last, which must be an error.
func (s spot) zerosBeforeError(at cursor) (zeros []string, ok bool) {
	if !s.returnsError() {
		return nil, false
	}
	s.stmt = at
	for _, field := range s.funcType().Results.List {
		written, _ := s.fn.FindNode(field.Type)
		zero, ok := s.zero(written)
		if !ok {
			return nil, false
		}
		zeros = append(zeros, slices.Repeat([]string{zero}, max(len(field.Names), 1))...)
	}
	return zeros[:len(zeros)-1], true
}
