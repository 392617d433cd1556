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

// viewGraph has one state for each VIEW. An edge need not be a step between the states at its ends,
// so actions are evaluated on the step that it stands for.
type viewGraph struct {
	*explore.Graph[eval.State]
	replayer
	atoms []temporal.Atom
}

var errInvalidView = errors.New("the VIEW is not valid: states with the same view have different futures")

// successorIn returns a successor of now whose view is that of the node, and which is now itself
// only if no other is.
func (v *viewGraph) successorIn(now eval.State, node explore.ID) (eval.State, error) {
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

func (v *viewGraph) onSteps(ctx context.Context, atom int, steps []explore.Pair) (explore.Bits, error) {
	answers := explore.NewBits(len(steps))
	for i, step := range steps {
		now := v.State(step.From)
		next, err := v.successorIn(now, step.To)
		if err = errors.Join(err, pace.Check(ctx)); err != nil {
			return nil, err
		}
		holds, err := v.evaluator.Holds(v.atoms[atom].Expr, now, next)
		if fault, _ := asFault(err); fault != nil {
			return nil, &explore.PredicateError{At: step, Err: err}
		} else if err != nil {
			return nil, err
		}
		if holds {
			answers.Add(i)
		}
	}
	return answers, nil
}

// concretise fills a witness with a run of the spec that has the lasso's views.
func (v *viewGraph) concretise(l *liveness.Lasso[explore.ID], w *witness) error {
	now := v.State(l.States[0])
	w.states = []eval.State{now}
	for _, node := range l.States[1:] {
		var err error
		if now, err = v.successorIn(now, node); err != nil {
			return err
		}
		w.states = append(w.states, now)
	}
	if l.Rests {
		return nil
	}
	back, err := v.successorIn(now, l.States[l.Loop])
	if err == nil && !sameState(back, w.states[l.Loop]) {
		w.lasso.back = back
	}
	return err
}
