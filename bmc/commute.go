package bmc

import (
	"slices"

	"induce/circuit"
)

// maxOrderPairs bounds the pairs of actions that are compared, and so the size of each step's clauses.
const maxOrderPairs = 1 << 20

// dependents returns, for each action, the later ones that it does not plainly commute with; or
// nil when there are too many actions.
func dependents(sys *circuit.System) [][]int {
	n := len(sys.Actions)
	if n*n > maxOrderPairs {
		return nil
	}
	later := make([][]int, n)
	cone := circuit.NewCone(sys.Graph)
	for i, a := range sys.Actions {
		cone.Reset()
		cone.Add(a.Guard)
		for _, u := range a.Updates {
			cone.Add(u.Value, sys.Latches[u.Latch].Now)
		}
		for j, b := range sys.Actions {
			if i != j && slices.ContainsFunc(b.Updates, func(u circuit.Update) bool { return cone.Has(sys.Latches[u.Latch].Now) }) {
				later[min(i, j)] = append(later[min(i, j)], max(i, j))
			}
		}
	}
	for i := range later {
		slices.Sort(later[i])
		later[i] = slices.Compact(later[i])
	}
	return later
}

// order puts a step and the one after it in the order of their actions, if those commute. Any run
// can be sorted in this way without changing its length or its last state, so the solver need
// not refute every interleaving.
func (s search) order(step int) {
	upTo := circuit.False
	for action, later := range s.dependents {
		upTo = s.Graph.Or(upTo, s.At(step, s.Flat.Fires[action]))
		clause := []circuit.Lit{s.At(step+1, s.Flat.Fires[action]).Not(), upTo}
		for _, other := range later {
			clause = append(clause, s.At(step, s.Flat.Fires[other]))
		}
		s.Solver.Assert(clause...)
	}
}
