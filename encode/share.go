package encode

import (
	"slices"

	"induce/tla/value"
)

// share makes like slots of each function use one shape, so that what one process or one place in a
// queue has been seen to hold, all have room for.
func (a *absorber) share(s *shape) {
	if slices.ContainsFunc(s.atoms, func(v value.Value) bool { return v.Kind() == value.BoolKind }) {
		a.absorb(s, value.Bool(false))
		a.absorb(s, value.Bool(true))
	}
	if s.fn == nil {
		return
	}
	f := s.fn
	f.slots = slices.Clone(f.slots)
	varying := f.sequence && slices.ContainsFunc(f.slots, func(s slot) bool { return !s.always })
	var groups, all []*shape
	for i, slot := range f.slots {
		if a.isField(slot.key) {
			all = append(all, slot.shape)
			continue
		}
		like := slices.IndexFunc(groups, func(g *shape) bool { return varying || g == slot.shape || !unlike(g, slot.shape) })
		if like < 0 {
			groups = append(groups, slot.shape)
			continue
		}
		a.join(groups[like], slot.shape)
		f.slots[i].shape = groups[like]
	}
	for _, part := range slices.Concat(groups, all) {
		a.share(part)
	}
}

// unlike reports whether two shapes have some part with no value in common.
func unlike(s, t *shape) bool {
	switch {
	case s.fn != nil && t.fn != nil:
		for _, x := range s.fn.slots {
			i := slices.IndexFunc(t.fn.slots, func(y slot) bool { return value.Identical(x.key, y.key) })
			if i >= 0 && unlike(x.shape, t.fn.slots[i].shape) || i < 0 && x.always && !s.fn.sequence {
				return true
			}
		}
		return false
	case s.set != nil && t.set != nil:
		x, y := s.set.elements(), t.set.elements()
		return x.Len() > 0 && y.Len() > 0 && x.Intersect(y).Len() == 0
	case s.ints != nil && t.ints != nil:
		return s.ints.hi < t.ints.lo || t.ints.hi < s.ints.lo
	}
	return !slices.ContainsFunc(s.atoms, func(v value.Value) bool { return slices.Contains(t.atoms, v) })
}

// join gives s room for all that t has room for.
func (a *absorber) join(s, t *shape) {
	if s == t {
		return
	}
	for _, v := range t.atoms {
		a.absorb(s, v)
	}
	if t.set != nil {
		a.absorb(s, t.set.elements())
	}
	if t.ints != nil {
		if s.ints == nil {
			s.ints = t.ints
		}
		s.ints.growth.lastRound = a.round
		for _, n := range append([]int64{t.ints.lo, t.ints.hi}, t.ints.few...) {
			a.absorbInt(s, n)
		}
		if t.ints.few == nil {
			s.ints.few = nil
		}
	}
	if s.fn == nil || t.fn == nil {
		s.fn = either(s.fn, t.fn)
		return
	}
	s.fn.sequence = s.fn.sequence && t.fn.sequence
	s.fn.slots = slices.Clone(s.fn.slots)
	for i, x := range s.fn.slots {
		s.fn.slots[i].always = x.always && slices.ContainsFunc(t.fn.slots, func(y slot) bool { return y.always && value.Identical(x.key, y.key) })
	}
	for _, y := range t.fn.slots {
		a.join(a.slotFor(s.fn, y.key), y.shape)
	}
}
