package check

import (
	"context"
	"errors"

	"induce/tla/core"
	"induce/tla/eval"
)

// decideLiveness decides a task whose checks are all temporal.
func decideLiveness(_ context.Context, t *task, report func(outcome)) error {
	for i := range t.model.Checks {
		report(outcome{goal: goal(i), verdict: Unknown, reason: "temporal properties are not supported"})
	}
	return nil
}

// confirmLasso checks that a lasso, whose steps are known to be the spec's, is fair and breaks c.
func confirmLasso(*eval.Evaluator, *core.Model, core.Check, *witness) ([]FairnessNote, error) {
	return nil, errors.New("temporal properties are not supported")
}
