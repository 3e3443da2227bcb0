package fix

import (
	"go/ast"
	"go/format"
	"go/printer"
	"go/token"
	"reflect"
	"slices"
	"sort"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// suggest returns nil if there are no edits.
func suggest(message string, edits ...analysis.TextEdit) *analysis.SuggestedFix {
	if len(edits) == 0 {
		return nil
	}
	slices.SortStableFunc(edits, func(x, y analysis.TextEdit) int { return int(x.Pos - y.Pos) })
	return &analysis.SuggestedFix{Message: message, TextEdits: edits}
}

// reserve fails if an earlier fix changes some of the same text in another way.
func (s spot) reserve(edits []analysis.TextEdit) bool {
	for _, earlier := range s.edits[s.decl] {
		for _, e := range edits {
			if earlier.Pos < e.End && e.Pos < earlier.End && !reflect.DeepEqual(earlier, e) {
				return false
			}
		}
	}
	s.edits[s.decl] = append(s.edits[s.decl], edits...)
	return true
}

func replace(start, end token.Pos, text string) analysis.TextEdit {
	return analysis.TextEdit{Pos: start, End: end, NewText: []byte(text)}
}

func replaceAll(code []cursor, text string) (edits []analysis.TextEdit) {
	for _, c := range code {
		edits = append(edits, replace(c.Node().Pos(), c.Node().End(), text))
	}
	return edits
}

func insert(pos token.Pos, text string) analysis.TextEdit { return replace(pos, pos, text) }

// insertBefore goes above the statement's comment, which may be a directive about the line below it.
func (s spot) insertBefore(stmt cursor, lines string) analysis.TextEdit {
	start, _ := s.extent(stmt)
	return insert(start, s.indented(stmt, lines+"\n"))
}

func (s spot) insertAfter(stmt cursor, lines string) analysis.TextEdit {
	_, end := s.extent(stmt)
	return insert(end, s.indented(stmt, "\n"+lines))
}

// indented sets the lines after the first as deep as the statement, for hosts that do not format.
func (s spot) indented(stmt cursor, lines string) string {
	depth := s.Fset.PositionFor(stmt.Node().Pos(), false).Column - 1
	return strings.ReplaceAll(lines, "\n", "\n"+strings.Repeat("\t", depth))
}

// remove deletes a range, and its lines too if it is all of a statement that has them to itself.
func (s spot) remove(stmt cursor, start, end token.Pos) analysis.TextEdit {
	before, after := gap(stmt)
	file := s.Fset.File(start)
	lineStart := file.LineStart(s.line(start))
	if s.line(before) < s.line(start) && s.line(end) < s.line(after) {
		if next := file.LineStart(s.line(end) + 1); len(s.comments(lineStart, start)) == 0 && len(s.comments(end, next)) == 0 {
			start, end = lineStart, next
		}
	} else if _, follows := stmt.NextSibling(); follows && s.line(end) == s.line(after) && len(s.comments(end, after)) == 0 {
		end = after // with its semicolon
	}
	return replace(start, end, "")
}

// gap returns where the code before the statement ends, and where the code after it starts.
func gap(stmt cursor) (before, after token.Pos) {
	switch parent := stmt.Parent().Node().(type) {
	case *ast.BlockStmt:
		before, after = parent.Lbrace, parent.Rbrace
	default: // a case
		_, after = gap(stmt.Parent())
		before = parent.Pos()
	}
	if previous, ok := stmt.PrevSibling(); ok {
		before = previous.Node().End()
	}
	if next, ok := stmt.NextSibling(); ok {
		after = next.Node().Pos()
	}
	return before, after
}

// extent returns the range of a statement with the comments right above it and at its end.
func (s spot) extent(stmt cursor) (start, end token.Pos) {
	before, after := gap(stmt)
	start, end = stmt.Node().Pos(), stmt.Node().End()
	for _, group := range s.comments(before, start) {
		if s.line(group.Pos()) > s.line(before) && s.line(group.End()) >= s.line(start)-1 {
			start = group.Pos()
		}
	}
	for _, group := range s.comments(end, after) {
		for _, comment := range group.List {
			// With CRLF, the End of a comment of several lines falls short.
			if s.line(comment.Pos()) == s.line(end) && !strings.Contains(comment.Text, "\n") {
				end = comment.End()
			}
		}
	}
	return start, end
}

// comments returns those that start in the range.
func (s spot) comments(start, end token.Pos) []*ast.CommentGroup {
	all := s.file.Comments
	from := func(pos token.Pos) int { return sort.Search(len(all), func(i int) bool { return all[i].Pos() >= pos }) }
	return all[from(start):from(max(start, end))]
}

func (src *Source) line(pos token.Pos) int { return src.Fset.PositionFor(pos, false).Line }

// text returns the node as gofmt writes it, with the comments that are given.
func (src *Source) text(node ast.Node, comments ...*ast.CommentGroup) string {
	var b strings.Builder
	_ = format.Node(&b, src.Fset, &printer.CommentedNode{Node: node, Comments: comments}) // fails only for kinds of node that we never pass
	return b.String()
}

// withComments returns the text of a statement with the comments in the range that it came from.
func (s spot) withComments(stmt ast.Node, start, end token.Pos) string {
	var b strings.Builder
	for _, group := range s.comments(start, stmt.Pos()) {
		for _, comment := range group.List {
			b.WriteString(comment.Text + "\n")
		}
	}
	b.WriteString(s.text(stmt, s.comments(stmt.Pos(), stmt.End())...))
	return b.String() + s.trailingComments(stmt, end)
}

func (s spot) trailingComments(stmt ast.Node, end token.Pos) (text string) {
	for _, group := range s.comments(stmt.End(), end) {
		for _, comment := range group.List {
			if comment.Pos() < end {
				text += " " + comment.Text
			}
		}
	}
	return text
}
