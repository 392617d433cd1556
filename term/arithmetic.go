package term

import (
	"math/bits"
	"slices"

	"induce/circuit"
)

// mostPairs bounds the work of an operation that is done value by value.
const mostPairs = 2048

// needsWord reports whether a result between lo and hi of these operands cannot be a bit vector.
func needsWord(x, y *Int, lo, hi int64) bool {
	return x.word != nil || y.word != nil || lo == NoLower || hi == NoUpper
}

func fewPairs(x, y *Int) bool {
	return x.isOrdered() && y.isOrdered() && len(x.values)*len(y.values) <= mostPairs
}

// span rounds bounds that were computed in floating point outwards, and drops those that are too wide.
func span(lo, hi float64) (int64, int64) {
	const exact = 1 << 52
	bound := func(f float64, none int64) int64 {
		if f > -exact && f < exact {
			return int64(f)
		}
		return none
	}
	return bound(lo, NoLower), bound(hi, NoUpper)
}

func sumSpan(xLo, xHi, yLo, yHi int64) (int64, int64) {
	add := func(a, b, none int64) int64 {
		if min(a, b) < -widest || max(a, b) > widest || a+b < -widest || a+b > widest {
			return none
		}
		return a + b
	}
	return add(xLo, yLo, NoLower), add(xHi, yHi, NoUpper)
}

func productSpan(x, y *Int) (int64, int64) {
	a, b, c, d := float64(x.Lo), float64(x.Hi), float64(y.Lo), float64(y.Hi)
	return span(min(a*c, a*d, b*c, b*d), max(a*c, a*d, b*c, b*d))
}

// Add is x + y.
func (b *Builder) Add(x, y *Int) *Int {
	if x.IsConstant() {
		x, y = y, x
	}
	if y.IsConstant() && y.Lo == 0 {
		return x
	}
	lo, hi := sumSpan(x.Lo, x.Hi, y.Lo, y.Hi)
	if needsWord(x, y, lo, hi) {
		return b.operate(Plus, x, y, lo, hi)
	}
	if fewPairs(x, y) {
		var values []int64
		for _, v := range x.values {
			for _, w := range y.values {
				values = append(values, v+w)
			}
		}
		if values = distinct(values); len(values) <= max(mostOrdered, len(x.values)) {
			atLeast := make([]Lit, len(values))
			for i, sum := range values {
				for j, w := range y.values {
					atLeast[i] = b.Or(atLeast[i], b.And(y.atLeast[j], b.AtLeast(x, sum-w)))
				}
			}
			return ordered(values, atLeast)
		}
	}
	width := widthOf(lo, hi)
	return vector(b.addBits(b.Bits(x, width), b.Bits(y, width), circuit.False), lo, hi)
}

// Sum adds in a balanced tree, which keeps the partial sums small.
func (b *Builder) Sum(xs []*Int) *Int {
	switch len(xs) {
	case 0:
		return Constant(0)
	case 1:
		return xs[0]
	}
	return b.Add(b.Sum(xs[:len(xs)/2]), b.Sum(xs[len(xs)/2:]))
}

// CountTrue is the number of lits that hold.
func (b *Builder) CountTrue(lits []Lit) *Int {
	ones := make([]*Int, len(lits))
	for i, l := range lits {
		ones[i] = Ordered([]int64{0, 1}, []Lit{l})
	}
	return b.Sum(ones)
}

// Negate is -x.
func (b *Builder) Negate(x *Int) *Int {
	if x.word != nil || x.Lo < -widest || x.Hi > widest {
		return b.Multiply(x, Constant(-1))
	}
	if x.isOrdered() {
		values, atLeast := slices.Clone(x.values), make([]Lit, len(x.values))
		slices.Reverse(values)
		for i, v := range values {
			values[i], atLeast[i] = -v, b.AtMost(x, v)
		}
		return ordered(values, atLeast)
	}
	width := widthOf(-x.Hi, -x.Lo)
	return vector(b.subtractBits(make([]Lit, width), b.Bits(x, width)), -x.Hi, -x.Lo)
}

// Subtract is x - y.
func (b *Builder) Subtract(x, y *Int) *Int {
	if x == y {
		return Constant(0)
	}
	return b.Add(x, b.Negate(y))
}

// Multiply is x * y.
func (b *Builder) Multiply(x, y *Int) *Int {
	lo, hi := productSpan(x, y)
	switch {
	case needsWord(x, y, lo, hi):
		return b.operate(Times, x, y, lo, hi)
	case fewPairs(x, y) && (x.IsConstant() || y.IsConstant() || hi-lo < mostOrdered):
		return b.pairwise(x, y, func(v, w int64) int64 { return v * w })
	}
	width := widthOf(lo, hi)
	return vector(b.multiplyBits(b.Bits(x, width), b.Bits(y, width)), lo, hi)
}

// Divide gives the quotient, rounded down, and the remainder. They mean nothing unless y is positive.
func (b *Builder) Divide(x, y *Int) (quotient, remainder *Int) {
	lo, hi, most := min(x.Lo, 0), max(x.Hi, 0), max(y.Hi, 1)-1
	if y.Hi == NoUpper {
		most = NoUpper
	}
	if x.Lo >= 0 {
		most = min(most, x.Hi)
	}
	switch {
	case needsWord(x, y, lo, hi):
		return b.operate(Quotient, x, y, lo, hi), b.operate(Remainder, x, y, 0, most)
	case fewPairs(x, y):
		modulo := func(v, w int64) int64 {
			if r := v % max(w, 1); r < 0 {
				return r + w
			}
			return v % max(w, 1)
		}
		floor := func(v, w int64) int64 {
			if v%max(w, 1) < 0 {
				return v/w - 1
			}
			return v / max(w, 1)
		}
		return b.pairwise(x, y, floor), b.pairwise(x, y, modulo)
	}
	width := max(widthOf(x.Lo, x.Hi), widthOf(y.Lo, y.Hi)) + 1
	xs := b.Bits(x, width)
	if y.IsConstant() && y.Lo > 0 && bits.OnesCount64(uint64(y.Lo)) == 1 {
		shift := bits.TrailingZeros64(uint64(y.Lo))
		return vector(xs[shift:], lo>>shift, hi>>shift), Unsigned(xs[:shift])
	}
	q, r := b.divideBits(xs, b.Bits(y, width))
	return vector(q, lo, hi), vector(r, 0, most)
}

func (b *Builder) pairwise(x, y *Int, f func(v, w int64) int64) *Int {
	var cases []Case
	rights := b.Cases(y)
	for _, v := range b.Cases(x) {
		for _, w := range rights {
			cases = append(cases, Case{f(v.Value, w.Value), b.And(v.When, w.When)})
		}
	}
	return b.FromCases(cases)
}
