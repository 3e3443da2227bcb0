package explore

import "github.com/poolvet/poolvet/analyzers/internal/summary"

// A value is what a register or a variable holds. The zero value is an unknown that has no name.
type value struct {
	kind  valueKind
	marks marks // of an integer
	n     int32 // an integer, or the index of an object
	sym   int32 // the symbol of an unknown, a text, a sentinel or a size; the key of an address
}

type valueKind uint8

const (
	unknown valueKind = iota
	integer           // false, nil and every other zero value are the integer 0
	text              // a string that is not empty
	failure           // an error that is not nil

	reference // to a channel, list, closure, context or pool; or a struct, which is copied when it is assigned
	address   // of a variable, a field or an element
	canceller // the function that ends a context
)

// marks say where an integer came from.
type marks uint8

const (
	literal  marks = 1 << iota // written in the source
	length                     // of a list from out of sight
	setting                    // a number from out of sight
	scaled                     // a large literal that was given a small value
	computed                   // by arithmetic that small values do not do justice to
	quotient

	sizeMarks = length | setting | scaled
)

var (
	zero   = value{kind: integer}
	failed = value{kind: failure}
)

func number(n int) value { return value{kind: integer, n: int32(n)} }

func truth(holds bool) value {
	if holds {
		return number(1)
	}
	return zero
}

func (v value) isZero() bool   { return v.kind == integer && v.n == 0 }
func (v value) isObject() bool { return v.kind >= reference }

// A symbol names a value that is not in sight, so that every test of it gets the same answer.
// Equal symbols share one number. The number 0 is a value of which nothing is known.
type symbol struct {
	source source
	parent int32
	name   int32 // of a field, callee, global or operator
	at     *summary.Instr
	x, y   value // the operands of an expression
}

type source uint8

const (
	fromNowhere source = iota
	fromParameter
	fromGlobal
	fromField
	fromElement
	fromLoad
	fromCall
	fromMerge // one of several values, after a branch that was skipped
	fromAssertion
	fromExpression
	fromLiteral
)

// An origin is what follows from a symbol's making.
type origin struct {
	symbol
	depth    uint8
	varies   bool // from one item or call to the next
	asserted bool // it depends on a value's type
	cancels  bool // it is a function that ends a context
}

// symbols interns the symbols and names of one package's exploration.
type symbols struct {
	origins []origin
	numbers map[symbol]int32
	parts   map[uint64]int32
	names   []string
	nameIDs map[string]int32
}

func newSymbols() *symbols {
	return &symbols{origins: []origin{{varies: true}}, numbers: map[symbol]int32{}, parts: map[uint64]int32{},
		names: []string{""}, nameIDs: map[string]int32{"": 0}}
}

func (s *symbols) nameID(name string) int32 {
	id, ok := s.nameIDs[name]
	if !ok {
		id = int32(len(s.names))
		s.names, s.nameIDs[name] = append(s.names, name), id
	}
	return id
}

// deepestSymbol keeps a loop that follows links or sums numbers from making new symbols without end.
const deepestSymbol = 12

// intern returns the unknown value that the symbol names.
func (s *symbols) intern(sym symbol) value {
	id, ok := s.numbers[sym]
	if ok {
		return value{sym: id}
	}
	o := origin{symbol: sym, varies: sym.source == fromElement || sym.source == fromCall, asserted: sym.source == fromAssertion}
	cost := uint8(1)
	if sym.source == fromExpression {
		cost = 3
	}
	for _, part := range []value{{sym: sym.parent}, sym.x, sym.y} {
		if part.kind == unknown && part.sym != 0 {
			from := s.origins[part.sym]
			o.depth = max(o.depth, from.depth+cost)
			o.varies, o.asserted = o.varies || from.varies, o.asserted || from.asserted && sym.source == fromExpression
		}
	}
	if o.depth <= deepestSymbol {
		id = int32(len(s.origins))
		s.origins = append(s.origins, o)
	}
	s.numbers[sym] = id
	return value{sym: id}
}

// part returns the field, element or content of an unknown.
func (s *symbols) part(whole value, how source, name int32) value {
	if whole.kind != unknown || whole.sym == 0 {
		return value{}
	}
	key := uint64(whole.sym)<<36 | uint64(uint32(name))<<4 | uint64(how) // most lookups come here, and a number is quick to hash
	sym, ok := s.parts[key]
	if !ok {
		sym = s.intern(symbol{source: how, parent: whole.sym, name: name}).sym
		s.parts[key] = sym
	}
	return value{sym: sym}
}

// expression returns the result of an operator that has an unknown operand.
func (s *symbols) expression(op string, x, y value) value {
	if x == (value{}) || y == (value{}) || x.isObject() || y.isObject() {
		return value{}
	}
	return s.intern(symbol{source: fromExpression, name: s.nameID(op), x: x, y: y})
}

// whole returns the symbol that another is a part of.
func (s *symbols) whole(sym int32) origin {
	for s.origins[sym].parent != 0 {
		sym = s.origins[sym].parent
	}
	return s.origins[sym]
}
