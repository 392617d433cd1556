// Package encode gives the core language its symbolic meaning, and turns a model into a circuit.
//
// Each variable gets a finite shape, guessed from random walks on the concrete evaluator (sample.go),
// and latches to hold it (layout.go). Init and Next are then evaluated on symbolic values (sym.go,
// expr.go), which splits them into guarded actions (action.go). Nothing about the guess is assumed:
// a step that leaves a shape hits an escape target, and one on which the evaluator would fail hits an
// error target. The caller widens the shapes after a reachable escape, and encodes again.
//
// Counters that no guard depends on can be left without latches (counters.go). That only adds
// behaviours, and leaves every action enabled exactly when it was.
package encode

import (
	"cmp"
	"context"
	"errors"
	"sync"

	"induce/circuit"
	"induce/tla/core"
	"induce/tla/eval"
	"induce/tla/value"
)

// Request says what a system must be able to decide.
type Request struct {
	// Checks holds safety checks only.
	Checks   []core.Check
	Deadlock bool
	// Observers are formulas of state or action level, for System.Observers.
	Observers []*core.Expr
	Abstract  Counters
	// Classes asks for the SYMMETRY and the VIEW, as Circuit.Classes.
	Classes bool
}

// TargetKind says what hitting a target means.
type TargetKind uint8

// The kinds of target.
const (
	// Escape says that the encoding is too small: see Encoder.Widen.
	Escape TargetKind = iota
	// Error says that evaluation may fail. The concrete evaluator has the last word.
	Error
	Violation
	Deadlock
)

// Target describes the circuit's target with the same index.
type Target struct {
	Kind TargetKind
	// Check is the index in Request.Checks of a Violation.
	Check int
	// Unrolled is set for the Escape of a recursion that goes deeper than it was unrolled.
	Unrolled bool
	// Doubtful is set for a Deadlock that may be hit in a state where some action is enabled.
	Doubtful bool
}

// System is one encoding of a model.
type System struct {
	Circuit *circuit.System
	Targets []Target
	// Meanings describes the latch with the same index.
	Meanings []Meaning

	cells  []*cell
	wanted map[*shape]*wishes
	counterUse
}

// Decode gives the TLA+ state that the latches hold. It is exact unless counters were abstracted.
func (s *System) Decode(state circuit.State) eval.State {
	decoded := make(eval.State, len(s.cells))
	for i, c := range s.cells {
		decoded[i] = c.decode(state)
	}
	return decoded
}

// Encoder encodes one model, and remembers the shapes that it needs. It is safe for concurrent use.
type Encoder struct {
	mutex      sync.Mutex
	program    *eval.Program
	sampler    *sampler
	unrollings int
	mostSplit  float64
}

// New returns an encoder for the program's model.
func New(program *eval.Program) *Encoder {
	return &Encoder{program: program, unrollings: 10, mostSplit: 512}
}

// Encode builds a system. The error is the context's, or a *Refusal.
func (e *Encoder) Encode(ctx context.Context, r Request) (*System, error) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	if e.sampler == nil {
		s := newSampler(e.program.Model())
		if err := catch(func() { s.takeInitial(newMachine(ctx, e.program, e.unrollings)) }); err != nil && !errors.Is(err, errBranches) {
			return nil, err
		}
		s.evaluator = e.program.NewEvaluator(ctx)
		var err error
		if s.group, err = s.evaluator.Permutations(mostPermutations); err != nil && !errors.Is(err, value.ErrLimit) {
			return nil, cmp.Or[error](ctx.Err(), &Refusal{Cause: err.Error()})
		}
		if err := catch(func() { s.explore(ctx, effort) }); err != nil {
			return nil, err
		}
		e.sampler = s
	}
	for _, s := range e.sampler.shapes {
		e.sampler.share(s)
	}
	for {
		m := newMachine(ctx, e.program, e.unrollings)
		m.mostSplit = e.mostSplit
		var system *System
		err := catch(func() { system = build(m, e.sampler, r) })
		switch {
		case !errors.Is(err, errBranches):
			return system, err
		case e.mostSplit <= 1:
			return nil, &Refusal{m.at, err.Error()}
		}
		e.mostSplit /= 16
	}
}

const (
	// mostTried bounds the successors looked through for those that escape.
	mostTried = 1 << 9
	// mostSolved bounds the traces whose escapes a solver is asked for.
	mostSolved = 4
)

// Widen makes room for what the traces of s escape to, and reports whether it found anything.
// A generous widening spends latches and time on making the next one less likely.
func (e *Encoder) Widen(ctx context.Context, s *System, traces []*circuit.Trace, generous bool) (wider bool, err error) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	err = catch(func() { wider = e.widen(ctx, s, traces, generous) })
	return wider, cmp.Or(err, ctx.Err())
}

func (e *Encoder) widen(ctx context.Context, s *System, traces []*circuit.Trace, generous bool) bool {
	sampler := e.sampler
	sampler.evaluator = e.program.NewEvaluator(ctx)
	sampler.round++
	sampler.starts, sampler.generous = nil, generous
	before, unrolled := sampler.changes, false
	for _, t := range traces {
		if s.Targets[t.Target].Unrolled {
			unrolled = true
		} else if len(t.States) > 0 && !s.Circuit.Abstract {
			sampler.takeSuccessors(s.Decode(t.States[len(t.States)-1]), mostTried)
		}
	}
	if unrolled {
		e.unrollings *= 2
	} else if sampler.changes == before {
		for _, t := range traces[:min(len(traces), mostSolved)] {
			states, err := s.escapes(ctx, t)
			if err != nil {
				panic(stop{err})
			}
			for _, state := range states {
				sampler.take(nil, state)
			}
		}
	}
	if sampler.changes == before {
		return unrolled
	}
	sampler.grant(s.wanted)
	if generous {
		sampler.explore(ctx, 4*effort)
	} else {
		sampler.explore(ctx, effort/4)
	}
	return true
}
