package fix

import (
	"cmp"

	"golang.org/x/tools/go/analysis"

	"github.com/poolvet/poolvet/analyzers/internal/flow"
	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/model"
)

// A Repair is what a rule proposes. A rule need check nothing first: [Source.Suggest]
// makes a fix of it only where that is shown to be safe. The zero value proposes nothing.
type Repair struct {
	At    flow.Place // the call, send or go statement to be repaired
	write func(spot) *analysis.SuggestedFix
}

// DeferRelease proposes to release a leaked pool when the function that makes it returns.
func DeferRelease(p *model.Pool) Repair {
	method := cmp.Or(p.Library.Drain, p.Library.Free)
	if method == "" || p.Made().Frame == nil || p.Panics == knowledge.PanicsHeld {
		return Repair{} // the release would raise a panic that is now held back
	}
	return Repair{p.Made().Place(), func(s spot) *analysis.SuggestedFix { return deferRelease(s, method, method == p.Library.Drain) }}
}

// Drain proposes to replace a stop that discards the queue with the one that runs it.
func Drain(p *model.Pool, stop *flow.Event) Repair {
	return Repair{stop.Place(), func(s spot) *analysis.SuggestedFix { return drain(s, p.Library.Drain) }}
}

// CheckSubmit proposes to return the refusal that a submit's caller drops.
func CheckSubmit(submit *model.Submit) Repair {
	at := submit.Refusal().DroppedAt
	if at.Frame == nil || at == submit.Site && (submit.Row == nil || submit.Row.Result(knowledge.Rejection) < 0) {
		return Repair{}
	}
	return Repair{at.Place(), checkError}
}

// CheckWait proposes to return the tasks' error that a wait's caller drops.
func CheckWait(wait *flow.Event) Repair {
	at := model.LearnsOfWait(wait).At
	return Repair{at.Place(), checkError}
}

// DeferPermit proposes to replace the releases of a permit that leaks with one that is deferred.
func DeferPermit(acquire *model.Submit) Repair {
	return Repair{acquire.Place(), deferPermit}
}

// AcquireFirst proposes to take a permit before starting the goroutine that now waits for it.
func AcquireFirst(acquire *model.Submit) Repair {
	if acquire.Pool.Kind != model.Semaphore {
		return Repair{}
	}
	return Repair{acquire.Place(), acquireFirst}
}

// Detach proposes to give a task something that outlives the request, in place of what it uses of that.
func Detach(m *model.Model, submit *model.Submit, use *flow.Event) Repair {
	at := submit.Act().Place()
	if submit.Pool.Kind == model.Semaphore {
		at = use.Thread().Origin.Place() // the acquire does not hold the task
	} else if submit.Act() == submit.Site {
		at = submit.Place() // down to the case of a select
	}
	passesContext := submit.Row != nil && submit.Row.TaskCtx && submit.Row.Ctx > 0
	if use.Verb != knowledge.Touch {
		return Repair{at, func(s spot) *analysis.SuggestedFix { return detach(s.task(passesContext)) }}
	}
	object := use.Arg.Only()
	framework := object.Recycled().Framework
	staysCancelled := framework.CancelSwitch != "" && m.Switches[framework.CancelSwitch].IsNonZero()
	if framework.CopyMethod == "" || object.Kind == flow.Borrowed || staysCancelled {
		return Repair{}
	}
	return Repair{at, func(s spot) *analysis.SuggestedFix { return copyRequest(s.task(passesContext), framework.CopyMethod) }}
}
