package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

type listed struct {
	ImportPath, Name, Dir string
	GoFiles, Deps         []string
}

// choosePackages finds the package that most others depend on, at any remove, and of those that
// none imports, the one with the most files. Listing also downloads what the packages need.
func (m *module) choosePackages() error {
	out, err := goCommand(m.dir, nil, "list", "-json=ImportPath,Name,Dir,GoFiles,Deps", "./...")
	if err != nil {
		return err
	}
	var packages []listed
	importers := map[string]int{}
	for decoder := json.NewDecoder(strings.NewReader(out)); decoder.More(); {
		var p listed
		if err := decoder.Decode(&p); err != nil {
			return err
		}
		for _, path := range p.Deps {
			importers[path]++
		}
		if _, _, err := p.longestBody(); err == nil {
			packages = append(packages, p)
		}
	}
	if len(packages) == 0 {
		return errors.New("the module has no functions")
	}
	byImporters := func(x, y listed) int { return importers[x.ImportPath] - importers[y.ImportPath] }
	m.core = slices.MaxFunc(packages, byImporters)
	m.leaf = slices.MinFunc(packages, func(x, y listed) int { return cmp.Or(byImporters(x, y), len(y.GoFiles)-len(x.GoFiles)) })
	log.Printf("the leaf is %s; %d of %d packages depend on %s", m.leaf.ImportPath, importers[m.core.ImportPath], len(packages), m.core.ImportPath)
	return nil
}

// longestBody returns the place just inside the braces of the package's longest function.
func (p listed) longestBody() (file string, offset int, err error) {
	var longest token.Pos
	for _, name := range p.GoFiles {
		name = filepath.Join(p.Dir, name)
		f, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.SkipObjectResolution)
		if err != nil {
			return "", 0, err
		}
		for _, decl := range f.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok && fn.Body != nil && fn.End()-fn.Pos() > longest {
				longest, file, offset = fn.End()-fn.Pos(), name, int(fn.Body.Lbrace-f.FileStart)+1
			}
		}
	}
	if file == "" {
		return "", 0, fmt.Errorf("%s has no function", p.ImportPath)
	}
	return file, offset, nil
}

// A call changes the function's summary, if it has one, and the assignment only moves its lines.
func (m *module) editLeaf() error  { return m.addStatement(m.leaf, "println(%d)") }
func (m *module) editCore() error  { return m.addStatement(m.core, "println(%d)") }
func (m *module) shiftCore() error { return m.addStatement(m.core, "_ = %d") }

// addStatement gives the package's longest function a first line that no cache has seen.
func (m *module) addStatement(p listed, format string) error {
	file, offset, err := p.longestBody()
	if err != nil {
		return err
	}
	text, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	m.edits++
	return os.WriteFile(file, slices.Insert(text, offset, fmt.Appendf(nil, "\n\t"+format+";", m.edits)...), 0o666)
}

// extendCore gives the package an exported function that no cache has seen.
func (m *module) extendCore() error {
	name := filepath.Join(m.core.Dir, m.core.GoFiles[0])
	text, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	m.edits++
	return os.WriteFile(name, fmt.Appendf(text, "\nfunc BenchEdit%d() {}\n", m.edits), 0o666)
}
