package explore

import (
	"math/bits"
	"slices"

	"induce/circuit"
)

// plan is an action in the compiler's graph.
type plan struct {
	name string
	// choices lists the nodes to try both ways, and chosen has every node that depends on a choice.
	choices []int
	chosen  map[int]bool
	// alive[i] is false where no values of the choices after the first i make the action fire or fault.
	alive                     []circuit.Lit
	guard, trouble, malformed circuit.Lit
	faults                    []circuit.Fault
	// changes gives for each latch when it changes.
	changes []circuit.Update
}

// roots lists all that must be computed, alive first.
func (p *plan) roots() []circuit.Lit {
	roots := append(slices.Clone(p.alive), p.guard, p.trouble, p.malformed)
	for _, f := range p.faults {
		roots = append(roots, f.When)
	}
	for _, u := range p.changes {
		roots = append(roots, u.Value)
	}
	return roots
}

func (c *compiler) plan(a circuit.Action, initial bool) *plan {
	g, p := c.g, &plan{name: a.Name, guard: c.copy(a.Guard)}
	faulty := circuit.False
	for _, f := range a.Faults {
		if f.When = c.copy(f.When); f.When != circuit.False {
			p.faults, faulty = append(p.faults, f), g.Or(faulty, f.When)
		}
	}
	updates := slices.Clone(a.Updates)
	for i, u := range updates {
		updates[i].Value = c.copy(u.Value)
		changed := updates[i].Value
		if !initial {
			changed = g.Xor(changed, c.now[u.Latch])
		}
		if changed != circuit.False {
			p.changes = append(p.changes, circuit.Update{Latch: u.Latch, Value: changed})
		}
	}
	p.malformed = g.And(p.guard, c.Malformed(g, c.row, c.now, updates))
	p.trouble = g.Or(faulty, p.malformed)
	alive := g.Or(p.guard, faulty)
	p.alive = []circuit.Lit{alive}
	if len(a.Choices) == 0 {
		return p
	}

	// The choices that decide whether the action fires come first, in the order that its guard reads them.
	p.chosen = map[int]bool{}
	for _, node := range c.cone(append([]circuit.Lit{p.guard}, p.roots()...)...) {
		if x, y, isGate := g.Operands(node); !isGate && node >= c.fixed {
			p.chosen[node], p.choices = true, append(p.choices, node)
		} else if p.chosen[x.Node()] || p.chosen[y.Node()] {
			p.chosen[node] = true
		}
	}
	if initial {
		p.choices = p.choices[:max(0, len(p.choices)-bits.Len(lanes-1))]
	}
	p.alive = c.bounds(alive, p)
	return p
}

// bounds evaluates l in three-valued logic as the choices become known, one after another.
func (c *compiler) bounds(l circuit.Lit, p *plan) []circuit.Lit {
	type bound struct {
		may, must circuit.Lit
		round     int // when it last changed
	}
	nodes := slices.DeleteFunc(c.cone(l), func(node int) bool { return !p.chosen[node] })
	known := make(map[int]*bound, len(nodes))
	for _, node := range nodes {
		known[node] = &bound{may: circuit.Lit(2 * node), must: circuit.Lit(2 * node)}
	}
	of := func(l circuit.Lit) bound {
		b := known[l.Node()]
		switch {
		case b == nil:
			return bound{may: l, must: l}
		case l.Negated():
			return bound{b.must.Not(), b.may.Not(), b.round}
		}
		return *b
	}
	alive := make([]circuit.Lit, len(p.choices)+1)
	alive[len(p.choices)] = l
	for i, choice := range slices.Backward(p.choices) {
		if b := known[choice]; b != nil {
			*b = bound{circuit.True, circuit.False, i + 1}
			for _, node := range nodes {
				if x, y, isGate := c.g.Operands(node); isGate {
					if x, y := of(x), of(y); x.round == i+1 || y.round == i+1 {
						*known[node] = bound{c.g.And(x.may, y.may), c.g.And(x.must, y.must), i + 1}
					}
				}
			}
		}
		alive[i] = of(l).may
	}
	return alive
}
