package sat_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"induce/circuit"
	"induce/internal/sat"
)

type rankedClause struct {
	lits []circuit.Lit
	rank int // negative once removed
	ref  sat.Ref
}

// TestSolverAgreesWithGini runs random sessions, and has gini check each verdict, core, list of
// used clauses, model and justification.
func TestSolverAgreesWithGini(t *testing.T) {
	verdicts := map[bool]int{}
	for seed := range uint64(120) {
		r := rand.New(rand.NewPCG(seed, 0))
		g := circuit.NewGraph()
		var nodes []circuit.Lit
		for range 4 + r.IntN(30) {
			nodes = append(nodes, g.Input())
		}
		inputs := slices.Clone(nodes)
		pick := func() circuit.Lit { return nodes[r.IntN(len(nodes))].NotIf(r.IntN(2) == 0) }
		for range r.IntN(60) {
			nodes = append(nodes, g.And(pick(), pick()), g.Xor(pick(), pick()))
		}
		randomClause := func() (clause []circuit.Lit) {
			for _, i := range r.Perm(len(inputs))[:[]int{1, 2, 2, 3, 3, 3, 3, 3, 4, 4}[r.IntN(10)]] {
				clause = append(clause, inputs[i].NotIf(r.IntN(2) == 0))
			}
			return clause
		}
		s, oracle := sat.NewSolver(g), sat.NewGini(g)
		possible := func(lits ...circuit.Lit) bool {
			ok, err := oracle.Solve(t.Context(), lits...)
			if err != nil {
				t.Fatal(err)
			}
			return ok
		}
		var clauses []rankedClause
		for range 80 {
			if r.IntN(2) == 0 {
				c := rankedClause{lits: randomClause(), rank: r.IntN(3)}
				c.ref = s.Add(c.lits, c.rank, len(clauses))
				clauses = append(clauses, c)
			} else if len(clauses) > 0 && r.IntN(3) == 0 {
				c := &clauses[r.IntN(len(clauses))]
				if c.rank = r.IntN(4) - 1; c.rank < 0 {
					s.Remove(c.ref)
				} else {
					s.SetRank(c.ref, c.rank)
				}
			}
			rank, assumptions := r.IntN(3), []circuit.Lit{pick(), pick(), pick(), pick()}[:r.IntN(5)]
			var extra, visible []circuit.Lit
			if r.IntN(2) == 0 {
				extra = randomClause()
				visible = append(visible, g.Any(extra...))
			}
			evidence := slices.Clone(visible)
			for _, c := range clauses {
				if c.rank >= rank {
					visible = append(visible, g.Any(c.lits...))
				}
			}
			found := s.Solve(rank, extra, assumptions)
			verdicts[found]++
			if found {
				var model []circuit.Lit
				for _, input := range inputs {
					model = append(model, input.NotIf(!s.Value(input)))
				}
				support := slices.Clone(s.Justify(assumptions, len(inputs)/2))
				if !possible(slices.Concat(model, support, visible, assumptions)...) {
					t.Fatalf("seed %d: wrong model", seed)
				}
				if possible(append(support, g.All(assumptions...).Not())...) {
					t.Fatalf("seed %d: wrong justification", seed)
				}
				continue
			}
			for _, i := range s.Core() {
				evidence = append(evidence, assumptions[i])
			}
			for _, tag := range s.Used() {
				if clauses[tag].rank < rank {
					t.Fatalf("seed %d: used a clause of too low a rank", seed)
				}
				evidence = append(evidence, g.Any(clauses[tag].lits...))
			}
			if possible(evidence...) {
				t.Fatalf("seed %d: wrong refutation", seed)
			}
		}
	}
	if verdicts[true] < 1000 || verdicts[false] < 1000 {
		t.Errorf("lopsided verdicts: %v", verdicts)
	}
}

// TestPigeonholes needs enough conflicts for restarts and forgetting.
func TestPigeonholes(t *testing.T) {
	const holes = 8
	g := circuit.NewGraph()
	taken := make([]circuit.Lit, holes)
	var housed []circuit.Lit
	for range holes + 1 {
		somewhere, alone := circuit.False, circuit.True
		for hole := range taken {
			here := g.Input()
			somewhere, alone = g.Or(somewhere, here), g.And(alone, g.And(here, taken[hole]).Not())
			taken[hole] = g.Or(taken[hole], here)
		}
		housed = append(housed, g.And(somewhere, alone))
	}
	s := sat.NewSolver(g)
	if s.Solve(0, nil, housed) || len(s.Core()) != holes+1 {
		t.Errorf("one pigeon too many: core %v", s.Core())
	}
	if !s.Solve(0, nil, housed[:holes]) {
		t.Error("no room for as many pigeons as holes")
	}
}

func TestGiniSurvivesContradictions(t *testing.T) {
	g := circuit.NewGraph()
	a, b := g.Input(), g.Input()
	s := sat.NewGini(g)
	s.Require(g.Xor(a, b))
	s.Require(g.Iff(a, b))
	for range 3 {
		if ok, err := s.Solve(t.Context()); ok || err != nil {
			t.Fatal(ok, err)
		}
		s.Require(g.Input())
	}
}
