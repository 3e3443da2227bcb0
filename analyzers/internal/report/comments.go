package report

import (
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"path/filepath"
	"slices"
	"strings"

	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

const (
	commentPrefix = "//poolvet:"
	ignoreComment = commentPrefix + "ignore"

	// AllRules stands for every rule in a comment that covers a file or a package.
	AllRules = "all"
)

// A Scope says how much code an ignore comment covers. It is the end of the comment's first word.
type Scope string

const (
	lineScope    Scope = ""
	fileScope    Scope = "-file"
	packageScope Scope = "-package"
)

// Comment returns the first word of a comment that has the scope.
func (s Scope) Comment() string { return ignoreComment + string(s) }

// An Ignore is one rule named by a //poolvet:ignore comment.
type Ignore struct {
	File         string
	Line, Column int
	Rule         string
	Scope        Scope
	Trailing     bool // it follows code, and is about that line only
}

// An IgnoreKey says which code an ignore comment is about, and which rule it names.
type IgnoreKey struct {
	File string // or a package's folder
	Line int    // 0 for all of it
	Rule string
}

// Key returns the key of an ignore comment.
func (i Ignore) Key() IgnoreKey {
	switch i.Scope {
	case fileScope:
		return IgnoreKey{i.File, 0, i.Rule}
	case packageScope:
		return IgnoreKey{filepath.Dir(i.File), 0, i.Rule}
	}
	return IgnoreKey{i.File, i.Line, i.Rule}
}

// ignoresWholly reports whether a comment covers the file or the package of one of the places.
func (r *Reporter) ignoresWholly(rule string, places ...token.Position) (ignored bool) {
	for _, at := range places {
		for _, path := range []string{at.Filename, filepath.Dir(at.Filename)} {
			for _, name := range []string{rule, AllRules} {
				if ignore, ok := r.Ignores[IgnoreKey{path, 0, name}]; ok && at.IsValid() {
					ignored, r.Used = true, append(r.Used, ignore)
				}
			}
		}
	}
	return ignored
}

// scopeOf reads a comment that starts with commentPrefix.
func scopeOf(text string) (_ Scope, isIgnore bool) {
	rest, ok := strings.CutPrefix(strings.Fields(text)[0], ignoreComment)
	return Scope(rest), ok && slices.Contains([]Scope{lineScope, fileScope, packageScope}, Scope(rest))
}

// parseIgnore returns the rules that a comment names. The comment starts with commentPrefix.
func parseIgnore(text string, known []string) (rules []string, err error) {
	words := strings.Fields(text)
	scope, ok := scopeOf(text)
	if !ok {
		return nil, fmt.Errorf("unknown comment %q; poolvet knows %s, %s, %s, %s and %s",
			words[0], ignoreComment, fileScope.Comment(), packageScope.Comment(), summary.HandlerComment, summary.ConsumerComment)
	}
	if len(words) < 2 {
		return nil, errors.New(words[0] + " needs a rule and a reason")
	}
	if scope != lineScope {
		known = append(slices.Clip(known), AllRules)
	}
	list, reason := words[1], words[2:]
	for ; strings.HasSuffix(list, ",") && len(reason) > 0; reason = reason[1:] {
		list += reason[0]
	}
	for rule := range strings.SplitSeq(list, ",") {
		if !slices.Contains(known, rule) {
			return nil, fmt.Errorf("%s names %q, which is not a rule; the rules are %s", words[0], rule, strings.Join(known, ", "))
		}
		rules = append(rules, rule)
	}
	if len(reason) == 0 || reason[0] == "//" {
		return nil, fmt.Errorf("%s %s needs a reason", words[0], list)
	}
	return rules, nil
}

// ReadComments returns the package's ignore comments, and a finding for each comment of poolvet's that is malformed.
func (r *Reporter) ReadComments(rules []string) (ignores []Ignore, malformed []Finding) {
	for _, file := range r.Files {
		for _, group := range file.Comments {
			for _, c := range group.List {
				if !strings.HasPrefix(c.Text, commentPrefix) {
					continue
				}
				named, err := r.readComment(file, group, c, rules)
				if err != nil {
					malformed = append(malformed, Finding{Rule: Self, Pos: c.Pos(), End: c.End(), Message: err.Error()})
				}
				at := r.Fset.Position(c.Pos())
				scope, _ := scopeOf(c.Text)
				for _, rule := range named {
					ignores = append(ignores, Ignore{File: at.Filename, Line: at.Line, Column: at.Column, Rule: rule, Scope: scope, Trailing: r.followsCode(file, c)})
				}
			}
		}
	}
	return ignores, malformed
}

func (r *Reporter) readComment(file *ast.File, group *ast.CommentGroup, c *ast.Comment, rules []string) ([]string, error) {
	if summary.MarkOf(c) == "" {
		return parseIgnore(c.Text, rules)
	}
	if !slices.ContainsFunc(summary.Markables(file), func(m summary.Markable) bool { return m.Doc == group }) {
		return nil, errors.New(strings.Fields(c.Text)[0] + " belongs in the comment just above a function declaration, a function type or an interface's method")
	}
	return nil, nil
}

func (r *Reporter) followsCode(file *ast.File, c *ast.Comment) (found bool) {
	source := r.Fset.File(c.Pos())
	lineStart := source.LineStart(source.PositionFor(c.Pos(), false).Line)
	ast.Inspect(file, func(node ast.Node) bool {
		if _, comment := node.(*ast.CommentGroup); node == nil || comment || node.Pos() >= c.Pos() || node.End() <= lineStart {
			return false
		}
		found = found || node.Pos() >= lineStart || node.End() <= c.Pos()
		return !found
	})
	return found
}
