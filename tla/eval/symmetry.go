package eval

import (
	"slices"

	"induce/tla/value"
)

// maxGroup is the most permutations that a SYMMETRY may generate.
const maxGroup = 1 << 19

// symmetry is a group of permutations of model values.
type symmetry struct {
	points  *value.Set // the model values that some permutation moves
	group   []permutation
	images  cache[image]
	chooser *chooser
}

// permutation maps places in symmetry.points. The group's first is the identity.
type permutation []uint16

type image struct {
	member   int32
	of, gave value.Value
}

// Canonical gives the state that stands for all those symmetric to s, and is one of them. The
// result is reused by the next call. Without a SYMMETRY it is s.
func (e *Evaluator) Canonical(s State) (State, error) {
	if err := e.loadSymmetry(); err != nil || e.symmetry == nil {
		return s, err
	}
	if e.symmetry.chooser == nil {
		e.symmetry.chooser = newChooser(e.symmetry)
	}
	return e.symmetry.chooser.canonical(s), nil
}

// Permutations gives the group that the SYMMETRY generates, without its identity; or nothing, if
// it has more than most members. They are for one goroutine.
func (e *Evaluator) Permutations(most int) (group []func(value.Value) value.Value, err error) {
	if err := e.loadSymmetry(); err != nil || e.symmetry == nil || len(e.symmetry.group) > most {
		return nil, err
	}
	for member := int32(1); int(member) < len(e.symmetry.group); member++ {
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
	y := &symmetry{points: value.Empty, images: newCache[image](1 << 16)}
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
		known := y.images.at(value.Combine(uint64(member), value.Hash(v)))
		if known.member != member || !value.Identical(known.of, v) {
			y.images.misses++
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
