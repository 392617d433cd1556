package encode

import (
	"fmt"
	"math/bits"
	"slices"

	"induce/term"
)

// choiceBits takes enough free inputs to tell n things apart. Different actions use the same ones.
func (m *machine) choiceBits(n int) []lit {
	from := m.used
	m.used += bits.Len(uint(max(n, 1) - 1))
	for len(m.choices) < m.used {
		m.choices = append(m.choices, m.Input())
	}
	return m.choices[from:m.used:m.used]
}

// selectors gives n literals of which the choices make at most one true, and any one.
func (m *machine) selectors(n int) []lit {
	selectors := []lit{yes}
	for _, bit := range m.choiceBits(n) {
		for i, s := range selectors {
			selectors[i] = m.And(s, bit.Not())
			selectors = append(selectors, m.And(s, bit))
		}
	}
	return selectors[:n]
}

// unknown is a fresh integer that only an SMT solver can choose.
func (m *machine) unknown(lo, hi int64) *term.Int {
	m.unknowns++
	return m.Unknown(fmt.Sprintf("choice %d", m.unknowns), lo, hi)
}

// pick gives any element of s, and says when the choices behind it are valid.
func (m *machine) pick(s *set) option {
	switch {
	case s.rule != nil:
		return s.rule.pick()
	case s.interval && len(s.members) > smallScalar:
		return m.integerRange(s.members[0].value.num, s.members[len(s.members)-1].value.num).rule.pick()
	}
	return m.pickMember(s.members)
}

func (m *machine) pickMember(members []option) option {
	options, valid, invalid := slices.Clone(members), no, no
	selectors := m.selectors(len(members))
	for i, o := range members {
		options[i].when = selectors[i]
		valid, invalid = m.Or(valid, m.And(selectors[i], o.when)), m.Or(invalid, m.And(selectors[i], o.when.Not()))
	}
	if bits.OnesCount(uint(len(members))) == 1 {
		valid = invalid.Not()
	}
	return option{m.pickOne(options), valid}
}

// eliminationBudget is the number of gates that quantifying one formula's choices may add.
const eliminationBudget = 60_000

// exists says that some values of the choices make l true. If that would be too large, or depends on
// unbounded integers, it gives a literal that implies it, and false.
func (m *machine) exists(l lit, choices []lit) (some lit, exact bool) {
	limit, exact := m.Len()+eliminationBudget, true
	if len(choices) > 0 && m.HasAtoms() && m.choosesWords(l, choices) {
		return no, false
	}
	for _, bit := range slices.Backward(choices) {
		low, high := m.cofactor(bit, no), m.cofactor(bit, yes)
		if m.Len() > limit {
			before := l
			l = low(l)
			exact = exact && l == before
			continue
		}
		l = m.eliminate(l, low, high)
	}
	return l, exact
}

// eliminate pushes the quantifier through a disjunction, and past the conjuncts that do not read the bit.
func (m *machine) eliminate(l lit, low, high func(lit) lit) lit {
	if low(l) == l {
		return l
	}
	if _, _, isGate := m.Operands(l.Node()); isGate && l.Negated() {
		some := no
		for _, part := range m.conjuncts(l.Not()) {
			some = m.Or(some, m.eliminate(part.Not(), low, high))
		}
		return some
	}
	rest, lows, highs := yes, yes, yes
	for _, part := range m.conjuncts(l) {
		if low(part) == part {
			rest = m.And(rest, part)
		} else {
			lows, highs = m.And(lows, low(part)), m.And(highs, high(part))
		}
	}
	return m.And(rest, m.Or(lows, highs))
}

func (m *machine) conjuncts(l lit) (parts []lit) {
	seen := map[lit]bool{}
	for todo := []lit{l}; len(todo) > 0; {
		l, todo = todo[len(todo)-1], todo[:len(todo)-1]
		if seen[l] {
			continue
		}
		seen[l] = true
		if a, b, isGate := m.Operands(l.Node()); isGate && !l.Negated() {
			todo = append(todo, a, b)
		} else {
			parts = append(parts, l)
		}
	}
	return parts
}

// cofactor returns the function that puts a constant in the place of an input.
func (m *machine) cofactor(input, constant lit) func(lit) lit {
	done := map[int]lit{input.Node(): constant}
	var rebuild func(l lit) lit
	rebuild = func(l lit) lit {
		if l.Node() < input.Node() {
			return l
		}
		result, ok := done[l.Node()]
		if !ok {
			m.spend(1)
			result = l.NotIf(l.Negated())
			if a, b, isGate := m.Operands(l.Node()); isGate {
				result = m.And(rebuild(a), rebuild(b))
			}
			done[l.Node()] = result
		}
		return result.NotIf(l.Negated())
	}
	return rebuild
}

// choosesWords reports whether l compares words that depend on the choices.
func (m *machine) choosesWords(l lit, choices []lit) (found bool) {
	inner := newCone(m.Builder)
	inner.input = func(node int) {
		found = found || slices.ContainsFunc(choices, func(c lit) bool { return c.Node() == node })
		inner.addAtom(node)
	}
	outer := newCone(m.Builder)
	outer.input = inner.addAtom
	outer.add(l)
	return found
}
