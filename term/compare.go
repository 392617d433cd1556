package term

import (
	"slices"

	"induce/circuit"
)

// AtLeast says that x >= n.
func (b *Builder) AtLeast(x *Int, n int64) Lit {
	switch {
	case n <= x.Lo:
		return circuit.True
	case n > x.Hi:
		return circuit.False
	case x.isOrdered():
		i, _ := slices.BinarySearch(x.values, n)
		return x.atLeast[i]
	}
	return b.LessEq(Constant(n), x)
}

// AtMost says that x <= n.
func (b *Builder) AtMost(x *Int, n int64) Lit {
	if n >= x.Hi {
		return circuit.True
	}
	return b.AtLeast(x, n+1).Not()
}

// Is says that x = n.
func (b *Builder) Is(x *Int, n int64) Lit {
	if x.isOrdered() {
		return b.And(b.AtLeast(x, n), b.AtMost(x, n))
	}
	return b.Equal(x, Constant(n))
}

// Less says that x < y.
func (b *Builder) Less(x, y *Int) Lit { return b.LessEq(y, x).Not() }

// LessEq says that x <= y.
func (b *Builder) LessEq(x, y *Int) Lit {
	switch {
	case x == y || x.Hi <= y.Lo:
		return circuit.True
	case x.Lo > y.Hi:
		return circuit.False
	case x.word != nil || y.word != nil:
		return b.compareWords(Atom{Left: b.ToWord(x), Right: b.ToWord(y)})
	case x.isOrdered() && y.IsConstant():
		return b.AtMost(x, y.Lo)
	case x.isOrdered() && y.isOrdered():
		holds := circuit.True
		for i, v := range x.values {
			holds = b.And(holds, b.Implies(x.atLeast[i], b.AtLeast(y, v)))
		}
		return holds
	}
	width := widthOf(min(x.Lo, y.Lo), max(x.Hi, y.Hi))
	xs, ys := b.Bits(x, width), b.Bits(y, width)
	xs[width-1], ys[width-1] = xs[width-1].Not(), ys[width-1].Not()
	return b.unsignedLessEq(xs, ys)
}

// Equal says that x = y.
func (b *Builder) Equal(x, y *Int) Lit {
	switch {
	case x == y:
		return circuit.True
	case x.Hi < y.Lo || y.Hi < x.Lo:
		return circuit.False
	case x.word != nil || y.word != nil:
		return b.compareWords(Atom{Equal: true, Left: b.ToWord(x), Right: b.ToWord(y)})
	case x.isOrdered() && y.IsConstant():
		return b.Is(x, y.Lo)
	case y.isOrdered() && x.IsConstant():
		return b.Is(y, x.Lo)
	}
	same := circuit.True
	if x.isOrdered() && y.isOrdered() {
		for _, v := range distinct(slices.Concat(x.values, y.values)) {
			same = b.And(same, b.Iff(b.AtLeast(x, v), b.AtLeast(y, v)))
		}
		return same
	}
	width := widthOf(min(x.Lo, y.Lo), max(x.Hi, y.Hi))
	xs, ys := b.Bits(x, width), b.Bits(y, width)
	for i := width - 1; i >= 0; i-- {
		same = b.And(same, b.Iff(xs[i], ys[i]))
	}
	return same
}
