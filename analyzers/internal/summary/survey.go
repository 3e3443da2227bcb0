package summary

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
)

// inherited holds the traits that a function takes from those it names.
const inherited = Concurrent | Dispatches | Stores | CallsOut | Queries | Untraced

// A survey is the cheap look at a package's syntax that finds each function's
// traits, so that SSA is built only for the few that need a record.
type survey struct {
	*namer
	info     *types.Info
	decls    []*decl
	byFunc   map[*types.Func]*decl
	volatile map[*types.Var]bool // fields and globals that change after they were set up
	popped   map[*types.Var]bool // slices that lose their front
	writers  map[*types.Var]*decl
	seeds    bool
}

// A decl is a function declaration, or the initialiser of a global.
type decl struct {
	fn      *types.Func // nil for an initialiser
	syntax  ast.Node
	traits  Traits
	callers []*decl
	needs   []*types.Package // whose functions and variables it names
	pushed  []*types.Var
	// ownCtx says that it makes a context that its caller cannot end.
	ownCtx, background bool
	// forwards holds the functions of this package that it returns the error of.
	forwards []*types.Func
}

func (s *survey) add(fn *types.Func, syntax ast.Node) *decl {
	d := &decl{fn: fn, syntax: syntax}
	s.decls = append(s.decls, d)
	if fn != nil {
		s.byFunc[fn] = d
	}
	return d
}

// look finds the traits that a declaration shows by itself.
func (s *survey) look(d *decl) {
	if fd, ok := d.syntax.(*ast.FuncDecl); ok {
		s.lookAtResults(d, fd)
	}
	ast.Inspect(d.syntax, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.GoStmt:
			d.traits |= Concurrent
			s.seeds = true
		case *ast.SendStmt:
			d.traits |= Concurrent
		case *ast.UnaryExpr:
			if node.Op == token.ARROW {
				s.lookAtReceive(d, node.X)
			} else if v := s.variable(node.X); node.Op == token.AND && v != nil && !v.IsField() {
				s.volatile[v] = true
			}
		case *ast.ForStmt:
			if node.Cond == nil && s.watchesContext(node.Body) {
				d.traits |= Returns // only a record can tell what ends the loop
			}
		case *ast.RangeStmt:
			s.lookAtReceive(d, node.X)
		case *ast.CallExpr:
			s.lookAtCall(d, node)
		case *ast.AssignStmt:
			for i, lhs := range node.Lhs {
				s.lookAtAssign(d, lhs, node.Rhs[min(i, len(node.Rhs)-1)], node.Tok)
			}
		case *ast.IncDecStmt:
			s.lookAtAssign(d, node.X, nil, node.Tok)
		case *ast.Ident:
			s.lookAtName(d, node)
		}
		return true
	})
}

// watchesContext reports whether the code asks for the channel that closes when a context ends.
func (s *survey) watchesContext(code ast.Node) bool {
	for node := range ast.Preorder(code) {
		if id, ok := node.(*ast.Ident); ok {
			if fn, ok := s.info.Uses[id].(*types.Func); ok && s.callee(fn).row != nil && s.callee(fn).row.Verb == knowledge.Ended {
				return true
			}
		}
	}
	return false
}

func (s *survey) lookAtResults(d *decl, fd *ast.FuncDecl) {
	results := d.fn.Signature().Results()
	for result := range results.Variables() {
		if s.carries(result.Type()) {
			d.traits |= Returns
		}
	}
	if body := fd.Body.List; len(body) > 0 {
		switch last := body[len(body)-1].(type) {
		case *ast.ReturnStmt:
			if len(body) == 1 && len(last.Results) == 1 && s.info.Types[last.Results[0]].Value != nil && s.slot(results.At(0).Type()).Class != Text {
				d.traits |= Returns
			}
		case *ast.ExprStmt:
			if call, ok := last.X.(*ast.CallExpr); ok && len(body) <= 3 && s.exits(call) && !hasReturn(fd.Body) {
				d.traits |= NeverReturns
			}
		}
	}
	if n := results.Len(); n > 0 && types.Identical(results.At(n-1).Type(), errorType) {
		d.traits |= NeverFails | s.failsOnCancel(fd)
		eachReturn(fd.Body, func(ret *ast.ReturnStmt) { s.lookAtReturn(d, ret) })
	}
}

