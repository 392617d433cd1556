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

// Ends returns up to that many ways to hit a target, each as a trace with only its last state, or
// the state in which its last step is tried. That state is reachable, but no run to it is found.
func (s *Space) Ends(ctx context.Context, most int) (ends []*circuit.Trace, err error) {
	err = s.Compute(ctx, func() {
		for _, c := range s.conditions {
			switch {
			case len(ends) == most || c.Target == len(s.Hit) || !s.Hit[c.Target]:
			case c.Starting && s.where(s.origin, c.When) != empty:
				ends = append(ends, &circuit.Trace{Target: c.Target})
			case !c.Starting && s.where(s.reached, c.When) != empty:
				state, _ := s.Pick(Set{s.where(s.reached, c.When)})
				ends = append(ends, &circuit.Trace{Target: c.Target, States: []circuit.State{state}})
			}
		}
	})
	return ends, err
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
