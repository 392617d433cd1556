package circuit

// Copier copies literals from one graph to another, putting other literals in place of some
// nodes. The two graphs may be the same.
type Copier struct {
	from, to *Graph
	image    []Lit // by node: its copy plus one, or zero
	touched  []int
}

// NewCopier returns a Copier with nothing bound. An input that is never bound becomes a fresh
// input of the other graph, or stays itself when the graphs are the same.
func NewCopier(from, to *Graph) *Copier { return &Copier{from: from, to: to} }

// Bind makes image the copy of l. It must come before any Copy that reads l.
func (c *Copier) Bind(l, image Lit) {
	c.grow()
	c.set(l.Node(), image.NotIf(l.Negated()))
}

// Reset forgets every binding and copy, in time proportional to their number.
func (c *Copier) Reset() {
	for _, node := range c.touched {
		c.image[node] = 0
	}
	c.touched = c.touched[:0]
}

// Copy returns the copy of l.
func (c *Copier) Copy(l Lit) Lit {
	c.grow()
	return c.copy(l)
}

// CopyAll returns the copies of lits.
func (c *Copier) CopyAll(lits []Lit) []Lit {
	copies := make([]Lit, len(lits))
	for i, l := range lits {
		copies[i] = c.Copy(l)
	}
	return copies
}

func (c *Copier) grow() {
	if missing := c.from.Len() - len(c.image); missing > 0 {
		c.image = append(c.image, make([]Lit, missing)...)
	}
}

func (c *Copier) set(node int, image Lit) {
	c.image[node] = image + 1
	c.touched = append(c.touched, node)
}

func (c *Copier) copy(l Lit) Lit {
	node := l.Node()
	if node == 0 {
		return l
	}
	if c.image[node] == 0 {
		a, b, isGate := c.from.Operands(node)
		switch {
		case isGate:
			image := c.copy(a)
			if image != False {
				image = c.to.And(image, c.copy(b))
			}
			c.set(node, image)
		case c.from == c.to:
			c.set(node, l&^1)
		default:
			c.set(node, c.to.Input())
		}
	}
	return (c.image[node] - 1).NotIf(l.Negated())
}

// CopyAction returns a with every literal copied.
func (c *Copier) CopyAction(a Action) Action {
	copied := Action{Name: a.Name, Choices: c.CopyAll(a.Choices), Guard: c.Copy(a.Guard)}
	for _, u := range a.Updates {
		copied.Updates = append(copied.Updates, Update{u.Latch, c.Copy(u.Value)})
	}
	for _, f := range a.Faults {
		copied.Faults = append(copied.Faults, Fault{f.Target, c.Copy(f.When)})
	}
	return copied
}

// Clone returns the same system on a graph of its own, which has only the gates in use and may be
// added to. Latches, actions and targets keep their indices.
func (s *System) Clone() *System {
	clone := &System{Graph: NewGraph(), Groups: s.Groups[:len(s.Groups):len(s.Groups)], Abstract: s.Abstract}
	c := NewCopier(s.Graph, clone.Graph)
	for _, l := range s.Latches {
		l.Now, l.Next = c.Copy(l.Now), c.Copy(l.Next)
		clone.Latches = append(clone.Latches, l)
	}
	for _, clause := range s.WellFormed {
		clone.WellFormed = append(clone.WellFormed, c.CopyAll(clause))
	}
	for _, a := range s.Initial {
		clone.Initial = append(clone.Initial, c.CopyAction(a))
	}
	for _, a := range s.Actions {
		clone.Actions = append(clone.Actions, c.CopyAction(a))
	}
	for _, t := range s.Targets {
		t.Bad = c.Copy(t.Bad)
		clone.Targets = append(clone.Targets, t)
	}
	clone.Inside, clone.Observers = c.Copy(s.Inside), c.CopyAll(s.Observers)
	return clone
}

// StartingAt returns a system that shares everything with s, but has the one initial state.
func (s *System) StartingAt(state State) *System {
	start := Action{Name: "start", Guard: True}
	for latch, set := range state {
		if set {
			start.Updates = append(start.Updates, Update{latch, True})
		}
	}
	moved := *s
	moved.Initial = []Action{start}
	return &moved
}
