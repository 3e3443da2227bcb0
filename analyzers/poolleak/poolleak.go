// Package poolleak finds pools that are made again and again and not released.
package poolleak

import (
	"cmp"
	_ "embed"
	"fmt"

	"github.com/poolvet/poolvet/analyzers/internal/engine"
	"github.com/poolvet/poolvet/analyzers/internal/fix"
	"github.com/poolvet/poolvet/analyzers/internal/model"
	"github.com/poolvet/poolvet/analyzers/internal/query"
	"github.com/poolvet/poolvet/analyzers/internal/report"
)

//go:embed README.md
var page string

// Analyzer reports the rule's findings.
var Analyzer = engine.Default(page,
	report.EachPool("a pool that is made again and again and not released", unreleased),
	report.EachPool("workers that are started again and again", restarted),
	report.EachHarm("goroutines that wait for ever", stuck),
)

const (
	consumer    report.Policy = "consumer"
	cache       report.Policy = "cache"
	rationed    report.Policy = "rationed"
	failedSetup report.Policy = "failed set-up"
)

func unreleased(p *model.Pool) report.Verdict {
	if p.Kind == model.Semaphore {
		return report.Inapplicable
	}
	return report.First(p.Resources(), func(r model.Resource) report.Verdict {
		if a := r.NeedsRelease(); !a.Yes() {
			return report.Silent(a)
		}
		remade := p.Remade()
		if !remade.Yes() {
			return report.Silent(remade.Answer)
		}
		if owner := p.Owner(); owner.Owner == query.Struct {
			return forgottenByOwner(p, r, remade, owner)
		}
		return abandoned(p, r, remade)
	})
}

// abandoned finds a path on which the function that owns the pool lets go of it.
func abandoned(p *model.Pool, r model.Resource, remade model.Recurrence) report.Verdict {
	left, at := r.Abandoned()
	if !left.Yes() {
		return report.Silent(left)
	}
	if a := p.IsClear(); a.Yes() && p.Kind != model.Library {
		return report.Silent(a) // a schedule shows nothing of what a library keeps
	}
	if remade.Source != query.Requests && remade.Source != query.Messages {
		failed := left
		if left, at = r.AbandonedOnceMade(); !left.Yes() {
			return failedSetup.Excuses(query.Yes("it is left running only when a constructor around it fails").At(failed.Place))
		}
	}
	if a := p.Consumes(); a.Yes() && remade.Source == query.Calls {
		return consumer.Excuses(a)
	}
	name, share := p.Title(), ""
	if maker := model.Callee(at); at != p.Made() && maker != "" {
		name = cmp.Or(p.KeptAs(), "a pool") + " from " + maker
	}
	if remade.Source == query.Requests {
		share = ", or share one pool if the limit is meant to hold across requests"
	}
	return report.Found(report.Fault{
		Pool: p, At: at, Cause: p, Repair: fix.DeferRelease(p), Notes: []report.Note{report.Notef(left.Place, "%s leaves it running", left.Reason())},
		Message: fmt.Sprintf("%s is made for each %s and not always released, which leaks %s; %s on every path%s", name, remade.Per, r.What, wayOut(p), share),
	})
}

// forgottenByOwner finds a pool in a struct whose closing method leaves it out.
func forgottenByOwner(p *model.Pool, r model.Resource, remade model.Recurrence, owner query.Ownership) report.Verdict {
	if remade.Source == query.Calls {
		return report.Silent(query.Unknown("the struct that keeps it goes to callers that are not in sight").At(owner.Place))
	}
	if a := r.ReleasedAnywhere(owner); !a.No() {
		return report.Silent(a)
	}
	if a := p.IsCached(); a.Yes() {
		return cache.Excuses(a)
	}
	return report.Found(report.Fault{Pool: p, At: p.Made(), Cause: p, Message: fmt.Sprintf(
		"%s is made for each %s, and %s does not release it, which leaks %s; %s there", p.Title(), remade.Per, report.FuncName(owner.Closer), r.What, wayOut(p))})
}

func wayOut(p *model.Pool) string {
	if method := cmp.Or(p.Library.Drain, p.Library.Free); method != "" {
		return "call " + method
	}
	if p.Kind == model.Library {
		return "stop it"
	}
	return "stop its workers"
}

// restarted finds workers that are started again and again on a queue that outlives them all.
func restarted(p *model.Pool) report.Verdict {
	if len(p.Workers) == 0 {
		return report.Inapplicable
	}
	return report.First(p.Resources(), func(r model.Resource) report.Verdict {
		if a := r.NeedsRelease(); !a.Yes() {
			return report.Silent(a)
		}
		again := r.Restarted()
		if !again.Yes() {
			return report.Silent(again.Answer)
		}
		if a := r.IsRationed(); a.Yes() {
			return rationed.Excuses(a)
		}
		return report.Found(report.Fault{Pool: p, At: again.Event.Site, Cause: p, Message: fmt.Sprintf(
			"more workers are started on %s for each %s and none ever leaves, which leaks goroutines and raises the limit; start them once", p.Title(), again.Per)})
	})
}
