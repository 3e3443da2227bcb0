package output

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/poolvet/poolvet/analyzers/driver"
	"github.com/poolvet/poolvet/cmd/poolvet/internal/check"
	"github.com/poolvet/poolvet/cmd/poolvet/internal/load"
	"github.com/poolvet/poolvet/cmd/poolvet/internal/pools"
	"github.com/poolvet/poolvet/cmd/poolvet/internal/source"
)

var update = flag.Bool("update", false, "rewrite the golden files")

const (
	sampleSource = "package p; var π = start()\n\nfunc f() {\n\t_ = \"😀\"; pool.Submit(func() {\n\t})\n}\n"
	hostileText  = "a|b <img src=x> [l](http://x) @all {0} 100%\n::error::forged ##[error]forged \x1b[2J"
)

var formats = map[string]Format{
	"plain.txt":    Plain,
	"rich.txt":     Rich{}.Write,
	"failures.txt": Failures,
	"json.json":    JSON,
	"sarif.json":   SARIF,
	"gitlab.json":  GitLab,
	"github.txt":   GitHub,
	"summary.md":   StepSummary,
	"pools.txt":    PoolTable,
	"pools.json":   PoolJSON,
	"pools.mmd":    PoolGraph,
}

// sampleRun has awkward names and text, in a module below the repository root.
func sampleRun(t testing.TB, src string) *Run {
	root := t.TempDir()
	dir := filepath.Join(root, "a b,c:100%é")
	file := filepath.Join(dir, "::x, ü.go")
	if err := errors.Join(os.Mkdir(filepath.Join(root, ".git"), 0o777), os.Mkdir(dir, 0o777), os.WriteFile(file, []byte(src), 0o666)); err != nil {
		t.Fatal(err)
	}
	// at is the place just after the text.
	at := func(text string) token.Position {
		offset := strings.Index(src, text) + len(text)
		return token.Position{Filename: file, Line: 1 + strings.Count(src[:offset], "\n"), Column: offset - strings.LastIndex(src[:offset], "\n")}
	}
	made, submit := at("π = "), at("\"; ")
	library := token.Position{Filename: "/mod/pool@v1/pool.go", Line: 7}
	waitsOn := func(pool ...token.Position) []driver.Submitter {
		return []driver.Submitter{{Position: submit, Func: "f", Runs: "task", TaskOf: pool, Waits: true}}
	}
	return &Run{
		Findings: []check.Finding{
			{Key: check.Key{Package: "p", Rule: "poolsize", Subject: "π"}, Start: made, End: at("start()"), Message: "π is small"},
			{
				Key:   check.Key{Package: "p", Func: "f", Rule: "poolleak", Subject: "pool"},
				Start: submit, End: at("\t})"), Message: hostileText,
				Trail: []driver.Step{{Position: made, Message: hostileText}, {Position: library, Message: "made here"}},
				Fix:   &check.Fix{Message: "release it", File: file, Edits: []check.Edit{{Start: submit, End: submit, Text: "defer pool.Release(); "}}},
			},
		},
		Failures: []load.Failure{{Package: "p", Position: made, Cause: hostileText}, {Package: "q", Cause: "no Go files"}},
		Pools: pools.Rows([]driver.Pool{
			{
				ID: []token.Position{made}, Name: "m[\"x\"]; direction TB %%{a}\n", Kind: "channel", Limit: "4", Backlog: "none", WhenFull: "blocks",
				Submitters: append(waitsOn(submit, made), driver.Submitter{Position: submit, Func: "f", Runs: "request"}),
				Stops:      []driver.Stop{{Step: driver.Step{Position: submit, Message: "closed"}}},
			},
			{ID: []token.Position{submit, made}, Name: "pool", Kind: "ants", Limit: "8", Backlog: "none", WhenFull: "blocks", Submitters: waitsOn(made)},
		}),
		Packages: 2,
		Hidden:   3,
		Rules:    []*driver.Rule{{Name: "poolleak", Summary: "leaks", Doc: "# poolleak"}, {Name: "poolsize", Summary: "size", Doc: "# poolsize", Advisory: true}},
		Version:  "v1.0.0",
		Tree:     source.NewTree(dir),
	}
}

