// Package why gathers what the analysis concluded about one line of source.
package why

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"slices"

	"github.com/poolvet/poolvet/analyzers/driver"
	"github.com/poolvet/poolvet/cmd/poolvet/internal/check"
	"github.com/poolvet/poolvet/cmd/poolvet/internal/pools"
	"github.com/poolvet/poolvet/cmd/poolvet/internal/source"
)

// An Answer is all that is known of one line.
type Answer struct {
	Subjects []Subject
	Explored []driver.Exploration // the function that the line is in, and those that make its pools
	Findings []check.Finding      // placed on the line, or passing it
	CutOffs  []driver.Step        // on the line
}

// A Subject is a pool that the line has to do with.
type Subject struct {
	Name     string
	Pool     *pools.Pool   // nil if it comes from out of sight
	Verdicts []Verdict     // by rule, topic and submit
	CutOffs  []driver.Step // those in its own file first
}

// A Verdict is what one check concluded.
type Verdict struct {
	driver.Explanation
	Finding *check.Finding // that reports its fault, if one does
}

// IsEmpty reports whether the line has nothing on it.
func (a *Answer) IsEmpty() bool {
	return len(a.Subjects)+len(a.Explored)+len(a.Findings)+len(a.CutOffs) == 0
}

// A File answers for the lines of one file.
type File struct {
	report *check.Report
	rows   []*pools.Pool
	given  string // its name in the overlay
	name   string
	names  map[string]bool // whether each is the file's
}

// Open prepares the answers about a file, from a report that holds explanations.
func Open(report *check.Report, name string) *File {
	return &File{report, pools.Rows(report.Pools), name, source.Resolved(name), map[string]bool{}}
}

func (f *File) holds(at token.Position) bool {
	if _, known := f.names[at.Filename]; !known {
		f.names[at.Filename] = source.Resolved(at.Filename) == f.name
	}
	return f.names[at.Filename]
}

// A test picks out the places that are asked about.
type test func(token.Position) bool

// At returns what is known of a line.
func (f *File) At(line int) *Answer {
	a := f.where(func(at token.Position) bool { return at.Line == line && f.holds(at) })
	first, last := f.functionAround(line)
	makesSubject := func(object driver.Step) bool {
		return slices.ContainsFunc(a.Subjects, func(s Subject) bool { return s.Pool != nil && onOneLine(s.Pool.ID[0], object.Position) })
	}
	for _, x := range f.report.Explored {
		if first <= x.Position.Line && x.Position.Line <= last && f.holds(x.Position) || slices.ContainsFunc(x.Objects, makesSubject) {
			a.Explored = append(a.Explored, x)
		}
	}
	return a
}

// functionAround returns the lines of the function declaration that holds the line, or else only that.
func (f *File) functionAround(line int) (first, last int) {
	fset := token.NewFileSet()
	text, _ := f.report.Overlay.ReadFile(f.given) // a file that cannot be read or parsed is among the report's failures
	file, err := parser.ParseFile(fset, f.given, text, parser.SkipObjectResolution)
	if err != nil {
		return line, line
	}
	for _, node := range file.Decls {
		if fn, ok := node.(*ast.FuncDecl); ok {
			if first, last = fset.Position(fn.Pos()).Line, fset.Position(fn.End()).Line; first <= line && line <= last {
				return first, last
			}
		}
	}
	return line, line
}

func onOneLine(a, b token.Position) bool { return a.Filename == b.Filename && a.Line == b.Line }

// Nearest returns the line of the file that is nearest to the given one and has something on it, or 0.
func (f *File) Nearest(line int) (nearest int) {
	distance := func(other int) int { return max(line-other, other-line) }
	consider := func(at token.Position) bool {
		if f.holds(at) && (nearest == 0 || cmp.Or(distance(at.Line)-distance(nearest), at.Line-nearest) < 0) {
			nearest = at.Line
		}
		return false
	}
	f.where(consider)
	for _, x := range f.report.Explored {
		consider(x.Position)
	}
	return nearest
}

func (f *File) where(here test) *Answer {
	a := &Answer{CutOffs: distinct(f.report.CutOffs, here)}
	for _, finding := range f.report.Findings {
		if here(finding.Start) || len(distinct(finding.Trail, here)) > 0 {
			a.Findings = append(a.Findings, finding)
		}
	}
	for _, row := range f.rows {
		if isUsed(row, here) {
			a.Subjects = append(a.Subjects, f.subject(row, row.Instances, here))
		}
	}
	if len(a.Subjects) == 0 {
		a.Subjects = f.unseenPools(here)
	}
	if len(a.Subjects) == 0 {
		a.Subjects = f.poolsMadeThrough(here)
	}
	return a
}

func isUsed(row *pools.Pool, here test) bool {
	return here(row.ID[0]) || slices.ContainsFunc(row.Uses, here) || isSubmit(row, here)
}

func isSubmit(row *pools.Pool, here test) bool {
	return slices.ContainsFunc(row.Flows, func(flow pools.Flow) bool {
		return slices.ContainsFunc(flow.Sites, func(s driver.Submitter) bool { return here(s.Position) })
	})
}

