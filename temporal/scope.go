package temporal

import (
	"slices"

	"induce/tla/core"
)

// scope is a list of bindings, innermost first. Each gives a local a closed expression, hides it
// (with no expression), or puts a copy in the place of a LET definition.
type scope struct {
	outer     *scope
	local     *core.Local
	expr      *core.Expr
	def, copy *core.Def
}

func (s *scope) bind(local *core.Local, x *core.Expr) *scope {
	return &scope{outer: s, local: local, expr: x}
}

func (s *scope) hide(locals ...*core.Local) *scope {
	for _, local := range locals {
		if local != nil && s.lookup(local) != nil {
			s = s.bind(local, nil)
		}
	}
	return s
}

func (s *scope) lookup(local *core.Local) *core.Expr {
	for ; s != nil; s = s.outer {
		if s.local == local {
			return s.expr
		}
	}
	return nil
}

func (s *scope) copyOf(def *core.Def) *core.Def {
	for ; s != nil; s = s.outer {
		if s.def == def {
			return s.copy
		}
	}
	return def
}

// define copies the definitions of a LET, with the scope's bindings put in. Copies that are not
// nested stand alone, and can be used without the LET.
func (s *scope) define(defs []*core.Def, nested bool) (*scope, []*core.Def) {
	copies := make([]*core.Def, len(defs))
	for i, def := range defs {
		copies[i] = new(*def)
		copies[i].Nested = nested
		s = &scope{outer: s, def: def, copy: copies[i]}
	}
	for i, def := range defs {
		copies[i].Body = s.hide(def.Params...).substitute(def.Body)
	}
	return s, copies
}

// argument closes what is passed to an operator that is being unfolded.
func (s *scope) argument(x *core.Expr) *core.Expr {
	if x.Op == core.Operator && s.copyOf(x.Def).Nested {
		s, _ = s.define([]*core.Def{x.Def}, false)
	}
	return s.substitute(x)
}

// substitute returns x with the scope's bindings put in, and shares the parts that have none.
func (s *scope) substitute(x *core.Expr) *core.Expr {
	if s == nil || x == nil {
		return x
	}
	y := *x
	changed := false
	visit := func(in *scope, part *core.Expr) *core.Expr {
		closed := in.substitute(part)
		if closed != part {
			changed = true
			y.Level = max(y.Level, closed.Level)
		}
		return closed
	}
	inner := s
	switch x.Op {
	case core.Ref:
		if bound := s.lookup(x.Local); bound != nil {
			if len(x.Args) == 0 {
				return bound
			}
			y.Op, y.Local, y.Def, changed = core.Call, nil, bound.Def, true
		}
	case core.Let:
		inner, y.Defs = s.define(x.Defs, true)
		changed = true
	case core.Call, core.Operator:
		y.Def = s.copyOf(x.Def)
		if x.Op == core.Operator && y.Def == x.Def && x.Def.Nested {
			_, lambda := s.define([]*core.Def{x.Def}, true)
			y.Def = lambda[0]
		}
		changed = y.Def != x.Def
	}
	if y.Def != x.Def {
		y.Level = max(y.Level, y.Def.Body.Level)
	}
	y.Bounds = slices.Clone(x.Bounds)
	for i, bound := range x.Bounds {
		y.Bounds[i].Set = visit(s, bound.Set)
		inner = inner.hide(bound.Locals...)
	}
	y.Args = slices.Clone(x.Args)
	for i, arg := range x.Args {
		y.Args[i] = visit(inner, arg)
	}
	y.Updates = slices.Clone(x.Updates)
	for i, update := range x.Updates {
		y.Updates[i].Path = slices.Clone(update.Path)
		for j, key := range update.Path {
			y.Updates[i].Path[j] = visit(s, key)
		}
		y.Updates[i].Value = visit(s.hide(update.Old), update.Value)
	}
	if !changed {
		return x
	}
	switch y.Op {
	case core.Enabled:
		y.Level = min(y.Level, core.StateLevel)
	case core.Prime, core.Unchanged, core.Square, core.Angle, core.Compose:
		if y.Level != core.ConstantLevel {
			y.Level = core.ActionLevel
		}
	}
	return &y
}
