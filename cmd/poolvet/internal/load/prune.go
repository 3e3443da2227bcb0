package load

import (
	"bytes"
	"unicode"
	"unicode/utf8"
)

// A declaration is one top-level declaration of an outline, with the space after it.
type declaration struct {
	text []byte
	kept bool
}

type prunedFile struct {
	text       []byte
	qualifiers map[string]bool // the identifiers that stand before a dot
}

// prune blanks the declarations in a package's outlines that no exported one
// leads to. In generated clients they are most of the package, and they account
// for many imports. Any mention of a name keeps it, and a type keeps its methods.
func prune(outlines [][]byte) []prunedFile {
	var (
		files   = make([][]declaration, len(outlines))
		private = map[string][]*declaration{} // not yet mentioned, by name
		pending []*declaration
	)
	for i, text := range outlines {
		files[i] = split(text)
		for j := range files[i] {
			d := &files[i][j]
			if name := privateName(d.text); name != nil {
				private[string(name)] = append(private[string(name)], d)
			} else {
				pending = append(pending, d)
			}
		}
	}
	for len(pending) > 0 {
		d := pending[len(pending)-1]
		d.kept, pending = true, pending[:len(pending)-1]
		for t := (tokens{src: d.text}); t.next(); {
			if mentioned, ok := private[string(t.text)]; ok {
				pending = append(pending, mentioned...)
				delete(private, string(t.text))
			}
		}
	}

	pruned := make([]prunedFile, len(files))
	for i, declarations := range files {
		var text []byte
		for _, d := range declarations {
			if d.kept {
				text = append(text, d.text...)
			} else {
				text = appendNewlines(text, d.text)
			}
		}
		text = bytes.TrimRight(text, "\n")
		pruned[i] = prunedFile{text, qualifiersIn(text)}
	}
	return pruned
}

// keepAll leaves the outlines whole, for a package whose importers would be told of a name that it does not export.
func keepAll(outlines [][]byte) (files []prunedFile) {
	for _, text := range outlines {
		files = append(files, prunedFile{text, qualifiersIn(text)})
	}
	return files
}

// split cuts an outline before each top-level func, type, var and const.
func split(outline []byte) []declaration {
	var (
		declarations []declaration
		start, depth int
	)
	for t := (tokens{src: outline}); t.next(); {
		switch string(t.text) {
		case "(", "[", "{":
			depth++
		case ")", "]", "}":
			depth--
		case "func", "type", "var", "const":
			if at := t.end - len(t.text); depth == 0 && t.startsStatement() {
				declarations, start = append(declarations, declaration{text: outline[start:at]}), at
			}
		}
	}
	return append(declarations, declaration{text: outline[start:]})
}

// privateName returns the one unexported name that a declaration belongs to: its
// own, or its receiver's. It returns nil for one that must stay.
func privateName(declaration []byte) []byte {
	t := tokens{src: declaration}
	t.next()
	keyword := string(t.text)
	t.next()
	name := t.text
	switch {
	case keyword == "func" && t.is("("):
		for t.next() && !t.is(")") && !t.is("[") {
			if isWordByte(t.text[0]) {
				name = t.text
			}
		}
	case keyword == "type" && bytes.IndexByte(declaration, '=') >= 0:
		return nil // an alias may be the receiver of another type's methods
	case keyword != "func" && keyword != "type" && keyword != "var" && keyword != "const", t.next() && t.is(","):
		return nil
	}
	if first, _ := utf8.DecodeRune(name); unicode.IsLower(first) || first == '_' {
		return name
	}
	return nil
}

func qualifiersIn(text []byte) map[string]bool {
	qualifiers := map[string]bool{}
	for t := (tokens{src: text}); t.next(); {
		if t.is(".") && !qualifiers[string(t.previous)] {
			qualifiers[string(t.previous)] = true
		}
	}
	return qualifiers
}

// tokens reads the words, quoted literals and other single bytes of an outline.
type tokens struct {
	src            []byte
	text, previous []byte
	end            int
	newLine        bool // between previous and text
}

func (t *tokens) next() bool {
	i := t.end
	for t.newLine = false; i < len(t.src) && t.src[i] <= ' '; i++ {
		t.newLine = t.newLine || t.src[i] == '\n'
	}
	if i >= len(t.src) {
		return false
	}
	switch c := t.src[i]; {
	case isWordByte(c):
		t.end = endOfWord(t.src, i)
	case isQuote(c):
		t.end = endOfQuote(t.src, i)
	default:
		t.end = i + 1
	}
	t.previous, t.text = t.text, t.src[i:t.end]
	return true
}

func (t *tokens) is(text string) bool { return string(t.text) == text }

// startsStatement reports whether a semicolon, written or implied, comes before the token.
func (t *tokens) startsStatement() bool {
	if len(t.previous) == 0 || string(t.previous) == "chan" {
		return false
	}
	c := t.previous[0]
	return c == ';' || t.newLine && (isWordByte(c) || isQuote(c) || c == ')' || c == ']' || c == '}')
}
