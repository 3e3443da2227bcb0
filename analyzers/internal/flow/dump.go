package flow

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

// String lists the threads with their events, then the objects that those mention, and then the cut-offs.
// Threads and objects are numbered in the order of their first mention.
func (t *Trace) String() string {
	d := new(dump)
	for _, thread := range t.Threads {
		d.writeThread(thread)
	}
	for i := 0; i < len(d.objects); i++ { // a line may mention more objects
		d.writeObject(d.objects[i])
	}
	for _, cut := range t.CutOffs {
		d.line("cut off at", spell(cut.Place()), cut.Reason)
	}
	return d.text.String()
}

type dump struct {
	text    strings.Builder
	threads []*Thread
	objects []*Object
}

// line writes the words that are not empty.
func (d *dump) line(words ...string) {
	d.text.WriteString(strings.Join(slices.DeleteFunc(words, func(w string) bool { return w == "" }), " ") + "\n")
}

func (d *dump) writeThread(t *Thread) {
	runs, from := "", ""
	if body := t.Body(); body != nil {
		runs = path.Base(body.Name)
	}
	if t.Parent() != nil {
		from = d.thread(t.Parent()) + " " + spell(t.Origin.Place())
	}
	d.line(d.thread(t), t.Kind.String(), runs, labelled("for each", t.Per), labelled("from", from))
	for _, e := range t.Events {
		var started, loops []string
		for _, thread := range e.Threads {
			started = append(started, d.thread(thread))
		}
		for loop := range e.Loops() {
			loops = append(loops, loop.Repeats.String())
		}
		d.line("\t"+spell(e.Place()), e.Verb.String(), d.value(e.On), labelled("arg", d.value(e.Arg)), labelled("ctx", d.value(e.Ctx)),
			labelled("makes", d.object(e.Made)), labelled("starts", strings.Join(started, ",")),
			labelled("in loop", strings.Join(loops, ",")), when(e.Deferred(), "deferred"), when(e.Cut, "cut"))
	}
}

func (d *dump) writeObject(o *Object) {
	made, capacity, name := "", "", path.Base(cmp.Or(o.Type, "."))
	if o.Made.Frame != nil && o.Parent == nil {
		made = spell(o.Made.Place())
	}
	if o.Kind == Chan {
		capacity = cmp.Or(d.value(o.Capacity), "?")
	}
	if o.Kind == Closure && o.Func != nil {
		name = path.Base(o.Func.Name)
	}
	d.line(d.object(o), o.Kind.String(), when(name != ".", name), labelled("named", o.Name), labelled("in", d.object(o.Parent)),
		labelled("of", d.object(o.Of)), labelled("capacity", capacity), labelled("made at", made),
		when(o.Open, "open"), when(o.Escaped, "escaped"), when(o.Several, "several"))
}

func (d *dump) thread(t *Thread) string { return fmt.Sprint("t", numberIn(&d.threads, t)) }

func (d *dump) object(o *Object) string {
	if o == nil {
		return ""
	}
	return fmt.Sprint("o", numberIn(&d.objects, o))
}

// value returns "" for a value of which nothing is known.
func (d *dump) value(v Value) string {
	if v.Lit == Number {
		return fmt.Sprint(v.N)
	}
	var names []string
	for _, o := range v.Objects {
		names = append(names, d.object(o))
	}
	return strings.Join(names, "|")
}

// numberIn returns the item's place in the list, from 1, and adds it if it is new.
func numberIn[T comparable](list *[]T, item T) int {
	if !slices.Contains(*list, item) {
		*list = append(*list, item)
	}
	return slices.Index(*list, item) + 1
}

func spell(p Place) string {
	if p.Pos == (summary.Pos{}) {
		return "?"
	}
	at := p.Position()
	return fmt.Sprintf("%s:%d", filepath.Base(at.Filename), at.Line)
}

func labelled(label, text string) string { return when(text != "", label+" "+text) }

func when(holds bool, text string) string {
	if holds {
		return text
	}
	return ""
}

var threadKindNames = [...]string{
	Startup: "startup", Caller: "caller", Serving: "request", Goroutine: "goroutine", Task: "task", Callback: "callback",
}

func (k ThreadKind) String() string { return threadKindNames[k] }

var kindNames = [...]string{
	Memory: "memory", List: "list", Chan: "chan", Closure: "closure", Boxed: "boxed", Option: "option", Library: "library",
	Future: "future", Ctx: "context", Signal: "signal", Request: "request", Borrowed: "borrowed", Wiring: "wiring",
}

func (k Kind) String() string { return kindNames[k] }
