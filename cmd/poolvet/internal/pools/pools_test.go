package pools

import (
	"fmt"
	"go/token"
	"slices"
	"strings"
	"testing"

	"github.com/poolvet/poolvet/analyzers/driver"
)

func at(lines ...int) id {
	var positions id
	for _, line := range lines {
		positions = append(positions, token.Position{Filename: "p.go", Line: line})
	}
	return positions
}

func waitFrom(pool id) driver.Submitter {
	return driver.Submitter{Position: at(99)[0], Runs: "task", TaskOf: pool, Waits: true}
}

func describe(pools []*Pool) []string {
	var lines []string
	for _, p := range pools {
		var b strings.Builder
		fmt.Fprintf(&b, "%v limit=%s stops=%d", p.ID, p.Limit, len(p.Stops))
		for _, f := range p.Flows {
			fmt.Fprintf(&b, " %s*%d", f.Runs, len(f.Sites))
			if f.From != nil {
				fmt.Fprintf(&b, "#%d", f.From.Number)
			}
			if f.InCycle {
				b.WriteString("!")
			}
		}
		lines = append(lines, strings.ReplaceAll(b.String(), "p.go:", ""))
	}
	return lines
}

func TestMerge(t *testing.T) {
	submit, stops := at(50)[0], []driver.Stop{{Step: driver.Step{Position: at(60)[0]}}}
	request := driver.Submitter{Position: submit, Runs: "request"}
	for name, tt := range map[string]struct {
		views []driver.Pool
		want  []string
	}{
		"two calls of a constructor are two pools": {
			[]driver.Pool{
				{ID: at(1, 20), Limit: "8", Submitters: []driver.Submitter{request, request}, Stops: stops},
				{ID: at(1), Limit: "unknown", Submitters: []driver.Submitter{{Position: submit, Runs: "caller"}}, Stops: stops},
				{ID: at(1, 10), Limit: "4"},
				{ID: at(1, 10), Limit: "unknown"},
			},
			[]string{"[1 10] limit=4 stops=1 caller*1", "[1 20] limit=8 stops=1 request*1"},
		},
		"each instance waits on itself only": {
			[]driver.Pool{{ID: at(1), Submitters: []driver.Submitter{waitFrom(at(1))}}, {ID: at(1, 10)}, {ID: at(1, 20)}},
			[]string{"[1 10] limit= stops=0 task*1#1!", "[1 20] limit= stops=0 task*1#2!"},
		},
		"a cycle, and waits into and out of it": {
			[]driver.Pool{
				{ID: at(1), Submitters: []driver.Submitter{waitFrom(at(3)), waitFrom(at(4))}},
				{ID: at(2), Submitters: []driver.Submitter{waitFrom(at(1))}},
				{ID: at(3), Submitters: []driver.Submitter{waitFrom(at(2))}},
				{ID: at(4)},
				{ID: at(5), Submitters: []driver.Submitter{waitFrom(at(1))}},
			},
			[]string{"[1] limit= stops=0 task*1#3! task*1#4", "[2] limit= stops=0 task*1#1!", "[3] limit= stops=0 task*1#2!", "[4] limit= stops=0", "[5] limit= stops=0 task*1#1"},
		},
		"no cycle without a limit or a wait": {
			[]driver.Pool{
				{ID: at(1), Limit: "none", Submitters: []driver.Submitter{waitFrom(at(1))}},
				{ID: at(2), Submitters: []driver.Submitter{{Runs: "task", TaskOf: at(2)}, waitFrom(at(7))}},
			},
			[]string{"[1] limit=none stops=0 task*1#1", "[2] limit= stops=0 task*1 task*1#2"},
		},
	} {
		if got := describe(merge(tt.views)); !slices.Equal(got, tt.want) {
			t.Errorf("%s:\n got %q\nwant %q", name, got, tt.want)
		}
	}
}

func TestRows(t *testing.T) {
	request := []driver.Submitter{{Position: at(50)[0], Runs: "request"}}
	foreignWait := func(pool id) []driver.Submitter {
		s := waitFrom(pool)
		s.Foreign = true
		return []driver.Submitter{s}
	}
	for name, tt := range map[string]struct {
		views []driver.Pool
		want  []string
	}{
		"a limit or a policy makes a row, and an unused instance does not": {
			[]driver.Pool{
				{ID: at(1, 5, 9), Limit: "unknown", WhenFull: "unknown"},
				{ID: at(1, 5, 10), Limit: "4", WhenFull: "blocks", Submitters: request},
				{ID: at(1, 5, 11), Limit: "4", WhenFull: "blocks", Submitters: request},
				{ID: at(1, 5, 12), Limit: "4", WhenFull: "rejects", Submitters: request},
				{ID: at(1, 5, 13), Limit: "8", WhenFull: "blocks", Submitters: request},
			},
			[]string{"[1 5 10] limit=4 stops=0 request*1 via [9 10 11]", "[1 5 12] limit=4 stops=0 request*1 via [12]", "[1 5 13] limit=8 stops=0 request*1 via [13]"},
		},
		"short-lived pools come last, and flows follow the new numbers": {
			[]driver.Pool{{ID: at(1), ShortLived: true}, {ID: at(2), Submitters: foreignWait(at(1))}},
			[]string{"[2] limit= stops=0 task*1#2 via []", "[1] limit= stops=0 via []"},
		},
		"one instance that waits for another is no cycle": {
			[]driver.Pool{{ID: at(1, 10)}, {ID: at(1, 20), Submitters: foreignWait(at(1, 10))}},
			[]string{"[1 20] limit= stops=0 task*1#1 via [10 20]"},
		},
		"two that wait for each other are": {
			[]driver.Pool{{ID: at(1, 10), Submitters: foreignWait(at(1, 20))}, {ID: at(1, 20), Submitters: foreignWait(at(1, 10))}},
			[]string{"[1 10] limit= stops=0 task*1#1! via [10 20]"},
		},
		"a list that nobody fills is no pool": {[]driver.Pool{{ID: at(1), Kind: "list"}}, nil},
	} {
		rows := Rows(tt.views)
		got := describe(rows)
		for i, row := range rows {
			got[i] += strings.ReplaceAll(fmt.Sprint(" via ", row.Via), "p.go:", "")
		}
		if !slices.Equal(got, tt.want) {
			t.Errorf("%s:\n got %q\nwant %q", name, got, tt.want)
		}
	}
}
