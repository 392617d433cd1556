package resolve

import "induce/tla/core"

var levelNames = [...]string{
	core.ConstantLevel: "a constant expression",
	core.StateLevel:    "an expression with variables",
	core.ActionLevel:   "an action (it has primes)",
	core.TemporalLevel: "a temporal formula",
}

// checked enforces TLA+'s rules for the levels of a node's operands.
func (r *resolver) checked(e *core.Expr) *core.Expr {
	limit := func(operand *core.Expr, level core.Level, role string) {
		if operand.Level > level {
			fail(operand.Pos, "%s cannot be %s", levelNames[operand.Level], role)
		}
	}
	switch e.Op {
	case core.Prime, core.Unchanged:
		limit(e.Args[0], core.StateLevel, "primed or left UNCHANGED")
	case core.Enabled:
		limit(e.Args[0], core.ActionLevel, "the operand of ENABLED")
	case core.Square, core.Angle, core.WeakFair, core.StrongFair:
		limit(e.Args[0], core.ActionLevel, "an action")
		limit(e.Args[1], core.StateLevel, "a subscript")
	case core.Always:
		requireSubscript(e.Args[0], core.Square, "[] applies to an action only in the form [][A]_v")
	case core.Eventually:
		requireSubscript(e.Args[0], core.Angle, "<> applies to an action only in the form <><<A>>_v")
	case core.LeadsTo, core.And, core.Or, core.Implies, core.Equiv:
		for _, arg := range e.Args {
			if e.Level == core.TemporalLevel && arg.Level == core.ActionLevel {
				fail(arg.Pos, "an action cannot be part of a temporal formula, except as [][A]_v, <><<A>>_v, WF_v(A) or SF_v(A)")
			}
		}
	case core.Forall, core.Exists:
		for _, b := range e.Bounds {
			if b.Set != nil {
				limit(b.Set, core.ActionLevel, "the set of a quantifier")
			}
		}
	case core.Call:
		for i, arg := range e.Args {
			if arg.Level > core.StateLevel && arg.Op != core.Operator && r.primes(e.Def, i) {
				limit(arg, core.StateLevel, "this argument of "+e.Def.Name+", which primes it")
			}
		}
	case core.Not, core.If, core.Case, core.Eq:
	default:
		e.Children(func(operand *core.Expr) { limit(operand, core.ActionLevel, "used as a value") })
	}
	return e
}

func requireSubscript(operand *core.Expr, form core.Op, rule string) {
	e := operand
	for steps := 0; steps < maxDepth && e.Level == core.ActionLevel && e.Op != form; steps++ {
		if e.Op != core.Call || e.Def.Body == nil {
			fail(operand.Pos, "%s", rule)
		}
		if e = e.Def.Body; e.Op == core.Ref {
			return
		}
	}
}

// primes reports whether a definition surely primes its parameter i.
func (r *resolver) primes(d *core.Def, i int) bool {
	if d.Body == nil {
		return false
	}
	param := d.Params[i]
	if known, ok := r.primed[param]; ok {
		return known
	}
	r.primed[param] = false
	mentions := func(e *core.Expr) (found bool) {
		core.Inspect(e, func(e *core.Expr) bool {
			found = found || e.Local == param
			return !found && e.Op != core.Enabled && e.Op != core.Call
		})
		return found
	}
	found := false
	core.Inspect(d.Body, func(e *core.Expr) bool {
		for j, arg := range e.Args {
			found = found || (e.Op == core.Prime || e.Op == core.Unchanged || e.Op == core.Call && r.primes(e.Def, j)) && mentions(arg)
		}
		return !found
	})
	r.primed[param] = found
	return found
}
