package check

import (
	"context"
	"strings"
	"testing"
	"time"

	"induce/tla/eval"
	"induce/tla/value"
)

// withEngine checks Ladder's Below3, ByOne and deadlock with a decider in place of the engines.
func withEngine(ctx context.Context, decide decider) *Result {
	o := Options{Spec: "testdata/Ladder.tla", Init: "Init", Next: "Next", Invariants: []string{"Below3"}, Properties: []string{"ByOne"}}
	return runSession(ctx, "check", o, func(s *session) error { return s.agendaWithRows(s.model).pursue(decide, goalsOf(s.model)) })
}

func violation(g goal, xs ...value.Int) outcome {
	w := &witness{shortest: true}
	for _, x := range xs {
		w.states = append(w.states, eval.State{x})
	}
	return outcome{goal: g, verdict: Violated, engine: "planted", witness: w}
}

func TestAFalseCounterexampleIsNoVerdict(t *testing.T) {
	for complaint, outcomes := range map[string][]outcome{
		"state 1: it is no initial state": {violation(0, 1, 3)},
		"state 2: no action leads to it":  {violation(0, 0, 3)},
		"state 3: no action leads to it":  {violation(0, 0, 2, 2, 3)},
		"Below3 holds":                    {violation(0, 0, 2)},
		"ByOne holds":                     {violation(1, 0, 1)},
		"has a successor":                 {violation(deadlockGoal, 0, 2)},
		"evaluation does not fail":        {violation(evaluationGoal, 0, 2)},
		"it has no state":                 {violation(0)},
		"without a trace":                 {{verdict: Violated}},
		"proved what engine planted":      {{verdict: Proved}, violation(0, 0, 2, 3)},
	} {
		r := withEngine(t.Context(), func(_ context.Context, _ *task, report func(outcome)) error {
			for _, o := range outcomes {
				report(o)
			}
			return nil
		})
		if r.Verdict != Errored || r.ExitStatus != ExitOther || !strings.Contains(r.Error.Cause, complaint) || !strings.Contains(r.Error.Cause, "Ladder.tla") {
			t.Errorf("want an internal error with %q, got %s: %v", complaint, r.Verdict, r.Err())
		}
	}
}

func TestAPanicIsAnInternalError(t *testing.T) {
	r := withEngine(t.Context(), func(context.Context, *task, func(outcome)) error { panic("planted") })
	if r.ExitStatus != ExitOther || !strings.Contains(r.Error.Cause, "internal error: planted") {
		t.Errorf("got %s: %v", r.Verdict, r.Err())
	}
}

func TestAStuckEngineIsLeftBehind(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	r := withEngine(ctx, func(_ context.Context, _ *task, report func(outcome)) error {
		report(outcome{goal: 0, verdict: Proved})
		interrupt()
		time.Sleep(time.Hour)
		return nil
	})
	if r.ExitStatus != ExitUnknown || r.Properties[0].Verdict != Proved || r.Properties[1].Reason != "interrupted" {
		t.Errorf("got %+v", r)
	}
}

func TestATraceFoundAtTheDeadlineIsStillShown(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	r := withEngine(ctx, func(ctx context.Context, _ *task, report func(outcome)) error {
		interrupt()
		o := violation(0, 0, 1, 2, 3)
		o.witness.shortest = false
		report(o)
		return ctx.Err()
	})
	if r.ExitStatus != ExitInvariant || r.MainTrace().Shortest || len(r.MainTrace().Notes) != 1 {
		t.Errorf("got %+v", r)
	}
}

// A proof of every property is not enough while an evaluation error may be reachable.
func TestAnOpenEvaluationKeepsTheVerdictUnknown(t *testing.T) {
	r := withEngine(t.Context(), func(_ context.Context, _ *task, report func(outcome)) error {
		for _, g := range []goal{0, 1, deadlockGoal} {
			report(outcome{goal: g, verdict: Proved})
		}
		return nil
	})
	if last := r.Properties[len(r.Properties)-1]; r.ExitStatus != ExitUnknown || last.Kind != EvaluationRow {
		t.Errorf("got %+v", r)
	}
}
