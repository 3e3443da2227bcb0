package fix

import (
	"go/ast"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
)

// ownContext makes a task use the context that its pool passes to it, and so keep the pool's time limit:
//
//	pool.Go(ctx, func(ctx context.Context) error { return notify(ctx) }) // was func(context.Context)
//
// That context has the same values, since the submit is given the handler's.
func (t task) ownContext(contexts []cursor) []analysis.TextEdit {
	literal, ok := t.submit.submitted()
	if !ok || t.submit.row(t.submit.op.Node()).Ctx == 0 || !is[*ast.FuncLit](literal) || !t.submit.detaches(t.text(contexts[0].Node())) || !all(contexts, literal.Contains) {
		return nil
	}
	if !t.submit.hasRunTimeout() && !all(contexts, t.hasOwnLimit) {
		return nil
	}
	param := literal.Node().(*ast.FuncLit).Type.Params.List[0]
	var edits []analysis.TextEdit
	var name string
	if len(param.Names) > 0 && !isBlank(param.Names[0]) {
		own := t.root(param.Names[0])
		isVisible := func(c cursor) bool { return t.lookup(own.Name(), c.Node().Pos()) == own }
		if name = own.Name(); !all(contexts, isVisible) || slices.ContainsFunc(t.mentions[own], isWritten) {
			return nil
		}
	} else if id, ok := contexts[0].Node().(*ast.Ident); ok && !t.declaresName(literal, id.Name) {
		return []analysis.TextEdit{replace(param.Pos(), param.Type.Pos(), id.Name+" ")} // it hides the handler's
	} else {
		name = t.newName("taskCtx")
		edits = append(edits, replace(param.Pos(), param.Type.Pos(), name+" "))
	}
	return append(edits, replaceAll(contexts, name)...)
}

// declaresName reports whether the code declares the name, which could clash with a parameter.
func (src *Source) declaresName(code cursor, name string) bool {
	return has(code, func(_ cursor, id *ast.Ident) bool { return id.Name == name && src.Info.Defs[id] != nil })
}

// detaches reports whether the submit gives its task the context that is written as ctx, less its cancellation.
func (s spot) detaches(ctx string) bool {
	row := s.row(s.op.Node())
	given := arguments(s.op)[row.Ctx-1]
	if s.row(given.Node()).Verb == knowledge.Detach {
		return s.text(arguments(given)[0].Node()) == ctx
	}
	return row.Detaches && s.text(given.Node()) == ctx
}

// hasRunTimeout reports whether the submit goes to an executor that is made in sight with a RunTimeout.
func (s spot) hasRunTimeout() bool {
	executor, ok := receiver(s.op)
	if on := s.row(s.op.Node()).On; on > 0 {
		executor, ok = arguments(s.op)[on-1], true
	}
	return ok && s.alwaysHolds(executor, func(made cursor) bool {
		args := arguments(made)
		return s.row(made.Node()).Verb == knowledge.Create && len(args) > 0 && s.setsTimeout(args[0], "RunTimeout")
	})
}
