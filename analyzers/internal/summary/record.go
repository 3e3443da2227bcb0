package summary

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"strconv"

	"golang.org/x/tools/go/ssa"

	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
)

// A recorder turns the SSA form of one function into its record.
type recorder struct {
	*builder
	ssa     *ssa.Function
	fn      *Func
	spelled map[token.Pos]ast.Expr
	regs    map[ssa.Value]Reg
	consts  map[Const]Reg
	twins   map[twinKey]Reg
	twinOf  map[Reg]Reg
	block   int32
	at      token.Pos // of the instruction in hand, or of the last one that had a place
	opaque  bool      // the block has a call that stands for all that are not followed
	late    bool      // the block has run the deferred calls
	funcs   []Instr   // the functions used as values, which the entry block makes
	// forwarded maps a load to the value that was stored just before it.
	forwarded map[ssa.Value]ssa.Value
}

// record adds the records of a function and of the literals in it.
func (b *builder) record(source *ssa.Function, traits Traits, spelled map[token.Pos]ast.Expr) *Func {
	fn := &Func{Name: b.funcName(source), Pos: b.pos(source.Pos()), Traits: traits, Captures: len(source.FreeVars), Regs: 1}
	fn.Method, fn.ForTests = source.Signature.Recv() != nil, b.importsTesting(source.Pos())
	fn.Command = isAction(source.Signature)
	b.outline.Command = b.outline.Command || fn.Command
	r := &recorder{
		builder: b, ssa: source, fn: fn, spelled: spelled, at: source.Pos(),
		regs: map[ssa.Value]Reg{}, consts: map[Const]Reg{}, twins: map[twinKey]Reg{}, twinOf: map[Reg]Reg{},
		forwarded: forwardStores(source),
	}
	for _, param := range source.Params {
		r.regs[param] = r.fresh(1)
		fn.Params = append(fn.Params, b.slot(param.Type()))
	}
	for _, captured := range source.FreeVars {
		r.regs[captured] = r.fresh(1)
	}
	for result := range source.Signature.Results().Variables() {
		fn.Results = append(fn.Results, b.slot(result.Type()))
	}
	for i, block := range r.layOut() {
		r.block, r.opaque, r.late = int32(i), false, false
		for _, instr := range block.Instrs {
			if instr.Pos().IsValid() {
				r.at = instr.Pos()
			}
			r.instr(instr)
		}
		fn.Blocks[i].Logs, fn.Blocks[i].Acts = b.effects(block)
	}
	fn.Instrs = append(r.funcs, fn.Instrs...)
	prune(fn)
	b.funcs = append(b.funcs, fn)

	for _, literal := range source.AnonFuncs {
		inner := b.record(literal, traits&(Recorded|Measures), spelled)
		inner.Called, inner.Request = true, requestIn(literal.Signature)
	}
	return fn
}

func isAction(sig *types.Signature) bool {
	var names []string
	takesArguments := false
	for param := range sig.Params().Variables() {
		names, takesArguments = append(names, typeName(param.Type())), types.Identical(param.Type(), types.NewSlice(types.Typ[types.String]))
	}
	return knowledge.IsAction(names, takesArguments)
}

func (b *builder) funcName(fn *ssa.Function) string {
	if parent := fn.Parent(); parent != nil {
		return b.funcName(parent) + fn.Name()[len(parent.Name()):]
	}
	obj, ok := fn.Object().(*types.Func)
	if !ok || obj.Name() == Init && obj.Signature().Recv() == nil {
		return Join(b.outline.Path, fn.Name())
	}
	return b.callee(obj).name
}

// spellings maps the places that SSA gives to operations to the expressions that they act on.
func spellings(roots ...ast.Node) map[token.Pos]ast.Expr {
	spelled := map[token.Pos]ast.Expr{}
	for _, root := range roots {
		ast.Inspect(root, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.CallExpr:
				if sel, ok := ast.Unparen(node.Fun).(*ast.SelectorExpr); ok {
					spelled[node.Lparen] = sel.X
				} else if len(node.Args) > 0 {
					spelled[node.Lparen] = node.Args[0]
				}
			case *ast.SendStmt:
				spelled[node.Arrow] = node.Chan
			case *ast.UnaryExpr:
				spelled[node.OpPos] = node.X
			case *ast.RangeStmt:
				spelled[node.For] = node.X
			}
			return true
		})
	}
	return spelled
}

