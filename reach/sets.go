package reach

import (
	"context"
	"math/big"

	"induce/circuit"
)

// Set is a set of states of one Space. Equal sets compare equal, and the zero Set is empty.
type Set struct{ root node }

// IsEmpty reports whether the set has no state.
func (a Set) IsEmpty() bool { return a.root == empty }

// Compute runs work, which is the only place where the methods below may be called. It ends work
// early, and returns the cause, if the context ends or the diagrams grow too large.
func (s *Space) Compute(ctx context.Context, work func()) (err error) {
	if s.err != nil {
		return s.err
	}
	defer func() { s.err = err }()
	defer catch(&err)
	s.meter.ctx = ctx
	work()
	return nil
}

// Reachable returns the reachable states that are Inside.
func (s *Space) Reachable() Set { return Set{s.inside} }

// Initial returns the initial states that are Inside.
func (s *Space) Initial() Set { return Set{s.meet(s.initial, s.inside)} }

// Where returns the states of a where a literal of the system, over Now, holds.
func (s *Space) Where(a Set, l circuit.Lit) Set { return Set{s.where(a.root, s.sys.Lit(l))} }

// Union returns the states in a or b.
func (s *Space) Union(a, b Set) Set { return Set{s.union(a.root, b.root)} }

// Intersection returns the states in both a and b.
func (s *Space) Intersection(a, b Set) Set { return Set{s.meet(a.root, b.root)} }

// Difference returns the states in a and not in b.
func (s *Space) Difference(a, b Set) Set { return Set{s.minus(a.root, b.root)} }

// Count returns the number of states in a.
func (s *Space) Count(a Set) *big.Int {
	count, _ := s.size(a.root)
	return count
}

// Pick returns one state of a set that is not empty, also as a set.
func (s *Space) Pick(a Set) (circuit.State, Set) {
	values := s.first(a.root)
	state := make(circuit.State, len(s.sys.Latches))
	for i, l := range s.levels {
		for j, latch := range l.latches {
			state[latch] = values[i]>>(len(l.latches)-1-j)&1 == 1
		}
	}
	return s.sys.Unpack(state), Set{s.single(values)}
}

// Steps returns the system's steps on which a literal of the system, over Now and Next, holds.
func (s *Space) Steps(l circuit.Lit) *Steps {
	if l == circuit.True {
		return s.steps()
	}
	return s.stepsOf(s.sys.Actions, s.sys.Lit(l))
}

// Post returns the states of within that one of the steps leads to from a.
func (s *Space) Post(t *Steps, within, a Set) Set {
	return Set{s.meet(within.root, s.post(t, 0, a.root))}
}

// Pre returns the states of within that have one of the steps into a.
func (s *Space) Pre(t *Steps, within, a Set) Set { return Set{s.pre(t, 0, within.root, a.root)} }

// Reaching returns the states of within from which some path of the steps, perhaps of none, stays
// inside within and ends in a.
func (s *Space) Reaching(t *Steps, within, a Set) Set {
	return Set{s.reaching(t, 0, within.root, s.meet(within.root, a.root))}
}

// Path returns a shortest path of the steps from a state of from to one of to, all inside within,
// with its last state as a set; or nil if there is none.
func (s *Space) Path(t *Steps, within, from, to Set) ([]circuit.State, Set) {
	var layers []node
	seen := empty
	for layer := s.meet(from.root, within.root); layer != empty; layer = s.minus(s.meet(s.post(t, 0, layer), within.root), seen) {
		if end := s.meet(layer, to.root); end != empty {
			return s.pathBack(t, layers, end)
		}
		layers, seen = append(layers, layer), s.union(seen, layer)
	}
	return nil, Set{}
}

// pathBack returns a path through the layers to a state of end, which follows the last of them.
func (s *Space) pathBack(t *Steps, layers []node, end node) ([]circuit.State, Set) {
	path := make([]circuit.State, len(layers)+1)
	var last Set
	path[len(layers)], last = s.Pick(Set{end})
	for i, at := len(layers)-1, last; i >= 0; i-- {
		path[i], at = s.Pick(Set{s.pre(t, 0, layers[i], at.root)})
	}
	return path, last
}
