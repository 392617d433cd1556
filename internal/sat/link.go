package sat

import "induce/circuit"

// edge is one operand of a linked gate: twice the gate's node, plus one for the second operand.
type edge uint32

// cone is the part of the graph that a query has linked. In a model, each of its nodes has the
// value that the inputs give it.
type cone struct {
	nodes  []int32 // operands before their gates
	open   []lit   // the gates that the assumptions leave to the search
	inputs []lit
}

// link brings l into the cone, evaluating on the way. It returns false on a conflict.
func (s *Solver) link(l lit) bool {
	n := &s.nodes[l.Node()]
	if n.linked {
		return true
	}
	gate, a, b := l&^1, n.a, n.b
	if b == circuit.False {
		s.cone.inputs = append(s.cone.inputs, gate)
		s.enter(n, l)
		return true
	}
	s.Ticks++
	if s.value[b] < 0 && (s.value[a] >= 0 || s.nodes[b.Node()].linked) {
		a, b = b, a
	}
	for _, operand := range [2]lit{a, b} {
		if !s.link(operand) {
			return false
		}
		if s.value[operand] < 0 {
			s.enter(n, l)
			return s.imply(gate.Not(), reason{operand.Not(), circuit.True})
		}
	}
	s.enter(n, l)
	if s.value[a] > 0 && s.value[b] > 0 {
		return s.imply(gate, reason{a, b})
	}
	n.nextReader = [2]edge{s.readers[n.a], s.readers[n.b]}
	s.readers[n.a], s.readers[n.b] = edge(gate), edge(gate|1)
	s.cone.open = append(s.cone.open, gate)
	return s.value[gate] >= 0 || s.propagateDown(gate.Not())
}

func (s *Solver) enter(n *node, l lit) {
	n.linked = true
	s.cone.nodes = append(s.cone.nodes, int32(l.Node()))
}

func (s *Solver) unlink() {
	c := &s.cone
	for _, gate := range c.open {
		n := &s.nodes[gate.Node()]
		s.readers[n.a], s.readers[n.b] = 0, 0
	}
	for _, i := range c.nodes {
		s.nodes[i].linked = false
	}
	c.nodes, c.open, c.inputs = c.nodes[:0], c.open[:0], c.inputs[:0]
}

// Justify returns input literals, true in the model that Solve has just found, that alone make
// its assumptions true. It tries to use few of the nodes up to costly.
func (s *Solver) Justify(assumptions []circuit.Lit, costly int) []circuit.Lit {
	s.support = s.support[:0]
	for _, l := range assumptions {
		s.justify(l, false)
	}
	const dear = 1 << 14
	for _, i := range s.cone.nodes {
		switch n := &s.nodes[i]; {
		case n.b != circuit.False && s.value[2*i] > 0:
			n.cost = min(dear, s.nodes[n.a.Node()].cost+s.nodes[n.b.Node()].cost)
		case n.b != circuit.False:
			n.cost = s.nodes[s.cheaperFalse(n).Node()].cost
		case n.seen || int(i) > costly:
			n.cost = 0
		default:
			n.cost = 1
		}
	}
	s.unmark()
	s.support = s.support[:0]
	for _, l := range assumptions {
		s.justify(l, true)
	}
	s.unmark()
	return s.support
}

// justify marks what l's value rests on. Unless told to choose, it stops where there is a choice.
func (s *Solver) justify(l lit, choose bool) {
	if !s.mark(l) {
		return
	}
	switch n := &s.nodes[l.Node()]; {
	case n.b == circuit.False:
		s.support = append(s.support, l.NotIf(s.value[l] < 0))
	case s.value[l&^1] > 0:
		s.justify(n.a, choose)
		s.justify(n.b, choose)
	case choose || !s.falsifies(n.a) || !s.falsifies(n.b):
		s.justify(s.cheaperFalse(n), choose)
	}
	s.nodes[l.Node()].cost = 0
}

func (s *Solver) falsifies(operand lit) bool {
	return s.value[operand] < 0 && s.nodes[operand.Node()].linked
}

func (s *Solver) cheaperFalse(n *node) lit {
	if !s.falsifies(n.a) || s.falsifies(n.b) && s.nodes[n.b.Node()].cost < s.nodes[n.a.Node()].cost {
		return n.b
	}
	return n.a
}

// Evaluate is the value of any literal in the model that Solve has just found.
func (s *Solver) Evaluate(l circuit.Lit) bool {
	defer s.unmark()
	return s.evaluate(l)
}

func (s *Solver) evaluate(l lit) bool {
	n := &s.nodes[l.Node()]
	if n.linked || n.b == circuit.False {
		return s.Value(l)
	}
	if s.mark(l) {
		n.phase = s.evaluate(n.a) && s.evaluate(n.b)
	}
	return n.phase != l.Negated()
}
