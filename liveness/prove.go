package liveness

import (
	"context"
	"errors"
	"slices"

	"induce/circuit"
	"induce/induct"
	"induce/temporal"
)

// Prover proves goals of one system empty. Each proof starts from the invariants of those before it.
type Prover struct {
	// System must not be Abstract. A proof also rules out all of its Targets.
	System *circuit.System
	// Lemmas holds guesses at invariants, none of which is trusted.
	Lemmas []circuit.Clause
	// Progress, if set, may be read while a proof runs.
	Progress *induct.Progress
}

// Outcome is a proof, a behaviour, a trace, or none of them when the method does not decide.
type Outcome struct {
	Proved bool
	// Lemmas is the number of clauses in the proof's invariants.
	Lemmas int
	// Lasso comes to rest and meets a goal. It may not be the shortest.
	Lasso *Lasso[circuit.State]
	// Fair is set when a behaviour was seen that meets a goal, or may do: with no Lasso, a proof
	// by counting met a fair cycle.
	Fair bool
	// Trace hits one of the system's targets.
	Trace *circuit.Trace
}

// Prove works in three stages, each for what the one before leaves. IC3 shows that no behaviour
// comes to rest. Under its invariant, the steps that cannot recur are taken out. If steps remain,
// IC3 bounds the number of fair rounds that they can make. The error is the context's or induct's.
func (p *Prover) Prove(ctx context.Context, goals []*temporal.Goal) (Outcome, error) {
	if p.System.Abstract {
		return Outcome{}, errors.New("liveness cannot be proved on an abstract system")
	}
	w, err := watch(ctx, p.System, goals)
	if err != nil {
		return Outcome{}, err
	}
	illFormed := circuit.False
	for _, clause := range w.WellFormed {
		illFormed = w.Graph.Or(illFormed, w.Graph.Any(clause...).Not())
	}
	rest := len(w.Targets)
	w.Targets = append(w.Targets,
		circuit.Target{Name: "rest", Moment: circuit.InState, Bad: w.rests},
		circuit.Target{Name: "ill-formed", Moment: circuit.InState, Bad: w.Graph.And(illFormed, w.Inside)})
	safe, err := induct.Prove(ctx, w.System, induct.Options{Candidates: p.Lemmas, Progress: p.Progress})
	p.Lemmas = within(safe.Lemmas, w.own)
	switch trace := safe.Trace; {
	case err != nil || trace != nil && trace.Target > rest:
		return Outcome{}, err
	case trace != nil:
		for i, state := range trace.States {
			trace.States[i] = state[:w.own]
		}
		if trace.Target < rest {
			return Outcome{Trace: trace}, nil
		}
		return Outcome{Fair: true, Lasso: &Lasso[circuit.State]{States: trace.States, Loop: len(trace.States) - 1, Rests: true}}, nil
	}
	invariant := safe.Invariant
	for _, t := range w.tails {
		left, err := w.settle(ctx, t, invariant)
		if err != nil {
			return Outcome{}, err
		}
		if left != nil {
			if outcome, err := p.boundRounds(ctx, w, left, invariant); !outcome.Proved {
				return outcome, err
			}
		}
	}
	return Outcome{Proved: true, Lemmas: len(invariant)}, nil
}

func (p *Prover) boundRounds(ctx context.Context, w *watched, left *residue, lemmas []circuit.Clause) (Outcome, error) {
	for k := 0; k <= maxRounds; k += 1 + k/2 {
		sys := w.countRounds(left, k)
		result, err := induct.Prove(ctx, sys, induct.Options{Candidates: lemmas, Progress: p.Progress})
		if err != nil || result.Proved {
			return Outcome{Proved: result.Proved}, err
		}
		if repeats(result.Trace.States, w.own, len(sys.Latches)-k-1) {
			return Outcome{Fair: true}, nil
		}
		lemmas = result.Lemmas
	}
	return Outcome{}, nil
}

// repeats reports whether a run comes back to a state of the system with a whole round in between,
// so that no bound exists. The counter's latches start at that index.
func repeats(run []circuit.State, own, counter int) bool {
	count := func(s circuit.State) int { return slices.Index(append(slices.Clone(s[counter:]), false), false) }
	for last := len(run) - 1; last >= 0 && run[last][counter]; last-- {
		for first := last - 1; first >= 0 && run[first][counter]; first-- {
			if slices.Equal(run[first][:own], run[last][:own]) && count(run[last]) >= count(run[first])+2 {
				return true
			}
		}
	}
	return false
}

// within keeps the clauses that read only the first latches.
func within(clauses []circuit.Clause, latches int) []circuit.Clause {
	return slices.DeleteFunc(slices.Clone(clauses), func(c circuit.Clause) bool {
		return slices.ContainsFunc(c, func(b circuit.Bit) bool { return b.Latch() >= latches })
	})
}
