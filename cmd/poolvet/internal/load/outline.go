package load

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strconv"
)

// reduceToOutline replaces the package's files with what an importer can see of
// them, and returns the imports that those still use.
func (n *node) reduceToOutline(trim trimmer) (needs map[string]*node) {
	n.files, needs = n.outline(trim)
	n.outlined = true
	return needs
}

// A trimmer is [prune] or [keepAll].
type trimmer func(outlines [][]byte) []prunedFile

func (n *node) outline(trim trimmer) (files []file, needs map[string]*node) {
	outlines := make([][]byte, len(n.read()))
	for i, f := range n.files {
		outlines[i] = outline(f.text)
	}
	files, needs = slices.Clone(n.files), map[string]*node{}
	for i, f := range trim(outlines) {
		files[i].text = f.text
		for _, spec := range importsOf(f.text) {
			path := importPath(spec)
			dep := n.imports[path]
			if dep == nil {
				continue
			}
			name := dep.Name // empty if the package is missing
			if spec.Name != nil {
				name = spec.Name.Name
			}
			if name == "" || name == "." || f.qualifiers[name] {
				needs[path] = dep
			}
		}
	}
	return files, needs
}

// A head is a file's package clause and imports.
type head struct {
	*ast.File
	end    int // the offset after them
	broken bool
}

func parseHead(src []byte) head {
	f, err := parser.ParseFile(token.NewFileSet(), "", src, parser.ImportsOnly|parser.SkipObjectResolution)
	return head{f, int(f.End() - f.FileStart), err != nil}
}

// importsOf leaves syntax errors to the full parse that follows.
func importsOf(src []byte) []*ast.ImportSpec { return parseHead(src).Imports }

func importPath(spec *ast.ImportSpec) string {
	path, _ := strconv.Unquote(spec.Path.Value)
	return path
}

// outline returns src without its comments, and with every function body and
// composite literal emptied, since no declared type depends on them. Lines keep
// their numbers.
//
// It works on bytes because go/scanner alone would cost several times as much.
func outline(src []byte) []byte {
	text := make([]byte, 0, len(src)/8)
	var (
		word     []byte // the last token, if it is an identifier or keyword
		ellipsis bool   // the last token is "..."
		counted  []int  // the depths at which a [...]T awaits its elements
		depth    int
	)
	for i := 0; i < len(src); {
		c, end := src[i], i+1
		switch {
		case c == ' ' || c == '\t' || c == '\r' || c == '\n':
			text = append(text, c)
			i++
			continue
		case c == '/' && endOfComment(src, i) > i:
			end = endOfComment(src, i)
			text = appendNewlines(append(text, ' '), src[i:end])
			i = end
			continue
		case isWordByte(c):
			end = endOfWord(src, i)
			word = src[i:end]
			text = append(text, word...)
			i, ellipsis = end, false
			continue
		case isQuote(c):
			end = endOfQuote(src, i)
		case c == '.' && bytes.HasPrefix(src[i:], []byte("...")):
			end = i + len("...")
		case c == ']' && ellipsis:
			counted = append(counted, depth)
		case c == '}':
			depth--
		case c == '{':
			switch {
			case string(word) == "struct" || string(word) == "interface":
			case len(counted) > 0 && counted[len(counted)-1] == depth:
				counted = counted[:len(counted)-1] // the elements give the array its length
			default:
				end = closingBrace(src, i)
			}
			depth++
			text = appendNewlines(append(text, '{'), src[i:end])
			i, word, ellipsis = end, nil, false
			continue
		}
		text = append(text, src[i:end]...)
		i, word, ellipsis = end, nil, c == '.' && end > i+1
	}
	return text
}

func isWordByte(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' || c == '_' || c >= 0x80
}

func isQuote(c byte) bool { return c == '"' || c == '\'' || c == '`' }

func endOfWord(src []byte, i int) int {
	for i < len(src) && isWordByte(src[i]) {
		i++
	}
	return i
}

func appendNewlines(text, skipped []byte) []byte {
	for range bytes.Count(skipped, []byte{'\n'}) {
		text = append(text, '\n')
	}
	return text
}

var mattersInBraces = [256]bool{'{': true, '}': true, '/': true, '"': true, '\'': true, '`': true}

// closingBrace returns the index of the brace that closes the one at open.
func closingBrace(src []byte, open int) int {
	depth := 0
	for i := open; i < len(src); i++ {
		if !mattersInBraces[src[i]] {
			continue
		}
		switch src[i] {
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				return i
			}
		case '/':
			i = max(i, endOfComment(src, i)-1)
		default:
			i = endOfQuote(src, i) - 1
		}
	}
	return len(src)
}

// endOfComment returns the end of the comment that starts at i, or i if none does.
func endOfComment(src []byte, i int) int {
	switch rest := src[i:]; {
	case bytes.HasPrefix(rest, []byte("//")):
		if n := bytes.IndexByte(rest, '\n'); n >= 0 {
			return i + n
		}
	case bytes.HasPrefix(rest, []byte("/*")):
		if n := bytes.Index(rest[2:], []byte("*/")); n >= 0 {
			return i + n + len("/**/")
		}
	default:
		return i
	}
	return len(src)
}

// endOfQuote returns the end of the string or rune literal that starts at i.
func endOfQuote(src []byte, i int) int {
	quote := src[i]
	for i++; i < len(src); i++ {
		switch c := src[i]; {
		case c == quote:
			return i + 1
		case quote == '`':
		case c == '\\':
			i++
		case c == '\n':
			return i
		}
	}
	return len(src)
}
