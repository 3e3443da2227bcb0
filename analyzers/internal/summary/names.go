package summary

import (
	"cmp"
	"go/types"

	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
)

// A callee is what is known of a declared function wherever it is named.
type callee struct {
	name     string
	row      *knowledge.Call
	effect   knowledge.Effect
	foreign  bool
	abstract bool // a method of an interface
	traits   Traits
}

// A namer names and classifies the functions and types that one package mentions.
type namer struct {
	pkg      *types.Package
	imported func(path string) *Outline
	callees  map[*types.Func]*callee
	slots    map[types.Type]Slot
	carriers map[types.Type]bool
}

func pathOf(pkg *types.Package) string {
	if pkg == nil {
		return ""
	}
	return knowledge.Unvendored(pkg.Path())
}

func nameOf(obj types.Object) string { return Join(pathOf(obj.Pkg()), obj.Name()) }

// namedOf returns the named type that t is or points to, or nil.
func namedOf(t types.Type) *types.Named {
	t = types.Unalias(t)
	if ptr, ok := t.(*types.Pointer); ok {
		t = types.Unalias(ptr.Elem())
	}
	named, _ := t.(*types.Named)
	return named
}

func typeName(t types.Type) string {
	if named := namedOf(t); named != nil {
		return nameOf(named.Obj())
	}
	return ""
}

// inSight reports whether the package has summaries that this one can follow.
func (n *namer) inSight(pkg *types.Package) bool {
	return pkg == n.pkg || n.imported(pathOf(pkg)) != nil
}

func (n *namer) callee(fn *types.Func) *callee {
	fn = fn.Origin()
	if c := n.callees[fn]; c != nil {
		return c
	}
	c := &callee{name: nameOf(fn), foreign: !n.inSight(fn.Pkg())}
	if recv := fn.Signature().Recv(); recv != nil {
		c.abstract = types.IsInterface(recv.Type())
		// The method of an unnamed interface must not pass for its package's function of that name.
		c.name = cmp.Or(typeName(recv.Type()), pathOf(fn.Pkg())+".interface") + "." + fn.Name()
	}
	if fn.Pkg() != n.pkg {
		c.row = knowledge.Lookup(c.name)
	}
	c.effect = knowledge.EffectOf(pathOf(fn.Pkg()), c.name, fn.Name())
	if outline := n.imported(pathOf(fn.Pkg())); outline != nil && c.row == nil {
		c.traits = outline.TraitsOf(c.name)
	}
	c.traits |= effectTraits[c.effect]
	if knowledge.NeverFails(c.name) {
		c.traits |= NeverFails
	}
	n.callees[fn] = c
	return c
}

var effectTraits = map[knowledge.Effect]Traits{
	knowledge.Network:    CallsOut,
	knowledge.Database:   Queries,
	knowledge.Exits:      NeverReturns,
	knowledge.CountsCPUs: CountsCPUs,
}

// slot classifies a type.
func (n *namer) slot(t types.Type) Slot {
	if s, ok := n.slots[t]; ok {
		return s
	}
	n.slots[t] = Slot{} // a type may contain itself
	s := n.classify(t)
	n.slots[t] = s
	return s
}

func (n *namer) classify(t types.Type) Slot {
	name := typeName(t)
	named := namedOf(t)
	known := named == nil || n.inSight(named.Obj().Pkg()) || knowledge.HasType(name)
	switch u := t.Underlying().(type) {
	case *types.Basic:
		switch info := u.Info(); {
		case info&types.IsBoolean != 0:
			return Slot{Class: Bool}
		case info&types.IsInteger != 0:
			return Slot{Class: Number}
		case info&types.IsString != 0:
			return Slot{Class: Text}
		}
	case *types.Struct:
		switch {
		case name == "time.Time":
			return Slot{Class: Instant}
		case named == nil && u.NumFields() == 0:
			return Slot{Class: Token}
		case known:
			return Slot{Class: Struct, Type: name}
		}
	case *types.Pointer:
		if n.slot(u.Elem()).Class != Untracked || hasClose(t) {
			return Slot{Class: Pointer, Type: name}
		}
	case *types.Signature:
		return Slot{Class: Function, Type: name}
	case *types.Chan:
		return Slot{Class: Chan, Type: name}
	case *types.Slice:
		if basic, ok := u.Elem().(*types.Basic); ok && basic.Kind() == types.Byte {
			return Slot{Class: Text}
		}
		return Slot{Class: List, Type: name}
	case *types.Array, *types.Map:
		return Slot{Class: List, Type: name}
	case *types.Interface:
		if types.Identical(t, errorType) {
			return Slot{Class: Error}
		}
		return Slot{Class: Interface, Type: name}
	}
	return Slot{}
}

// hasClose reports whether a value of the type can be closed while tasks still use it.
func hasClose(t types.Type) bool {
	method, _, _ := types.LookupFieldOrMethod(t, false, nil, "Close")
	_, ok := method.(*types.Func)
	return ok
}

var errorType = types.Universe.Lookup("error").Type()

func isContext(t types.Type) bool {
	named, ok := types.Unalias(t).(*types.Named)
	return ok && named.Obj().Name() == "Context" && pathOf(named.Obj().Pkg()) == "context"
}

// carries reports whether a value of the type can lead to a pool, a task or a context.
func (n *namer) carries(t types.Type) bool {
	if found, ok := n.carriers[t]; ok {
		return found
	}
	n.carriers[t] = false // a type may contain itself
	found := n.lookInside(t)
	n.carriers[t] = found
	return found
}

func (n *namer) lookInside(t types.Type) bool {
	if named, ok := types.Unalias(t).(*types.Named); ok && !n.inSight(named.Obj().Pkg()) {
		name := nameOf(named.Obj())
		_, isFunc := t.Underlying().(*types.Signature)
		return isFunc || knowledge.LeadsToPool(name)
	}
	if _, generic := t.(*types.TypeParam); generic {
		return true
	}
	switch u := t.Underlying().(type) {
	case *types.Signature, *types.Chan:
		return true
	case *types.Interface:
		return u.NumMethods() > 0
	case *types.Struct:
		for field := range u.Fields() {
			if n.carries(field.Type()) {
				return true
			}
		}
	case interface{ Elem() types.Type }:
		return n.carries(u.Elem())
	}
	return false
}
