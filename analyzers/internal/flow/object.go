package flow

import (
	"iter"
	"slices"
	"strconv"

	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

// An Object is something that the program makes. Its identity is the place that
// made it and the calls that led there.
type Object struct {
	Kind Kind
	Type string
	Made Site // no site for a global

	Parent *Object // the struct or list that it is part of
	Name   string  // within its parent, or of a global
	// Of is the pool of a group or subpool, the context or future of a signal, or the request of a part.
	Of *Object

	Events []*Event // all that may act on it, in the order in which they were found

	Open    bool // made by code that is not in sight
	Escaped bool // given to such code
	Several bool // it stands for many, such as the shards of a queue, of which the program picks one by a key

	*Callable // of a Closure
	*Channel  // of a Chan, or of a variable that is used as a queue
	*Handle   // of an Option, and of what a library's rows act on
	*Context  // of a Ctx or a Request

	registration *registration // of a Wiring
	injector     *injector     // of a container, its lifecycle, and a struct that it fills in

	id      int
	content Value
	kids    []*Object // its fields or elements; a list shares those of the lists that it was appended from
	base    *Object   // the struct from out of sight that it is a copy of
	copied  bool      // a whole struct was assigned to it
	holders []*Object
	reached *Frame // the outermost frame that it was returned to
	marked  bool   // it was run as what a marked type stands for
	errors  bool   // a variable that holds errors
	failure bool   // an error was stored in it
	set     bool   // its content is all that it can hold
	cleared bool   // it may have been set to nil
	shifts  bool   // it changes after it was set up
	public  bool   // a caller that is not in sight may set its exported fields
	blurred bool   // its fields were set by code that is not followed
	wired   uint8  // for how many more levels its constructor may be guessed
}

// A Kind says what an object is.
type Kind uint8

const (
	Memory Kind = iota // a variable, a field or a struct
	List
	Chan
	Closure
	Boxed // a value of a named type in an interface
	Option
	Library // made by a library's row
	Future
	Ctx
	Signal // the channel that closes when a context or future ends
	Request
	Borrowed // bytes that belong to a request
	Wiring   // something to register with an injection container
)

// A Callable is a function with what it captured.
type Callable struct {
	Func     *summary.Instr // names it
	Captured []Value
	Calls    []Site
	once     *once
	cancels  *Object
}

// A once remembers the first call of a function that runs only one time.
type once struct {
	task    Value
	done    bool
	results []Value
}

// A Channel is a channel, or a list that is used like one.
type Channel struct {
	Capacity Value
	Elem     summary.Slot
	Takers   []*Taker
	Merges   bool     // it holds keys to look at again, each at most once, and no work of its own
	jobs     []*Event // the sends that carry something to follow
	offered  Value    // what workers send to say that they are idle
}

// A Handle holds what a library's rows did to an object.
type Handle struct {
	Library  *knowledge.Library
	Settings map[knowledge.Key]Value
	Shared   bool // the library's process-wide pool
	done     bool // a sync.Once that has run
}

// A Context is a context, or a request that is or holds one.
type Context struct {
	Parents    []*Object
	Serves     *Thread            // the request that it belongs to
	Framework  *knowledge.Request // of a Request
	Detached   bool               // it ignores the end of its parents
	Background bool
	Cancelable bool
	Copied     bool    // a request that is not recycled
	Group      *Object // it ends when a task of this group fails
	TaskOf     *Object // it was passed to a task of this pool

	oneParent   bool    // it derives from only one of its Parents, and which is not known
	ending      *Object // what RequestEnding has found
	endingKnown bool
}

func (o *Object) value() Value {
	v := Value{Objects: []*Object{o}, Lit: NonZero}
	if o.Open {
		v.Lit = Unknown
	}
	return v
}

// IsArgument reports whether the object is, or is part of, what an entry point was given.
func (o *Object) IsArgument() bool { return o.Open && o.wired > 0 }

// HoldsError reports whether the object is a struct in which an error was put.
func (o *Object) HoldsError() bool {
	return slices.ContainsFunc(o.kids, func(field *Object) bool { return field.failure })
}

// Root returns the outermost struct or list that the object is part of.
func (o *Object) Root() *Object {
	for o.Parent != nil {
		o = o.Parent
	}
	return o
}

// Fields returns those of a struct's fields that the code has used.
func (o *Object) Fields() []*Object { return o.kids }

// Holds reports whether the variable may refer to the other object.
func (o *Object) Holds(other *Object) bool { return slices.Contains(o.content.Objects, other) }

// Functions returns the closures that the object is, or has in its fields.
func (o *Object) Functions() (fns []*Object) {
	if o.Kind == Closure {
		return []*Object{o}
	}
	for _, kid := range o.kids {
		if fn := kid.content.Only(); fn != nil && fn.Kind == Closure {
			fns = append(fns, fn)
		}
	}
	return fns
}

func (o *Object) hold(v Value) {
	for _, held := range v.Objects {
		if n := len(held.holders); n == 0 || held.holders[n-1] != o {
			held.holders = append(held.holders, o)
		}
	}
}

// Holders yields the object and all through which it can be reached, nearest first.
func (o *Object) Holders() iter.Seq[*Object] {
	return closure(o, func(h *Object) []*Object {
		if h.Parent != nil {
			return append(slices.Clip(h.holders), h.Parent)
		}
		return h.holders
	})
}

// Lineage yields a context and those that it derives from.
// If whileCancels is set, it stops at one that ignores the end of its parents.
func (o *Object) Lineage(whileCancels bool) iter.Seq[*Object] {
	return closure(o, func(c *Object) []*Object {
		if c.Context == nil || c.Detached && whileCancels {
			return nil
		}
		return c.Parents
	})
}

// mostRelatives bounds the search for holders and ancestors.
const mostRelatives = 96

// closure yields start and all that follow from it, breadth first.
func closure(start *Object, next func(*Object) []*Object) iter.Seq[*Object] {
	return func(yield func(*Object) bool) {
		if !yield(start) {
			return
		}
		queue := slices.Clip(next(start))
		if len(queue) == 0 {
			return
		}
		seen := []*Object{start}
		for ; len(queue) > 0 && len(seen) < mostRelatives; queue = queue[1:] {
			if o := queue[0]; !slices.Contains(seen, o) {
				seen = append(seen, o)
				if !yield(o) {
					return
				}
				queue = append(queue, next(o)...)
			}
		}
	}
}

// NeverEnds reports whether the object is a context that nothing can end.
func (o *Object) NeverEnds() bool {
	for c := range o.Lineage(true) {
		if c.Kind != Ctx || c.Cancelable || len(c.Parents) == 0 && !c.Background && !c.Detached {
			return false
		}
	}
	return true
}

// Owner returns the frame whose return leaves the object unreachable, or nil
// if it is handed on: to a global, another goroutine, or code that is not in sight.
func (o *Object) Owner() *Frame {
	owner := o.Root().Made.Frame
	if owner == nil {
		return nil
	}
	holders := 0
	for h := range o.Holders() {
		made := h.Root().Made.Frame
		switch holders++; {
		case h.Open || h.Escaped || made == nil || holders == mostRelatives:
			return nil
		case made.Thread == owner.Thread:
			owner = Common(owner, made)
			if h.reached != nil && h.reached.Thread == owner.Thread {
				owner = Common(owner, h.reached)
			}
		case !made.Thread.Under(owner.Thread):
			return nil
		}
	}
	if owner.Caller.Frame == nil {
		return nil // it was returned from an entry point
	}
	return owner
}

// Wrapped returns the one function that a closure captured or a job holds, or nil.
func (o *Object) Wrapped() *Object {
	var fns []*Object
	if o.Kind != Closure {
		fns = o.Functions()
	} else {
		for _, v := range o.Captured {
			if cell := v.Only(); cell != nil && cell.content.Only() != nil && cell.content.Only().Kind == Closure && cell.content.Only().Func != nil {
				fns = append(fns, cell.content.Only())
			}
		}
	}
	if len(fns) == 1 {
		return fns[0]
	}
	return nil
}

// Identity returns a name that no other object of the trace has.
func (o *Object) Identity() string { return "#" + strconv.Itoa(o.id) }
