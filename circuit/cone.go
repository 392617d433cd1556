package circuit

// Cone is a growing set of nodes that is closed under taking operands.
type Cone struct {
	// Nodes lists the members, operands before their gates. The constant is never listed.
	Nodes []int
	graph *Graph
	has   []bool
}

// NewCone returns the cone of roots.
func NewCone(g *Graph, roots ...Lit) *Cone {
	c := &Cone{graph: g}
	c.Add(roots...)
	return c
}

// Add brings in roots and all that they read.
func (c *Cone) Add(roots ...Lit) {
	if missing := c.graph.Len() - len(c.has); missing > 0 {
		c.has = append(c.has, make([]bool, missing)...)
	}
	for _, root := range roots {
		c.add(root.Node())
	}
}

func (c *Cone) add(node int) {
	if node == 0 || c.has[node] {
		return
	}
	c.has[node] = true
	if a, b, isGate := c.graph.Operands(node); isGate {
		c.add(a.Node())
		c.add(b.Node())
	}
	c.Nodes = append(c.Nodes, node)
}

// Has reports whether l's node is a member.
func (c *Cone) Has(l Lit) bool { return l.Node() < len(c.has) && c.has[l.Node()] }

// Reset empties the cone, in time proportional to its size.
func (c *Cone) Reset() {
	for _, node := range c.Nodes {
		c.has[node] = false
	}
	c.Nodes = c.Nodes[:0]
}

// Conjuncts returns distinct literals, none a plain gate, whose conjunction is l.
func (g *Graph) Conjuncts(l Lit) []Lit {
	var parts []Lit
	seen := map[Lit]bool{True: true}
	var split func(Lit)
	split = func(l Lit) {
		if seen[l] {
			return
		}
		seen[l] = true
		if a, b, isGate := g.Operands(l.Node()); isGate && !l.Negated() {
			split(a)
			split(b)
		} else {
			parts = append(parts, l)
		}
	}
	split(l)
	return parts
}
