package check

import (
	"fmt"
	"slices"

	"induce/tla/core"
	"induce/tla/source"
)

// conjunct is one row of a proof's matrix.
type conjunct struct {
	// name is that of a definition, or selects a part of one, as Inv!2 does.
	name string
	expr *core.Expr
}

func isNamed(x *core.Expr) bool {
	return x.Op == core.Call && len(x.Args) == 0 && !x.Def.Recursive && !x.Def.Nested && x.Level == core.StateLevel
}

// namedConjuncts splits an invariant, and in turn each definition in it that gathers named conjuncts.
func namedConjuncts(name string, invariant *core.Expr) []conjunct {
	var list []conjunct
	seen := map[*core.Def]bool{}
	var add func(name string, x *core.Expr, top bool)
	add = func(name string, x *core.Expr, top bool) {
		body := x
		if isNamed(x) {
			if seen[x.Def] {
				return
			}
			name, body, seen[x.Def] = x.Def.Name, x.Def.Body, true
		}
		parts := operands(body)
		switch {
		case len(parts) == 1 && isNamed(parts[0]) && top:
			add(name, parts[0], true)
		case len(parts) > 1 && (top || slices.ContainsFunc(parts, isNamed)):
			for i, part := range parts {
				if isNamed(x) {
					add(fmt.Sprintf("%s!%d", name, i+1), part, false)
				} else {
					add(fmt.Sprintf("conjunct %d", i+1), part, false)
				}
			}
		default:
			list = append(list, conjunct{name, x})
		}
	}
	add(name, invariant, true)
	return list
}

// operands flattens a conjunction.
func operands(x *core.Expr) (parts []*core.Expr) {
	if x.Op != core.And {
		return []*core.Expr{x}
	}
	for _, arg := range x.Args {
		parts = append(parts, operands(arg)...)
	}
	return parts
}

func definedAt(x *core.Expr) source.Pos {
	if isNamed(x) {
		return x.Def.Pos
	}
	return x.Pos
}