func (r *recorder) text(at token.Pos) string {
	const longest = 60
	if x := r.spelled[at]; x != nil {
		if text := types.ExprString(x); len(text) <= longest {
			return text
		}
	}
	return ""
}

func (r *recorder) fresh(n int) Reg {
	r.fn.Regs += n
	return Reg(r.fn.Regs - n)
}

func (r *recorder) constant(c Const) Reg {
	reg, ok := r.consts[c]
	if !ok {
		r.fn.Consts = append(r.fn.Consts, c)
		reg = Reg(-len(r.fn.Consts))
		r.consts[c] = reg
	}
	return reg
}

// reg returns the register of a value; a tuple fills a run of them.
func (r *recorder) reg(v ssa.Value) Reg {
	if v == nil {
		return 0
	}
	reg, ok := r.regs[v]
	if !ok {
		reg = r.assign(v)
		r.regs[v] = reg
	}
	return reg
}

func (r *recorder) regsOf(values []ssa.Value) []Reg {
	regs := make([]Reg, len(values))
	for i, v := range values {
		regs[i] = r.reg(v)
	}
	return regs
}

func (r *recorder) assign(v ssa.Value) Reg {
	if tuple, ok := v.Type().(*types.Tuple); ok {
		return r.fresh(tuple.Len() + 1)
	}
	if r.slot(v.Type()).Class == Untracked {
		return 0
	}
	if same := r.sameAs(v); same != nil {
		return r.reg(same)
	}
	switch v := v.(type) {
	case *ssa.Const:
		return r.literal(v)
	case *ssa.Global:
		return r.constant(Const{Kind: Global, Text: Join(pathOf(v.Pkg.Pkg), v.Name())})
	case *ssa.Function:
		in := r.closure(v, nil)
		in.Dst, in.Pos = r.fresh(1), r.pos(r.at)
		r.funcs = append(r.funcs, in)
		return in.Dst
	case *ssa.Extract:
		return r.reg(v.Tuple) + Reg(v.Index)
	}
	if r.isFailure(v) {
		return r.failure(v)
	}
	return r.fresh(1)
}

// failure returns an error that is not nil, with the name of the global that v is read from.
func (r *recorder) failure(v ssa.Value) Reg {
	if load, ok := v.(*ssa.UnOp); ok {
		if global, ok := load.X.(*ssa.Global); ok {
			return r.constant(Const{Kind: NonZero, Text: Join(pathOf(global.Pkg.Pkg), global.Name())})
		}
	}
	return r.constant(Const{Kind: NonZero})
}

// sameAs returns the value that v merely converts or repeats, or nil.
func (r *recorder) sameAs(v ssa.Value) ssa.Value {
	switch v := v.(type) {
	case *ssa.ChangeType:
		return v.X
	case *ssa.ChangeInterface:
		return v.X
	case *ssa.Slice:
		if !r.isPartOfList(v) {
			return v.X
		}
	case *ssa.Convert:
		if r.slot(v.Type()).Class == Number {
			return v.X
		}
	case *ssa.MakeInterface:
		if r.slot(v.Type()).Class != Error && !r.needsTag(v) {
			return v.X
		}
	case *ssa.Call:
		if c := r.static(&v.Call); c != nil && c.effect == knowledge.Wraps {
			return v.Call.Args[0]
		}
	}
	return r.forwarded[v]
}

// needsTag reports whether a value's methods could be called through the interface that it is put in.
func (r *recorder) needsTag(v *ssa.MakeInterface) bool {
	named := namedOf(v.X.Type())
	return named != nil && r.slot(v.Type()).Class != Error &&
		(r.inSight(named.Obj().Pkg()) || knowledge.IsLibraryType(nameOf(named.Obj()))) &&
		v.Type().Underlying().(*types.Interface).NumMethods() > 0
}

// isFailure reports whether v is an error that cannot be nil.
func (r *recorder) isFailure(v ssa.Value) bool {
	if r.slot(v.Type()).Class != Error {
		return false
	}
	switch v := v.(type) {
	case *ssa.MakeInterface:
		return true
	case *ssa.UnOp:
		global, ok := v.X.(*ssa.Global)
		return ok && v.Op == token.MUL && !r.isVolatile(global)
	case *ssa.Call:
		c := r.static(&v.Call)
		return c != nil && c.effect == knowledge.NewError
	}
	return false
}

