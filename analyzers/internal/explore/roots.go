package explore

import (
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

// habits are what a function does, itself or through others. Each is worked out when it is first asked for.
type habits struct {
	// layers counts the structs between its result and a channel or pool that is made afresh; 1 if that is the result, and 0 if there is none.
	layers                                int
	starts                                bool
	lastMaking                            int32
	knowsLayers, knowsStarts, knowsMaking bool
}

// mostLayers is how deep in a constructor's result a pool may lie. Anything deeper is part of a service, not something that a function owns.
const mostLayers = 3

// owns reports whether the function makes something to wait for, and starts a goroutine.
func (e *Explorer) owns(fn *summary.Func) bool {
	if fn.Traits&summary.Concurrent == 0 {
		return false
	}
	c := e.code(fn.Name)
	return c != nil && e.makesAny(c) && e.startsAny(c)
}

// constructs reports whether the function returns something to wait for, made afresh.
func (e *Explorer) constructs(c *code) bool { return e.layersOf(c) > 0 }

// setsUp reports whether a method makes something to wait for, or starts a goroutine.
func (e *Explorer) setsUp(c *code) bool { return e.makesAny(c) || e.startsAny(c) }

func (e *Explorer) makesAny(c *code) bool { return e.lastMaking(c) >= 0 }

// lastMaking returns the last block from which the function may yet make something to wait for, or -1.
func (e *Explorer) lastMaking(c *code) int32 {
	if c.knowsMaking {
		return c.lastMaking
	}
	c.knowsMaking, c.lastMaking = true, -1
	for i := range c.Instrs {
		if e.layersMadeBy(c, i) > 0 {
			b := c.Instrs[i].Block
			c.lastMaking = max(c.lastMaking, b)
			for l := c.Blocks[b].Loop; l >= 0; l = c.Loops[l].Parent {
				c.lastMaking = max(c.lastMaking, c.loops[l].last)
			}
		}
	}
	return c.lastMaking
}

func (e *Explorer) layersMadeBy(c *code, i int) int {
	in := &c.Instrs[i]
	switch {
	case makes(in, c.rows[i]):
		return 1
	case in.Op != summary.Call || c.rows[i] != nil || in.Traits&summary.Returns == 0 || in.Mods&summary.Invoke != 0:
		return 0
	}
	if callee := e.code(in.Name); callee != nil {
		return e.layersOf(callee)
	}
	return 0
}

func (e *Explorer) layersOf(c *code) int {
	if !c.knowsLayers {
		c.knowsLayers = true // it may call itself
		if layers := e.findLayers(c); layers <= mostLayers {
			c.layers = layers
		}
	}
	return c.layers
}

func (e *Explorer) findLayers(c *code) (layers int) {
	if slices.ContainsFunc(c.Results, func(s summary.Slot) bool { return s.Class == summary.Chan || s.Class == summary.Function }) && e.makesAny(c) {
		return 1
	}
	note := func(r summary.Reg, more int) {
		if made := c.source(r); made >= 0 {
			if inner := e.layersMadeBy(c, int(made)); inner > 0 {
				layers = max(layers, inner+more)
			}
		}
	}
	for _, block := range c.Blocks {
		for _, r := range block.Results {
			note(r, 0)
			whole := c.source(r)
			for _, in := range c.Instrs {
				if in.Op == summary.Store && whole >= 0 && c.isFieldOf(in.Args[0], whole) {
					note(in.Args[1], 1)
				}
			}
		}
	}
	return layers
}

// source returns the instruction that a register's value comes from, through interfaces and local variables, or -1.
func (c *code) source(r summary.Reg) int32 {
	for range 4 {
		in := c.definition(r)
		switch {
		case in == nil:
			return -1
		case in.Op == summary.Tag:
			r = in.Args[0]
		case in.Op == summary.Load && in.Slot.Class == summary.Struct:
			r = in.Args[0]
		case in.Op == summary.Load:
			i := slices.IndexFunc(c.Instrs, func(store summary.Instr) bool { return store.Op == summary.Store && store.Args[0] == in.Args[0] })
			if i < 0 {
				return -1
			}
			r = c.Instrs[i].Args[1]
		default:
			return c.defs[r]
		}
	}
	return -1
}

func (c *code) isFieldOf(addr summary.Reg, whole int32) bool {
	field := c.definition(addr)
	return field != nil && field.Op == summary.Field && c.source(field.Args[0]) == whole
}

func (e *Explorer) startsAny(c *code) bool {
	if !c.knowsStarts && c.Traits&summary.Concurrent != 0 {
		c.knowsStarts = true
		for i := 0; i < len(c.Instrs) && !c.starts; i++ {
			in := &c.Instrs[i]
			c.starts = starts(in, c.rows[i]) ||
				c.rows[i] == nil && in.Traits&summary.Concurrent != 0 && in.Mods&summary.Invoke == 0 && e.code(in.Name) != nil && e.startsAny(e.code(in.Name))
		}
	}
	return c.starts
}
