package bmc

import (
	"induce/circuit"
	"induce/internal/sat"
)

// Unrolling lays copies of a flat system end to end in one graph, folding constants as it goes.
// It constrains nothing: a run of n steps is Starts, with At(i, Flat.Moves) for each i below n.
type Unrolling struct {
	Flat *circuit.Flat
	// Graph holds the copies. The caller may add gates to it.
	Graph  *circuit.Graph
	Solver *sat.Gini
	// Starts says that State(0) is initial.
	Starts circuit.Lit
	start  *circuit.Copier
	steps  []*circuit.Copier
	states [][]circuit.Lit
}

// Unroll begins an unrolling of f.
func Unroll(f *circuit.Flat) *Unrolling {
	g := circuit.NewGraph()
	start := circuit.NewCopier(f.Graph, g)
	return &Unrolling{Flat: f, Graph: g, Solver: sat.NewGini(g), Starts: start.Copy(f.Starts), start: start}
}

// State returns the latches after that many steps.
func (u *Unrolling) State(depth int) []circuit.Lit {
	for len(u.states) <= depth {
		var state []circuit.Lit
		if len(u.states) == 0 {
			state = u.start.CopyAll(u.Flat.Start)
		} else {
			state = u.steps[len(u.steps)-1].CopyAll(u.Flat.Next)
		}
		step := circuit.NewCopier(u.Flat.Graph, u.Graph)
		for i, now := range u.Flat.Now {
			step.Bind(now, state[i])
		}
		u.states, u.steps = append(u.states, state), append(u.steps, step)
	}
	return u.states[depth]
}

// At returns a literal of the flat graph as read in State(depth) and on the step that leaves it.
func (u *Unrolling) At(depth int, l circuit.Lit) circuit.Lit {
	u.State(depth)
	return u.steps[depth].Copy(l)
}

// Run returns the first count states of the solver's model.
func (u *Unrolling) Run(count int) []circuit.State {
	run := make([]circuit.State, count)
	for depth := range run {
		run[depth] = u.Solver.Values(u.State(depth))
	}
	return run
}
