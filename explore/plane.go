package explore

import (
	"iter"
	"math/bits"
)

// lanes is the number of states that a circuit is evaluated on at once.
const lanes = 512

// plane holds one signal for each lane. It is the size of a cache line.
type plane [lanes / 64]uint64

// firstLanes has the first n lanes set.
func firstLanes(n int) (p plane) {
	for i := range p {
		if n >= 64*(i+1) {
			p[i] = ^uint64(0)
		} else if n > 64*i {
			p[i] = 1<<(n-64*i) - 1
		}
	}
	return p
}

func (p *plane) flip(mask *plane) {
	for i := range p {
		p[i] ^= mask[i]
	}
}

func (p *plane) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, word := range p {
			for ; word != 0; word &= word - 1 {
				if !yield(64*i + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

// operand names a register, or with its low bit set that register's negation. Register 0 is false.
type operand uint32

// op sets a register to the conjunction of two operands.
type op struct{ to, a, b operand }

type registers []plane

// and sets to to the lanes of mask where x holds, and reports whether there are any.
func (r registers) and(to, mask *plane, x operand) bool {
	p, flip, some := &r[x>>1], -uint64(x&1), uint64(0)
	for i := range to {
		to[i] = mask[i] & (p[i] ^ flip)
		some |= to[i]
	}
	return some != 0
}

// load spreads the given words of some rows over 64 registers each, from first on.
func (r registers) load(first int, rows []uint64, width int, words []int) {
	for _, word := range words {
		square := (*[64]plane)(r[first+64*word:])
		if len(rows) < lanes*width {
			clear(square[:])
		}
		for lane, at := uint(0), word; at < len(rows); lane, at = lane+1, at+width {
			square[lane%64][lane/64%8] = rows[at]
		}
		transpose(square)
	}
}

func runPortable(r registers, ops []op) {
	for _, o := range ops {
		to, a, b := &r[o.to>>1], &r[o.a>>1], &r[o.b>>1]
		x, y := -uint64(o.a&1), -uint64(o.b&1)
		to[0], to[1] = (a[0]^x)&(b[0]^y), (a[1]^x)&(b[1]^y)
		to[2], to[3] = (a[2]^x)&(b[2]^y), (a[3]^x)&(b[3]^y)
		to[4], to[5] = (a[4]^x)&(b[4]^y), (a[5]^x)&(b[5]^y)
		to[6], to[7] = (a[6]^x)&(b[6]^y), (a[7]^x)&(b[7]^y)
	}
}

// transpose flips eight 64-by-64 bit matrices, one in each column, by swapping ever smaller quadrants.
func transpose(square *[64]plane) {
	mask := uint64(1<<32 - 1)
	for size := 32; size > 0; size /= 2 {
		swapQuadrants(square, size, mask)
		mask ^= mask << (size / 2)
	}
}

func swapQuadrantsPortable(square *[64]plane, size int, mask uint64) {
	for row := 0; row < 64; row = (row + size + 1) &^ size {
		a, b := &square[row], &square[row+size]
		for i := range a {
			t := (a[i]>>(size&63) ^ b[i]) & mask
			a[i] ^= t << (size & 63)
			b[i] ^= t
		}
	}
}