func render(t testing.TB, format Format, r *Run) string {
	var b strings.Builder
	if err := format(&b, r); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

func TestGolden(t *testing.T) {
	clean, crlf := sampleRun(t, sampleSource), sampleRun(t, strings.ReplaceAll(sampleSource, "\n", "\r\n"))
	for name, format := range formats {
		golden := filepath.Join("testdata", name)
		if *update {
			if err := os.WriteFile(golden, []byte(render(t, format, clean)), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		want, err := os.ReadFile(golden)
		if err != nil {
			t.Fatal(err)
		}
		for _, run := range []*Run{clean, crlf} {
			if got := []byte(render(t, format, run)); !bytes.Equal(got, want) {
				t.Errorf("%s", diff.Diff(golden, want, "got", got))
			}
		}
	}
}

func TestByteOrderMarkTakesNoColumn(t *testing.T) {
	if got, want := render(t, SARIF, sampleRun(t, source.BOM+sampleSource)), render(t, SARIF, sampleRun(t, sampleSource)); got != want {
		t.Errorf("%s", diff.Diff("clean", []byte(want), "marked", []byte(got)))
	}
}

func TestNothingForgesACommand(t *testing.T) {
	run := sampleRun(t, sampleSource)
	command := regexp.MustCompile(`(?m)^\s*::|##\[|\x1b|\r`)
	for name, format := range formats {
		want := 0
		if name == "github.txt" {
			want = len(run.Findings) + len(run.Failures)
		}
		if got := command.FindAllString(render(t, format, run), -1); len(got) != want {
			t.Errorf("%s holds the commands %q, want %d", name, got, want)
		}
	}
}

func TestColourAddsOnlyColour(t *testing.T) {
	run := sampleRun(t, sampleSource)
	coloured, plain := render(t, Rich{Colour: true}.Write, run), render(t, Rich{}.Write, run)
	if stripped := regexp.MustCompile(`\x1b\[[0-9;]*m`).ReplaceAllString(coloured, ""); coloured == plain || stripped != plain {
		t.Errorf("got %q", coloured)
	}
}

// crowdedRun has advice, then n findings of one rule, then one of another.
func crowdedRun(t testing.TB, n int) *Run {
	run := sampleRun(t, sampleSource)
	frequent, rare := run.Findings[1], run.Findings[1]
	rare.Rule = "shutdown"
	run.Findings, run.Failures = run.Findings[:1], run.Failures[:1]
	for range n {
		run.Findings = append(run.Findings, frequent)
	}
	run.Findings = append(run.Findings, rare)
	return run
}

func TestGitHubRanksWithinTheLimits(t *testing.T) {
	var got []string
	for _, m := range regexp.MustCompile(`(?m)^::(\w+) .*title=poolvet(?:%3A )?(\w*)::`).FindAllStringSubmatch(render(t, GitHub, crowdedRun(t, 20)), -1) {
		got = append(got, m[1]+":"+m[2]+" ")
	}
	want := "error: error:poolleak error:shutdown " + strings.Repeat("error:poolleak ", 7) +
		strings.Repeat("warning:poolleak ", 10) + strings.Repeat("notice:poolleak ", 2) + "notice:poolsize "
	if strings.Join(got, "") != want {
		t.Errorf("got  %s\nwant %s", strings.Join(got, ""), want)
	}
}

func TestStepSummaryFitsAndSaysWhatItOmits(t *testing.T) {
	run := crowdedRun(t, 10_000)
	summary := render(t, StepSummary, run)
	omitted := len(run.Findings) + len(run.Failures) - (strings.Count(summary, "\n| ") - 1)
	if len(summary) > summaryBytes || !strings.Contains(summary, fmt.Sprintf("The other %d do not fit", omitted)) {
		t.Errorf("%d bytes omit %d rows, and end in %q", len(summary), omitted, summary[len(summary)-100:])
	}
}

func TestGitLabFingerprintsAreUniqueAndIgnoreLines(t *testing.T) {
	run := crowdedRun(t, 3)
	fingerprints := map[string]int{}
	for range 2 {
		var issues []gitlabIssue
		if err := json.Unmarshal([]byte(render(t, GitLab, run)), &issues); err != nil {
			t.Fatal(err)
		}
		for _, issue := range issues {
			fingerprints[issue.Fingerprint]++
		}
		for i := range run.Findings {
			run.Findings[i].Start.Line += 10
		}
	}
	if len(fingerprints) != len(run.Findings)+len(run.Failures) {
		t.Errorf("fingerprints before and after moving the code: %v", fingerprints)
	}
}

func TestGraphOfALargeProgramKeepsTheLongLivedAndTheCycles(t *testing.T) {
	r := sampleRun(t, sampleSource)
	var views []driver.Pool
	for line := 1; line <= 2*mostDrawn; line++ {
		id := []token.Position{{Filename: "/p.go", Line: line}}
		submitter := driver.Submitter{Position: id[0], Runs: "goroutine"}
		if line == 9 {
			submitter.Runs, submitter.TaskOf, submitter.Waits = "task", id, true
		}
		views = append(views, driver.Pool{ID: id, Name: fmt.Sprint("pool", line), ShortLived: line > 1, Submitters: []driver.Submitter{submitter}})
	}
	r.Pools = pools.Rows(views)
	var graph strings.Builder
	if err := PoolGraph(&graph, r); err != nil {
		t.Fatal(err)
	}
	drawn := strings.Join(regexp.MustCompile(`pool\d+`).FindAllString(graph.String(), -1), " ")
	if drawn != "pool1 pool9" || !strings.Contains(graph.String(), "Not drawn: 28 pools") {
		t.Errorf("the graph is\n%s", &graph)
	}
}
