package resolve

import (
	"induce/tla/core"
)

// part is one conjunct of a temporal formula.
type part struct {
	kind core.CheckKind
	// expr is P for []P, and [A]_v for [][A]_v.
	expr *core.Expr
	// action is A for [][A]_v.
	action *core.Expr
}

// split breaks a formula into conjuncts as TLC does, looking through definitions and LET, and, in a property, \A.
func (r *resolver) split(e *core.Expr, inProperty bool) []part {
	r.enter(e.Pos)
	defer r.leave()
	switch {
	case e.Level <= core.StateLevel:
		return []part{{kind: core.InInitialStates, expr: e}}
	case e.Op == core.And:
		var parts []part
		for _, arg := range e.Args {
			parts = append(parts, r.split(arg, inProperty)...)
		}
		return parts
	case e.Op == core.Call && !e.Def.Recursive:
		return r.split(core.Inline(e), inProperty)
	case e.Op == core.Let || e.Op == core.Forall && inProperty && hasConstantBounds(e):
		parts := r.split(e.Args[0], inProperty)
		for i, p := range parts {
			parts[i].expr, parts[i].action = wrap(e, p.expr), wrap(e, p.action)
		}
		return parts
	case e.Op == core.Always && e.Args[0].Level <= core.StateLevel:
		return []part{{kind: core.InEveryState, expr: e.Args[0]}}
	case e.Op == core.Always:
		step := e.Args[0]
		for step.Op == core.Call && !step.Def.Recursive {
			step = core.Inline(step)
		}
		if step.Op == core.Square {
			return []part{{kind: core.OnEveryStep, expr: step, action: step.Args[0]}}
		}
	}
	return []part{{kind: core.OnEveryBehaviour, expr: e}}
}

func hasConstantBounds(e *core.Expr) bool {
	for _, b := range e.Bounds {
		if b.Set == nil || b.Set.Level > core.ConstantLevel {
			return false
		}
	}
	return true
}

// wrap puts a body into a copy of a LET or a quantifier.
func wrap(around, body *core.Expr) *core.Expr {
	if body == nil {
		return nil
	}
	e := *around
	e.Args = []*core.Expr{body}
	return core.Substitute(&e, nil)
}

func (r *resolver) splitSpecification(q request) {
	m := r.model
	var initial []*core.Expr
	for _, p := range r.split(q.Expr, false) {
		switch {
		case p.kind == core.InInitialStates:
			initial = append(initial, p.expr)
		case p.kind == core.InEveryState:
			fail(p.expr.Pos, "a specification cannot have a conjunct []P; make P a CONSTRAINT, or part of Init and Next")
		case p.kind == core.OnEveryStep && m.Next != nil:
			fail(p.expr.Pos, "a specification can have only one conjunct [][Next]_v; join this action with the first")
		case p.kind == core.OnEveryStep:
			m.Next = p.action
		case p.expr.Level == core.ActionLevel:
			q.fail("has an action as a conjunct; write it as [][Next]_vars")
		case p.expr.Op == core.Unsupported:
			fail(p.expr.Pos, "%s is not supported in a specification", p.expr.Name)
		default:
			m.Fairness = append(m.Fairness, p.expr)
		}
	}
	if len(m.Variables) == 0 && len(initial) == 0 {
		m.Next = nil // there is no behaviour, only assumptions
		return
	}
	if len(initial) == 0 || m.Next == nil {
		q.fail(`must have the form Init /\ [][Next]_vars, with any fairness after it`)
	}
	m.Init = core.Conjoin(initial...)
}

func (r *resolver) addInvariant(q request) {
	c := core.Check{Formula: q.Formula, Kind: core.InEveryState, FromInvariant: true}
	switch q.Expr.Level {
	case core.TemporalLevel:
		q.fail("is a temporal formula; check it as a PROPERTY (--property)")
	case core.ActionLevel:
		c.Kind = core.OnEveryStep
	}
	r.model.Checks = append(r.model.Checks, c)
}

func (r *resolver) addProperty(q request) {
	for _, p := range r.split(q.Expr, true) {
		if p.kind == core.OnEveryBehaviour && p.expr.Level == core.ActionLevel {
			q.fail("is an action; write it as [][A]_vars, or check it as an INVARIANT (--invariant)")
		}
		r.model.Checks = append(r.model.Checks, core.Check{Formula: core.Formula{Name: q.Name, Pos: q.Pos, Expr: p.expr}, Kind: p.kind})
	}
}
