package eval

import (
	"slices"

	"induce/tla/core"
	"induce/tla/native"
)

// facts remembers what has been worked out from the text of expressions.
type facts struct {
	recurs     map[*core.Def]bool
	primesName map[*core.Def]bool
}

func newFacts() facts {
	return facts{map[*core.Def]bool{}, map[*core.Def]bool{}}
}

// throughNested visits x and its sub-expressions, and once each the nested definitions at the nodes
// for which visit returns true.
func throughNested(x *core.Expr, visit func(*core.Expr) bool) {
	seen := map[*core.Def]bool{}
	var inspect func(*core.Expr) bool
	inspect = func(x *core.Expr) bool {
		if visit(x) && x.Def != nil && x.Def.Nested && !seen[x.Def] {
			seen[x.Def] = true
			core.Inspect(x.Def.Body, inspect)
		}
		return true
	}
	core.Inspect(x, inspect)
}

func effectOf(x *core.Expr) native.Effect {
	if x.Op != core.Native {
		return native.Pure
	}
	operator, _ := native.Lookup(x.Name)
	return operator.Effect
}

// recursive reports whether expanding def would never end. A LET definition that comes back to itself
// only through a definition around it does not count, since that one is not expanded.
func (f *facts) recursive(def *core.Def) bool {
	if !def.Recursive || !def.Nested {
		return def.Recursive
	}
	found, known := f.recurs[def]
	if !known {
		throughNested(def.Body, func(x *core.Expr) bool {
			found = found || x.Def == def
			return x.Def != nil && x.Def.Nested && !encloses(x.Def, def)
		})
		f.recurs[def] = found
	}
	return found
}

// encloses reports whether inner is defined in the text of outer.
func encloses(outer, inner *core.Def) bool {
	var within func(*core.Expr) bool
	within = func(x *core.Expr) (found bool) {
		for _, def := range x.Defs {
			found = found || def == inner || within(def.Body)
		}
		x.Children(func(operand *core.Expr) { found = found || within(operand) })
		return found
	}
	return within(outer.Body)
}

// mentioned lists the locals that x refers to, also through nested definitions.
func mentioned(x *core.Expr) (locals []*core.Local) {
	throughNested(x, func(x *core.Expr) bool {
		if x.Op == core.Ref && !slices.Contains(locals, x.Local) {
			locals = append(locals, x.Local)
		}
		return true
	})
	return locals
}

// primesNames reports whether def may read a parameter in another state than that of the call.
func (f *facts) primesNames(def *core.Def) bool {
	found, known := f.primesName[def]
	if !known {
		found = core.Reaches(def.Body, func(x *core.Expr) bool {
			switch x.Op {
			case core.Prime, core.Unchanged, core.Enabled, core.Compose, core.Square, core.Angle:
				return len(mentioned(x)) > 0
			}
			return false
		})
		f.primesName[def] = found
	}
	return found
}

// level is the level of x, with that of the arguments that its parameters stand for.
func level(x *core.Expr, sc *scope) core.Level {
	highest := x.Level
	if sc == nil || highest >= core.ActionLevel {
		return highest
	}
	for _, local := range mentioned(x) {
		if b := sc.find(local, nil); b != nil {
			highest = max(highest, b.level())
		}
	}
	return highest
}

func (b *binding) level() core.Level {
	if !b.levelKnown {
		b.levelKnown = true
		if b.expr != nil {
			b.highest = level(b.expr, b.scope)
		} else if b.def != nil {
			b.highest = level(b.def.Body, b.scope)
		}
	}
	return b.highest
}
