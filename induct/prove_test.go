package induct

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"induce/circuit"
	"induce/circuit/circuittest"
)

// judge compares a result for one target with brute force.
func judge(t *testing.T, seed uint64, sys *circuit.System, want circuittest.Answer, targets []int, got Result) {
	t.Helper()
	targets = sys.TargetsOrAll(targets)
	if got.Trace != nil {
		if _, err := circuittest.Replay(sys, got.Trace); err != nil || !slices.Contains(targets, got.Trace.Target) {
			t.Fatalf("seed %d: bad trace to %d: %v", seed, got.Trace.Target, err)
		}
		return
	}
	for _, target := range targets {
		if !got.Proved || want.TargetDepths[target] != circuittest.Unreachable {
			t.Fatalf("seed %d: proved is %v, and the depth is %d", seed, got.Proved, want.TargetDepths[target])
		}
	}
	for _, clause := range got.Invariant {
		if slices.ContainsFunc(want.States, func(s circuit.State) bool { return !clause.Holds(s) }) {
			t.Fatalf("seed %d: %s is no invariant", seed, sys.Describe(clause))
		}
	}
}

// blind returns a prover with no samples, which would settle small systems on their own.
func blind(t *testing.T, sys *circuit.System, targets []int) *prover {
	m, err := newModel(t.Context(), sys, sys.TargetsOrAll(targets))
	if err != nil {
		t.Fatal(err)
	}
	p := newProver(t.Context(), m, nil)
	p.sampleLimit = 0
	return p
}

// withHardTarget adds a target that is one unreachable corner of the state space.
func withHardTarget(sys *circuit.System, r *rand.Rand) *circuit.System {
	states := circuittest.Solve(sys).States
	for range 50 {
		var clause circuit.Clause
		bad := circuit.True
		for _, latch := range r.Perm(len(sys.Latches))[:min(5, len(sys.Latches))] {
			value := r.IntN(3) == 0
			clause, bad = append(clause, circuit.BitOf(latch, !value)), sys.Graph.And(bad, sys.Latches[latch].Now.NotIf(!value))
		}
		if !slices.ContainsFunc(states, func(s circuit.State) bool { return !clause.Holds(s) }) {
			sys.Targets = append(sys.Targets, circuit.Target{Name: "corner", Bad: bad})
			break
		}
	}
	return sys
}

func TestAgreesWithBruteForce(t *testing.T) {
	proofs, traces := 0, 0
	for seed := range uint64(200) {
		r := rand.New(rand.NewPCG(seed, 2))
		sys := withHardTarget(circuittest.Random(seed), r)
		want := circuittest.Solve(sys)
		got, err := Prove(t.Context(), sys, Options{})
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		judge(t, seed, sys, want, nil, got)

		// One target at a time, passing lemmas on, among guesses and groups that may be false.
		sys.WellFormed = append(sys.WellFormed, []lit{sys.Latches[0].Now.Not(), sys.Latches[1].Now.Not()})
		if len(sys.Groups) > 0 && seed%2 == 0 {
			sys.Groups[0].Kind = circuit.GroupKind(r.IntN(2))
		}
		for target := range sys.Targets {
			o := Options{Targets: []int{target}, Minimize: seed%2 == 0}
			switch seed % 3 {
			case 0:
				o.Candidates = append(got.Lemmas, circuit.Clause{bit(r.IntN(4)), bit(r.IntN(2 * len(sys.Latches)))}, circuit.Clause{})
			case 1:
				o.Orbits = slices.Collect(slices.Chunk(got.Lemmas, 3))
			}
			if got, err = blind(t, sys, o.Targets).run(sys, o); err != nil {
				t.Fatalf("seed %d: %v", seed, err)
			}
			judge(t, seed, sys, want, o.Targets, got)
			if got.Proved {
				proofs++
			} else {
				traces++
			}
		}
	}
	if proofs < 120 || traces < 120 {
		t.Errorf("only %d proofs and %d traces", proofs, traces)
	}
}

// TestPlantedFaultsAreCaught breaks the search, and expects the recheck to stop every false proof.
func TestPlantedFaultsAreCaught(t *testing.T) {
	faults := map[string]func(*prover){
		"a wrong core": func(p *prover) { p.core = func([]int) []int { return nil } },
		"a lemma that is not inductive": func(p *prover) {
			if c := (cube{circuit.BitOf(0, true)}); p.initialIn(c) < 0 {
				p.add(c, forever)
			}
		},
		"a lemma that is false at the start": func(p *prover) { p.add(cube{circuit.BitOf(0, false)}, forever) },
		"a forgotten target":                 func(p *prover) { p.goals, p.startGoals = nil, nil },
	}
	for name, plant := range faults {
		t.Run(name, func(t *testing.T) {
			caught := 0
			for seed := range uint64(200) {
				sys := circuittest.Random(seed)
				p := blind(t, sys, nil)
				plant(p)
				got, err := p.run(sys, Options{})
				if failure, ok := errors.AsType[*RecheckError](err); ok && failure.Obligation != "" && !got.Proved {
					caught++
				} else if err != nil {
					t.Fatal(err)
				} else if got.Proved {
					judge(t, seed, sys, circuittest.Solve(sys), nil, got)
				}
			}
			if caught < 5 {
				t.Errorf("the fault showed only %d times", caught)
			}
		})
	}
}

func TestStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if got, err := Prove(ctx, circuittest.Random(1), Options{}); !errors.Is(err, context.Canceled) || got.Proved {
		t.Errorf("got %+v, %v", got, err)
	}
}
