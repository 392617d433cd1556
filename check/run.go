// Package check decides the properties of a TLA+ spec. It runs the engines, confirms their
// counterexamples on the concrete evaluator, and returns one Result.
//
// To check a spec in a Go test:
//
//	result := check.Run(t.Context(), check.Options{Spec: "testdata/Queue.tla"})
//	if err := result.Err(); err != nil {
//		t.Fatal(err)
//	}
//
// Package report renders a Result. The functions of this package may run at the same time.
package check

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"induce/tla/core"
	"induce/tla/eval"
	"induce/tla/source"
)

// Run checks a spec. Faults in the input are part of the Result, which is never nil. When ctx ends,
// Run returns within a second with what is known.
func Run(ctx context.Context, o Options) *Result {
	return runSession(ctx, "check", o, (*session).check)
}

func (s *session) check() error {
	m := s.model
	if held, err := s.checkFormulas(AssumptionRow, m.Assumptions); err != nil || !held {
		return err
	}
	if m.Init == nil {
		s.noteNoBehaviour()
		return nil
	}
	certifier, err := s.newCertifier()
	if err != nil {
		return err
	}
	s.noteConstraints(m)
	a := s.agendaWithRows(m)
	a.all = s.options.All
	if err := a.settle(); err != nil {
		return err
	}
	if certifier != nil {
		if err := certifier.certify(a); err != nil {
			return err
		}
	}
	if len(m.Postconditions) > 0 && a.failures == 0 {
		if a.findings[evaluationGoal].verdict == Proved {
			if _, err := s.checkFormulas(PostconditionRow, m.Postconditions); err != nil {
				return err
			}
		} else {
			s.note("the POSTCONDITION was not evaluated, because the search did not finish")
		}
	}
	if len(m.Possible) > 0 && a.failures == 0 {
		if err := s.checkPossible(); err != nil {
			return err
		}
	}
	if evaluation := a.findings[evaluationGoal]; evaluation.verdict == Proved && a.failures == 0 {
		s.noteVacuity()
	}
	if s.options.Coverage && !a.findings[evaluationGoal].failed() {
		return s.cover()
	}
	return nil
}

// requireBehaviour is for the commands that make no sense without Init and Next, or with a false
// assumption.
func (s *session) requireBehaviour() error {
	if s.model.Init == nil {
		return &source.Error{Kind: source.InConfig, Cause: "there is no behaviour: give the cfg a SPECIFICATION, or use --init and --next"}
	}
	held, err := s.checkFormulas(AssumptionRow, s.model.Assumptions)
	if err == nil && !held {
		return errReported
	}
	return err
}

func (s *session) noteNoBehaviour() {
	if len(s.model.Assumptions) == 0 {
		s.note("nothing was checked: there is no ASSUME, and the configuration names no behaviour")
	} else if len(s.model.Variables) > 0 {
		s.note("only the assumptions were checked: the configuration names no behaviour")
	}
}

// noteConstraints says which behaviours the verdicts leave out.
func (s *session) noteConstraints(m *core.Model) {
	var names []string
	for _, f := range slices.Concat(m.Constraints, m.ActionConstraints) {
		names = append(names, f.Name)
	}
	if len(names) > 0 {
		s.note("only behaviours within the constraint " + strings.Join(names, ", ") + " were checked")
	}
}

func (s *session) noteVacuity() {
	found := false
	err := s.program.NewEvaluator(s.ctx).Initial(func(eval.State) bool {
		found = true
		return false
	})
	if err == nil && !found {
		s.note("no state satisfies the initial predicate, so every property holds vacuously")
	}
}

// checkFormulas evaluates assumptions or postconditions, and adds their rows.
func (s *session) checkFormulas(kind RowKind, formulas []core.Formula) (held bool, err error) {
	evaluator := s.program.NewEvaluator(s.ctx)
	held = true
	for _, f := range formulas {
		row := Row{Name: cmp.Or(f.Name, "ASSUME"), Kind: kind, Verdict: Proved, Engine: "eval", Location: Locate(f.Pos)}
		holds, err := evaluator.Holds(f.Expr, nil, nil)
		fault, err := asFault(err)
		if err != nil {
			return false, err
		}
		row.Seconds = s.seconds()
		s.update(func(r *Result) {
			switch {
			case fault != nil:
				row.Verdict, row.Reason = r.Fail(fault).Verdict, fault.Cause
			case !holds:
				row.Verdict, row.Reason = Violated, fmt.Sprintf("false at %s: %s", f.Pos, strings.TrimSpace(f.Pos.LineText()))
				r.Verdict, r.ExitStatus = Violated, ExitAssumption
			case kind == AssumptionRow && s.model.Init != nil:
				return // beside the properties, a row for each true assumption is only noise
			}
			r.Properties = append(r.Properties, row)
		})
		if held = held && holds; fault != nil || !holds && !s.options.All {
			return false, nil
		}
	}
	return held, nil
}
