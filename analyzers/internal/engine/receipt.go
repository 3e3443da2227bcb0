package engine

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"sync"
)

// A Receipt lets a later run skip the check of a package whose own code and whose imports' types are unchanged.
// It holds what the check read of other packages' facts, and what it added to them.
type Receipt struct {
	Read  []reading // of each package in sight, by path
	Sight digest    // of the paths and those parts

	Own     *wirePackage // nil if the package has no facts
	Digests digests
}

// A reading is what a check has read of one package.
type reading struct {
	Parts uint8    // a set
	Funcs []uint64 // the [nameKey] of each that it looked for, sorted
}

// A part is a side of a package's facts that can change without the others, as each function can.
type part uint8

const (
	outlinePart part = iota // without file names
	placesPart              // the file names, lines and columns
	verdictPart             // its ignore comments, and the faults that it has reported
	parts
)

// A standIn takes a package's place in one check, and notes the parts that are read.
type standIn struct {
	real *pkg

	mu       sync.Mutex
	parts    uint8
	followed map[string]bool
}

func (s *standIn) reading(p part) *pkg {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.parts |= 1 << p
	return s.real
}

func (s *standIn) following(name string) *pkg {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.followed == nil {
		s.followed = map[string]bool{}
	}
	s.followed[name] = true
	return s.real
}

func (s *standIn) has(p part) bool { return s.parts&(1<<p) != 0 }

func (s *standIn) outcome() reading {
	r := reading{Parts: s.parts}
	for name := range s.followed {
		r.Funcs = append(r.Funcs, nameKey(name))
	}
	slices.Sort(r.Funcs)
	return r
}

// A Watch follows one check.
type Watch struct {
	view     view
	standIns map[string]*standIn
	explains bool // its reasons may give a line without its file
}

// StartWatch replaces the unit's imports with stand-ins. Each must have come from a Watch or a Receipt.
func StartWatch(u *Unit) *Watch {
	w := &Watch{view: viewOf(u.Imports), standIns: map[string]*standIn{}, explains: u.Why}
	all := new(Facts)
	for path, real := range w.view {
		s := &standIn{real: real.pkg}
		p := &pkg{path: path, seeds: real.seeds, standIn: s}
		p.head.fetch = func() head { return s.reading(verdictPart).head.get() }
		w.standIns[path], all.packages = s, append(all.packages, relayed{p, real.hops - 1})
	}
	u.Imports = []*Facts{all}
	return w
}

// Finish takes the facts that the check gave, and an encoding of all else that is kept of it, in which strings
// stand as they are. It returns the facts to give the importers, even with an error.
func (w *Watch) Finish(facts *Facts, kept []byte) (_ *Facts, _ *Receipt, err error) {
	var own *pkg
	r, kept := new(Receipt), slices.Clip(kept)
	if facts != nil {
		own = facts.packages[slices.IndexFunc(facts.packages, func(p relayed) bool { return p.hops == 0 })].pkg
		own.digests = digestsOf(own.head.get(), own.funcs.get())
		r.Own, r.Digests = &wirePackage{Path: own.path, Seeds: own.seeds}, own.digests

		var headErr error
		r.Own.Head, headErr = encode(own.head.value)
		r.Own.Funcs, err = encode(own.funcs.value)
		err = errors.Join(headErr, err)
		kept = fmt.Append(kept, own.head.value.Reported)
	}
	for _, s := range w.standIns {
		if s.has(verdictPart) { // a fault may have gone unreported because of its place
			kept = fmt.Append(kept, s.real.head.get().Reported)
		}
	}
	for _, path := range slices.Sorted(maps.Keys(w.view)) {
		s := w.standIns[path]
		// Positions come only from functions, and their lines matter only if the outcome names the file.
		isNamed := func(file string) bool { return bytes.Contains(kept, []byte(filepath.Base(file))) }
		if len(s.followed) > 0 && (w.explains || slices.ContainsFunc(s.real.outline().Files, isNamed)) {
			s.reading(placesPart)
		}
		r.Read = append(r.Read, s.outcome())
	}
	r.Sight = w.view.digest(r.Read)
	return w.view.factsWith(own), r, err
}

// Redeem returns the facts that the check would give now, if it would read the same as it did.
func (r *Receipt) Redeem(imports []*Facts) (_ *Facts, ok bool) {
	v := viewOf(imports)
	if len(v) != len(r.Read) || v.digest(r.Read) != r.Sight {
		return nil, false
	}
	if r.Own == nil {
		return nil, true
	}
	own := r.Own.decode()
	own.digests = r.Digests
	return v.factsWith(own), true
}

func (v view) factsWith(own *pkg) *Facts {
	if own == nil {
		return nil
	}
	v[own.path] = relayed{pkg: own}
	return v.facts()
}

func (v view) digest(read []reading) digest {
	var text []byte
	for i, path := range slices.Sorted(maps.Keys(v)) {
		p := v[path]
		text = fmt.Appendln(text, path, p.seeds, read[i].Parts)
		for part := range parts {
			if read[i].Parts&(1<<part) != 0 {
				text = append(text, p.digests.Parts[part][:]...)
			}
		}
		for _, key := range read[i].Funcs {
			text = append(text, p.digests.ofFunc(key)...)
		}
	}
	return sha256.Sum256(text)
}
