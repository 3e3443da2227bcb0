// Package flow is the first half of the link stage. It runs one package's
// summaries, and those that they call, on abstract values, and records which
// goroutine does what to which object.
//
// Each call is run by itself, so two calls of one constructor make two objects.
// Each loop is run once. A [Walk] then answers questions about paths.
package flow

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

// A Program gives the summaries that are in sight.
type Program interface {
	Outline(path string) *summary.Outline // nil if the package has none
	Func(name string) (*summary.Func, *summary.Outline)
}

// A Trace is all that one package's code was seen to do.
type Trace struct {
	Threads []*Thread
	// Switches holds the frameworks' switches that were turned on, or may have been.
	Switches map[string]Value
	// Apps holds the paths of the frameworks whose application is built in sight.
	Apps     map[string]bool
	ConnCaps []ConnCap
	Failures []Failure
	CutOffs  []CutOff
	Steps    int // the instructions that were run
}

// A ConnCap is a limit on the connections to a database or a host.
type ConnCap struct {
	Site     Site
	N        int64
	Database bool
}

// A Failure is an entry point that was not run to its end.
type Failure struct {
	Func  *summary.Func
	Cause string
}

// A CutOff is a place at which a limit kept some code from being followed.
type CutOff struct {
	Site
	Reason string
}

// MaxSteps is the most instructions that are run for one entry point with all that it starts.
const MaxSteps = 5_000_000

type machine struct {
	*Trace
	program     Program
	local       *summary.Outline
	codes       map[string]*Code
	globals     map[string]*Object
	instances   map[string]Value // by type: the one that entry points are run on
	shared      map[*knowledge.Library]*Object
	started     map[string]bool         // the initialisers and constructors that were run
	wirings     map[uint64]int          // how often a handler or an uncalled closure was run on values of each shape
	offered     map[*summary.Instr]bool // the calls that have had the run which they are owed
	cutOffs     map[cutOffKey]bool
	threads     map[threadKey]int // how many were started alike
	threadCosts map[threadKey]int
	objects     int
	began       int // the steps before the entry point in hand

	pending  []func()  // goroutines that have yet to run
	requests []func()  // handlers, which run when all is set up
	closures []*Object // that may never be called
	closable []*Object // structs whose closing method may be called out of sight
}

// Run runs every function of a package that no other one reaches.
func Run(program Program, outline *summary.Outline, funcs []*summary.Func) *Trace {
	m := &machine{
		Trace:   &Trace{Switches: map[string]Value{}, Apps: map[string]bool{}},
		program: program, local: outline, codes: map[string]*Code{}, globals: map[string]*Object{},
		instances: map[string]Value{}, shared: map[*knowledge.Library]*Object{}, started: map[string]bool{},
		wirings: map[uint64]int{}, cutOffs: map[cutOffKey]bool{},
		offered: map[*summary.Instr]bool{}, threads: map[threadKey]int{}, threadCosts: map[threadKey]int{},
	}
	entries := slices.DeleteFunc(slices.Clone(funcs), func(fn *summary.Func) bool { return strings.ContainsAny(summary.Last(fn.Name), "$#") })
	slices.SortStableFunc(entries, func(x, y *summary.Func) int { return cmp.Compare(rank(x), rank(y)) })
	for i, fn := range entries {
		m.attempt(fn, func() {
			if c := m.code(fn.Name); !c.visited {
				m.enter(c, outline)
			}
			m.drain()
			if last := i == len(entries)-1; last || rank(fn) == mainFunc || rank(entries[i+1]) > setup {
				m.settle()
			}
		})
	}
	return m.Trace
}

// The order of entry points: what sets things up comes before what uses them.
const (
	initialiser = iota
	mainFunc
	function
	setup
	method
	helper
)

func rank(fn *summary.Func) int {
	switch _, name := summary.Split(fn.Name); {
	case name == summary.Init:
		return initialiser
	case name == "main":
		return mainFunc
	case fn.Called:
		return helper
	case fn.Request != "":
		return method
	case !fn.Method:
		return function
	case fn.Traits&summary.Stores != 0 && !knowledge.SoundsLikeClose(summary.Last(name)):
		return setup
	}
	return method
}

type outOfSteps struct{}

func (m *machine) attempt(fn *summary.Func, run func()) {
	threads := len(m.Threads)
	m.began = m.Steps
	defer func() {
		cause := recover()
		if cause == nil {
			return
		}
		if _, ok := cause.(outOfSteps); ok {
			cause = fmt.Sprintf("it leads to more than %d steps", MaxSteps)
		}
		m.Failures = append(m.Failures, Failure{fn, fmt.Sprint(cause)})
		m.Threads, m.pending, m.requests, m.closures, m.closable = m.Threads[:threads], nil, nil, nil, nil
	}()
	run()
}

// enter runs a function as if from a caller that is not in sight.
func (m *machine) enter(c *Code, outline *summary.Outline) {
	if i := slices.IndexFunc(outline.Types, func(t summary.Type) bool { return t.Maker == c.Name }); i >= 0 && !c.Called {
		if m.instance(outline.Types[i].Name); c.visited {
			return
		}
	}
	t := &Thread{Kind: Caller}
	switch rank(c.Func) {
	case initialiser:
		m.initialise(outline.Path)
		return
	case mainFunc:
		t.Kind, t.Main = Startup, true
	}
	args := make([]Value, len(c.Params))
	for i, param := range c.Params {
		args[i] = m.unknown(param, wiring)
		if !slices.Contains(c.Params[:i], param) && (param.Class == summary.Pointer || param.Class == summary.Struct) {
			if v := m.instance(param.Type); len(v.Objects) > 0 {
				args[i] = v
			}
		}
	}
	if c.Request != "" {
		m.serve(Site{}, c, frameworkOf(c.Request), args, nil)
	} else {
		m.runFunc(t, c, args, nil)
	}
}

// drain runs the goroutines that have been started.
func (m *machine) drain() { runAll(&m.pending, func() {}) }

func runAll(queue *[]func(), after func()) {
	for len(*queue) > 0 {
		next := (*queue)[0]
		*queue = (*queue)[1:]
		next()
		after()
	}
}

// settle runs the handlers that were set up, and the code that only a caller out of sight could run.
func (m *machine) settle() {
	for len(m.requests)+len(m.closures)+len(m.closable) > 0 {
		closures, closable := m.closures, m.closable
		m.closures, m.closable = nil, nil
		for _, o := range closures {
			m.callBack(o)
			m.drain()
		}
		runAll(&m.requests, m.drain)
		for _, o := range closable {
			m.probeClosers(o)
			m.drain()
		}
	}
}
