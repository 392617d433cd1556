package value

import (
	"fmt"
	"math"
	"math/rand/v2"
)

// Range is Low..High, where that is long. It is never empty.
type Range struct{ Low, High int64 }

const shortRange = 256

var seqDomains = func() (domains [shortRange]*Set) {
	for n := range domains {
		domains[n] = SortedSet(boxedInts[1-lowestBoxed:][:n:n])
	}
	return domains
}()

// NewRange is low..high: a *Set when it is short, or else a Range.
func NewRange(low, high int64) Value {
	switch {
	case high < low:
		return Empty
	case uint64(high-low) < shortRange:
		return listRange(low, int(high-low)+1)
	}
	return Range{low, high}
}

func listRange(low int64, n int) *Set {
	if low == 1 && n < shortRange {
		return seqDomains[n]
	}
	if low >= lowestBoxed && low < boxedCount+lowestBoxed-int64(n) {
		return SortedSet(boxedInts[low-lowestBoxed:][:n:n])
	}
	s := blankSet(n)
	for i := range s.elems {
		s.elems[i] = Box(low + int64(i))
	}
	return s
}

// Kind is SetKind.
func (Range) Kind() Kind { return SetKind }

func (r Range) String() string { return fmt.Sprintf("%d..%d", r.Low, r.High) }

// Force lists the range.
func (r Range) Force() (Value, error) {
	if err := checkSize(r, MaxElements); err != nil {
		return nil, err
	}
	return listRange(r.Low, int(r.High-r.Low)+1), nil
}

// Contains is TLA+'s "\in".
func (r Range) Contains(v Value) (bool, error) {
	if n, ok := v.(Int); ok {
		return r.Low <= int64(n) && int64(n) <= r.High, nil
	}
	return outsider(v, r)
}

func (r Range) extent() extent { return extent{float64(uint64(r.High-r.Low)) + 1, true} }

func (r Range) each(visit func(Value) bool) error {
	for n := r.Low; visit(Box(n)) && n < r.High; {
		n++
	}
	return nil
}

func (r Range) sample(random *rand.Rand) (Value, error) {
	return Box(r.Low + int64(random.Uint64N(max(uint64(r.High-r.Low), uint64(r.High-r.Low)+1)))), nil
}

// Universe is one of the built-in infinite sets.
type Universe uint8

// The built-in infinite sets. Anything is the TLC module's Any.
const (
	Naturals Universe = iota
	Integers
	Strings
	Anything
)

// Kind is SetKind.
func (Universe) Kind() Kind { return SetKind }

func (u Universe) String() string { return [...]string{"Nat", "Int", "STRING", "Any"}[u] }

// Force fails.
func (u Universe) Force() (Value, error) { return nil, u.each(nil) }

// Contains is TLA+'s "\in".
func (u Universe) Contains(v Value) (bool, error) {
	if n, ok := v.(Int); ok && u != Strings {
		return n >= 0 || u != Naturals, nil
	}
	if u == Anything || u == Strings && v.Kind() == StringKind {
		return true, nil
	}
	return outsider(v, u)
}

func (Universe) extent() extent                     { return extent{math.Inf(1), true} }
func (u Universe) each(func(Value) bool) error      { return checkSize(u, 0) }
func (u Universe) sample(*rand.Rand) (Value, error) { return u.Force() }
