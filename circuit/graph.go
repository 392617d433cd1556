// Package circuit holds transition systems as and-inverter graphs.
package circuit

import "math/bits"

// Lit is a node or its negation: twice the node's index, plus one when negated.
type Lit uint32

// The constants are the two literals of node 0.
const (
	False Lit = 0
	True  Lit = 1
)

// Not negates l.
func (l Lit) Not() Lit { return l ^ 1 }

// NotIf negates l when negate is set.
func (l Lit) NotIf(negate bool) Lit {
	if negate {
		return l ^ 1
	}
	return l
}

// Node is the index of l's node. A gate's index is above those of its operands.
func (l Lit) Node() int { return int(l >> 1) }

// Negated reports whether l is the negation of its node.
func (l Lit) Negated() bool { return l&1 == 1 }

// IsConstant reports whether l is True or False.
func (l Lit) IsConstant() bool { return l <= True }

// Constant is the literal for b.
func Constant(b bool) Lit { return False.NotIf(b) }

type gate struct{ a, b Lit }

// Graph is a structurally hashed and-inverter graph. It may be read by many goroutines once nobody
// adds to it; an engine that needs more gates copies what it needs into a graph of its own.
type Graph struct {
	gates []gate
	table []uint32
}

// NewGraph returns a graph that holds only the constants.
func NewGraph() *Graph {
	return &Graph{gates: make([]gate, 1, 1024), table: make([]uint32, 2048)}
}

// Len is the number of nodes.
func (g *Graph) Len() int { return len(g.gates) }

// Input adds a free node.
func (g *Graph) Input() Lit {
	g.gates = append(g.gates, gate{})
	return Lit(2 * (len(g.gates) - 1))
}

// Operands returns the operands of a node, and false for an input or the constant.
func (g *Graph) Operands(node int) (a, b Lit, isGate bool) {
	n := g.gates[node]
	return n.a, n.b, n.b != False
}

// And returns a literal for the conjunction of a and b.
func (g *Graph) And(a, b Lit) Lit {
	if a > b {
		a, b = b, a
	}
	switch {
	case a == False || a == b.Not():
		return False
	case a == True || a == b:
		return b
	}
	if simpler, ok := g.absorb(a, b); ok {
		return simpler
	}
	slot := g.slot(gate{a, b})
	if g.table[slot] == 0 {
		g.table[slot] = uint32(len(g.gates))
		g.gates = append(g.gates, gate{a, b})
		if 2*len(g.gates) > len(g.table) {
			g.rehash()
		}
		return Lit(2 * (len(g.gates) - 1))
	}
	return Lit(2 * g.table[slot])
}

// absorb applies the two-level rules of Brummayer and Biere that never add a gate.
func (g *Graph) absorb(a, b Lit) (Lit, bool) {
	inner := g.gates[b.Node()]
	if inner.b == False {
		return False, false
	}
	contradicts := inner.a == a.Not() || inner.b == a.Not()
	if b.Negated() {
		switch {
		case contradicts:
			return a, true
		case inner.a == a:
			return g.And(a, inner.b.Not()), true
		case inner.b == a:
			return g.And(a, inner.a.Not()), true
		}
		return False, false
	}
	if inner.a == a || inner.b == a {
		return b, true
	}
	if other := g.gates[a.Node()]; !a.Negated() && other.b != False {
		contradicts = contradicts || other.a == inner.a.Not() || other.a == inner.b.Not() ||
			other.b == inner.a.Not() || other.b == inner.b.Not()
	}
	return False, contradicts
}

func (g *Graph) slot(n gate) int {
	mask := len(g.table) - 1
	hi, lo := bits.Mul64(uint64(n.a)<<32|uint64(n.b), 0x9e3779b97f4a7c15)
	slot := int((hi^lo)>>16) & mask
	for g.table[slot] != 0 && g.gates[g.table[slot]] != n {
		slot = (slot + 1) & mask
	}
	return slot
}

func (g *Graph) rehash() {
	g.table = make([]uint32, 1<<bits.Len(uint(3*len(g.gates))))
	for i, n := range g.gates {
		if n.b != False {
			g.table[g.slot(n)] = uint32(i)
		}
	}
}

// Or returns a literal for the disjunction of a and b.
func (g *Graph) Or(a, b Lit) Lit { return g.And(a.Not(), b.Not()).Not() }

// Implies returns a literal for "a implies b".
func (g *Graph) Implies(a, b Lit) Lit { return g.And(a, b.Not()).Not() }

// Iff returns a literal for "a equals b".
func (g *Graph) Iff(a, b Lit) Lit { return g.Ite(a, b, b.Not()) }

// Xor returns a literal for "a differs from b".
func (g *Graph) Xor(a, b Lit) Lit { return g.Iff(a, b).Not() }

// Ite returns a literal for "if c then a else b".
func (g *Graph) Ite(c, a, b Lit) Lit {
	switch {
	case a == b:
		return a
	case a == True || a == c:
		return g.Or(c, b)
	case b == True || b == c.Not():
		return g.Implies(c, a)
	}
	return g.Or(g.And(c, a), g.And(c.Not(), b))
}

// All returns the conjunction of lits.
func (g *Graph) All(lits ...Lit) Lit {
	all := True
	for _, l := range lits {
		all = g.And(all, l)
	}
	return all
}

// Any returns the disjunction of lits.
func (g *Graph) Any(lits ...Lit) Lit {
	some := False
	for _, l := range lits {
		some = g.Or(some, l)
	}
	return some
}
