package temporal

import (
	"fmt"

	"induce/tla/core"
	"induce/tla/source"
	"induce/tla/value"
)

// Limits on the expansion of temporal formulas.
const (
	maxUnfolding = 2000
	maxAtoms     = 100_000
)

// UnsupportedError says why a formula cannot be checked. It is no fault in the spec.
type UnsupportedError struct {
	Pos   source.Pos
	Cause string
}

func (e *UnsupportedError) Error() string {
	return (&source.Error{Pos: e.Pos, Cause: e.Cause}).Error()
}

// expander unfolds one temporal expression. It keeps its first error, and does no more after it.
type expander struct {
	*Logic
	depth      int
	conditions map[*Formula]Condition
	err        error
}

func (e *expander) fail(err error) *Formula {
	if e.err == nil {
		e.err = err
	}
	return e.fs.and()
}

func (e *expander) refuse(x *core.Expr, format string, args ...any) *Formula {
	return e.fail(&UnsupportedError{Pos: x.Pos, Cause: fmt.Sprintf(format, args...)})
}

// expand takes a closed expression.
func (e *expander) expand(x *core.Expr) *Formula {
	switch {
	case e.err != nil:
		return e.fs.and()
	case len(e.Atoms) > maxAtoms:
		return e.refuse(x, "the temporal formulas expand to more than %d predicates", maxAtoms)
	}
	switch x.Op {
	case core.Always:
		return e.fs.always(e.expand(x.Args[0]))
	case core.Eventually:
		return e.fs.eventually(e.expand(x.Args[0]))
	case core.LeadsTo:
		idle := e.fs.not(e.expand(x.Args[0]))
		if idle.IsTrue() {
			return idle
		}
		return e.fs.always(e.fs.or(idle, e.fs.eventually(e.expand(x.Args[1]))))
	case core.WeakFair, core.StrongFair:
		return e.fair(x)
	case core.Angle:
		return e.atom(x, true)
	case core.Square:
		opposite := core.New(core.Not, x.Pos, x.Args[0])
		return e.fs.not(e.atom(core.New(core.Angle, x.Pos, opposite, x.Args[1]), true))
	}
	switch x.Level {
	case core.ConstantLevel:
		return e.truth(x)
	case core.StateLevel:
		return e.atom(x, false)
	}
	return e.unfold(x)
}

func (e *expander) unfold(x *core.Expr) *Formula {
	switch x.Op {
	case core.Not:
		return e.fs.not(e.expand(x.Args[0]))
	case core.And:
		return e.junction(And, x.Args)
	case core.Or:
		return e.junction(Or, x.Args)
	case core.Implies:
		return e.cases(x, []*core.Expr{x.Args[0], x.Args[1], core.NewLiteral(value.Bool(true), x.Pos)})
	case core.Equiv:
		a, b := e.expand(x.Args[0]), e.expand(x.Args[1])
		return e.fs.or(e.fs.and(a, b), e.fs.and(e.fs.not(a), e.fs.not(b)))
	case core.If, core.Case:
		return e.cases(x, x.Args)
	case core.Forall:
		return e.junction(And, e.instances(x, x.Bounds, map[*core.Local]*core.Expr{}))
	case core.Exists:
		return e.junction(Or, e.instances(x, x.Bounds, map[*core.Local]*core.Expr{}))
	case core.Let:
		// The definitions of a closed LET can stand alone.
		x = core.Substitute(x, nil)
		for _, def := range x.Defs {
			def.Nested = false
		}
		return e.expand(x.Args[0])
	case core.Call:
		return e.call(x)
	case core.Unsupported:
		return e.refuse(x, "%s cannot be checked", x.Name)
	}
	if x.Level == core.ActionLevel {
		return e.refuse(x, misplacedAction)
	}
	return e.refuse(x, "only Boolean operators, quantifiers and definitions can be applied to a temporal formula")
}

const misplacedAction = "an action in a temporal formula must have the form [][A]_v or <><<A>>_v"

func (e *expander) call(x *core.Expr) *Formula {
	if e.depth++; e.depth > maxUnfolding {
		return e.refuse(x, "the temporal formula %s is nested more than %d deep", x.Def.Name, maxUnfolding)
	}
	defer func() { e.depth-- }()
	f := e.expand(core.Inline(x))
	if _, named := e.conditions[f]; !named {
		e.conditions[f] = Condition{Name: describe(x), Pos: x.Def.Pos}
	}
	return f
}

