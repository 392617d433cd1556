package value

import "slices"

// Set is an explicit set.
type Set struct {
	elems []Value
	header
}

// Empty is {}.
var Empty = &Set{}

// Booleans is BOOLEAN.
var Booleans = &Set{elems: []Value{Bool(false), Bool(true)}}

// NewSet takes over elems, which must be explicit, and sorts them and drops repeats.
func NewSet(elems []Value) *Set {
	return &Set{elems: normalize(elems)}
}

// SortedSet takes over elems, which must be explicit and strictly rising.
func SortedSet(elems []Value) *Set { return &Set{elems: elems} }

// CopySet is NewSet for a slice that the caller will use again, and which it may reorder.
func CopySet(elems []Value) *Set { return CopySorted(normalize(elems)) }

// CopySorted is SortedSet for a slice that the caller will use again.
func CopySorted(elems []Value) *Set {
	if len(elems) == 0 {
		return Empty
	}
	s := blankSet(len(elems))
	copy(s.elems, elems)
	return s
}

func normalize(elems []Value) []Value {
	for i := 1; i < len(elems); i++ {
		if Compare(elems[i-1], elems[i]) >= 0 {
			slices.SortFunc(elems, Compare)
			return slices.CompactFunc(elems, Identical)
		}
	}
	return elems
}

func blankSet(n int) *Set {
	s, elems := withValues[Set](n)
	s.elems = elems
	return s
}

// withValues allocates a T and n values, in one piece when n is small.
func withValues[T Set | Func](n int) (*T, []Value) {
	switch {
	case n <= 1:
		both := new(struct {
			head T
			tail [1]Value
		})
		return &both.head, both.tail[:n:n]
	case n <= 2:
		both := new(struct {
			head T
			tail [2]Value
		})
		return &both.head, both.tail[:n:n]
	case n <= 4:
		both := new(struct {
			head T
			tail [4]Value
		})
		return &both.head, both.tail[:n:n]
	case n <= 6:
		both := new(struct {
			head T
			tail [6]Value
		})
		return &both.head, both.tail[:n:n]
	}
	return new(T), make([]Value, n)
}

// Kind is SetKind.
func (*Set) Kind() Kind { return SetKind }

// Elems lists the elements in rising order. The caller must not change the slice.
func (s *Set) Elems() []Value { return s.elems }

// Len is the number of elements.
func (s *Set) Len() int { return len(s.elems) }

// Has reports whether the explicit value v is an element.
func (s *Set) Has(v Value) bool { return s.Index(v) >= 0 }

// shortScan is the length up to which a scan beats a binary search.
const shortScan = 16

// Index is the place of the explicit value v in Elems, or -1.
func (s *Set) Index(v Value) int {
	elems := s.elems
	switch v := v.(type) {
	case Int:
		if len(elems) == 0 {
			return -1
		}
		// Most sets of integers are ranges.
		if first, ok := elems[0].(Int); ok && uint64(v-first) < uint64(len(elems)) {
			if there, ok := elems[v-first].(Int); ok && there == v {
				return int(v - first)
			}
		}
	case *Str:
		if len(elems) <= shortScan {
			for i, elem := range elems {
				if elem, ok := elem.(*Str); ok && elem == v {
					return i
				}
			}
			return -1
		}
	case *ModelValue:
		if len(elems) <= shortScan {
			for i, elem := range elems {
				if elem, ok := elem.(*ModelValue); ok && elem == v {
					return i
				}
			}
			return -1
		}
	}
	if i, found := search(elems, v); found {
		return i
	}
	return -1
}

func search(elems []Value, v Value) (int, bool) {
	low, high := 0, len(elems)
	for low < high {
		middle := int(uint(low+high) >> 1)
		switch order := Compare(elems[middle], v); {
		case order == 0:
			return middle, true
		case order < 0:
			low = middle + 1
		default:
			high = middle
		}
	}
	return low, false
}

// Contains is TLA+'s "\in". It is an error to look in vain for a value among others of a different
// kind, model values aside.
func (s *Set) Contains(v Value) (bool, error) {
	if len(s.elems) == 0 {
		return false, nil
	}
	v, err := Explicit(v)
	if err != nil {
		return false, err
	}
	if s.Index(v) >= 0 {
		return true, nil
	}
	kind := v.Kind()
	last := s.elems[len(s.elems)-1]
	if kind == ModelKind || last.Kind() == ModelKind {
		return false, nil
	}
	if last.Kind() != kind {
		return false, incomparable(v, last)
	}
	for _, elem := range s.elems {
		if other := elem.Kind(); other == kind {
			break
		} else if other != ModelKind {
			return false, incomparable(v, elem)
		}
	}
	return false, nil
}

// With is s with the explicit value v added.
func (s *Set) With(v Value) *Set {
	i, found := search(s.elems, v)
	if found {
		return s
	}
	larger := blankSet(len(s.elems) + 1)
	copy(larger.elems, s.elems[:i])
	larger.elems[i] = v
	copy(larger.elems[i+1:], s.elems[i:])
	return larger
}

// Without is s with the explicit value v removed.
func (s *Set) Without(v Value) *Set {
	// Recursion over a set mostly takes away the element that CHOOSE gives.
	if len(s.elems) > 0 && Same(s.elems[0], v) {
		return SortedSet(s.elems[1:])
	}
	i := s.Index(v)
	if i < 0 {
		return s
	}
	smaller := blankSet(len(s.elems) - 1)
	copy(smaller.elems, s.elems[:i])
	copy(smaller.elems[i:], s.elems[i+1:])
	return smaller
}

// Union is s \cup t.
func (s *Set) Union(t *Set) *Set {
	if len(s.elems) < len(t.elems) {
		s, t = t, s
	}
	switch len(t.elems) {
	case 0:
		return s
	case 1:
		return s.With(t.elems[0])
	}
	var buffer [32]Value
	merged, a, b := buffer[:0], s.elems, t.elems
	for len(a) > 0 && len(b) > 0 {
		switch order := Compare(a[0], b[0]); {
		case order < 0:
			merged, a = append(merged, a[0]), a[1:]
		case order > 0:
			merged, b = append(merged, b[0]), b[1:]
		default:
			merged, a, b = append(merged, a[0]), a[1:], b[1:]
		}
	}
	return s.orCopy(append(append(merged, a...), b...))
}

// Intersect is s \cap t.
func (s *Set) Intersect(t *Set) *Set {
	if len(s.elems) > len(t.elems) {
		s, t = t, s
	}
	return s.keep(t, true)
}

// Minus is s \ t.
func (s *Set) Minus(t *Set) *Set {
	if len(t.elems) == 1 {
		return s.Without(t.elems[0])
	}
	return s.keep(t, false)
}

func (s *Set) keep(t *Set, inside bool) *Set {
	var buffer [32]Value
	kept := buffer[:0]
	for _, elem := range s.elems {
		if t.Has(elem) == inside {
			kept = append(kept, elem)
		}
	}
	return s.orCopy(kept)
}

// orCopy makes a set of elems, a subset or superset of s.
func (s *Set) orCopy(elems []Value) *Set {
	if len(elems) == len(s.elems) {
		return s
	}
	return CopySorted(elems)
}

// isSeqDomain reports whether s is 1..n for some n.
func (s *Set) isSeqDomain() bool {
	n := len(s.elems)
	if n == 0 {
		return true
	}
	first, _ := s.elems[0].(Int)
	last, _ := s.elems[n-1].(Int)
	return first == 1 && last == Int(n)
}
