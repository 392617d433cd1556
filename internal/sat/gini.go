// Package sat decides formulas that are given as and-inverter graphs. Gini wraps the general
// solver of that name; Solver is a small one for IC3's many easy queries. They share no code, so
// that one can check the other.
package sat

import (
	"context"
	"time"

	"github.com/go-air/gini"
	"github.com/go-air/gini/z"

	"induce/circuit"
	"induce/internal/pace"
)

// giniSlice is how long gini runs between two looks at the context. Each slice is a restart.
const giniSlice = 20 * time.Millisecond

// Gini is an incremental solver over a graph, which may grow between calls. Gates become clauses
// when they are first needed.
type Gini struct {
	graph  *circuit.Graph
	solver *gini.Gini
	// consistent guards the clauses of Require. Gini may end the process once its permanent
	// clauses have no model, so they always keep one.
	consistent z.Lit
	variable   []z.Lit // by node; null until encoded
	readers    []uint8 // by node: the gates seen to read it, up to two
	counted    []bool
	derived    map[int]bool // values in the current model of gates that have no variable
}

// NewGini returns a solver with no constraints.
func NewGini(g *circuit.Graph) *Gini {
	s := &Gini{graph: g, solver: gini.New()}
	s.consistent = s.solver.Lit()
	s.variable = []z.Lit{s.solver.Lit()}
	s.readers, s.counted = []uint8{0}, []bool{true}
	s.add(s.variable[0].Not())
	return s
}

// Require adds a clause for good.
func (s *Gini) Require(clause ...circuit.Lit) {
	s.add(append(s.encodeAll(clause), s.consistent.Not())...)
}

// Assert is a faster Require, for a caller who knows that the asserted clauses, with this one,
// still have a model.
func (s *Gini) Assert(clause ...circuit.Lit) { s.add(s.encodeAll(clause)...) }

// Load encodes lits ahead of their use. Gini rescans its clauses in each Solve that follows new
// variables, so a run of small queries is faster when they are loaded together.
func (s *Gini) Load(lits ...circuit.Lit) { s.encodeAll(lits) }

// Solve reports whether the assumptions and the clauses can all hold. Its error is the context's.
func (s *Gini) Solve(ctx context.Context, assumptions ...circuit.Lit) (bool, error) {
	assumed := append([]z.Lit{s.consistent}, s.encodeAll(assumptions)...)
	s.derived = nil
	for {
		if err := pace.Check(ctx); err != nil {
			return false, err
		}
		s.solver.Assume(assumed...)
		if answer := s.solver.Try(giniSlice); answer != 0 {
			return answer > 0, nil
		}
	}
}

// Value evaluates l in the model that Solve has just found. Inputs that no query read are false.
func (s *Gini) Value(l circuit.Lit) bool {
	node := l.Node()
	if node < len(s.variable) && s.variable[node] != z.LitNull {
		return s.solver.Value(s.variable[node]) != l.Negated()
	}
	a, b, isGate := s.graph.Operands(node)
	value, known := s.derived[node]
	if isGate && !known {
		value = s.Value(a) && s.Value(b)
		if s.derived == nil {
			s.derived = map[int]bool{}
		}
		s.derived[node] = value
	}
	return value != l.Negated()
}

// Values evaluates each of lits.
func (s *Gini) Values(lits []circuit.Lit) []bool {
	values := make([]bool, len(lits))
	for i, l := range lits {
		values[i] = s.Value(l)
	}
	return values
}

func (s *Gini) add(clause ...z.Lit) {
	for _, l := range clause {
		s.solver.Add(l)
	}
	s.solver.Add(z.LitNull)
}

func (s *Gini) encodeAll(lits []circuit.Lit) []z.Lit {
	if missing := s.graph.Len() - len(s.variable); missing > 0 {
		s.variable = append(s.variable, make([]z.Lit, missing)...)
		s.readers = append(s.readers, make([]uint8, missing)...)
		s.counted = append(s.counted, make([]bool, missing)...)
	}
	for _, l := range lits {
		s.count(l.Node())
	}
	encoded := make([]z.Lit, len(lits), len(lits)+1)
	for i, l := range lits {
		encoded[i] = s.encode(l)
	}
	return encoded
}

func (s *Gini) count(node int) {
	s.readers[node] = min(2, s.readers[node]+1)
	if a, b, isGate := s.graph.Operands(node); isGate && !s.counted[node] {
		s.counted[node] = true
		s.count(a.Node())
		s.count(b.Node())
	}
}

func (s *Gini) encode(l circuit.Lit) z.Lit {
	node := l.Node()
	if s.variable[node] == z.LitNull {
		var operands []z.Lit
		if a, b, isGate := s.graph.Operands(node); isGate {
			operands = s.gather(s.gather(make([]z.Lit, 0, 4), a), b)
		}
		gate := s.solver.Lit()
		s.variable[node] = gate
		for i, operand := range operands {
			s.add(gate.Not(), operand)
			operands[i] = operand.Not()
		}
		if operands != nil {
			s.add(append(operands, gate)...)
		}
	}
	if l.Negated() {
		return s.variable[node].Not()
	}
	return s.variable[node]
}

// gather appends the operands of one wide conjunction: a gate with one reader needs no variable.
func (s *Gini) gather(operands []z.Lit, l circuit.Lit) []z.Lit {
	node := l.Node()
	if a, b, isGate := s.graph.Operands(node); isGate && !l.Negated() && s.readers[node] < 2 && s.variable[node] == z.LitNull {
		return s.gather(s.gather(operands, a), b)
	}
	return append(operands, s.encode(l))
}
