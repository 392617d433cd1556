package sat

import "induce/circuit"

func (s *Solver) assign(l lit, why reason) {
	s.value[l], s.value[l.Not()] = 1, -1
	n := &s.nodes[l.Node()]
	n.reason, n.level = why, int32(len(s.levels))
	s.trail = append(s.trail, l)
}

// imply makes l true, or records a conflict and returns false.
func (s *Solver) imply(l lit, why reason) bool {
	switch s.value[l] {
	case 0:
		s.assign(l, why)
	case -1:
		s.conflict = append(s.causes(s.conflict[:0], l, why), l.Not())
		return false
	}
	return true
}

// propagate draws the consequences of the trail, and returns false on a conflict.
func (s *Solver) propagate() bool {
	for s.propagateShort() {
		if s.longHead == len(s.trail) {
			return true
		}
		l := s.trail[s.longHead].Not()
		s.longHead++
		if len(s.watches[l]) > 0 && !s.propagateLong(l) {
			break
		}
	}
	return false
}

// propagateShort uses only gates and clauses of two literals, which settle most queries cheaply.
func (s *Solver) propagateShort() bool {
	for s.head < len(s.trail) {
		l := s.trail[s.head]
		s.head++
		s.Ticks++
		if s.nodes[l.Node()].b != circuit.False && !s.propagateDown(l) ||
			s.readers[l]|s.readers[l.Not()] != 0 && !s.propagateUp(l) {
			return false
		}
		for _, w := range s.pairs[l.Not()] {
			if s.value[w.blocker] <= 0 && w.rank >= s.baseRank && !s.imply(w.blocker, reason{lit(w.ref), byClause}) {
				return false
			}
		}
	}
	return true
}

// propagateDown goes from a gate's value to its operands. It needs no links, so most refutations
// end before any gate is linked.
func (s *Solver) propagateDown(l lit) bool {
	n := &s.nodes[l.Node()]
	switch {
	case !l.Negated():
		return s.imply(n.a, reason{l, circuit.True}) && s.imply(n.b, reason{l, circuit.True})
	case s.value[n.a] > 0:
		return s.imply(n.b.Not(), reason{l, n.a})
	case s.value[n.b] > 0:
		return s.imply(n.a.Not(), reason{l, n.b})
	}
	return true
}

// propagateUp visits the linked gates that read l or its negation.
func (s *Solver) propagateUp(l lit) bool {
	for e := s.readers[l.Not()]; e != 0; e = s.nodes[e>>1].nextReader[e&1] {
		if !s.imply(lit(e|1), reason{l, circuit.True}) {
			return false
		}
	}
	for e := s.readers[l]; e != 0; {
		n, gate := &s.nodes[e>>1], lit(e&^1)
		other := n.a ^ n.b ^ l
		if s.value[other] > 0 {
			if !s.imply(gate, reason{l, other}) {
				return false
			}
		} else if s.value[gate] < 0 && s.value[other] == 0 {
			s.assign(other.Not(), reason{l, gate.Not()})
		}
		e = n.nextReader[e&1]
	}
	return true
}

// propagateLong visits the longer clauses that watch a literal that has become false.
func (s *Solver) propagateLong(falsified lit) bool {
	list, value, rank := s.watches[falsified], s.value, s.baseRank
	ok := true
visit:
	for i := 0; i < len(list); i++ {
		w := &list[i]
		if value[w.blocker] > 0 || w.rank < rank {
			continue
		}
		lits := s.literals(w.ref)
		other := lits[0] ^ lits[1] ^ falsified
		if w.blocker = other; value[other] > 0 {
			continue
		}
		for k := 2; k < len(lits); k++ {
			switch l := lits[k]; value[l] {
			case 1:
				w.blocker = l
				continue visit
			case 0:
				lits[0], lits[1], lits[k] = other, l, falsified
				s.watches[l] = append(s.watches[l], *w)
				*w = list[len(list)-1]
				list = list[:len(list)-1]
				i--
				continue visit
			}
		}
		if ok = s.imply(other, reason{lit(w.ref), byClause}); !ok {
			break
		}
	}
	s.watches[falsified] = list
	return ok
}
