package encode

import (
	"slices"

	"induce/circuit"
	"induce/tla/core"
	"induce/tla/value"
)

func (m *machine) setOf(b core.Bound, sc *scope) *set {
	if b.Set == nil {
		m.fail(yes)
		return &set{sorted: true}
	}
	return m.asSet(m.value(b.Set, sc))
}

// boundSet is the set that a function's keys come from.
func (m *machine) boundSet(bounds []core.Bound, sc *scope) *set {
	if len(bounds) == 1 {
		return m.setOf(bounds[0], sc)
	}
	sets := make([]*sym, len(bounds))
	for i, b := range bounds {
		sets[i] = &sym{isSet: yes, set: m.setOf(b, sc)}
	}
	return m.productOf(m.tuple(sets))
}

// parts takes apart a tuple that must have n elements.
func (m *machine) parts(tuple *sym, n int) []*sym {
	entries := m.asSequence(tuple)
	m.fail(m.Is(length(entries), int64(n)).Not())
	parts := slices.Repeat([]*sym{undefined}, n)
	for i := range min(n, len(entries)) {
		parts[i] = entries[i].value
	}
	return parts
}

func (m *machine) bind(b core.Bound, v *sym, sc *scope) *scope {
	if !b.Tuple {
		return sc.withValue(b.Locals[0], v)
	}
	for i, part := range m.parts(v, len(b.Locals)) {
		sc = sc.withValue(b.Locals[i], part)
	}
	return sc
}

func (m *machine) bindKey(bounds []core.Bound, key *sym, sc *scope) *scope {
	if len(bounds) == 1 {
		return m.bind(bounds[0], key, sc)
	}
	for i, part := range m.parts(key, len(bounds)) {
		sc = m.bind(bounds[i], part, sc)
	}
	return sc
}

// sets evaluates every set of a binder before any is used, as TLC does.
func (m *machine) sets(x *core.Expr, sc *scope) []*set {
	sets := make([]*set, len(x.Bounds))
	for i, b := range x.Bounds {
		sets[i] = m.setOf(b, sc)
	}
	return sets
}

// some says that the body has the wanted truth value for some elements of the sets.
// The evaluator stops at the first, so later faults are spared; but only when the order is known.
func (m *machine) some(x *core.Expr, sets []*set, sc *scope, wanted bool) lit {
	if len(sets) == 0 {
		return m.holds(x.Args[0], sc).NotIf(!wanted)
	}
	s, found := m.listed(sets[0]), no
	for _, o := range s.members {
		visited := o.when
		if s.sorted {
			visited = m.And(visited, found.Not())
		}
		m.under(visited, func() {
			inner := m.bind(x.Bounds[len(x.Bounds)-len(sets)], o.value, sc)
			found = m.Or(found, m.And(o.when, m.some(x, sets[1:], inner, wanted)))
		})
	}
	return found
}

// each visits every combination of elements of the sets, under the guard that they are all members.
func (m *machine) each(x *core.Expr, sets []*set, sc *scope, when lit, visit func(sc *scope, when lit)) {
	if len(sets) == 0 {
		visit(sc, when)
		return
	}
	for _, o := range m.members(sets[0]) {
		m.under(o.when, func() {
			m.each(x, sets[1:], m.bind(x.Bounds[len(x.Bounds)-len(sets)], o.value, sc), m.And(when, o.when), visit)
		})
	}
}

func (m *machine) mapSet(x *core.Expr, sc *scope) *set {
	var members []option
	m.each(x, m.sets(x, sc), sc, yes, func(inner *scope, when lit) {
		members = append(members, option{m.value(x.Args[0], inner), when})
	})
	return m.collect(members)
}

// chosen is CHOOSE: the least element that passes the test.
func (m *machine) chosen(x *core.Expr, sc *scope) *sym {
	from := m.setOf(x.Bounds[0], sc)
	test := func(v *sym) lit { return m.holds(x.Args[0], m.bind(x.Bounds[0], v, sc)) }
	s := m.listed(from)
	m.survey(s)
	best, found := undefined, no
	if !s.sorted && (s.kinds == 1<<value.IntKind || len(s.members) == 1) {
		for _, o := range m.keep(s, test).members {
			better := o.when
			if best != undefined {
				better = m.And(better, m.Implies(found, m.Less(o.value.num, best.num)))
			}
			best, found = m.choose(better, o.value, best), m.Or(found, o.when)
		}
	} else {
		var options []option
		for _, o := range m.spelt(s).members {
			m.under(m.And(o.when, found.Not()), func() {
				passes := m.And(o.when, test(o.value))
				options, found = append(options, option{o.value, passes}), m.Or(found, passes)
			})
		}
		best = m.pickOne(options)
	}
	m.fail(found.Not())
	if best.known != nil || best == undefined {
		return best
	}
	marked := *best
	marked.chosenFrom = from
	return &marked
}

func (m *machine) isFinite(s *set) lit {
	if s.size() > 1e300 {
		m.refuse("IsFiniteSet is applied to a set that may be infinite")
	}
	return circuit.True
}
