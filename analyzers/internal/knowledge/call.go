// Package knowledge is the first stage: tables of what library calls mean.
// It is the only place that names a library.
//
// A function is named "path.Func" or "path.Type.Method", without type
// arguments or pointer marks.
package knowledge

import (
	"maps"
	"path"
	"slices"
	"strings"
)

// A Verb says what a call does.
type Verb uint8

const (
	_ Verb = iota

	// Pools.
	Create    // makes a pool
	Subpool   // makes a pool that borrows the receiver's workers
	NewGroup  // makes a handle that waits for some of the receiver's tasks
	Option    // returns settings for a constructor
	Configure // changes the receiver's settings and returns it
	Submit
	Wait // waits for a future, a group or a wait group
	Stop
	Restart // opens a stopped pool again
	Acquire
	Release
	Measure // reads how full a pool is

	// Goroutines and their bookkeeping.
	Spawn // runs Task on a new goroutine, counted by the receiver if there is one
	Count // raises a wait group's count
	Done
	Lock
	Unlock
	Once        // runs Task the first time only
	OnceFunc    // returns a function that does so
	Inline      // runs Task before it returns, as often as Repeats says
	Atomic      // reads or changes shared state
	Throttle    // limits the rate of its caller
	Put         // stores its last argument in the receiver
	Get         // returns what was Put
	NewKeyQueue // makes a list in which a key waits at most once
	Push        // appends to a list
	Pop

	// Contexts and requests.
	Background     // returns a context that never ends
	Derive         // returns a child of the context Ctx
	Detach         // returns a child of Ctx that ignores its cancellation
	Ended          // returns the channel that closes when the receiver ends
	Cause          // says why the receiver ended
	RequestContext // returns the context that ends with the request
	Part           // returns a part of the request object
	Borrow         // returns bytes that the framework reuses
	Keep           // keeps the request object from being recycled
	Copy           // returns a request object that is not recycled

	// The life of a program.
	NewApp // builds a framework's application
	Serve
	StopServing // returns when the requests in progress have ended
	CloseServer // does not wait for them
	AwaitSignal
	LimitConns
	TurnOn // changes what a framework does, by being called or passed to it

	// Work that a framework brings.
	Hand // gives functions to code that is not in sight; Calls, if set, says how that runs Task
	Poll // takes the next messages from a broker

	// Injection.
	Provide  // registers constructors
	Annotate // changes how the constructor Task is registered
	As       // names interfaces that a constructor provides
	Invoke   // runs functions on what is provided
	Bundle   // joins registrations
	Assemble // builds an application from registrations
	NewHook  // returns a hook that calls its arguments at the start and at the stop
	AddHook
	RunHooks

	// The rest have no rows, but are told apart in the same way.
	Send
	Receive
	Close
	Read    // of a variable that holds errors
	Write   // of the same
	Use     // a call that may honour a context, or that waits for another host
	Touch   // a read of something that a framework recycles
	Recover // of a panic
	Unseen  // a call that was not followed
)

// A Result says what one result of a call is.
type Result uint8

const (
	Other     Result = iota
	Handle           // the pool, group or context that was made, or the receiver
	Future           // yields the task's outcome, and a rejection if no other result does
	Rejection        // an error, non-nil if the call was refused
	Accepted         // a bool, false if the call was refused
	Failure          // the tasks' error
	GroupCtx         // a context that ends at the first failure
	Abandoned        // says how much work a stop dropped
	Cancel           // ends the context that was made
)

// Repeats says how often code runs: it classifies loops and callbacks.
type Repeats uint8

const (
	AtMostOnce Repeats = iota
	Counted            // up to a number
	Collection         // once for each item that is already in memory
	Query              // once for each row of a finite result
	Channel            // once for each value received
	Stream             // once for each item read
	Walk               // once for each file of a tree
	Endless
)

