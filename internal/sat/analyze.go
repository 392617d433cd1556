package sat

import "induce/circuit"

// causes appends the true literals that force l for that reason, and notes the clause or the
// assumption that it rests on.
func (s *Solver) causes(out []lit, l lit, why reason) []lit {
	switch why.b {
	case byAssumption:
		s.core = append(s.core, int(why.a))
	case byClause:
		ref := Ref(why.a)
		if s.arena[ref+rankWord] != scratchRank {
			s.used = append(s.used, int(s.arena[ref+tagWord]))
		}
		for _, other := range s.literals(ref) {
			if other != l {
				out = append(out, other.Not())
			}
		}
	case circuit.True:
		out = append(out, why.a)
	default:
		out = append(out, why.a, why.b)
	}
	return out
}

// mark reports whether l's node is newly marked. The constant is always marked.
func (s *Solver) mark(l lit) bool {
	n := &s.nodes[l.Node()]
	if n.seen {
		return false
	}
	n.seen = true
	s.marked = append(s.marked, int32(l.Node()))
	return true
}

func (s *Solver) unmark() {
	for _, i := range s.marked {
		s.nodes[i].seen = false
	}
	s.marked = s.marked[:0]
}

// explainConflict traces a conflict at level 1 or 0 back to assumptions and clauses.
func (s *Solver) explainConflict() {
	pending := s.conflict
	for len(pending) > 0 {
		l := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if s.mark(l) {
			pending = s.causes(pending, l, s.nodes[l.Node()].reason)
		}
	}
	s.conflict = pending
	s.unmark()
}

// learn derives the clause of the first unique implication point, jumps back and asserts it.
// The clause keeps its literals of levels 0 and 1, so that cores stay exact.
func (s *Solver) learn() {
	level := int32(len(s.levels))
	learnt, open, at := append(s.learnt[:0], circuit.False), 0, len(s.trail)
	for {
		for _, l := range s.conflict {
			if !s.mark(l) {
				continue
			}
			n := &s.nodes[l.Node()]
			if n.level > 1 {
				s.order.bump(int32(l.Node()))
			}
			if n.level == level {
				open++
			} else {
				learnt = append(learnt, l.Not())
			}
		}
		for at--; !s.nodes[s.trail[at].Node()].seen; at-- {
		}
		l := s.trail[at]
		if open--; open == 0 {
			learnt[0] = l.Not()
			break
		}
		s.conflict = s.causes(s.conflict[:0], l, s.nodes[l.Node()].reason)
	}
	s.unmark()
	s.order.decay()

	back := int32(1)
	for i := 1; i < len(learnt); i++ {
		if level := s.nodes[learnt[i].Node()].level; level > back {
			back, learnt[1], learnt[i] = level, learnt[i], learnt[1]
		}
	}
	s.backjump(int(back))
	ref := s.store(learnt, scratchRank, 0)
	if back > 1 {
		s.attach(ref)
		s.scratch = append(s.scratch, ref)
	}
	s.assign(learnt[0], reason{lit(ref), byClause})
	s.learnt = learnt
}
