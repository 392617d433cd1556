package check

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"induce/tla/core"
)

const (
	// diagnosisTime is how long check may take to tell whether the failing conjuncts are true.
	diagnosisTime = 2 * time.Second
	// afterViolation is all that is left of it once one is false, since that has to be mended first.
	afterViolation = 100 * time.Millisecond
)

// diagnose adds to each counterexample to induction whether its conjunct is really violated.
func (p *proof) diagnose() {
	m := *p.model
	m.Checks, m.CheckDeadlock, m.Symmetry, m.View, m.Alias = nil, false, nil, nil, nil
	var failures [][]*refutation
	for i, c := range p.conjuncts {
		var own []*refutation
		for _, t := range p.cells[i] {
			if t.failure != nil {
				own = append(own, t.failure)
			}
		}
		if slices.ContainsFunc(own, func(f *refutation) bool { return f.real }) {
			p.remark(own, c.name+" is really violated, in a run from an initial state")
		} else if own != nil {
			failures = append(failures, own)
			m.Checks = append(m.Checks, core.Check{Formula: core.Formula{Name: c.name, Pos: c.expr.Pos, Expr: c.expr}, FromInvariant: true})
		}
	}
	if failures == nil {
		return
	}
	p.setActivity(func() string { return "checking whether the failing conjuncts are true" })
	a := p.glance(&m)
	for i, c := range m.Checks {
		switch f := a.findings[goal(i)]; {
		case f.verdict == Violated && f.fault == nil:
			p.remark(failures[i], fmt.Sprintf("%s is really violated, at step %d of a run from an initial state", c.Name, len(f.trace.Steps)-1))
			f.trace.Notes = append(f.trace.Notes, c.Name+" is false in the last state")
			p.update(func(r *Result) {
				if r.Run == nil || len(f.trace.Steps) < len(r.Run.Steps) {
					r.Run = f.trace
				}
			})
		case f.verdict != Proved || a.findings[evaluationGoal].failed():
			p.remark(failures[i], "a short check could not tell whether "+c.Name+" is really violated")
		case len(m.Constraints)+len(m.ActionConstraints) > 0:
			p.remark(failures[i], c.Name+" holds within the configuration's constraints, but is not inductive")
		default:
			p.remark(failures[i], c.Name+" holds in every reachable state, but is not inductive: add a conjunct that rules out the first state")
		}
	}
}

// remark adds to the traces, which the result shares.
func (p *proof) remark(failures []*refutation, text string) {
	p.update(func(*Result) {
		for _, f := range failures {
			f.trace.Notes = append(f.trace.Notes, text)
		}
	})
}

// glance gives check a moment on a model, in a session whose notes and errors are not reported.
func (p *proof) glance(m *core.Model) *agenda {
	ctx, cancel := context.WithTimeout(p.ctx, diagnosisTime)
	defer cancel()
	quiet := &session{options: p.options, start: p.start, ctx: ctx, grace: p.grace, spec: p.spec, model: m, program: p.program}
	a := quiet.newAgenda(m, p.program)
	hurry := sync.OnceFunc(func() { time.AfterFunc(afterViolation, cancel) })
	a.all, a.changed = true, func() {
		if a.failures > 0 {
			hurry()
		}
	}
	_ = a.settle() // what was not decided is said to be so
	return a
}
