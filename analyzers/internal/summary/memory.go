package summary

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// forwardStores pairs each load of a local variable with a store that comes just before it.
// SSA keeps captured variables, and the results of a function that defers, in memory.
func forwardStores(fn *ssa.Function) map[ssa.Value]ssa.Value {
	forwarded := map[ssa.Value]ssa.Value{}
	stored := map[ssa.Value]ssa.Value{}
	for _, block := range fn.Blocks {
		clear(stored)
		for _, instr := range block.Instrs {
			switch v := instr.(type) {
			case *ssa.Store:
				if _, isStruct := v.Val.Type().Underlying().(*types.Struct); isVariable(v.Addr) && !isStruct {
					stored[v.Addr] = v.Val
				}
			case *ssa.UnOp:
				if value, ok := stored[v.X]; ok && v.Op == token.MUL {
					forwarded[v] = value
				} else if v.Op == token.ARROW {
					clear(stored) // the sender may have set it
				}
			case *ssa.Call, *ssa.Send, *ssa.Select:
				clear(stored)
			case *ssa.RunDefers:
				// A deferred closure may set a result that was nil.
				for addr, value := range stored {
					if c, ok := value.(*ssa.Const); ok && c.IsNil() && isCaptured(addr) {
						delete(stored, addr)
					}
				}
			}
		}
	}
	return forwarded
}

func isVariable(addr ssa.Value) bool {
	switch addr.(type) {
	case *ssa.Alloc, *ssa.FreeVar:
		return true
	}
	return false
}

func isCaptured(addr ssa.Value) bool {
	alloc, ok := addr.(*ssa.Alloc)
	return !ok || alloc.Heap
}

// reassigned reports whether a local variable is set again after it got its first value.
func reassigned(addr ssa.Value, allowed int) bool {
	for _, use := range *addr.Referrers() {
		switch use := use.(type) {
		case *ssa.Store:
			if allowed--; allowed < 0 || use.Addr != addr || allowed == 0 && use.Block() != addr.(ssa.Instruction).Block() {
				return true
			}
		case *ssa.MakeClosure:
			if reassigned(use.Fn.(*ssa.Function).FreeVars[slices.Index(use.Bindings, addr)], 0) {
				return true
			}
		case *ssa.UnOp:
		default:
			return true
		}
	}
	return false
}

func (r *recorder) isVolatile(addr ssa.Value) bool {
	switch addr := addr.(type) {
	case *ssa.FieldAddr:
		field, _ := fieldOf(addr.X.Type(), addr.Field)
		return r.volatile[field]
	case *ssa.Global:
		v, _ := addr.Object().(*types.Var)
		return r.volatile[v]
	}
	return false
}

func holdsErrors(t types.Type) bool {
	if slice, ok := t.Underlying().(*types.Slice); ok {
		t = slice.Elem()
	}
	return types.Identical(t, errorType)
}

func (r *recorder) memory(instr ssa.Instruction) {
	switch v := instr.(type) {
	case *ssa.Alloc:
		elem := v.Type().Underlying().(*types.Pointer).Elem()
		in := Instr{Op: Alloc, Slot: r.slot(elem), Pos: r.pos(v.Pos())}
		if array, ok := elem.Underlying().(*types.Array); ok {
			in.Op, in.Args = MakeList, []Reg{r.constant(Const{N: array.Len()})}
		} else if v.Heap && holdsErrors(elem) {
			in.Mods = Errors
			in.Text = v.Comment
		} else if !in.Slot.Class.Refers() && reassigned(v, 1) {
			in.Mods = Volatile
		}
		r.define(v, in)
	case *ssa.MakeSlice:
		r.define(v, Instr{Op: MakeList, Args: []Reg{r.reg(v.Len)}})
	case *ssa.MakeMap:
		r.define(v, Instr{Op: MakeList, Mods: Keyed, Args: []Reg{r.literalSize(v)}})
	case *ssa.Slice:
		r.slice(v)
	case *ssa.FieldAddr:
		r.field(v, v.X, v.Field, r.reg(v))
	case *ssa.Field:
		if dst := r.reg(v); dst > 0 {
			r.pure(Instr{Op: Load, Dst: dst, Args: []Reg{r.field(v, v.X, v.Field, r.fresh(1))}, Slot: r.slot(v.Type())})
		}
	case *ssa.IndexAddr:
		r.define(v, Instr{Op: Elem, Args: []Reg{r.reg(v.X), r.fixedIndex(v), r.reg(v.Index)}})
	case *ssa.Index:
		r.element(r.reg(v), Instr{Args: []Reg{r.reg(v.X), 0, r.reg(v.Index)}}, v.Type(), 0)
	case *ssa.Lookup:
		r.lookup(v)
	case *ssa.Next:
		if m, ok := v.Iter.(*ssa.Range).X.Type().Underlying().(*types.Map); ok {
			r.element(r.reg(v)+2, r.entry(v.Iter.(*ssa.Range).X, nil), m.Elem(), 0)
		}
	case *ssa.MapUpdate:
		if r.slot(v.Value.Type()).Class.Refers() {
			r.emit(Instr{Op: Store, Args: []Reg{r.pure(r.entry(v.Map, v.Key)), r.reg(v.Value)}, Slot: r.slot(v.Value.Type())})
		}
		r.lose(v.Key)
	case *ssa.Store:
		r.store(v)
	}
}

