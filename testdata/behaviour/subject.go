package main

import "context"

// A subject is one way to make a pool. Its methods are found by reflection.
type subject struct {
	steps   []step   // a function, then methods of what the step before returned
	funcs   []any    // submits that are not methods
	bases   []string // interfaces that the pool's type embeds, which reflection cannot see
	retires bool     // idle workers leave by themselves, soon enough to wait for
}

// A step is a call of a function, or of the method that fn names. An argument may be a step.
type step struct {
	fn   any
	args []any
}

func call(fn any, args ...any) step { return step{fn, args} }
func made(steps ...step) subject    { return subject{steps: steps} }
func shared(funcs ...any) subject   { return subject{funcs: funcs} }

func madeByPond(steps ...step) subject {
	return subject{steps: steps, bases: []string{"BasePool", "basePool"}}
}

var (
	background = context.Background()
	twoAtOnce  = call("WithMaxGoroutines", 2)
)
