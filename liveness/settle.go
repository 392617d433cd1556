package liveness

import (
	"context"
	"slices"

	"induce/circuit"
	"induce/internal/sat"
)

// residue is what is left of a tail once the steps that cannot recur are taken out.
type residue struct {
	tail
	// actions says which actions can still recur.
	actions []bool
}

// settler finds what must hold from some point on in every behaviour that follows a tail. These are
// the stabilising constraints of Claessen and Sörensson: a latch that the remaining steps can only
// raise, or only lower, changes for a last time. The steps that change it go, and so may free others.
type settler struct {
	ctx    context.Context
	flat   *circuit.Flat
	solver *sat.Gini
	// events are the things that a step may do, and seen holds, for each step that the solver has
	// shown and that is still allowed, which of them it does.
	events []circuit.Lit
	seen   [][]bool
	err    error
}

// settle returns nil if no behaviour within the invariant follows the tail.
func (w *watched) settle(ctx context.Context, t tail, invariant []circuit.Clause) (*residue, error) {
	g, moves := w.Graph, circuit.False
	for _, l := range w.Latches[:w.own] {
		moves = g.Or(moves, g.Xor(l.Now, l.Next))
	}
	left := &residue{tail: tail{stays: g.And(t.stays, moves), pairs: slices.Clone(t.pairs)}}

	// Events 2i and 2i+1 are the rise and fall of latch i. Those of the pairs come after them.
	probe := *w.System
	probe.Observers = nil
	for _, l := range w.Latches {
		probe.Observers = append(probe.Observers, g.And(l.Now.Not(), l.Next), g.And(l.Now, l.Next.Not()))
	}
	for _, p := range t.pairs {
		probe.Observers = append(probe.Observers, p.trigger, p.response)
	}
	events := len(probe.Observers)
	probe.Observers = append(probe.Observers, left.stays)
	flat := circuit.Flatten(&probe)
	s := &settler{ctx: ctx, flat: flat, solver: sat.NewGini(flat.Graph), events: slices.Concat(flat.Observers[:events], flat.Fires)}
	s.solver.Load(s.events...)
	s.solver.Require(flat.Moves)
	s.solver.Require(flat.Observers[events])
	for _, clause := range invariant {
		s.solver.Require(clause.Lits(flat.Now)...)
	}

	// If an event cannot recur, neither can the one that it is paired with: a rise needs a fall, a
	// fall needs a rise, and a trigger needs a response.
	ended := make([]bool, events)
	for progress := true; progress; {
		if !s.possible(circuit.True) {
			return nil, s.err
		}
		progress = false
		for event := range events {
			isResponse := event >= 2*len(w.Latches) && event%2 == 1
			if !ended[event] && !isResponse && !s.occurs(event^1) && s.err == nil {
				ended[event] = true
				if s.occurs(event) {
					s.forbid(event)
					left.stays, progress = g.And(left.stays, probe.Observers[event].Not()), true
				}
			}
		}
	}
	left.pairs = nil
	for i, p := range t.pairs {
		if !ended[2*len(w.Latches)+2*i] && s.possible(s.events[2*len(w.Latches)+2*i+1].Not()) {
			left.pairs = append(left.pairs, p)
		}
	}
	for action := range w.Actions {
		left.actions = append(left.actions, s.occurs(events+action))
	}
	return left, s.err
}

func (s *settler) possible(l circuit.Lit) bool {
	if s.err != nil {
		return false
	}
	var found bool
	if found, s.err = s.solver.Solve(s.ctx, l); found {
		s.seen = append(s.seen, s.solver.Values(s.events))
	}
	return found
}

func (s *settler) occurs(event int) bool {
	return slices.ContainsFunc(s.seen, func(does []bool) bool { return does[event] }) || s.possible(s.events[event])
}

func (s *settler) forbid(event int) {
	s.solver.Require(s.events[event].Not())
	s.seen = slices.DeleteFunc(s.seen, func(does []bool) bool { return does[event] })
}