// poolsMadeThrough returns the pools that a call here leads to the making of.
func (f *File) poolsMadeThrough(here test) (subjects []Subject) {
	for _, row := range f.rows {
		made := slices.DeleteFunc(slices.Clone(row.Instances), func(p *pools.Pool) bool { return !slices.ContainsFunc(p.ID, here) })
		if len(made) > 0 {
			subjects = append(subjects, f.subject(row, made, here))
		}
	}
	return subjects
}

// unseenPools returns the pools that are submitted to here, and made by code that is not in sight.
func (f *File) unseenPools(here test) (subjects []Subject) {
	byName := map[string][]driver.Explanation{}
	for _, x := range f.report.Why {
		if len(x.Pool) > 0 || !here(x.Submit) {
			continue
		}
		if byName[x.Subject] == nil {
			subjects = append(subjects, Subject{Name: x.Subject})
		}
		byName[x.Subject] = append(byName[x.Subject], x)
	}
	for i, s := range subjects {
		subjects[i].Verdicts = f.verdicts(byName[s.Name])
	}
	return subjects
}

// subject explains some instances of a row. At a submit, it leaves out the verdicts on the others.
func (f *File) subject(row *pools.Pool, instances []*pools.Pool, here test) Subject {
	atSubmit := !here(row.ID[0]) && isSubmit(row, here)
	var all []driver.Explanation
	for _, p := range instances {
		if atSubmit && !isSubmit(p, here) {
			continue
		}
		for _, x := range bestInformed(f.report.Why, p) {
			if !atSubmit || !x.Submit.IsValid() || here(x.Submit) {
				all = append(all, x)
			}
		}
	}
	isInFile := func(at token.Position) bool { return f.holds(at) || at.Filename == row.ID[0].Filename }
	isElsewhere := func(at token.Position) bool { return at.IsValid() && !isInFile(at) }
	return Subject{Name: row.Name, Pool: row, Verdicts: f.verdicts(all), CutOffs: append(distinct(row.CutOffs, isInFile), distinct(row.CutOffs, isElsewhere)...)}
}

// bestInformed returns the verdicts on the pool. Where a package lost sight of the wiring, and an
// importer has seen it, only the importer's verdict counts. A fault stands wherever it was found.
func bestInformed(all []driver.Explanation, p *pools.Pool) []driver.Explanation {
	type question struct {
		rule, topic string
		submit      token.Position
	}
	var about []driver.Explanation
	longest := map[question]int{}
	for _, x := range all {
		if len(x.Pool) == 0 || !p.IsSeenAs(x.Pool) {
			continue
		}
		// A wrapper's submit has given way to those of its callers.
		if x.Outcome == driver.Faulty || !x.Submit.IsValid() || isSubmit(p, func(at token.Position) bool { return at == x.Submit }) {
			q := question{x.Rule, x.Topic, x.Submit}
			about, longest[q] = append(about, x), max(longest[q], len(x.Pool))
		}
	}
	return slices.DeleteFunc(about, func(x driver.Explanation) bool {
		return x.Outcome != driver.Faulty && len(x.Pool) < longest[question{x.Rule, x.Topic, x.Submit}]
	})
}

// verdicts keeps, of those of one check on one submit, the ones that got nearest to a finding.
// Each chain of calls has its own, so there may be several reasons, and several faults.
func (f *File) verdicts(all []driver.Explanation) (verdicts []Verdict) {
	byQuestion := func(a, b driver.Explanation) int {
		return cmp.Or(cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Topic, b.Topic), check.ComparePositions(a.Submit, b.Submit))
	}
	slices.SortStableFunc(all, func(a, b driver.Explanation) int {
		return cmp.Or(byQuestion(a, b), cmp.Compare(b.Outcome, a.Outcome))
	})
	for _, x := range all {
		repeats := slices.ContainsFunc(verdicts, func(v Verdict) bool {
			isSame := v.Reason == x.Reason && (x.Outcome != driver.Faulty || v.Where == x.Where)
			return byQuestion(v.Explanation, x) == 0 && (v.Outcome > x.Outcome || isSame)
		})
		if !repeats {
			verdicts = append(verdicts, Verdict{x, f.findingOf(x)})
		}
	}
	return verdicts
}

// findingOf returns the finding that a fault became: one of its rule that is at the fault, or leads there.
func (f *File) findingOf(x driver.Explanation) *check.Finding {
	atFault := func(at token.Position) bool { return onOneLine(at, x.Where) }
	for i, finding := range f.report.Findings {
		if x.Outcome == driver.Faulty && finding.Rule == x.Rule && (atFault(finding.Start) || len(distinct(finding.Trail, atFault)) > 0) {
			return &f.report.Findings[i]
		}
	}
	return nil
}

// distinct returns the steps whose places pass the test, in order and each once.
func distinct(steps []driver.Step, keep test) []driver.Step {
	steps = slices.DeleteFunc(slices.Clone(steps), func(s driver.Step) bool { return !keep(s.Position) })
	slices.SortFunc(steps, func(a, b driver.Step) int {
		return cmp.Or(check.ComparePositions(a.Position, b.Position), cmp.Compare(a.Message, b.Message))
	})
	return slices.Compact(steps)
}
