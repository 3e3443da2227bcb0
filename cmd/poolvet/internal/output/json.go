package output

import (
	"go/token"
	"io"

	"github.com/poolvet/poolvet/analyzers/driver"
	"github.com/poolvet/poolvet/cmd/poolvet/internal/check"
	"github.com/poolvet/poolvet/cmd/poolvet/internal/escape"
)

type (
	jsonRun struct {
		Findings []jsonFinding `json:"findings"`
		Failures []jsonFailure `json:"failures"`
	}
	jsonFinding struct {
		check.Key
		Advisory bool       `json:"advisory"`
		Message  string     `json:"message"`
		Start    jsonPlace  `json:"start"`
		End      jsonPlace  `json:"end"`
		Trail    []jsonStep `json:"trail"`
		Fix      *jsonFix   `json:"fix,omitempty"`
	}
	jsonFix struct {
		Message string     `json:"message"`
		Edits   []jsonEdit `json:"edits"`
	}
	jsonEdit struct {
		Start jsonPlace `json:"start"`
		End   jsonPlace `json:"end"`
		Text  string    `json:"text"`
	}
)

type jsonPlace struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
}

type jsonStep struct {
	jsonPlace
	Message string `json:"message"`
}

type jsonFailure struct {
	Package string `json:"package"`
	*jsonPlace
	Cause string `json:"cause"`
}

func (r *Run) jsonPlace(p token.Position) jsonPlace {
	return jsonPlace{r.Tree.RepoPath(p.Filename), p.Line, p.Column}
}

// JSON writes one object with the findings and the failures.
func JSON(w io.Writer, r *Run) error {
	out := jsonRun{Findings: []jsonFinding{}, Failures: r.jsonFailures()}
	for _, f := range r.Findings {
		finding := jsonFinding{
			Key:      f.Key,
			Advisory: r.IsAdvice(f),
			Message:  f.Message,
			Start:    r.jsonPlace(f.Start),
			End:      r.jsonPlace(f.End),
			Trail:    r.jsonSteps(f.Trail),
		}
		if f.Fix != nil {
			finding.Fix = &jsonFix{Message: f.Fix.Message}
			for _, e := range f.Fix.Edits {
				finding.Fix.Edits = append(finding.Fix.Edits, jsonEdit{r.jsonPlace(e.Start), r.jsonPlace(e.End), e.Text})
			}
		}
		out.Findings = append(out.Findings, finding)
	}
	return escape.WriteJSON(w, out)
}

func (r *Run) jsonSteps(steps []driver.Step) []jsonStep {
	out := []jsonStep{}
	for _, step := range steps {
		out = append(out, jsonStep{r.jsonPlace(step.Position), step.Message})
	}
	return out
}

func (r *Run) jsonFailures() []jsonFailure {
	out := []jsonFailure{}
	for _, f := range r.Failures {
		failure := jsonFailure{Package: f.Package, Cause: f.Cause}
		if f.Position.IsValid() {
			failure.jsonPlace = new(r.jsonPlace(f.Position))
		}
		out = append(out, failure)
	}
	return out
}
