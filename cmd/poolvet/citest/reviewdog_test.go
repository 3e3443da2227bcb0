//go:build unix

package citest

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

type diagnostic struct {
	Code        struct{ Value string }
	Location    struct{ Path string }
	Suggestions []struct{ Text string }
}

func throughReviewdog(t *testing.T, repo, sarif string) []diagnostic {
	reviewdog := command(repo, tool(t, "reviewdog"), "-f=sarif", "-reporter=rdjson", "-filter-mode=nofilter")
	reviewdog.Stdin = strings.NewReader(sarif)
	var report struct{ Diagnostics []diagnostic }
	check(t, json.Unmarshal([]byte(run(t, 0, reviewdog)), &report))
	return report.Diagnostics
}

func TestReviewdogReadsSARIF(t *testing.T) {
	repo := newRepo(t)
	var got []string
	for _, d := range throughReviewdog(t, repo, run(t, 1, command(filepath.Join(repo, moduleDir), poolvet, "-format=sarif"))) {
		got = append(got, d.Location.Path+" "+d.Code.Value)
	}
	if want := []string{moduleDir + "/export/export.go poolleak", moduleDir + "/mail/send.go callerruns"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestReviewdogSuggestsTheFixAndShowsTheFailure(t *testing.T) {
	got := throughReviewdog(t, newRepo(t), read(t, "../internal/output/testdata/sarif.json"))
	if len(got) != 3 || got[2].Code.Value != "poolvet" || len(got[1].Suggestions) != 1 || got[1].Suggestions[0].Text != "defer pool.Release(); " {
		t.Errorf("got %+v", got)
	}
}
