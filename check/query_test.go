package check_test

import (
	"strings"
	"testing"
	"time"

	"induce/check"
)

func TestQueries(t *testing.T) {
	for _, c := range []struct {
		kind               check.QuestionKind
		expr, where, value string
		trace              int
	}{
		{check.Reach, "x = 3 /\\ y = 2", "", "true", 6},
		{check.Reach, "y = 3", "", "false", 0},
		{check.Reach, "x = 100", "", "false", 0}, // beyond the constraint
		{check.Reach, "x = 1", "y = 2", "true", 4},
		{check.Max, "x", "", "99", 100},
		{check.Max, "3 * y - x", "", "6", 3},
		{check.Min, "3 * y - x", "", "-99", 100},
		{check.Min, "x + y", "y = 2", "2", 3},
		{check.Max, "7", "", "7", 1},
		{check.Max, "x", "y = 3", "", 0},
		{check.Count, "TRUE", "", "300", 0},
		{check.Count, "x < 10", "y = 0", "10", 0},
		{check.AlwaysReach, "InPit", "", "true", 0},
		{check.AlwaysReach, "x = 0", "", "false", 4},
	} {
		for _, engine := range []check.Engine{check.Auto, check.Symbolic, check.Explore} {
			t.Run(string(c.kind)+" "+c.expr+"/"+string(engine), func(t *testing.T) {
				t.Parallel()
				r := check.Query(t.Context(), check.Options{Spec: "testdata/Walker.tla", Engine: engine}, check.Question{Kind: c.kind, Expr: c.expr, Where: c.where})
				if err := r.Err(); err != nil {
					t.Fatal(err)
				}
				if a := r.Answers[0]; a.Verdict != check.Proved || string(a.Value) != c.value || a.TraceStates != c.trace {
					t.Errorf("%s %q with %d states, want %q with %d", a.Verdict, a.Value, a.TraceStates, c.value, c.trace)
				}
			})
		}
	}
}

func TestCountingMoreStatesThanCanBeListed(t *testing.T) {
	const spec = `---- MODULE Lamps ----
EXTENDS Naturals
VARIABLE on
Init == on = [i \in 1..70 |-> FALSE]
Next == \E i \in 1..70 : on' = [on EXCEPT ![i] = ~@]
====`
	r := check.Query(t.Context(), check.Options{Spec: "Lamps.tla", Files: map[string]string{"Lamps.tla": spec}, Timeout: time.Minute},
		check.Question{Kind: check.Count, Expr: "on[3]"}, check.Question{Kind: check.AlwaysReach, Expr: "\\A i \\in 1..70 : on[i]"})
	if r.Err() != nil || string(r.Answers[0].Value) != "590295810358705651712" || string(r.Answers[1].Value) != "true" {
		t.Errorf("want 2^69 and true, got %+v", r)
	}
}

func TestQueryWithinDepth(t *testing.T) {
	r := check.Query(t.Context(), check.Options{Spec: "testdata/Walker.tla", Depth: new(4), Engine: check.Explore},
		check.Question{Kind: check.Max, Expr: "x"}, check.Question{Kind: check.Reach, Expr: "x = 5"}, check.Question{Kind: check.AlwaysReach, Expr: "x = 0"})
	var got []string
	for _, a := range r.Answers {
		got = append(got, string(a.Verdict)+" "+string(a.Value))
	}
	if want := "bounded 4, bounded false, unknown "; strings.Join(got, ", ") != want || r.ExitStatus != check.ExitUnknown {
		t.Errorf("%q and exit status %d, want %q", got, r.ExitStatus, want)
	}
}

func TestFaultyQueries(t *testing.T) {
	for question, status := range map[check.Question]int{
		{Kind: check.Reach, Expr: "x' = 1"}:             check.ExitUsage,
		{Kind: "average", Expr: "x"}:                    check.ExitUsage,
		{Kind: check.Max, Expr: "{x}"}:                  check.ExitEvaluation,
		{Kind: check.Count, Expr: "x"}:                  check.ExitEvaluation,
		{Kind: check.Reach, Expr: "1 \\div (2-y) = 99"}: check.ExitEvaluation,
	} {
		if r := check.Query(t.Context(), check.Options{Spec: "testdata/Walker.tla"}, question); r.ExitStatus != status {
			t.Errorf("%v: exit status %d, want %d: %v", question, r.ExitStatus, status, r.Err())
		}
	}
}
