package output

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/poolvet/poolvet/cmd/poolvet/internal/escape"
	"github.com/poolvet/poolvet/cmd/poolvet/internal/pools"
)

// PoolTable writes the long-lived pools and the short-lived ones as a table each, numbered so that rows can refer to each other.
func PoolTable(w io.Writer, r *Run) error {
	var b strings.Builder
	long, short := byLifetime(r.Pools)
	r.writeTable(&b, "POOL", long)
	if len(long) > 0 && len(short) > 0 {
		b.WriteByte('\n')
	}
	r.writeTable(&b, "SHORT-LIVED", short)
	fmt.Fprintf(&b, "%s in %s", Count(len(r.Pools), "pool"), Count(r.Packages, "package"))
	if len(r.Failures) > 0 {
		b.WriteString(notAllAnalysed)
	}
	_, err := fmt.Fprintln(w, &b)
	return err
}

func byLifetime(rows []*pools.Pool) (long, short []*pools.Pool) {
	if i := slices.IndexFunc(rows, func(p *pools.Pool) bool { return p.ShortLived }); i >= 0 {
		return rows[:i], rows[i:]
	}
	return rows, nil
}

// tallestRow is the most lines that a row takes. The JSON has all.
const tallestRow = 4

func (r *Run) writeTable(b *strings.Builder, heading string, rows []*pools.Pool) {
	if len(rows) == 0 {
		return
	}
	var padded strings.Builder
	table := tabwriter.NewWriter(&padded, 0, 0, 2, ' ', 0)
	writeLine := func(cells ...string) {
		for i, cell := range cells {
			cells[i] = escape.Line(strings.ReplaceAll(cell, "\t", " "))
		}
		_, _ = fmt.Fprintln(table, strings.Join(cells, "\t")) // a strings.Builder cannot fail
	}
	writeLine("#", heading, "MADE AT", "COUNT", "KIND", "LIMIT", "BACKLOG", "WHEN FULL", "SUBMITTED TO BY", "STOPPED AT")
	for _, p := range rows {
		columns := r.columnsOf(p)
		height := 1
		for i, column := range columns {
			columns[i] = firstOf(column, tallestRow)
			height = max(height, len(columns[i]))
		}
		for line := range height {
			cells := make([]string, len(columns))
			for i, column := range columns {
				if line < len(column) {
					cells[i] = column[line]
				} else if line == 0 {
					cells[i] = "-"
				}
			}
			writeLine(cells...)
		}
	}
	_ = table.Flush() // nor can this
	for line := range strings.Lines(padded.String()) {
		fmt.Fprintln(b, strings.TrimRight(line, " \n"))
	}
}

func (r *Run) columnsOf(p *pools.Pool) [][]string {
	made := []string{r.place(p.ID[0])}
	for _, at := range p.Via {
		made = append(made, "via "+r.place(at))
	}
	// A cycle and requests matter most, and must not be among those that are only counted.
	var cycles, requests, others []string
	for _, flow := range p.Flows {
		from := ""
		if flow.From != nil {
			from = fmt.Sprint("#", flow.From.Number)
		}
		switch text := describeFlow(flow, from); {
		case flow.Runs == "request":
			requests = append(requests, text)
		case flow.InCycle:
			cycles = append(cycles, text)
		default:
			others = append(others, text)
		}
	}
	return [][]string{
		{fmt.Sprint(p.Number)}, p.Names(), slices.Compact(made), {fmt.Sprint(len(p.Instances))}, {p.Kind}, {p.Limit}, {p.Backlog}, {p.WhenFull},
		slices.Concat(requests, cycles, others), r.stops(p),
	}
}

func (r *Run) stops(p *pools.Pool) (stops []string) {
	for _, stop := range p.Stops {
		text := r.place(stop.Position)
		if stop.ByContext {
			text += " (by its context)"
		}
		stops = append(stops, text)
	}
	return slices.Compact(stops)
}

// submitterKinds words the values of [driver.Submitter.Runs].
var submitterKinds = map[string]string{
	"request":   "requests",
	"task":      "tasks",
	"goroutine": "goroutines",
	"start-up":  "start-up",
	"caller":    "unknown callers",
}

// describeFlow takes the name of the pool, if any, whose tasks submit.
func describeFlow(f pools.Flow, from string) string {
	text := submitterKinds[f.Runs]
	if from != "" {
		text += " of " + from
	}
	switch {
	case f.InCycle:
		text += " (WAIT CYCLE)"
	case f.Waits:
		text += " (waiting)"
	}
	return text
}

type (
	jsonPools struct {
		Pools    []jsonPool    `json:"pools"`
		Failures []jsonFailure `json:"failures"`
	}
	jsonPool struct {
		Number     int             `json:"number"`
		Name       string          `json:"name"`
		Made       []jsonPlace     `json:"made"`
		Kind       string          `json:"kind"`
		Limit      string          `json:"limit"`
		Backlog    string          `json:"backlog"`
		WhenFull   string          `json:"whenFull"`
		Submitters []jsonSubmitter `json:"submitters"`
		Stops      []jsonStop      `json:"stops"`
		Instances  int             `json:"instances"`
		ShortLived bool            `json:"shortLived"`
	}
	jsonStop struct {
		jsonStep
		ByContext bool `json:"byContext"`
	}
	jsonSubmitter struct {
		jsonPlace
		Func    string `json:"function"`
		Runs    string `json:"runs"`
		TaskOf  int    `json:"taskOf,omitempty"`
		Waits   bool   `json:"waits"`
		InCycle bool   `json:"waitCycle"`
	}
)

// PoolJSON writes one object with the pools and the failures.
func PoolJSON(w io.Writer, r *Run) error {
	out := jsonPools{Pools: []jsonPool{}, Failures: r.jsonFailures()}
	for _, p := range r.Pools {
		pool := jsonPool{
			Number: p.Number, Name: p.Name, Kind: p.Kind, Limit: p.Limit, Backlog: p.Backlog, WhenFull: p.WhenFull,
			Submitters: []jsonSubmitter{}, Stops: []jsonStop{}, Instances: len(p.Instances), ShortLived: p.ShortLived,
		}
		for _, stop := range p.Stops {
			pool.Stops = append(pool.Stops, jsonStop{jsonStep{r.jsonPlace(stop.Position), stop.Message}, stop.ByContext})
		}
		for _, at := range p.ID {
			pool.Made = append(pool.Made, r.jsonPlace(at))
		}
		for _, flow := range p.Flows {
			for _, s := range flow.Sites {
				submitter := jsonSubmitter{jsonPlace: r.jsonPlace(s.Position), Func: s.Func, Runs: s.Runs, Waits: s.Waits, InCycle: flow.InCycle && s.Waits}
				if flow.From != nil {
					submitter.TaskOf = flow.From.Number
				}
				pool.Submitters = append(pool.Submitters, submitter)
			}
		}
		out.Pools = append(out.Pools, pool)
	}
	return escape.WriteJSON(w, out)
}
