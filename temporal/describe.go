package temporal

import (
	"strings"

	"induce/tla/core"
)

const elided = "..."

// describe names a fairness condition or an action, by the definitions that it uses.
func describe(x *core.Expr) string {
	switch x.Op {
	case core.Literal:
		return x.Value.String()
	case core.Var:
		return x.Var.Name
	case core.Ref:
		return x.Local.Name
	case core.Call, core.Operator:
		if len(x.Args) == 0 {
			return x.Def.Name
		}
		return x.Def.Name + "(" + describeAll(x.Args, ", ") + ")"
	case core.Tuple:
		return "<<" + describeAll(x.Args, ", ") + ">>"
	case core.And:
		return describeAll(x.Args, ` /\ `)
	case core.Or:
		return describeAll(x.Args, ` \/ `)
	case core.Exists:
		var names []string
		for _, bound := range x.Bounds {
			for _, local := range bound.Locals {
				names = append(names, local.Name)
			}
		}
		return `\E ` + strings.Join(names, ", ") + " : " + describe(x.Args[0])
	case core.WeakFair:
		return "WF_" + describe(x.Args[1]) + "(" + describe(x.Args[0]) + ")"
	case core.StrongFair:
		return "SF_" + describe(x.Args[1]) + "(" + describe(x.Args[0]) + ")"
	}
	return elided
}

func describeAll(list []*core.Expr, separator string) string {
	const longest = 3
	var parts []string
	for i, x := range list {
		part := describe(x)
		if separator != ", " && (x.Op == core.And || x.Op == core.Or || x.Op == core.Exists) {
			part = "(" + part + ")"
		}
		if i == longest {
			return strings.Join(append(parts, elided), separator)
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, separator)
}
