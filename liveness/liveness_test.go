package liveness

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"induce/circuit"
	"induce/circuit/circuittest"
	"induce/explore"
	"induce/reach"
	"induce/temporal"
	"induce/tla/core"
	"induce/tla/value"
)

// problem is a random system with a random property and fairness, whose atoms are random gates.
type problem struct {
	*rand.Rand
	sys      *circuit.System
	logic    *temporal.Logic
	property *temporal.Property
	graph    *explore.Graph[circuit.State]
	labelled Graph
}

func (p *problem) expr(depth int) *core.Expr {
	op := func(op core.Op, args ...*core.Expr) *core.Expr {
		return &core.Expr{Op: op, Level: core.TemporalLevel, Args: args}
	}
	leaf := &core.Expr{Op: core.Var, Level: core.StateLevel, Var: &core.Variable{Name: "v"}}
	if depth == 0 {
		return leaf
	}
	switch ops := []core.Op{core.And, core.Or, core.Implies, core.LeadsTo, core.Not, core.Always, core.Eventually}; p.IntN(12) {
	case 0:
		return op(core.WeakFair, leaf, leaf)
	case 1:
		return op(core.StrongFair, leaf, leaf)
	case 2:
		return op(core.Always, op(core.Square, leaf, leaf))
	case 3:
		return op(core.Eventually, op(core.Angle, leaf, leaf))
	case 4, 5, 6, 7:
		return op(ops[p.IntN(4)], p.expr(p.IntN(depth)), p.expr(depth-1))
	default:
		return op(ops[4+p.IntN(3)], p.expr(depth-1))
	}
}

func newProblem(t *testing.T, seed uint64) *problem {
	p := &problem{Rand: rand.New(rand.NewPCG(seed, 2)), sys: circuittest.Random(seed)}
	p.sys.Targets, p.sys.Observers = nil, nil
	p.sys.Initial, p.sys.Actions = cloneActions(p.sys.Initial), cloneActions(p.sys.Actions)
	var fairness []*core.Expr
	for range p.IntN(4) {
		fair := &core.Expr{Op: core.WeakFair + core.Op(p.IntN(2)), Level: core.TemporalLevel, Args: []*core.Expr{p.expr(0), p.expr(0)}}
		if p.IntN(5) == 0 {
			fair = p.expr(2)
		}
		fairness = append(fairness, fair)
	}
	var err error
	if p.logic, err = temporal.New(fairness, func(x *core.Expr) (value.Value, error) { return x.Value, nil }); err != nil {
		t.Fatal(err)
	}
	if p.property, err = p.logic.Property(p.expr(1 + p.IntN(3))); err != nil {
		t.Fatal(err)
	}
	g := p.sys.Graph
	latch := func() circuit.Latch { return p.sys.Latches[p.IntN(len(p.sys.Latches))] }
	bit := func() circuit.Lit { return latch().Now.NotIf(p.IntN(2) == 0) }
	var predicates []explore.Predicate
	for _, atom := range p.logic.Atoms {
		l := g.And(bit(), bit()).NotIf(atom.Expr.Op == core.Enabled || p.IntN(2) == 0)
		if a, b := latch(), latch(); atom.Step {
			l = g.And(g.Or(l, bit()), g.Or(g.Xor(a.Now, a.Next), g.Xor(b.Now, b.Next)))
		}
		p.sys.Observers, predicates = append(p.sys.Observers, l), append(predicates, explore.Lit(l))
	}
	result, err := explore.Search(t.Context(), explore.OnCircuit(p.sys), explore.Options{KeepGraph: true})
	if err != nil {
		t.Fatal(err)
	}
	p.graph, p.labelled = result.Graph, GraphOf(result.Graph, predicates)
	return p
}

