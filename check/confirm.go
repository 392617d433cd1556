package check

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"induce/tla/core"
	"induce/tla/eval"
	"induce/tla/source"
)

// confirm replays an outcome's witness on the concrete evaluator. A witness that does not replay
// is an internal error.
func (s *session) confirm(t *task, o outcome) (finding, error) {
	f := finding{outcome: o}
	if o.verdict != Violated {
		return f, nil
	}
	if o.witness == nil {
		return f, s.internalError("engine "+o.engine+" reports a violation without a trace", "")
	}
	err := s.newReplayer(t.model, t.program).confirm(&f)
	switch {
	case err == nil:
	case s.grace.Err() != nil:
		return finding{outcome: outcome{goal: o.goal, verdict: Unknown, engine: o.engine,
			reason: "a counterexample was found, but there was no time to replay it"}}, nil
	default:
		return f, s.unreplayed(fmt.Errorf("a counterexample from engine %s does not replay: %w", o.engine, err), t.model, o.witness.states)
	}
	f.verdict = verdictOf(f.fault)
	if f.trace.Shortest = o.witness.shortest; !f.trace.Shortest && o.witness.lasso == nil {
		f.trace.Notes = append(f.trace.Notes, "this trace may not be the shortest")
	}
	return f, nil
}

// verdictOf is the verdict on a failure with this fault, or with none.
func verdictOf(fault *source.Error) Verdict {
	if fault != nil && fault.Kind != source.FailedAssert {
		return Errored
	}
	return Violated
}

// replayer checks runs against a model.
type replayer struct {
	model     *core.Model
	evaluator *eval.Evaluator
	// impure is set when evaluating twice may give two answers. Such a model is only ever searched
	// on the evaluator, so its traces are concrete already.
	impure bool
	places map[source.Pos]*Location
}

func (s *session) newReplayer(m *core.Model, p *eval.Program) *replayer {
	return &replayer{model: m, evaluator: p.NewEvaluator(s.grace), impure: isImpure(m, p), places: map[source.Pos]*Location{}}
}

func (r *replayer) confirm(f *finding) (err error) {
	w := f.witness
	if w.fault == nil && f.goal == evaluationGoal {
		w.states = r.extendToFault(w.states)
	}
	if f.trace, err = r.follow(w.states); err != nil {
		return err
	}
	switch {
	case w.fault != nil:
		f.fault, err = asFault(w.fault)
	case f.goal == evaluationGoal:
		f.goal, f.fault, err = r.findFault(w.states)
	case len(w.states) == 0:
		err = errors.New("it has no state")
	case w.lasso != nil:
		err = r.closeLoop(f)
	case r.impure:
	case f.goal == deadlockGoal:
		err = r.confirmDeadlock(w.states)
	default:
		err = r.confirmFalse(r.model.Checks[f.goal], w.states)
	}
	return err
}

// follow checks that states are a run, and describes it. As in TLC, the last step may leave the
// constraints.
func (r *replayer) follow(states []eval.State) (*Trace, error) {
	trace := &Trace{Steps: []Step{}}
	for i, state := range states {
		label, err := r.stepInto(states[:i+1])
		if err == nil && i < len(states)-1 {
			err = r.requireInside(states[:i+1])
		}
		if err != nil && !r.impure {
			return nil, fmt.Errorf("state %d: %w", i+1, err)
		}
		if err != nil {
			label = eval.Label{Name: "Next"}
			trace.Notes = []string{"some steps depend on registers or random choices, so their actions are not named"}
		}
		r.appendStep(trace, label, state)
	}
	r.decorate(trace, states)
	return trace, nil
}

// stepInto names the action that leads to the last state.
func (r *replayer) stepInto(states []eval.State) (eval.Label, error) {
	now, next := lastStep(states)
	r.evaluator.SetLevel(len(states) - 1)
	if now == nil {
		ok, err := r.evaluator.IsInitial(next)
		return initialLabel(r.model), orElse(ok, err, "it is no initial state")
	}
	label, ok, err := r.evaluator.Explain(now, next)
	return label, orElse(ok, err, "no action leads to it")
}

// lastStep gives a nil now for a run of one state.
func lastStep(states []eval.State) (now, next eval.State) {
	if n := len(states); n > 1 {
		now = states[n-2]
	}
	return now, states[len(states)-1]
}

func orElse(ok bool, err error, complaint string) error {
	if err == nil && !ok {
		return errors.New(complaint)
	}
	return err
}

// inside says whether the last state, and the step to it, are within the constraints.
func (r *replayer) inside(states []eval.State) (bool, error) {
	now, next := lastStep(states)
	r.evaluator.SetLevel(len(states))
	for _, c := range r.model.Constraints {
		if ok, err := r.evaluator.Holds(c.Expr, next, nil); err != nil || !ok {
			return false, err
		}
	}
	for _, c := range r.model.ActionConstraints {
		if now == nil {
			break
		}
		if ok, err := r.evaluator.Holds(c.Expr, now, next); err != nil || !ok {
			return false, err
		}
	}
	return true, nil
}

func (r *replayer) requireInside(states []eval.State) error {
	ok, err := r.inside(states)
	return orElse(ok, err, "it is outside the constraints")
}

