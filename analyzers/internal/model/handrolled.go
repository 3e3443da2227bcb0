package model

import (
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/flow"
	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/query"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

// handRolled returns the pool that a channel or list is the heart of, or nil.
func (m *Model) handRolled(o *flow.Object) *Pool {
	switch class := o.Elem.Class; {
	case o.Kind != flow.Chan:
		return m.workerPool(o, List)
	case o.Open && slices.ContainsFunc(o.Events, isDeferredRelease):
		return m.semaphore(o)
	case o.Open || class == summary.Instant || class == summary.Error || class == summary.Chan:
		return nil
	case class == summary.Token || class == summary.Bool:
		return m.semaphore(o)
	case class == summary.Number || class.Refers():
		if p := m.semaphore(o); p != nil {
			return p
		}
	}
	return m.workerPool(o, Queue)
}

func sizeOf(v flow.Value) knowledge.Size {
	if v.Lit == flow.Number {
		return knowledge.Exactly(v.N)
	}
	return knowledge.Size{Kind: knowledge.Finite}
}

// workerPool recognises a queue by its workers: there are many, or they run
// what they are sent, or they pass it on to a pool. One goroutine that merely
// consumes values is a pool only if requests queue work for it.
func (m *Model) workerPool(o *flow.Object, kind Kind) *Pool {
	p := &Pool{Object: o, Kind: kind, Library: handRolled[kind]}
	dispatches := false
	for _, taker := range o.Takers {
		if !isWorker(taker) {
			continue
		}
		p.Workers = append(p.Workers, taker)
		p.CallsJobs = p.CallsJobs || callsJobs(taker)
		p.Many = p.Many || isOneOfMany(taker, o) || areTwins(taker, p.Workers[0])
		dispatches = dispatches || m.dispatches(taker)
	}
	p.dispatches = dispatches && !p.Many && !p.CallsJobs
	if !p.Many && !p.CallsJobs && !dispatches && !isServiceQueue(o, p.Workers) && !isKeysQueue(o, p.Workers) {
		return nil
	}
	p.Mode = knowledge.Mode{Limit: sizeOf(p.Size()), Backlog: sizeOf(o.Capacity), WhenFull: knowledge.Blocks, Panics: knowledge.PanicsCrash}
	if _, inLoop := startLoop(p.Workers[0]); !inLoop && len(p.Workers) == 1 && p.Workers[0].Thread().Entry().Kind == flow.Startup {
		p.Limit = knowledge.Exactly(1)
	}
	if o.Merges {
		p.Backlog = knowledge.Size{} // as many as there are keys
	} else if kind == List {
		p.Backlog = knowledge.Size{Kind: knowledge.Unbounded}
	}
	canBeNil := o.Elem.Class.Refers() && o.Elem.Class != summary.Struct
	for _, e := range o.Events {
		switch {
		case e.Verb == knowledge.Close, e.Verb == knowledge.Send && canBeNil && e.Arg.IsZero():
			p.Stops = append(p.Stops, e) // a nil job tells a worker to leave
		case e.Is(knowledge.Send, knowledge.Push):
			m.addSubmit(p, e)
		}
	}
	return m.add(p)
}

// isServiceQueue reports whether the channel is a backlog, made at start-up, that requests fill for one goroutine which does nothing else.
func isServiceQueue(o *flow.Object, workers []*flow.Taker) bool {
	fromRequest := func(e *flow.Event) bool { return e.Verb == knowledge.Send && e.Thread().Entry().Kind == flow.Serving }
	return hasLoneConsumer(o, workers) && o.Made.Thread().Kind == flow.Startup && !o.Several && slices.ContainsFunc(o.Events, fromRequest)
}

// isKeysQueue reports whether the channel is the backlog of one key among many: whoever has the
// first job for the key makes it, starts its worker, and keeps it for those who come later.
func isKeysQueue(o *flow.Object, workers []*flow.Taker) bool {
	if !o.Several || !hasLoneConsumer(o, workers) || workers[0].Thread().Origin.Thread() != o.Made.Thread() {
		return false
	}
	return slices.ContainsFunc(o.Events, func(e *flow.Event) bool {
		return e.Verb == knowledge.Send && e.Thread() == o.Made.Thread() && o.Made.Frame.Below(flow.Common(e.Frame, o.Made.Frame)) <= near && !o.Made.Dominates(e.Site)
	})
}

// hasLoneConsumer reports whether the channel is a backlog for one goroutine which does nothing else.
func hasLoneConsumer(o *flow.Object, workers []*flow.Taker) bool {
	if o.Kind != flow.Chan || len(workers) != 1 {
		return false
	}
	worker := workers[0]
	if o.Capacity.Lit == flow.Number && o.Capacity.N < 2 || query.OtherCase(worker.Event, query.BringsWork) != nil {
		return false // a hand-over, a wake-up, or one of the things that an event loop attends to
	}
	return len(workOf(worker)) > 0
}

// isWorker tells a loop that works through a queue from one that happens to receive from it.
func isWorker(taker *flow.Taker) bool {
	f := taker.Loop.Site.Frame
	if _, never := query.EmptyLoop(taker.Thread().Origin); never || taker.On.Only() == nil {
		return false
	}
	if taker.Frame != f && query.OtherCase(taker.Event, query.Is(knowledge.Send)) != nil {
		return false // it is how a helper's send fails
	}
	// A loop that returns what it has received was waiting for one value.
	for b := range f.Returns() {
		for i, result := range f.Blocks[b].Results {
			if f.Results[i].Class != summary.Error && result > 0 && result == jobRegister(taker) {
				return false
			}
		}
	}
	return true
}

// near is how many calls may lie between a loop and what it is there for.
const near = 2

// startLoop returns the loop that starts a worker's goroutine a number of times.
func startLoop(worker *flow.Taker) (flow.Loop, bool) {
	t := worker.Thread()
	for range near {
		if t.Start == nil || t.Taker != nil {
			break
		}
		for loop := range t.Origin.Loops() {
			below := t.Origin.Frame.Below(loop.Site.Frame)
			return loop, loop.Repeats == knowledge.Counted && below <= near || loop.Repeats == knowledge.Collection && below < near
		}
		t = t.Parent()
	}
	return flow.Loop{}, false
}

// areTwins reports whether one function starts the same worker twice.
func areTwins(x, y *flow.Taker) bool {
	a, b := x.Thread().Origin, y.Thread().Origin
	return x.Instr() == y.Instr() && a != b && a.Frame == b.Frame
}

func isOneOfMany(worker *flow.Taker, queue *flow.Object) bool {
	loop, ok := startLoop(worker)
	if !ok || loop.Repeats == knowledge.Collection && (loop.Contains(queue.Made) && !queue.Several || isPlumbing(worker)) {
		return false
	}
	// A loop that both feeds a channel and starts its reader gives each item a channel of its own.
	fed := false
	for _, e := range queue.Events {
		if e.Is(knowledge.Send, knowledge.Push) {
			if !loop.Contains(e.Site) {
				return true
			}
			fed = true
		}
	}
	return !fed
}

// isPlumbing reports whether the loop only throws away what it receives, or sends it on as it is.
func isPlumbing(worker *flow.Taker) bool {
	f, job := worker.Loop.Site.Frame, jobRegister(worker)
	if worker.Verb != knowledge.Receive || worker.Frame != f || len(workOf(worker)) > 0 {
		return false
	}
	forwards := func(e *flow.Event) bool {
		return e.Verb == knowledge.Send && e.Frame == f && e.Instr().Cases[e.Case].Value == job
	}
	if job > 0 && query.InLoop(worker.Loop, forwards) != nil {
		return true
	}
	return worker.Loop.DoesOnly(worker.Event) && !f.Uses(job) && !slices.ContainsFunc(f.Blocks, func(b summary.Block) bool { return b.Acts })
}

func callsJobs(worker *flow.Taker) bool {
	if worker.Verb == knowledge.Receive && worker.Instr().Cases[worker.Case].Slot.Class == summary.Function {
		return true
	}
	f, job := worker.Loop.Site.Frame, jobRegister(worker)
	for _, at := range workOf(worker) {
		in := at.Instr()
		// A method that runs a job takes at most a context, and returns at most an error.
		runs := in.Mods&summary.Dynamic != 0 || len(in.Args) <= 2 && len(in.Results) == summary.ErrorResult(in.Results)+1
		if isIndirect(at) && runs && f.DerivesFrom(in.Args[0], job) {
			return true
		}
	}
	for _, e := range worker.On.Only().Events {
		for _, t := range e.Threads {
			for _, fn := range functionsIn(e.Arg) {
				if slices.ContainsFunc(fn.Calls, func(at flow.Site) bool { return at.Frame != nil && at.Thread() == t }) {
					return true
				}
			}
		}
	}
	return false
}

// isIndirect reports whether the call is of a function value, or of a method of one of the program's interfaces.
func isIndirect(call flow.Site) bool {
	mods := call.Instr().Mods
	return mods&summary.Dynamic != 0 || mods&(summary.Invoke|summary.Foreign) == summary.Invoke
}

func functionsIn(v flow.Value) (fns []*flow.Object) {
	for _, o := range v.Objects {
		fns = append(fns, o.Functions()...)
	}
	return fns
}

// jobRegister returns the register, in the frame of the worker's loop, that holds the job, or 0.
func jobRegister(worker *flow.Taker) summary.Reg {
	if in := worker.Loop.Site.Instr(); in.Op != summary.Comm {
		return in.Dst
	}
	return worker.Instr().Cases[worker.Case].Value
}

// workOf returns the calls by which a worker's loop deals with a job.
func workOf(worker *flow.Taker) (calls []flow.Site) {
	f, job := worker.Loop.Site.Frame, jobRegister(worker)
	for _, at := range callsIn(f, func(b int32) bool { return f.InLoop(b, worker.Loop.Index) }) {
		takesJob := slices.ContainsFunc(at.Instr().Args, func(r summary.Reg) bool { return f.DerivesFrom(r, job) })
		if at != worker.Loop.Site && (takesJob || job == 0 && at.Instr().Mods&summary.Foreign == 0) {
			calls = append(calls, at)
		}
	}
	return calls
}

// callsIn returns the calls in some of a frame's blocks that do more than log or use a library's row.
func callsIn(f *flow.Frame, within func(block int32) bool) (calls []flow.Site) {
	for i := range f.Instrs {
		in := &f.Instrs[i]
		if in.Op == summary.Call && in.Mods&summary.Note == 0 && f.Live(in.Block) && within(in.Block) && knowledge.Lookup(in.Name) == nil {
			calls = append(calls, flow.Site{Frame: f, Index: int32(i)})
		}
	}
	return calls
}

func (m *Model) dispatches(worker *flow.Taker) bool {
	for e := range worker.Loop.Events() {
		if !e.Is(knowledge.Submit, knowledge.Send) || e.Site == worker.Site || e.Frame.Below(worker.Loop.Site.Frame) > 1 {
			continue
		}
		p := m.PoolOf(e.On.Only())
		if p == nil || p.Kind != Library && !p.Many {
			continue
		}
		if p.Limit.Bounded() && !worker.Loop.Contains(p.Made()) {
			return true
		}
	}
	return false
}

// IsDispatcher reports whether the pool only passes work on to another.
func (p *Pool) IsDispatcher() bool { return p.dispatches }
