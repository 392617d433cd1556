package check_test

import (
	"slices"
	"strings"
	"testing"

	"induce/check"
)

func runLiveness(t *testing.T, engine check.Engine, config string) *check.Result {
	return check.Run(t.Context(), check.Options{Spec: "testdata/liveness/Gate.tla", Config: "Gate.cfg", Engine: engine, NoDeadlock: true,
		Files: map[string]string{"Gate.cfg": config}})
}

func TestTemporalVerdicts(t *testing.T) {
	const holds, fails, unknown = check.Proved, check.Violated, check.Unknown
	for _, c := range []struct {
		spec, property, more string
		want                 check.Verdict
		says                 string
		// partial is set when some predicate has no value in some state, which the encoding refuses.
		partial bool
	}{
		{spec: "Unfair", property: "Finishes", want: fails},
		{spec: "Weak", property: "Finishes", want: fails},
		{spec: "Strong", property: "Finishes", want: holds},
		{spec: "Strong", property: "Weak", want: holds},
		{spec: "Weak", property: "Strong", want: fails},
		{spec: "Weak", property: "KeepsFlipping", want: holds},
		{spec: "Strong", property: "CountsThrough", want: holds},
		{spec: "Strong", property: "InOrder", want: holds},
		{spec: "Strong", property: "OutOfOrder", want: fails},
		{spec: "Strong", property: "ByOperator", want: holds},
		{spec: "Strong", property: "Guarded", want: holds, partial: true},
		{spec: "Strong", property: "AnsweredByStep", want: holds},
		{spec: "Assumed", property: "Finishes", want: holds},
		{spec: "Impossible", property: "OutOfOrder", want: holds, says: "no behaviour satisfies the fairness"},
		{spec: "Strong", property: "OutOfOrder", more: "CONSTRAINT Early", want: holds, says: "no behaviour satisfies the fairness"},
		{spec: "Weak", property: "Finishes", more: "CONSTRAINT Early", want: fails},
		{spec: "Strong", property: "OverState", want: unknown, says: "constant set"},
		{spec: "Strong", property: "Undefined", want: check.Errored, says: "zero", partial: true},
	} {
		for _, engine := range []check.Engine{check.Auto, check.Symbolic, check.Explore} {
			if c.partial && engine == check.Symbolic {
				continue
			}
			r := runLiveness(t, engine, "SPECIFICATION "+c.spec+"\nPROPERTY "+c.property+"\n"+c.more)
			said := strings.Join(r.Notes, "\n")
			if err := r.Err(); err != nil {
				said += err.Error()
			}
			if r.Verdict != c.want || !strings.Contains(said, c.says) || c.says == "" && strings.Contains(said, "vacuous") {
				t.Errorf("%+v on %s: got %s, %q", c, engine, r.Verdict, said)
			}
		}
	}
}

func TestLoopAccountsForFairness(t *testing.T) {
	for _, engine := range []check.Engine{check.BMC, check.Explore} {
		trace := runLiveness(t, engine, "SPECIFICATION Weak\nPROPERTY Finishes").Properties[0].Trace
		want := []check.FairnessNote{{Condition: "WF_vars(Flip)", How: "taken from state 2"}, {Condition: "WF_vars(Pass(0))", How: "disabled in state 1"},
			{Condition: "WF_vars(Pass(1))", How: "disabled all through the loop"}, {Condition: "WF_vars(Pass(2))", How: "disabled all through the loop"}}
		if trace == nil || len(trace.Steps) != 2 || trace.Loop.Start != 0 || trace.Loop.Stutters || !slices.Equal(trace.Loop.Fairness, want) {
			t.Errorf("%s: got %+v", engine, trace)
		}
	}
}

func TestEndlessModels(t *testing.T) {
	run := func(config string) *check.Result {
		return check.Run(t.Context(), check.Options{Spec: "testdata/liveness/Clock.tla", Config: "Clock.cfg", Engine: check.Explore,
			NoDeadlock: true, Files: map[string]string{"Clock.cfg": config}})
	}
	if r := run("SPECIFICATION Lazy\nPROPERTY Ticks"); r.Verdict != check.Violated {
		t.Errorf("an unfinished graph has a lasso, but got %s", r.Verdict)
	}
	if r := run("SPECIFICATION Spec\nPROPERTY Ticks\nVIEW Parity"); r.Verdict != check.Proved {
		t.Errorf("a step is read between real states, not between views, but got %v", r.Err())
	}
	r := run("SPECIFICATION Spec\nPROPERTY Settles\nVIEW Parity")
	if r.Verdict != check.Violated || !strings.Contains(strings.Join(r.Properties[0].Trace.Notes, ""), "same VIEW") {
		t.Errorf("a loop may close modulo the view, but got %+v", r)
	}
}
