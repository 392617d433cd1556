package reach

import (
	"errors"
	"math"
	"slices"

	"induce/circuit"
)

const (
	// firstRound is the first budget, in steps, and lastRound the greatest.
	firstRound, lastRound = 1 << 16, 1 << 24
	// mostChunks is the size, in megabytes, at which a forest is left for a new one.
	mostChunks = 128
)

// findStates returns a space, perhaps in another order, with its reached set.
//
// No one way to the fixpoint is best. Saturation is unbeaten where actions are local, but may go
// through exponentially many sets where all share a variable. Sweeps are slower and steadier. Going
// by depth takes the most passes, but only its sets keep the symmetry among processes. So they take
// turns with a budget that doubles, and the largest share goes to whichever has found the most states.
// Between rounds the sets so far choose a better order, less often while that gains little.
func (s *Space) findStates(first int64) *Space {
	const swept, byDepth = 0, 1
	m := s.meter
	s.moves = s.insideSteps()
	start := s.where(s.initial, s.sys.Inside)
	sets, leader := []node{start, start}, swept
	ways := []func(node) node{
		swept:   func(n node) node { return s.sweep(s.moves, 0, n) },
		byDepth: func(n node) node { return s.union(n, s.post(s.moves, 0, n)) },
	}
	for budget, siftAt := first, int64(0); ; budget = min(2*budget, lastRound) {
		lesser := min(budget/2, 4*first+budget/8)
		saturate := func(n node) node { return s.saturate(s.moves, 0, n, map[node]node{}) }
		if all, ok := s.attempt(m.steps+first+lesser, saturate, s.where(s.initial, s.sys.Inside)); ok {
			return s.withOutside(all)
		}
		for way, grow := range ways {
			deadline := m.steps + lesser
			if way == leader {
				deadline = m.steps + budget
			}
			for start := m.steps; m.steps < deadline; {
				cutOff := 2*deadline - start
				if way == leader && budget == lastRound {
					cutOff = 0
				}
				more, ok := s.attempt(cutOff, grow, sets[way])
				if ok && more == sets[way] {
					return s.withOutside(more)
				} else if ok {
					sets[way] = more
				}
				if len(s.chunks) > mostChunks {
					layers, roots := s.layers(sets)
					s, sets = s.moveTo(layers, roots, sets)
				}
			}
		}
		s.watchPitfalls(sets[swept])
		states, _ := s.size(sets[swept])
		statesByDepth, _ := s.size(sets[byDepth])
		if leader = swept; statesByDepth.Cmp(states) > 0 {
			leader, states = byDepth, statesByDepth
		}
		if m.progress != nil {
			if !states.IsInt64() {
				states.SetInt64(math.MaxInt64)
			}
			m.progress.States.Store(states.Int64())
		}
		if m.steps >= siftAt {
			layers, roots := s.layers(sets)
			if sift(layers, m, m.steps+budget) {
				s, sets = s.moveTo(layers, roots, sets)
			} else {
				siftAt = 4 * m.steps
			}
		}
	}
}

// moveTo returns a new space in the order of the layers, with their sets; which leaves all other
// nodes behind. If a relation is too large in that order, it returns s and its sets.
func (s *Space) moveTo(layers []layer, roots []int, sets []node) (*Space, []node) {
	next, err := s.reordered(layers)
	if errors.Is(err, errRelation) {
		return s, sets
	}
	must(err)
	joined := next.join(layers)
	for i, root := range roots {
		sets[i] = joined[root]
	}
	return next, sets
}

// withOutside completes the states that are Inside with those one step beyond.
func (s *Space) withOutside(inside node) *Space {
	if s.reached, s.moves = inside, nil; s.sys.Inside != circuit.True {
		s.reached = s.union(s.initial, s.union(inside, s.post(s.steps(), 0, inside)))
	}
	return s
}

func (s *Space) reordered(layers []layer) (next *Space, err error) {
	defer catch(&err)
	order := make([]int, len(layers))
	for i, l := range layers {
		order[i] = l.field
	}
	next = s.space(order)
	next.moves = next.insideSteps()
	return next, nil
}

// insideSteps returns the steps from states that are Inside to others that are. Every guard has all
// of Inside, and so would span every level; but a step can only break the parts that read what it writes.
func (s *Space) insideSteps() *Steps {
	g := s.sys.Graph
	if s.sys.Inside == circuit.True {
		return s.steps()
	}
	if s.insideActions == nil {
		parts, after := g.Conjuncts(s.sys.Inside), circuit.NewCopier(g, g)
		for _, a := range s.sys.Actions {
			guard := slices.DeleteFunc(g.Conjuncts(a.Guard), func(l circuit.Lit) bool { return slices.Contains(parts, l) })
			after.Reset()
			for _, u := range a.Updates {
				after.Bind(s.sys.Latches[u.Latch].Now, u.Value)
			}
			for _, part := range parts {
				if then := after.Copy(part); then != part {
					guard = append(guard, then)
				}
			}
			a.Guard = g.All(guard...)
			s.insideActions = append(s.insideActions, a)
		}
	}
	return s.stepsOf(s.insideActions, circuit.True)
}

var errBudget = errors.New("over budget")

// attempt applies grow to a set, unless the meter passes cutOff first.
func (s *Space) attempt(cutOff int64, grow func(node) node, set node) (more node, ok bool) {
	err := func() (err error) {
		defer catch(&err)
		s.meter.budget = cutOff
		more = grow(set)
		return nil
	}()
	s.meter.budget, s.stack = 0, s.stack[:0]
	if !errors.Is(err, errBudget) {
		must(err)
		return more, true
	}
	for i := range s.levels {
		s.finish(&s.levels[i].draft)
	}
	return empty, false
}

// close fires the relations that start at a level until the draft stops growing.
func (s *Space) close(t *Steps, level int, d *draft) {
	if len(t.at[level]) == 0 {
		return
	}
	for i := 0; i < len(d.queue); i++ {
		value := d.queue[i]
		d.queued[value] = false
		for _, m := range s.movesAt(t, level, value) {
			s.grow(d, m.to, s.image(level+1, d.children[value], m.rest, t))
		}
		s.meter.step()
	}
}

// saturate returns the states that can be reached from n.
func (s *Space) saturate(t *Steps, level int, n node, known map[node]node) node {
	if n == empty || level > t.lastTop {
		return n
	}
	if _, ok := known[n]; !ok {
		d := &s.levels[level].draft
		for _, e := range s.edges(n) {
			s.grow(d, e.value, s.saturate(t, level+1, e.child, known))
		}
		s.close(t, level, d)
		known[n] = s.finish(d)
	}
	return known[n]
}

// sweep fires each relation once, from the last level up, on n and what those before it have added.
func (s *Space) sweep(t *Steps, level int, n node) node {
	if n == empty || level > t.lastTop {
		return n
	}
	if result, ok := t.swept.get(uint32(n), 0); ok {
		return node(result)
	}
	d := &s.levels[level].draft
	for _, e := range s.edges(n) {
		s.grow(d, e.value, s.sweep(t, level+1, e.child))
	}
	for _, e := range s.edges(n) {
		for _, m := range s.movesAt(t, level, e.value) {
			s.grow(d, m.to, s.image(level+1, d.children[e.value], m.rest, nil))
		}
	}
	result := s.finish(d)
	t.swept.put(uint32(n), 0, uint32(result))
	return result
}
