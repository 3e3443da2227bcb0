package engine

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

type digest = [sha256.Size]byte

// digests stand for a package's facts.
type digests struct {
	Parts [parts]digest
	Names []uint64 // the [nameKey] of each function, sorted
	Funcs []byte   // their digests, which have the order of a function's positions but no lines
}

func nameKey(name string) uint64 {
	sum := sha256.Sum256([]byte(name))
	return binary.BigEndian.Uint64(sum[:])
}

// ofFunc returns zeros if there is no such function.
func (d *digests) ofFunc(key uint64) []byte {
	i, found := slices.BinarySearch(d.Names, key)
	if !found {
		return make([]byte, sha256.Size)
	}
	return d.Funcs[i*sha256.Size:][:sha256.Size]
}

func digestsOf(h head, funcs []*summary.Func) (d digests) {
	var f flattener
	byName := map[uint64]digest{}
	for _, fn := range funcs {
		first, key := len(f.positions), nameKey(fn.Name)
		f.add(reflect.ValueOf(fn))
		byName[key] = f.sum(ranked(f.positions[first:]), byName[key]) // two functions may share a key
	}
	d.Names = slices.Sorted(maps.Keys(byName))
	for _, key := range d.Names {
		sum := byName[key]
		d.Funcs = append(d.Funcs, sum[:]...)
	}

	outline := *h.Outline
	outline.Files = nil
	d.Parts[outlinePart] = f.sum(outline)
	d.Parts[placesPart] = f.sum(h.Outline.Files, d.Names, f.positions)

	h.Outline = nil
	if len(h.Ignores) > 0 {
		d.Parts[verdictPart] = f.sum(h, d.Parts[placesPart]) // code may move under a comment that stays
	} else {
		d.Parts[verdictPart] = f.sum(h)
	}
	return d
}

// A position is the file, line and column of a [summary.Pos].
type position [3]int32

// ranked numbers each file's lines, and each line's columns, from 1 without gaps. That
// keeps which positions are equal and which comes first, and survives an inserted line.
func ranked(positions []position) []position {
	order := make([]int, len(positions))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(i, j int) int {
		p, q := positions[i], positions[j]
		return cmp.Or(cmp.Compare(p[0], q[0]), cmp.Compare(p[1], q[1]), cmp.Compare(p[2], q[2]))
	})
	ranks := make([]position, len(positions))
	var last, rank position
	for _, i := range order {
		switch p := positions[i]; {
		case p[1] == 0:
			continue // no place
		case p[0] != last[0]:
			last, rank = p, position{p[0], 1, 1}
		case p[1] != last[1]:
			last, rank = p, position{p[0], rank[1] + 1, 1}
		case p[2] != last[2]:
			last, rank[2] = p, rank[2]+1
		}
		ranks[i] = rank
	}
	return ranks
}

// A flattener spells out values, and sets their positions aside. It goes by reflection so that no
// field that is added to a summary can be missed. Gob would not do: its bytes differ between processes.
type flattener struct {
	text      []byte
	positions []position
}

// sum returns the digest of what has been added since the last one, and of the values.
func (f *flattener) sum(values ...any) digest {
	for _, v := range values {
		f.add(reflect.ValueOf(v))
	}
	d := sha256.Sum256(f.text)
	f.text = f.text[:0]
	return d
}

var posType = reflect.TypeFor[summary.Pos]()

func (f *flattener) add(v reflect.Value) {
	switch kind := v.Kind(); {
	case v.CanInt():
		f.number(v.Int())
	case v.CanUint():
		f.number(int64(v.Uint()))
	case kind == reflect.Bool:
		f.flag(v.Bool())
	case kind == reflect.String:
		f.number(int64(v.Len()))
		f.text = append(f.text, v.String()...)
	case kind == reflect.Slice || kind == reflect.Array:
		f.number(int64(v.Len()))
		for i := range v.Len() {
			f.add(v.Index(i))
		}
	case kind == reflect.Pointer:
		if f.flag(v.IsNil()); !v.IsNil() {
			f.add(v.Elem())
		}
	case kind == reflect.Struct && v.Type() == posType:
		p, _ := reflect.TypeAssert[summary.Pos](v)
		f.positions = append(f.positions, position{p.File, p.Line, p.Column})
	case kind == reflect.Struct:
		for i := range v.NumField() {
			if field := v.Field(i); field.CanInterface() { // the others are not part of the facts
				f.add(field)
			}
		}
	default:
		panic(fmt.Sprintf("facts cannot hold a %s", v.Type()))
	}
}

func (f *flattener) number(n int64) { f.text = binary.AppendVarint(f.text, n) }

func (f *flattener) flag(set bool) {
	if set {
		f.number(1)
	} else {
		f.number(0)
	}
}
