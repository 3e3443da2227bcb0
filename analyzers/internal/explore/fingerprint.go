package explore

import (
	"cmp"
	"math/bits"
	"slices"
)

// A fingerprinter hashes states so that those which differ only in dead values,
// in the order of their goroutines or in the numbers of their objects are equal.
type fingerprinter struct {
	sum     uint64
	numbers []int32 // by object, from 1 in the order in which they are met
	met     []int32
	order   []ranked
}

type ranked struct {
	rank uint64
	*goroutine
}

func (p *fingerprinter) add(x uint64) {
	hi, lo := bits.Mul64(p.sum^x^0x9e3779b97f4a7c15, 0xd6e8feb86659fd93)
	p.sum = hi ^ lo
}

func flags(set ...bool) (x uint64) {
	for _, on := range set {
		if x <<= 1; on {
			x++
		}
	}
	return x
}

func (p *fingerprinter) of(s *state) uint64 {
	p.order = p.order[:0]
	for _, g := range s.goroutines {
		p.sum = 0
		p.addControl(g)
		g.eachLive(p.addScalar)
		p.order = append(p.order, ranked{p.sum, g})
	}
	slices.SortStableFunc(p.order, func(x, y ranked) int { return cmp.Compare(x.rank, y.rank) })

	p.numbers = append(p.numbers[:0], make([]int32, len(s.heap))...)
	p.sum, p.met = 0, p.met[:0]
	p.addIdentity(world)
	for _, g := range p.order {
		p.add(g.rank)
		g.eachLive(p.addIdentity)
		for _, held := range g.locks {
			p.addValue(held.mutex)
		}
	}
	for i := 0; i < len(p.met); i++ {
		o := s.heap[p.met[i]]
		p.add(flags(o.escaped, o.touched, o.closed)<<56 | uint64(o.kind)<<48 | uint64(uint16(o.count))<<32 | uint64(o.running)<<16 | uint64(len(o.items)))
		if o.kind == closure || o.kind == channel {
			p.add(o.made.code.id<<32 | uint64(o.made.in.Dst))
		}
		for _, key := range o.keys {
			p.add(uint64(key))
		}
		o.eachHeld(p.addValue)
	}
	return p.sum
}

func (p *fingerprinter) addControl(g *goroutine) {
	p.add(flags(g.id == 0, g.parked, g.queued))
	for f := g.top; f != nil; f = f.caller {
		p.add(uint64(f.pc)<<40 | uint64(f.block)<<20 | uint64(f.repeats)<<12 | uint64(len(f.pending))<<1 | flags(f.unwinding))
		for _, c := range f.pending {
			p.add(uint64(c.in.Pos.Line))
		}
		if f.code != nil {
			p.add(f.code.id)
			for l := f.code.Blocks[f.block].Loop; l >= 0; l = f.code.Loops[l].Parent {
				p.add(uint64(f.turns(l)))
			}
		}
	}
}

func (p *fingerprinter) addValue(v value) {
	p.addScalar(v)
	p.addIdentity(v)
}

func (p *fingerprinter) addScalar(v value) {
	switch v.kind {
	case integer:
		p.add(uint64(v.kind)<<60 | uint64(uint32(v.n)))
	case failure: // which error it is rarely matters, and would multiply the states
		p.add(uint64(v.kind) << 60)
	default:
		p.add(uint64(v.kind)<<60 | uint64(v.sym))
	}
}

func (p *fingerprinter) addIdentity(v value) {
	if !v.isObject() {
		return
	}
	if p.numbers[v.n] == 0 {
		p.met = append(p.met, v.n)
		p.numbers[v.n] = int32(len(p.met))
	}
	p.add(uint64(p.numbers[v.n]))
}
