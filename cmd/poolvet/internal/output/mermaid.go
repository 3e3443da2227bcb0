package output

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/poolvet/poolvet/cmd/poolvet/internal/escape"
	"github.com/poolvet/poolvet/cmd/poolvet/internal/pools"
)

// wideLabels keeps Mermaid from wrapping every line of a label.
const wideLabels = "---\nconfig: {flowchart: {wrappingWidth: 400, nodeSpacing: 20}}\n---\n"

// mostDrawn is how many pools a graph can hold and still be taken in on one screen.
const mostDrawn = 15

// PoolGraph writes a Mermaid flowchart of who submits to which pool. A wait
// cycle is thick and red.
func PoolGraph(w io.Writer, r *Run) error {
	var (
		nodes, edges           strings.Builder
		edgeCount              int
		cyclePools, cycleEdges []string
	)
	shown := drawnPools(r.Pools)
	if len(shown) < len(r.Pools) {
		fmt.Fprintf(&nodes, "    note[\"%s\"]\n", "Not drawn: "+Count(len(r.Pools)-len(shown), "pool")+",<br>short-lived or with no submit in sight")
		fmt.Fprintln(&nodes, "    style note fill:none,stroke:none")
	}
	hasRequests := false
	for _, p := range shown {
		id, inCycle := fmt.Sprint("p", p.Number), false
		fmt.Fprintf(&nodes, "    %s[\"%s\"]\n", id, r.poolLabel(p, shown))
		for _, flow := range p.Flows {
			if !hasArrow(flow, shown) {
				continue
			}
			from := "request"
			if flow.From != nil {
				from = fmt.Sprint("p", flow.From.Number)
			} else if !hasRequests {
				hasRequests = true
				fmt.Fprintf(&nodes, "    %s([\"%s\"])\n", from, submitterKinds[flow.Runs])
			}
			arrow := "-.->|submits|"
			if flow.InCycle {
				arrow, inCycle = "==>|wait cycle|", true
				cycleEdges = append(cycleEdges, fmt.Sprint(edgeCount))
			} else if flow.Waits {
				arrow = "-->|waits|"
			}
			fmt.Fprintf(&edges, "    %s %s %s\n", from, arrow, id)
			edgeCount++
		}
		if inCycle {
			cyclePools = append(cyclePools, id)
		}
	}
	if len(cycleEdges) > 0 {
		fmt.Fprintf(&edges, "    classDef cycle fill:#fee,stroke:#d00,stroke-width:3px,color:#000\n    class %s cycle\n", strings.Join(cyclePools, ","))
		fmt.Fprintf(&edges, "    linkStyle %s stroke:#d00,stroke-width:4px\n", strings.Join(cycleEdges, ","))
	}
	_, err := fmt.Fprintf(w, "%sflowchart LR\n%s%s", wideLabels, &nodes, &edges)
	return err
}

// drawnPools returns all the pools of a small program. Of a large one it keeps
// the long-lived pools that are seen to be used, and any in a wait cycle.
func drawnPools(all []*pools.Pool) []*pools.Pool {
	if len(all) <= mostDrawn {
		return all
	}
	return slices.DeleteFunc(slices.Clone(all), func(p *pools.Pool) bool {
		return len(p.Flows) == 0 || p.ShortLived && !slices.ContainsFunc(p.Flows, func(f pools.Flow) bool { return f.InCycle })
	})
}

// hasArrow leaves goroutines and unknown callers to the label: as nodes they would lead to nearly every pool.
func hasArrow(f pools.Flow, shown []*pools.Pool) bool {
	return f.Runs == "request" || slices.Contains(shown, f.From)
}

func (r *Run) poolLabel(p *pools.Pool, shown []*pools.Pool) string {
	made := p.ID[0]
	if len(p.Via) == 1 {
		made = p.Via[0] // it tells apart the pools of one constructor
	}
	kind := p.Kind
	if len(p.Instances) > 1 {
		kind += fmt.Sprintf(", %d of them", len(p.Instances))
	}
	label := fmt.Sprintf("<b>%d. %s</b> (%s)<br>%s, line %d<br>limit %s, backlog %s<br>when full, %s",
		p.Number, escape.Mermaid(p.Name), kind, escape.Mermaid(filepath.ToSlash(r.Tree.LocalPath(made.Filename))), made.Line,
		escape.Mermaid(p.Limit), escape.Mermaid(p.Backlog), p.WhenFull)
	var others []string
	for _, flow := range p.Flows {
		if !hasArrow(flow, shown) {
			others = append(others, submitterKinds[flow.Runs])
		}
	}
	if len(others) > 0 {
		label += "<br><i>fed by " + strings.Join(slices.Compact(others), ", ") + "</i>"
	}
	return label
}
