// Package engine runs the stages over one package, for every host.
package engine

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/poolvet/poolvet/analyzers/internal/explore"
	"github.com/poolvet/poolvet/analyzers/internal/fix"
	"github.com/poolvet/poolvet/analyzers/internal/flow"
	"github.com/poolvet/poolvet/analyzers/internal/model"
	"github.com/poolvet/poolvet/analyzers/internal/report"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

// A Unit is one type-checked package.
type Unit struct {
	Fset  *token.FileSet
	Files []*ast.File // parsed with comments
	Types *types.Package
	Info  *types.Info // with every map that go/ssa needs

	Role    Role
	Target  bool     // check it even if its role is not Own
	Tests   bool     // read _test.go files too
	Pools   bool     // fill Result.Pools
	Why     bool     // fill Result.Why and Result.CutOffs
	NoRules bool     // find the pools, and no faults
	Imports []*Facts // of the direct imports that have any
}

// A Result is what checking one package gives. It keeps no syntax or types alive.
type Result struct {
	Facts    *Facts           // for the importers; may be nil
	Findings []report.Finding // of every rule, advice included, in order of position
	Pools    []report.Pool
	Why      []report.Explanation
	CutOffs  []report.Step
	Explored []report.Exploration
	Ignores  []report.Ignore // written in this package
	Used     []report.Ignore // those of any package that hid a finding here
}

type checker struct {
	*Unit
	Result
	view     view
	reporter *report.Reporter
}

// Check analyses one package. It never panics, and may run concurrently.
func Check(u *Unit) *Result {
	c := &checker{Unit: u}
	if (u.Role != Opaque || u.Target) && slices.ContainsFunc(u.Files, func(file *ast.File) bool { return !c.skips(file) }) {
		c.attempt("package "+u.Types.Name(), c.check)
	}
	if u.Role != Own && !u.Target {
		c.Findings = nil
	}
	slices.SortStableFunc(c.Findings, func(x, y report.Finding) int {
		p, q := u.Fset.Position(x.Pos), u.Fset.Position(y.Pos)
		return cmp.Or(cmp.Compare(p.Filename, q.Filename), cmp.Compare(p.Offset, q.Offset))
	})
	result := c.Result
	return &result
}

func (c *checker) attempt(what string, step func()) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case flow.TooManyPaths:
			c.fail("all of package "+c.Types.Name(), token.NoPos, report.FuncName(cause.Func.Name)+" has too many paths to follow")
		default:
			c.fail(what, token.NoPos, fmt.Sprint(cause))
		}
	}()
	step()
}

func (c *checker) fail(what string, pos token.Pos, cause string) {
	if !pos.IsValid() {
		pos = c.Files[slices.IndexFunc(c.Files, func(file *ast.File) bool { return !c.skips(file) })].Name.Pos()
	}
	message := fmt.Sprintf("could not analyse %s: %s", what, strings.Join(strings.Fields(cause), " "))
	if !slices.ContainsFunc(c.Findings, func(f report.Finding) bool { return f.Message == message }) {
		c.Findings = append(c.Findings, report.Finding{Rule: report.Self, Pos: pos, End: pos, Message: message, Incomplete: true})
	}
}

func (c *checker) skips(file *ast.File) bool { return !c.Tests && isTest(c.Fset, file) }

func isTest(fset *token.FileSet, file *ast.File) bool {
	return strings.HasSuffix(fset.Position(file.Package).Filename, "_test.go")
}

// isGenerated does not count what cgo makes of the user's own file, which points back at that.
func isGenerated(fset *token.FileSet, file *ast.File) bool {
	return ast.IsGenerated(file) && fset.Position(file.Package).Filename == fset.PositionFor(file.Package, false).Filename
}

func (c *checker) check() {
	c.view = viewOf(c.Imports)
	outline, funcs, failures := summary.Build(summary.Source{
		Fset: c.Fset, Files: c.Files, Pkg: c.Types, Info: c.Info, Skip: c.skips, Imported: c.view.Outline,
	})
	for _, f := range failures {
		c.fail(f.Func, f.Pos, f.Cause)
	}
	outline.Own = c.Role == Own || c.Target
	own, head := &pkg{path: outline.Path, seeds: outline.Seeds}, &head{Outline: outline}
	own.head.value, own.funcs.value = head, &funcs
	c.view[own.path] = relayed{pkg: own}
	if c.Role != Opaque {
		c.Facts = c.view.facts()
	}
	if !outline.Own {
		return
	}

	reported := slices.DeleteFunc(slices.Clone(c.Files), func(file *ast.File) bool { return c.skips(file) || isGenerated(c.Fset, file) })
	c.reporter = &report.Reporter{Source: fix.Source{Fset: c.Fset, Files: reported, Pkg: c.Types, Info: c.Info}, Outline: outline}
	var names []string
	for _, rule := range rules {
		names = append(names, rule.Name)
	}
	ignores, malformed := c.reporter.ReadComments(names)
	head.Ignores, c.Ignores, c.Findings = ignores, ignores, append(c.Findings, malformed...)
	if len(funcs) > 0 && c.view.hasSeeds() {
		c.link(outline, funcs)
	}
	head.Reported, c.Used = c.reporter.Keys, c.reporter.Used
}

func (c *checker) link(outline *summary.Outline, funcs []*summary.Func) {
	trace := flow.Run(c.view, outline, funcs)
	for _, f := range trace.Failures {
		c.fail(report.FuncName(f.Func.Name), f.Func.Pos.Local(), f.Cause)
	}
	if c.Unit.Why {
		c.CutOffs = report.CutOffs(trace)
	}
	m := model.New(c.view, trace)
	if !c.NoRules {
		c.explore(m, funcs)
	}
	if len(m.Pools)+len(m.Explored) == 0 {
		return
	}
	for _, rule := range rules {
		if c.NoRules {
			break
		}
		c.attempt("package "+c.Types.Name()+" for "+rule.Name, func() {
			faults, why := report.Judge(m, rule.Name, rule.checks, c.Unit.Why)
			if c.Result.Why = append(c.Result.Why, why...); len(faults) > 0 {
				c.recall()
				c.Findings = append(c.Findings, c.reporter.Place(rule.Name, faults)...)
			}
		})
	}
	if c.Unit.Pools {
		c.Result.Pools = report.Overview(m, c.Unit.Why)
	}
}

func (c *checker) explore(m *model.Model, funcs []*summary.Func) {
	explorer := explore.New(c.view)
	for _, fn := range funcs {
		c.attempt(report.FuncName(fn.Name), func() {
			if x := explorer.Explore(fn); x != nil {
				m.Explored = append(m.Explored, x)
			}
		})
	}
	if c.Unit.Why {
		c.Explored = report.Explorations(m)
	}
}

// recall tells the reporter what the packages in sight have reported, and what their comments hide.
func (c *checker) recall() {
	r := c.reporter
	if r.Reported != nil {
		return
	}
	r.Reported, r.Ignores = map[string]bool{}, map[report.IgnoreKey]report.Ignore{}
	for _, p := range c.view {
		head := p.head.get()
		for _, key := range head.Reported {
			r.Reported[key] = true
		}
		for _, ignore := range head.Ignores {
			r.Ignores[ignore.Key()] = ignore
		}
	}
}
