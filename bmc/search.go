// Package bmc finds shortest counterexamples by bounded model checking: it unrolls the system one
// step at a time, and asks gini whether a target is hit at exactly that depth.
package bmc

import (
	"context"
	"sync/atomic"

	"induce/circuit"
)

// Unbounded is the MaxDepth of a search that goes on until it is stopped.
const Unbounded = -1

// Options bound a search.
type Options struct {
	// MaxDepth is the last depth to try, or Unbounded.
	MaxDepth int
	// From is the first depth to try. The caller knows that no target is hit below it.
	From int
	// Targets lists the indices of the targets to look for, in rising order; nil means all.
	Targets []int
	// Progress, if set, may be read while the search runs.
	Progress *Progress
}

// Progress counts a search's work.
type Progress struct {
	// Depth is the depth being tried. No target is hit below it.
	Depth atomic.Int64
}

// Result is what a search has established, even one that was stopped.
type Result struct {
	// Trace hits the first of the shallowest targets, at depth Cleared+1; or is nil.
	Trace *circuit.Trace
	// Cleared is the greatest depth up to which no target is hit, or -1.
	Cleared int
	// Exhausted is set when no run is longer than Cleared, so that no target is ever hit.
	Exhausted bool
}

type search struct {
	*Unrolling
	targets    []int
	dependents [][]int
}

// Search looks for the shallowest failure. Its only error is the context's.
func Search(ctx context.Context, sys *circuit.System, o Options) (Result, error) {
	s := search{Unroll(circuit.Flatten(sys)), sys.TargetsOrAll(o.Targets), dependents(sys)}
	result := Result{Cleared: o.From - 1}
	for depth := 0; o.MaxDepth == Unbounded || depth <= o.MaxDepth; depth++ {
		if depth >= o.From {
			if o.Progress != nil {
				o.Progress.Depth.Store(int64(depth))
			}
			var err error
			if result.Trace, err = s.firstHit(ctx, depth); result.Trace != nil || err != nil {
				return result, err
			}
			result.Cleared = depth
		}
		if depth == o.MaxDepth {
			break
		}
		arrives := s.arrives(depth)
		if possible, err := s.Solver.Solve(ctx, arrives); !possible {
			result.Exhausted = err == nil
			return result, err
		}
		s.Solver.Assert(arrives)
		if depth >= 2 {
			s.order(depth - 2)
		}
	}
	return result, nil
}

// arrives says that a run that has come to the depth before goes on to this one.
func (s search) arrives(depth int) circuit.Lit {
	if depth == 0 {
		return s.Starts
	}
	return s.At(depth-1, s.Flat.Moves)
}

// hit says that a run that has come to the depth before hits the target at this one.
func (s search) hit(target, depth int) circuit.Lit {
	switch t := s.Flat.Targets[target]; {
	case t.Moment == circuit.InState, t.Moment == circuit.Initially && depth == 0:
		return s.Graph.And(s.arrives(depth), s.At(depth, t.Bad))
	case depth == 0:
		return s.start.Copy(s.Flat.StartFaults[target])
	case t.Moment == circuit.Initially:
		return circuit.False
	default:
		return s.At(depth-1, t.Bad)
	}
}

// firstHit returns a trace to the first target that is hit at this depth, or nil.
func (s search) firstHit(ctx context.Context, depth int) (*circuit.Trace, error) {
	hits := make([]circuit.Lit, len(s.targets))
	for i, target := range s.targets {
		hits[i] = s.hit(target, depth)
	}
	var trace *circuit.Trace
	for len(hits) > 0 {
		some := s.Graph.Any(hits...)
		found, err := s.Solver.Solve(ctx, some)
		if err != nil {
			return nil, err
		}
		if !found {
			s.Solver.Assert(some.Not())
			break
		}
		first := 0
		for !s.Solver.Value(hits[first]) {
			first++
		}
		states := depth + 1
		if s.Flat.Targets[s.targets[first]].Moment == circuit.OnAttempt {
			states = depth
		}
		trace, hits = &circuit.Trace{Target: s.targets[first], States: s.Run(states)}, hits[:first]
	}
	return trace, nil
}
