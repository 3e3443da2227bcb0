package knowledge

import (
	"slices"
	"strings"
)

// This file holds what running a call needs beyond its row.

// ownName returns a function's or method's name without its package and type.
func ownName(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }

// TellsWhyEnded reports whether the function returns the error of a context.
func TellsWhyEnded(name string) bool {
	row := Lookup(name)
	return name == "context.Cause" || row != nil && row.Verb == Cause
}

// Cancelled is the error of a context that has ended.
const Cancelled = "context.Canceled"

// EndsInput reports whether the global is the error with which a stream comes to its regular end.
func EndsInput(global string) bool { return global == "io.EOF" }

// IsCancellation reports whether the global is an error that a context gives when it has ended.
func IsCancellation(global string) bool {
	return global == Cancelled || global == "context.DeadlineExceeded"
}

// IsCancelFunc reports whether a function of the named type ends a context.
func IsCancelFunc(typeName string) bool {
	return typeName == "context.CancelFunc" || typeName == "context.CancelCauseFunc"
}

// IsIterator reports whether a function of the named type is there to be ranged over.
func IsIterator(typeName string) bool { return typeName == "iter.Seq" || typeName == "iter.Seq2" }

// NeverFails reports whether a function of the standard library returns an error only to fit an interface.
func NeverFails(name string) bool {
	return strings.HasPrefix(name, "io.PipeWriter.Close") || strings.HasPrefix(name, "io.PipeReader.Close") ||
		strings.HasPrefix(name, "strings.Builder.Write") || strings.HasPrefix(name, "bytes.Buffer.Write") && name != "bytes.Buffer.WriteTo"
}

// IsAction reports whether a function with parameters of these named types runs a command line, after which the program exits.
// That is the action of urfave/cli and its forks, or cobra's and the go command's: a Command and the line's arguments.
func IsAction(params []string, takesArguments bool) bool {
	return slices.ContainsFunc(params, func(name string) bool {
		isCommand := ownName(name) == "Command"
		inCLI := lastElement(strings.TrimRight(strings.TrimSuffix(name, ownName(name)), " .")) == "cli"
		return isCommand && takesArguments || inCLI && (isCommand || ownName(name) == "Context")
	})
}

// IsReadLock reports whether a Lock row takes a lock that other readers share.
func IsReadLock(name string) bool { return ownName(name) == "RLock" }

// WaitsForSignal reports whether a Throttle row waits for another goroutine rather than for time.
func WaitsForSignal(name string) bool { return name == "sync.Cond.Wait" }

// An AtomicOp is what an Atomic row does.
type AtomicOp uint8

const (
	AtomicOther AtomicOp = iota
	AtomicLoad
	AtomicStore
	AtomicSwap
	AtomicCompareAndSwap
	AtomicAdd
	AtomicSub
	AtomicInc
	AtomicDec
)

var atomicOps = map[string]AtomicOp{
	"Load": AtomicLoad, "Store": AtomicStore, "Swap": AtomicSwap, "CompareAndSwap": AtomicCompareAndSwap, "CAS": AtomicCompareAndSwap,
	"Add": AtomicAdd, "Sub": AtomicSub, "Inc": AtomicInc, "Dec": AtomicDec,
}

// AtomicOpOf returns the operation of an Atomic row, such as AddInt32 or Int32.Add.
func AtomicOpOf(name string) AtomicOp {
	op, _, _ := strings.Cut(ownName(name), "Int")
	op, _, _ = strings.Cut(op, "Uint")
	return atomicOps[op]
}

// SetsDefault reports whether the function gives the number that its first argument points to the value of its third, until the user says otherwise.
func SetsDefault(name string) bool {
	switch name {
	case "flag.IntVar", "flag.UintVar", "flag.Int64Var", "flag.Uint64Var":
		return true
	}
	return false
}