// A Call is one row of the tables. Arguments are numbered from 1, without the
// receiver; 0 means none, and for Ctx the receiver.
type Call struct {
	Verb    Verb
	Library *Library
	Results []Result
	Sets    []Set

	Task    int // the function to run, or the argument for the pool's own function
	Ctx     int
	Options int // the variadic options
	Weight  int // the number of permits
	Recover int // a panic handler; if nil is passed, panics leave no trace

	On       int  // the argument that is the pool, in a function that has no receiver
	Variadic bool // its last argument may be left out
	Shared   bool // acts on the library's process-wide pool
	Try      bool // never blocks
	Fallible bool // the task's last result is an error, which a Future or Wait yields
	TaskCtx  bool // the task is passed a context
	Detaches bool // the task's context ignores the submitter's cancellation
	Waits    bool // returns only when the tasks have ended
	Discards bool // drops the tasks that are still queued
	Repeats  Repeats

	Skips string // when a task that was accepted never runs, if that can happen
	// Part says that a task of the same pool which passes its own context makes a part of itself. The
	// pool neither refuses nor drops a part. Any other such task is dropped if its context ends first.
	Part    bool
	Batch   bool // only the first task meets the pool's policy; the rest wait for room, which the pool's own tasks always find
	Signals bool // a Serve that stops on a signal of the system

	Unless  string   // the TurnOn function that makes a CloseServer wait
	Calls   *Request // what a framework calls Task for
	Methods string   // the methods or fields, separated by spaces, that it calls if Task is no function
	Starts  bool     // it takes or runs the hooks for the start
	Stops   bool     // it takes or runs the hooks for the stop
}

// AllMethods, as Methods, stands for each exported method that takes a context.
const AllMethods = "*"

// Result returns the index of the result that plays the given role, or -1.
func (c *Call) Result(role Result) int { return slices.Index(c.Results, role) }

var (
	calls    = map[string]*Call{}
	packages = map[string]bool{}
	// types maps each type that has rows to whether it can lead to a pool.
	types        = map[string]bool{}
	libraries    = map[string]*Library{} // by type
	poolPackages = map[string]bool{}
	takesTask    = map[string]bool{}
)

// rows maps names, separated by spaces, to their meaning.
type rows map[string]Call

// PathEnd follows, in a name, a path whose last element has a dot of its own, such as gopkg.in/yaml.v3.
const PathEnd = " ."

// Qualify returns the name of something that a package declares.
func Qualify(path, rest string) string {
	if strings.Contains(path[strings.LastIndexByte(path, '/')+1:], ".") {
		return path + PathEnd + rest
	}
	return path + "." + rest
}

// functions adds the rows of a package's functions.
func functions(lib *Library, path string, table rows) {
	packages[path] = true
	add(lib, Qualify(path, ""), table)
}

// methods adds the same rows to each of the types, separated by spaces.
func methods(lib *Library, path, typeNames string, table rows) {
	packages[path] = true
	for name := range strings.FieldsSeq(typeNames) {
		poolPackages[path] = poolPackages[path] || lib != nil && lib.Mode != nil
		name = Qualify(path, name)
		types[name], libraries[name] = types[name] || lib != nil, lib
		add(lib, name+".", table)
	}
}

func add(lib *Library, prefix string, table rows) {
	for names, call := range table {
		call.Library = lib
		for name := range strings.FieldsSeq(names) {
			calls[prefix+name] = &call
			takesTask[name] = takesTask[name] || call.Verb == Submit || call.Verb == Spawn
		}
	}
}

func gives(results ...Result) []Result { return results }

// Lookup returns the row of the named function, or nil.
func Lookup(name string) *Call { return calls[name] }

// TakesTask reports whether some library has a function or method of this bare name that starts a task.
func TakesTask(name string) bool { return takesTask[name] }

// Names returns the name of every row, sorted.
func Names() []string { return slices.Sorted(maps.Keys(calls)) }

// Describes reports whether the tables stand in for the package's source.
func Describes(path string) bool { return packages[path] }

// HasType reports whether the tables say something about the named type.
func HasType(name string) bool {
	_, ok := types[name]
	return ok
}

// LeadsToPool reports whether a value of the named type is a pool, a handle on one, or may hold one.
func LeadsToPool(name string) bool { return types[name] }

// IsPoolType reports whether the named type is a library's pool or a handle on one.
func IsPoolType(name string) bool { return IsLibraryType(name) && libraries[name].Mode != nil }

// IsLibraryType reports whether the named type is that, or a wait group.
func IsLibraryType(name string) bool { return libraries[name] != nil }

// Unvendored strips the directory that GOPATH-style vendoring puts before an import path.
func Unvendored(path string) string {
	if i := strings.LastIndex(path, "/vendor/"); i >= 0 {
		return path[i+len("/vendor/"):]
	}
	return path
}

// IsPartOfLibrary reports whether the package lies under one that the tables describe.
func IsPartOfLibrary(pkgPath string) bool {
	for dir := path.Dir(pkgPath); strings.Contains(dir, "/"); dir = path.Dir(dir) {
		if packages[dir] {
			return true
		}
	}
	return false
}
