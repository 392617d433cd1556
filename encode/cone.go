package encode

import "induce/term"

// cone walks what literals depend on, and visits each input and each integer variable once.
type cone struct {
	*term.Builder
	input    func(node int)
	variable func(name string)

	seen      map[int]struct{}
	seenWords map[*term.Word]bool
}

func newCone(b *term.Builder) *cone {
	return &cone{b, func(int) {}, func(string) {}, map[int]struct{}{0: {}}, map[*term.Word]bool{}}
}

func (c *cone) add(lits ...lit) {
	for _, l := range lits {
		if _, seen := c.seen[l.Node()]; seen {
			continue
		}
		c.seen[l.Node()] = struct{}{}
		if a, b, isGate := c.Operands(l.Node()); isGate {
			c.add(a, b)
		} else {
			c.input(l.Node())
		}
	}
}

// addAtom goes on into the words that an input compares, if it does.
func (c *cone) addAtom(node int) {
	if atom, ok := c.AtomOf(node); ok {
		c.addWord(atom.Left)
		c.addWord(atom.Right)
	}
}

func (c *cone) addWord(w *term.Word) {
	if w == nil || c.seenWords[w] {
		return
	}
	c.seenWords[w] = true
	if w.Op == term.Variable {
		c.variable(w.Name)
	}
	c.add(w.If)
	c.addWord(w.Left)
	c.addWord(w.Right)
}
