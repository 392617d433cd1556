package core

import "slices"

// Inline gives the body of a Call with the arguments in place of the parameters.
func Inline(call *Expr) *Expr {
	if len(call.Args) == 0 {
		return call.Def.Body
	}
	with := make(map[*Local]*Expr, len(call.Args))
	for i, param := range call.Def.Params {
		with[param] = call.Args[i]
	}
	return Substitute(call.Def.Body, with)
}

// Substitute copies e with expressions in place of free locals, and updates the levels.
// The locals and definitions that e itself introduces are replaced by fresh ones.
// A Nested definition from outside e is not entered, so it must not use the locals that are replaced.
func Substitute(e *Expr, with map[*Local]*Expr) *Expr {
	return (&copier{with, map[*Local]*Local{}, map[*Def]*Def{}}).expr(e)
}

type copier struct {
	with   map[*Local]*Expr
	locals map[*Local]*Local
	defs   map[*Def]*Def
}

func mapped[T any](items []T, f func(T) T) []T {
	items = slices.Clone(items)
	for i, item := range items {
		items[i] = f(item)
	}
	return items
}

func (c *copier) fresh(l *Local) *Local {
	if l == nil {
		return nil
	}
	c.locals[l] = new(*l)
	return c.locals[l]
}

func (c *copier) declare(d *Def) *Def {
	c.defs[d] = new(*d)
	return c.defs[d]
}

func (c *copier) define(d *Def) *Def {
	d.Params = mapped(d.Params, c.fresh)
	d.Body = c.expr(d.Body)
	return d
}

func (c *copier) expr(original *Expr) *Expr {
	if original == nil {
		return nil
	}
	e := new(*original)
	e.Defs = mapped(mapped(e.Defs, c.declare), c.define)
	if e.Op == Operator && e.Def.Name == LambdaName {
		e.Def = c.define(new(*e.Def))
	} else if d, ok := c.defs[e.Def]; ok {
		e.Def = d
	}
	e.Bounds = mapped(e.Bounds, func(b Bound) Bound {
		return Bound{Set: c.expr(b.Set), Tuple: b.Tuple, Locals: mapped(b.Locals, c.fresh)}
	})
	e.Args = mapped(e.Args, c.expr)
	e.Updates = mapped(e.Updates, func(u Update) Update {
		return Update{Path: mapped(u.Path, c.expr), Old: c.fresh(u.Old), Value: c.expr(u.Value)}
	})
	if l, ok := c.locals[e.Local]; ok {
		e.Local = l
	} else if arg, ok := c.with[e.Local]; ok {
		return applied(arg, e)
	}
	return e.WithLevel()
}

// applied gives what the Ref ref becomes when its local stands for arg.
func applied(arg, ref *Expr) *Expr {
	switch {
	case len(ref.Args) == 0:
		return arg
	case arg.Op == Ref:
		ref.Local = arg.Local
		return ref.WithLevel()
	case arg.Def.Name == LambdaName:
		return Inline(NewCall(arg.Def, ref.Pos, ref.Args...))
	}
	return NewCall(arg.Def, ref.Pos, ref.Args...)
}

// LambdaName is the Name of a Def that is introduced by its Operator node, not by a Let or a module.
const LambdaName = "LAMBDA"
