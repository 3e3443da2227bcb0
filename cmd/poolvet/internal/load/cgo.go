package load

import (
	"bytes"
	"cmp"
	"errors"
	"go/ast"
	"slices"

	"golang.org/x/tools/go/packages"
)

func (n *node) usesCgo() bool {
	return slices.ContainsFunc(n.read(), func(f file) bool {
		return bytes.Contains(f.text, []byte(`"C"`)) && slices.ContainsFunc(importsOf(f.text), importsC)
	})
}

func importsC(spec *ast.ImportSpec) bool { return importPath(spec) == "C" }

// runCgo replaces the files of the nodes with what cgo makes of them.
func (g *graph) runCgo(nodes []*node) error {
	if len(nodes) == 0 {
		return nil
	}
	var patterns []string
	for _, n := range nodes {
		if n.PkgPath == "command-line-arguments" {
			patterns = g.cfg.Patterns
			break
		}
		patterns = append(patterns, cmp.Or(n.ForTest, n.PkgPath), n.PkgPath)
	}
	compiled, err := g.cfg.query(packages.NeedName|packages.NeedCompiledGoFiles, patterns...)
	if err != nil {
		return err
	}
	byID := map[string]*packages.Package{}
	for _, p := range compiled {
		byID[p.ID] = p
	}

	withoutTests := g.cfg
	withoutTests.Tests = false
	implicit, err := withoutTests.query(metadata, "runtime/cgo", "syscall", "unsafe")
	if err != nil {
		return err
	}

	for _, n := range nodes {
		// A package that is only recompiled for another's tests has its usual files.
		p := cmp.Or(byID[n.ID], byID[n.PkgPath])
		switch {
		case p != nil && len(p.Errors) > 0:
			n.broken = p.Errors[0]
		case p == nil || len(p.CompiledGoFiles) == 0:
			n.broken = errors.New("cgo failed; go build shows why")
		default:
			n.readFiles(p.CompiledGoFiles)
			n.compiled, n.stamp, n.content = true, "", ""
			for _, dep := range implicit {
				if dep.ID != n.PkgPath {
					n.imports[dep.PkgPath] = g.add(dep)
				}
			}
		}
	}
	return nil
}
