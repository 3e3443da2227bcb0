package report

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/astutil"

	"github.com/poolvet/poolvet/analyzers/internal/fix"
	"github.com/poolvet/poolvet/analyzers/internal/flow"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

// A Reporter places faults in one package.
type Reporter struct {
	fix.Source // with only the files that are reported on
	Outline    *summary.Outline

	// Reported holds the keys of the faults that a package has reported or ignored, this one or one that it imports.
	Reported map[string]bool
	Keys     []string // those that this one added
	Ignores  map[IgnoreKey]Ignore
	Used     []Ignore
}

// Place turns a rule's faults into findings: one for each cause that no imported package has reported.
func (r *Reporter) Place(rule string, faults []Fault) (findings []Finding) {
	taken := map[token.Pos]bool{} // one line of wiring may complete many faults
	scheduled := slices.DeleteFunc(slices.Clone(faults), func(f Fault) bool { return f.Harm == nil })
	faults = slices.DeleteFunc(faults, func(f Fault) bool { return f.Harm != nil })
	for _, group := range byCause(faults) {
		var keys []string
		for _, f := range group {
			keys = append(keys, rule+" "+f.placeOf(ownSite(f.At)).Position().String())
		}
		known := slices.ContainsFunc(keys, func(key string) bool { return r.Reported[key] })
		if !known {
			var finding *Finding
			if finding, known = r.first(rule, group); finding != nil && !taken[finding.Pos] {
				taken[finding.Pos] = true
				findings = append(findings, *finding)
			}
		}
		for _, key := range keys {
			if known && !r.Reported[key] {
				r.Reported[key], r.Keys = true, append(r.Keys, key)
			}
		}
	}
	for _, f := range scheduled {
		findings = r.tell(rule, f, faults, findings)
	}
	return findings
}

func byCause(faults []Fault) (groups [][]*Fault) {
	index := map[any]int{}
	for i := range faults {
		f := &faults[i]
		if at, ok := index[f.Cause]; ok && f.Cause != nil {
			groups[at] = append(groups[at], f)
		} else {
			index[f.Cause], groups = len(groups), append(groups, []*Fault{f})
		}
	}
	return groups
}

// first returns the finding for the first fault that has a place here. It is nil, but settled, if a comment hides that.
func (r *Reporter) first(rule string, group []*Fault) (_ *Finding, settled bool) {
	for _, f := range group {
		anchor, file := r.anchor(f)
		if file == nil || f.Structural && f.At.Frame.Outline != r.Outline && f.isMadeAtHome() {
			continue
		}
		finding := &Finding{Rule: rule, Message: f.messageAt(anchor), Subject: f.Pool.Name(), Trail: f.trail(anchor)}
		finding.Pos, finding.End, finding.Func = extent(r.Fset, file, anchor.Pos.Local())
		if r.isIgnored(finding, anchor.Position(), f) {
			return nil, true
		}
		if r.fileOf(f.Repair.At) == file {
			finding.Fix = r.Suggest(f.Repair)
		}
		return finding, true
	}
	return nil, false
}

// anchor prefers the act, then the calls that lead to it, then those that make the pool.
func (r *Reporter) anchor(f *Fault) (flow.Place, *ast.File) {
	entry := f.At.Thread().Entry()
	history := slices.Collect(f.At.History())
	inRequest := len(history)
	if i := slices.IndexFunc(history, func(at flow.Site) bool { return !at.Thread().Under(entry) }); i >= 0 {
		inRequest = i
	}
	for _, at := range slices.Concat(history[:inRequest], slices.Collect(f.Pool.Made().History()), history[inRequest:]) {
		if place := f.placeOf(at); r.fileOf(place) != nil {
			return place, r.fileOf(place)
		}
	}
	return flow.Place{}, nil
}

func (r *Reporter) fileOf(place flow.Place) *ast.File {
	if pos := place.Pos.Local(); place.Outline == r.Outline {
		for _, file := range r.Files {
			if file.FileStart <= pos && pos <= file.FileEnd {
				return file
			}
		}
	}
	return nil
}

func (r *Reporter) isIgnored(finding *Finding, anchor token.Position, f *Fault) bool {
	positions := []token.Position{anchor, r.Fset.Position(finding.Pos)}
	for _, step := range finding.Trail {
		positions = append(positions, step.Position)
	}
	for _, at := range f.calls() {
		positions = append(positions, f.placeOf(at).Position()) // the trail may leave it out
	}
	for at := range f.Pool.Made().Stack() {
		if at.Frame.Name != "" && !at.Frame.Under(f.At.Frame) && !f.At.Frame.Under(at.Frame) {
			positions = append(positions, at.Place().Position()) // a call of a constructor that wraps it
		}
	}
	return r.ignores(finding, f.placeOf(ownSite(f.At)).Position(), positions)
}

// ignores reports whether a comment at one of the places, of which the anchor is the first, or one for the whole file of the act, hides the finding.
func (r *Reporter) ignores(finding *Finding, act token.Position, positions []token.Position) (ignored bool) {
	for _, p := range positions {
		for _, line := range []int{p.Line, p.Line - 1} {
			if ignore, ok := r.Ignores[IgnoreKey{p.Filename, line, finding.Rule}]; ok && (line == p.Line || !ignore.Trailing) {
				ignored, r.Used = true, append(r.Used, ignore)
			}
		}
	}
	return r.ignoresWholly(finding.Rule, positions[0], act) || ignored
}

// extent returns the part of one line that shows the operation at pos, and the name of the declaration that it is in.
func extent(fset *token.FileSet, file *ast.File, pos token.Pos) (start, end token.Pos, decl string) {
	path, _ := astutil.PathEnclosingInterval(file, pos, pos+1)
	start, end = path[0].Pos(), path[0].End()
	line := func(p token.Pos) int { return fset.PositionFor(p, false).Line }
	if call, ok := path[0].(*ast.CallExpr); ok && line(start) != line(pos) {
		if sel, ok := call.Fun.(*ast.SelectorExpr); ok {
			start = sel.Sel.Pos()
		}
	}
	if line(start) != line(pos) {
		start = pos
	}
	if line(end) != line(pos) {
		end = pos + token.Pos(cmp.Or(len(keyword(path[0])), 1))
	}
	for _, node := range path {
		if fn, ok := node.(*ast.FuncDecl); ok {
			if decl = fn.Name.Name; fn.Recv != nil && len(fn.Recv.List) > 0 {
				decl = receiverName(fn.Recv.List[0].Type) + "." + decl
			}
		}
	}
	return start, end, decl
}

func keyword(node ast.Node) string {
	switch node.(type) {
	case *ast.GoStmt:
		return "go"
	case *ast.RangeStmt:
		return "for"
	}
	return ""
}

func receiverName(x ast.Expr) string {
	for node := range ast.Preorder(x) {
		if id, ok := node.(*ast.Ident); ok {
			return id.Name
		}
	}
	return types.ExprString(x)
}
