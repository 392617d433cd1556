package check

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/dustin/go-humanize"

	"induce/circuit"
	"induce/encode"
	"induce/explore"
	"induce/reach"
)

// gathering returns the two engines that find every state: one lists them, and one builds a decision
// diagram. Once the diagram is far ahead, it gets most of the listing's time until that catches up.
func (s *symbolic) gathering(space *explore.CircuitSpace) (listing, diagrams *engine) {
	const farAhead = 10
	listed, options := new(explore.Progress), s.diagramOptions()
	options.Progress = new(reach.Progress)
	leading := func() bool {
		drawn, lead, seen := options.Progress.States.Load(), s.diagramLead.Load(), listed.Read().States
		if drawn > lead && (lead > 0 || drawn/farAhead > seen) {
			s.diagramLead.Store(drawn)
		}
		return s.diagramLead.Load() > seen
	}
	listing, diagrams = s.watchedListing(space, listed), &engine{runner: runner{used: &s.inDiagrams}}
	usual := listing.weight
	listing.weight = func(used time.Duration) float64 {
		if leading() {
			return usual(used) / 5
		}
		return usual(used)
	}
	diagrams.weight = func(used time.Duration) float64 {
		if leading() {
			return 2.5
		}
		return sketching(used)
	}
	diagrams.activity = func() string { return humanize.Comma(options.Progress.States.Load()) + " states in a decision diagram" }
	diagrams.run = func(ctx context.Context) (*answer, error) {
		a, err := s.solveByDiagrams(ctx, options)
		if errors.Is(err, reach.ErrTooLarge) {
			options.Progress.States.Store(0)
			s.diagramLead.Store(0)
			return nil, nil
		}
		return a, err
	}
	return listing, diagrams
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

func (s *symbolic) solveByDiagrams(ctx context.Context, options reach.Options) (*answer, error) {
	space, err := reach.Solve(ctx, s.system.Circuit, options)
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