func (e *expander) junction(op Op, args []*core.Expr) *Formula {
	decisive := e.fs.constant(op == Or)
	var parts []*Formula
	for _, arg := range args {
		part := e.expand(arg)
		if part == decisive {
			return part
		}
		parts = append(parts, part)
	}
	return e.fs.join(op, parts)
}

// cases expands condition, value, ..., otherwise. It leaves out what a constant condition guards.
func (e *expander) cases(x *core.Expr, arms []*core.Expr) *Formula {
	switch len(arms) {
	case 0:
		return e.refuse(x, "a CASE of temporal formulas needs an OTHER arm, or a constant condition that holds")
	case 1:
		return e.expand(arms[0])
	}
	condition := e.expand(arms[0])
	switch {
	case condition.IsTrue():
		return e.expand(arms[1])
	case condition.IsFalse():
		return e.cases(x, arms[2:])
	}
	then, otherwise := e.expand(arms[1]), e.cases(x, arms[2:])
	if otherwise.IsTrue() {
		return e.fs.or(e.fs.not(condition), then)
	}
	return e.fs.or(e.fs.and(condition, then), e.fs.and(e.fs.not(condition), otherwise))
}

// instances lists a quantifier's body for all values of its bounds.
func (e *expander) instances(x *core.Expr, bounds []core.Bound, with map[*core.Local]*core.Expr) []*core.Expr {
	if len(bounds) == 0 {
		return []*core.Expr{core.Substitute(x.Args[0], with)}
	}
	bound := bounds[0]
	var bodies []*core.Expr
	for _, element := range e.elements(x, bound.Set) {
		parts := []value.Value{element}
		if bound.Tuple {
			tuple, ok := element.(*value.Func)
			if !ok || !tuple.IsSeq() || len(tuple.Values()) != len(bound.Locals) {
				e.mismatch(bound.Set, element, fmt.Sprintf("a tuple of %d", len(bound.Locals)))
				return nil
			}
			parts = tuple.Values()
		}
		for i, local := range bound.Locals {
			with[local] = core.NewLiteral(parts[i], x.Pos)
		}
		if bodies = append(bodies, e.instances(x, bounds[1:], with)...); len(bodies) > maxAtoms {
			e.refuse(x, "the quantifier around a temporal formula has more than %d instances", maxAtoms)
			return nil
		}
	}
	return bodies
}

func (e *expander) elements(quantifier, set *core.Expr) []value.Value {
	if set == nil || set.Level != core.ConstantLevel {
		e.refuse(quantifier, "a quantifier around a temporal formula must range over a constant set")
	}
	if e.err != nil {
		return nil
	}
	v, err := e.constant(set)
	if err != nil {
		e.fail(err)
		return nil
	}
	if v, err = value.Explicit(v); err != nil {
		e.fail(&source.Error{Kind: source.InEvaluation, Pos: set.Pos, Cause: err.Error()})
		return nil
	}
	listed, ok := v.(*value.Set)
	if !ok {
		e.mismatch(set, v, "a set")
		return nil
	}
	return listed.Elems()
}

func (e *expander) mismatch(x *core.Expr, got value.Value, wanted string) *Formula {
	return e.fail(&source.Error{Kind: source.InEvaluation, Pos: x.Pos, Cause: fmt.Sprintf("%s is not %s", got, wanted)})
}

func (e *expander) truth(x *core.Expr) *Formula {
	v, err := e.constant(x)
	if err != nil {
		return e.fail(err)
	}
	b, ok := v.(value.Bool)
	if !ok {
		return e.mismatch(x, v, "a Boolean")
	}
	return e.fs.constant(bool(b))
}

func (e *expander) atom(x *core.Expr, step bool) *Formula {
	index, ok := e.atomOf[x]
	if !ok {
		index = len(e.Atoms)
		e.atomOf[x] = index
		e.Atoms = append(e.Atoms, Atom{Expr: x, Step: step})
	}
	return e.fs.intern(Formula{Atom: index})
}

func (e *expander) fair(x *core.Expr) *Formula {
	step := core.New(core.Angle, x.Pos, x.Args[0], x.Args[1])
	enabled := core.NewEnabled(step, x.Replaced)
	c := Condition{Name: describe(x), Pos: x.Pos, Strong: x.Op == core.StrongFair}
	c.taken, c.disabled = e.atom(step, true), e.fs.not(e.atom(enabled, false))
	f := e.fs.always(e.fs.eventually(e.fs.or(c.disabled, c.taken)))
	if c.Strong {
		f = e.fs.or(e.fs.eventually(e.fs.always(c.disabled)), e.fs.always(e.fs.eventually(c.taken)))
	}
	e.conditions[f] = c
	return f
}
