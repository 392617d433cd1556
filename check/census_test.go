package check

import (
	"context"
	"fmt"
	"testing"
)

// In a race only one method answers, so each is asked here on its own.
func TestCensusMethodsAgree(t *testing.T) {
	for question, want := range map[Question]string{
		{Kind: Count, Expr: "x + y < 5", Where: "y > 0"}: "7 0",
		{Kind: Count, Expr: "x >= 99"}:                   "3 0",
		{Kind: AlwaysReach, Expr: "InPit"}:               "true 0",
		{Kind: AlwaysReach, Expr: "x = 50"}:              "false 4",
		{Kind: AlwaysReach, Expr: "x = 100"}:             "false 1",
	} {
		r := runSession(t.Context(), "query", Options{Spec: "testdata/Walker.tla"}, func(s *session) error {
			in, err := s.resolveQuestion(question)
			if err != nil {
				return err
			}
			q, err := s.newQuerier()
			if err != nil {
				return err
			}
			for _, ask := range []func(context.Context, inquiry) (Answer, error){q.askGraph, q.askCircuit, q.askDiagrams} {
				a, err := ask(s.ctx, in)
				if a.Trace == nil {
					a.Trace = new(Trace)
				}
				if got := fmt.Sprintf("%s %d", a.Value, len(a.Trace.Steps)); err != nil || got != want {
					t.Errorf("%v on %s: %s, %v; want %s", question, a.Engine, got, err, want)
				}
			}
			return nil
		})
		if r.Err() != nil {
			t.Error(r.Err())
		}
	}
}