// violates reads a lasso by the definitions of the operators, and of the gates.
func (p *problem) violates(t *testing.T, states []circuit.State, loop int) bool {
	run := append(slices.Clip(states), states[loop])
	_, err := p.logic.Confirm(p.property, temporal.Lasso{Len: len(states), Loop: loop, Holds: func(atom temporal.Atom, at int) (bool, error) {
		c := circuit.NewCopier(p.sys.Graph, circuit.NewGraph())
		for i, l := range p.sys.Latches {
			c.Bind(l.Now, circuit.Constant(run[at][i]))
			c.Bind(l.Next, circuit.Constant(run[at+1][i]))
		}
		return c.Copy(p.sys.Observers[slices.Index(p.logic.Atoms, atom)]) == circuit.True, nil
	}})
	if err != nil && !errors.Is(err, temporal.ErrSpurious) {
		t.Fatal(err)
	}
	return err == nil
}

func (p *problem) requireCounterexample(t *testing.T, engine string, states []circuit.State, loop int) {
	t.Helper()
	previous := none
	for i, state := range append(slices.Clip(states), states[loop]) {
		id, inside, _ := p.graph.Find(state)
		if !inside || i == 0 && int(id) >= p.graph.Initial() || i > 0 && id != previous && !slices.Contains(p.graph.Successors(previous), id) {
			t.Fatalf("%s: state %d is no step", engine, i)
		}
		previous = id
	}
	if !p.violates(t, states, loop) {
		t.Fatalf("%s: the lasso is no counterexample", engine)
	}
}

// sampleViolates tries random lassos, with stutters anywhere.
func (p *problem) sampleViolates(t *testing.T) bool {
	for range min(20, 20*p.graph.Initial()) {
		path := []explore.ID{explore.ID(p.IntN(p.graph.Initial()))}
		for range 8 {
			last := path[len(path)-1]
			choices := append([]explore.ID{last}, p.graph.Successors(last)...)
			next := choices[p.IntN(len(choices))]
			if loop := slices.Index(path, next); loop >= 0 && p.violates(t, p.graph.Trace(path), loop) {
				return true
			}
			path = append(path, next)
		}
	}
	return false
}

func TestEnginesAgree(t *testing.T) {
	const depth = 6
	var held, proved, rested, looped int
	for seed := range uint64(600) {
		if !t.Run("", func(t *testing.T) {
			p := newProblem(t, seed)
			goals := p.property.Goals
			found, err := NewSearcher(t.Context(), p.labelled, p.logic.Atoms).Find(goals)
			short, boundedErr := Bounded(t.Context(), p.sys, goals, depth)
			proof, proofErr := (&Prover{System: p.sys}).Prove(t.Context(), goals)
			if err := errors.Join(err, boundedErr, proofErr); err != nil {
				t.Fatal(err)
			}
			fixpoints, err := NewFixpoints(t.Context(), p.sys, p.logic.Atoms, reach.Options{})
			if err != nil {
				t.Fatal(err)
			}
			if empty, err := fixpoints.Empty(t.Context(), goals); err != nil || empty != (found == nil) {
				t.Fatalf("the fixpoints say %v (%v), and the search finds %v", empty, err, found)
			}
			if short != nil {
				p.requireCounterexample(t, "bmc", short.States, short.Loop)
			}
			if proof.Lasso != nil {
				p.requireCounterexample(t, "ic3", proof.Lasso.States, proof.Lasso.Loop)
			}
			if found == nil {
				if short != nil || proof.Lasso != nil || p.sampleViolates(t) {
					t.Fatal("the search misses a counterexample")
				}
				if held++; proof.Proved {
					proved++
				}
				return
			}
			p.requireCounterexample(t, "search", p.graph.Trace(found.States), found.Loop)
			if proof.Proved {
				t.Fatal("a false property is proved")
			}
			if short == nil && len(found.States) <= depth/3 {
				t.Fatal("bmc misses a short counterexample")
			}
			if found.Rests {
				rested++
			} else {
				looped++
			}
		}) {
			return
		}
	}
	t.Logf("%d hold, of which %d are proved; %d come to rest; %d loop", held, proved, rested, looped)
	if held < 100 || rested < 100 || looped < 20 || proved < held*9/10 {
		t.Error("the problems are too one-sided, or too few are proved")
	}
}
