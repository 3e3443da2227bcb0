// Package source names the user's files and reads their lines for display.
package source

import (
	"bytes"
	"cmp"
	"go/token"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf16"
)

// BOM is the byte order mark that some editors put at the start of a file.
const BOM = "\uFEFF"

// A Tree is the user's files as seen from the working directory. It reads each
// file once, and is not safe for concurrent use.
type Tree struct {
	Overlay Overlay

	dir, root string
	realDirs  map[string]string
	lines     map[string][][]byte
}

// NewTree returns the tree around the absolute directory dir. Outside a
// repository, dir stands in for the root.
func NewTree(dir string) *Tree {
	t := &Tree{dir: dir, realDirs: map[string]string{}, lines: map[string][][]byte{}}
	t.root = cmp.Or(RepositoryRoot(t.realDir(dir)), t.realDir(dir))
	return t
}

// Root returns the directory that [Tree.RepoPath] starts from.
func (t *Tree) Root() string { return t.root }

// Abs returns the clean absolute form of a name that may be relative to dir.
func Abs(dir, name string) string {
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(dir, name)
}

// Resolved returns the one name of a file that all its names lead to. A file that does not exist keeps its own.
func Resolved(name string) string {
	if resolved, err := filepath.EvalSymlinks(name); err == nil {
		return resolved
	}
	return name
}

// RepositoryRoot returns the nearest directory from dir up that holds a .git,
// or "". It does not ask git, which CI images often lack.
func RepositoryRoot(dir string) string {
	for d := dir; ; d = filepath.Dir(d) {
		if _, err := os.Stat(filepath.Join(d, ".git")); err == nil {
			return d
		}
		if d == filepath.Dir(d) {
			return ""
		}
	}
}

func (t *Tree) realDir(dir string) string {
	resolved, ok := t.realDirs[dir]
	if !ok {
		resolved = Resolved(dir) // a //line directive may name any place
		t.realDirs[dir] = resolved
	}
	return resolved
}

// RepoPath returns the file's slash-separated path from the repository root, or
// its absolute path if it lies outside.
func (t *Tree) RepoPath(file string) string {
	dir, base := filepath.Split(file)
	if rel, err := filepath.Rel(t.root, filepath.Join(t.realDir(dir), base)); err == nil && filepath.IsLocal(rel) {
		file = rel
	}
	return filepath.ToSlash(file)
}

// LocalPath returns the file's path from the working directory, or its absolute
// path if it lies outside the repository.
func (t *Tree) LocalPath(file string) string {
	inRepo := filepath.FromSlash(t.RepoPath(file))
	rel, err := filepath.Rel(t.realDir(t.dir), filepath.Join(t.root, inRepo))
	switch {
	case err != nil || !filepath.IsLocal(inRepo):
		return file
	case strings.HasPrefix(strings.TrimSpace(rel), ":"):
		return "./" + rel // a line that starts with "::" is a command to GitHub's runner
	}
	return rel
}

// Local returns the position with its file's [Tree.LocalPath].
func (t *Tree) Local(p token.Position) token.Position {
	p.Filename = t.LocalPath(p.Filename)
	return p
}

// Split returns the line of p, cut in two at p, without line end or byte order mark.
func (t *Tree) Split(p token.Position) (before, after string, ok bool) {
	lines, read := t.lines[p.Filename]
	if !read {
		if text, err := t.Overlay.ReadFile(p.Filename); err == nil {
			lines = bytes.Split(text, []byte("\n"))
		}
		t.lines[p.Filename] = lines
	}
	if p.Line < 1 || p.Line > len(lines) {
		return "", "", false
	}
	line := strings.TrimSuffix(string(lines[p.Line-1]), "\r")
	cut := min(max(p.Column-1, 0), len(line))
	return strings.TrimPrefix(line[:cut], BOM), strings.TrimPrefix(line[cut:], BOM), true
}

// UTF16Column returns the column of p as browsers and SARIF count it. Go counts bytes.
func (t *Tree) UTF16Column(p token.Position) int {
	before, _, ok := t.Split(p)
	if !ok {
		return max(p.Column, 1)
	}
	return 1 + len(utf16.Encode([]rune(before)))
}

// WithLineEndsOf returns text with CRLF line ends if the first line of original has one.
func WithLineEndsOf(original, text []byte) []byte {
	lf, crlf := []byte("\n"), []byte("\r\n")
	if !bytes.HasSuffix(original[:bytes.Index(original, lf)+1], crlf) {
		return text
	}
	return bytes.ReplaceAll(bytes.ReplaceAll(text, crlf, lf), lf, crlf)
}
