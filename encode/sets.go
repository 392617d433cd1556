package encode

import (
	"fmt"
	"math"
	"slices"

	"induce/circuit"
	"induce/term"
	"induce/tla/value"
)

// set is a list of guarded members, or a rule. Members that are not known may repeat.
type set struct {
	members []option
	// sorted says that the members are known and rising.
	sorted bool
	rule   *rule

	// most bounds the cardinality, and ends a recursion that takes out one element at a time.
	most float64
	// takenFrom is the set that CHOOSE took this singleton's element from.
	takenFrom *set
	// fromOne says that the set is 1..n for some n.
	fromOne bool
	// interval says that the set is every integer between its first and last member.
	interval bool

	index map[*sym]lit
	kinds uint8
}

// smallScalar is the most values that a scalar member is split into at once.
const smallScalar = 48

func (m *machine) openSet(v *value.Set) *set {
	elems := v.Elems()
	s := &set{members: make([]option, len(elems)), sorted: true, most: float64(len(elems)), fromOne: len(elems) == 0}
	for i, elem := range elems {
		s.members[i] = option{m.known(elem), yes}
	}
	m.spend(len(elems))
	if len(elems) > 0 {
		lo, loIsInt := elems[0].(value.Int)
		hi, hiIsInt := elems[len(elems)-1].(value.Int)
		s.interval = loIsInt && hiIsInt && int64(hi-lo) == int64(len(elems)-1)
		s.fromOne = s.interval && lo == 1
	}
	return s
}

// collect makes a set of members in any order.
func (m *machine) collect(members []option) *set {
	m.spend(len(members))
	var known, open []option
	count := 0
	for _, o := range members {
		switch {
		case o.when == no:
			continue
		case o.value.known != nil:
			known = append(known, o)
		case o.value.fn == nil && o.value.set == nil && countCases(o.value) <= smallScalar:
			for _, c := range m.cases(o.value) {
				known = append(known, option{c.value, m.And(o.when, c.when)})
			}
		default:
			open = append(open, o)
		}
		count++
	}
	slices.SortStableFunc(known, compareOptions)
	s := &set{members: known[:0], sorted: len(open) == 0}
	for _, o := range known {
		if last := len(s.members) - 1; last >= 0 && s.members[last].value == o.value {
			s.members[last].when = m.Or(s.members[last].when, o.when)
		} else if o.when != no {
			s.members = append(s.members, o)
		}
	}
	place := map[*sym]int{}
	for _, o := range open {
		if i, seen := place[o.value]; seen {
			s.members[i].when = m.Or(s.members[i].when, o.when)
		} else {
			place[o.value] = len(s.members)
			s.members = append(s.members, o)
		}
	}
	s.most = float64(min(count, len(s.members)))
	return s
}

func (m *machine) setValue(s *set) *sym {
	if s.rule != nil || !s.sorted || slices.ContainsFunc(s.members, func(o option) bool { return o.when != yes }) {
		return &sym{isSet: yes, set: s}
	}
	elems := make([]value.Value, len(s.members))
	for i, o := range s.members {
		elems[i] = o.value.known
	}
	return m.known(value.SortedSet(elems))
}

// size bounds the number of members that listing s gives.
func (s *set) size() float64 {
	if s.rule != nil {
		return s.rule.size
	}
	return float64(len(s.members))
}

// listed gives s as a list of members.
func (m *machine) listed(s *set) *set {
	r := s.rule
	if r == nil {
		return s
	}
	if r.listing == nil {
		if math.IsInf(r.size, 1) {
			m.refuse("a set that may be infinite would have to be listed")
		}
		if r.size > mostListed {
			m.refuse(fmt.Sprintf("a set of up to %.3g elements would have to be listed", r.size))
		}
		r.trouble = m.apart(func() { r.listing = m.collect(r.list()) })
		r.listing.fromOne = s.fromOne
	}
	m.raise(yes, r.trouble)
	return r.listing
}

func (m *machine) members(s *set) []option { return m.listed(s).members }

// spelt gives s with known members only, in the order that the evaluator visits them.
func (m *machine) spelt(s *set) *set {
	if s = m.listed(s); s.sorted {
		return s
	}
	var members []option
	for _, o := range s.members {
		for _, c := range m.cases(o.value) {
			members = append(members, option{c.value, m.And(o.when, c.when)})
		}
	}
	return m.collect(members)
}

// contains is TLA+'s "\in", which fails when it looks in vain among values of another kind.
func (m *machine) contains(s *set, x *sym) lit {
	in := m.has(s, x)
	if s.rule != nil || in == yes {
		return in
	}
	m.survey(s)
	if mask := (s.kinds | x.kinds()) & comparableKinds; mask&(mask-1) != 0 {
		for _, o := range s.members {
			m.fail(m.All(in.Not(), o.when, m.clash(x, o.value)))
		}
	}
	return in
}

