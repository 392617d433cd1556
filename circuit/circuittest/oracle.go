package circuittest

import (
	"errors"
	"fmt"
	"slices"

	"induce/circuit"
)

// Unreachable is the depth of a target that cannot be hit.
const Unreachable = -1

// Answer is all there is to know about a small system that is not Abstract.
type Answer struct {
	// States lists the reachable states breadth first, including those that are not Inside.
	States []circuit.State
	// Depths and Successors go with States. Successors holds distinct indices of States.
	Depths     []int
	Successors [][]int
	// Count is the number of States that are Inside.
	Count int
	// TargetDepths holds each target's least depth, or Unreachable.
	TargetDepths []int
	// Target is the first of the shallowest targets, and Depth its depth; or both are Unreachable.
	Target, Depth int
}

// valuation holds a value for each node.
type valuation []bool

func (v valuation) holds(l circuit.Lit) bool { return v[l.Node()] != l.Negated() }

func evaluate(sys *circuit.System, now, next circuit.State, choices []circuit.Lit, picked int) valuation {
	v := make(valuation, sys.Graph.Len())
	for i, l := range sys.Latches {
		v[l.Now.Node()], v[l.Next.Node()] = now != nil && now[i], next != nil && next[i]
	}
	for i, l := range choices {
		v[l.Node()] = picked>>i&1 == 1
	}
	for node := range v {
		if a, b, isGate := sys.Graph.Operands(node); isGate {
			v[node] = v.holds(a) && v.holds(b)
		}
	}
	return v
}

// Holds evaluates l on a state or a step. A nil state is all false.
func Holds(sys *circuit.System, l circuit.Lit, now, next circuit.State) bool {
	return evaluate(sys, now, next, nil, 0).holds(l)
}

// Steps returns the successors of now, with repeats, and the targets that its attempts hit.
// For a nil state it returns the initial states.
func Steps(sys *circuit.System, now circuit.State) (successors []circuit.State, faults []int) {
	actions := sys.Actions
	if now == nil {
		actions = sys.Initial
	}
	for _, a := range actions {
		for picked := range 1 << len(a.Choices) {
			v := evaluate(sys, now, nil, a.Choices, picked)
			for _, f := range a.Faults {
				if v.holds(f.When) {
					faults = append(faults, f.Target)
				}
			}
			if v.holds(a.Guard) {
				next := make(circuit.State, len(sys.Latches))
				copy(next, now)
				for _, u := range a.Updates {
					next[u.Latch] = v.holds(u.Value)
				}
				successors = append(successors, next)
			}
		}
	}
	return successors, faults
}

// Solve enumerates the system's states.
func Solve(sys *circuit.System) Answer {
	a := Answer{Target: Unreachable, Depth: Unreachable, TargetDepths: slices.Repeat([]int{Unreachable}, len(sys.Targets))}
	hit := func(target, depth int) {
		if a.TargetDepths[target] == Unreachable {
			a.TargetDepths[target] = depth
		}
	}
	index := map[string]int{}
	expand := func(now circuit.State, depth int) (indices []int) {
		successors, faults := Steps(sys, now)
		for _, target := range faults {
			hit(target, depth)
		}
		for _, next := range successors {
			for target := range sys.Targets {
				if endsBadly(sys, target, now, next) {
					hit(target, depth)
				}
			}
			key := make([]byte, len(next))
			for i, set := range next {
				key[i] = byte(circuit.Constant(set))
			}
			if _, seen := index[string(key)]; !seen {
				index[string(key)] = len(a.States)
				a.States, a.Depths = append(a.States, next), append(a.Depths, depth)
			}
			indices = append(indices, index[string(key)])
		}
		slices.Sort(indices)
		return slices.Compact(indices)
	}
	expand(nil, 0)
	for i := 0; i < len(a.States); i++ {
		a.Successors = append(a.Successors, expand(a.States[i], a.Depths[i]+1))
		if Holds(sys, sys.Inside, a.States[i], nil) {
			a.Count++
		}
	}
	for target, depth := range a.TargetDepths {
		if depth != Unreachable && (a.Depth == Unreachable || depth < a.Depth) {
			a.Target, a.Depth = target, depth
		}
	}
	return a
}

// endsBadly reports whether arriving at last hits the target; before is nil at the start of a run.
func endsBadly(sys *circuit.System, target int, before, last circuit.State) bool {
	switch t := sys.Targets[target]; t.Moment {
	case circuit.InState:
		return Holds(sys, t.Bad, last, nil)
	case circuit.Initially:
		return before == nil && Holds(sys, t.Bad, last, nil)
	case circuit.OnStep:
		return before != nil && Holds(sys, t.Bad, before, last)
	}
	return false
}

// Replay checks that the trace is a run that hits its target, and returns its depth.
func Replay(sys *circuit.System, trace *circuit.Trace) (depth int, err error) {
	var before, last circuit.State
	for i, state := range trace.States {
		successors, _ := Steps(sys, last)
		if !slices.ContainsFunc(successors, func(s circuit.State) bool { return slices.Equal(s, state) }) {
			return 0, fmt.Errorf("no step leads to state %d", i)
		}
		before, last = last, state
	}
	if _, faults := Steps(sys, last); slices.Contains(faults, trace.Target) {
		return len(trace.States), nil
	}
	if last == nil || !endsBadly(sys, trace.Target, before, last) {
		return 0, errors.New("the run does not hit its target")
	}
	return len(trace.States) - 1, nil
}