func (r *recorder) literal(c *ssa.Const) Reg {
	if c.Value == nil {
		return r.constant(Const{})
	}
	switch c.Value.Kind() {
	case constant.Bool:
		if constant.BoolVal(c.Value) {
			return r.constant(Const{N: 1})
		}
		return r.constant(Const{})
	case constant.Int:
		if n, exact := constant.Int64Val(c.Value); exact {
			return r.constant(Const{N: n})
		}
	case constant.String:
		const longestKey = 40
		if text := constant.StringVal(c.Value); len(text) <= longestKey {
			return r.constant(Const{Kind: String, Text: text})
		}
	}
	return 0
}

func (r *recorder) emit(in Instr) Reg {
	in.Block = r.block
	r.fn.Instrs = append(r.fn.Instrs, in)
	return in.Dst
}

// define emits the instruction that gives v its value, unless v needs none.
func (r *recorder) define(v ssa.Value, in Instr) {
	if in.Dst = r.reg(v); in.Dst > 0 && r.sameAs(v) == nil {
		r.pure(in)
	}
}

// A twinKey identifies a computation, so that a condition tested twice is known to be the same.
type twinKey struct {
	op   Op
	x, y Reg
	name string
}

func (r *recorder) pure(in Instr) Reg {
	if in.Dst == 0 {
		in.Dst = r.fresh(1)
	}
	switch in.Op {
	case Field, Load, Equal, Order, Len:
		if in.Args[0] == 0 || in.Mods&(Volatile|Errors) != 0 || in.Slot.Class == Error || in.Mods&ErrorTest != 0 && !r.isNil(in.Args[1]) {
			break
		}
		key := twinKey{op: in.Op, x: r.canonical(in.Args[0]), y: r.canonical(in.Args[len(in.Args)-1]), name: in.Name}
		if twin, ok := r.twins[key]; ok && key.y != 0 {
			in.Twin, r.twinOf[in.Dst] = twin, twin
		} else {
			r.twins[key] = in.Dst
		}
	}
	return r.emit(in)
}

func (r *recorder) isNil(reg Reg) bool { return reg < 0 && r.fn.Const(reg) == Const{} }

func (r *recorder) canonical(reg Reg) Reg {
	if twin, ok := r.twinOf[reg]; ok {
		return twin
	}
	return reg
}

func (r *recorder) instr(instr ssa.Instruction) {
	block := &r.fn.Blocks[r.block]
	switch v := instr.(type) {
	case *ssa.If:
		block.Cond, block.Pos = r.reg(v.Cond), r.pos(r.at)
	case *ssa.Return:
		block.Returns, block.Results, block.Pos = true, r.regsOf(v.Results), r.pos(r.at)
	case *ssa.RunDefers:
		r.late = true
	case *ssa.Phi:
		r.define(v, Instr{Op: Phi, Args: r.regsOf(v.Edges), Slot: r.slot(v.Type())})
	case *ssa.BinOp:
		r.binary(v)
	case *ssa.UnOp:
		r.unary(v)
	case *ssa.MakeInterface:
		if r.needsTag(v) {
			r.define(v, Instr{Op: Tag, Args: []Reg{r.reg(v.X)}, Slot: Slot{Class: r.slot(v.X.Type()).Class, Type: typeName(v.X.Type())}})
		}
	case *ssa.TypeAssert:
		if slot := r.slot(v.AssertedType); slot.Class != Untracked && slot.Class != Error {
			in := Instr{Op: Assert, Args: []Reg{r.reg(v.X)}, Slot: slot}
			if v.CommaOk {
				in.Mods = Member
			}
			r.define(v, in)
		}
	case *ssa.MakeClosure:
		in := r.closure(v.Fn.(*ssa.Function), v.Bindings)
		in.Pos = r.pos(r.at)
		r.define(v, in)
	case ssa.CallInstruction:
		r.call(v)
	default:
		r.memory(instr)
		r.channel(instr)
	}
}

func (r *recorder) unary(v *ssa.UnOp) {
	switch v.Op {
	case token.NOT:
		r.define(v, Instr{Op: Not, Args: []Reg{r.reg(v.X)}})
	case token.MUL:
		r.load(v)
	case token.ARROW:
		r.receive(v)
	}
}

