// Package summary is the second stage: it turns each function that can matter
// into a small serialisable record. No later stage reads syntax, types or SSA.
//
// A record is a control-flow graph over numbered registers that keeps only how
// pools, channels, tasks, contexts and settings move. Every other function is
// reduced to a few [Traits].
package summary

import (
	"go/token"
	"strings"

	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
)

// An Outline is what importers need of a package before they follow a call into it.
type Outline struct {
	Path    string
	Own     bool     // the user's code, not a dependency
	Command bool     // it is a main package, lies under cmd, or defines a command line's actions
	Seeds   bool     // it makes a pool or starts a goroutine
	Files   []string // indexed by Pos.File
	Traits  []Named  // by name
	Types   []Type   // by name
	Writers []Writer // by global
	// Lacks holds the declarations that tell a library's versions apart, and that the imported one does not have.
	Lacks []string
}

// Library returns the library of a row, as it behaves at the version that the package is built with.
func (o *Outline) Library(row *knowledge.Call) *knowledge.Library {
	return row.Library.Without(o.Lacks)
}

// Named gives the traits of one declared function.
type Named struct {
	Name   string
	Traits Traits
}

// A Type is a named type that can lead to a pool.
type Type struct {
	Name     string
	Embeds   []Embed
	Maker    string   // its constructor
	Handlers []string // its methods that serve requests
	Closers  []string // its methods that end its life
	Wirers   []string // its methods from which a framework gets handlers
	Marks    []Mark   // of an interface or a function type
}

// A Mark is a comment that says what a framework calls the values of a type for.
type Mark struct {
	Method  string // empty for a function type
	Request string // RPC or Consumer
}

// An Embed is an embedded field.
type Embed struct {
	Field string
	Slot  Slot
}

// A Writer is the first function that assigns to a global.
type Writer struct{ Global, Func string }

// Traits are what a function may do, itself or through the functions that it names.
type Traits uint32

const (
	Concurrent Traits = 1 << iota // uses goroutines, channels or pools
	Dispatches                    // calls a function value or a method of the program's interfaces
	Stores                        // puts something that can lead to a pool where others find it
	Returns                       // returns such a thing, or a constant
	HonoursCtx                    // may fail once the context that it is given has ended
	CallsOut                      // waits for another host
	Queries                       // waits for a database connection
	Untraced                      // does either under a context of its own making
	NeverFails                    // its error result is always nil
	NeverReturns
	Gauges // answers from a counter
	Flags  // answers from a shared flag
	CountsCPUs
	Measures      // asks how much a channel holds
	FailsOnCancel // every error that it returns is a context's

	// Recorded holds the traits that earn a function a record.
	Recorded = Concurrent | Dispatches | Stores | Returns
)

// A Func is the record of one function.
type Func struct {
	Name     string
	Pos      Pos
	Traits   Traits
	Exported bool
	Method   bool
	Command  bool   // it is the action of a command line
	ForTests bool   // its file imports package testing
	Called   bool   // another function of its package names it
	Request  string // the type of the request that it serves, or RPC
	Params   []Slot // the receiver first; they fill the registers from 1, and captured variables follow
	Captures int
	Results  []Slot
	Regs     int
	Consts   []Const
	Instrs   []Instr
	Blocks   []Block // in an order in which, loops apart, each follows its predecessors
	Loops    []Loop
}

// RPC is the Request of a handler that is known by its service or by a comment.
const RPC = "RPC"

// Consumer is the Request of a function that a comment says is called for each message, with nobody waiting.
const Consumer = "consumer"

// A Reg is a register if positive, a constant if negative, and an unknown value if 0.
type Reg int32

// Const returns the constant that a negative register stands for.
func (f *Func) Const(r Reg) Const { return f.Consts[-r-1] }

// A Const is a value that the source fixes. False and nil are the number 0.
type Const struct {
	Kind ConstKind
	N    int64
	Text string
}

type ConstKind uint8

const (
	Integer ConstKind = iota
	String
	NonZero // an error that is not nil; Text names it if it is a global
	Global  // the address of the variable named by Text
)

// A Slot describes a parameter, a result, or a value in memory.
type Slot struct {
	Class Class
	Use   Use    // of a call's result
	Type  string // the named type, without a pointer mark
}

// A Class is the kind of a value.
type Class uint8

const (
	Untracked Class = iota
	Bool
	Number
	Text
	Error
	Token   // an empty struct
	Instant // a time
	Struct
	Pointer
	Function
	Chan
	List // a slice, an array or a map
	Interface
)

// Refers reports whether values of the class stand for objects.
func (c Class) Refers() bool { return c >= Struct }

// A Use says what a function does with a call's result. Each includes the ones before it.
type Use uint8

const (
	Dropped Use = iota
	Tested      // compared or returned
	Logged
	Kept
)

// An Op is an operation. Unless said otherwise it puts its result in Dst.
type Op uint8

