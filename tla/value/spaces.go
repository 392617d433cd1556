package value

import (
	"math"
	"math/rand/v2"
	"strings"
)

// funcSet is the set of functions on one domain, each key with a set of its own to map into.
type funcSet struct {
	listing
	ranges  *Func
	uniform bool // written as [S -> T]
	size    extent
}

// NewProduct is the set of functions f with the domain of ranges and each f[k] in ranges[k]:
// a set of records, or a Cartesian product.
func NewProduct(ranges *Func) (Value, error) { return newFuncSet(ranges, false) }

// NewFuncSet is [domain -> into].
func NewFuncSet(domain *Set, into Value) (Value, error) {
	if into.Kind() != SetKind {
		return nil, Mismatch("a set", into)
	}
	ranges, vals := Blank(domain, domain.Len())
	for i := range vals {
		vals[i] = into
	}
	return newFuncSet(ranges.Seal(), true)
}

func newFuncSet(ranges *Func, uniform bool) (Value, error) {
	size, infinite, empty := extent{1, true}, false, false
	for _, set := range ranges.vals {
		if set.Kind() != SetKind {
			return nil, Mismatch("a set", set)
		}
		x := extentOf(set)
		infinite, empty = infinite || x.infinite(), empty || x.size == 0
		size = finiteExtent(size.size*x.size, size.exact && x.exact)
	}
	if empty {
		return Empty, nil
	}
	if infinite {
		size.size = math.Inf(1)
	}
	return &funcSet{ranges: ranges, uniform: uniform && ranges.Len() > 0, size: size}, nil
}

func (s *funcSet) String() string {
	parts := make([]string, s.ranges.Len())
	switch {
	case len(parts) == 0:
		return "{<<>>}"
	case s.uniform:
		return "[" + s.ranges.Domain().String() + " -> " + s.ranges.vals[0].String() + "]"
	case s.ranges.IsSeq():
		for i, set := range s.ranges.vals {
			parts[i] = "(" + set.String() + ")"
		}
		return strings.Join(parts, ` \X `)
	}
	for i, key := range s.ranges.Keys() {
		parts[i] = strings.Trim(key.String(), `"`) + " : " + s.ranges.vals[i].String()
	}
	return "[" + strings.Join(parts, ", ") + "]"
}

func (s *funcSet) Force() (Value, error) { return s.force(s, s.ranges.Len()) }
func (s *funcSet) extent() extent        { return s.size }

func (s *funcSet) Contains(v Value) (bool, error) {
	f, ok := v.(*Func)
	if !ok {
		return containsOther(s, v)
	}
	if !sameDomain(f, s.ranges) {
		return false, nil
	}
	for i, val := range f.vals {
		if in, err := Contains(s.ranges.vals[i], val); !in {
			return false, err
		}
	}
	return true, nil
}

// containsOther is membership in a set of functions, for anything but a *Func.
func containsOther(set LazySet, v Value) (bool, error) {
	if v.Kind() != FuncKind {
		return outsider(v, set)
	}
	forced, err := Explicit(v)
	if err != nil {
		return false, err
	}
	return set.Contains(forced)
}

func (s *funcSet) each(visit func(Value) bool) error {
	if listed := s.listed.Load(); listed != nil {
		return Each(listed, visit)
	}
	n := s.ranges.Len()
	choices, at := make([][]Value, n), make([]int, n)
	for i, set := range s.ranges.vals {
		listed, err := AsSet(set)
		if err != nil || listed.Len() == 0 {
			return err
		}
		choices[i] = listed.elems
	}
	for {
		f, vals := Blank(s.ranges.domain, n)
		for i := range vals {
			vals[i] = choices[i][at[i]]
		}
		if !visit(f) {
			return nil
		}
		i := n - 1
		for ; i >= 0 && at[i] == len(choices[i])-1; i-- {
			at[i] = 0
		}
		if i < 0 {
			return nil
		}
		at[i]++
	}
}

