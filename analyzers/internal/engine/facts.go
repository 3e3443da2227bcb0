package engine

import (
	"bytes"
	"cmp"
	"encoding/gob"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/poolvet/poolvet/analyzers/internal/report"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

// horizon is how many imports away a package's summaries are still in sight.
// Under go vet each package carries those that its importers need, so without
// it the facts of a deep import graph would grow with the square of its size.
const horizon = 32

// Facts is what a package tells its importers.
type Facts struct{ packages []relayed }

// AFact marks Facts as a fact.
func (*Facts) AFact() {}

func (f *Facts) String() string { return "pools" }

type relayed struct {
	*pkg
	hops int
}

// A pkg is one package's part of the facts. Its parts are decoded only if they are needed.
type pkg struct {
	path  string
	seeds bool
	head  lazy[head]
	funcs lazy[[]*summary.Func] // by name

	digests digests // only in a run that keeps receipts
	standIn *standIn
}

func (p *pkg) outline() *summary.Outline {
	if p.standIn != nil {
		return p.standIn.reading(outlinePart).outline()
	}
	return p.head.get().Outline
}

// funcsFor returns the functions among which to look for one.
func (p *pkg) funcsFor(name string) []*summary.Func {
	if p.standIn != nil {
		return p.standIn.following(name).funcs.get()
	}
	return p.funcs.get()
}

type head struct {
	Outline  *summary.Outline
	Ignores  []report.Ignore
	Reported []string
}

// A lazy value is held as itself, as its encoding, or as both. A stand-in's is fetched.
type lazy[T any] struct {
	mu      sync.Mutex
	value   *T
	encoded []byte
	fetch   func() T
}

func (l *lazy[T]) get() T {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.value == nil && l.fetch != nil {
		l.value = new(l.fetch())
	} else if l.value == nil {
		value := new(T)
		if err := gob.NewDecoder(bytes.NewReader(l.encoded)).Decode(value); err != nil {
			panic(fmt.Errorf("reading the facts of an import: %w", err))
		}
		l.value = value
	}
	return *l.value
}

func (l *lazy[T]) bytes() (_ []byte, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.encoded == nil {
		l.encoded, err = encode(l.value)
	}
	return l.encoded, err
}

func encode(v any) ([]byte, error) {
	var buf bytes.Buffer
	err := gob.NewEncoder(&buf).Encode(v)
	return buf.Bytes(), err
}

type wirePackage struct {
	Path        string
	Seeds       bool
	Hops        int
	Head, Funcs []byte
}

// GobEncode passes on the encodings that came from the imports as they are.
func (f *Facts) GobEncode() (_ []byte, err error) {
	wire := make([]wirePackage, len(f.packages))
	for i, p := range f.packages {
		wire[i] = wirePackage{Path: p.path, Seeds: p.seeds, Hops: p.hops}
		if wire[i].Head, err = p.head.bytes(); err != nil {
			return nil, err
		}
		if wire[i].Funcs, err = p.funcs.bytes(); err != nil {
			return nil, err
		}
	}
	return encode(wire)
}

// GobDecode is the inverse of GobEncode.
func (f *Facts) GobDecode(data []byte) error {
	var wire []wirePackage
	err := gob.NewDecoder(bytes.NewReader(data)).Decode(&wire)
	for _, w := range wire {
		f.packages = append(f.packages, relayed{w.decode(), w.Hops})
	}
	return err
}

func (w wirePackage) decode() *pkg {
	p := &pkg{path: w.Path, seeds: w.Seeds}
	p.head.encoded, p.funcs.encoded = w.Head, w.Funcs
	return p
}

// A view holds the packages that are in sight of one, by path.
type view map[string]relayed

func viewOf(imports []*Facts) view {
	v := view{}
	for _, facts := range imports {
		for _, p := range facts.packages {
			if known, ok := v[p.path]; !ok || p.hops+1 < known.hops {
				v[p.path] = relayed{p.pkg, p.hops + 1}
			}
		}
	}
	return v
}

// facts returns what importers need of the view.
func (v view) facts() *Facts {
	packages := slices.SortedFunc(maps.Values(v), func(x, y relayed) int { return cmp.Compare(x.path, y.path) })
	return &Facts{slices.DeleteFunc(packages, func(p relayed) bool { return p.hops >= horizon })}
}

func (v view) hasSeeds() bool {
	for _, p := range v {
		if p.seeds {
			return true
		}
	}
	return false
}

// Outline implements flow.Program.
func (v view) Outline(path string) *summary.Outline {
	if p, ok := v[path]; ok {
		return p.outline()
	}
	return nil
}

// Func implements flow.Program.
func (v view) Func(name string) (*summary.Func, *summary.Outline) {
	path, _ := summary.Split(name)
	p, ok := v[path]
	if !ok {
		return nil, nil
	}
	funcs := p.funcsFor(name)
	i, ok := slices.BinarySearchFunc(funcs, name, func(fn *summary.Func, name string) int { return strings.Compare(fn.Name, name) })
	if !ok {
		return nil, nil
	}
	return funcs[i], p.outline()
}
