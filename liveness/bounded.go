package liveness

import (
	"context"
	"slices"

	"induce/bmc"
	"induce/circuit"
	"induce/temporal"
)

// lower turns a formula with no temporal operator into gates.
func lower(g *circuit.Graph, f *temporal.Formula, atom func(int) circuit.Lit) circuit.Lit {
	if f.Op == temporal.Literal {
		return atom(f.Atom).NotIf(f.Negated)
	}
	isOr := f.Op == temporal.Or
	all := circuit.True
	for _, arg := range f.Args {
		all = g.And(all, lower(g, arg, atom).NotIf(isOr))
	}
	return all.NotIf(isOr)
}

// Bounded looks for a behaviour of at most maxDepth steps, the one that closes the loop included,
// that meets one of the goals. With bmc.Unbounded it goes on until no run is longer. It pays no heed
// to the system's targets. Its only error is the context's.
func Bounded(ctx context.Context, sys *circuit.System, goals []*temporal.Goal, maxDepth int) (*Lasso[circuit.State], error) {
	u := &lassoUnrolling{Unrolling: bmc.Unroll(circuit.Flatten(sys))}
	for range sys.Latches {
		u.anchor = append(u.anchor, u.Graph.Input())
	}
	for _, goal := range goals {
		u.runs = append(u.runs, newRun(goal))
	}
	arrives := u.Starts
	for depth, nextLoop := 0, 2; ; depth++ {
		if possible, err := u.Solver.Solve(ctx, arrives); !possible {
			return nil, err
		}
		u.Solver.Assert(arrives)
		if found, err := u.Solver.Solve(ctx, u.rests(depth)); found || err != nil {
			return u.lasso(found, depth+1, depth), err
		}
		// A lasso can be unrolled to any greater depth, so most depths can be passed over.
		if depth == nextLoop || depth == maxDepth {
			nextLoop += (depth + 1) / 2
			if found, err := u.Solver.Solve(ctx, u.closes(depth)); found || err != nil {
				return u.lasso(found, depth, -1), err
			}
		}
		if depth == maxDepth {
			return nil, nil
		}
		arrives = u.At(depth, u.Flat.Moves)
		u.step(depth)
	}
}

type lassoUnrolling struct {
	*bmc.Unrolling
	runs []*run
	// anchor is the state where the loop starts, and looping says of each step that it is in the loop.
	anchor, looping []circuit.Lit
}

// run follows one run of a goal's automaton, which free inputs steer.
type run struct {
	*temporal.Goal
	// at says where the run is now, and anchor where it was when the loop started.
	at, anchor []circuit.Lit
	// These say what the loop has seen so far.
	kept, triggered, responded []circuit.Lit
}

func newRun(goal *temporal.Goal) *run {
	bits := func(n int) []circuit.Lit { return make([]circuit.Lit, n) }
	r := &run{goal, bits(len(goal.Phases)), bits(len(goal.Phases)), bits(goal.Promises), bits(len(goal.Pairs)), bits(len(goal.Pairs))}
	r.at[0] = circuit.True
	return r
}

func (u *lassoUnrolling) read(depth int, f *temporal.Formula) circuit.Lit {
	return lower(u.Graph, f, func(atom int) circuit.Lit { return u.At(depth, u.Flat.Observers[atom]) })
}

func (u *lassoUnrolling) rests(depth int) circuit.Lit {
	g, some := u.Graph, circuit.False
	for _, r := range u.runs {
		for phase, at := range r.at {
			some = g.Or(some, g.And(at, u.read(depth, r.Phases[phase].Rest)))
		}
	}
	return g.And(some, u.At(depth, u.Flat.Inside))
}

// step moves the automata along the step that leaves this depth. What the loop needs is added by
// closes, and only defined here, so that it costs the solver nothing until then.
func (u *lassoUnrolling) step(depth int) {
	g, before := u.Graph, circuit.False
	if depth > 0 {
		before = u.looping[depth-1]
	}
	looping := g.Or(before, g.Input())
	u.looping = append(u.looping, looping)
	for _, r := range u.runs {
		next := make([]circuit.Lit, len(r.at))
		for phase, undecided := range r.at {
			r.anchor[phase] = g.Ite(before, r.anchor[phase], undecided)
			moves := r.Phases[phase].Moves
			for m, move := range moves {
				taken := g.And(undecided, u.read(depth, move.Guard))
				if m < len(moves)-1 {
					taken = g.And(taken, g.Input())
				}
				undecided, next[move.To] = g.And(undecided, taken.Not()), g.Or(next[move.To], taken)
				for promise := range r.kept {
					if !slices.Contains(move.Postpones, promise) {
						r.kept[promise] = g.Or(r.kept[promise], g.And(looping, taken))
					}
				}
			}
		}
		r.at = next
		for i, pair := range r.Pairs {
			r.triggered[i] = g.Or(r.triggered[i], g.And(looping, u.read(depth, pair.Trigger)))
			r.responded[i] = g.Or(r.responded[i], g.And(looping, u.read(depth, pair.Response)))
		}
	}
}

// closes says that the state at this depth is the one where a fair loop started.
func (u *lassoUnrolling) closes(depth int) circuit.Lit {
	g, some := u.Graph, circuit.False
	for _, r := range u.runs {
		fair := circuit.False
		for phase, at := range r.at {
			if r.Phases[phase].Recurrent {
				fair = g.Or(fair, g.And(at, r.anchor[phase]))
			}
		}
		for i := range r.Pairs {
			fair = g.And(fair, g.Implies(r.triggered[i], r.responded[i]))
		}
		some = g.Or(some, g.And(fair, g.All(r.kept...)))
	}
	before := circuit.False
	for d, looping := range u.looping {
		some = g.And(some, g.Implies(g.And(looping, before.Not()), u.isAnchor(d)))
		before = looping
	}
	return g.All(some, before, u.isAnchor(depth))
}

func (u *lassoUnrolling) isAnchor(depth int) circuit.Lit {
	same := circuit.True
	for i, bit := range u.State(depth) {
		same = u.Graph.And(same, u.Graph.Iff(bit, u.anchor[i]))
	}
	return same
}

// lasso reads the solver's model, if it found one. A loop of -1 is the one that the solver chose.
func (u *lassoUnrolling) lasso(found bool, states, loop int) *Lasso[circuit.State] {
	if !found {
		return nil
	}
	if loop < 0 {
		loop = slices.IndexFunc(u.looping, u.Solver.Value)
	}
	l := (&Lasso[circuit.State]{States: u.Run(states), Loop: loop}).tighten(slices.Equal)
	l.Rests = l.Loop == len(l.States)-1
	return l
}
