package check

import (
	"context"
	"errors"
	"time"

	"induce/encode"
	"induce/reach"
)

// saturating finds the reachable states as a decision diagram.
func (s *symbolic) saturating() *engine {
	return &engine{runner{weight: fading(time.Second, 0.5)}, func(ctx context.Context) (*answer, error) {
		a, err := s.solveByDiagrams(ctx)
		if errors.Is(err, reach.ErrTooLarge) {
			return nil, nil
		}
		return a, err
	}}
}

func (s *symbolic) solveByDiagrams(ctx context.Context) (*answer, error) {
	space, err := reach.Solve(ctx, s.system.Circuit, reach.Options{Memory: s.options.Memory})
	if err != nil {
		return nil, err
	}
	var escapes, failures bool
	for target, hit := range space.Hit {
		escape := s.system.Targets[target].Kind == encode.Escape
		escapes, failures = escapes || hit && escape, failures || hit && !escape
	}
	a := &answer{engine: "diagrams", verdict: Violated}
	switch {
	case failures:
		trace, err := space.Trace(ctx, nil)
		if err != nil {
			return nil, err
		}
		a.traces, a.shortest = append(a.traces, trace), true
	case escapes:
		// Widening needs only the state that escapes, and a run to it may cost more than all the rest.
		if a.traces, err = space.Ends(ctx, mostEscapes); err != nil {
			return nil, err
		}
	default:
		a.verdict = Proved
		if len(s.request.Abstract) == 0 && !s.system.Circuit.Abstract && s.model.Symmetry == nil && s.model.View == nil && space.States.IsInt64() {
			a.states = space.States.Int64()
		}
	}
	return a, nil
}
