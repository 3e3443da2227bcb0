package query

import (
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/flow"
	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

// An Audience is who learns of an outcome.
type Audience uint8

const (
	Nobody Audience = iota
	Log             // or a counter
	Caller
	Store // a variable, a channel or any code that acts on it
)

// News answers whether anybody learns of an outcome, and says who.
// The outcomes are a result, a call's error, a task's error, a branch and a refusal.
type News struct {
	Answer
	Reaches Audience
	At      flow.Site // for a result or a refusal, the call at which its fate is decided
}

var audiences = [...]Answer{
	Nobody: No("nobody learns of it"),
	Log:    Yes("it is logged or counted here"),
	Caller: Yes("the caller is told here"),
	Store:  Yes("the code here acts on it or keeps it"),
}

func reaching(who Audience, place flow.Place) News {
	return News{Answer: audiences[who].At(place), Reaches: who}
}

// LearnsOfResult follows one result of a library's call through the wrappers that only return it.
func LearnsOfResult(e *flow.Event, role knowledge.Result) News {
	reg, use, _ := e.Result(role)
	at := e.Site
	for use == summary.Tested && at.Frame.Caller.Frame != nil && at.Frame.Caller.Frame.Name != "" {
		i := slices.Index(at.Frame.Blocks[at.Block()].Results, reg)
		if i < 0 {
			break
		}
		at, use = at.Frame.Caller, summary.Dropped
		if call := at.Instr(); i < len(call.Results) {
			reg, use = call.Dst+summary.Reg(i), call.Results[i].Use
		}
	}
	who := [...]Audience{summary.Dropped: Nobody, summary.Tested: Caller, summary.Logged: Log, summary.Kept: Store}[use]
	if who == Nobody && at.Frame.Name == "" && at.Thread().Kind != flow.Goroutine {
		who = Caller // the call is itself a task or a callback
	}
	news := reaching(who, at.Place())
	news.At = at
	return news
}

// LearnsOfError says who learns that a call has failed, within one turn of the loop around it.
func LearnsOfError(call flow.Site) News {
	in := call.Instr()
	use := in.Results[summary.ErrorResult(in.Results)].Use
	if use == summary.Kept {
		return reaching(Store, call.Place())
	}
	walk := flow.Walk{From: call, Within: call.Frame, Known: Failed(call)}
	if loop := call.Frame.Blocks[call.Block()].Loop; loop >= 0 {
		walk.Edge = func(f *flow.Frame, _, to int32) bool { return to != f.Loops[loop].Header }
	}
	failed := RegionOf(walk)
	walk.Known = flow.Facts{{Reg: ErrorRegister(call), Is: true}}
	worked := RegionOf(walk)

	news := learnsIn(failed.Without(worked))
	if use == summary.Logged && news.Reaches == Nobody {
		news = reaching(Log, call.Place())
	}
	if onSuccess := learnsIn(worked.Without(failed)); news.Reaches <= Log && onSuccess.Reaches > Log {
		news.Answer = Unknown("what is done here only on success may show that a job failed").At(onSuccess.Place)
	}
	return news
}

// LearnsOfBranch says who learns that a function has returned by an arm of its own.
func LearnsOfBranch(arm Branch) News {
	if b := (Block{arm.Frame, arm.To}); b.info().Returns && len(b.info().Preds) == 1 {
		return learnsIn([]Block{b})
	}
	return News{Answer: Unknown("the function goes on after this test").At(arm.Place())}
}

// learnsIn says who learns that one of the blocks has run.
func learnsIn(blocks []Block) News {
	news := reaching(Nobody, flow.Place{})
	for _, b := range blocks {
		who := Nobody
		switch info := b.info(); {
		case info.Acts:
			who = Store
		case len(info.Results) > 0:
			who = Caller
		case info.Logs:
			who = Log
		}
		if who > news.Reaches {
			news = reaching(who, b.place())
		}
	}
	return news
}

// FailingReturns lists the blocks by which a function may return an error other than its context's.
func (q *Query) FailingReturns(f *flow.Frame) (blocks []int32) {
	i := summary.ErrorResult(f.Results)
	for b := range f.Returns() {
		if i < 0 {
			break
		}
		if preds := f.Blocks[b].Preds; len(preds) == 1 && (Branch{f, preds[0], b}).isRuledOut() {
			continue // the trace keeps every way out of a loop
		}
		reg := f.Blocks[b].Results[i]
		if err := f.Value(reg); !err.IsZero() && (err.Marks&flow.Ended == 0 || q.mayBeOwnError(f.Func, reg, nil)) {
			blocks = append(blocks, b)
		}
	}
	return blocks
}

// mayBeOwnError reports whether an error that may be a context's comes from a function that also has others.
func (q *Query) mayBeOwnError(fn *summary.Func, err summary.Reg, callers []*summary.Func) bool {
	if err < 0 {
		k := fn.Const(err)
		return k.Kind == summary.NonZero && !knowledge.IsCancellation(k.Text)
	}
	call := sourceOf(fn, err)
	if call == nil || knowledge.TellsWhyEnded(call.Name) || call.Traits&(summary.FailsOnCancel|summary.NeverFails) != 0 || slices.Contains(callers, fn) {
		return false
	}
	callee := q.recordOf(call)
	return callee == nil || slices.ContainsFunc(callee.Blocks, func(b summary.Block) bool {
		return b.Returns && q.mayBeOwnError(callee, b.Results[len(b.Results)-1], append(callers, fn))
	})
}

// sourceOf returns the call that fills the register, or nil.
func sourceOf(fn *summary.Func, r summary.Reg) *summary.Instr {
	if r <= 0 {
		return nil
	}
	i := fn.Definitions()[r]
	if i < 0 || fn.Instrs[i].Op != summary.Call && fn.Instrs[i].Op != summary.Guess {
		return nil
	}
	return &fn.Instrs[i]
}

// recordOf returns the record of the function that a call names, if that has one and returns an error, or nil.
func (q *Query) recordOf(call *summary.Instr) *summary.Func {
	if call.Op != summary.Call || call.Traits&summary.Recorded == 0 {
		return nil
	}
	if callee, _ := q.program.Func(call.Name); callee != nil && summary.ErrorResult(callee.Results) >= 0 {
		return callee
	}
	return nil
}

// LearnsOfTaskError says who learns of a task's error, apart from the pool that it is returned to.
func (q *Query) LearnsOfTaskError(t *flow.Thread) News {
	if e := Find(t.Events, passesError); e != nil {
		return reaching(Store, Block{e.Frame, e.Block()}.place())
	}
	body := t.Body()
	if body == nil {
		return reaching(Nobody, flow.Place{})
	}
	place := flow.Place{Outline: body.Outline, Pos: body.Pos}
	if storesError(body) {
		return reaching(Store, place)
	}
	for _, b := range q.FailingReturns(body) {
		if !q.logsError(body.Func, b, nil) {
			return reaching(Nobody, Block{body, b}.place())
		}
	}
	return reaching(Log, place)
}

// passesError reports whether the event puts an error where another goroutine can find it.
func passesError(e *flow.Event) bool {
	if e.Verb == knowledge.Send {
		return Carries(e) == summary.Error || slices.ContainsFunc(e.Arg.Objects, (*flow.Object).HoldsError)
	}
	return e.Verb == knowledge.Write && e.On.Objects[0].Made.Thread() != e.Thread()
}

// storesError reports whether the function puts an error in a field, a list or an atomic variable that another goroutine made.
func storesError(f *flow.Frame) bool {
	isOthers := func(cell *flow.Object) bool {
		maker := cell.Root().Made.Thread()
		return maker != nil && maker != f.Thread
	}
	return slices.ContainsFunc(f.Instrs, func(in summary.Instr) bool {
		stores := in.Op == summary.Store && in.Slot.Class == summary.Error
		if row := knowledge.Lookup(in.Name); in.Op == summary.Call && row != nil && row.Verb == knowledge.Put {
			value := in.Args[len(in.Args)-1]
			source := f.Definition(value)
			stores = source != nil && summary.ErrorResult(source.Results) >= 0 && value == source.Dst+summary.Reg(len(source.Results)-1)
		}
		return stores && slices.ContainsFunc(f.Value(in.Args[0]).Objects, isOthers)
	})
}

// logsError reports whether the error that a block returns has been logged, there or by the function that it comes from.
func (q *Query) logsError(fn *summary.Func, block int32, callers []*summary.Func) bool {
	b := &fn.Blocks[block]
	err := b.Results[len(b.Results)-1]
	if b.Logs || err < 0 && fn.Const(err) == (summary.Const{}) {
		return true
	}
	call := sourceOf(fn, err)
	if call == nil || slices.Contains(callers, fn) {
		return false
	}
	callee := q.recordOf(call)
	if callee == nil {
		return false
	}
	for i := range callee.Blocks {
		if callee.Blocks[i].Returns && !q.logsError(callee, int32(i), append(callers, fn)) {
			return false
		}
	}
	return true
}
