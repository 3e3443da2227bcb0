package model

import (
	"cmp"
	"path"
	"strconv"
	"strings"

	"github.com/poolvet/poolvet/analyzers/internal/flow"
	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

// Name returns the pool as the user's code first spells it. Baselines know a pool by it.
func (p *Pool) Name() string {
	for _, e := range p.Object.Events {
		if e.Is(knowledge.Create, knowledge.Subpool, knowledge.Configure) || !e.Frame.Outline.Own {
			continue
		}
		if isMethod := e.Instr().Mods&summary.Receiver != 0; e.Text() != "" && isMethod == (e.Row != nil) {
			return e.Text()
		}
	}
	for h := range p.Object.Holders() {
		if _, name := summary.Split(h.Name); h.Kind == flow.Memory && name != "" && (h.Parent == nil || h.Parent.Kind != flow.List) {
			return name
		}
	}
	return "the " + p.Library.Name + " pool"
}

// Title returns the pool as its owner knows it, or else as its first submit spells it.
func (p *Pool) Title() string {
	if len(p.Attempts) > 0 {
		return p.Attempts[0].Name()
	}
	return cmp.Or(p.KeptAs(), p.Name())
}

// KeptAs returns a name for the pool that means the same in every function, or "".
func (p *Pool) KeptAs() string { return cmp.Or(p.keepers()) }

// keepers returns the field or package-level variable of the user's that keeps the pool, or the name
// that it was given, and the field that has its queue if that is not the same. Each may be "".
func (p *Pool) keepers() (owner, wrapper string) {
	for h := range p.Object.Holders() {
		if h.Kind != flow.Memory || h.Name == "" {
			continue
		}
		name, pkgPath := variableName(h)
		if outline := p.model.Program.Outline(pkgPath); name == "" || outline == nil || !outline.Own {
			continue
		}
		// The struct around a queue that runs any function is the pool itself, and whoever keeps that is the owner.
		if wrapper != "" || !p.CallsJobs || h.Parent == nil || !p.isWrapped() {
			return name, wrapper
		}
		wrapper = name
	}
	if given := p.givenName(); given != "" {
		return p.Library.Name + " " + strconv.Quote(given), wrapper
	}
	return "", wrapper
}

// isWrapped reports whether the user's code hands over its tasks by a call, and not by the send itself.
func (p *Pool) isWrapped() bool {
	return len(p.Attempts) > 0 && p.Attempts[0].Act() != p.Attempts[0].Site
}

// variableName returns "Type.field" or a global's name, with the package that declares it. It is "" for an element.
func variableName(o *flow.Object) (name, pkgPath string) {
	if o.Parent == nil {
		pkgPath, name = summary.Split(o.Name)
		return name, pkgPath
	}
	if pkgPath, name = summary.Split(o.Parent.Type); name == "" || o.Parent.Kind != flow.Memory {
		return "", ""
	}
	return name + "." + o.Name, pkgPath
}

// givenName returns the constant in the field Name of the constructor's argument, or "".
func (p *Pool) givenName() string {
	made := p.Made()
	if p.Kind != Library || made.Frame == nil || len(made.Instr().Args) != 1 {
		return ""
	}
	f, config := made.Frame, made.Frame.Value(made.Instr().Args[0]).Only()
	for _, in := range f.Instrs[:made.Index] {
		if in.Op != summary.Store || in.Slot.Class != summary.Text || in.Args[1] >= 0 {
			continue
		}
		if field := f.Value(in.Args[0]).Only(); field != nil && field.Name == "Name" && field.Parent == config {
			return f.Const(in.Args[1]).Text
		}
	}
	return ""
}

// QualifiedFunc returns the function that a site is in, with its package's name.
func QualifiedFunc(at Site) string {
	pkgPath, name := summary.Split(at.Frame.Name)
	if i := strings.IndexAny(name, "$#"); i >= 0 {
		name = name[:i]
	}
	return path.Base(pkgPath) + "." + name
}

// Name returns the pool as its owner knows it, or else as the act spells it.
func (s *Submit) Name() string {
	owner, wrapper := s.Pool.keepers()
	if spelled := s.spelling(); owner == "" && spelled != "" && (wrapper == "" || !strings.Contains(spelled, "(")) {
		return spelled
	}
	return cmp.Or(owner, wrapper, s.Pool.Name())
}

func (s *Submit) spelling() string {
	const longest = 32
	if at := s.Act(); at != s.Site {
		// A method of the caller's own receiver is a helper, not the pool.
		text := at.Instr().Text
		isHelper := !strings.ContainsAny(text, ".(") && isReceiver(at)
		if text != "" && len(text) <= longest && !isHelper {
			return text
		}
	}
	namesPool := s.Row == nil || s.Instr().Mods&summary.Receiver != 0
	if s.Text() != "" && s.On.Only() == s.Pool.Object && namesPool {
		return s.Text()
	}
	return ""
}

// isReceiver reports whether the call's receiver is of the type that the calling method belongs to.
func isReceiver(call flow.Site) bool {
	name := call.Instr().Name
	return strings.HasPrefix(call.Frame.Name, strings.TrimSuffix(name, summary.Last(name)))
}

// Callee returns the own name of the function that a site calls, or "".
func Callee(call Site) string { return summary.Last(call.Instr().Name) }

// UnnamedCall stands for a call of a function value that has no name on record.
const UnnamedCall = "the call"

// CallText returns a call as the source spells it, without its arguments.
func CallText(call Site) string {
	switch in := call.Instr(); {
	case in.Name == "" && strings.HasPrefix(target(call), "."):
		return target(call)[1:] // a field that holds a function
	case in.Name == "":
		return cmp.Or(in.Text, UnnamedCall)
	case in.Text != "" && in.Mods&summary.Receiver != 0:
		return in.Text + "." + Callee(call)
	}
	return Callee(call)
}
