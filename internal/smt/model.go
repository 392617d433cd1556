package smt

import (
	"math/big"
	"strings"

	"induce/term"
)

// Model gives every term a value. Only the free ones come from Z3; the rest are worked out here.
type Model struct {
	*Terms
	nodes map[int]bool
	words map[*term.Word]*big.Int
	// largest is the number of bits in the magnitude of the largest variable.
	largest int
}

// model reads the values that satisfy the last query.
func (s *Script) model(solver *Solver) (*Model, error) {
	m := &Model{Terms: s.Terms, nodes: map[int]bool{}, words: map[*term.Word]*big.Int{}}
	var names []string
	for _, node := range s.inputs {
		names = append(names, s.nameOf(node))
	}
	for _, w := range s.variables {
		names = append(names, s.wordName(w))
	}
	if len(names) == 0 {
		return m, nil
	}
	r, err := solver.ask("(get-value (" + strings.Join(names, " ") + "))\n")
	if err != nil {
		return nil, err
	}
	if len(r.items) != len(names) {
		return nil, unexpected(r)
	}
	for i, pair := range r.items {
		if len(pair.items) != 2 || pair.items[0].word != names[i] {
			return nil, unexpected(pair)
		}
		if i < len(s.inputs) {
			m.nodes[s.inputs[i]] = pair.items[1].word == "true"
		} else if n, ok := integer(pair.items[1]); ok {
			m.words[s.variables[i-len(s.inputs)]], m.largest = n, max(m.largest, n.BitLen())
		} else {
			return nil, unexpected(pair)
		}
	}
	return m, nil
}

func integer(r reply) (*big.Int, bool) {
	if len(r.items) == 2 && r.items[0].word == "-" {
		r.word = "-" + r.items[1].word
	}
	return new(big.Int).SetString(r.word, 10)
}

// Holds gives a literal's value.
func (m *Model) Holds(l term.Lit) bool {
	node := l.Node()
	holds, known := m.nodes[node]
	if !known {
		if a, b, isGate := m.graph.Operands(node); isGate {
			holds = m.Holds(a) && m.Holds(b)
		} else if atom, ok := m.atomOf(node); ok {
			order := m.Value(atom.Left).Cmp(new(big.Int).Add(m.Value(atom.Right), big.NewInt(atom.Offset)))
			holds = order == 0 || order < 0 && !atom.Equal
		}
		m.nodes[node] = holds
	}
	return holds != l.Negated()
}

// Value gives a word's value, which the caller must not change.
func (m *Model) Value(w *term.Word) *big.Int {
	if n := m.words[w]; n != nil {
		return n
	}
	n := new(big.Int)
	switch {
	case w.Op == term.Number || w.Op == term.Variable:
		n.SetInt64(max(w.Lo, min(w.Hi, 0)))
	case w.Op == term.IfThenElse && m.Holds(w.If):
		n = m.Value(w.Left)
	case w.Op == term.IfThenElse:
		n = m.Value(w.Right)
	case w.Op == term.Plus:
		n.Add(m.Value(w.Left), m.Value(w.Right))
	case w.Op == term.Times:
		n.Mul(m.Value(w.Left), m.Value(w.Right))
	case m.Value(w.Right).Sign() == 0:
	case w.Op == term.Quotient:
		n.Div(m.Value(w.Left), m.Value(w.Right))
	default:
		n.Mod(m.Value(w.Left), m.Value(w.Right))
	}
	m.words[w] = n
	return n
}
