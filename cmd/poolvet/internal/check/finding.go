package check

import (
	"cmp"
	"go/token"
	"strings"
	"unicode"

	"golang.org/x/tools/go/analysis"

	"github.com/poolvet/poolvet/analyzers/driver"
	"github.com/poolvet/poolvet/cmd/poolvet/internal/load"
	"github.com/poolvet/poolvet/cmd/poolvet/internal/source"
)

// A Key names a finding in a way that survives moving and reformatting its code.
// Faults of one kind in one function share it.
type Key struct {
	Package string `json:"package"`
	Func    string `json:"function,omitempty"`
	Rule    string `json:"rule"`
	Subject string `json:"subject,omitempty"`
}

// A Finding is a fault whose positions no longer need a file set.
type Finding struct {
	Key
	Dir        string // of the package
	Start, End token.Position
	Message    string
	Code       string // how the flagged code begins, without white space
	Trail      []driver.Step
	Fix        *Fix
}

// A Fix repairs a finding by editing one file.
type Fix struct {
	Message string
	File    string
	Source  []byte // the file as it was analysed
	Edits   []Edit
}

// An Edit replaces a range of a file. Its positions ignore //line directives.
type Edit struct {
	Start, End token.Position
	Text       string
}

// Is reports whether two findings of one run are the same.
func (f Finding) Is(other Finding) bool { return f.Key == other.Key && compareFindings(f, other) == 0 }

func compareFindings(a, b Finding) int {
	if c := ComparePositions(a.Start, b.Start); c != 0 {
		return c
	}
	return cmp.Or(cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Message, b.Message))
}

// ComparePositions orders positions by file, line and column.
func ComparePositions(a, b token.Position) int {
	return cmp.Or(cmp.Compare(a.Filename, b.Filename), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column))
}

func resolve(pkg *load.Package, f driver.Finding) Finding {
	resolved := Finding{
		Key:     Key{Package: pkg.Path, Func: f.Func, Rule: f.Rule, Subject: f.Subject},
		Dir:     pkg.Dir,
		Start:   pkg.Fset.Position(f.Pos),
		End:     pkg.Fset.Position(f.End),
		Message: f.Message,
		Trail:   f.Trail,
	}
	if resolved.End.Filename != resolved.Start.Filename || ComparePositions(resolved.End, resolved.Start) < 0 {
		resolved.End = resolved.Start
	}
	// Offsets into cgo's output mean nothing in the user's file.
	if file := pkg.Fset.File(f.Pos); file != nil && pkg.Sources[file.Name()] != nil {
		text := pkg.Sources[file.Name()]
		resolved.Code = excerpt(text[file.Offset(f.Pos):file.Offset(max(f.Pos, f.End))])
		if f.Fix != nil {
			resolved.Fix = resolveFix(file, text, f.Fix)
		}
	}
	return resolved
}

func excerpt(code []byte) string {
	const limit = 80
	var b strings.Builder
	for _, r := range string(code) {
		if b.Len() >= limit {
			break
		}
		if !unicode.IsSpace(r) {
			b.WriteRune(r)
		}
	}
	return b.String()
}

func resolveFix(file *token.File, text []byte, fix *analysis.SuggestedFix) *Fix {
	resolved := &Fix{Message: fix.Message, File: file.Name()}
	for _, edit := range fix.TextEdits {
		resolved.Edits = append(resolved.Edits, Edit{
			Start: file.PositionFor(edit.Pos, false),
			End:   file.PositionFor(max(edit.Pos, edit.End), false),
			Text:  string(source.WithLineEndsOf(text, edit.NewText)),
		})
	}
	return resolved
}
