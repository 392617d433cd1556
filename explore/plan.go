package explore

import (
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
	p.alive = c.bounds(alive, p)
	return p
}

// bound is a signal in three-valued logic, while some choices are unknown.
type bound struct {
	may, must circuit.Lit
	// sways is false where the signal is the same for both values of the first unknown choice.
	sways circuit.Lit
	// round is the number of the last choice that reached it.
	round int
}

// The most gates spent on finding the choices that do not matter, in one action and in all.
const maxSwayWork, allSwayWork = 1 << 17, 1 << 20

// bounds returns, as the choices become known one after another, where l may still hold. A choice
// that can change nothing, such as an element past the end of a sequence, must be false.
func (c *compiler) bounds(l circuit.Lit, p *plan) []circuit.Lit {
	chosen := func(roots ...circuit.Lit) []int {
		return slices.DeleteFunc(c.cone(roots...), func(node int) bool { return !p.chosen[node] })
	}
	g, roots := c.g, p.roots()
	nodes := chosen(roots...)
	work := len(nodes) * len(p.choices)
	sway := work <= min(maxSwayWork, allSwayWork-c.swayWork)
	if sway {
		c.swayWork += work
	} else {
		nodes = chosen(l)
	}
	known := make(map[int]*bound, len(nodes))
	for _, node := range nodes {
		known[node] = &bound{may: circuit.Lit(2 * node), must: circuit.Lit(2 * node)}
	}
	round := 0
	of := func(l circuit.Lit) bound {
		b := bound{may: l, must: l}
		if at := known[l.Node()]; at != nil {
			if b = *at; l.Negated() {
				b.may, b.must = b.must.Not(), b.may.Not()
			}
		}
		if b.round != round {
			b.sways = circuit.False
		}
		return b
	}
	alive := make([]circuit.Lit, len(p.choices)+1)
	alive[len(p.choices)] = l
	for i, choice := range slices.Backward(p.choices) {
		if round = i + 1; known[choice] != nil {
			*known[choice] = bound{circuit.True, circuit.False, circuit.Constant(sway), round}
			for _, node := range nodes {
				if x, y, isGate := g.Operands(node); isGate {
					if x, y := of(x), of(y); x.round == round || y.round == round {
						*known[node] = bound{g.And(x.may, y.may), g.And(x.must, y.must), g.Or(g.And(x.sways, y.may), g.And(y.sways, x.may)), round}
					}
				}
			}
		}
		matters := circuit.Constant(!sway)
		for _, root := range roots {
			matters = g.Or(matters, of(root).sways)
		}
		alive[i], alive[i+1] = of(l).may, g.And(alive[i+1], g.Implies(circuit.Lit(2*choice), matters))
	}
	return alive
}
