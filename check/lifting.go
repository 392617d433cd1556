package check

import (
	"context"
	"errors"
	"slices"

	"induce/circuit"
	"induce/induct"
	"induce/lift"
	"induce/tla/core"
	"induce/tla/eval"
	"induce/tla/resolve"
)

const (
	// queriesBeforeLifting is how far IC3 goes on its own, a few tenths of a second, before a
	// smaller instance is tried.
	queriesBeforeLifting = 60_000
	// The sizes of the smaller instances. Each is proved with the lemmas of the one before.
	firstRung, lastRung = 3, 4
)

// ladder holds the proofs of smaller instances, from which IC3 takes candidate lemmas.
type ladder struct {
	size lift.Size
	// climbed is set once no further instance is to be tried.
	climbed bool
	// top is the largest instance proved so far, by invariant.
	top       lift.Instance
	invariant []circuit.Clause
}

// findLadder returns nil for a model that has no size to reduce.
func (s *symbolic) findLadder() *ladder {
	size, found := lift.FindSize(s.model, s.system.Circuit)
	if !found || len(size.Members) <= firstRung {
		return nil
	}
	return &ladder{size: size}
}

// orbits gives the candidates for a system with that many members.
func (l *ladder) orbits(sys *circuit.System, members int) [][]circuit.Clause {
	if l.invariant == nil {
		return nil
	}
	return lift.Orbits(l.top, lift.Instance{System: sys, Members: l.size.Members[:members]}, l.invariant)
}

// climb proves the smaller instances. It stops at one that fails in any way, which says nothing
// about the real one. Its error is the context's.
func (s *symbolic) climb(ctx context.Context) error {
	l := s.ladder
	for members := max(firstRung, len(l.top.Members)+1); members <= lastRung && members < len(l.size.Members); members++ {
		small := s.smaller(members)
		if small == nil {
			break
		}
		_, _ = small.decide(ctx)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if small.invariant == nil {
			break
		}
		l.top, l.invariant = lift.Instance{System: small.system.Circuit, Members: l.size.Members[:members]}, small.invariant
	}
	l.climbed = true
	return nil
}

// smaller sets up the same task with fewer members, for IC3 alone and outside the race; or is nil.
func (s *symbolic) smaller(members int) *symbolic {
	inputs := s.options.inputs()
	inputs.Consts = append(slices.Clone(inputs.Consts), s.ladder.size.Setting(members))
	spec, err := resolve.Load(inputs)
	if err != nil || spec.Model.Init == nil {
		return nil
	}
	m := spec.Model
	m.CheckDeadlock = s.model.CheckDeadlock
	m.Checks = slices.DeleteFunc(m.Checks, func(c core.Check) bool {
		return !slices.ContainsFunc(s.model.Checks, func(open core.Check) bool { return open.Name == c.Name && open.Kind == c.Kind })
	})
	program, err := eval.Compile(m, eval.Options{})
	if err != nil {
		return nil
	}
	small := newSymbolic(&task{model: m, program: program, options: Options{Engine: IC3, Workers: 1}, monitor: new(monitor)}, nil)
	small.ladder, small.rung = s.ladder, members
	return small
}

// prove runs IC3 on the current system, with the lemmas of earlier rounds and of smaller instances.
func (s *symbolic) prove(ctx context.Context, progress *induct.Progress) (induct.Result, error) {
	if s.ladder == nil {
		s.ladder = s.findLadder()
	}
	system, l := s.system.Circuit, s.ladder
	for {
		o := induct.Options{Candidates: system.Recall(s.lemmas), Minimize: s.rung > 0 || s.options.Certificate != "", Progress: progress}
		switch {
		case l == nil:
		case s.rung > 0:
			o.Orbits = l.orbits(system, s.rung)
		case l.climbed:
			o.Orbits = l.orbits(system, len(l.size.Members))
		default:
			o.MaxQueries = queriesBeforeLifting
		}
		result, err := induct.Prove(ctx, system, o)
		if len(result.Lemmas) > 0 {
			s.lemmas = system.Remember(result.Lemmas)
		}
		if !errors.Is(err, induct.ErrQueries) {
			s.invariant = result.Invariant
			return result, err
		}
		if err := s.climb(ctx); err != nil {
			return induct.Result{}, err
		}
	}
}
