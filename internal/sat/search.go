package sat

import (
	"math/bits"
	"slices"

	"induce/circuit"
)

const (
	restartConflicts = 64
	keptLearnts      = 2000
)

// Solve reports whether the assumptions can hold with the clauses of that rank and above, and
// with extra, a clause of distinct inputs, unless it is nil. Cores favour early assumptions.
func (s *Solver) Solve(rank int, extra, assumptions []circuit.Lit) bool {
	s.Ticks++
	s.poll()
	s.endQuery()
	s.core, s.used = s.core[:0], s.used[:0]
	if !s.assertUnits(int32(rank)) {
		s.explainConflict()
		s.clear()
		return false
	}
	s.levels = append(s.levels, len(s.trail))
	if s.assume(extra, assumptions) && s.search() {
		return true
	}
	s.explainConflict()
	return false
}

func (s *Solver) poll() {
	if s.Ticks >= s.nextPoll && s.Poll != nil {
		s.nextPoll = s.Ticks + pollTicks
		s.Poll()
	}
}

func (s *Solver) assertUnits(rank int32) bool {
	if s.baseRank == rank {
		return true
	}
	s.unassignFrom(0)
	s.baseRank = rank
	for _, ref := range s.units {
		if int32(s.arena[ref+rankWord]) >= rank && !s.imply(s.literals(ref)[0], reason{lit(ref), byClause}) {
			return false
		}
	}
	return s.propagate()
}

func (s *Solver) assume(extra, assumptions []lit) bool {
	for i, l := range assumptions {
		if !s.imply(l, reason{lit(i), byAssumption}) || !s.propagateShort() {
			return false
		}
	}
	if extra != nil && (!s.addExtra(extra) || !s.propagateShort()) {
		return false
	}
	for _, l := range assumptions {
		if !s.link(l) || !s.propagateShort() {
			return false
		}
	}
	for _, l := range extra {
		s.link(l)
	}
	return true
}

func (s *Solver) addExtra(clause []lit) bool {
	ref := s.store(clause, scratchRank, 0)
	lits, open := s.literals(ref), 0
	for i, l := range lits {
		if s.value[l] >= 0 {
			lits[open], lits[i] = l, lits[open]
			open++
		}
	}
	if open < 2 {
		return s.imply(lits[0], reason{lit(ref), byClause})
	}
	s.attach(ref)
	s.scratch = append(s.scratch, ref)
	return true
}

// search is conflict-driven clause learning above level 1.
func (s *Solver) search() bool {
	var next cursor
	kept, limit := len(s.scratch), keptLearnts
	for restarts, left := uint(1), restartConflicts; ; {
		if s.propagate() {
			l := s.decide(&next)
			if l == circuit.False {
				return true
			}
			s.levels = append(s.levels, len(s.trail))
			s.assign(l, reason{})
			continue
		}
		if len(s.levels) == 1 {
			return false
		}
		s.learn()
		next = cursor{}
		s.poll()
		if left--; left == 0 {
			restarts++
			left = restartConflicts << bits.TrailingZeros(restarts)
			s.backjump(1)
			if len(s.scratch) > limit {
				s.forget(kept)
				limit += limit / 8
			}
		}
	}
}

// forget stops watching the longer half of the learnt clauses.
func (s *Solver) forget(kept int) {
	learnts := s.scratch[kept:]
	slices.SortStableFunc(learnts, func(a, b Ref) int { return len(s.literals(a)) - len(s.literals(b)) })
	for _, ref := range learnts[len(learnts)/2:] {
		s.detach(ref)
	}
	s.scratch = s.scratch[:kept+len(learnts)/2]
}

// backjump backtracks within a query, saving phases and putting active nodes back in order.
func (s *Solver) backjump(level int) {
	if len(s.levels) > level {
		for _, l := range s.trail[s.levels[level]:] {
			if n := &s.nodes[l.Node()]; !n.constrained {
				n.phase = !l.Negated()
			}
			s.order.offer(int32(l.Node()))
		}
		s.backtrack(level)
	}
}

// cursor is how far decide has come through each of its lists since the last conflict.
type cursor struct{ open, inputs, constrained int }

// decide picks a node that was in a conflict; else justifies a false gate, from the roots down;
// else fills in the inputs. It returns False when the model is complete.
func (s *Solver) decide(c *cursor) lit {
	for len(s.order.heap) > 0 {
		if l := lit(2 * s.order.pop()); s.value[l] == 0 {
			return s.phased(l)
		}
	}
	for open := s.cone.open; c.open < len(open); c.open++ {
		gate := open[len(open)-1-c.open]
		if n := &s.nodes[gate.Node()]; s.value[gate] < 0 && s.value[n.a] == 0 && s.value[n.b] == 0 {
			if s.phased(n.a) == n.a {
				return n.b.Not()
			}
			return n.a.Not()
		}
	}
	for ; c.inputs < len(s.cone.inputs); c.inputs++ {
		if l := s.cone.inputs[c.inputs]; s.value[l] == 0 {
			return s.phased(l)
		}
	}
	for ; c.constrained < len(s.constrained); c.constrained++ {
		if l := s.constrained[c.constrained]; s.value[l] == 0 {
			return s.phased(l)
		}
	}
	return circuit.False
}

func (s *Solver) phased(l lit) lit { return (l | 1).NotIf(s.nodes[l.Node()].phase) }

// Prefer sets the value that an input gets when nothing forces it. It lasts for an input that a
// clause mentions: watches then gather on the preferred literals, and models are cheap to complete.
func (s *Solver) Prefer(l circuit.Lit) { s.nodes[l.Node()].phase = !l.Negated() }
