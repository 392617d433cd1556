package reach

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"induce/circuit"
	"induce/explore"
	"induce/reach/internal/recheck"
)

// Trace returns a shortest run to the first of the shallowest of the targets (nil is all of them),
// or nil if none is Hit.
func (s *Space) Trace(ctx context.Context, targets []int) (trace *circuit.Trace, err error) {
	targets = s.original.TargetsOrAll(targets)
	conditions := slices.DeleteFunc(slices.Clone(s.conditions), func(c recheck.Condition) bool {
		return !slices.Contains(targets, c.Target) || !s.Hit[c.Target]
	})
	slices.SortStableFunc(conditions, func(a, b recheck.Condition) int { return cmp.Compare(a.Target, b.Target) })
	if len(conditions) == 0 {
		return nil, nil
	}
	err = s.Compute(ctx, func() { trace = s.shortest(conditions) })
	return trace, err
}

// watchPitfalls ends the work if an initial action, or an action in one of some reachable states, hits a pitfall.
func (s *Space) watchPitfalls(set node) {
	var ends []*circuit.Trace
	for i, a := range slices.Concat(s.sys.Initial, s.sys.Actions) {
		for _, f := range a.Faults {
			switch starting := i < len(s.sys.Initial); {
			case !slices.Contains(s.pitfalls, f.Target) && (f.Target < len(s.original.Targets) || s.pitfalls == nil):
			case starting && s.where(s.origin, f.When) != empty:
				ends = append(ends, &circuit.Trace{Target: f.Target})
			case !starting && s.where(set, f.When) != empty:
				state, _ := s.Pick(Set{s.where(set, f.When)})
				ends = append(ends, &circuit.Trace{Target: f.Target, States: []circuit.State{state}})
			}
		}
	}
	// After a step that could not be packed, the states may be no real ones.
	if len(ends) > 0 && !slices.ContainsFunc(ends, func(t *circuit.Trace) bool { return t.Target == len(s.original.Targets) }) {
		must(&PitfallError{ends})
	}
}

func (s *Space) shortest(conditions []recheck.Condition) *circuit.Trace {
	var layers []node
	before, seen := s.origin, empty
	for layer := s.initial; before != empty; before, layer = layer, s.minus(s.post(s.steps(), 0, layer), seen) {
		for _, c := range conditions {
			switch {
			case !c.Stepped:
				if end := s.where(layer, c.When); end != empty {
					path, _ := s.pathBack(s.steps(), layers, end)
					return &circuit.Trace{Target: c.Target, States: path}
				}
			case c.Starting != (len(layers) == 0):
			case s.where(before, c.When) == empty:
			case c.Starting:
				return s.lastStep(c.Target, nil)
			default:
				path, _ := s.pathBack(s.steps(), layers[:len(layers)-1], s.where(before, c.When))
				return s.lastStep(c.Target, path)
			}
		}
		layers, seen = append(layers, layer), s.union(seen, layer)
	}
	panic(stopped{errors.New("reach: no run hits a target that the states meet")})
}

// lastStep completes a trace whose next step hits the target.
func (s *Space) lastStep(target int, path []circuit.State) *circuit.Trace {
	t := s.original.Targets[target]
	switch t.Moment {
	case circuit.Initially:
		state, _ := s.Pick(Set{s.where(s.initial, s.sys.Targets[target].Bad)})
		path = append(path, state)
	case circuit.OnStep:
		sys := s.original.StartingAt(path[len(path)-1])
		sys.Targets, sys.Actions = []circuit.Target{t}, slices.Clone(sys.Actions)
		for i := range sys.Actions {
			sys.Actions[i].Faults = nil
		}
		r, err := explore.Search(s.meter.ctx, explore.OnCircuit(sys), explore.Options{Bounded: true, Depth: 1})
		if len(r.Failures) == 0 {
			must(cmp.Or(err, errors.New("reach: no step hits the target")))
		}
		path = append(path, r.Failures[0].Trace[1])
	}
	return &circuit.Trace{Target: target, States: path}
}