func (s *survey) exits(call *ast.CallExpr) bool {
	switch fn := typeutil.Callee(s.info, call).(type) {
	case *types.Builtin:
		return fn.Name() == "panic"
	case *types.Func:
		return s.callee(fn).effect == knowledge.Exits
	}
	return false
}

func eachReturn(body *ast.BlockStmt, visit func(*ast.ReturnStmt)) {
	ast.Inspect(body, func(node ast.Node) bool {
		if ret, ok := node.(*ast.ReturnStmt); ok {
			visit(ret)
		}
		_, isExpr := node.(ast.Expr)
		return !isExpr
	})
}

func hasReturn(body *ast.BlockStmt) (found bool) {
	eachReturn(body, func(*ast.ReturnStmt) { found = true })
	return found
}

func (s *survey) lookAtReturn(d *decl, ret *ast.ReturnStmt) {
	if n := len(ret.Results); n > 0 {
		last := ast.Unparen(ret.Results[n-1])
		if s.info.Types[last].IsNil() {
			return
		}
		if call, ok := last.(*ast.CallExpr); ok {
			if fn := typeutil.StaticCallee(s.info, call); fn != nil {
				d.forwards = append(d.forwards, fn)
				return
			}
		}
	}
	d.traits &^= NeverFails
}

func (s *survey) lookAtReceive(d *decl, x ast.Expr) {
	t := s.info.TypeOf(x)
	if t == nil {
		return
	}
	ch, ok := t.Underlying().(*types.Chan)
	if !ok || s.slot(ch.Elem()).Class == Instant {
		return
	}
	if call, ok := x.(*ast.CallExpr); ok {
		if fn, ok := typeutil.Callee(s.info, call).(*types.Func); ok && s.callee(fn).row != nil {
			return // the row says what it means
		}
	}
	d.traits |= Concurrent
}

func (s *survey) lookAtName(d *decl, id *ast.Ident) {
	switch obj := s.info.Uses[id].(type) {
	case *types.Var:
		if obj.IsField() && isContext(obj.Type()) && s.inSight(obj.Pkg()) {
			d.traits |= Returns // only a record can tell whose context it is
		}
		if obj.IsField() && obj.Name() == knowledge.ConnLimitField {
			d.traits |= Stores
		}
		s.need(d, obj)
	case *types.TypeName:
		s.seeds = s.seeds || obj.Pkg() != s.pkg && knowledge.IsPoolType(nameOf(obj))
	case *types.Func:
		s.need(d, obj)
		c := s.callee(obj)
		d.traits |= c.traits & (inherited | CountsCPUs)
		if used := s.byFunc[obj.Origin()]; used != nil && used != d {
			used.callers = append(used.callers, d)
		}
		if c.row != nil {
			s.lookAtRow(d, c.row)
			if knowledge.WaitsForSignal(c.name) {
				d.traits |= Concurrent
			}
		} else if c.abstract && (!c.foreign || knowledge.LeadsToPool(typeName(obj.Signature().Recv().Type()))) {
			d.traits |= Dispatches
			s.seeds = s.seeds || s.mayBeLibrarys(obj)
		}
	}
}

// mayBeLibrarys reports whether a library's method that takes a task could be called through the interface's method.
func (s *survey) mayBeLibrarys(method *types.Func) bool {
	for param := range method.Signature().Params().Variables() {
		if s.slot(param.Type()).Class == Function {
			return knowledge.TakesTask(method.Name())
		}
	}
	return false
}

// lacking returns the Lacks of a package's outline.
func lacking(pkg *types.Package) (lacks []string) {
	for _, imported := range pkg.Imports() {
		for _, marker := range knowledge.VersionMarkers(pathOf(imported)) {
			name, method, _ := strings.Cut(marker, ".")
			obj := imported.Scope().Lookup(name)
			if obj != nil && method != "" {
				obj, _, _ = types.LookupFieldOrMethod(obj.Type(), true, imported, method)
			}
			if obj == nil {
				lacks = append(lacks, pathOf(imported)+"."+marker)
			}
		}
	}
	return lacks
}

func (s *survey) need(d *decl, obj types.Object) {
	if pkg := obj.Pkg(); pkg != nil && pkg != s.pkg && obj.Parent() == pkg.Scope() {
		if n := len(d.needs); n == 0 || d.needs[n-1] != pkg {
			d.needs = append(d.needs, pkg)
		}
	}
}

