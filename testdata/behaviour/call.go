package main

import (
	"context"
	"reflect"
	"slices"
	"sync"
	"time"
)

// An attempt is a call on a goroutine of its own, since it may block or panic.
type attempt struct {
	mu sync.Mutex
	progress
}

// progress is how far a call and its task have got.
type progress struct {
	returned, panicked bool
	results            []reflect.Value
	started, onCaller  bool
}

func (a *attempt) update(change func()) {
	a.mu.Lock()
	defer a.mu.Unlock()
	change()
}

func (a *attempt) now() (p progress) {
	a.update(func() { p = a.progress })
	return p
}

// try calls fn, with the task if it takes one, and lets the process settle.
func (p *pool) try(fn reflect.Value, task func()) *attempt {
	a := new(attempt)
	go func() {
		defer func() {
			panicked := recover() != nil
			a.update(func() { a.returned, a.panicked = true, panicked })
		}()
		caller := goroutineID()
		results := p.invoke(fn, func() {
			a.update(func() { a.started, a.onCaller = true, goroutineID() == caller })
			task()
		})
		a.update(func() { a.results = results })
	}()
	settle()
	return a
}

// invoke calls fn with arguments made up from their types.
func (p *pool) invoke(fn reflect.Value, task func()) []reflect.Value {
	var args []reflect.Value
	var permit reflect.Value
	for i, t := range params(fn) {
		arg := reflect.Zero(t)
		switch {
		case i+1 == taskArg(fn):
			arg = asTask(t, task)
		case t == reflect.TypeFor[context.Context]():
			arg = reflect.ValueOf(background)
		case t == reflect.TypeFor[time.Duration]():
			arg = reflect.ValueOf(time.Hour)
		case t.Kind() == reflect.Slice:
			arg = reflect.MakeSlice(t, 1, 1)
		case t.Kind() == reflect.Pointer:
			arg = p.root
		case t.Kind() == reflect.Int64 || t.Kind() == reflect.Int:
			permit = reflect.ValueOf(1).Convert(t)
			arg = permit
		}
		args = append(args, arg)
	}
	results := fn.Call(args)
	if len(results) == 1 && results[0].Type().CanSeq2() && results[0].Kind() == reflect.Func {
		// An iterator does nothing until it is ranged over. It yields one result here.
		for result, err := range results[0].Seq2() {
			results = []reflect.Value{result, err}
		}
	}
	if permit.IsValid() && refusal(results) < 0 {
		// A semaphore leaves the running to its user.
		go func() {
			defer p.root.MethodByName("Release").Call([]reflect.Value{permit})
			task()
		}()
	}
	return results
}

// params returns the types of the arguments of a call that passes one variadic argument.
func params(fn reflect.Value) []reflect.Type {
	types := slices.Collect(fn.Type().Ins())
	if last := len(types) - 1; fn.Type().IsVariadic() {
		types[last] = types[last].Elem()
	}
	return types
}

// taskArg returns the number, from 1, of the first argument that can carry a task, or 0.
func taskArg(fn reflect.Value) int {
	return 1 + slices.IndexFunc(params(fn), func(t reflect.Type) bool {
		return t.Kind() == reflect.Func || t == reflect.TypeFor[any]()
	})
}

// asTask returns a value of type t that runs the task and succeeds.
func asTask(t reflect.Type, task func()) reflect.Value {
	if t.Kind() != reflect.Func {
		return reflect.ValueOf(task)
	}
	return reflect.MakeFunc(t, func([]reflect.Value) (results []reflect.Value) {
		task()
		for out := range t.Outs() {
			result := reflect.Zero(out)
			if out.Kind() == reflect.Func { // a stream's callback
				result = asTask(out, func() {})
			}
			results = append(results, result)
		}
		return results
	})
}

// refusal returns the index of the result that is false or an error, or -1.
func refusal(results []reflect.Value) int {
	return slices.IndexFunc(results, func(v reflect.Value) bool {
		_, failed := v.Interface().(error)
		return failed || v.Kind() == reflect.Bool && !v.Bool()
	})
}
