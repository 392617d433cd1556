package value

import (
	"cmp"
	"math"
	"math/rand/v2"
	"strings"
)

func needSets(sets ...Value) error {
	for _, set := range sets {
		if set.Kind() != SetKind {
			return Mismatch("a set", set)
		}
	}
	return nil
}

// SubsetEq is "a \subseteq b".
func SubsetEq(a, b Value) (bool, error) {
	if err := needSets(a, b); err != nil {
		return false, err
	}
	switch a := a.(type) {
	case *Set:
		return containsAll(b, a.elems)
	case Range:
		switch b.(type) {
		case Range, Universe:
			return containsAll(b, []Value{Int(a.Low), Int(a.High)})
		}
	case Universe:
		if b, ok := b.(Universe); ok {
			return a == b || b == Anything || a == Naturals && b == Integers, nil
		}
	case *powerSet:
		if b, ok := b.(*powerSet); ok {
			return SubsetEq(a.of, b.of)
		}
	}
	all := true
	var failure error
	if err := eachUpTo(a.(LazySet), maxScanned, func(v Value) bool {
		all, failure = Contains(b, v)
		return all
	}); err != nil {
		return false, err
	}
	return all, failure
}

// Union is the union of the sets. It stays lazy if one of them is.
func Union(sets ...Value) (Value, error) {
	if err := needSets(sets...); err != nil {
		return nil, err
	}
	var lazy []Value
	var listed []*Set
	total := 0
	for _, set := range sets {
		switch set := set.(type) {
		case *Set:
			listed, total = append(listed, set), total+set.Len()
		case *union:
			lazy = append(lazy, set.parts...)
		default:
			lazy = append(lazy, set)
		}
	}
	merged, err := mergeAll(listed)
	switch {
	case err != nil:
		return nil, err
	case len(lazy) == 0:
		return merged, nil
	case total > 0:
		lazy = append([]Value{merged}, lazy...)
	}
	if len(lazy) == 1 {
		return lazy[0], nil
	}
	return &union{parts: lazy}, nil
}

func mergeAll(sets []*Set) (*Set, error) {
	switch len(sets) {
	case 0:
		return Empty, nil
	case 1:
		return sets[0], nil
	}
	left, err := mergeAll(sets[:len(sets)/2])
	if err != nil {
		return nil, err
	}
	right, err := mergeAll(sets[len(sets)/2:])
	if err != nil {
		return nil, err
	}
	merged := left.Union(right)
	if merged.Len() > MaxElements {
		return nil, tooLarge(merged, MaxElements)
	}
	return merged, nil
}

type union struct {
	listing
	parts []Value
}

func (u *union) String() string {
	parts := make([]string, len(u.parts))
	for i, part := range u.parts {
		parts[i] = "(" + part.String() + ")"
	}
	return strings.Join(parts, ` \cup `)
}

// Contains lets one part's "yes" outweigh another's type error, as a listed set would.
func (u *union) Contains(v Value) (bool, error) {
	var failure error
	for _, part := range u.parts {
		in, err := Contains(part, v)
		if in {
			return true, nil
		}
		if failure == nil {
			failure = err
		}
	}
	return false, failure
}

func (u *union) extent() extent {
	total, infinite := 0.0, false
	for _, part := range u.parts {
		x := extentOf(part)
		if x.infinite() && x.exact {
			return x
		}
		total, infinite = total+x.size, infinite || x.infinite()
	}
	if infinite {
		return extent{math.Inf(1), false}
	}
	return finiteExtent(total, false)
}

func (u *union) Force() (Value, error) {
	if s := u.listed.Load(); s != nil {
		return s, nil
	}
	sets := make([]*Set, len(u.parts))
	for i, part := range u.parts {
		var err error
		if sets[i], err = AsSet(part); err != nil {
			return nil, err
		}
	}
	s, err := mergeAll(sets)
	if err != nil {
		return nil, err
	}
	u.listed.Store(s)
	return s, nil
}

