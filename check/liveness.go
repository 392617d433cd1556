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

	// symmetric is set when the cfg has a SYMMETRY, which model leaves out.
	symmetric bool

	report func(outcome)
	// done, unless nil, is called when no goal is open any more.
	done func()
	mu   sync.Mutex
	// undecided holds the goals that have no final outcome.
	undecided []goal
	failed    bool
	// fairSeen is set once a lasso has shown that some behaviour is fair.
	fairSeen bool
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
		l.model, l.symmetric = &asymmetric, true
		t.note("the SYMMETRY was not used for temporal properties, for which it is unsound")
	}
	impure := isImpure(t.model, t.program) || slices.ContainsFunc(t.model.Fairness, t.program.Impure)
	switch engine := t.options.Engine; {
	case engine == Explore || engine == Auto && (impure || l.keptResult() != nil):
		search := l.onEvaluator()
		l.setActivity(search.describe)
		return searchEvaluator(ctx, search)
	case impure:
		return errImpure
	}
	return l.compete(ctx)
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

// eachOpen yields the goals that are open when their turn comes.
func (l *liveTask) eachOpen(yield func(goal) bool) {
	for _, g := range l.open() {
		if slices.Contains(l.open(), g) && !yield(g) {
			return
		}
	}
}

// goalsOf lists the ways to violate any of some checks.
func (l *liveTask) goalsOf(checks []goal) (goals []*temporal.Goal) {
	for _, g := range checks {
		goals = append(goals, l.properties[g].Goals...)
	}
	return goals
}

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
	l.fairSeen = l.fairSeen || o.verdict == Violated
	l.report(o)
	if l.done != nil && (l.failed || len(l.undecided) == 0) {
		l.done()
	}
}

// uphold decides that a goal holds. Before the last proof, it asks whether no behaviour is fair.
func (l *liveTask) uphold(o outcome, vacuous func() (bool, error)) {
	l.mu.Lock()
	others := slices.ContainsFunc(l.undecided, func(g goal) bool { return g != o.goal })
	ask := o.verdict == Proved && len(l.undecided) > 0 && !others && l.nothingIsFair != nil && !l.fairSeen && !l.failed
	l.mu.Unlock()
	if ask {
		switch is, err := vacuous(); {
		case len(l.open()) == 0:
		case err != nil:
			l.note("it was not settled whether any behaviour satisfies the fairness; if none does, the temporal properties hold vacuously")
		case is:
			l.note("no behaviour satisfies the fairness, so every temporal property holds vacuously")
		}
	}
	l.decide(o)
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
	accounts, err := logic.Confirm(property, w.behaviour(evaluator))
	var notes []FairnessNote
	for _, account := range accounts {
		notes = append(notes, FairnessNote{Condition: account.Condition.Name, How: describeAccount(account, w.stutters())})
	}
	return notes, err
}

func (w *witness) stutters() bool { return w.lasso.start == len(w.states)-1 && w.lasso.back == nil }

// behaviour lets formulas be read on a witness that is a lasso.
func (w *witness) behaviour(evaluator *eval.Evaluator) temporal.Lasso {
	back := w.lasso.back
	if back == nil {
		back = w.states[w.lasso.start]
	}
	run := append(slices.Clip(w.states), back)
	return temporal.Lasso{Len: len(w.states), Loop: w.lasso.start, Holds: func(atom temporal.Atom, at int) (bool, error) {
		switch {
		case !atom.Step:
			return evaluator.Holds(atom.Expr, run[at], nil)
		case w.stutters() && at == w.lasso.start:
			return false, nil
		}
		return evaluator.Holds(atom.Expr, run[at], run[at+1])
	}}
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
