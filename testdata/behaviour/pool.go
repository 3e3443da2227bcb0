package main

import (
	"fmt"
	"maps"
	"reflect"
	"runtime"
	"slices"
	"strings"
)

// A pool is a subject that has been made.
type pool struct {
	root    reflect.Value // what the constructor returned
	made    []Made
	submits []function
	stops   []function // or its waits, if nothing stops it
	absent  []string
}

// Made records one call that went into making a pool.
type Made struct {
	Row  string
	Args map[string]int64 // numbers and bools, under "2" or "1.Field"
}

// A function is a function or a bound method, with every name that it has in the tables.
type function struct {
	rows []string
	fn   reflect.Value
}

// A handle is a pool or a group, with its type as declared.
type handle struct {
	value reflect.Value
	typ   reflect.Type
}

func (s subject) build() *pool {
	p := new(pool)
	var last handle
	for _, st := range s.steps {
		last = p.apply(st, last)
		if !p.root.IsValid() {
			p.root = last.value
		}
		if stops := p.methods(last, s.bases, "stop"); stops != nil {
			p.stops = stops
		}
	}
	if p.root.IsValid() {
		p.submits = p.methods(last, s.bases, "submit")
		if p.stops == nil {
			p.stops = p.methods(last, s.bases, "wait")
		}
	}
	for _, fn := range s.funcs {
		v := reflect.ValueOf(fn)
		p.submits = append(p.submits, function{[]string{funcName(v)}, v})
	}
	return p
}

// apply makes the step's call. It returns the pool that this gives, or else the receiver.
func (p *pool) apply(st step, receiver handle) handle {
	made := Made{Args: map[string]int64{}}
	fn := reflect.ValueOf(st.fn)
	if method, ok := st.fn.(string); ok {
		fn, made.Row = receiver.value.MethodByName(method), typeNames(receiver.typ)[0]+"."+method
	} else {
		made.Row = funcName(fn)
	}
	var args []reflect.Value
	for i, arg := range st.args {
		v := reflect.ValueOf(arg)
		if option, ok := arg.(step); ok {
			v = p.apply(option, handle{}).value
		}
		made.note(fmt.Sprint(i+1), v)
		args = append(args, v)
	}
	results := fn.Call(args)
	p.made = append(p.made, made)
	if len(results) == 0 || results[0].CanInt() {
		return receiver
	}
	if err, ok := results[len(results)-1].Interface().(error); ok {
		panic(err)
	}
	return handle{results[0], fn.Type().Out(0)}
}

func (m Made) note(key string, v reflect.Value) {
	switch {
	case v.CanInt():
		m.Args[key] = v.Int()
	case v.Kind() == reflect.Bool && v.Bool():
		m.Args[key] = 1
	case v.Kind() == reflect.Struct:
		for field, value := range v.Fields() {
			m.note(key+"."+field.Name, value)
		}
	}
}

// methods returns the methods of h that have the verb, in order of name, and
// notes the rows that name a method which h does not have.
func (p *pool) methods(h handle, bases []string, verb string) []function {
	types := typeNames(h.typ)
	if strings.HasSuffix(types[0], "Pool") { // and not a group
		for _, base := range bases {
			types = append(types, h.typ.PkgPath()+"."+base)
		}
	}
	rows := map[string][]string{}
	for row, v := range verbs {
		if i := strings.LastIndexByte(row, '.'); v == verb && slices.Contains(types, row[:i]) {
			rows[row[i+1:]] = append(rows[row[i+1:]], row)
		}
	}
	var found []function
	for _, name := range slices.Sorted(maps.Keys(rows)) {
		if fn := h.value.MethodByName(name); fn.IsValid() {
			found = append(found, function{slices.Sorted(slices.Values(rows[name])), fn})
		} else {
			p.absent = append(p.absent, rows[name]...)
		}
	}
	return found
}

func funcName(fn reflect.Value) string {
	return withoutTypeArgs(runtime.FuncForPC(fn.Pointer()).Name())
}

// typeNames returns the name of t, and then those of the structs that it embeds.
func typeNames(t reflect.Type) []string {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	names := []string{t.PkgPath() + "." + withoutTypeArgs(t.Name())}
	if t.Kind() == reflect.Struct {
		for field := range t.Fields() {
			if field.Anonymous {
				names = append(names, typeNames(field.Type)...)
			}
		}
	}
	return names
}

func withoutTypeArgs(name string) string {
	name, _, _ = strings.Cut(name, "[")
	return name
}
