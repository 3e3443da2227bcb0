package pools

import (
	"cmp"
	"go/token"
	"slices"

	"github.com/poolvet/poolvet/analyzers/driver"
	"github.com/poolvet/poolvet/cmd/poolvet/internal/check"
)

// Rows returns one pool for each place that makes any, and for each limit and
// policy that it gives them. The long-lived come first.
func Rows(views []driver.Pool) []*Pool {
	// A list that is only taken from, as by an iterator, is no queue.
	instances := slices.DeleteFunc(merge(views), func(p *Pool) bool { return p.Kind == "list" && len(p.Flows) == 0 })
	var rows []*Pool
	rowOf := map[*Pool]*Pool{}
	for rest := instances; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].ID[0] == rest[0].ID[0] {
			n++
		}
		for _, row := range rowsOfPlace(rest[:n]) {
			rows = append(rows, row)
			for _, instance := range row.Instances {
				rowOf[instance] = row
			}
		}
		rest = rest[n:]
	}
	slices.SortStableFunc(rows, func(a, b *Pool) int { return compareBools(a.ShortLived, b.ShortLived) })
	for i, row := range rows {
		row.Number = i + 1
	}
	// Cycles were looked for among the instances: two of one row need not wait for each other.
	for _, row := range rows {
		var flows []Flow
		for _, instance := range row.Instances {
			for _, f := range instance.Flows {
				f.From = rowOf[f.From]
				flows = append(flows, f)
			}
		}
		row.Flows = joinFlows(flows)
	}
	return rows
}

func rowsOfPlace(instances []*Pool) (rows []*Pool) {
	// What is unknown of an instance that nobody is seen to use is no reason for another row.
	instances = slices.Clone(instances)
	slices.SortStableFunc(instances, func(a, b *Pool) int {
		return cmp.Or(compareBools(len(a.Flows) == 0, len(b.Flows) == 0), compareBools(a.Limit == "unknown", b.Limit == "unknown"))
	})
	for _, p := range instances {
		i := slices.IndexFunc(rows, func(row *Pool) bool {
			agrees := func(known, other string) bool { return known == other || len(p.Flows) == 0 && other == "unknown" }
			return row.Kind == p.Kind && agrees(row.Limit, p.Limit) && agrees(row.Backlog, p.Backlog) && agrees(row.WhenFull, p.WhenFull)
		})
		if i < 0 {
			i, rows = len(rows), append(rows, &Pool{Pool: driver.Pool{
				ID: p.ID, Name: p.Name, Kind: p.Kind, Limit: p.Limit, Backlog: p.Backlog, WhenFull: p.WhenFull, ShortLived: true,
			}})
		}
		rows[i].Instances = append(rows[i].Instances, p)
	}
	for _, row := range rows {
		for _, p := range row.Instances {
			row.ShortLived = row.ShortLived && p.ShortLived
			row.Stops, row.Uses, row.CutOffs = append(row.Stops, p.Stops...), append(row.Uses, p.Uses...), append(row.CutOffs, p.CutOffs...)
		}
		row.Stops = sortedStops(row.Stops)
		if len(rows) > 1 || !row.ShortLived {
			row.Via = distinguishingCalls(row.Instances, instances)
		}
	}
	return rows
}

// distinguishingCalls returns the calls at which the instances of one place first part ways, as far as they lead to some.
func distinguishingCalls(some, all []*Pool) (calls []token.Position) {
	depth := len(all[0].ID)
	for _, p := range all {
		for !extends(p.ID, all[0].ID[:depth]) {
			depth--
		}
	}
	for _, p := range some {
		if depth < len(p.ID) {
			calls = append(calls, p.ID[depth])
		}
	}
	slices.SortFunc(calls, check.ComparePositions)
	return slices.Compact(calls)
}

// Names returns the names that the row's instances go by, each once.
func (p *Pool) Names() (names []string) {
	for _, instance := range p.Instances {
		if !slices.Contains(names, instance.Name) {
			names = append(names, instance.Name)
		}
	}
	return names
}

// joinFlows makes one flow of those that have one origin.
func joinFlows(flows []Flow) (joined []Flow) {
	byOrigin := func(a, b Flow) int {
		return cmp.Or(cmp.Compare(a.Runs, b.Runs), cmp.Compare(cmp.Or(a.From, &Pool{}).Number, cmp.Or(b.From, &Pool{}).Number))
	}
	slices.SortStableFunc(flows, byOrigin)
	for _, f := range flows {
		if len(joined) == 0 || byOrigin(joined[len(joined)-1], f) != 0 {
			joined = append(joined, Flow{Runs: f.Runs, From: f.From})
		}
		last := &joined[len(joined)-1]
		last.Sites, last.Waits, last.InCycle = append(last.Sites, f.Sites...), last.Waits || f.Waits, last.InCycle || f.InCycle
	}
	for i, f := range joined {
		// Of the submits at one place, one that waits is kept.
		slices.SortStableFunc(f.Sites, func(a, b driver.Submitter) int {
			return cmp.Or(check.ComparePositions(a.Position, b.Position), compareBools(b.Waits, a.Waits), compareBools(a.Foreign, b.Foreign))
		})
		joined[i].Sites = slices.CompactFunc(f.Sites, func(a, b driver.Submitter) bool { return a.Position == b.Position })
	}
	return joined
}

func compareBools(a, b bool) int {
	switch {
	case a == b:
		return 0
	case b:
		return -1
	}
	return 1
}
