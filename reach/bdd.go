package reach

import (
	"math"

	"induce/internal/memory"
)

// bdd is a Boolean function as a binary decision diagram: twice a node's index, plus one if negated.
// Such diagrams hold relations and predicates; sets of states have diagrams of their own.
type bdd uint32

const (
	never  bdd = 0
	always bdd = 1
	// hard stands for a function that was too large to build.
	hard bdd = math.MaxUint32 - 1

	bottom = math.MaxInt32
)

func (f bdd) isHard() bool { return f >= hard }

// decision is a node. Its low branch is never negated.
type decision struct {
	v         int32
	low, high bdd
}

type functions struct {
	meter     *meter
	decisions []decision
	unique    []uint32
	ands      memo
	// and gives hard once the meter reaches deadline.
	deadline int64
}

func newFunctions(m *meter) *functions {
	return &functions{meter: m, decisions: []decision{{v: bottom}}, unique: make([]uint32, 256), ands: memo{meter: m}, deadline: math.MaxInt64}
}

func (b *functions) top(f bdd) int32 { return b.decisions[f>>1].v }

// split returns f for both values of v, which is not below f's first variable.
func (b *functions) split(f bdd, v int32) (low, high bdd) {
	if d := b.decisions[f>>1]; d.v == v {
		return d.low ^ f&1, d.high ^ f&1
	}
	return f, f
}

func (b *functions) slot(d decision) *uint32 {
	mask := uint64(len(b.unique) - 1)
	for at := mix(uint32(d.low)+uint32(d.v)*0x85ebca6b, uint32(d.high)) >> 32 * (mask + 1) >> 32; ; at = (at + 1) & mask {
		if slot := &b.unique[at]; *slot == 0 || b.decisions[*slot] == d {
			return slot
		}
	}
}

func (b *functions) decide(v int32, low, high bdd) bdd {
	if low == high {
		return low
	}
	negated := low & 1
	d := decision{v, low ^ negated, high ^ negated}
	slot := b.slot(d)
	if *slot == 0 {
		*slot, b.decisions = uint32(len(b.decisions)), append(b.decisions, d)
		if 2*len(b.decisions) > len(b.unique) {
			b.unique = memory.Table[uint32](2 * len(b.unique))
			for i, d := range b.decisions[1:] {
				*b.slot(d) = uint32(i + 1)
			}
		}
	}
	return bdd(2**slot) ^ negated
}

func (b *functions) and(f, g bdd) bdd {
	if f > g {
		f, g = g, f
	}
	switch {
	case f == never:
		return never
	case g.isHard():
		return hard
	case f == g^1:
		return never
	case f == always || f == g:
		return g
	}
	if r, ok := b.ands.get(uint32(f), uint32(g)); ok {
		return bdd(r)
	}
	if b.meter.steps >= b.deadline {
		return hard
	}
	v := min(b.top(f), b.top(g))
	f0, f1 := b.split(f, v)
	g0, g1 := b.split(g, v)
	low := b.and(f0, g0)
	if low.isHard() {
		return hard
	}
	high := b.and(f1, g1)
	if high.isHard() {
		return hard
	}
	r := b.decide(v, low, high)
	b.ands.put(uint32(f), uint32(g), uint32(r))
	return r
}

func (b *functions) or(f, g bdd) bdd { return b.and(f^1, g^1) ^ 1 }

// tryAnd gives hard if the conjunction takes more than that many steps.
func (b *functions) tryAnd(f, g bdd, budget int64) bdd {
	b.deadline = b.meter.steps + budget
	r := b.and(f, g)
	b.deadline = math.MaxInt64
	return r
}
