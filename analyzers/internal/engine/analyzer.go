package engine

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/poolvet/poolvet/analyzers/internal/report"
)

// core does all the work once, for every rule. Hosts show no diagnostics of an analyzer that is only required.
var core = &analysis.Analyzer{
	Name:       "poolmodel",
	Doc:        "model a package's goroutine pools",
	FactTypes:  []analysis.Fact{new(Facts)},
	ResultType: reflect.TypeFor[*Result](),
	Run:        runCore,
}

// Self reports code that could not be analysed, and malformed comments.
var Self = reporting(report.Self, "report code that poolvet could not analyse, and malformed //poolvet: comments",
	func(rule string) bool { return rule == report.Self }, report.Related)

var (
	tests bool
	// Targeted, if set, says that the packages were asked for by name, even if they are not the user's own.
	Targeted bool
)

func init() { Self.Flags.BoolVar(&tests, "test", false, "check test files too") }

// Combined returns one analyzer for the enabled rules, for hosts that make an issue of each piece of related information.
func Combined(enabled func(rule string) bool) *analysis.Analyzer {
	return reporting(report.Self, "find goroutine-pool faults", func(rule string) bool { return rule == report.Self || enabled(rule) }, report.Folded)
}

func reporting(name, doc string, enabled func(rule string) bool, form report.Form) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name: name, Doc: doc, Requires: []*analysis.Analyzer{core},
		Run: func(pass *analysis.Pass) (any, error) {
			for _, f := range pass.ResultOf[core].(*Result).Findings {
				if enabled(f.Rule) {
					pass.Report(f.Diagnostic(pass.Fset, form))
				}
			}
			return nil, nil
		},
	}
}

func runCore(pass *analysis.Pass) (any, error) {
	u := &Unit{Fset: pass.Fset, Files: pass.Files, Types: pass.Pkg, Info: pass.TypesInfo, Tests: tests, Target: Targeted}
	u.Role = RoleOf(originOf(pass), func() [][]byte { return sourcesOf(pass) })
	for _, imported := range pass.Pkg.Imports() {
		if facts := new(Facts); u.Role != Opaque && pass.ImportPackageFact(imported, facts) {
			u.Imports = append(u.Imports, facts)
		}
	}
	result := Check(u)
	if result.Facts != nil {
		pass.ExportPackageFact(result.Facts)
	}
	return result, nil
}

func originOf(pass *analysis.Pass) Origin {
	origin := Origin{Path: pass.Pkg.Path()}
	if pass.Module != nil {
		origin.Module, origin.Version = pass.Module.Path, pass.Module.Version
	}
	for _, file := range pass.Files {
		origin.Dirs = append(origin.Dirs, filepath.Dir(pass.Fset.Position(file.Package).Filename))
	}
	origin.Dirs = slices.Compact(origin.Dirs)
	return origin
}

func sourcesOf(pass *analysis.Pass) (sources [][]byte) {
	read := pass.ReadFile
	if read == nil { // as under Bazel's nogo
		read = os.ReadFile
	}
	for _, file := range pass.Files {
		if !isTest(pass.Fset, file) {
			src, _ := read(pass.Fset.File(file.FileStart).Name()) // a dependency that cannot be read is left to the tables
			sources = append(sources, src)
		}
	}
	return sources
}