func (u *union) each(visit func(Value) bool) error {
	s, err := u.Force()
	if err != nil {
		return err
	}
	return Each(s, visit)
}

func (u *union) sample(r *rand.Rand) (Value, error) { return Sample(u.parts[r.IntN(len(u.parts))], r) }

// Intersect is "a \cap b".
func Intersect(a, b Value) (Value, error) {
	if s, ok := a.(*Set); ok {
		if t, ok := b.(*Set); ok {
			return s.Intersect(t), nil
		}
	}
	if err := needSets(a, b); err != nil {
		return nil, err
	}
	if IsExplicit(b) || !IsExplicit(a) && SizeBound(b) < SizeBound(a) {
		return within(b, a)
	}
	return within(a, b)
}

func within(a, b Value) (Value, error) {
	return filter(a, maxScanned, func(v Value) (bool, error) { return Contains(b, v) },
		func() string { return "(" + a.String() + `) \cap (` + b.String() + ")" })
}

// Difference is "a \ b".
func Difference(a, b Value) (Value, error) {
	if s, ok := a.(*Set); ok {
		if t, ok := b.(*Set); ok {
			return s.Minus(t), nil
		}
	}
	if err := needSets(a, b); err != nil {
		return nil, err
	}
	test := func(v Value) (bool, error) {
		if listed, ok := b.(*Set); ok {
			return !listed.Has(v), nil
		}
		in, err := Contains(b, v)
		return !in && err == nil, err
	}
	return filter(a, maxScanned, test, func() string { return "(" + a.String() + `) \ (` + b.String() + ")" })
}

// Filter is the elements of a set that pass a test. It stays lazy if the set is, and then describe
// gives its text.
func Filter(set Value, test func(Value) (bool, error), describe func() string) (Value, error) {
	return filter(set, MaxVisited, test, describe)
}

func filter(set Value, limit float64, test func(Value) (bool, error), describe func() string) (Value, error) {
	f := &filtered{of: set, limit: limit, test: test, describe: describe}
	if IsExplicit(set) {
		return f.Force()
	}
	return f, nil
}

type filtered struct {
	listing
	of       Value
	limit    float64
	test     func(Value) (bool, error)
	describe func() string
}

func (f *filtered) String() string        { return f.describe() }
func (f *filtered) Force() (Value, error) { return f.force(f, 0) }

func (f *filtered) extent() extent {
	if listed := f.listed.Load(); listed != nil {
		return extentOf(listed)
	}
	return extent{SizeBound(f.of), false}
}

func (f *filtered) Contains(v Value) (bool, error) {
	if in, err := Contains(f.of, v); !in {
		return false, err
	}
	v, err := Explicit(v)
	if err != nil {
		return false, err
	}
	return f.test(v)
}

func (f *filtered) each(visit func(Value) bool) error {
	if listed := f.listed.Load(); listed != nil {
		return Each(listed, visit)
	}
	var failure error
	try := func(v Value) bool {
		var passes bool
		passes, failure = f.test(v)
		return failure == nil && (!passes || visit(v))
	}
	var err error
	if lazy, ok := f.of.(LazySet); ok {
		err = eachUpTo(lazy, f.limit, try)
	} else {
		err = Each(f.of, try)
	}
	return cmp.Or(err, failure)
}

func (f *filtered) sample(r *rand.Rand) (Value, error) {
	v, err := Sample(f.of, r)
	if v == nil {
		return nil, err
	}
	if passes, err := f.test(v); !passes {
		return nil, err
	}
	return v, nil
}

// UnionOfTwo is "a \cup b".
func UnionOfTwo(a, b Value) (Value, error) {
	if s, ok := a.(*Set); ok {
		if t, ok := b.(*Set); ok && s.Len()+t.Len() <= MaxElements {
			return s.Union(t), nil
		}
	}
	return Union(a, b)
}