const (
	Alloc    Op = iota // a variable that holds a Slot
	MakeChan           // of Slot, with capacity Args[0]
	MakeList           // of length Args[0], if that is known; a map's is the size of its literal
	Closure            // the function Name, with the captured Args
	Field              // the address of field Name of Args[0]
	Elem               // the address of the element of Args[0] at key Args[1], which is 0 unless it is fixed; Args[2] is a list's index
	Load               // the Slot at address Args[0]
	Store              // Args[1] at address Args[0]
	Tag                // Args[0] as a value of type Slot in an interface
	Assert             // Args[0] if it has type Slot, and in Dst+1 whether it has
	Phi                // one of Args, by the block's predecessor
	Equal
	Order // Args[0] < Args[1]
	Not
	Arith // Args[0] Name Args[1]
	Len
	Slice  // Args[0] from Args[1] up to Args[2], which is left out for its end
	Append // Args[1]'s elements to Args[0]
	Push   // Args[1]'s elements onto the list at address Args[0]
	Pop    // the front of the list at address Args[0]
	Call   // Name with Args, the receiver first; Results fill the registers from Dst
	Go
	Defer
	Comm  // one of Cases; Dst is its index or -1, and Dst+1 whether a value came
	Close // Args[0]
	Recover
	// Guess is a call that leads to no pool, kept for its Results. Args holds only errors and what may escape.
	Guess
)

// Mods modify an operation.
type Mods uint16

const (
	Dynamic   Mods = 1 << iota // a call of the function value Args[0]
	Invoke                     // a call of an interface's method
	Bound                      // a closure that is a method with its receiver
	Receiver                   // Args[0] is a receiver
	Foreign                    // the callee's source is not in sight
	Note                       // the callee logs or counts
	Yield                      // a range over the function called
	Default                    // a Comm that does not block
	Volatile                   // memory that changes after it was set up
	Errors                     // a captured variable that holds errors
	ErrorTest                  // an Equal on errors
	Elapsed                    // an Order on a difference of times or numbers
	Member                     // a Load that only asks whether a map has the key, in Dst+1
	Late                       // a Load of a result, after the deferred calls
	Keyed                      // a MakeList or Elem of a map
)

// An Instr is one operation.
type Instr struct {
	Op      Op
	Mods    Mods
	Traits  Traits // of the function named
	Dst     Reg
	Twin    Reg // an earlier register that is known to hold the same value
	Block   int32
	Args    []Reg
	Slot    Slot
	Results []Slot
	Cases   []Case
	Name    string
	Text    string // the receiver or channel as the source spells it; without a Name, the function called
	Pos     Pos
}

// A Case is one send or receive.
type Case struct {
	Send  bool
	Chan  Reg
	Value Reg // what is sent, or where the value received goes
	Slot  Slot
	Text  string
	Pos   Pos
}

// A Block is a run of instructions. With two successors it takes the first if Cond holds.
type Block struct {
	Start, End int32
	Cond       Reg
	Succs      []int32
	Preds      []int32
	Idom       int32 // -1 for the entry
	Loop       int32 // the innermost, or -1
	Returns    bool
	Results    []Reg
	Logs       bool // it logs or counts
	Acts       bool // it does something else that the program could notice
	MainLine   bool // the branch that leads here has a dead end as its other arm
	Pos        Pos  // of the return or the condition
}

// A Loop is a natural loop.
type Loop struct {
	Repeats   knowledge.Repeats
	Header    int32
	Parent    int32 // or -1
	Bound     Reg   // the number of turns of a counted loop
	Over      Reg   // the map that it ranges over
	TestsLast bool  // a range over a number, which is entered only if it has a first turn
}

// A Pos is a place in one of the package's files. The zero Pos is no place.
type Pos struct {
	File, Line, Column int32
	local              token.Pos
}

// Local returns the place as a token.Pos. It is valid only in the process that parsed the file.
func (p Pos) Local() token.Pos { return p.local }

// Dominates reports whether every path to block b passes block a.
func (f *Func) Dominates(a, b int32) bool {
	for b > a {
		b = f.Blocks[b].Idom
	}
	return a == b
}

// InLoop reports whether the block lies in the loop.
func (f *Func) InLoop(block, loop int32) bool {
	l := f.Blocks[block].Loop
	for l >= 0 && l != loop {
		l = f.Loops[l].Parent
	}
	return l >= 0
}

// ErrorResult returns the index of the last slot if that is an error, or -1.
func ErrorResult(results []Slot) int {
	if n := len(results); n > 0 && results[n-1].Class == Error {
		return n - 1
	}
	return -1
}

// Split parts a function's, type's or global's name into its package's path and the rest.
func Split(name string) (path, rest string) {
	if path, rest, ok := strings.Cut(name, knowledge.PathEnd); ok {
		return path, rest
	}
	dir := strings.LastIndexByte(name, '/') + 1
	dot := strings.IndexByte(name[dir:], '.')
	if dot < 0 {
		return "", name
	}
	return name[:dir+dot], name[dir+dot+1:]
}

// Join is the inverse of Split.
func Join(path, rest string) string { return knowledge.Qualify(path, rest) }

// Last returns a function's or method's own name.
func Last(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }
