package summary

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
)

// static returns the declared function or interface method that a call names, or nil.
func (b *builder) static(call *ssa.CallCommon) *callee {
	if call.IsInvoke() {
		return b.callee(call.Method)
	}
	if fn, ok := call.Value.(*ssa.Function); ok {
		if obj, ok := fn.Object().(*types.Func); ok {
			return b.callee(obj)
		}
	}
	return nil
}

// name fills in the function that an instruction refers to.
func (r *recorder) name(in *Instr, fn *types.Func) {
	c := r.callee(fn)
	in.Name, in.Traits = c.name, c.traits
	if fn.Signature().Recv() != nil {
		in.Mods |= Receiver
	}
	if c.abstract {
		in.Mods |= Invoke
	}
	if c.foreign {
		in.Mods |= Foreign
	}
	if c.effect == knowledge.Notes {
		in.Mods |= Note
	}
}

func (r *recorder) closure(fn *ssa.Function, captured []ssa.Value) Instr {
	in := Instr{Op: Closure, Args: r.regsOf(captured)}
	obj, declared := fn.Object().(*types.Func)
	if !declared {
		in.Name, in.Traits = r.funcName(fn), Recorded
		return in
	}
	r.name(&in, obj)
	if strings.HasSuffix(fn.Name(), "$bound") {
		in.Mods |= Bound
	}
	return in
}

func (r *recorder) call(instr ssa.CallInstruction) {
	call := instr.Common()
	in := Instr{Op: Call, Args: r.regsOf(call.Args), Pos: r.pos(r.at)}
	switch instr.(type) {
	case *ssa.Go:
		in.Op = Go
	case *ssa.Defer:
		in.Op = Defer
	}
	if call.Pos().IsValid() && in.Op != Go {
		in.Pos = r.pos(call.Pos())
	}
	if builtin, ok := call.Value.(*ssa.Builtin); ok {
		r.builtin(instr, builtin.Name(), in)
		return
	}

	c := r.static(call)
	switch {
	case call.IsInvoke():
		in.Args = slices.Insert(in.Args, 0, r.reg(call.Value))
		r.name(&in, call.Method)
	case c != nil:
		fn := call.Value.(*ssa.Function)
		r.name(&in, fn.Object().(*types.Func))
		if strings.HasPrefix(fn.Name(), Init+"#") {
			in.Name = r.funcName(fn)
		}
	default:
		in.Args = slices.Insert(in.Args, 0, r.reg(call.Value))
		in.Mods, in.Text = in.Mods|Dynamic, variableName(call.Value)
		if len(call.Args) == 1 && isYield(call.Args[0]) {
			in.Mods |= Yield
		}
	}
	if c != nil && (!c.foreign && in.Mods&Receiver != 0 || c.row != nil && (c.row.Library != nil || c.row.Verb == knowledge.Push)) {
		in.Text = r.text(call.Pos())
	}
	if (c == nil || c.foreign || c.abstract) && in.Mods&Note == 0 && honours(call.Signature(), c) {
		in.Traits |= HonoursCtx
	}
	if value := instr.Value(); value != nil {
		if c != nil && c.effect == knowledge.Matches {
			r.define(value, Instr{Op: Equal, Mods: ErrorTest, Args: []Reg{in.Args[0], r.failure(call.Args[1])}})
			return
		}
		r.results(&in, value)
	}
	if c == nil || c.row != nil || c.traits&Recorded != 0 || r.keepsOpaque(&in, call, c) {
		r.emit(in)
	} else {
		r.guess(in, call, c)
	}
}

// variableName returns the name of the parameter, variable or field that a value is read from, or "".
func variableName(v ssa.Value) string {
	switch v := v.(type) {
	case *ssa.Parameter, *ssa.FreeVar, *ssa.Global:
		return v.Name()
	case *ssa.UnOp:
		return variableName(v.X)
	case *ssa.FieldAddr:
		_, name := fieldOf(v.X.Type(), v.Field)
		return name
	}
	return ""
}

func isYield(v ssa.Value) bool {
	closure, ok := v.(*ssa.MakeClosure)
	return ok && closure.Fn.(*ssa.Function).Synthetic == "range-over-func yield"
}

func (r *recorder) results(in *Instr, call *ssa.Call) {
	results := call.Call.Signature().Results()
	if results.Len() == 0 {
		return
	}
	if in.Dst = r.reg(call); in.Dst <= 0 || r.sameAs(call) != nil {
		in.Dst = r.fresh(1)
	}
	in.Results = make([]Slot, results.Len())
	for i := range in.Results {
		in.Results[i] = r.slot(results.At(i).Type())
	}
	if results.Len() == 1 {
		in.Results[0].Use = r.useOf(call)
		return
	}
	for _, use := range *call.Referrers() {
		if extract, ok := use.(*ssa.Extract); ok {
			in.Results[extract.Index].Use = r.useOf(extract)
		}
	}
}