// literalSize returns the number of entries in a map's literal, and 0 for a map from make, whose size is only a hint.
func (r *recorder) literalSize(v *ssa.MakeMap) Reg {
	if _, fromMake := r.spelled[v.Pos()]; fromMake {
		return 0
	}
	return min(r.reg(v.Reserve), 0)
}

func (r *recorder) isPartOfList(v *ssa.Slice) bool {
	return r.slot(v.Type()).Class == List && (v.Low != nil || v.High != nil)
}

func (r *recorder) slice(v *ssa.Slice) {
	if !r.isPartOfList(v) {
		return
	}
	in := Instr{Op: Slice, Args: []Reg{r.reg(v.X), r.constant(Const{})}}
	if v.Low != nil {
		in.Args[1] = r.reg(v.Low)
	}
	if v.High != nil {
		in.Args = append(in.Args, r.reg(v.High))
	}
	r.define(v, in)
}

// fixedIndex returns the index of an element that a literal or a call's arguments fill in, and 0 for any other.
func (r *recorder) fixedIndex(v *ssa.IndexAddr) Reg {
	if _, fresh := v.X.(*ssa.Alloc); fresh {
		return min(r.reg(v.Index), 0)
	}
	return 0
}

func (r *recorder) field(v, x ssa.Value, index int, dst Reg) Reg {
	if dst <= 0 {
		return 0
	}
	_, name := fieldOf(x.Type(), index)
	t := v.Type()
	if _, isAddr := v.(*ssa.FieldAddr); isAddr {
		t = t.Underlying().(*types.Pointer).Elem()
	}
	return r.pure(Instr{Op: Field, Dst: dst, Args: []Reg{r.reg(x)}, Name: name, Slot: r.slot(t)})
}

func (r *recorder) lookup(v *ssa.Lookup) {
	m, ok := v.X.Type().Underlying().(*types.Map)
	if !ok {
		return
	}
	var mods Mods
	if v.CommaOk {
		mods = Member
		if r.loadedFromVolatile(v.X) {
			mods |= Volatile
		}
	}
	r.element(r.reg(v), r.entry(v.X, v.Index), m.Elem(), mods)
}

func (r *recorder) loadedFromVolatile(v ssa.Value) bool {
	load, ok := v.(*ssa.UnOp)
	return ok && r.isVolatile(load.X)
}

// entry returns the instruction that gives the address of a map's element.
func (r *recorder) entry(m, key ssa.Value) Instr {
	return Instr{Op: Elem, Mods: Keyed, Args: []Reg{r.reg(m), r.reg(key)}}
}

func (r *recorder) element(dst Reg, addr Instr, elem types.Type, mods Mods) {
	if slot := r.slot(elem); dst > 0 && (slot.Class.Refers() || mods&Volatile != 0) {
		addr.Op = Elem
		r.emit(Instr{Op: Load, Dst: dst, Args: []Reg{r.pure(addr)}, Slot: slot, Mods: mods})
	}
}

func (r *recorder) load(v *ssa.UnOp) {
	in := Instr{Op: Load, Args: []Reg{r.reg(v.X)}, Slot: r.slot(v.Type())}
	if _, indexed := v.X.(*ssa.IndexAddr); indexed && !in.Slot.Class.Refers() {
		r.guessElement(v)
		return // one cell stands for all of a list's elements, which is too coarse for numbers
	}
	if r.isVolatile(v.X) {
		in.Mods = Volatile
	}
	if holdsErrors(v.Type()) && isVariable(v.X) && isCaptured(v.X) {
		in.Mods, in.Pos = Errors, r.pos(r.at)
		if r.late {
			in.Mods |= Late
		}
	}
	r.define(v, in)
}

func (r *recorder) store(v *ssa.Store) {
	addr, slot := r.reg(v.Addr), r.slot(v.Val.Type())
	if addr == 0 || slot.Class == Untracked {
		return
	}
	in := Instr{Op: Store, Args: []Reg{addr, r.reg(v.Val)}, Slot: slot}
	if r.isVolatile(v.Addr) {
		in.Mods = Volatile
	}
	r.emit(in)

	var list *types.Var
	switch addr := v.Addr.(type) {
	case *ssa.FieldAddr:
		list, _ = fieldOf(addr.X.Type(), addr.Field)
	case *ssa.Global:
		list, _ = addr.Object().(*types.Var)
	}
	if !r.popped[list] {
		return
	}
	if call := builtinCall(v.Val, "append"); call != nil && r.loadedFromVolatile(call.Call.Args[0]) {
		r.emit(Instr{Op: Push, Args: []Reg{addr, r.reg(call.Call.Args[1])}, Text: r.text(call.Pos()), Pos: r.pos(call.Pos())})
	} else if slice, ok := v.Val.(*ssa.Slice); ok && slice.Low != nil {
		r.emit(Instr{Op: Pop, Args: []Reg{addr}, Pos: r.pos(r.at)})
	}
}
