package encode

import "induce/tla/core"

// holds evaluates a formula.
func (m *machine) holds(x *core.Expr, sc *scope) lit {
	m.visit(x)
	l, ok := m.formula(x, sc)
	if !ok {
		l = m.asBool(m.dispatch(x, sc))
	}
	m.nesting--
	return l
}

// holdsUnder evaluates a formula that is reached only when guard holds.
func (m *machine) holdsUnder(guard lit, x *core.Expr, sc *scope) (l lit) {
	m.under(guard, func() { l = m.holds(x, sc) })
	return l
}

// formula evaluates x if its operator always gives a Boolean.
func (m *machine) formula(x *core.Expr, sc *scope) (l lit, ok bool) {
	switch x.Op {
	case core.And:
		l = yes
		for _, arg := range x.Args {
			l = m.And(l, m.holdsUnder(l, arg, sc))
		}
	case core.Or:
		for _, arg := range x.Args {
			l = m.Or(l, m.holdsUnder(l.Not(), arg, sc))
		}
	case core.Not:
		l = m.holds(x.Args[0], sc).Not()
	case core.Implies:
		premise := m.holds(x.Args[0], sc)
		l = m.Implies(premise, m.holdsUnder(premise, x.Args[1], sc))
	case core.Equiv:
		l = m.Iff(m.holds(x.Args[0], sc), m.holds(x.Args[1], sc))
	case core.Eq:
		l = m.equal(m.value(x.Args[0], sc), m.value(x.Args[1], sc))
	case core.In:
		element := m.value(x.Args[0], sc)
		l = m.contains(m.asSet(m.value(x.Args[1], sc)), element)
	case core.SubsetEq:
		l = m.subset(m.asSet(m.value(x.Args[0], sc)), m.asSet(m.value(x.Args[1], sc)), m.contains)
	case core.Less, core.LessEq, core.Greater, core.GreaterEq:
		a, b := m.asInt(m.value(x.Args[0], sc)), m.asInt(m.value(x.Args[1], sc))
		if x.Op == core.Less || x.Op == core.GreaterEq {
			a, b = b, a
		}
		l = m.LessEq(a, b).NotIf(x.Op == core.Less || x.Op == core.Greater)
	case core.Exists:
		l = m.some(x, m.sets(x, sc), sc, true)
	case core.Forall:
		l = m.some(x, m.sets(x, sc), sc, false).Not()
	case core.Assert:
		m.fail(m.holds(x.Args[0], sc).Not())
		l = yes
	case core.Unchanged:
		l = m.unchanged(x.Args[0], sc)
	case core.Square:
		l = m.holds(x.Args[0], sc)
		m.under(l.Not(), func() { l = m.Or(l, m.unchanged(x.Args[1], sc)) })
	case core.Angle:
		l = m.holds(x.Args[0], sc)
		m.under(l, func() { l = m.And(l, m.unchanged(x.Args[1], sc).Not()) })
	case core.Enabled:
		l = m.enabled(x.Args[0], sc)
	default:
		return no, false
	}
	return l, true
}

func (m *machine) unchanged(x *core.Expr, sc *scope) lit {
	tuple, inner := m.unfold(x, sc)
	if tuple.Op != core.Tuple {
		return m.identical(m.later(x, sc), m.value(x, sc))
	}
	same := yes
	for _, part := range tuple.Args {
		m.under(same, func() { same = m.And(same, m.unchanged(part, inner)) })
	}
	return same
}

func (m *machine) enabled(action *core.Expr, sc *scope) (some lit) {
	outer, reads, initial, used, unknowns := m.moment, m.reads, m.initial, m.used, m.unknowns
	// Its choices are quantified away, so they can be neither capped nor narrowed.
	defer func(p *prover) { m.prover = p }(m.prover)
	m.initial, m.prover = false, nil
	var branches []branch
	t := m.apart(func() { branches = m.act(action, sc, m.start()) })
	exists := func(l lit) lit {
		some, exact := m.exists(l, m.choices[used:])
		if !exact || m.unknowns > unknowns {
			m.refuse("ENABLED is applied to an action with too many choices")
		}
		return some
	}
	for _, b := range branches {
		some = m.Or(some, exists(b.guard))
	}
	m.raise(yes, trouble{exists(t.fault), exists(t.cut)})
	m.moment, m.reads, m.initial, m.used = outer, reads|readsNow, initial, used
	return some
}
