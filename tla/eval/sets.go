package eval

import (
	"fmt"

	"induce/tla/core"
	"induce/tla/source"
	"induce/tla/value"
)

func (c *compiler) setFormula(x *core.Expr, sc *scope) testFunc {
	pos, a := x.Pos, c.value(x.Args[0], sc)
	if x.Op == core.IsFiniteSet {
		return func(e *Evaluator) bool {
			finite, err := value.IsFinite(a(e))
			check(pos, err)
			return finite
		}
	}
	b := c.value(x.Args[1], sc)
	if x.Op == core.In {
		return func(e *Evaluator) bool {
			v := a(e)
			return contains(pos, b(e), v)
		}
	}
	return func(e *Evaluator) bool {
		within, err := value.SubsetEq(a(e), b(e))
		check(pos, err)
		return within
	}
}

func (c *compiler) set(x *core.Expr, sc *scope) code {
	switch x.Op {
	case core.NatSet:
		return literal(value.Naturals)
	case core.IntSet:
		return literal(value.Integers)
	case core.StringSet:
		return literal(value.Strings)
	case core.SetOf:
		if len(x.Args) == 0 {
			return literal(value.Empty)
		}
		return code{value: collect(c.members(x, sc, true))}
	case core.SetMap:
		return code{value: collect(c.members(x, sc, true))}
	case core.SetFilter:
		return code{value: c.filter(x, sc)}
	case core.BigUnion:
		return code{value: c.bigUnion(x, sc)}
	case core.Range:
		low, high := c.number(x.Args[0], sc), c.number(x.Args[1], sc)
		return code{value: func(e *Evaluator) value.Value { return value.NewRange(low(e), high(e)) }}
	case core.Product:
		return code{value: product(x.Pos, listing(nil, c.values(x.Args, sc), nil))}
	case core.RecordSet:
		return code{value: product(x.Pos, c.record(x, sc))}
	case core.PowerSet:
		return code{value: unary(x.Pos, c.value(x.Args[0], sc), value.NewPowerSet)}
	case core.SeqSet:
		return code{value: unary(x.Pos, c.value(x.Args[0], sc), value.NewSeqSet)}
	}
	return code{value: c.setOperation(x, sc)}
}

func unary(pos source.Pos, a valueFunc, operate func(value.Value) (value.Value, error)) valueFunc {
	return func(e *Evaluator) value.Value {
		v, err := operate(a(e))
		check(pos, err)
		return e.built(v)
	}
}

func product(pos source.Pos, ranges valueFunc) valueFunc {
	return unary(pos, ranges, func(v value.Value) (value.Value, error) { return value.NewProduct(v.(*value.Func)) })
}

func (c *compiler) setOperation(x *core.Expr, sc *scope) valueFunc {
	pos, a := x.Pos, c.value(x.Args[0], sc)
	if other := x.Args[1]; other.Op == core.SetOf && len(other.Args) == 1 && (x.Op == core.Union || x.Op == core.Difference) {
		return withOne(x, a, c.value(other.Args[0], sc))
	}
	var operate func(a, b value.Value) (value.Value, error)
	switch x.Op {
	case core.Union:
		operate = value.UnionOfTwo
	case core.Intersect:
		operate = value.Intersect
	case core.Difference:
		operate = value.Difference
	default:
		operate = func(domain, into value.Value) (value.Value, error) {
			return value.NewFuncSet(asSet(pos, domain), into)
		}
	}
	b := c.value(x.Args[1], sc)
	return func(e *Evaluator) value.Value {
		v, err := operate(a(e), b(e))
		check(pos, err)
		return e.built(v)
	}
}

// withOne is "S \cup {e}" or "S \ {e}".
func withOne(x *core.Expr, set, elem valueFunc) valueFunc {
	change, general := (*value.Set).With, value.UnionOfTwo
	if x.Op == core.Difference {
		change, general = (*value.Set).Without, value.Difference
	}
	return func(e *Evaluator) value.Value {
		v, one := set(e), explicit(x.Pos, elem(e))
		if s, ok := v.(*value.Set); ok {
			e.copied(s.Len())
			return change(s, one)
		}
		v, err := general(v, value.Empty.With(one))
		check(x.Pos, err)
		return v
	}
}

