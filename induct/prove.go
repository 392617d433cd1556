// Package induct proves that a system hits no target, by finding an inductive invariant with IC3.
//
// The search is Bradley's (ic3.go): frames of lemmas over-approximate what is reached in k steps,
// and a state that leads to a target is ruled out by a lemma, or followed back to an initial state.
// It departs from the usual form in three ways.
//
// There is no transition relation. Whether a step enters a cube is asked of each action that could
// make one of its bits true (actions.go), and the answers are kept apart (query.go). So a query is
// a few gates, and generalizing a lemma asks again only where a dropped bit was used (generalize.go).
//
// Each lemma knows the lemmas that it rests on (frames.go). It moves up with them for free, and any
// set that is closed under this relation is inductive, which is also how the search ends.
//
// No lemma may rule out a state that random walks have reached (sample.go).
//
// Nothing that comes from outside is assumed, WellFormed included (candidates.go). The lemmas that
// the targets need (extract.go) are checked by gini against the original system (recheck.go).
package induct

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"

	"induce/circuit"
)

// Options steer a proof. To start from a given state, prove sys.StartingAt(state).
type Options struct {
	// Targets lists the indices of the targets to rule out; nil means all.
	Targets []int
	// Candidates are guesses at invariants, such as the Lemmas of an earlier Result, even one for
	// other initial states or actions. None is trusted.
	Candidates []circuit.Clause
	// Orbits are more candidates, in sets that are expected to stand or fall together, so that the
	// false ones are found by trying one clause of each.
	Orbits [][]circuit.Clause
	// MaxQueries, unless 0, ends the search with ErrQueries after about that many queries.
	MaxQueries int64
	// Minimize spends time on dropping clauses that the invariant can do without.
	Minimize bool
	// Progress, if set, may be read while the proof runs.
	Progress *Progress
}

// ErrQueries says that Options.MaxQueries ran out.
var ErrQueries = errors.New("IC3 ran out of queries")

// Progress counts a proof's work.
type Progress struct {
	Frames, Lemmas, Queries atomic.Int64
}

// Result is a proof, a counterexample, or, with an error, neither.
type Result struct {
	// Proved is set when Invariant holds initially, is kept by every step, and rules out the
	// targets, all by itself: it includes the WellFormed clauses that it needs. Gini has checked it.
	Proved    bool
	Invariant []circuit.Clause
	// Trace hits a target. It may be neither the shortest nor to the first target.
	Trace *circuit.Trace
	// Lemmas is what was learnt, however the proof ended, to offer to a later one as Candidates.
	Lemmas []circuit.Clause
}

// Prove decides whether a target can be hit. Its error is the context's, ErrQueries, or a *RecheckError.
func Prove(ctx context.Context, sys *circuit.System, o Options) (Result, error) {
	m, err := newModel(ctx, sys, sys.TargetsOrAll(o.Targets))
	if err != nil {
		return Result{}, err
	}
	return newProver(ctx, m, o.Progress).run(sys, o)
}

func (p *prover) run(sys *circuit.System, o Options) (result Result, err error) {
	defer func() {
		p.sweep()
		result.Lemmas = clausesOf(p.live)
		if cause := recover(); cause != nil {
			stop, isStop := cause.(stopped)
			if !isStop {
				panic(cause)
			}
			err = stop.err
		}
	}()
	p.poll()
	if trace := p.failedStart(); trace != nil {
		return Result{Trace: trace}, nil
	}
	if p.initialIn(nil) < 0 {
		return p.confirm(sys, o, []circuit.Clause{{}})
	}
	p.seed(sys, o)
	if result.Trace = p.search(o.MaxQueries); result.Trace != nil {
		return result, nil
	}
	proof, complete := p.needed()
	if !complete {
		// Something is wrong, and the recheck will say what.
		proof = slices.DeleteFunc(slices.Clone(p.live), func(l *lemma) bool { return l.level != forever })
	} else if o.Minimize {
		proof = p.minimize(proof)
	}
	return p.confirm(sys, o, clausesOf(proof))
}

func (p *prover) confirm(sys *circuit.System, o Options, invariant []circuit.Clause) (Result, error) {
	if err := Recheck(p.ctx, sys, o.Targets, invariant); err != nil {
		return Result{}, err
	}
	return Result{Proved: true, Invariant: invariant}, nil
}
