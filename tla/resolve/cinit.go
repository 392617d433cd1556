package resolve

import (
	"induce/tla/core"
	"induce/tla/value"
)

// applyCInit fixes the constants that --cinit equates with a value, and makes variables of the others.
func (r *resolver) applyCInit() {
	unset := func(e *core.Expr) bool { return e.Def != nil && e.Def.Constant && e.Def.Body == nil }
	predicate := r.option("--cinit", r.options.CInit)
	var open []*core.Expr
	for _, part := range conjuncts(predicate.Expr) {
		if part.Op == core.Eq && unset(part.Args[0]) && len(part.Args[0].Args) == 0 && !core.Reaches(part.Args[1], unset) && part.Level == core.ConstantLevel {
			part.Args[0].Def.Body = part.Args[1]
		} else if part.Level > core.ConstantLevel {
			fail(part.Pos, "--cinit may mention only constants, but this is %s", levelNames[part.Level])
		} else {
			open = append(open, part)
		}
	}
	var constraints []*core.Expr
	for _, part := range open {
		if core.Reaches(part, unset) {
			constraints = append(constraints, part)
		} else if part.Op != core.Literal || part.Value != value.Bool(true) {
			r.model.Assumptions = append(r.model.Assumptions, core.Formula{Name: predicate.Name, Pos: part.Pos, Expr: part})
		}
	}
	for _, sym := range r.constants {
		if d := sym.def; d.Body == nil && len(d.Params) == 0 && core.Reaches(predicate.Expr, func(e *core.Expr) bool { return e.Def == d }) {
			v := r.newVariable(sym)
			r.model.Rigid = append(r.model.Rigid, v)
			d.Body, r.inlined[d] = core.NewVar(v, sym.pos), true
		}
	}
	if len(constraints) > 0 {
		r.model.ConstInit = core.Conjoin(constraints...)
		r.newDef(predicate.Name, predicate.Pos, nil).Body = r.model.ConstInit
	}
}

// conjuncts flattens conjunctions, looking through definitions that have no parameters.
func conjuncts(e *core.Expr) (parts []*core.Expr) {
	seen := map[*core.Def]bool{}
	core.Inspect(e, func(e *core.Expr) bool { return flatten(e, seen, &parts) })
	return parts
}

func flatten(e *core.Expr, seen map[*core.Def]bool, parts *[]*core.Expr) bool {
	switch {
	case e.Op == core.And:
		return true
	case e.Op == core.Call && len(e.Args) == 0 && e.Def.Body != nil && !seen[e.Def]:
		seen[e.Def] = true
		core.Inspect(e.Def.Body, func(e *core.Expr) bool { return flatten(e, seen, parts) })
	default:
		*parts = append(*parts, e)
	}
	return false
}
