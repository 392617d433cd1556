package induct

import (
	"slices"

	"induce/circuit"
)

// maxOneHot bounds the one-hot groups that are reasoned about, since their clauses are quadratic.
const maxOneHot = 64

// scalars knows which bits imply which, within the groups whose clauses have been proved.
type scalars struct {
	places []place // by latch
	marked bitset  // by bit
}

type place struct {
	group    *circuit.Group // nil for a latch on its own
	position int
}

func (s *scalars) trust(g *circuit.Group) {
	for i, latch := range g.Latches {
		s.places[latch] = place{g, i}
	}
}

// groupClauses returns what a group's kind promises.
func groupClauses(g circuit.Group) (clauses []circuit.Clause) {
	for i, latch := range g.Latches {
		switch {
		case g.Kind == circuit.Ordered && i > 0:
			clauses = append(clauses, circuit.Clause{circuit.BitOf(g.Latches[i-1], true), circuit.BitOf(latch, false)})
		case g.Kind == circuit.OneHot && len(g.Latches) <= maxOneHot:
			for _, earlier := range g.Latches[:i] {
				clauses = append(clauses, circuit.Clause{circuit.BitOf(earlier, false), circuit.BitOf(latch, false)})
			}
		}
	}
	return clauses
}

func (s *scalars) implies(a, b bit) bool {
	p, q := s.places[a.Latch()], s.places[b.Latch()]
	switch {
	case p.group == nil || p.group != q.group || p.position == q.position:
		return a == b
	case p.group.Kind == circuit.OneHot:
		return a.Value() && !b.Value()
	default:
		return a.Value() == b.Value() && a.Value() == (p.position > q.position)
	}
}

// within reports whether inner is plainly a subset of outer.
func (s *scalars) within(inner, outer cube) bool {
next:
	for _, b := range outer {
		for _, a := range inner {
			if s.implies(a, b) {
				continue next
			}
		}
		return false
	}
	return true
}

// markImplied marks the bits that hold throughout c, for many tests of what c is within.
func (s *scalars) markImplied(c cube) {
	clear(s.marked)
	for _, b := range c {
		s.marked.add(int(b))
		if g := s.places[b.Latch()].group; g != nil {
			for _, latch := range g.Latches {
				if other := circuit.BitOf(latch, b.Value() && g.Kind == circuit.Ordered); s.implies(b, other) {
					s.marked.add(int(other))
				}
			}
		}
	}
}

func (s *scalars) allMarked(c cube) bool {
	for _, b := range c {
		if !s.marked.has(int(b)) {
			return false
		}
	}
	return true
}

// tidy drops the bits of c that others imply.
func (s *scalars) tidy(c cube) cube {
	kept := make(cube, 0, len(c))
next:
	for _, b := range c {
		for _, a := range c {
			if a != b && s.implies(a, b) {
				continue next
			}
		}
		kept = append(kept, b)
	}
	return kept
}

func (s *scalars) signature(c cube) (signature uint64) {
	for _, b := range c {
		signature |= 1 << (uint32(s.first(b)) * 0x9e3779b1 >> 26)
	}
	return signature
}

// first returns the latch that stands for the scalar of a bit.
func (s *scalars) first(b bit) int {
	if g := s.places[b.Latch()].group; g != nil {
		return g.Latches[0]
	}
	return b.Latch()
}

// among lists the scalars that c mentions, in order of first mention.
func (s *scalars) among(c cube) (firsts []int) {
	for _, b := range c {
		if first := s.first(b); !slices.Contains(firsts, first) {
			firsts = append(firsts, first)
		}
	}
	return firsts
}

// split parts c into the bits of one scalar and the rest.
func (s *scalars) split(c cube, first int) (own, rest cube) {
	rest = make(cube, 0, len(c))
	for _, b := range c {
		if s.first(b) == first {
			own = append(own, b)
		} else {
			rest = append(rest, b)
		}
	}
	return own, rest
}

// fence returns the weakest bit of a group that own implies, and that is false in a state.
func fence(g *circuit.Group, own cube, holds func(bit) bool) (bit, bool) {
	last := -1 // the position of the state's highest true latch
	for i, latch := range g.Latches {
		if holds(circuit.BitOf(latch, true)) {
			last = i
		}
	}
	broken := slices.IndexFunc(own, func(b bit) bool { return !holds(b) })
	switch {
	case broken < 0:
		return 0, false
	case g.Kind == circuit.Ordered && own[broken].Value():
		return circuit.BitOf(g.Latches[last+1], true), true
	case last < 0:
		return 0, false
	}
	return circuit.BitOf(g.Latches[last], false), true
}