func (s *survey) lookAtRow(d *decl, row *knowledge.Call) {
	switch row.Verb {
	case knowledge.NewKeyQueue, knowledge.Create, knowledge.Configure, knowledge.Submit, knowledge.Spawn, knowledge.Acquire:
		s.seeds = true
		d.traits |= Concurrent
	case knowledge.Subpool, knowledge.NewGroup, knowledge.Wait, knowledge.Stop, knowledge.Release, knowledge.Count, knowledge.Done,
		knowledge.Push, knowledge.Pop, knowledge.Serve, knowledge.StopServing, knowledge.CloseServer, knowledge.AwaitSignal, knowledge.Restart,
		knowledge.Assemble, knowledge.RunHooks:
		d.traits |= Concurrent
	case knowledge.NewApp, knowledge.LimitConns, knowledge.TurnOn, knowledge.Keep, knowledge.Hand,
		knowledge.Provide, knowledge.Annotate, knowledge.Invoke, knowledge.Bundle, knowledge.NewHook, knowledge.AddHook:
		d.traits |= Stores
	case knowledge.Atomic, knowledge.Measure, knowledge.Throttle, knowledge.Lock:
		d.traits |= answers(d.fn)
	case knowledge.Ended, knowledge.Cause, knowledge.Poll:
		d.traits |= HonoursCtx
	case knowledge.Background:
		d.ownCtx, d.background = true, true
	case knowledge.Detach:
		d.ownCtx = true
	}
}

// answers gives the traits of a function that looks at shared state, by what it returns.
func answers(fn *types.Func) Traits {
	if fn == nil {
		return 0
	}
	results := fn.Signature().Results()
	if results.Len() == 0 {
		return 0
	}
	if basic, ok := results.At(results.Len() - 1).Type().Underlying().(*types.Basic); ok && basic.Info()&types.IsString == 0 {
		return Gauges | Flags
	}
	if results.Len() == 1 && types.Identical(results.At(0).Type(), errorType) {
		return Gauges
	}
	return 0
}

func (s *survey) lookAtCall(d *decl, call *ast.CallExpr) {
	fun := s.info.Types[call.Fun]
	if fun.IsType() {
		return
	}
	var c *callee
	switch obj := typeutil.Callee(s.info, call).(type) {
	case *types.Builtin:
		switch obj.Name() {
		case "close":
			d.traits |= Concurrent
		case "make":
			s.seeds = s.seeds || s.makesSemaphore(call)
		case "recover":
			d.traits |= Dispatches
		case "len":
			if s.slot(s.info.TypeOf(call.Args[0])).Class == Chan {
				d.traits |= answers(d.fn) | Measures
			}
		}
		return
	case *types.Func:
		if c = s.callee(obj); c.row != nil || c.effect == knowledge.Notes || c.effect == knowledge.Computes {
			return
		}
	default:
		if _, literal := ast.Unparen(call.Fun).(*ast.FuncLit); !literal && typeName(fun.Type) != "context.CancelFunc" {
			d.traits |= Dispatches
		}
	}
	for _, arg := range call.Args {
		switch t := s.info.TypeOf(arg); {
		case t == nil:
		case isContext(t):
			if sig, ok := fun.Type.Underlying().(*types.Signature); ok && honours(sig, c) {
				d.traits |= HonoursCtx
			}
		case c != nil && c.foreign && s.carries(t):
			if _, literal := arg.(*ast.FuncLit); !literal {
				d.traits |= Stores
			}
		}
	}
}

// makesSemaphore reports whether a call of make gives a channel with room for several tokens.
func (s *survey) makesSemaphore(call *ast.CallExpr) bool {
	ch, ok := s.info.TypeOf(call).Underlying().(*types.Chan)
	if !ok || len(call.Args) < 2 {
		return false
	}
	class, size := s.slot(ch.Elem()).Class, s.info.Types[call.Args[1]].Value
	return (class == Token || class == Bool || class == Number) && (size == nil || constant.Compare(size, token.GTR, constant.MakeInt64(1)))
}

// honours guesses whether a function that is passed a context stops when it ends:
// one that cannot report a failure mostly wants the context's values.
func honours(sig *types.Signature, c *callee) bool {
	if c != nil && (c.traits&HonoursCtx != 0 || c.foreign && knowledge.BindsContext(Last(c.name))) {
		return true
	}
	n := sig.Results().Len()
	return n > 0 && types.Identical(sig.Results().At(n-1).Type(), errorType)
}

