package check

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"induce/temporal"
	"induce/tla/core"
	"induce/tla/eval"
	"induce/tla/value"
)

// liveTask is a task whose checks are all temporal, as the engines for liveness share it.
type liveTask struct {
	*task
	logic *temporal.Logic
	// properties has one for each check, or nil where the check is not supported.
	properties []*temporal.Property
	// nothingIsFair is nil when there is no fairness, so that every initial state has a behaviour.
	nothingIsFair *temporal.Property

	report func(outcome)
	mu     sync.Mutex
	// undecided holds the goals that have no final outcome.
	undecided []goal
	failed    bool
}

// decideLiveness decides a task whose checks are all temporal.
func decideLiveness(ctx context.Context, t *task, report func(outcome)) error {
	l := &liveTask{task: t, report: report, properties: make([]*temporal.Property, len(t.model.Checks))}
	if err := l.translate(t.program.NewEvaluator(ctx)); err != nil || len(l.undecided) == 0 {
		return err
	}
	if t.model.Symmetry != nil {
		asymmetric := *t.model
		asymmetric.Symmetry = nil
		l.task = new(*t)
		l.model = &asymmetric
		t.note("the SYMMETRY was not used for temporal properties, for which it is unsound")
	}
	return l.searchEvaluator(ctx)
}

func newLogic(evaluator *eval.Evaluator, m *core.Model) (*temporal.Logic, error) {
	return temporal.New(m.Fairness, func(x *core.Expr) (value.Value, error) { return evaluator.Value(x, nil, nil) })
}

// translate reports the checks that are not supported, and leaves the others undecided.
func (l *liveTask) translate(evaluator *eval.Evaluator) error {
	var inFairness error
	if l.logic, inFairness = newLogic(evaluator, l.model); inFairness == nil && len(l.logic.Conditions) > 0 {
		l.nothingIsFair, inFairness = l.logic.NothingIsFair()
	}
	for i, c := range l.model.Checks {
		err := inFairness
		if err == nil {
			l.properties[i], err = l.logic.Property(c.Expr)
		}
		if _, unsupported := errors.AsType[*temporal.UnsupportedError](err); unsupported {
			l.report(outcome{goal: goal(i), verdict: Unknown, reason: err.Error()})
			continue
		}
		if err != nil {
			return err
		}
		l.undecided = append(l.undecided, goal(i))
	}
	return nil
}

// open lists the goals that are still worth working on.
func (l *liveTask) open() []goal {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.failed {
		return nil
	}
	return slices.Clone(l.undecided)
}

func (l *liveTask) isOpen(g goal) bool { return slices.Contains(l.open(), g) }

// decide passes an outcome on, unless its goal already has a final one.
func (l *liveTask) decide(o outcome) {
	l.mu.Lock()
	defer l.mu.Unlock()
	at := slices.Index(l.undecided, o.goal)
	if l.failed || at < 0 && o.goal != evaluationGoal {
		return
	}
	if o.verdict != Unknown && at >= 0 {
		l.undecided = slices.Delete(l.undecided, at, at+1)
	}
	l.failed = o.verdict == Violated && (!l.options.All || o.witness.lasso == nil)
	l.report(o)
}

func (l *liveTask) noteNothingIsFair() {
	l.note("no behaviour satisfies the fairness, so every temporal property holds vacuously")
}

// confirmLasso checks that a lasso, whose steps are known to be the spec's, is fair and breaks c.
func confirmLasso(evaluator *eval.Evaluator, m *core.Model, c core.Check, w *witness) ([]FairnessNote, error) {
	logic, err := newLogic(evaluator, m)
	if err != nil {
		return nil, err
	}
	property, err := logic.Property(c.Expr)
	if err != nil {
		return nil, err
	}
	back := w.lasso.back
	if back == nil {
		back = w.states[w.lasso.start]
	}
	run := append(slices.Clip(w.states), back)
	stutters := w.lasso.start == len(w.states)-1 && w.lasso.back == nil
	accounts, err := logic.Confirm(property, temporal.Lasso{Len: len(w.states), Loop: w.lasso.start,
		Holds: func(atom temporal.Atom, at int) (bool, error) {
			switch {
			case !atom.Step:
				return evaluator.Holds(atom.Expr, run[at], nil)
			case stutters && at == w.lasso.start:
				return false, nil
			}
			return evaluator.Holds(atom.Expr, run[at], run[at+1])
		}})
	var notes []FairnessNote
	for _, account := range accounts {
		notes = append(notes, FairnessNote{Condition: account.Condition.Name, How: describeAccount(account, stutters)})
	}
	return notes, err
}

func describeAccount(a temporal.Account, stutters bool) string {
	switch {
	case a.How == temporal.Satisfied:
		return "satisfied"
	case a.How == temporal.Taken:
		return fmt.Sprintf("taken from state %d", a.Position+1)
	case a.How == temporal.Disabled || stutters:
		return fmt.Sprintf("disabled in state %d", a.Position+1)
	}
	return "disabled all through the loop"
}
