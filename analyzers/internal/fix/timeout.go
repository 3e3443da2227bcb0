package fix

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/edge"
)

// hasOwnLimit reports whether nothing relies on a context, used at ctx in the given code, to end it:
// the context is only read for its values, or leads to calls that a timeout ends.
func (src *Source) hasOwnLimit(ctx, within cursor, helpers ...cursor) bool {
	if !src.runsFinitelyOften(ctx, within) {
		return false // it may be tried again until it is cancelled
	}
	if sel, ok := ctx.Parent().Node().(*ast.SelectorExpr); ok {
		return sel.Sel.Name == "Value"
	}
	kind, i := ctx.ParentEdge()
	if kind != edge.CallExpr_Args {
		return false
	}
	call := ctx.Parent()
	switch node := call.Node().(*ast.CallExpr); {
	case src.calls(node, "context.WithTimeout"):
		return src.isWithin(node.Args[1], longestTimeout)
	case src.calls(node, "log/slog.DebugContext", "log/slog.InfoContext", "log/slog.WarnContext", "log/slog.ErrorContext"):
		return true
	case src.calls(node, "net/http.NewRequestWithContext", "net/http.Request.WithContext"):
		return src.isSentWithTimeout(call, within)
	}
	helper, ok := src.function(call.ChildAt(edge.CallExpr_Fun, -1))
	if !ok || slices.Contains(helpers, helper) || !src.passesOneEach(call, src.signature(helper)) {
		return false
	}
	param := src.signature(helper).Params().At(i)
	for _, use := range src.mentions[param] {
		if use.ParentEdgeKind() == edge.AssignStmt_Lhs {
			continue
		}
		if !src.hasOwnLimit(use, helper, append(slices.Clip(helpers), helper)...) {
			return false
		}
		// After "ctx, cancel := context.WithTimeout(ctx, …)" the name means the child.
		derive := use.Parent()
		if src.calls(derive.Node(), "context.WithTimeout") && derive.Parent().Parent() == body(helper) {
			if kept := targets(derive); len(kept) > 0 && src.named(kept[0]) == param {
				break
			}
		}
	}
	return true
}

// runsFinitelyOften reports whether only bounded loops, and no closure or jump, lie between the code and c.
func (src *Source) runsFinitelyOften(c, within cursor) bool {
	for ; c != within; c = c.Parent() {
		isLoop := is[*ast.ForStmt](c) || is[*ast.RangeStmt](c)
		if is[*ast.FuncLit](c) || isLoop && !src.isBounded(c) {
			return false
		}
	}
	return !jumps(within)
}

// isSentWithTimeout reports whether the request that is made goes only to clients that have a timeout.
func (src *Source) isSentWithTimeout(made, within cursor) bool {
	uses := []cursor{made}
	if kept := targets(made); len(kept) > 0 {
		h, ok := src.historyOf(kept[0])
		if uses = h.uses; !ok || !all(uses, within.Contains) {
			return false
		}
	}
	return all(uses, func(use cursor) bool {
		if sel, ok := use.Parent().Node().(*ast.SelectorExpr); ok {
			return slices.Contains([]string{"Header", "URL", "SetBasicAuth"}, sel.Sel.Name)
		}
		send := use.Parent()
		if !src.calls(send.Node(), "net/http.Client.Do") || !src.runsFinitelyOften(use, within) {
			return false
		}
		client, ok := receiver(send)
		return ok && src.setsTimeout(client, "Timeout")
	})
}

// setsTimeout reports whether x is always a literal with a timeout in the field, which the package never changes.
func (src *Source) setsTimeout(x cursor, field string) bool {
	return src.alwaysHolds(x, func(value cursor) bool {
		node := value.Node()
		if address, ok := node.(*ast.UnaryExpr); ok && address.Op == token.AND {
			node = address.X
		}
		literal, ok := node.(*ast.CompositeLit)
		return ok && slices.ContainsFunc(literal.Elts, func(element ast.Expr) bool {
			pair, ok := element.(*ast.KeyValueExpr)
			if !ok {
				return false
			}
			key, ok := src.named(pair.Key).(*types.Var)
			return ok && key.Name() == field && src.isWithin(pair.Value, longestTimeout) && !slices.ContainsFunc(src.mentions[key], isWritten)
		})
	})
}