func (m *machine) survey(s *set) {
	if s.index != nil {
		return
	}
	s.index = make(map[*sym]lit, len(s.members))
	for _, o := range s.members {
		s.index[o.value] = o.when
		s.kinds |= o.value.kinds()
	}
	m.spend(len(s.members))
}

// has is membership without that failure.
func (m *machine) has(s *set, x *sym) lit {
	if s.rule != nil {
		return s.rule.contains(x)
	}
	if s.interval && x.num != nil {
		return m.And(x.isInt, m.between(x.num, s.members[0].value.num, s.members[len(s.members)-1].value.num))
	}
	if s.sorted && x.known != nil {
		if i, found := slices.BinarySearchFunc(s.members, option{value: x}, compareOptions); found {
			return s.members[i].when
		}
		return no
	}
	in := no
	if s.sorted && x.fn == nil && x.set == nil && countCases(x) <= smallScalar {
		// The shorter of the two ways to say it folds when x is always, or never, a member.
		m.survey(s)
		out, ins, outs := no, 0, 0
		for _, c := range m.cases(x) {
			when := s.index[c.value]
			in, out = m.Or(in, m.And(c.when, when)), m.Or(out, m.And(c.when, when.Not()))
			ins, outs = ins+int(min(when, yes)), outs+int(min(when.Not(), yes))
		}
		if outs < ins {
			return out.Not()
		}
		return in
	}
	m.spend(len(s.members))
	for _, o := range s.members {
		in = m.Or(in, m.And(o.when, m.identical(x, o.value)))
	}
	return in
}

func (m *machine) between(x, lo, hi *term.Int) lit { return m.And(m.LessEq(lo, x), m.LessEq(x, hi)) }

func (m *machine) subset(s, t *set, contains func(*set, *sym) lit) lit {
	all := yes
	for _, o := range m.members(s) {
		m.under(o.when, func() { all = m.And(all, m.Implies(o.when, contains(t, o.value))) })
	}
	return all
}

func (m *machine) chooseSet(c lit, s, t *set) *set {
	if s == t {
		return s
	}
	if s.rule != nil || t.rule != nil {
		either := m.unionOf([]guardedSet{{s, c}, {t, c.Not()}})
		either.fromOne = s.fromOne && t.fromOne
		return either
	}
	var members []option
	if s.sorted && t.sorted {
		merge(s.members, t.members, compareOptions, func(x, y option) {
			members = append(members, option{either(x.value, y.value), m.Ite(c, x.when, y.when)})
		})
	} else {
		m.survey(s)
		m.survey(t)
		for _, o := range slices.Concat(s.members, t.members) {
			members = append(members, option{o.value, m.Ite(c, s.index[o.value], t.index[o.value])})
		}
	}
	result := m.collect(members)
	result.most, result.fromOne = min(result.most, max(s.most, t.most)), s.fromOne && t.fromOne
	return result
}

// keep gives the members of s that pass a test.
func (m *machine) keep(s *set, test func(*sym) lit) *set {
	s = m.listed(s)
	kept := &set{sorted: s.sorted}
	for _, o := range s.members {
		m.under(o.when, func() {
			if when := m.And(o.when, test(o.value)); when != no {
				kept.members = append(kept.members, option{o.value, when})
			}
		})
	}
	m.spend(len(s.members))
	kept.most = min(s.most, float64(len(kept.members)))
	return kept
}

func (m *machine) intersect(s, t *set) *set {
	if s.rule != nil && t.size() < s.size() || t.rule == nil && !t.sorted && s.sorted {
		s, t = t, s
	}
	return m.filter(s, func(x *sym) lit { return m.has(t, x) })
}

func (m *machine) difference(s, t *set) *set {
	rest := m.filter(s, func(x *sym) lit { return m.has(t, x).Not() })
	if t.takenFrom == s && rest.rule == nil {
		if rest.most = min(rest.most, s.most-1); rest.most <= 0 {
			return &set{sorted: true}
		}
	}
	return rest
}

// distinct lists the members of s with guards under which no value repeats.
func (m *machine) distinct(s *set) []option {
	if s = m.listed(s); s.sorted {
		return s.members
	}
	members := slices.Clone(s.members)
	for i, o := range members {
		if o.value.known == nil {
			members[i].when = m.And(o.when, m.has(&set{members: s.members[:i]}, o.value).Not())
		}
	}
	return members
}

func (m *machine) cardinality(s *set) *term.Int {
	var lits []circuit.Lit
	for _, o := range m.distinct(s) {
		lits = append(lits, o.when)
	}
	return m.CountTrue(lits)
}