// members compiles {a, b} or {e : x \in S} into code that pushes the members on the scratch stack.
func (c *compiler) members(x *core.Expr, sc *scope, spellOut bool) testFunc {
	push := func(member valueFunc) testFunc {
		return func(e *Evaluator) bool {
			v := member(e)
			if spellOut {
				v = explicit(x.Pos, v)
			}
			e.pushScratch(x.Pos, v)
			return true
		}
	}
	if x.Op == core.SetMap {
		return c.loop(x, sc, false, false, func(inner *scope, _ *pattern) testFunc { return push(c.value(x.Args[0], inner)) })
	}
	pushes := make([]testFunc, len(x.Args))
	for i, arg := range x.Args {
		pushes[i] = push(c.value(arg, sc))
	}
	return junction(pushes, false)
}

func (e *Evaluator) pushScratch(pos source.Pos, v value.Value) {
	if len(e.scratch) >= value.MaxElements {
		fail(pos, value.Limitf("this set is too large to list: the limit is %d elements", value.MaxElements))
	}
	e.scratch = append(e.scratch, v)
}

func collect(members testFunc) valueFunc {
	return func(e *Evaluator) value.Value {
		mark := len(e.scratch)
		members(e)
		s := value.CopySet(e.scratch[mark:])
		e.scratch = e.scratch[:mark]
		return s
	}
}

// bigUnion does not spell out the members of a set that is written in place, so that
// UNION {[S -> T] : S \in U} stays lazy.
func (c *compiler) bigUnion(x *core.Expr, sc *scope) valueFunc {
	if sets := x.Args[0]; sets.Op == core.SetOf || sets.Op == core.SetMap {
		members := c.members(sets, sc, false)
		return func(e *Evaluator) value.Value {
			mark := len(e.scratch)
			members(e)
			v, err := value.Union(e.scratch[mark:]...)
			check(x.Pos, err)
			e.scratch = e.scratch[:mark]
			return e.built(v)
		}
	}
	return unary(x.Pos, c.value(x.Args[0], sc), func(sets value.Value) (value.Value, error) {
		return value.Union(asSet(x.Pos, sets).Elems()...)
	})
}

// eagerFilter is the size of the largest lazy set that is filtered at once.
const eagerFilter = 1 << 12

func (c *compiler) filter(x *core.Expr, sc *scope) valueFunc {
	set := c.boundSet(x, x.Bounds[0], sc)
	p, inner := c.pattern(x.Bounds[0], sc, x.Pos)
	passes := c.test(x.Args[0], inner)
	keep := func(e *Evaluator, base *value.Set) value.Value {
		mark := len(e.scratch)
		for _, elem := range base.Elems() {
			e.tick()
			if p.bind(e, elem); passes(e) {
				e.scratch = append(e.scratch, elem)
			}
		}
		if len(e.scratch)-mark < base.Len() {
			base = value.CopySorted(e.scratch[mark:])
		}
		e.scratch = e.scratch[:mark]
		return base
	}
	return func(e *Evaluator) value.Value {
		v := set(e)
		if value.IsExplicit(v) || v.Kind() != value.SetKind {
			return keep(e, asSet(x.Pos, v))
		}
		// As in TLC, a condition that fails on some element of a lazy set matters only if that one is reached.
		if value.SizeBound(v) <= eagerFilter {
			if kept := e.ifPossible(func(e *Evaluator) value.Value { return keep(e, asSet(x.Pos, v)) }); value.IsExplicit(kept) {
				return kept
			}
		}
		return e.lazyFilter(x, v, p, passes)
	}
}

func (e *Evaluator) lazyFilter(x *core.Expr, base value.Value, p *pattern, passes testFunc) value.Value {
	around := e.snapshot()
	v, err := value.Filter(base, func(elem value.Value) (bool, error) {
		v, err := around.run(x.Pos, func(e *Evaluator) value.Value {
			e.tick()
			p.bind(e, elem)
			return value.Bool(passes(e))
		})
		return v == value.Bool(true), err
	}, func() string {
		return fmt.Sprintf(`{%s \in %s : the condition at %s}`, x.Bounds[0].Locals[0].Name, base, x.Pos)
	})
	check(x.Pos, err)
	return v
}
