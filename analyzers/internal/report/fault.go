package report

import (
	"fmt"

	"github.com/poolvet/poolvet/analyzers/internal/fix"
	"github.com/poolvet/poolvet/analyzers/internal/flow"
	"github.com/poolvet/poolvet/analyzers/internal/model"
	"github.com/poolvet/poolvet/analyzers/internal/query"
)

// A Fault is what a rule finds, wherever in the program it lies.
type Fault struct {
	Pool    *model.Pool
	Harm    *model.Harm // if a schedule shows the fault; it then has a message and nothing else
	At      flow.Site   // the act
	Event   *flow.Event // what the act comes down to, if that is an event
	Message string
	Notes   []Note
	Repair  fix.Repair
	// Cause groups the faults that make one finding. With none, each act is its own cause.
	Cause any
	// Structural says that callers cannot bring the fault about. If the act and the pool
	// lie in one imported package, that package's own verdict stands.
	Structural bool
	// InWrapper says that the act may lie in a wrapper of the pool, which is then not the function to edit.
	InWrapper bool
	// Fallback says that the fault is reported only if its rule finds no other in the pool.
	Fallback bool
}

// A Note is a step of the trail beyond the pool's creation and the calls that lead to the act.
type Note struct {
	Place   flow.Place
	Message string
}

// Notef returns a note.
func Notef(place flow.Place, format string, args ...any) Note {
	return Note{place, fmt.Sprintf(format, args...)}
}

// placeOf returns where a site of the fault is written, down to the case of a select.
func (f *Fault) placeOf(at flow.Site) flow.Place {
	if f.Event != nil && f.Event.Site == at {
		return f.Event.Place()
	}
	return at.Place()
}

// messageAt returns the message for a finding that is put at the anchor. If the act is in another package, it names the function to edit.
func (f *Fault) messageAt(anchor flow.Place) string {
	if act := ownSite(f.At); act.Frame.Outline != anchor.Outline && act.Frame.Name != "" && !f.InWrapper {
		return "in " + model.QualifiedFunc(act) + ", " + f.Message
	}
	return f.Message
}

// isMadeAtHome reports whether the package of the act also makes the pool.
func (f *Fault) isMadeAtHome() bool {
	for at := range f.Pool.Made().Stack() {
		if at.Frame.Outline == f.At.Frame.Outline {
			return true
		}
	}
	return false
}

// ownSite returns the innermost site of the history that is in the user's code.
func ownSite(site flow.Site) flow.Site {
	for at := range site.History() {
		if at.Frame.Outline.Own && at.Instr().Pos.Line > 0 {
			return at
		}
	}
	return site
}

// Evidence returns the answer as a note.
func Evidence(a query.Answer) Note { return Note{a.Place, a.Reason()} }
