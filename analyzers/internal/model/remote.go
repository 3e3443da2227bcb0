package model

import (
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/flow"
	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/query"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

const remote = summary.CallsOut | summary.Queries

// CallsOut answers whether the task waits for another host or a database.
func (s *Submit) CallsOut() query.Answer { return s.uses(remote) }

func (s *Submit) uses(traits summary.Traits) query.Answer {
	if e := query.Find(s.whileInPool(), func(e *flow.Event) bool { return e.Verb == knowledge.Use && e.Traits&traits != 0 }); e != nil {
		return query.Yes("a task waits here").By(e)
	}
	return query.No("this task makes no such call that is in sight").By(s.Event)
}

// AllCallOut answers whether each of the pool's tasks waits for another host or a database.
func (p *Pool) AllCallOut() query.Answer { return p.allUse(remote) }

func (p *Pool) allUse(traits summary.Traits) query.Answer {
	answer := query.No("nothing is submitted")
	for _, s := range p.Submits {
		if answer = s.uses(traits); !answer.Yes() {
			break
		}
	}
	return answer
}

// SizedByCPUs reports whether the pool's limit is computed from the number of processors.
func (p *Pool) SizedByCPUs() bool { return p.Size().Marks&flow.CPUs != 0 }

// Sized returns where the pool's limit is set. It is false if that is not in sight.
func (p *Pool) Sized() (at Site, ok bool) {
	at = p.Made()
	for _, e := range query.Filter(p.Object.Events, query.Is(knowledge.Configure)) {
		if len(e.Row.Sets) > 0 && e.Row.Sets[0].Key == knowledge.Limit {
			at = e.Site
		}
	}
	return at, at.Frame != nil
}

// Connections are the limits that the program sets on its connections of one kind: to databases, or to other hosts.
type Connections struct {
	Set  Site  // where the first limit is set
	N    int64 // that limit
	Most int64 // the greatest of them

	pool  *Pool
	trait summary.Traits
}

// Connections returns the kinds of connection that have a limit.
func (p *Pool) Connections() (all []Connections) {
	for _, trait := range []summary.Traits{summary.Queries, summary.CallsOut} {
		c := Connections{pool: p, trait: trait}
		for _, limit := range slices.Backward(p.model.ConnCaps) {
			if limit.Database == (trait == summary.Queries) {
				c.Set, c.N, c.Most = limit.Site, limit.N, max(c.Most, limit.N)
			}
		}
		if c.N > 0 {
			all = append(all, c)
		}
	}
	return all
}

// UsedByAll answers whether each of the pool's tasks needs such a connection.
func (c Connections) UsedByAll() query.Answer { return c.pool.allUse(c.trait) }

// CutsTrace answers whether the task makes a call under a context that has no ancestor.
func (s *Submit) CutsTrace() query.Answer {
	if e := query.Find(s.whileInPool(), func(e *flow.Event) bool {
		if e.Verb != knowledge.Use || e.Thread() == s.Thread() {
			return false
		}
		return e.Traits&summary.Untraced != 0 || e.Name != "" && isRootless(e.Ctx.Only())
	}); e != nil {
		return query.Yes("the call is made here").By(e)
	}
	return query.No("no call of the task is made with context.Background")
}

// isRootless reports whether the context derives only from a context.Background that was made within a request.
func isRootless(ctx *flow.Object) (background bool) {
	if ctx == nil {
		return false
	}
	for c := range ctx.Lineage(false) {
		if c.Context == nil || c.Serves != nil || c.Background && c.Made.Thread().Entry().Kind != flow.Serving {
			return false
		}
		background = background || c.Background
	}
	return background
}

// AwaitedByRequest returns a submit for whose task, or permit, a request waits, or nil.
func (p *Pool) AwaitedByRequest() *Submit {
	for _, s := range p.Submits {
		if s.OnRequest().Yes() && (p.Kind == Semaphore || s.Join() != nil) {
			return s
		}
	}
	return nil
}

// IsOneOfSeveral reports whether the pool stands for many, of which the program picks one by a key.
func (p *Pool) IsOneOfSeveral() bool { return p.Object.Several }

// IsBackground answers whether the submit is made by a goroutine or an endless loop that no request runs.
func (s *Submit) IsBackground() query.Answer {
	if s.FromRequest() {
		return query.No("it follows from a request")
	}
	if kind := s.Thread().Kind; kind == flow.Goroutine || kind == flow.Callback {
		return query.Yes("it is made in the background")
	}
	if often := s.model.q.HowOften(s.Site, nil); often.Times == query.Unlimited && often.By.IsLoop() {
		return often.Answer
	}
	return query.No("it is not made in the background")
}

// IsWrittenWith reports whether both submits come down to one call in the user's source.
func (s *Submit) IsWrittenWith(other *Submit) bool { return s.Act().Instr() == other.Act().Instr() }