func (s *funcSet) sample(r *rand.Rand) (Value, error) {
	f, vals := Blank(s.ranges.domain, s.ranges.Len())
	for i, set := range s.ranges.vals {
		v, err := Sample(set, r)
		if v == nil {
			return nil, err
		}
		vals[i] = v
	}
	return f, nil
}

type powerSet struct {
	listing
	of Value
}

// NewPowerSet is SUBSET of.
func NewPowerSet(of Value) (Value, error) {
	if of.Kind() != SetKind {
		return nil, Mismatch("a set", of)
	}
	return &powerSet{of: of}, nil
}

func (s *powerSet) String() string        { return "SUBSET (" + s.of.String() + ")" }
func (s *powerSet) Force() (Value, error) { return s.force(s, int(min(SizeBound(s.of), 32))/2) }

func (s *powerSet) extent() extent {
	x := extentOf(s.of)
	if x.infinite() {
		return x
	}
	if !x.exact {
		// A loose bound on the base would be a hopeless one here.
		if listed, err := AsSet(s.of); err == nil {
			x = extentOf(listed)
		}
	}
	return finiteExtent(math.Ldexp(1, int(min(x.size, 2000))), x.exact)
}

func (s *powerSet) Contains(v Value) (bool, error) {
	if v.Kind() != SetKind {
		return outsider(v, s)
	}
	return SubsetEq(v, s.of)
}

func (s *powerSet) each(visit func(Value) bool) error {
	if listed := s.listed.Load(); listed != nil {
		return Each(listed, visit)
	}
	base, err := AsSet(s.of)
	if err != nil {
		return err
	}
	for k := 0; k <= base.Len() && base.EachSubset(k, visit); {
		k++
	}
	return nil
}

// EachSubset visits the subsets of k elements in rising order, and reports whether it saw them all.
func (s *Set) EachSubset(k int, visit func(Value) bool) bool {
	n := s.Len()
	if k < 0 || k > n {
		return true
	}
	at := make([]int, k)
	for i := range at {
		at[i] = i
	}
	for {
		subset := blankSet(k)
		for i, from := range at {
			subset.elems[i] = s.elems[from]
		}
		if !visit(subset) {
			return false
		}
		i := k - 1
		for i >= 0 && at[i] == n-k+i {
			i--
		}
		if i < 0 {
			return true
		}
		for at[i]++; i+1 < k; i++ {
			at[i+1] = at[i] + 1
		}
	}
}

func (s *powerSet) sample(r *rand.Rand) (Value, error) {
	base, err := AsSet(s.of)
	if err != nil {
		return nil, err
	}
	var elems []Value
	for _, elem := range base.elems {
		if r.IntN(2) == 0 {
			elems = append(elems, elem)
		}
	}
	return SortedSet(elems), nil
}

type seqSet struct {
	listing
	of Value
}

// NewSeqSet is Seq(of).
func NewSeqSet(of Value) (Value, error) {
	if of.Kind() != SetKind {
		return nil, Mismatch("a set", of)
	}
	if SizeBound(of) == 0 {
		return SortedSet([]Value{EmptyTuple}), nil
	}
	return &seqSet{of: of}, nil
}

func (s *seqSet) String() string                   { return "Seq(" + s.of.String() + ")" }
func (s *seqSet) Force() (Value, error)            { return nil, s.each(nil) }
func (s *seqSet) extent() extent                   { return extent{math.Inf(1), extentOf(s.of).exact} }
func (s *seqSet) each(func(Value) bool) error      { return checkSize(s, 0) }
func (s *seqSet) sample(*rand.Rand) (Value, error) { return s.Force() }

func (s *seqSet) Contains(v Value) (bool, error) {
	f, ok := v.(*Func)
	if !ok {
		return containsOther(s, v)
	}
	if !f.IsSeq() {
		return false, nil
	}
	return containsAll(s.of, f.vals)
}

func containsAll(set Value, elems []Value) (bool, error) {
	for _, elem := range elems {
		if in, err := Contains(set, elem); !in {
			return false, err
		}
	}
	return true, nil
}