// holdsAtEnd evaluates a check at the end of a run. It is true where the check does not apply.
func (r *replayer) holdsAtEnd(c core.Check, states []eval.State) (bool, error) {
	now, next := lastStep(states)
	switch {
	case c.Kind == core.InEveryState, c.Kind == core.InInitialStates && now == nil:
		return r.evaluator.Holds(c.Expr, next, nil)
	case c.Kind == core.OnEveryStep && now != nil:
		return r.evaluator.Holds(c.Expr, now, next)
	}
	return true, nil
}

func (r *replayer) confirmFalse(c core.Check, states []eval.State) error {
	holds, err := r.holdsAtEnd(c, states)
	return orElse(!holds, err, c.Name+" holds at its end")
}

func (r *replayer) confirmDeadlock(states []eval.State) error {
	if err := r.requireInside(states); err != nil {
		return err
	}
	stuck := true
	err := r.evaluator.Successors(states[len(states)-1], func(eval.State) bool {
		stuck = false
		return false
	})
	return orElse(stuck, err, "its last state has a successor")
}

// findFault meets the error that an engine predicts at the end of a run. It returns the check
// that the error is in, if any.
func (r *replayer) findFault(states []eval.State) (goal, *source.Error, error) {
	g, err := evaluationGoal, error(nil)
	if len(states) > 0 {
		g, err = r.faultAtEnd(states)
	}
	if err == nil {
		_, err = r.faultInAttempt(states)
	}
	if err == nil {
		return g, nil, errors.New("evaluation does not fail at its end")
	}
	fault, err := asFault(err)
	return g, fault, err
}

func (r *replayer) faultAtEnd(states []eval.State) (goal, error) {
	if _, err := r.inside(states); err != nil {
		return evaluationGoal, err
	}
	for i, c := range r.model.Checks {
		if _, err := r.holdsAtEnd(c, states); err != nil {
			return goal(i), err
		}
	}
	return evaluationGoal, nil
}

// extendToFault adds the state on which a constraint fails, where an engine has stopped a step short of it.
func (r *replayer) extendToFault(states []eval.State) []eval.State {
	if len(states) > 0 {
		if _, err := r.faultAtEnd(states); err != nil {
			return states
		}
	}
	run, _ := r.faultInAttempt(states)
	return run
}

// faultInAttempt tries every way to extend a run, which may be empty. It gives the run that shows the
// fault: the same one, unless only a constraint fails.
func (r *replayer) faultInAttempt(states []eval.State) ([]eval.State, error) {
	var inner, err error
	longer := append(slices.Clone(states), nil)
	try := func(next eval.State) bool {
		if inner == nil {
			longer[len(states)] = slices.Clone(next)
			_, inner = r.inside(longer)
		}
		return true
	}
	if len(states) == 0 {
		err = r.evaluator.Initial(try)
	} else if ok, failed := r.inside(states); failed != nil || !ok {
		err = failed
	} else {
		err = r.evaluator.Successors(states[len(states)-1], try)
	}
	if err == nil && inner != nil {
		return longer, inner
	}
	return states, err
}

// closeLoop checks a lasso's last step, then the formula and the fairness on the whole behaviour.
func (r *replayer) closeLoop(f *finding) error {
	states, l := f.witness.states, f.witness.lasso
	if l.start < 0 || l.start >= len(states) {
		return errors.New("its loop starts nowhere")
	}
	if err := r.requireInside(states); err != nil {
		return err
	}
	loop := &Loop{Start: l.start, Stutters: l.start == len(states)-1 && l.back == nil}
	if !loop.Stutters {
		back := states[l.start]
		if l.back != nil {
			back = l.back
			f.trace.Notes = append(f.trace.Notes, "the loop returns to a state with the same VIEW, not to the same state")
		}
		closing := []eval.State{states[len(states)-1], back}
		label, err := r.stepInto(closing)
		if err == nil {
			err = r.requireInside(closing)
		}
		if err != nil && !r.impure {
			return fmt.Errorf("the step that closes the loop: %w", err)
		}
		steps := f.trace.Steps
		var closed Trace
		r.appendStep(&closed, label, back)
		step := closed.Steps[0]
		if l.back == nil {
			step.Alias = steps[l.start].Alias
		}
		loop.Action, loop.Arguments, loop.Location = step.Action, step.Arguments, step.Location
		loop.Changes = changesBetween(steps[len(steps)-1].Shown(), step.Shown())
	}
	f.trace.Loop = loop
	var err error
	loop.Fairness, err = confirmLasso(r.evaluator, r.model, r.model.Checks[f.goal], f.witness)
	return err
}

// unreplayed is the error for a run that an engine gave and the evaluator does not confirm.
func (s *session) unreplayed(err error, m *core.Model, states []eval.State) error {
	if s.grace.Err() != nil {
		return s.grace.Err()
	}
	return s.internalError(err.Error(), describeRun(m, states))
}

// describeRun lists states for a bug report.
func describeRun(m *core.Model, states []eval.State) string {
	var out strings.Builder
	for i, state := range states {
		fmt.Fprintf(&out, "state %d:", i+1)
		for j, v := range state[:min(len(state), len(m.Variables))] {
			fmt.Fprintf(&out, " /\\ %s = %v", m.Variables[j].Name, v)
		}
		out.WriteString("\n")
	}
	return out.String()
}
