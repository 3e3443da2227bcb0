package analyzers_test

import (
	"go/constant"
	"go/types"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/poolvet/poolvet/analyzers/internal/engine"
)

const root = "github.com/poolvet/poolvet/analyzers/"

// stages lists the internal packages in the order in which data flows. Those of one entry may not import each other.
var stages = [][]string{{"knowledge"}, {"summary"}, {"flow"}, {"query", "explore"}, {"model"}, {"fix"}, {"report"}, {"engine"}}

// stageOf returns the place of a package in stages, after them for a rule, or -1.
func stageOf(pkgPath string) int {
	if slices.ContainsFunc(engine.Rules(), func(rule *engine.Rule) bool { return root+rule.Name == pkgPath }) {
		return len(stages)
	}
	return slices.IndexFunc(stages, func(names []string) bool {
		return path.Dir(pkgPath) == root+"internal" && slices.Contains(names, path.Base(pkgPath))
	})
}

var loadAnalysis = sync.OnceValues(func() ([]*packages.Package, error) {
	const mode = packages.NeedName | packages.NeedImports | packages.NeedSyntax | packages.NeedTypes | packages.NeedTypesInfo
	return packages.Load(&packages.Config{Mode: mode}, "./...")
})

// packagesOf returns the packages of the analysis whose stage passes the test.
func packagesOf(t *testing.T, test func(stage int) bool) []*packages.Package {
	pkgs, err := loadAnalysis()
	if err != nil || packages.PrintErrors(pkgs) > 0 {
		t.Fatal("the analysis does not load", err)
	}
	pkgs = slices.DeleteFunc(slices.Clone(pkgs), func(pkg *packages.Package) bool { return !test(stageOf(pkg.PkgPath)) })
	if len(pkgs) == 0 {
		t.Fatal("no such packages")
	}
	return pkgs
}

func isRule(stage int) bool { return stage == len(stages) }

func TestStagesImportOnlyEarlierOnes(t *testing.T) {
	for _, pkg := range packagesOf(t, func(stage int) bool { return stage >= 0 }) {
		for imported := range pkg.Imports {
			if stage := stageOf(imported); strings.HasPrefix(imported, root) && (stage < 0 || stage >= stageOf(pkg.PkgPath)) {
				t.Errorf("%s imports %s, which is not an earlier stage", pkg.Name, imported)
			}
		}
	}
}

// TestRulesSeeOnlyTheModel also covers what a rule could reach through the model's values without an import.
func TestRulesSeeOnlyTheModel(t *testing.T) {
	isHidden := func(pkgPath string) bool {
		return pkgPath == root+"internal/flow" || pkgPath == root+"internal/summary"
	}
	namesAPlace := []string{"Place", "Site", "Text"}
	for _, pkg := range packagesOf(t, isRule) {
		if slices.ContainsFunc(slices.Collect(maps.Keys(pkg.Imports)), isHidden) {
			t.Errorf("%s imports flow or summary", pkg.Name)
		}
		for id, obj := range pkg.TypesInfo.Uses {
			if obj.Pkg() != nil && isHidden(obj.Pkg().Path()) && !slices.Contains(namesAPlace, obj.Name()) {
				t.Errorf("%s: a rule uses %s of package %s; ask the model instead", pkg.Fset.Position(id.Pos()), obj.Name(), obj.Pkg().Name())
			}
		}
	}
}

func TestPoliciesAreOnTheirPages(t *testing.T) {
	for _, pkg := range packagesOf(t, isRule) {
		var declared []string
		for _, obj := range pkg.TypesInfo.Defs {
			if c, ok := obj.(*types.Const); ok && c.Type().String() == root+"internal/report.Policy" {
				declared = append(declared, constant.StringVal(c.Val()))
			}
		}
		slices.Sort(declared)
		i := slices.IndexFunc(engine.Rules(), func(rule *engine.Rule) bool { return rule.Name == pkg.Name })
		if listed := slices.Sorted(slices.Values(engine.Rules()[i].Policies())); !slices.Equal(declared, listed) {
			t.Errorf("%s has the policies %q, and its page lists %q", pkg.Name, declared, listed)
		}
	}
}
