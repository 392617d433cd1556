package check

import (
	"context"
	"errors"
	"slices"

	"induce/explore"
	"induce/internal/pace"
	"induce/liveness"
	"induce/temporal"
	"induce/tla/eval"
)

// concreteGraph is a graph on the evaluator. With a VIEW it has one state for each view. An edge
// then need not be a step between the states at its ends, and stands for one that is found again.
type concreteGraph struct {
	*explore.Graph[eval.State]
	replayer
	atoms []temporal.Atom
}

var errInvalidView = errors.New("the VIEW is not valid: states with the same view have different futures")

// successorIn returns a successor of now whose view is that of the node, and which is now itself
// only if no other is.
func (v *concreteGraph) successorIn(now eval.State, node explore.ID) (eval.State, error) {
	var successors []eval.State
	if err := v.evaluator.Successors(now, func(next eval.State) bool {
		successors = append(successors, slices.Clone(next))
		return true
	}); err != nil {
		return nil, err
	}
	var found eval.State
	for _, next := range successors {
		inside, err := v.inside([]eval.State{now, next})
		if err != nil {
			return nil, err
		}
		if !inside {
			continue
		}
		id, known, err := v.Find(next)
		if err != nil {
			return nil, err
		}
		if known && id == node {
			if found = next; !sameState(now, next) {
				break
			}
		}
	}
	if found == nil {
		return nil, errInvalidView
	}
	return found, nil
}

func (v *concreteGraph) onSteps(ctx context.Context, atom int, steps []explore.Pair) (explore.Bits, error) {
	answers := explore.NewBits(len(steps))
	for i, step := range steps {
		now := v.State(step.From)
		next, err := v.successorIn(now, step.To)
		if err = errors.Join(err, pace.Check(ctx)); err != nil {
			return nil, err
		}
		holds, err := v.evaluator.Holds(v.atoms[atom].Expr, now, next)
		if err != nil {
			return nil, &explore.PredicateError{At: step, Err: err}
		}
		if holds {
			answers.Add(i)
		}
	}
	return answers, nil
}

// run returns a run of the spec through the nodes of a path.
func (v *concreteGraph) run(path []explore.ID) (states []eval.State, err error) {
	states = v.Trace(path)
	for i := 1; i < len(path) && v.model.View != nil && err == nil; i++ {
		states[i], err = v.successorIn(states[i-1], path[i])
	}
	return states, err
}

func (v *concreteGraph) lassoWitness(l *liveness.Lasso[explore.ID]) (*witness, error) {
	path := l.States
	if !l.Rests {
		path = append(slices.Clip(path), path[l.Loop])
	}
	states, err := v.run(path)
	if err != nil {
		return nil, err
	}
	w := &witness{states: states[:len(l.States)], lasso: &lasso{start: l.Loop}}
	if back := states[len(states)-1]; !sameState(back, states[l.Loop]) {
		w.lasso.back = back
	}
	return w, nil
}

// faultWitness is a run to where an atom cannot be evaluated.
func (v *concreteGraph) faultWitness(failed *explore.PredicateError) (*witness, error) {
	if fault, _ := asFault(failed.Err); fault == nil || isStop(failed.Err) {
		return nil, failed.Err
	}
	path := v.PathTo(failed.At.From)
	if failed.At.To != failed.At.From {
		path = append(path, failed.At.To)
	}
	states, err := v.run(path)
	return &witness{states: states, fault: failed.Err}, err
}
