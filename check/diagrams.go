package check

import (
	"context"
	"errors"
	"slices"
	"time"

	"induce/circuit"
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

// diagramOptions stops at an escape, since the states must then be found again.
func (s *symbolic) diagramOptions() reach.Options {
	options := reach.Options{Memory: s.options.Memory}
	for i, t := range s.system.Targets {
		if t.Kind == encode.Escape && s.system.Circuit.Targets[i].Moment == circuit.OnAttempt {
			options.Pitfalls = append(options.Pitfalls, i)
		}
	}
	return options
}

// escaped is the answer for an error that stands for escapes, or nil. Its traces have only their
// last states: widening needs no more, and the runs may cost more than all the rest.
func escaped(err error) *answer {
	pitfall, ok := errors.AsType[*reach.PitfallError](err)
	if !ok {
		return nil
	}
	return &answer{engine: "diagrams", verdict: Violated, traces: pitfall.Ends[:min(mostEscapes, len(pitfall.Ends))]}
}

func (s *symbolic) solveByDiagrams(ctx context.Context) (*answer, error) {
	space, err := reach.Solve(ctx, s.system.Circuit, s.diagramOptions())
	if a := escaped(err); a != nil {
		return a, nil
	} else if err != nil {
		return nil, err
	}
	a := &answer{engine: "diagrams", verdict: Violated}
	if slices.Contains(space.Hit, true) {
		trace, err := space.Trace(ctx, nil)
		if err != nil {
			return nil, err
		}
		a.traces, a.shortest = []*circuit.Trace{trace}, true
		return a, nil
	}
	a.verdict = Proved
	if len(s.request.Abstract) == 0 && !s.system.Circuit.Abstract && s.model.Symmetry == nil && s.model.View == nil && space.States.IsInt64() {
		a.states = space.States.Int64()
	}
	return a, nil
}
