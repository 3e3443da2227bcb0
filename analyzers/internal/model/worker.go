package model

import (
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/flow"
	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/query"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

func (p *Pool) workerStarts() (starts []*flow.Event) {
	for _, worker := range p.Workers {
		if start := worker.Thread().Start; start != nil {
			starts = append(starts, start)
		}
	}
	return starts
}

// workerSignals returns the signals that may follow from the end of the pool's workers.
func (p *Pool) workerSignals() query.Signals { return p.model.q.SignalsOfAll(p.workerStarts()) }

// exits says what makes a worker leave its loop.
type exits struct {
	byItself bool          // it times out, finds nothing to do, or sees a flag or a context end
	onClose  bool          // of its queue
	quits    []*flow.Event // the receives, from other channels, after which it leaves
}

func (m *Model) cachedExits(worker *Worker) exits {
	x, ok := m.exits[worker]
	if !ok {
		x = exitsOf(worker)
		m.exits[worker] = x
	}
	return x
}

func exitsOf(worker *Worker) (x exits) {
	if worker.Verb != knowledge.Receive {
		x.byItself = leaves(worker, flow.Walk{From: worker.Site})
		return x
	}
	leavesOnClose := func(e *flow.Event) bool {
		unlessError := func(b query.Branch) bool { return !b.Tests(query.Error) || !b.Frame.Leaves(b.From, b.To) }
		return leaves(worker, flow.Walk{From: e.Site, Known: e.Chosen(false), Edge: query.Taking(unlessError)})
	}
	x.onClose = leavesOnClose(worker.Event)
	for e := range worker.Loop.Events() {
		if e.Verb != knowledge.Receive || e.Touches(worker.On.Objects[0]) || !wakesIdle(e, worker) {
			continue
		}
		if ctx := query.EndedContext(e); ctx != nil && ctx.NeverEnds() || !leavesOnClose(e) {
			continue
		}
		x.quits = append(x.quits, e)
		x.byItself = x.byItself || firesUnseen(e)
	}
	if query.IsPoll(worker.Event) {
		x.byItself = x.byItself || leaves(worker, flow.Walk{From: worker.Site, Known: worker.Outcome(false)})
	}
	return x
}

// firesUnseen reports whether time, or code that is not in sight, may let the receive go ahead.
func firesUnseen(receive *flow.Event) bool {
	if ctx := query.EndedContext(receive); ctx != nil {
		return !endsOnlyInSight(ctx)
	}
	ch := receive.On.Only()
	return ch == nil || ch.Kind != flow.Chan || ch.Open
}

// endsOnlyInSight reports whether nothing ends the context but a call of a cancel function that stays in sight.
func endsOnlyInSight(ctx *flow.Object) bool {
	for c := range ctx.Lineage(true) {
		if c.Kind != flow.Ctx || len(c.Parents) == 0 && !c.Background && !c.Detached {
			return false
		}
		if !c.Cancelable {
			continue
		}
		// A context that is made from more than its parent has a deadline, or belongs to a group or a request.
		in := c.Made.Instr()
		if len(in.Args) != 1 || len(in.Results) != 2 {
			return false
		}
		if cancel := c.Made.Frame.Value(in.Dst + 1).Only(); cancel == nil || cancel.Kind != flow.Closure || cancel.IsExposed() {
			return false
		}
	}
	return true
}

// wakesIdle reports whether a worker that has no job can be woken by the receive.
func wakesIdle(e *flow.Event, worker *Worker) bool {
	if e.Frame != worker.Frame && e.Frame != worker.Loop.Site.Frame {
		return false
	}
	return e.Site == worker.Site || e.Seq < worker.Seq || query.GivesUp(e)
}

// leaves reports whether a path leaves the worker's loop before its next turn.
func leaves(worker *Worker, walk flow.Walk) (left bool) {
	f, loop := worker.Loop.Site.Frame, worker.Loop.Index
	if walk.From.Frame == f {
		walk.Known = walk.Known.And(f.FirstTurn(loop))
	}
	walk.Within, walk.Again = f, query.Halt
	walk.Event = func(e *flow.Event, _ *flow.Frame) bool { return e != worker.Event }
	walk.Block = func(in *flow.Frame, b int32) bool {
		out := in == f && !f.InLoop(b, loop)
		left = left || out && (f.Blocks[b].Returns || len(f.Blocks[b].Succs) > 0)
		return !out
	}
	walk.Run()
	return left
}

// dismisses reports whether the event may make the worker leave.
func (x exits) dismisses(p *Pool, e *flow.Event) bool {
	if x.onClose && p.IsStoppedBy(e) {
		return true
	}
	return e.Is(knowledge.Close, knowledge.Send) && slices.ContainsFunc(x.quits, func(quit *flow.Event) bool {
		if ctx := query.EndedContext(quit); ctx != nil {
			return slices.ContainsFunc(slices.Collect(ctx.Lineage(true)), e.Touches)
		}
		return slices.ContainsFunc(query.Listens(quit), e.Touches)
	})
}

// isJoinOf reports whether the event waits until the worker's goroutine has ended.
func isJoinOf(worker *Worker, e *flow.Event) bool {
	t := worker.Thread()
	if e.Verb != knowledge.Wait || e.On.Only() == nil || t.Start == nil {
		return false
	}
	return t.Start.Row != nil && t.Start.Touches(e.On.Only()) || slices.ContainsFunc(t.Events, func(done *flow.Event) bool {
		return done.Verb == knowledge.Done && done.Touches(e.On.Only()) && !worker.Loop.Contains(done.Site)
	})
}

// FailingWork returns the calls by which the worker deals with a job, and which can return an error.
func FailingWork(worker *Worker) []Site {
	return slices.DeleteFunc(workOf(worker), func(call flow.Site) bool { return !query.CanFail(call) })
}

// LearnsOfJobError says who learns that one of a worker's calls has failed.
func LearnsOfJobError(call Site) query.News {
	in := call.Instr()
	if in.Name == "" && in.Mods&summary.Foreign != 0 && in.Results[len(in.Results)-1].Use == summary.Dropped {
		return query.News{Answer: query.Unknown("which function is called here is not on record").At(call.Place())}
	}
	return query.LearnsOfError(call)
}

// LeavesOnError answers whether the call's failure always makes the worker leave its loop.
func LeavesOnError(worker *Worker, call Site) query.Answer {
	failed := flow.Walk{From: call, Known: query.Failed(call), Within: call.Frame}
	header := query.Block{Frame: call.Frame, Index: call.Frame.Loops[worker.Loop.Index].Header}
	if leaves(worker, failed) && !query.RegionOf(failed).Has(header) {
		return query.Yes("the worker leaves when this fails").At(call.Place())
	}
	return query.No("the worker can go on when this fails").At(call.Place())
}

// LeavesOnPanic answers whether a job's panic is recovered only outside the worker's loop, so that the worker ends and the program goes on.
func LeavesOnPanic(worker *Worker) query.Answer {
	answer := query.No("the worker recovers no panic")
	for _, e := range worker.Thread().Events {
		switch f := recoveringFrame(e); {
		case e.Verb == knowledge.Unseen && worker.Loop.Contains(e.Site):
			return query.NotFollowed(e)
		case f == nil:
		case !worker.Loop.Site.Frame.Under(f):
			return query.No("a panic is recovered here, inside the worker's loop").By(e)
		case actsOnPanic(e):
			return query.Unknown("the code that recovers here does more than log").By(e)
		default:
			answer = query.Yes("a panic is recovered here, outside the worker's loop").By(e)
		}
	}
	if answer.Yes() && !slices.ContainsFunc(workOf(worker), isIndirect) {
		return query.No("the worker runs no code but its own")
	}
	return answer
}

// actsOnPanic reports whether the function that recovers goes on to do more than log, such as to panic again or to exit.
func actsOnPanic(recovery *flow.Event) bool {
	return slices.ContainsFunc(recovery.Frame.Blocks[recovery.Block()+1:], func(b summary.Block) bool {
		return b.Acts || !b.Returns && len(b.Succs) == 0
	})
}

// IsMissed answers whether a worker that leaves is replaced, or tells anyone but a log and a wait group.
func IsMissed(worker *Worker) query.Answer {
	f := worker.Loop.Site.Frame
	if worker.Thread().Kind != flow.Goroutine || len(f.Results) > 0 {
		return query.Yes("the worker's function returns to code that can act on it").At(flow.Place{Outline: f.Outline, Pos: f.Pos})
	}
	for loop := range worker.Loops() {
		if loop != worker.Loop {
			return query.Yes("an outer loop starts the worker again").At(loop.Site.Place())
		}
	}
	tells := func(e *flow.Event) bool {
		return !worker.Loop.Contains(e.Site) && !e.Is(knowledge.Done, knowledge.Recover)
	}
	if e := query.Later(worker.Event, tells); e != nil {
		return query.Yes("the worker does this when it leaves").By(e)
	}
	return query.No("nothing notices that the worker has left")
}

// IsLongLived answers whether the pool outlives the call that makes it, or is fed by more than what is in memory.
func (p *Pool) IsLongLived() query.Answer {
	q := p.model.q
	own := q.Owner(p.Object)
	if own.Owner != query.Frame || own.Frame.Thread.Main {
		return query.Yes("the pool outlives the function that makes it")
	}
	for _, s := range p.Attempts {
		for r := range q.Repeaters(s.Site, p.Object) {
			if r.Source.Times() == query.Unlimited || r.Source == query.Rows && r.Loop.Index < 0 {
				return r.Answer()
			}
		}
	}
	return query.No("the pool ends with the function that makes it").At(own.Place)
}

// A Batch is a function that starts a pool's workers, stops them, joins them and returns an error.
type Batch struct {
	Func string

	pool  *Pool
	start *flow.Event
	join  *flow.Event
	frame *flow.Frame
}

// Batch returns the function that runs the pool as a batch, if one does.
func (p *Pool) Batch() (_ Batch, ok bool) {
	starts := p.workerStarts()
	if len(starts) == 0 || len(p.Stops) == 0 {
		return Batch{}, false
	}
	signals := p.workerSignals()
	join := query.Later(starts[0], func(e *flow.Event) bool { return e.Verb == knowledge.Wait && p.model.q.Hears(e, signals) })
	if join == nil {
		return Batch{}, false
	}
	f := flow.Common(starts[0].Frame, join.Frame)
	return Batch{f.Name, p, starts[0], join, f}, summary.ErrorResult(f.Results) >= 0
}

// Succeeds answers whether the function reports success whatever the workers did.
func (b Batch) Succeeds() query.Answer {
	join, _ := b.join.In(b.frame)
	returns := query.Returns(b.join.Site, b.frame)
	if join.Instr().Op == summary.Defer {
		// Its result was settled before the join. Only a return that fails for reasons of its own is left out.
		returns = slices.DeleteFunc(query.Returns(b.start.Site, b.frame), flow.Exit.Fails)
	}
	for _, x := range returns {
		if !query.Succeeds(x) {
			return query.No("this return may give an error").At(x.Place())
		}
	}
	if len(returns) == 0 {
		return query.No("the function does not return")
	}
	return query.Yes("this reports success").At(returns[0].Place())
}

// IsService answers whether the function belongs to a program that runs until it is told to end.
func (b Batch) IsService() query.Answer {
	if b.pool.model.q.IsService(b.start.Thread()) {
		return query.Yes("the workers belong to a service, and this wait is its shutdown").By(b.join)
	}
	return query.No("it ends when its input does")
}

// IsBeside reports whether the function is in the package of the call.
func (b Batch) IsBeside(call Site) bool { return b.frame.Outline == call.Frame.Outline }
