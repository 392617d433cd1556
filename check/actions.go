package check

import (
	"slices"

	"induce/tla/core"
	"induce/tla/source"
)

// action is a named part of Next.
type action struct {
	name string
	pos  source.Pos
	// expr is Next with every other action taken out.
	expr *core.Expr
}

// actionsOf splits Next as traces do: an action is the innermost definition that is reached
// through disjunctions, existential quantifiers and calls.
func actionsOf(m *core.Model) []action {
	var actions []action
	for _, part := range split(m.Next, false) {
		if part.name == "" {
			part.name, part.pos = "Next", m.Next.Pos
		}
		if at := slices.IndexFunc(actions, func(a action) bool { return a.name == part.name && a.pos == part.pos }); at >= 0 {
			actions[at].expr = operation(core.Or, actions[at].expr, part.expr)
		} else {
			actions = append(actions, part)
		}
	}
	return actions
}

// split leaves the name empty for a part that no definition within x stands for.
// branched is set below a disjunction.
func split(x *core.Expr, branched bool) []action {
	switch {
	case x.Op == core.Or:
		var parts []action
		for _, arg := range x.Args {
			parts = append(parts, split(arg, true)...)
		}
		return parts
	case x.Op == core.Exists, x.Op == core.Let, x.Op == core.And && len(x.Args) == 1:
		return splitOperand(x, 0, branched)
	case x.Op == core.And && !branched:
		// As in "guard /\ A", and "(A \/ B) /\ Ghost".
		isAction := func(x *core.Expr) bool { return x.Level == core.ActionLevel }
		if main := slices.IndexFunc(x.Args, isAction); main >= 0 && (offersChoice(x.Args[main]) || !slices.ContainsFunc(x.Args[main+1:], isAction)) {
			return splitOperand(x, main, branched)
		}
	case x.Op == core.Call && x.Level == core.ActionLevel && !x.Def.Nested && !x.Def.Recursive:
		parts := split(x.Def.Body, branched)
		for i, part := range parts {
			if parts[i].expr = callWithBody(x, part.expr); part.name == "" {
				parts[i].name, parts[i].pos = x.Def.Name, x.Def.Pos
			}
		}
		return parts
	}
	return []action{{expr: x}}
}

func offersChoice(x *core.Expr) bool {
	for x.Op == core.Call && !x.Def.Recursive {
		x = x.Def.Body
	}
	return x.Op == core.Or || x.Op == core.Exists
}

// splitOperand splits one operand of x, and puts x back around each part.
func splitOperand(x *core.Expr, operand int, branched bool) []action {
	parts := split(x.Args[operand], branched)
	for i, part := range parts {
		around := *x
		around.Args = slices.Clone(x.Args)
		around.Args[operand] = part.expr
		parts[i].expr = &around
	}
	return parts
}
