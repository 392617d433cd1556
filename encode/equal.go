package encode

import (
	"math/bits"

	"induce/circuit"
	"induce/tla/value"
)

const comparableKinds = ^uint8(1 << value.ModelKind)

// clash says that a and b are of different kinds, neither a model value, which TLC will not compare.
func (m *machine) clash(a, b *sym) lit {
	left, right := a.kinds()&comparableKinds, b.kinds()&comparableKinds
	clash := no
	if bits.OnesCount8(left|right) < 2 {
		return clash
	}
	for ; left != 0; left &= left - 1 {
		kind := left & -left
		clash = m.Or(clash, m.And(m.among(a, kind), m.among(b, right&^kind)))
	}
	return clash
}

// equal is TLA+'s "=", which fails on values that cannot be compared.
func (m *machine) equal(a, b *sym) lit {
	if a == b {
		return yes
	}
	if a.known != nil && b.known != nil {
		same, err := value.Equal(a.known, b.known)
		m.fail(circuit.Constant(err != nil))
		return circuit.Constant(same)
	}
	m.fail(m.clash(a, b))
	return m.compare(a, b, m.equal)
}

// identical is equality that never fails, as between the elements of sets.
func (m *machine) identical(a, b *sym) lit {
	if a == b || a.known != nil && b.known != nil {
		return circuit.Constant(a == b)
	}
	same, ok := m.sameness[[2]*sym{a, b}]
	if !ok {
		same = m.compare(a, b, m.identical)
		m.sameness[[2]*sym{a, b}] = same
	}
	return same
}

func (m *machine) compare(a, b *sym, part func(a, b *sym) lit) lit {
	m.spend(1 + len(a.atoms))
	same := m.sameAtom(a, b)
	if a.num != nil && b.num != nil {
		same = m.Or(same, m.All(a.isInt, b.isInt, m.Equal(a.num, b.num)))
	}
	if both := m.And(a.isFunc, b.isFunc); both != no {
		m.under(both, func() { same = m.Or(same, m.And(both, m.sameFunction(m.open(a).fn, m.open(b).fn, part))) })
	}
	if both := m.And(a.isSet, b.isSet); both != no {
		m.under(both, func() { same = m.Or(same, m.And(both, m.sameSet(m.open(a).set, m.open(b).set))) })
	}
	return same
}

// sameAtom says that a and b are the same atom. When both are always atoms, it says so by what
// differs, which is little or nothing when one is the other after a step.
func (m *machine) sameAtom(a, b *sym) lit {
	const compound = 1<<value.IntKind | 1<<value.FuncKind | 1<<value.SetKind
	both, alike, shared := no, yes, false
	merge(a.atoms, b.atoms, func(x, y atom) int { return value.Compare(x.value, y.value) }, func(x, y atom) {
		shared = shared || x.when == y.when
		both = m.Or(both, m.And(x.when, y.when))
	})
	if !shared || (a.kinds()|b.kinds())&compound != 0 {
		return both
	}
	merge(a.atoms, b.atoms, func(x, y atom) int { return value.Compare(x.value, y.value) }, func(x, y atom) {
		alike = m.And(alike, m.Iff(x.when, y.when))
	})
	return alike
}

func (m *machine) sameFunction(f, g *function, part func(a, b *sym) lit) lit {
	same := yes
	if f == g {
		return same
	}
	merge(f.entries, g.entries, compareEntries, func(x, y entry) { same = m.And(same, m.Iff(x.has, y.has)) })
	merge(f.entries, g.entries, compareEntries, func(x, y entry) {
		if both := m.And(x.has, y.has); x.value != y.value {
			m.under(m.And(same, both), func() { same = m.And(same, m.Implies(both, part(x.value, y.value))) })
		}
	})
	return same
}

func (m *machine) sameSet(s, t *set) lit {
	if s == t {
		return yes
	}
	s, t = m.listed(s), m.listed(t)
	if !s.sorted || !t.sorted {
		return m.And(m.subset(s, t, m.has), m.subset(t, s, m.has))
	}
	same := yes
	m.spend(len(s.members))
	merge(s.members, t.members, compareOptions, func(x, y option) { same = m.And(same, m.Iff(x.when, y.when)) })
	return same
}
