package explore_test

import (
	"cmp"
	"flag"
	"fmt"
	"go/format"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/poolvet/poolvet/analyzers/internal/explore"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
	"github.com/poolvet/poolvet/analyzers/internal/summary/summarytest"
)

var (
	seed  = flag.Uint64("seed", 1, "the seed of the generated programs")
	count = flag.Int("programs", 400, "how many programs to generate")
	show  = flag.Bool("uncovered", false, "log the source of each wrong program that was not covered")
)

// mostUncovered is the percentage of wrong programs that may go unreported because the explorer says that it did not cover them.
const mostUncovered = 10

type program struct {
	name, source string
	*explore.Exploration
}

// gap returns the exploration's own account of what it did not cover, if it gives one.
func (p *program) gap() string {
	switch {
	case p.Doubts:
		return "a harm was doubted"
	case p.Limit != 0:
		return p.Limit.String()
	case slices.ContainsFunc(p.Objects, func(o explore.Object) bool { return o.Escapes.Outline != nil }):
		return "an object escapes"
	}
	return ""
}

// groupLimit returns the limit that the source gives its errgroup at a size, or -1.
func (p *program) groupLimit(size explore.Size) int {
	if !strings.Contains(p.source, "g.SetLimit(workers)") {
		return -1
	}
	return max(int(size.Workers), 1)
}

// exploreAll generates the programs, and returns them with the file that holds them all.
func exploreAll(t *testing.T) (programs []*program, file []byte) {
	file = []byte(header)
	for i := range *count {
		name := fmt.Sprint("P", i)
		source, err := format.Source([]byte(generate(name, rand.New(rand.NewPCG(*seed, uint64(i))))))
		check(t, err)
		programs, file = append(programs, &program{name: name, source: string(source)}), fmt.Appendf(file, "\n%s\n", source)
	}
	pkg := summarytest.Build(t, txtar.File{Name: "programs.go", Data: file}, moduleImporter(t))
	explorer := explore.New(pkg)
	for _, p := range programs {
		fn, _ := pkg.Func(summary.Join(pkg.Own.Path, p.name))
		p.Exploration = cmp.Or(explorer.Explore(fn), new(explore.Exploration)) // to pass over a program is to say nothing of it
	}
	return programs, file
}

// TestAgainstReality compares what the explorer says of generated programs with what they do when they are run.
func TestAgainstReality(t *testing.T) {
	programs, file := exploreAll(t)
	faults := runAll(t, file, programs)
	reported, schedules, uncovered, gaps := 0, 0, 0, map[string]int{}
	for _, p := range programs {
		for _, h := range p.Harms {
			schedules++
			if err := replay(t, h, p.groupLimit(h.Size)); err != nil {
				t.Errorf("a schedule does not replay: %v\n%s\n%s", err, story(h, file), p.source)
			}
		}
		fault, isWrong := faults[p.name]
		isCleared := slices.ContainsFunc(p.Objects, func(o explore.Object) bool { return p.Clears(o.Made) })
		switch isReported := len(p.Harms) > 0; {
		case isReported && !isWrong:
			t.Errorf("reported, but never goes wrong:\n%s\n%s", story(p.Harms[0], file), p.source)
		case isWrong && isCleared:
			t.Errorf("cleared, but %s:\n%s", fault, p.source)
		case isReported:
			reported++
		case isWrong && p.gap() == "":
			t.Errorf("covered and not reported, but %s:\n%s", fault, p.source)
		case isWrong:
			uncovered++
			gaps[p.gap()]++
			t.Logf("%s %s, and %s", p.name, fault, p.gap())
			if *show {
				t.Log("\n" + p.source)
			}
		}
	}
	t.Logf("%d programs, %d wrong: %d reported with %d schedules, %d not covered %v", len(programs), len(faults), reported, schedules, uncovered, gaps)
	if 100*uncovered > mostUncovered*len(faults) {
		t.Errorf("more than %d%% of the wrong programs were not covered", mostUncovered)
	}
	if wrong := len(faults); min(wrong, len(programs)-wrong) < len(programs)/4 {
		t.Error("the programs are too one-sided to show much")
	}
}

// story lists a harm's steps, each with its line of the file.
func story(h *explore.Harm, file []byte) string {
	var text strings.Builder
	source := strings.Split(string(file), "\n")
	fmt.Fprintf(&text, "kind %d at size %+v\n", h.Kind, h.Size)
	for i, s := range slices.Concat(h.Schedule, h.Final) {
		line := strings.TrimSpace(source[max(s.Place().Pos.Line-1, 0)])
		fmt.Fprintf(&text, "%3d  goroutine %d, action %d, object %d, n %d: %s\n", i, s.Goroutine, s.Action, s.Object, s.N, line)
	}
	return text.String()
}
