package query

import (
	"slices"

	"github.com/poolvet/poolvet/analyzers/internal/flow"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

// A Block is a block in one call of its function.
type Block struct {
	Frame *flow.Frame
	Index int32
}

func (b Block) info() *summary.Block { return &b.Frame.Blocks[b.Index] }

// place returns where the block's last recorded operation is written, or else the test that leads to it.
func (b Block) place() flow.Place {
	place := flow.Place{Outline: b.Frame.Outline, Pos: b.info().Pos}
	for i := b.info().End - 1; i >= b.info().Start && place.Pos.Line == 0; i-- {
		place.Pos = b.Frame.Instrs[i].Pos
	}
	switch idom := b.info().Idom; {
	case place.Pos.Line > 0:
	case idom >= 0:
		return Block{b.Frame, idom}.place()
	default:
		place.Pos = b.Frame.Pos
	}
	return place
}

// A Region is the code that can follow a site, up to the next time that the site is reached.
type Region struct {
	blocks []Block
	has    map[Block]bool
	exits  map[*flow.Frame][]flow.Exit
	again  bool // it leads back to the site
	whole  bool // the paths were on record
}

// RegionOf returns the region that a walk covers.
func RegionOf(walk flow.Walk) *Region {
	r := &Region{exits: map[*flow.Frame][]flow.Exit{}, has: map[Block]bool{}}
	climbs := walk.Exit
	walk.Again = func() bool { r.again = true; return false }
	walk.Exit = func(x flow.Exit) bool {
		r.exits[x.Frame] = append(r.exits[x.Frame], x)
		return climbs == nil || climbs(x)
	}
	walk.Block = func(f *flow.Frame, b int32) bool {
		if block := (Block{f, b}); !r.has[block] {
			r.has[block], r.blocks = true, append(r.blocks, block)
		}
		return true
	}
	r.whole = walk.Run()
	return r
}

// Has reports whether the block lies in the region.
func (r *Region) Has(b Block) bool { return r.has[b] }

// Without returns the blocks of the region that are not in the other.
func (r *Region) Without(other *Region) []Block {
	return slices.DeleteFunc(slices.Clone(r.blocks), other.Has)
}

// Returns lists the returns from the frame that can follow the site.
func Returns(from flow.Site, f *flow.Frame) []flow.Exit {
	return RegionOf(flow.Walk{From: from, Within: f}).exits[f]
}

// ErrorOf returns the error that a return gives. It is unknown if there is none.
func ErrorOf(x flow.Exit) flow.Value {
	if i := summary.ErrorResult(x.Frame.Results); i >= 0 && i < len(x.Results) {
		return x.Results[i]
	}
	return flow.Value{}
}

// Succeeds reports whether the return certainly gives a nil error.
func Succeeds(x flow.Exit) bool { return ErrorOf(x).IsZero() }

// ErrorRegister returns the register that takes a call's error, or 0 if it returns none.
func ErrorRegister(call flow.Site) summary.Reg {
	in := call.Instr()
	if i := summary.ErrorResult(in.Results); i >= 0 {
		return in.Dst + summary.Reg(i)
	}
	return 0
}

// CanFail reports whether the call returns an error that is not always nil.
func CanFail(call flow.Site) bool {
	err := ErrorRegister(call)
	return err != 0 && !call.Frame.Value(err).IsZero()
}

// Failed returns the facts that hold when the call returns an error.
func Failed(call flow.Site) flow.Facts { return flow.Facts{{Reg: ErrorRegister(call)}} }
