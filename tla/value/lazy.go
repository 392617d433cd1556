package value

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"sync/atomic"

	"induce/internal/memory"
)

// LazySet is a set given by a rule. Membership needs no listing.
type LazySet interface {
	Lazy
	// Contains is TLA+'s "\in".
	Contains(v Value) (bool, error)
	// extent bounds the number of elements from above.
	extent() extent
	// each visits the elements of a finite set in rising order.
	each(visit func(Value) bool) error
	// sample draws an element, or gives nil after a bad draw.
	sample(r *rand.Rand) (Value, error)
}

// extent is a size. A finite one stops growing at math.MaxFloat64.
type extent struct {
	size  float64
	exact bool
}

func (x extent) infinite() bool { return math.IsInf(x.size, 1) }

func finiteExtent(size float64, exact bool) extent {
	return extent{min(size, math.MaxFloat64), exact}
}

func extentOf(set Value) extent {
	if s, ok := set.(*Set); ok {
		return extent{float64(s.Len()), true}
	}
	if lazy, ok := set.(LazySet); ok {
		return lazy.extent()
	}
	return extent{} // no set at all, which its user will report
}

// SizeBound is at least the size of the set, and infinite when the set may be.
func SizeBound(set Value) float64 { return extentOf(set).size }

// Contains is TLA+'s "v \in set".
func Contains(set, v Value) (bool, error) {
	switch set := set.(type) {
	case *Set:
		return set.Contains(v)
	case LazySet:
		return set.Contains(v)
	}
	return false, Mismatch("a set", set)
}

// Each visits the elements of a set in rising order, until visit returns false.
func Each(set Value, visit func(Value) bool) error {
	switch set := set.(type) {
	case *Set:
		for _, elem := range set.elems {
			if !visit(elem) {
				break
			}
		}
		return nil
	case LazySet:
		return eachUpTo(set, MaxVisited, visit)
	}
	return Mismatch("a set", set)
}

// glance is how many elements of a set that is too large are visited, in case one ends the search.
const glance = 1 << 16

func eachUpTo(set LazySet, limit float64, visit func(Value) bool) error {
	refusal := checkSize(set, limit)
	if refusal == nil {
		return set.each(visit)
	}
	if f, ok := set.(*filtered); ok && errors.Is(refusal, ErrLimit) {
		return f.each(visit) // its base sets the limit
	}
	left := glance
	if errors.Is(refusal, ErrLimit) {
		if err := set.each(func(v Value) bool {
			left--
			return left >= 0 && visit(v)
		}); err != nil || left >= 0 {
			return err
		}
	}
	return refusal
}

func checkSize(set LazySet, limit float64) error {
	switch x := set.extent(); {
	case x.infinite():
		return fmt.Errorf("cannot list the elements of %s, which is not known to be finite", Brief(set))
	case x.size > limit:
		return tooLarge(set, limit)
	}
	return nil
}

func tooLarge(set Value, limit float64) error {
	return Limitf("the set %s is too large to list: the limit is %.0f elements", Brief(set), limit)
}

// AsSet lists a set.
func AsSet(v Value) (*Set, error) {
	switch v := v.(type) {
	case *Set:
		return v, nil
	case LazySet:
		forced, err := v.Force()
		if err != nil {
			return nil, err
		}
		return forced.(*Set), nil
	}
	return nil, Mismatch("a set", v)
}

// Sample draws an element of a finite set without listing it. It gives nil when the set is empty,
// and after a bad draw from a filtered set.
func Sample(set Value, r *rand.Rand) (Value, error) {
	switch set := set.(type) {
	case *Set:
		if set.Len() == 0 {
			return nil, nil
		}
		return set.elems[r.IntN(set.Len())], nil
	case LazySet:
		if err := checkSize(set, math.MaxFloat64); err != nil {
			return nil, err
		}
		return set.sample(r)
	}
	return nil, Mismatch("a set", set)
}

// Cardinality counts a set, without listing it where a formula will do.
func Cardinality(set Value) (int64, error) {
	if lazy, ok := set.(LazySet); ok {
		if x := lazy.extent(); x.exact && x.size < 1<<53 {
			return int64(x.size), nil
		}
	}
	s, err := AsSet(set)
	if err != nil {
		return 0, err
	}
	return int64(s.Len()), nil
}

// IsFinite is IsFiniteSet.
func IsFinite(set Value) (bool, error) {
	if set.Kind() != SetKind {
		return false, Mismatch("a set", set)
	}
	x := extentOf(set)
	if x.infinite() && !x.exact {
		return false, fmt.Errorf("cannot tell whether %s is finite", Brief(set))
	}
	return !x.infinite(), nil
}

// equalUnlisted compares two sets by their descriptions, where those settle it.
func equalUnlisted(a, b Value) (equal, known bool) {
	if x, y := extentOf(a), extentOf(b); x.exact && y.exact && x.size != y.size && min(x.size, y.size) < 1<<53 {
		return false, true
	}
	switch a := a.(type) {
	case Range:
		b, ok := b.(Range)
		return a == b, ok
	case Universe:
		b, ok := b.(Universe)
		return a == b, ok
	case *seqSet:
		if b, ok := b.(*seqSet); ok {
			equal, err := Equal(a.of, b.of)
			return equal, err == nil
		}
	case *powerSet:
		if b, ok := b.(*powerSet); ok {
			equal, err := Equal(a.of, b.of)
			return equal, err == nil
		}
	}
	return false, false
}

// listing remembers the explicit form of a lazy set.
type listing struct {
	listed atomic.Pointer[Set]
}

func (*listing) Kind() Kind { return SetKind }

// Afford fails unless there is room to list this many sets or functions of width values each.
func Afford(count float64, width int) error {
	cells := count * float64(width+4)
	if cells > maxCells {
		return Limitf("the result is too large to list: the limit is %d values in all", maxCells)
	}
	if cells < 1<<16 {
		return nil
	}
	if err := memory.Reserve(24*uint64(cells), 0); err != nil {
		return Limitf("a set of %.0f elements is too large to list: %v", count, err)
	}
	return nil
}

// force lists set, whose elements hold about width values each.
func (l *listing) force(set LazySet, width int) (Value, error) {
	if s := l.listed.Load(); s != nil {
		return s, nil
	}
	limit := min(MaxElements, maxCells/(width+4))
	if set.extent().exact {
		if err := checkSize(set, float64(limit)); err != nil {
			return nil, err
		}
		if err := Afford(set.extent().size, width); err != nil {
			return nil, err
		}
	}
	var elems []Value
	if err := Each(set, func(v Value) bool {
		elems = append(elems, v)
		return len(elems) <= limit
	}); err != nil {
		return nil, err
	}
	if len(elems) > limit {
		return nil, tooLarge(set, float64(limit))
	}
	s := SortedSet(elems)
	l.listed.Store(s)
	return s, nil
}

// outsider answers whether a value of the wrong kind is in set: only a model value may be asked about.
func outsider(v, set Value) (bool, error) {
	if v.Kind() == ModelKind {
		return false, nil
	}
	return false, fmt.Errorf("cannot tell whether %s, %s, is in %s", Brief(v), v.Kind(), Brief(set))
}

// IsCounted reports whether SizeBound is the set's very size.
func IsCounted(set Value) bool { return extentOf(set).exact }
