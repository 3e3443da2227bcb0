package report

import (
	"errors"
	"fmt"
	"go/ast"
	"slices"
	"strings"

	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

const (
	commentPrefix = "//poolvet:"
	ignoreComment = commentPrefix + "ignore"
)

// parseIgnore returns the rules that a comment names. The comment starts with commentPrefix.
func parseIgnore(text string, known []string) (rules []string, err error) {
	words := strings.Fields(text)
	if words[0] != ignoreComment {
		return nil, fmt.Errorf("unknown comment %q; poolvet knows %s, %s and %s", words[0], ignoreComment, summary.HandlerComment, summary.ConsumerComment)
	}
	if len(words) < 2 {
		return nil, errors.New(ignoreComment + " needs a rule and a reason")
	}
	list, reason := words[1], words[2:]
	for ; strings.HasSuffix(list, ",") && len(reason) > 0; reason = reason[1:] {
		list += reason[0]
	}
	for rule := range strings.SplitSeq(list, ",") {
		if !slices.Contains(known, rule) {
			return nil, fmt.Errorf("%s names %q, which is not a rule; the rules are %s", ignoreComment, rule, strings.Join(known, ", "))
		}
		rules = append(rules, rule)
	}
	if len(reason) == 0 || reason[0] == "//" {
		return nil, fmt.Errorf("%s %s needs a reason", ignoreComment, list)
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
				for _, rule := range named {
					ignores = append(ignores, Ignore{File: at.Filename, Line: at.Line, Column: at.Column, Rule: rule, Trailing: r.followsCode(file, c)})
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
