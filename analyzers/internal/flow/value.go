package flow

import (
	"slices"
)

// A Value is what is known of a register or a variable. The zero Value is unknown.
type Value struct {
	Objects []*Object // what it may refer to
	N       int64     // when Lit is Number; a hash when it is Text
	Lit     Lit
	Marks   Marks
}

// A Lit says how well a value is known.
type Lit uint8

const (
	Unknown Lit = iota
	Number      // false and nil are 0
	Text
	NonZero
	nothing // no value has arrived yet
)

// Marks say what an unknown value was computed from.
type Marks uint16

const (
	Setting  Marks = 1 << iota // configuration that is not in sight
	Flag                       // state that other goroutines change
	Counter                    // a count, a length or a time that they change
	CPUs                       // the number of processors
	Length                     // the length of a list
	Errs                       // a test of an error
	Sentinel                   // a test for one error among many
	Member                     // whether a shared map has a key
	Ended                      // the reason why a context ended

	overflowed // it may also refer to objects that it had no room for
)

var (
	zero     = Value{Lit: Number}
	nonZero  = Value{Lit: NonZero}
	notThere = Value{Lit: nothing}
)

func number(n int64) Value { return Value{Lit: Number, N: n} }

func boolean(b bool) Value {
	if b {
		return number(1)
	}
	return zero
}

// IsZero reports whether the value is certainly 0, false or nil.
func (v Value) IsZero() bool { return v.Lit == Number && v.N == 0 }

// IsNonZero reports whether it certainly is none of them.
func (v Value) IsNonZero() bool { return v.Lit == NonZero || v.Lit == Number && v.N != 0 }

// Only returns the one object that the value refers to, or nil.
func (v Value) Only() *Object {
	if len(v.Objects) == 1 {
		return v.Objects[0]
	}
	return nil
}

// vague returns the value without its literal.
func (v Value) vague(marks Marks) Value { return Value{Objects: v.Objects, Marks: v.Marks | marks} }

// arrived returns the value as a register holds it.
func (v Value) arrived() Value {
	if v.Lit == nothing {
		v.Lit = Unknown
	}
	return v
}

// A value tells apart any objects up to wide. Beyond that it takes only those that bring other code, as the entries of a table of commands do.
const wide, widest = 32, 512

// bringsCode reports whether the object is a function, or has a type, that none of the others is or has.
func (o *Object) bringsCode(others []*Object) bool {
	if o.Kind == Closure {
		return o.Func != nil && !slices.ContainsFunc(others, func(other *Object) bool {
			return other.Kind == Closure && other.Func != nil && other.Func.Name == o.Func.Name
		})
	}
	return o.Type != "" && !o.Open && !slices.ContainsFunc(others, func(other *Object) bool { return other.Type == o.Type })
}

func (v Value) or(w Value) Value {
	switch {
	case w.Lit == nothing:
		return v
	case v.Lit == nothing:
		return w
	case v.Lit == w.Lit && v.N == w.N:
	case v.IsNonZero() && w.IsNonZero():
		v.Lit, v.N = NonZero, 0
	default:
		v.Lit, v.N = Unknown, 0
	}
	v.Marks |= w.Marks
	if len(v.Objects) == 0 {
		v.Objects = w.Objects
		return v
	}
	v.Objects = slices.Clip(v.Objects)
	for i, o := range w.Objects {
		if i < len(v.Objects) && v.Objects[i] == o || slices.Contains(v.Objects, o) { // most merges are of like with like
			continue
		}
		if n := len(v.Objects); n < wide || n < widest && o.bringsCode(v.Objects) {
			v.Objects = append(v.Objects, o)
		} else {
			v.Marks |= overflowed
			o.Escaped = true // it is out of sight from here on
		}
	}
	return v
}

func equal(x, y Value) Value {
	switch {
	case x.Lit == y.Lit && (x.Lit == Number || x.Lit == Text):
		return boolean(x.N == y.N)
	case x.IsZero() && y.IsNonZero() || x.IsNonZero() && y.IsZero():
		return zero
	}
	return Value{Marks: x.Marks | y.Marks}
}

func less(x, y Value) Value {
	if x.Lit == Number && y.Lit == Number {
		return boolean(x.N < y.N)
	}
	return Value{Marks: x.Marks | y.Marks}
}

func not(x Value) Value {
	if x.IsZero() || x.IsNonZero() {
		return boolean(x.IsZero())
	}
	return Value{Marks: x.Marks}
}

func arith(op string, x, y Value) Value {
	v := Value{Marks: x.Marks | y.Marks}
	if x.Lit != Number || y.Lit != Number {
		return v
	}
	switch {
	case op == "+":
		return number(x.N + y.N)
	case op == "-":
		return number(x.N - y.N)
	case op == "*":
		return number(x.N * y.N)
	case op == "/" && y.N != 0:
		return number(x.N / y.N)
	case op == "min":
		return number(min(x.N, y.N))
	case op == "max":
		return number(max(x.N, y.N))
	}
	return v
}