// keepsOpaque trims a call that will not be followed to what still matters, and reports whether anything does.
func (r *recorder) keepsOpaque(in *Instr, call *ssa.CallCommon, c *callee) bool {
	matters := in.Op == Go || c.traits&(CallsOut|Queries|CountsCPUs) != 0
	switch c.effect {
	case knowledge.Notes, knowledge.NewError, knowledge.Wraps, knowledge.Elapsed, knowledge.Exits:
		return matters
	case knowledge.Computes:
		// Such a function may still call a literal or return a list's elements.
		if !slices.ContainsFunc(call.Args, func(arg ssa.Value) bool { return r.carries(arg.Type()) }) {
			return matters
		}
		in.Mods |= Note
	}
	if !c.foreign || knowledge.SetsDefault(c.name) || c.abstract && (knowledge.HasType(typeName(call.Value.Type())) || hasClose(call.Value.Type())) {
		return true
	}
	for i, arg := range call.Args {
		if at := i + len(in.Args) - len(call.Args); r.slot(arg.Type()).Class.Refers() && in.Args[at] > 0 {
			matters = true
		} else if r.slot(arg.Type()).Class != Error && (in.Args[at] >= 0 || r.fn.Const(in.Args[at]).Kind != Global) {
			in.Args[at] = 0
		}
	}
	for _, result := range in.Results {
		matters = matters || result.Class.Refers() && result.Use != Dropped
	}
	if !matters {
		// The first such call of a block stands for the rest: it shows that work is done here.
		matters, r.opaque = !r.opaque, true
		in.Name, in.Text, in.Args, in.Mods = "", Last(in.Name), r.argsOf(call, Error), Foreign
	}
	return matters
}

func (r *recorder) builtin(instr ssa.CallInstruction, name string, in Instr) {
	value := instr.Value()
	switch {
	case name == "close":
		in.Text = r.text(instr.Common().Pos())
		if in.Op == Call {
			in.Op = Close
		} else {
			in.Name = CloseFunc
		}
		r.emit(in)
	case value == nil:
	case name == "recover":
		r.emit(Instr{Op: Recover, Dst: r.reg(value), Slot: Slot{Use: r.useOf(value)}, Pos: in.Pos})
	case name == "append" && r.slot(value.Type()).Class == List:
		r.define(value, Instr{Op: Append, Args: in.Args})
	case name == "len" || name == "cap":
		r.define(value, Instr{Op: Len, Name: name, Args: in.Args, Slot: r.slot(value.Call.Args[0].Type())})
	case name == "copy":
		r.lose(value.Call.Args...)
	case name == "min" || name == "max":
		r.define(value, Instr{Op: Arith, Name: name, Args: []Reg{in.Args[0], in.Args[len(in.Args)-1]}})
	}
}

// CloseFunc is the Name of a Go or Defer of the built-in close.
const CloseFunc = "close"

// useOf says what becomes of a result. It follows conversions and merges a short way.
func (r *recorder) useOf(v ssa.Value) Use { return r.useVia(v, new([]ssa.Value)) }

func (r *recorder) useVia(v ssa.Value, seen *[]ssa.Value) Use {
	const farthest = 12
	if slices.Contains(*seen, v) {
		return Dropped
	}
	if *seen = append(*seen, v); len(*seen) > farthest {
		return Kept
	}
	most := Dropped
	for _, instr := range *v.Referrers() {
		use := Kept
		switch instr := instr.(type) {
		case *ssa.Return, *ssa.If, *ssa.BinOp:
			use = Tested
		case *ssa.Phi, *ssa.MakeInterface, *ssa.ChangeInterface, *ssa.Slice:
			use = r.useVia(instr.(ssa.Value), seen)
		case *ssa.UnOp:
			if instr.Op == token.NOT {
				use = Tested
			}
		case *ssa.Store:
			switch addr := instr.Addr.(type) {
			case *ssa.Alloc:
				if !addr.Heap {
					use = Tested // a result on its way out
				}
			case *ssa.IndexAddr:
				if args, ok := addr.X.(*ssa.Alloc); ok && args.Comment == "varargs" {
					use = r.useVia(args, seen)
				}
			}
		case *ssa.IndexAddr:
			if _, variadic := v.(*ssa.Alloc); variadic {
				use = Dropped
			}
		case *ssa.Call:
			if c := r.static(&instr.Call); c != nil && c.effect == knowledge.Matches {
				use = Tested
			} else if c != nil && c.effect == knowledge.Notes && r.slot(instr.Type()).Class != Text {
				use = Logged
			}
		}
		if most = max(most, use); most == Kept {
			break
		}
	}
	return most
}
