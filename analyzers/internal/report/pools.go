package report

import (
	"go/token"
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/flow"
	"github.com/poolvet/poolvet/analyzers/internal/model"
)

// Overview lists the pools that the user's code makes or submits to.
func Overview(m *model.Model) (pools []Pool) {
	for _, p := range m.Pools {
		entry := Pool{
			ID: poolID(p), Name: p.Name(), Kind: p.Library.Name,
			Limit: p.LimitText(), Backlog: p.BacklogText(), WhenFull: p.WhenFullText(),
		}
		for _, s := range p.Submits {
			at := ownSite(s.Act())
			submitter := Submitter{
				Position: at.Place().Position(), Func: FuncName(at.Frame.Name),
				Runs: runners[s.Thread().Kind], Waits: s.Blocks() || s.Join() != nil,
			}
			if host := m.Hosting(s.Event); host != nil {
				submitter.Runs, submitter.TaskOf = "task", poolID(host)
			}
			entry.Submitters = append(entry.Submitters, submitter)
		}
		for _, stop := range p.Stops {
			at := ownSite(stop.Site)
			if step := (Step{at.Place().Position(), FuncName(at.Frame.Name)}); !slices.Contains(entry.Stops, step) {
				entry.Stops = append(entry.Stops, step)
			}
		}
		if len(entry.ID) > 0 {
			pools = append(pools, entry)
		}
	}
	return pools
}

var runners = map[flow.ThreadKind]string{
	flow.Startup: "start-up", flow.Caller: "caller", flow.Serving: "request",
	flow.Goroutine: "goroutine", flow.Task: "goroutine", flow.Callback: "caller",
}

// poolID is empty for a pool that comes from out of sight. One that has no constructor goes by its first use.
func poolID(p *model.Pool) (id []token.Position) {
	made := p.Made()
	if made.Frame == nil {
		if p.Object.Open {
			return nil
		}
		return []token.Position{p.Object.Events[0].Place().Position()}
	}
	for at := range made.Stack() {
		if position := at.Place().Position(); at.Frame.Outline.Own && at.Frame.Name != "" && position.IsValid() {
			id = append(id, position)
		}
	}
	return id
}
