package eval

import (
	"induce/tla/core"
	"induce/tla/source"
	"induce/tla/value"
)

const noArm = "no arm of this CASE applies, and it has no OTHER"

func (c *compiler) formula(x *core.Expr, sc *scope) testFunc {
	switch x.Op {
	case core.And, core.Or:
		tests := make([]testFunc, len(x.Args))
		for i, arg := range x.Args {
			tests[i] = c.test(arg, sc)
		}
		return junction(tests, x.Op == core.Or)
	case core.Forall, core.Exists:
		return c.loop(x, sc, x.Op == core.Exists, false, func(inner *scope, _ *pattern) testFunc { return c.test(x.Args[0], inner) })
	case core.Eq:
		return equality(x.Pos, c.expr(x.Args[0], sc), c.expr(x.Args[1], sc))
	case core.Not:
		a := c.test(x.Args[0], sc)
		return func(e *Evaluator) bool { return !a(e) }
	case core.Assert:
		return assertion(x.Pos, c.test(x.Args[0], sc), c.value(x.Args[1], sc))
	}
	a, b := c.test(x.Args[0], sc), c.test(x.Args[1], sc)
	if x.Op == core.Implies {
		return func(e *Evaluator) bool { return !a(e) || b(e) }
	}
	return func(e *Evaluator) bool { return a(e) == b(e) }
}

// junction gives stopOn as soon as one of the tests does.
func junction(tests []testFunc, stopOn bool) testFunc {
	switch len(tests) {
	case 1:
		return tests[0]
	case 2:
		a, b := tests[0], tests[1]
		if stopOn {
			return func(e *Evaluator) bool { return a(e) || b(e) }
		}
		return func(e *Evaluator) bool { return a(e) && b(e) }
	}
	return func(e *Evaluator) bool {
		for _, test := range tests {
			if test(e) == stopOn {
				return stopOn
			}
		}
		return !stopOn
	}
}

func equality(pos source.Pos, left, right code) testFunc {
	a, b := left.asValue(), right.asValue()
	switch wanted := right.literal.(type) {
	case *value.Str:
		return func(e *Evaluator) bool {
			v := a(e)
			if s, ok := v.(*value.Str); ok {
				return s == wanted
			}
			return equal(pos, v, wanted)
		}
	case *value.ModelValue:
		return func(e *Evaluator) bool {
			m, _ := a(e).(*value.ModelValue)
			return m == wanted
		}
	}
	return func(e *Evaluator) bool { return equal(pos, a(e), b(e)) }
}

func assertion(pos source.Pos, holds testFunc, message valueFunc) testFunc {
	return func(e *Evaluator) bool {
		if !holds(e) {
			panic(failure{&source.Error{Kind: source.FailedAssert, Pos: pos, Cause: "assertion failed: " + value.Cut(message(e), 1<<16)}})
		}
		return true
	}
}

// conditional compiles the remaining arms of an IF or a CASE.
func (c *compiler) conditional(x *core.Expr, arms []*core.Expr, sc *scope) code {
	switch len(arms) {
	case 0:
		return failing(x.Pos, noArm)
	case 1:
		return c.expr(arms[0], sc)
	}
	return choice(c.test(arms[0], sc), c.expr(arms[1], sc), c.conditional(x, arms[2:], sc))
}

func (c *compiler) choose(x *core.Expr, sc *scope) valueFunc {
	var slot int
	found := c.loop(x, sc, true, false, func(inner *scope, p *pattern) testFunc {
		slot = p.slot
		return c.test(x.Args[0], inner)
	})
	return func(e *Evaluator) value.Value {
		if !found(e) {
			failf(x.Pos, "CHOOSE found no element of its set that satisfies its condition")
		}
		return e.slots[slot].value
	}
}
