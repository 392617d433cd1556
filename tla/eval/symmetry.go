package eval

import (
	"slices"

	"induce/tla/value"
)

// maxGroup is the most permutations that a SYMMETRY may generate.
const maxGroup = 1 << 19

// symmetry finds the least image of a state under a group of permutations. It goes through the
// variables in order, and keeps the permutations that give the least image so far.
type symmetry struct {
	points    *value.Set // the model values that some permutation moves
	group     []permutation
	all       *candidates
	narrowed  []narrowing // a cache
	images    []image     // a cache
	canonical State
}

// permutation maps places in symmetry.points. The group's first is the identity.
type permutation []uint16

type candidates struct {
	members []int32 // places in the group
	hash    uint64
}

type narrowing struct {
	from, to     *candidates
	value, least value.Value
}

type image struct {
	member   int32
	of, gave value.Value
}

// Canonical gives the state that stands for all those symmetric to s, which is the least of them,
// as in TLC. The result is reused by the next call. Without a SYMMETRY it is s.
func (e *Evaluator) Canonical(s State) (State, error) {
	if err := e.loadSymmetry(); err != nil || e.symmetry == nil {
		return s, err
	}
	return e.symmetry.least(s), nil
}

// Permutations gives the group that the SYMMETRY generates, without its identity; or nothing, if
// it has more than most members. They are for one goroutine.
func (e *Evaluator) Permutations(most int) (group []func(value.Value) value.Value, err error) {
	if err := e.loadSymmetry(); err != nil || e.symmetry == nil || len(e.symmetry.group) > most {
		return nil, err
	}
	for _, member := range e.symmetry.all.members[1:] {
		group = append(group, func(v value.Value) value.Value { return e.symmetry.permute(member, v) })
	}
	return group, nil
}

func (e *Evaluator) loadSymmetry() error {
	x := e.program.model.Symmetry
	if x == nil || e.symmetry != nil {
		return nil
	}
	v, err := e.Value(x, nil, nil)
	if err != nil {
		return err
	}
	return catch(func() {
		e.symmetry, err = newSymmetry(asSet(x.Pos, v))
		check(x.Pos, err)
	})
}

func newSymmetry(generators *value.Set) (*symmetry, error) {
	y := &symmetry{points: value.Empty, narrowed: make([]narrowing, 1<<15), images: make([]image, 1<<16)}
	for _, v := range generators.Elems() {
		f, ok := v.(*value.Func)
		if !ok || slices.ContainsFunc(f.Keys(), func(key value.Value) bool { return key.Kind() != value.ModelKind }) ||
			!value.Identical(f.Domain(), value.NewSet(slices.Clone(f.Values()))) {
			return nil, value.Mismatch("a permutation of model values in the SYMMETRY set", v)
		}
		y.points = y.points.Union(f.Domain())
	}
	if y.points.Len() > 1<<16 {
		return nil, value.Limitf("the SYMMETRY set moves too many model values")
	}
	if err := y.generate(generators); err != nil {
		return nil, err
	}
	y.all = &candidates{}
	for i := range y.group {
		y.all.members = append(y.all.members, int32(i))
	}
	return y, nil
}

// generate closes the given permutations under composition.
func (y *symmetry) generate(given *value.Set) error {
	seen := map[string]bool{}
	add := func(p permutation) bool {
		key := make([]byte, 0, 2*len(p))
		for _, to := range p {
			key = append(key, byte(to), byte(to>>8))
		}
		if seen[string(key)] {
			return false
		}
		seen[string(key)] = true
		y.group = append(y.group, p)
		return true
	}
	identity := make(permutation, y.points.Len())
	for i := range identity {
		identity[i] = uint16(i)
	}
	add(identity)
	var generators []permutation
	for _, v := range given.Elems() {
		f, p := v.(*value.Func), slices.Clone(identity)
		for i, key := range f.Keys() {
			p[y.points.Index(key)] = uint16(y.points.Index(f.Values()[i]))
		}
		if !add(p) {
			continue
		}
		generators = append(generators, p)
		for i := 0; i < len(y.group); i++ {
			for _, g := range generators {
				composed := make(permutation, len(g))
				for from, to := range y.group[i] {
					composed[from] = g[to]
				}
				add(composed)
			}
			if len(y.group) > maxGroup {
				return value.Limitf("the SYMMETRY set is too large: the limit is %d permutations", maxGroup)
			}
		}
	}
	return nil
}

func (y *symmetry) least(s State) State {
	y.canonical = slices.Grow(y.canonical[:0], len(s))[:len(s)]
	left := y.all
	for i, v := range s {
		if kind := v.Kind(); kind != value.ModelKind && kind < value.SetKind || len(left.members) == 1 {
			y.canonical[i] = y.permute(left.members[0], v)
			continue
		}
		hash := value.Combine(left.hash, value.Hash(v))
		n := &y.narrowed[hash%uint64(len(y.narrowed))]
		if n.from != left || !value.Identical(n.value, v) {
			*n = y.narrow(left, v, hash)
		}
		y.canonical[i], left = n.least, n.to
	}
	return y.canonical
}

func (y *symmetry) narrow(from *candidates, v value.Value, hash uint64) narrowing {
	n := narrowing{from: from, to: from, value: v}
	var best []int32
	for _, member := range from.members {
		permuted, order := y.permute(member, v), -1
		if n.least != nil {
			order = value.Compare(permuted, n.least)
		}
		if order < 0 {
			n.least, best = permuted, best[:0]
		}
		if order <= 0 {
			best = append(best, member)
		}
	}
	if len(best) < len(from.members) {
		n.to = &candidates{best, hash}
	}
	return n
}

func (y *symmetry) permute(member int32, v value.Value) value.Value {
	if member == 0 {
		return v
	}
	switch v.(type) {
	case *value.ModelValue:
		if i := y.points.Index(v); i >= 0 {
			return y.points.Elems()[y.group[member][i]]
		}
	case *value.Set, *value.Func:
		known := &y.images[value.Combine(uint64(member), value.Hash(v))%uint64(len(y.images))]
		if known.member != member || !value.Identical(known.of, v) {
			*known = image{member, v, y.permuteParts(member, v)}
		}
		if known.gave != nil {
			return known.gave
		}
	}
	return v
}

// permuteParts gives nil for a set or a function whose parts all stay as they are.
func (y *symmetry) permuteParts(member int32, v value.Value) value.Value {
	var buffer [32]value.Value
	if s, ok := v.(*value.Set); ok {
		if elems, changed := y.permuteAll(member, s.Elems(), buffer[:0]); changed {
			return value.CopySet(elems)
		}
		return nil
	}
	f := v.(*value.Func)
	vals, changed := y.permuteAll(member, f.Values(), buffer[:0])
	domain := f.Domain()
	moved := domain
	if !f.IsSeq() {
		moved = y.permute(member, domain).(*value.Set)
	}
	if !changed && moved == domain {
		return nil
	}
	permuted, places := value.Blank(moved, len(vals))
	if moved == domain {
		copy(places, vals)
		return permuted
	}
	for i, key := range domain.Elems() {
		places[moved.Index(y.permute(member, key))] = vals[i]
	}
	return permuted
}

func (y *symmetry) permuteAll(member int32, from, to []value.Value) (_ []value.Value, changed bool) {
	for _, v := range from {
		permuted := y.permute(member, v)
		to, changed = append(to, permuted), changed || permuted != v
	}
	return to, changed
}