// variable returns the field or global that x is, or is an element of.
func (s *survey) variable(x ast.Expr) *types.Var {
	var id *ast.Ident
	switch x := ast.Unparen(x).(type) {
	case *ast.IndexExpr:
		return s.variable(x.X)
	case *ast.SelectorExpr:
		id = x.Sel
	case *ast.Ident:
		id = x
	}
	if v, ok := s.info.Uses[id].(*types.Var); ok && (v.IsField() || v.Kind() == types.PackageVar) {
		return v.Origin()
	}
	return nil
}

func (s *survey) lookAtAssign(d *decl, lhs, rhs ast.Expr, op token.Token) {
	v := s.variable(lhs)
	_, indirect := ast.Unparen(lhs).(*ast.StarExpr)
	if t := s.info.TypeOf(lhs); t != nil && (v != nil || indirect) && s.carries(t) {
		d.traits |= Stores
		if v != nil && !v.IsField() && v.Pkg() == s.pkg && d.fn != nil && s.writers[v] == nil && !s.info.Types[rhs].IsNil() {
			s.writers[v] = d
		}
	}
	if v == nil {
		return
	}
	if knowledge.IsSwitch(v.Name()) {
		d.traits |= Stores
	}
	if op != token.ASSIGN || !v.IsField() || s.changesLiveObject(d, rhs) {
		s.volatile[v] = true
	} else if s.configuresCarrier(lhs) {
		d.traits |= Stores
	}
	switch rhs := rhs.(type) {
	case *ast.SliceExpr:
		if rhs.Low != nil && s.variable(rhs.X) == v && s.slot(v.Type()).Class == List {
			s.popped[v] = true
			d.pushed = append(d.pushed, v)
		}
	case *ast.CallExpr:
		if len(rhs.Args) > 1 && s.variable(rhs.Args[0]) == v {
			d.pushed = append(d.pushed, v)
		}
	}
}

// configuresCarrier reports whether lhs is a switch or number of something that may be a pool.
func (s *survey) configuresCarrier(lhs ast.Expr) bool {
	sel, ok := ast.Unparen(lhs).(*ast.SelectorExpr)
	if !ok {
		return false
	}
	class := s.slot(s.info.TypeOf(sel)).Class
	return (class == Bool || class == Number) && s.carries(s.info.TypeOf(sel.X))
}

// changesLiveObject reports whether an assignment to a field looks like a change
// of state rather than configuration, which functions, builders and setters do.
func (s *survey) changesLiveObject(d *decl, rhs ast.Expr) bool {
	if d.fn == nil || d.fn.Signature().Recv() == nil {
		return false
	}
	sig := d.fn.Signature()
	if sig.Results().Len() == 1 && types.Identical(sig.Results().At(0).Type(), sig.Recv().Type()) {
		return false
	}
	id, _ := rhs.(*ast.Ident)
	v, ok := s.info.Uses[id].(*types.Var)
	return !ok || v.Kind() != types.ParamVar
}

// settle passes traits from each function to those that name it.
func (s *survey) settle() {
	for _, d := range s.decls {
		for _, v := range d.pushed {
			if s.popped[v] {
				d.traits |= Concurrent
				s.volatile[v] = true
			}
		}
	}
	for work := append([]*decl(nil), s.decls...); len(work) > 0; {
		d := work[len(work)-1]
		work = work[:len(work)-1]
		before := d.traits
		if d.background && d.traits&(CallsOut|Queries) != 0 {
			d.traits |= Untraced
		}
		if d.ownCtx {
			d.traits &^= HonoursCtx
		}
		for _, fn := range d.forwards {
			if s.traitsOf(fn)&NeverFails == 0 {
				d.traits &^= NeverFails
			}
		}
		for _, caller := range d.callers {
			gained := d.traits & (inherited | answers(caller.fn))
			if !caller.ownCtx {
				gained |= d.traits & HonoursCtx
			}
			if gained&^caller.traits != 0 || before&^d.traits&NeverFails != 0 {
				caller.traits |= gained
				work = append(work, caller)
			}
		}
	}
	for fn, d := range s.byFunc {
		s.callee(fn).traits |= d.traits
	}
}

func (s *survey) traitsOf(fn *types.Func) Traits {
	if d := s.byFunc[fn.Origin()]; d != nil {
		return d.traits
	}
	return s.callee(fn).traits
}
