package model

import (
	"strconv"

	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
)

// LimitText returns the limit as a number, "none" or "unknown".
func (p *Pool) LimitText() string { return sizeText(p.Limit, "none", "unknown") }

// BacklogText returns the backlog as a number, "none", "unbounded", "bounded" or "unknown".
func (p *Pool) BacklogText() string {
	if p.Backlog == knowledge.Exactly(0) {
		return "none"
	}
	return sizeText(p.Backlog, "unbounded", "bounded")
}

func sizeText(s knowledge.Size, unbounded, finite string) string {
	switch s.Kind {
	case knowledge.Exact:
		return strconv.FormatInt(s.N, 10)
	case knowledge.Unbounded:
		return unbounded
	case knowledge.Finite:
		return finite
	}
	return "unknown"
}

// WhenFullText says what becomes of a task when the workers are all busy and the backlog is full.
func (p *Pool) WhenFullText() string {
	switch {
	case p.Limit.Kind == knowledge.Unbounded:
		return "never full"
	case p.Backlog.Kind == knowledge.Unbounded:
		return "queues"
	}
	whenFull := p.WhenFull
	for _, s := range p.Submits {
		switch {
		case !s.CanBeRefused():
		case s.RunsWhenRefused().Yes():
			return "caller runs"
		case s.Row == nil && s.Refusal().DroppedAt == s.Site:
			whenFull = knowledge.Discards
		case whenFull != knowledge.Discards:
			whenFull = knowledge.Rejects
		}
	}
	return [...]string{"unknown", "blocks", "rejects", "caller runs", "discards"}[whenFull]
}
