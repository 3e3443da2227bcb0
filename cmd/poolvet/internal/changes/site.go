package changes

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/poolvet/poolvet/cmd/poolvet/internal/check"
	"github.com/poolvet/poolvet/cmd/poolvet/internal/source"
)

// A version is the code before or after the change. It reads each file once.
type version struct {
	read                     func(name string) ([]byte, error)
	toWorkTree, fromWorkTree func(path string) string

	files map[string]*file
}

type file struct {
	lines        []string // with their white space made uniform
	words        map[string]bool
	declarations []declaration
}

// A declaration is a function, or one specification of variables or constants.
type declaration struct {
	name  string // with its receiver's type
	first int    // the index of its first line in the file
	lines []string
}

func (d *declaration) mentions(other *declaration) bool {
	name := other.name[strings.LastIndex(other.name, ".")+1:]
	return slices.Contains(words(d.lines...), name)
}

// A site is a finding with the code around it.
type site struct {
	check.Finding
	*version
	dir  string // in the work tree
	in   *declaration
	line int // the index in the declaration
}

func (s *site) text() string { return s.in.lines[s.line] }

func (v *version) siteOf(f check.Finding) *site {
	s := &site{Finding: f, version: v, dir: v.toWorkTree(f.Dir)}
	file, line := v.file(f.Start.Filename), f.Start.Line-1
	for i, d := range file.declarations {
		if d.first <= line && line < d.first+len(d.lines) {
			s.in, s.line = &file.declarations[i], line-d.first
			return s
		}
	}
	// It is a comment between declarations, or a //line directive leads out of the Go code.
	s.in = &declaration{name: f.Func, lines: []string{f.Code}}
	if 0 <= line && line < len(file.lines) {
		s.in.lines[0] = file.lines[line]
	}
	return s
}

// spells reports whether a word of the message may have come from the user's code.
func (s *site) spells(word string) bool {
	found := s.file(s.Start.Filename).words[word]
	for _, step := range s.Trail {
		found = found || s.file(step.Position.Filename).words[word]
	}
	return found
}

// counterpart returns the declaration in the folder that has the name of the other version's, or nil.
func (v *version) counterpart(dir string, other *declaration) *declaration {
	// A package may have many of these, so only their text tells which is meant.
	repeats := other.name == "init" || other.name == "_"
	for d := range v.declarationsIn(dir) {
		if d.name == other.name && (!repeats || alike(d.lines, other.lines)) {
			return d
		}
	}
	return nil
}

// declarationsIn takes the folder's name in the work tree.
func (v *version) declarationsIn(dir string) iter.Seq[*declaration] {
	return func(yield func(*declaration) bool) {
		for _, name := range goFilesIn(v.fromWorkTree(dir)) {
			declarations := v.file(name).declarations
			for i := range declarations {
				if !yield(&declarations[i]) {
					return
				}
			}
		}
	}
}

func goFilesIn(dir string) (names []string) {
	entries, _ := os.ReadDir(dir) // it may not exist in this version
	for _, e := range entries {
		if !e.IsDir() && filepath.Ext(e.Name()) == ".go" {
			names = append(names, filepath.Join(dir, e.Name()))
		}
	}
	return names
}

func (v *version) file(name string) *file {
	if v.files == nil {
		v.files = map[string]*file{}
	}
	if v.files[name] == nil {
		text, _ := v.read(name) // a //line directive may name any file
		v.files[name] = parseFile(name, strings.TrimPrefix(string(text), source.BOM))
	}
	return v.files[name]
}

func parseFile(name, text string) *file {
	f := &file{words: map[string]bool{}}
	for line := range strings.SplitSeq(text, "\n") {
		f.lines = append(f.lines, strings.Join(strings.Fields(line), " "))
	}
	for _, word := range words(filepath.Base(name)) {
		f.words[word] = true
	}
	fset := token.NewFileSet()
	syntax, err := parser.ParseFile(fset, name, text, parser.SkipObjectResolution)
	if err != nil {
		return f
	}
	for node := range ast.Preorder(syntax) {
		if id, ok := node.(*ast.Ident); ok {
			f.words[id.Name] = true
		}
	}
	add := func(name string, node ast.Node) {
		first, last := fset.PositionFor(node.Pos(), false).Line, fset.PositionFor(node.End(), false).Line
		f.declarations = append(f.declarations, declaration{name, first - 1, f.lines[first-1 : last]})
	}
	for _, decl := range syntax.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			add(funcName(decl), decl)
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				if spec, ok := spec.(*ast.ValueSpec); ok {
					add(spec.Names[0].Name, spec)
				}
			}
		}
	}
	return f
}

func funcName(fn *ast.FuncDecl) string {
	if fn.Recv.NumFields() > 0 {
		if receiver := words(types.ExprString(fn.Recv.List[0].Type)); len(receiver) > 0 {
			return receiver[0] + "." + fn.Name.Name
		}
	}
	return fn.Name.Name
}
