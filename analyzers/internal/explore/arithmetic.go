package explore

import (
	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

// compute returns the result of a test or a sum.
func (m *machine) compute(in *summary.Instr) value {
	x := m.f.get(in.Args[0])
	if in.Op == summary.Not {
		if x.kind == integer {
			return truth(x.n == 0)
		}
		return m.expression("!", x, zero)
	}
	y := m.f.get(in.Args[1])
	if x.kind == unknown && m.isOfFailedCall(in.Args[0]) {
		x = zero
	}
	switch {
	case in.Mods&summary.ErrorTest != 0:
		return m.compareErrors(in, x, y)
	case in.Op == summary.Arith:
		if in.Name == "/" {
			m.quotientAt = m.where()
		}
		return m.arithmetic(in.Name, m.known(x), m.known(y))
	case x.kind > integer || y.kind > integer:
		return m.identical(x, y)
	}
	x, y = m.operands(in, x, y)
	if in.Op == summary.Equal {
		return m.arithmetic("==", x, y)
	}
	return m.arithmetic("<", x, y)
}

// operands gives small values to the numbers that a test shows to be sizes.
func (m *machine) operands(in *summary.Instr, x, y value) (_, _ value) {
	c := m.f.code
	r, _ := c.test(in.Block)
	l, _ := c.loopEndedBy(in.Block)
	if !m.dry && r == in.Dst && l >= 0 && c.loops[l].acts && c.boundsLoop(in, l) {
		return m.asTurns(x, &c.loops[l]), m.asTurns(y, &c.loops[l])
	}
	x, y = m.known(x), m.known(y)
	m.comparesSizes = m.comparesSizes || (x.isSize() || y.isSize()) && (l < 0 || r != in.Dst)
	switch {
	case x.isSize():
		return x, m.asSize(y)
	case y.isSize():
		return m.asSize(x), y
	case c.isCounter(in.Args[0], x) && y.kind == unknown:
		return x, m.asCount(y)
	case c.isCounter(in.Args[1], y) && x.kind == unknown:
		return m.asCount(x), y
	}
	return x, y
}

// isCounter reports whether the register holds a number that the run has worked out, and not a constant of the source.
func (c *code) isCounter(r summary.Reg, v value) bool {
	in := c.definition(r)
	return v.kind == integer && (v.marks == 0 && v.n > 0 || in != nil && in.Op == summary.Phi && in.Slot.Class == summary.Number)
}

// boundsLoop reports whether a comparison that can end the loop is the one that counts its turns.
func (c *code) boundsLoop(in *summary.Instr, l int32) bool {
	return in.Op == summary.Order && c.Loops[l].Repeats <= knowledge.Collection && (c.Blocks[in.Block].Loop != l || c.endsRegularly(in.Block))
}

func (m *machine) identical(x, y value) value {
	if x.kind == unknown || y.kind == unknown {
		return m.expression("==", x, y)
	}
	return truth(x == y)
}

// largestCount keeps a counter in an endless loop from making new states without end.
const largestCount = 24

func (m *machine) arithmetic(op string, x, y value) value {
	if x.kind != integer || y.kind != integer {
		return m.expression(op, x, y)
	}
	if (op == "*" || op == "min" || op == "max") && (x.isSize() || y.isSize()) {
		x, y = m.asSize(x), m.asSize(y)
	}
	v := value{kind: integer, marks: (x.marks | y.marks) &^ literal, sym: y.sym}
	if x.isSize() {
		v.sym = x.sym
	}
	switch op {
	case "==", "!":
		return truth(x.n == y.n)
	case "<":
		return truth(x.n < y.n)
	case "min", "max":
		if x.n == y.n && x.marks&length != 0 || x.n != y.n && x.n > y.n == (op == "min") {
			return y
		}
		return x
	case "+":
		v.n = x.n + y.n
	case "-":
		v.n = x.n - y.n
	case "*":
		v.n = x.n * y.n
	case "/", "%":
		if y.n == 0 {
			return value{}
		}
		if v.n, v.marks = x.n%y.n, v.marks|computed; op == "/" {
			v.n, v.marks = x.n/y.n, v.marks|quotient
		}
	default:
		return value{}
	}
	if max(v.n, -v.n) > largestCount && x.marks&y.marks&literal == 0 && !x.isLarge() && !y.isLarge() {
		return value{}
	}
	if !v.isSize() {
		v.sym = 0
	}
	return v
}
