// Package circuittest makes small random systems, and decides them by brute force, so that every
// engine can be tested against the same oracle.
package circuittest

import (
	"fmt"
	"math/rand/v2"

	"induce/circuit"
)

type generator struct {
	*rand.Rand
	sys     *circuit.System
	graph   *circuit.Graph
	choices []circuit.Lit
	now     []circuit.Lit
	next    []circuit.Lit
	scalars []circuit.Group // the groups, and each lone latch as a Binary group
}

// Random returns the system for a seed. It has up to 16 latches, groups of every kind, true
// WellFormed clauses, shared choices, constraints, targets of every moment, and two observers:
// the first over Now, the second over Now and Next. It is never Abstract.
func Random(seed uint64) *circuit.System {
	g := circuit.NewGraph()
	r := &generator{Rand: rand.New(rand.NewPCG(seed, 1)), graph: g, sys: &circuit.System{Graph: g, Inside: circuit.True}}
	for range 2 + r.IntN(5) {
		if len(r.now) <= 12 {
			r.addScalar()
		}
	}
	r.choices = []circuit.Lit{g.Input(), g.Input(), g.Input()}
	if r.IntN(4) == 0 {
		r.sys.Inside = r.cube(r.now, 3).Not()
	}
	both := append(append([]circuit.Lit{}, r.now...), r.next...)
	for i := range 1 + r.IntN(3) {
		t := circuit.Target{Name: fmt.Sprint("target", i), Moment: circuit.InState}
		if r.IntN(2) == 0 {
			t.Moment = circuit.Moment(r.IntN(4))
		}
		switch t.Moment {
		case circuit.OnStep:
			t.Bad = g.And(r.cube(r.now, 2), r.cube(r.next, 2))
		case circuit.InState, circuit.Initially:
			t.Bad = g.And(r.cube(r.now, 3), r.formula(r.now, 2))
		}
		r.sys.Targets = append(r.sys.Targets, t)
	}
	for i := range 1 + r.IntN(5)/4 {
		r.sys.Initial = append(r.sys.Initial, r.initial(i))
	}
	for i := range 2 + r.IntN(12) {
		r.sys.Actions = append(r.sys.Actions, r.action(i))
	}
	r.sys.Observers = []circuit.Lit{r.formula(r.now, 2), r.formula(both, 2)}
	return r.sys
}

func (r *generator) addScalar() {
	group := circuit.Group{Kind: circuit.GroupKind(r.IntN(3))}
	for range 1 + r.IntN(4) {
		latch := circuit.Latch{Now: r.graph.Input(), Next: r.graph.Input(), Name: fmt.Sprint("b", len(r.now))}
		for i, earlier := range group.Latches {
			if group.Kind == circuit.OneHot {
				r.sys.WellFormed = append(r.sys.WellFormed, []circuit.Lit{r.now[earlier].Not(), latch.Now.Not()})
			} else if group.Kind == circuit.Ordered && i == len(group.Latches)-1 {
				r.sys.WellFormed = append(r.sys.WellFormed, []circuit.Lit{r.now[earlier], latch.Now.Not()})
			}
		}
		group.Latches = append(group.Latches, len(r.now))
		r.sys.Latches = append(r.sys.Latches, latch)
		r.now, r.next = append(r.now, latch.Now), append(r.next, latch.Next)
	}
	if len(group.Latches) == 1 {
		group.Kind = circuit.Binary
	} else {
		r.sys.Groups = append(r.sys.Groups, group)
	}
	r.scalars = append(r.scalars, group)
}

func (r *generator) literal(from []circuit.Lit) circuit.Lit {
	if len(from) == 0 {
		return circuit.Constant(r.IntN(2) == 0)
	}
	return from[r.IntN(len(from))].NotIf(r.IntN(3) == 0)
}

func (r *generator) cube(from []circuit.Lit, size int) circuit.Lit {
	all := circuit.True
	for range size {
		all = r.graph.And(all, r.literal(from))
	}
	return all
}

func (r *generator) formula(from []circuit.Lit, depth int) circuit.Lit {
	if depth == 0 || r.IntN(4) == 0 {
		return r.literal(from)
	}
	a, b := r.formula(from, depth-1), r.formula(from, depth-1)
	if r.IntN(4) == 0 {
		return r.graph.Xor(a, b)
	}
	return r.graph.And(a, b).NotIf(r.IntN(3) != 0)
}

// assign gives a scalar a well-formed value that depends on reads.
func (r *generator) assign(s circuit.Group, reads []circuit.Lit) (updates []circuit.Update) {
	rest := circuit.True
	for _, latch := range s.Latches {
		value := r.formula(reads, 2)
		switch s.Kind {
		case circuit.OneHot:
			value = r.graph.And(rest, value)
			rest = r.graph.And(rest, value.Not())
		case circuit.Ordered:
			value = r.graph.And(rest, value)
			rest = value
		}
		updates = append(updates, circuit.Update{Latch: latch, Value: value})
	}
	return updates
}

// advance moves a scalar to its next value, which makes for deep runs.
func (r *generator) advance(s circuit.Group) (updates []circuit.Update) {
	carry := circuit.True
	if s.Kind == circuit.OneHot {
		for _, latch := range s.Latches {
			carry = r.graph.And(carry, r.now[latch].Not())
		}
	}
	for _, latch := range s.Latches {
		value, now := carry, r.now[latch]
		if s.Kind == circuit.Binary {
			value, carry = r.graph.Xor(now, carry), r.graph.And(now, carry)
		} else {
			carry = now
		}
		updates = append(updates, circuit.Update{Latch: latch, Value: value})
	}
	return updates
}

func (r *generator) faults(reads []circuit.Lit, oneIn int) (faults []circuit.Fault) {
	for i, t := range r.sys.Targets {
		if t.Moment == circuit.OnAttempt && r.IntN(oneIn) == 0 {
			faults = append(faults, circuit.Fault{Target: i, When: r.cube(reads, 4)})
		}
	}
	return faults
}

func (r *generator) initial(index int) circuit.Action {
	a := circuit.Action{Name: fmt.Sprint("init", index), Choices: r.choices[:r.IntN(4)], Guard: circuit.True}
	if len(a.Choices) > 0 && r.IntN(3) == 0 {
		a.Guard = r.formula(a.Choices, 2)
	}
	for _, s := range r.scalars {
		if r.IntN(4) == 0 {
			a.Updates = append(a.Updates, r.assign(s, a.Choices)...)
		}
	}
	a.Faults = r.faults(a.Choices, 12)
	return a
}

func (r *generator) action(index int) circuit.Action {
	a := circuit.Action{Name: fmt.Sprint("action", index), Choices: r.choices[:max(0, r.IntN(7)-3)]}
	reads := append(append([]circuit.Lit{}, r.now...), a.Choices...)
	a.Guard = r.sys.Inside
	for range r.IntN(3) {
		a.Guard = r.graph.And(a.Guard, r.formula(reads, 2))
	}
	for _, i := range r.Perm(len(r.scalars))[:r.IntN(8)/5+min(1, r.IntN(12))] {
		switch s := r.scalars[i]; r.IntN(5) {
		case 0:
			a.Updates = append(a.Updates, r.assign(s, reads)...)
		case 1:
			a.Updates = append(a.Updates, r.assign(s, nil)...)
		default:
			a.Updates = append(a.Updates, r.advance(s)...)
		}
	}
	a.Faults = r.faults(reads, 4)
	return a
}
