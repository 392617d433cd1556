package native

import (
	"math/bits"

	"induce/tla/value"
)

func bitwise(operate func(m, n int64) int64) Operator {
	return Operator{Pure, func(_ *Call, a arguments) value.Value { return value.Box(operate(a.natural(0), a.natural(1))) }}
}

var mathOperators = map[string]Operator{
	"&":      bitwise(func(m, n int64) int64 { return m & n }),
	"|":      bitwise(func(m, n int64) int64 { return m | n }),
	"^^":     bitwise(func(m, n int64) int64 { return m ^ n }),
	"shiftR": bitwise(func(m, n int64) int64 { return m >> n }),
	// Not flips the bits up to the highest one that is set.
	"Not": {Pure, func(_ *Call, a arguments) value.Value {
		n := uint64(a.natural(0))
		return value.Int(n ^ (1<<bits.Len64(n) - 1))
	}},
	"InduceGCD": {Pure, func(_ *Call, a arguments) value.Value {
		m, n := a.integer(0), a.integer(1)
		for n != 0 {
			m, n = n, m%n
		}
		return value.Box(max(m, -m))
	}},
	"SetToSeqs": {Pure, func(_ *Call, a arguments) value.Value {
		s := a.set(0)
		return orderings(value.NewTuple(s.Elems()).Domain(), s)
	}},
	"kSubset": {Pure, func(_ *Call, a arguments) value.Value {
		k, s := a.integer(0), a.set(1)
		if k < 0 || k > int64(s.Len()) {
			return value.Empty
		}
		count := 1.0
		for i := range k {
			count *= float64(int64(s.Len())-i) / float64(i+1)
		}
		check(value.Afford(count, int(k)))
		var subsets []value.Value
		s.EachSubset(int(k), func(subset value.Value) bool {
			subsets = append(subsets, subset)
			return true
		})
		return value.SortedSet(subsets)
	}},
}