func (r *recorder) binary(v *ssa.BinOp) {
	in := Instr{Args: []Reg{r.reg(v.X), r.reg(v.Y)}}
	negate := v.Op == token.NEQ || v.Op == token.LEQ || v.Op == token.GEQ
	switch v.Op {
	case token.EQL, token.NEQ:
		in.Op = Equal
		if r.slot(v.X.Type()).Class == Error {
			in.Mods = ErrorTest
		}
	case token.LSS, token.GEQ, token.GTR, token.LEQ:
		in.Op = Order
		if v.Op == token.GTR || v.Op == token.LEQ {
			in.Args[0], in.Args[1] = in.Args[1], in.Args[0]
		}
		if r.isElapsed(v.X) || r.isElapsed(v.Y) {
			in.Mods = Elapsed
		}
	default:
		if r.slot(v.Type()).Class != Number {
			return
		}
		in.Op, in.Name = Arith, v.Op.String()
	}
	if negate {
		in = Instr{Op: Not, Args: []Reg{r.pure(in)}}
	}
	r.define(v, in)
}

func (r *recorder) isElapsed(v ssa.Value) bool {
	switch v := v.(type) {
	case *ssa.BinOp:
		_, constant := v.Y.(*ssa.Const)
		return v.Op == token.SUB && !constant && !isLen(v.X)
	case *ssa.Call:
		c := r.static(&v.Call)
		return c != nil && c.effect == knowledge.Elapsed
	}
	return false
}

func (r *recorder) elemSlot(ch ssa.Value) Slot {
	if t, ok := ch.Type().Underlying().(*types.Chan); ok {
		return r.slot(t.Elem())
	}
	return Slot{}
}

func (r *recorder) commCase(send bool, ch ssa.Value, value Reg, at token.Pos) Case {
	if !at.IsValid() {
		at = r.at
	}
	return Case{Send: send, Chan: r.reg(ch), Value: value, Slot: r.elemSlot(ch), Text: r.text(at), Pos: r.pos(at)}
}

func (r *recorder) receive(v *ssa.UnOp) {
	dst := r.fresh(2)
	value := r.reg(v)
	r.emit(Instr{Op: Comm, Dst: dst, Cases: []Case{r.commCase(false, v.X, value, v.Pos())}, Pos: r.pos(r.at)})
	if v.CommaOk {
		for _, use := range *v.Referrers() {
			if extract, ok := use.(*ssa.Extract); ok && extract.Index == 1 {
				r.regs[extract] = dst + 1
				if ch, ok := v.X.Type().Underlying().(*types.Chan); ok && ch.Dir() == types.RecvOnly && r.elemSlot(v.X).Class == Instant {
					r.regs[extract] = r.reg(ssa.NewConst(constant.MakeBool(true), extract.Type())) // a ticker's channel is never closed
				}
			}
		}
	}
}

func (r *recorder) channel(instr ssa.Instruction) {
	switch v := instr.(type) {
	case *ssa.MakeChan:
		r.define(v, Instr{Op: MakeChan, Args: []Reg{r.reg(v.Size)}, Slot: r.elemSlot(v), Pos: r.pos(r.at)})
	case *ssa.Send:
		r.emit(Instr{Op: Comm, Dst: r.fresh(2), Cases: []Case{r.commCase(true, v.Chan, r.reg(v.X), v.Pos())}, Pos: r.pos(r.at)})
	case *ssa.Select:
		in := Instr{Op: Comm, Dst: r.reg(v), Pos: r.pos(r.at)}
		if !v.Blocking {
			in.Mods = Default
		}
		received := in.Dst + 2
		for _, state := range v.States {
			if state.Dir == types.SendOnly {
				in.Cases = append(in.Cases, r.commCase(true, state.Chan, r.reg(state.Send), state.Pos))
			} else {
				in.Cases = append(in.Cases, r.commCase(false, state.Chan, received, state.Pos))
				received++
			}
		}
		r.emit(in)
	}
}

// fieldOf returns a field, and its name, of the struct that t is or points to.
func fieldOf(t types.Type, index int) (*types.Var, string) {
	if ptr, ok := t.Underlying().(*types.Pointer); ok {
		t = ptr.Elem()
	}
	if st, ok := t.Underlying().(*types.Struct); ok {
		return st.Field(index).Origin(), st.Field(index).Name()
	}
	return nil, strconv.Itoa(index) // of a type parameter
}
