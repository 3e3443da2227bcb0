package load

import (
	"fmt"
	"go/ast"
	"go/scanner"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

func newFailure(n *node, err error) *Failure {
	f := &Failure{Package: n.PkgPath, Dir: n.Dir, Cause: err.Error()}
	switch err := err.(type) {
	case types.Error:
		f.Position, f.Cause = err.Fset.Position(err.Pos), err.Msg
	case scanner.ErrorList:
		f.Position, f.Cause = err[0].Pos, err[0].Msg
	case packages.Error:
		if err.Pos == "" {
			f.Cause = err.Msg
		}
	}
	// Code scanning and GitLab can show only what has a place.
	if files := slices.Concat(n.GoFiles, n.IgnoredFiles); !f.Position.IsValid() && len(files) > 0 {
		f.Position = startOf(files[0])
	}
	return f
}

func startOf(file string) token.Position { return token.Position{Filename: file, Line: 1, Column: 1} }

// causeOf words a dependency's error. The go command places a missing package
// at the first of its importers, which would only mislead in the others.
func causeOf(err error) string {
	if listed, ok := err.(packages.Error); ok {
		return listed.Msg
	}
	return err.Error()
}

// blameFlaw takes the outcome of checking a package that has a flawed
// dependency, and returns an error that names the flaw if it did any harm.
func (c *checker) blameFlaw(err error, files []*ast.File, info *types.Info, flaw error) error {
	if err == nil {
		return c.findInvalidUse(files, info, flaw)
	}
	if typeErr, ok := err.(types.Error); ok && strings.Contains(typeErr.Msg, invalidType) {
		return c.errorAt(typeErr.Pos, "%s, because %v", typeErr.Msg, flaw)
	}
	return err
}

var invalidType = types.Typ[types.Invalid].String()

// findInvalidUse returns an error at the first identifier that a flaw in a
// dependency left without a valid type. go/types keeps quiet about those, taking
// them to be reported already, and the analysis would misread the code.
func (c *checker) findInvalidUse(files []*ast.File, info *types.Info, flaw error) error {
	valid := map[types.Object]bool{}
	for _, f := range files {
		for n := range ast.Preorder(f) {
			var name *ast.Ident
			switch n := n.(type) {
			case *ast.SelectorExpr:
				name = n.Sel
			case *ast.Ident:
				if info.Uses[n] == nil {
					continue
				}
				name = n
			default:
				continue
			}
			obj := info.Uses[name]
			if !valid[obj] && !hasValidType(obj) {
				return c.errorAt(name.Pos(), "the type of %s is unknown because %v", name.Name, flaw)
			}
			valid[obj] = true
		}
	}
	return nil
}

func (c *checker) errorAt(pos token.Pos, format string, args ...any) error {
	return types.Error{Fset: c.fset, Pos: pos, Msg: fmt.Sprintf(format, args...)}
}

func hasValidType(obj types.Object) bool {
	switch obj.(type) {
	case nil:
		return false
	case *types.PkgName, *types.Builtin, *types.Label:
		return true // these have no type
	}
	t := obj.Type().Underlying()
	if _, ok := t.(*types.Struct); ok {
		return true // each field is judged where it is used
	}
	return !strings.Contains(t.String(), invalidType)
}
