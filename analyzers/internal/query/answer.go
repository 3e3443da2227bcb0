package query

import (
	"cmp"
	"strings"

	"github.com/poolvet/poolvet/analyzers/internal/flow"
)

// An Answer is yes, no or unknown, with a reason and a place. Making one allocates nothing.
type Answer struct {
	Place flow.Place  // of the evidence; the zero Place if there is none
	Event *flow.Event // the evidence, if it is an event

	truth  truth
	reason string
}

type truth uint8

const (
	unknown truth = iota
	no
	yes
)

// Yes returns a positive answer. The reason is a sentence for the user that can stand by itself.
// A %s in it stands for what the answer's event acts on.
func Yes(reason string) Answer { return Answer{truth: yes, reason: reason} }

// No returns a negative answer, with a reason like that of [Yes].
func No(reason string) Answer { return Answer{truth: no, reason: reason} }

// Unknown returns an answer whose reason says where the analysis lost sight.
func Unknown(reason string) Answer { return Answer{reason: reason} }

// At returns the answer with a place.
func (a Answer) At(place flow.Place) Answer {
	a.Place = place
	return a
}

// By returns the answer with an event as its evidence.
func (a Answer) By(e *flow.Event) Answer {
	a.Event, a.Place = e, e.Place()
	return a
}

func (a Answer) Yes() bool     { return a.truth == yes }
func (a Answer) No() bool      { return a.truth == no }
func (a Answer) Unknown() bool { return a.truth == unknown }

// Maybe reports whether the answer is yes or unknown.
func (a Answer) Maybe() bool { return a.truth != no }

// Or returns whichever answer is nearer to yes, and of two alike the first.
func (a Answer) Or(b Answer) Answer {
	if nearness := [...]int{no: 0, unknown: 1, yes: 2}; nearness[b.truth] > nearness[a.truth] {
		return b
	}
	return a
}

// Reason returns the sentence that explains the answer.
func (a Answer) Reason() string {
	if a.Event == nil {
		return a.reason
	}
	return strings.ReplaceAll(a.reason, "%s", cmp.Or(a.Event.Text(), "a call"))
}

// String returns "yes", "no" or "unknown".
func (a Answer) String() string { return [...]string{"unknown", "no", "yes"}[a.truth] }

// Not returns the answer to the opposite question, which has the same reason.
func (a Answer) Not() Answer {
	a.truth = [...]truth{unknown: unknown, no: yes, yes: no}[a.truth]
	return a
}
