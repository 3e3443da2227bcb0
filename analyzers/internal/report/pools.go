package report

import (
	"go/token"
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/flow"
	"github.com/poolvet/poolvet/analyzers/internal/model"
)

// A Pool is what one package sees of one pool, for the overview of a program's pools.
type Pool struct {
	// ID is the creation site followed by the calls that led to it, innermost
	// first. An importer that sees the same pool reports an ID that extends this one.
	ID []token.Position

	Name       string // as the source spells it
	Kind       string // a library's name, or "channel", "semaphore channel", "list"
	Limit      string // a number, "none" or "unknown"
	Backlog    string // a number, "none", "unbounded", "bounded" or "unknown"
	WhenFull   string // "blocks", "rejects", "caller runs", "discards", "queues", "never full" or "unknown", perhaps after "blocks or"
	ShortLived bool   // it ends with the call that it is made for
	Internal   bool   // a dependency makes it, and the user's code gives it nothing to run
	Submitters []Submitter
	Stops      []Stop

	// These are filled only to explain the pool.
	Uses    []token.Position // all that the user's code does to it
	CutOffs []Step           // in the functions that make or use it, and in those that they call
}

// A Submitter is one place that hands work to a pool.
type Submitter struct {
	Position token.Position
	Through  []token.Position // the wrappers' calls below it, down to the submit itself
	Func     string
	Runs     string           // "request", "task", "goroutine", "start-up" or "caller"
	TaskOf   []token.Position // for "task", the ID of the pool that runs it
	Waits    bool             // it blocks on the pool, or waits for its task
	// Foreign says that TaskOf is not the pool that is submitted to, even if recursion gives the two one ID.
	Foreign bool
}

// A Stop is one place that ends a pool. Its message is the name of the function there.
type Stop struct {
	Step
	ByContext bool // it is where the pool heeds the end of a context
}

// Overview lists the pools that the user's code makes or submits to.
func Overview(m *model.Model, explain bool) (pools []Pool) {
	for _, p := range m.Pools {
		entry := Pool{ID: poolID(p), WhenFull: "unknown"}
		if len(entry.ID) == 0 {
			continue
		}
		entry.Name, entry.Kind, entry.Limit, entry.Backlog = p.Title(), p.Library.Name, p.LimitText(), p.BacklogText()
		unlessTooManyPaths(func() { entry.WhenFull = p.WhenFullText() })
		entry.ShortLived, entry.Internal = p.IsShortLived(), isInternal(p)
		entry.Submitters, entry.Stops = submittersOf(m, p), stopsOf(p)
		if explain {
			entry.Uses, entry.CutOffs = usesOf(p), cutOffsNear(m, p)
		}
		pools = append(pools, entry)
	}
	return pools
}

// unlessTooManyPaths asks a question that may go unanswered: the overview asks some that no rule needs.
func unlessTooManyPaths(ask func()) {
	defer func() {
		switch cause := recover().(type) {
		case nil, flow.TooManyPaths:
		default:
			panic(cause)
		}
	}()
	ask()
}

func submittersOf(m *model.Model, p *model.Pool) (submitters []Submitter) {
	for _, s := range p.Attempts {
		at := ownSite(s.Act())
		submitter := Submitter{Position: at.Place().Position(), Func: FuncName(at.Frame.Name), Runs: runners[s.Thread().Kind], Waits: s.Blocks()}
		for below := range s.Stack() {
			if below == at {
				break
			}
			submitter.Through = append(submitter.Through, below.Place().Position())
		}
		if !submitter.Waits {
			unlessTooManyPaths(func() { submitter.Waits = s.Join() != nil })
		}
		if host := m.Hosting(s.Event); host != nil {
			submitter.Runs, submitter.TaskOf, submitter.Foreign = "task", poolID(host), host != p
		}
		submitters = append(submitters, submitter)
	}
	return submitters
}

var runners = map[flow.ThreadKind]string{
	flow.Startup: "start-up", flow.Caller: "caller", flow.Serving: "request",
	flow.Goroutine: "goroutine", flow.Task: "goroutine", flow.Callback: "caller",
}

func stopsOf(p *model.Pool) (stops []Stop) {
	add := func(events []*flow.Event, byContext bool) {
		for _, e := range events {
			if stop := (Stop{Step{ownPlaceOf(e).Position(), FuncName(ownSite(e.Site).Frame.Name)}, byContext}); !slices.Contains(stops, stop) {
				stops = append(stops, stop)
			}
		}
	}
	events, listeners := p.Stops, []*flow.Event(nil)
	unlessTooManyPaths(func() { events, listeners = p.Ends() })
	add(events, false)
	add(listeners, true)
	return stops
}

// ownPlaceOf returns where the user's code does the event, down to the case of a select.
func ownPlaceOf(e *flow.Event) flow.Place {
	if at := ownSite(e.Site); at != e.Site {
		return at.Place()
	}
	return e.Place()
}

func isInternal(p *model.Pool) bool {
	origin := p.Made()
	if origin.Frame == nil {
		origin = p.Object.Events[0].Site
	}
	if origin.Frame.Outline.Own {
		return false
	}
	owner := p.Object.Owner()
	reachesUser := owner == nil || owner.Outline.Own
	return !slices.ContainsFunc(p.Attempts, func(s *model.Submit) bool {
		caller := s.Frame.Caller.Frame
		return s.Frame.Outline.Own || reachesUser && caller != nil && caller.Outline.Own || isUsersTask(s.Arg.Only())
	})
}

// isUsersTask reports whether the task is a function of the user's, or wraps one.
func isUsersTask(task *flow.Object) bool {
	isUsers := func(fn *flow.Object) bool {
		return fn != nil && fn.Kind == flow.Closure && fn.Made.Frame != nil && fn.Made.Frame.Outline.Own
	}
	return task != nil && (isUsers(task) || isUsers(task.Wrapped()))
}

func usesOf(p *model.Pool) (uses []token.Position) {
	add := func(place flow.Place) {
		if at := place.Position(); !slices.Contains(uses, at) {
			uses = append(uses, at)
		}
	}
	for _, e := range p.Object.Events {
		add(ownPlace(e.Site))
		add(ownPlaceOf(e))
	}
	for _, worker := range p.Workers {
		if start := worker.Thread().Origin; start.Frame != nil {
			add(ownPlace(start))
		}
	}
	return uses
}

// CutOffs lists the places in the user's code at or below which a limit kept some code from being followed.
func CutOffs(trace *flow.Trace) []Step {
	return cutOffsWhere(trace, func(flow.Site) bool { return true })
}

func cutOffsNear(m *model.Model, p *model.Pool) []Step {
	frames := map[*flow.Frame]bool{p.Made().Frame: true, p.Object.Owner(): true}
	for _, e := range p.Object.Events {
		frames[e.Frame] = true
	}
	return cutOffsWhere(m.Trace, func(at flow.Site) bool { return frames[at.Frame] })
}

// cutOffsWhere returns the cut-offs that lie at or below a site which passes the test.
func cutOffsWhere(trace *flow.Trace, test func(flow.Site) bool) (steps []Step) {
	seen := map[Step]bool{}
	for _, c := range trace.CutOffs {
		for at := range c.History() {
			if !test(at) {
				continue
			}
			if step := (Step{ownPlace(c.Site).Position(), c.Reason}); !seen[step] {
				seen[step], steps = true, append(steps, step)
			}
			break
		}
	}
	return steps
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
