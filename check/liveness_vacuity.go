package check

import (
	"context"
	"time"

	"induce/circuit"
	"induce/explore"
	"induce/liveness"
)

// vacuity returns the test of whether no behaviour is fair, for an engine that is starting. A random
// walk mostly is fair. If none is, the engine's own test gets as long as its proofs took.
func (s liveSymbolic) vacuity(ctx context.Context, test func(context.Context) (bool, error)) func() (bool, error) {
	start := time.Now()
	return func() (bool, error) {
		ctx, cancel := context.WithTimeout(ctx, max(2*time.Second, time.Since(start)))
		defer cancel()
		if s.walksFairly(ctx, explore.Walks{Length: 128, Count: 16}) || s.walksFairly(ctx, explore.Walks{Length: 4096, Count: 4}) {
			return false, nil
		}
		return test(ctx)
	}
}

// walksFairly reports whether some walk is fair if it rests at its end, or repeats its longest loop.
func (s liveSymbolic) walksFairly(ctx context.Context, walks explore.Walks) (fair bool) {
	evaluator := s.program.NewEvaluator(ctx)
	isFair := func(states []circuit.State, loop int) bool {
		w := s.decode(&liveness.Lasso[circuit.State]{States: states, Loop: loop})
		_, err := s.live.logic.Confirm(s.live.nothingIsFair, w.behaviour(evaluator))
		return err == nil
	}
	// A failure to simulate shows no fair walk, which is all that the caller needs to know.
	_, _ = explore.Simulate(ctx, explore.OnCircuit(s.system.Circuit), walks, func(walk []circuit.State) bool {
		if len(walk) > 0 && s.isInside(walk[len(walk)-1]) {
			from, to := longestLoop(walk)
			fair = isFair(walk, len(walk)-1) || from < to && isFair(walk[:to], from)
		}
		return !fair
	})
	return fair
}

func (s liveSymbolic) isInside(state circuit.State) bool {
	system := s.system.Circuit
	c := circuit.NewCopier(system.Graph, circuit.NewGraph())
	for i, l := range system.Latches {
		c.Bind(l.Now, circuit.Constant(state[i]))
	}
	return c.Copy(system.Inside) == circuit.True
}

// longestLoop returns the two visits to one state that are furthest apart.
func longestLoop(walk []circuit.State) (from, to int) {
	firstVisit := map[string]int{}
	for i, state := range walk {
		key := make([]byte, len(state))
		for latch, set := range state {
			if set {
				key[latch] = 1
			}
		}
		if first, seen := firstVisit[string(key)]; !seen {
			firstVisit[string(key)] = i
		} else if i-first > to-from {
			from, to = first, i
		}
	}
	return from, to
}
