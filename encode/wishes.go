package encode

import "induce/tla/value"

// wishes holds what some action would store in a shape if it had room for it, whether or not that
// action is ever enabled.
type wishes struct {
	atoms, members, keys []value.Value
}

func (l *layout) wish(c *cell) *wishes {
	if l.wanted[c.shape] == nil {
		l.wanted[c.shape] = &wishes{}
	}
	return l.wanted[c.shape]
}

// grant makes room for wishes. A latch that is never set costs less than the round that it takes to
// find a rare escape; but a member or a key that is never there may add actions too, so those are
// granted only when rounds have become dear, and only up to twice the room that has been needed.
func (a *absorber) grant(wanted map[*shape]*wishes) {
	for s, w := range wanted {
		for _, v := range w.atoms {
			a.absorb(s, v)
		}
		if !a.generous {
			continue
		}
		if len(w.members) > 0 {
			more := value.NewSet(w.members).Minus(s.set.elements())
			if s.affords(more.Len(), s.set.elements().Len()) {
				a.absorb(s, more)
			}
		}
		if more := value.NewSet(w.keys); more.Len() > 0 && !s.fn.sequence && s.affords(more.Len(), len(s.fn.slots)) {
			for _, key := range more.Elems() {
				a.slotFor(s.fn, key)
			}
		}
	}
}

func (s *shape) affords(more, size int) bool {
	if s.granted+more > size-s.granted+16 {
		return false
	}
	s.granted += more
	return true
}

// mostInitialForms bounds the forms of one member of an initial set that are given room at once.
const mostInitialForms = 64

// absorbInitial makes room for a symbolic initial value, nearly all of whose forms are usually real.
func (a *absorber) absorbInitial(m *machine, s *shape, v *sym) {
	if v.known != nil {
		a.absorb(s, v.known)
		return
	}
	for _, atom := range v.atoms {
		a.absorb(s, atom.value)
	}
	switch {
	case v.num == nil || v.num.Word() != nil:
	case v.num.Count() <= 2*mostOrderedLatches:
		for _, c := range m.Cases(v.num) {
			a.absorbInt(s, c.Value)
		}
	default:
		a.absorbInt(s, v.num.Lo)
		a.absorbInt(s, v.num.Hi)
		s.ints.few = nil
	}
	if v.fn != nil {
		var all, always []value.Value
		for _, e := range v.fn.entries {
			if all = append(all, e.key.known); e.has == yes {
				always = append(always, e.key.known)
			}
		}
		a.absorbKeys(s, value.NewFunc(always, always))
		a.absorbKeys(s, value.NewFunc(all, all))
		for _, e := range v.fn.entries {
			a.absorbInitial(m, a.slotFor(s.fn, e.key.known), e.value)
		}
	}
	if v.set != nil && v.set.rule == nil {
		var elems []value.Value
		for _, o := range v.set.members {
			if countCases(o.value) <= mostInitialForms {
				for _, c := range m.cases(o.value) {
					elems = append(elems, c.value.known)
				}
			}
		}
		a.absorb(s, value.NewSet(elems))
	}
}
