package temporal_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"induce/temporal"
	"induce/tla/core"
	"induce/tla/eval"
	"induce/tla/resolve"
	"induce/tla/value"
)

const module = `---- MODULE M ----
EXTENDS Integers
VARIABLE x
Init == x = 0
Go(i) == x = i /\ x' = i + 1
Next == \E i \in 0..3 : Go(i)
Spec == Init /\ [][Next]_x /\ WF_x(Go(0)) /\ \A i \in 1..2 : SF_x(Go(i) /\ TRUE)
Forever(F) == []F
RECURSIVE Endless(_)
Endless(n) == <>(x = n /\ Endless(n + 1))
====`

// translate returns the module's Logic, and a way to evaluate its atoms.
func translate(t *testing.T, text string) (*temporal.Logic, *temporal.Property, *eval.Evaluator, error) {
	t.Helper()
	spec, err := resolve.Load(resolve.Options{Spec: "M.tla", Overlay: map[string]string{"M.tla": module, "M.cfg": "SPECIFICATION Spec"}})
	if err != nil {
		t.Fatal(err)
	}
	x, err := spec.Expr(text)
	if err != nil {
		t.Fatal(err)
	}
	program, err := eval.Compile(spec.Model, eval.Options{})
	if err != nil {
		t.Fatal(err)
	}
	evaluator := program.NewEvaluator(t.Context())
	logic, err := temporal.New(spec.Model.Fairness, func(x *core.Expr) (value.Value, error) { return evaluator.Value(x, nil, nil) })
	if err != nil {
		t.Fatal(err)
	}
	property, err := logic.Property(x)
	return logic, property, evaluator, err
}

func TestLimitsStayOutOfTheAutomaton(t *testing.T) {
	for text, want := range map[string]struct{ goals, phases, pairs int }{
		`x = 0 ~> x = 1`:                                  {1, 2, 3},
		`\A i \in 1..5 : x = i ~> x = 0`:                  {5, 2, 3},
		`<>[](x = 1)`:                                     {1, 1, 4},
		`WF_x(Next) /\ Forever(WF_x(Go(3)))`:              {2, 1, 4},
		`SF_x(Go(3)) => []<>(x = 1)`:                      {1, 1, 5},
		`\E i \in 1..30 : []<>(x = i)`:                    {1, 1, 33},
		`(\A i \in 1..3 : x = i ~> x # i) => []<>(x = 0)`: {1, 8, 4},
	} {
		_, p, _, err := translate(t, text)
		if err != nil {
			t.Fatal(text, err)
		}
		if first := p.Goals[0]; len(p.Goals) != want.goals || len(first.Phases) != want.phases || len(first.Pairs) != want.pairs {
			t.Errorf("%s: %d goals, %d phases, %d pairs; want %v", text, len(p.Goals), len(first.Phases), len(first.Pairs), want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		`\A i \in 0..x : <>(x = i)`:  "constant set",
		`Forever(x' = x)`:            "[][A]_v",
		`Forever(<<Next>>_x)`:        "[][A]_v",
		`Endless(0)`:                 "nested more than",
		`\E i \in 1..24 : [](x # i)`: "transitions",
	} {
		_, _, _, err := translate(t, text)
		if refusal, ok := errors.AsType[*temporal.UnsupportedError](err); !ok || !strings.Contains(refusal.Cause, want) || refusal.Pos.File == nil {
			t.Errorf("%s: got %v, want a refusal with %q", text, err, want)
		}
	}
}

func TestConfirm(t *testing.T) {
	for _, c := range []struct {
		property  string
		run       []int64
		loop      int
		complaint string
		want      []temporal.How
	}{
		{"<>(x = 4)", []int64{0, 1, 2, 3}, 3, "", []temporal.How{temporal.NeverEnabled, temporal.NeverEnabled, temporal.NeverEnabled}},
		{"<>(x = 4)", []int64{0, 1, 2, 3}, 0, "", []temporal.How{temporal.Taken, temporal.Taken, temporal.Taken}},
		{"<>(x = 4)", []int64{0, 3}, 0, "", []temporal.How{temporal.Disabled, temporal.NeverEnabled, temporal.NeverEnabled}},
		{"<>(x = 4)", []int64{0}, 0, "violates WF_x(Go(0))", nil},
		{"<>(x = 4)", []int64{1, 3}, 0, `violates SF_x(Go(1) /\ TRUE)`, nil},
		{"x = 3 ~> x = 0", []int64{0, 3}, 0, "satisfies the property", nil},
		{"x = 3 ~> x = 0", []int64{0, 3}, 1, "", []temporal.How{temporal.NeverEnabled, temporal.NeverEnabled, temporal.NeverEnabled}},
	} {
		logic, p, evaluator, err := translate(t, c.property)
		if err != nil {
			t.Fatal(err)
		}
		run := append(slices.Clone(c.run), c.run[c.loop])
		accounts, err := logic.Confirm(p, temporal.Lasso{Len: len(c.run), Loop: c.loop, Holds: func(atom temporal.Atom, at int) (bool, error) {
			return evaluator.Holds(atom.Expr, eval.State{value.Int(run[at])}, eval.State{value.Int(run[at+1])})
		}})
		if c.complaint != "" {
			if !errors.Is(err, temporal.ErrSpurious) || !strings.Contains(err.Error(), c.complaint) {
				t.Errorf("%v: got %v", c, err)
			}
			continue
		}
		if err != nil || !slices.EqualFunc(accounts, c.want, func(a temporal.Account, how temporal.How) bool { return a.How == how }) {
			t.Errorf("%v: got %v, %v", c, accounts, err)
		}
	}
}
