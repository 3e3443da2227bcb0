// Package pools joins what each package saw of the program's pools into one overview.
package pools

import (
	"go/token"
	"slices"

	"github.com/poolvet/poolvet/analyzers/driver"
	"github.com/poolvet/poolvet/cmd/poolvet/internal/check"
)

// A Pool is one pool of the whole program, or a row that stands for several.
type Pool struct {
	driver.Pool
	Number int // from 1
	Flows  []Flow

	// These are set in a row, whose ID and name are those of its first instance.
	Instances []*Pool
	Via       []token.Position // the calls that tell its instances, or it and its place's other rows, apart
}

// IsSeenAs reports whether the ID is that of a package's view of the instance.
func (p *Pool) IsSeenAs(view id) bool { return extends(p.ID, view) }

// A Flow is the work that reaches a pool from one kind of submitter, or from
// the tasks of one pool.
type Flow struct {
	Runs    string
	From    *Pool // for tasks of a known pool
	Sites   []driver.Submitter
	Waits   bool // at any of the sites
	InCycle bool // the wait leads back to From
}

type id = []token.Position

func compareIDs(a, b id) int { return slices.CompareFunc(a, b, check.ComparePositions) }

func extends(long, short id) bool {
	return len(long) >= len(short) && compareIDs(long[:len(short)], short) == 0
}

// merge returns the program's pools. A view whose ID is extended by others is
// not a pool of its own, but part of what is known about each of those.
func merge(views []driver.Pool) []*Pool {
	// In this order a view is followed at once by those that extend it.
	views = slices.Clone(views)
	slices.SortStableFunc(views, func(a, b driver.Pool) int { return compareIDs(a.ID, b.ID) })
	var (
		pools    []*Pool
		prefixes []driver.Pool
	)
	for i, view := range views {
		prefixes = slices.DeleteFunc(prefixes, func(p driver.Pool) bool { return !extends(view.ID, p.ID) })
		prefixes = append(prefixes, view)
		if i+1 == len(views) || !extends(views[i+1].ID, view.ID) {
			pools = append(pools, &Pool{Pool: combine(prefixes), Number: len(pools) + 1})
		}
	}
	for _, p := range pools {
		p.Flows = flowsInto(p, pools)
	}
	markWaitCycles(pools)
	return pools
}

// combine joins the views of one pool, of which the later know more.
func combine(views []driver.Pool) driver.Pool {
	var p driver.Pool
	prefer := func(known *string, later string) {
		if *known == "" || later != "" && later != "unknown" {
			*known = later
		}
	}
	for _, v := range views {
		p.ID = v.ID
		prefer(&p.Name, v.Name)
		prefer(&p.Kind, v.Kind)
		prefer(&p.Limit, v.Limit)
		prefer(&p.Backlog, v.Backlog)
		prefer(&p.WhenFull, v.WhenFull)
		p.ShortLived = p.ShortLived || v.ShortLived
		p.Uses, p.CutOffs = append(p.Uses, v.Uses...), append(p.CutOffs, v.CutOffs...)
		p.Submitters = append(p.Submitters, v.Submitters...)
		p.Stops = append(p.Stops, v.Stops...)
	}

	// A package says "caller" of a submit whose callers only its importers know.
	placed := map[token.Position]bool{}
	for _, s := range p.Submitters {
		placed[s.Position] = placed[s.Position] || s.Runs != "caller"
		for _, at := range s.Through {
			placed[at] = true
		}
	}
	p.Submitters = slices.DeleteFunc(p.Submitters, func(s driver.Submitter) bool { return s.Runs == "caller" && placed[s.Position] })

	p.Stops = sortedStops(p.Stops)
	return p
}

func sortedStops(stops []driver.Stop) []driver.Stop {
	byPosition := func(a, b driver.Stop) int { return check.ComparePositions(a.Position, b.Position) }
	slices.SortStableFunc(stops, byPosition)
	return slices.CompactFunc(stops, func(a, b driver.Stop) bool { return byPosition(a, b) == 0 })
}

func flowsInto(p *Pool, all []*Pool) []Flow {
	var flows []Flow
	for _, s := range p.Submitters {
		for _, from := range runnersOf(s, p, all) {
			flows = append(flows, Flow{Runs: s.Runs, From: from, Sites: []driver.Submitter{s}, Waits: s.Waits})
		}
	}
	return joinFlows(flows)
}

// runnersOf returns the pools whose tasks make the submit to p, or one nil.
// When s names a pool that was made several times, those are meant whose calls
// have most in common with p's: each server's workers feed that server's pool.
func runnersOf(s driver.Submitter, p *Pool, all []*Pool) []*Pool {
	runners, most := []*Pool{nil}, -1
	if len(s.TaskOf) == 0 {
		return runners
	}
	first, _ := slices.BinarySearchFunc(all, s.TaskOf, func(p *Pool, target id) int { return compareIDs(p.ID, target) })
	for _, candidate := range all[first:] {
		if !extends(candidate.ID, s.TaskOf) {
			break
		}
		if shared := sharedCalls(candidate.ID, p.ID); shared > most {
			runners, most = []*Pool{candidate}, shared
		} else if shared == most {
			runners = append(runners, candidate)
		}
	}
	return runners
}

// sharedCalls counts the outermost calls that two IDs have in common.
func sharedCalls(a, b id) int {
	n := 0
	for n < min(len(a), len(b)) && check.ComparePositions(a[len(a)-1-n], b[len(b)-1-n]) == 0 {
		n++
	}
	return n
}
