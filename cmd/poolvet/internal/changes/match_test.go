package changes

import (
	"fmt"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/poolvet/poolvet/cmd/poolvet/internal/check"
)

// versionOf writes a file whose lines are separated by "|". One that ends in
// "@ POOL [HARM]" has a finding, which is expected to be new if the mark is "@new".
func versionOf(t *testing.T, text string) (v *version, findings []check.Finding, fresh []int) {
	dir := t.TempDir()
	name := filepath.Join(dir, "p.go")
	lines := strings.Split("package p|"+text, "|")
	for i, line := range lines {
		code, mark, found := strings.Cut(line, "@")
		if lines[i] = code; !found {
			continue
		}
		mark, isNew := strings.CutPrefix(mark, "new")
		pool, harm, _ := strings.Cut(strings.TrimSpace(mark), " ")
		findings = append(findings, check.Finding{
			Key: check.Key{Rule: "rule", Subject: pool}, Dir: dir, Start: token.Position{Filename: name, Line: i + 1},
			Message: fmt.Sprintf("%s at line %d is faulty %s; a way out for %s", pool, i+1, harm, dir),
		})
		if isNew {
			fresh = append(fresh, i+1)
		}
	}
	if err := os.WriteFile(name, []byte(strings.Join(lines, "\n")), 0o666); err != nil {
		t.Fatal(err)
	}
	return &version{read: os.ReadFile, toWorkTree: func(string) string { return "p" }, fromWorkTree: func(string) string { return dir }}, findings, fresh
}

func TestWhichFindingsAreNew(t *testing.T) {
	const f = "func f() {|open()|p.Submit(a) @ p|done()|}"
	for name, test := range map[string]struct{ before, after string }{
		"shifted":              {f, "var x int||func f() {|more()|open()|p.Submit(a) @ p|done()|}"},
		"edited":               {f, "func f() {|open()|go run(func() { p.Go(b, c) }) @ p|done()|}"},
		"wrapped":              {f, "func f() {|open()|p.Submit( @ p|a,|)|done()|}"},
		"moved":                {f, "func f() {|p.Submit(a) @ p|open()|done()|}"},
		"moved and edited":     {f, "func f() {|open()|done()|p.Submit(b) @ p|}"},
		"pool renamed":         {f, "func f() {|open()|s.workers.Submit(a) @ s.workers|done()|}"},
		"function renamed":     {f, "func g() {|open()|p.Submit(b) @ p|done()|}"},
		"twins renamed":        {f + "|func g() {|open()|p.Submit(b) @ p|done()|}", "func h() {|open()|p.Submit(a) @ p|done()|}|func i() {|open()|p.Submit(b) @ p|done()|}"},
		"made a method":        {f, "func (s *S[T]) f() {|open()|s.p.Submit(a) @ s.p|done()|}"},
		"extracted":            {f, "func f() {|open()|g()|done()|}|func g() {|p.Submit(a) @ p|}"},
		"inlined":              {"func f() {|open()|g()|done()|}|func g() {|p.Submit(a) @ p|}", f},
		"variable renamed":     {"var v = New(1, opts) @ v", "var w = New(1, opts) @ w"},
		"reported at the next": {"func f() {|p.Submit(a) @ p|open()|p.Go(b)|}", "func f() {|open()|p.Go(b) @ p|}"},

		"on an old line":                           {"func f() {|open()|p.Submit(a)|done()|}", strings.Replace(f, "@", "@new", 1)},
		"another harm":                             {"func f() {|p.Submit(a) @ p and panics|}", "func f() {|p.Submit(a) @new p and hangs|}"},
		"a copy above":                             {f, "func f() {|p.Submit(a) @new p|open()|p.Submit(a) @ p|done()|}"},
		"a copy below":                             {f, "func f() {|open()|p.Submit(a) @ p|done()|p.Submit(a) @new p|}"},
		"a copy of an edited line":                 {f, "func f() {|open()|p.Submit(b) @ p|done()|p.Submit(a) @new p|}"},
		"a copied function":                        {f, strings.NewReplacer("f()", "e()", "@", "@new").Replace(f) + "|" + f},
		"renamed and copied":                       {f, "func e() {|other()|p.Submit(a) @new p|done()|}|" + strings.Replace(f, "f()", "g()", 1)},
		"another pool":                             {f, "func f() {|open()|done()|q.Submit(a) @new q|}"},
		"another old line":                         {"func f() {|p.Submit(a) @ p|open()|p.Go(b)|}", "func f() {|p.Submit(a)|open()|p.Go(b) @new p|}"},
		"repaired, and made again below":           {f, "func f() {|open()|_ = p.Submit(a)|done()|p.Submit(b) @new p|}"},
		"repaired, and copied below":               {f, "func f() {|open()|_ = p.Submit(a)|done()|p.Submit(a) @new p|}"},
		"repaired, and made again elsewhere":       {f, "func f() {|open()|_ = p.Submit(a)|done()|}|func g() {|open()|p.Submit(a) @new p|done()|}"},
		"renamed and repaired, and a twin added":   {f, "func g() {|open()|_ = p.Submit(a)|done()|}|func h() {|open()|p.Submit(b) @new p|other()|}"},
		"deleted, and its twin renamed and broken": {f + "|func g() {|open()|_ = p.Submit(b)|other()|}", "func h() {|open()|p.Submit(b) @new p|other()|}"},
		"deleted, and unlike code added":           {f, "func serve(w Writer, r *Request) {|log(r.URL)|p.Submit(a) @new p|w.Write(nil)|}"},
	} {
		before, old, _ := versionOf(t, test.before)
		after, now, want := versionOf(t, test.after)
		var got []int
		for _, f := range unmatched(before, after, old, now) {
			got = append(got, f.Start.Line)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: the findings on lines %v are new, want %v", name, got, want)
		}
	}
}
