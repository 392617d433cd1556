package term

import (
	"math/bits"
	"slices"

	"induce/circuit"
)

// widthOf is the number of two's complement bits that hold lo..hi.
func widthOf(lo, hi int64) int {
	magnitude := func(n int64) int { return bits.Len64(uint64(n ^ n>>63)) }
	return max(magnitude(lo), magnitude(hi)) + 1
}

// Signed is the integer with these two's complement bits, least significant first.
func Signed(bits []Lit) *Int {
	half := int64(1) << (len(bits) - 1)
	return vector(bits, -half, half-1)
}

// Unsigned is the natural number with these bits, least significant first.
func Unsigned(bits []Lit) *Int {
	return vector(append(slices.Clip(bits), circuit.False), 0, int64(1)<<len(bits)-1)
}

func vector(bits []Lit, lo, hi int64) *Int {
	if lo == hi {
		return Constant(lo)
	}
	bits = resize(bits, widthOf(lo, hi))
	if lo >= 0 {
		bits[len(bits)-1] = circuit.False
	}
	return &Int{Lo: lo, Hi: hi, bits: bits}
}

func resize(bits []Lit, width int) []Lit {
	out := make([]Lit, width)
	for i := range out {
		out[i] = bits[min(i, len(bits)-1)]
	}
	return out
}

// Bits gives the low bits of x in two's complement.
func (b *Builder) Bits(x *Int, width int) []Lit {
	if x.bits != nil {
		return resize(x.bits, width)
	}
	out := make([]Lit, width)
	for _, c := range b.Cases(x) {
		for i := range out {
			if c.Value>>i&1 == 1 {
				out[i] = b.Or(out[i], c.When)
			}
		}
	}
	return out
}

func (b *Builder) mux(c Lit, xs, ys []Lit) []Lit {
	out := make([]Lit, len(xs))
	for i := range out {
		out[i] = b.Ite(c, xs[i], ys[i])
	}
	return out
}

func flip(xs []Lit, when Lit, g *circuit.Graph) []Lit {
	out := make([]Lit, len(xs))
	for i, x := range xs {
		out[i] = g.Xor(when, x)
	}
	return out
}

func (b *Builder) addBits(xs, ys []Lit, carry Lit) []Lit {
	out := make([]Lit, len(xs))
	for i := range out {
		differ := b.Xor(xs[i], ys[i])
		out[i] = b.Xor(differ, carry)
		carry = b.Or(b.And(xs[i], ys[i]), b.And(differ, carry))
	}
	return out
}

func (b *Builder) subtractBits(xs, ys []Lit) []Lit {
	return b.addBits(xs, flip(ys, circuit.True, b.Graph), circuit.True)
}

func (b *Builder) multiplyBits(xs, ys []Lit) []Lit {
	sum := make([]Lit, len(xs))
	for shift, y := range ys {
		row := make([]Lit, len(xs))
		for i := shift; i < len(row); i++ {
			row[i] = b.And(y, xs[i-shift])
		}
		sum = b.addBits(sum, row, circuit.False)
	}
	return sum
}

func (b *Builder) unsignedLessEq(xs, ys []Lit) Lit {
	holds := circuit.True
	for i := range xs {
		holds = b.Or(b.And(xs[i].Not(), ys[i]), b.And(b.Implies(xs[i], ys[i]), holds))
	}
	return holds
}

// divideBits rounds down, for a positive divisor. A negative x is divided as its complement -x-1.
func (b *Builder) divideBits(xs, ys []Lit) (quotient, remainder []Lit) {
	width := len(xs)
	negative := xs[width-1]
	xs = flip(xs, negative, b.Graph)
	quotient, remainder = make([]Lit, width), make([]Lit, width)
	for i := width - 1; i >= 0; i-- {
		remainder = append([]Lit{xs[i]}, remainder[:width-1]...)
		quotient[i] = b.unsignedLessEq(ys, remainder)
		remainder = b.mux(quotient[i], b.subtractBits(remainder, ys), remainder)
	}
	mirrored := b.addBits(ys, flip(remainder, circuit.True, b.Graph), circuit.False)
	return flip(quotient, negative, b.Graph), b.mux(negative, mirrored, remainder)
}
