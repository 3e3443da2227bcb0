package engine

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"reflect"
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

type (
	digest  = [sha256.Size]byte
	digests [parts]digest
)

func digestsOf(h head, funcs []*summary.Func) (d digests) {
	var f flattener
	outline := *h.Outline
	outline.Files = nil
	d[outlinePart] = f.sum(outline)

	f.add(reflect.ValueOf(funcs))
	d[funcsPart] = f.sum(ranked(f.positions))
	d[placesPart] = f.sum(h.Outline.Files, f.positions)

	h.Outline = nil
	if len(h.Ignores) > 0 {
		d[verdictPart] = f.sum(h, d[placesPart]) // code may move under a comment that stays
	} else {
		d[verdictPart] = f.sum(h)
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
