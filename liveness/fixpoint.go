package liveness

import (
	"context"
	"slices"

	"induce/circuit"
	"induce/reach"
	"induce/temporal"
)

// forwardSteps is how far the states of the product are followed forwards, one step at a time. If
// they are not all found by then, every reachable state is taken in every phase.
const forwardSteps = 40

// Fixpoints proves goals empty on the decision diagram of a system's reachable states.
type Fixpoints struct {
	*reach.Space
	sys   *circuit.System
	atoms []temporal.Atom
	steps map[circuit.Lit]*reach.Steps
}

// NewFixpoints finds the reachable states. Its errors are those of reach.Solve.
func NewFixpoints(ctx context.Context, sys *circuit.System, atoms []temporal.Atom, o reach.Options) (*Fixpoints, error) {
	sys = sys.Clone()
	space, err := reach.Solve(ctx, sys, o)
	return &Fixpoints{Space: space, sys: sys, atoms: atoms, steps: map[circuit.Lit]*reach.Steps{}}, err
}

// Empty reports whether no behaviour meets any of the goals. It is exact, unless a pair has both a
// step atom in its trigger and a response: such a pair is left out, which allows more behaviours.
func (f *Fixpoints) Empty(ctx context.Context, goals []*temporal.Goal) (empty bool, err error) {
	err = f.Compute(ctx, func() { empty = !slices.ContainsFunc(goals, f.met) })
	return empty && err == nil, err
}

// region is a set of states for each phase.
type region []reach.Set

// link is some edges of the product: the steps that satisfy a literal, from the states of a set.
type link struct {
	from, to  int
	states    reach.Set
	step      circuit.Lit
	postpones []int
}

func (f *Fixpoints) met(goal *temporal.Goal) bool {
	var links []link
	for phase, p := range goal.Phases {
		for _, move := range p.Moves {
			links = append(links, f.restrict([]link{{phase, move.To, f.Reachable(), circuit.True, move.Postpones}}, move.Guard, false)...)
		}
	}
	within := f.forward(goal, links)
	reached := func(ends region) bool {
		return !f.Intersection(f.Initial(), f.reaching(links, within, ends)[0]).IsEmpty()
	}
	rests := make(region, len(within))
	for phase, p := range goal.Phases {
		rests[phase] = f.where(within[phase], p.Rest, false)
	}
	return reached(rests) || reached(f.fair(goal, links, within))
}

// where returns the states of a where a formula with no step atom holds, or with negated, fails.
func (f *Fixpoints) where(a reach.Set, g *temporal.Formula, negated bool) reach.Set {
	switch {
	case a.IsEmpty():
		return a
	case g.Op == temporal.Literal:
		return f.Where(a, f.sys.Observers[g.Atom].NotIf(g.Negated != negated))
	case (g.Op == temporal.Or) != negated:
		return f.Difference(a, f.where(a, g, !negated))
	}
	for _, arg := range g.Args {
		a = f.where(a, arg, negated)
	}
	return a
}

// restrict keeps the edges on which a formula holds, or with negated, fails.
func (f *Fixpoints) restrict(links []link, g *temporal.Formula, negated bool) (kept []link) {
	switch onSteps := readsSteps(g, f.atoms); {
	case onSteps && g.Op != temporal.Literal && (g.Op == temporal.Or) != negated:
		for _, arg := range g.Args {
			kept = append(kept, f.restrict(links, arg, negated)...)
		}
	case onSteps && g.Op != temporal.Literal && !slices.ContainsFunc(g.Args, func(arg *temporal.Formula) bool {
		return arg.Op != temporal.Literal && readsSteps(arg, f.atoms)
	}):
		kept = links
		for _, arg := range g.Args {
			kept = f.restrict(kept, arg, negated)
		}
	default:
		for _, l := range links {
			if onSteps {
				holds := lower(f.sys.Graph, g, func(atom int) circuit.Lit { return f.sys.Observers[atom] })
				l.step = f.sys.Graph.And(l.step, holds.NotIf(negated))
			} else {
				l.states = f.where(l.states, g, negated)
			}
			if !l.states.IsEmpty() {
				kept = append(kept, l)
			}
		}
	}
	return kept
}

func (f *Fixpoints) stepsOf(l link) *reach.Steps {
	if f.steps[l.step] == nil {
		f.steps[l.step] = f.Steps(l.step)
	}
	return f.steps[l.step]
}

// forward returns the reachable part of the product, or more.
func (f *Fixpoints) forward(goal *temporal.Goal, links []link) region {
	found := make(region, len(goal.Phases))
	found[0] = f.Initial()
	if idles(goal) {
		found[0] = f.Reachable()
	}
	for range forwardSteps {
		before := slices.Clone(found)
		for _, l := range links {
			if found[l.to] != f.Reachable() {
				found[l.to] = f.Union(found[l.to], f.Post(f.stepsOf(l), f.Reachable(), f.Intersection(l.states, found[l.from])))
			}
		}
		if slices.Equal(before, found) {
			return found
		}
	}
	return slices.Repeat(region{f.Reachable()}, len(found))
}

// before returns the states of within that have one of the links into within.
func (f *Fixpoints) before(links []link, within region) region {
	found := make(region, len(within))
	for _, l := range links {
		if from := f.Difference(f.Intersection(l.states, within[l.from]), found[l.from]); !from.IsEmpty() {
			found[l.from] = f.Union(found[l.from], f.Pre(f.stepsOf(l), from, within[l.to]))
		}
	}
	return found
}

// reaching returns the states of within from which the links lead, inside within, to ends.
func (f *Fixpoints) reaching(links []link, within, ends region) region {
	found := slices.Clone(ends)
	for {
		before := slices.Clone(found)
		for _, l := range slices.Backward(links) {
			if found[l.to].IsEmpty() || found[l.from] == within[l.from] {
				continue
			}
			from := f.Intersection(l.states, within[l.from])
			if l.from == l.to {
				found[l.from] = f.Reaching(f.stepsOf(l), f.Union(from, found[l.from]), found[l.from])
			} else {
				found[l.from] = f.Union(found[l.from], f.Pre(f.stepsOf(l), from, found[l.to]))
			}
		}
		if slices.Equal(before, found) {
			return found
		}
	}
}

// fair is Emerson and Lei's fixpoint. It holds every fair cycle, and each of its states leads to one.
func (f *Fixpoints) fair(goal *temporal.Goal, links []link, within region) region {
	hull := make(region, len(within))
	for phase, p := range goal.Phases {
		if p.Recurrent {
			hull[phase] = within[phase]
		}
	}
	var pairs []temporal.Pair
	for _, pair := range goal.Pairs {
		if pair.Response.IsFalse() {
			links = f.restrict(links, pair.Trigger, true)
		} else if !readsSteps(pair.Trigger, f.atoms) {
			pairs = append(pairs, pair)
		}
	}
	for {
		before := slices.Clone(hull)
		hull = f.before(links, hull)
		for promise := range goal.Promises {
			keeping := slices.DeleteFunc(slices.Clone(links), func(l link) bool { return slices.Contains(l.postpones, promise) })
			hull = f.reaching(links, hull, f.before(keeping, hull))
		}
		for _, pair := range pairs {
			answered := f.reaching(links, hull, f.before(f.restrict(links, pair.Response, false), hull))
			for phase, states := range hull {
				hull[phase] = f.Difference(states, f.where(f.Difference(states, answered[phase]), pair.Trigger, false))
			}
		}
		if slices.Equal(before, hull) {
			return hull
		}
	}
}
