// Package term builds the word-level terms that a spec is encoded in.
//
// A truth value is a literal of an and-inverter graph. An integer with few values is order encoded,
// one with many is a two's complement bit vector, and one without bounds is a Word. A comparison of
// words is an Atom: an input of the graph with a meaning on the side. SMT-LIB states that meaning;
// a SAT engine leaves the input free, which only adds behaviours.
package term

import (
	"math"
	"slices"

	"induce/circuit"
)

// Lit is a truth value.
type Lit = circuit.Lit

// The bounds of an integer that has none.
const (
	NoLower = math.MinInt64
	NoUpper = math.MaxInt64
)

const (
	// mostOrdered is the number of values past which a result becomes a bit vector.
	mostOrdered = 96
	// widest keeps the bounds of a bit vector clear of int64's own.
	widest = 1 << 61
)

// Builder makes terms in one graph.
type Builder struct {
	*circuit.Graph
	words    map[Word]*Word
	compared map[Atom]Lit
	atoms    map[int]Atom
}

// NewBuilder returns a builder with an empty graph.
func NewBuilder() *Builder {
	return &Builder{Graph: circuit.NewGraph(), words: map[Word]*Word{}, compared: map[Atom]Lit{}, atoms: map[int]Atom{}}
}

// Int is an immutable integer term between Lo and Hi, in exactly one of three forms.
type Int struct {
	Lo, Hi int64

	values  []int64 // rising
	atLeast []Lit   // atLeast[i] says that the integer is values[i] or more

	bits []Lit // least significant first, the sign last

	word *Word
}

// Case is a value that an integer has when a literal is true.
type Case struct {
	Value int64
	When  Lit
}

// Constant is the term for n.
func Constant(n int64) *Int {
	return &Int{Lo: n, Hi: n, values: []int64{n}, atLeast: []Lit{circuit.True}}
}

// Ordered is the integer that is values[i+1] or more when steps[i] is true. Each step must imply the one before.
func Ordered(values []int64, steps []Lit) *Int {
	return ordered(values, append([]Lit{circuit.True}, steps...))
}

// ordered drops the values that cannot be taken.
func ordered(values []int64, atLeast []Lit) *Int {
	x := &Int{values: make([]int64, 0, len(values)), atLeast: make([]Lit, 0, len(values))}
	for i, v := range values {
		above := circuit.False
		if i+1 < len(values) {
			above = atLeast[i+1]
		}
		if atLeast[i] != above {
			x.values, x.atLeast = append(x.values, v), append(x.atLeast, atLeast[i])
		}
	}
	x.Lo, x.Hi = x.values[0], x.values[len(x.values)-1]
	return x
}

// IsConstant reports whether x has one value, Lo.
func (x *Int) IsConstant() bool { return x.Lo == x.Hi }

// Word is nil unless x is beyond the reach of the graph.
func (x *Int) Word() *Word { return x.word }

func (x *Int) isOrdered() bool { return x.values != nil }

// Count is the number of values that x may have.
func (x *Int) Count() float64 {
	switch {
	case x.isOrdered():
		return float64(len(x.values))
	case x.Lo == NoLower || x.Hi == NoUpper:
		return math.Inf(1)
	}
	return float64(x.Hi) - float64(x.Lo) + 1
}

// Cases lists the values of x, whose Count must be small, in rising order.
func (b *Builder) Cases(x *Int) []Case {
	cases := make([]Case, int(x.Count()))
	for i := range cases {
		n := x.Lo + int64(i)
		if x.isOrdered() {
			n = x.values[i]
		}
		cases[i] = Case{n, b.Is(x, n)}
	}
	return cases
}

// FromCases is the integer that has a case's value when it holds. The cases must exclude each other.
func (b *Builder) FromCases(cases []Case) *Int {
	values := make([]int64, len(cases))
	for i, c := range cases {
		values[i] = c.Value
	}
	values = distinct(values)
	atLeast := make([]Lit, len(values))
	for _, c := range cases {
		i, _ := slices.BinarySearch(values, c.Value)
		atLeast[i] = b.Or(atLeast[i], c.When)
	}
	for i := len(values) - 2; i > 0; i-- {
		atLeast[i] = b.Or(atLeast[i], atLeast[i+1])
	}
	atLeast[0] = circuit.True
	return ordered(values, atLeast)
}

func distinct(values []int64) []int64 {
	slices.Sort(values)
	return slices.Compact(values)
}

// Choose is x when c holds, and y otherwise.
func (b *Builder) Choose(c Lit, x, y *Int) *Int {
	switch {
	case c == circuit.True || x == y:
		return x
	case c == circuit.False:
		return y
	}
	lo, hi := min(x.Lo, y.Lo), max(x.Hi, y.Hi)
	if x.word != nil || y.word != nil {
		return b.chooseWord(c, b.ToWord(x), b.ToWord(y)).term()
	}
	if x.isOrdered() && y.isOrdered() {
		values := distinct(slices.Concat(x.values, y.values))
		if len(values) <= max(mostOrdered, len(x.values), len(y.values)) {
			atLeast := make([]Lit, len(values))
			for i, v := range values {
				atLeast[i] = b.Ite(c, b.AtLeast(x, v), b.AtLeast(y, v))
			}
			return ordered(values, atLeast)
		}
	}
	width := widthOf(lo, hi)
	return vector(b.mux(c, b.Bits(x, width), b.Bits(y, width)), lo, hi)
}

// Value is what x, which must be no Word, comes to when holds gives the literals their values.
func (x *Int) Value(holds func(Lit) bool) (n int64) {
	for i, l := range x.atLeast {
		if holds(l) {
			n = x.values[i]
		}
	}
	for i, bit := range x.bits {
		if holds(bit) && i == len(x.bits)-1 {
			n -= 1 << i
		} else if holds(bit) {
			n += 1 << i
		}
	}
	return n
}
