package eval

import (
	"math/bits"
	"slices"

	"induce/tla/core"
	"induce/tla/value"
)

// stepFormula compiles the operators that relate two states, where they only have to be tested.
func (c *compiler) stepFormula(x *core.Expr, sc *scope) testFunc {
	switch x.Op {
	case core.Unchanged:
		return c.same(x, x.Args[0], sc)
	case core.Square:
		a, same := c.test(x.Args[0], sc), c.same(x, x.Args[1], sc)
		return func(e *Evaluator) bool { return a(e) || same(e) }
	case core.Angle:
		a, same := c.test(x.Args[0], sc), c.same(x, x.Args[1], sc)
		return func(e *Evaluator) bool { return a(e) && !same(e) }
	case core.Compose:
		explore := c.compose(x, sc, stop)
		return func(e *Evaluator) bool {
			outer := e.states
			e.next, e.goal, e.random = slices.Clone(e.next), nil, nil
			found := !explore(e)
			e.states = outer
			return found
		}
	}
	return c.enabled(x, sc)
}

func stop(*Evaluator) bool { return false }

// components splits a subscript such as <<x, <<y, z>>>> into its parts, looking through names.
func (c *compiler) components(x *core.Expr, sc *scope, visit func(*core.Expr, *scope)) {
	switch inner, innerScope := c.unfold(x, sc); inner.Op {
	case core.Var:
		visit(inner, innerScope)
	case core.Tuple:
		for _, part := range inner.Args {
			c.components(part, innerScope, visit)
		}
	default:
		visit(x, sc)
	}
}

// same tests that the step leaves subscript unchanged.
func (c *compiler) same(x, subscript *core.Expr, sc *scope) testFunc {
	var tests []testFunc
	c.components(subscript, sc, func(part *core.Expr, sc *scope) {
		tests = append(tests, equality(x.Pos, c.prime(x, part, sc), c.expr(part, sc)))
	})
	return junction(tests, false)
}

func (c *compiler) stepAction(x *core.Expr, sc *scope, then step) step {
	switch x.Op {
	case core.Unchanged:
		return c.unchanged(x, x.Args[0], sc, then)
	case core.Square:
		return anyOf([]step{c.action(x.Args[0], sc, nil, then), c.unchanged(x, x.Args[1], sc, then)})
	case core.Angle:
		same := c.same(x, x.Args[1], sc)
		return c.action(x.Args[0], sc, nil, func(e *Evaluator) bool { return same(e) || then(e) })
	}
	return c.compose(x, sc, then)
}

func (c *compiler) unchanged(x, subscript *core.Expr, sc *scope, then step) step {
	c.uses.add(uses{now: true, next: true})
	var stages []func(step) step
	var run []*core.Variable
	flush := func() {
		if variables := run; len(run) > 0 {
			stages = append(stages, func(then step) step { return keep(x, variables, then) })
		}
		run = nil
	}
	c.components(subscript, sc, func(part *core.Expr, sc *scope) {
		if part.Op != core.Var {
			flush()
			same := c.same(x, part, sc)
			stages = append(stages, func(then step) step { return guard(same, then) })
		} else if run = append(run, part.Var); len(run) == 64 {
			flush()
		}
	})
	flush()
	for _, stage := range slices.Backward(stages) {
		then = stage(then)
	}
	return then
}

// keep carries up to 64 variables over to the next state.
func keep(x *core.Expr, variables []*core.Variable, then step) step {
	indices := make([]int, len(variables))
	for at, v := range variables {
		indices[at] = v.Index
	}
	return func(e *Evaluator) bool {
		var assigned uint64
		possible := true
		for at, i := range indices {
			v := e.now[i]
			if v == nil {
				failf(x.Pos, "the variable %s has no value here", variables[at].Name)
			}
			if old := e.next[i]; old != nil {
				possible = equal(x.Pos, old, v)
			} else if possible = e.goal == nil || value.Identical(v, e.goal[i]); possible {
				e.next[i] = v
				assigned |= 1 << at
			}
			if !possible {
				break
			}
		}
		stamp, missing := e.nextStamp, e.missing
		e.nextStamp, e.missing = e.stamp(), missing-bits.OnesCount64(assigned)
		more := !possible || then(e)
		e.nextStamp, e.missing = stamp, missing
		for ; assigned != 0; assigned &= assigned - 1 {
			e.next[indices[bits.TrailingZeros64(assigned)]] = nil
		}
		return more
	}
}

// fresh starts a step from now to a state of which nothing is known.
func (e *Evaluator) fresh(now State, nowStamp uint64) {
	e.states = states{now: now, next: make(State, len(now)), nowStamp: nowStamp, nextStamp: e.stamp(), missing: len(now)}
}

func (c *compiler) enabled(x *core.Expr, sc *scope) testFunc {
	primed := c.primed
	c.primed = false
	var explore step
	u := c.measure(func() { explore = c.action(x.Args[0], sc, nil, stop) })
	c.primed = primed
	u.now, u.next, u.opaque = !primed, primed, true
	c.uses.add(u)
	return func(e *Evaluator) bool {
		outer := e.states
		if primed {
			e.fresh(e.next, e.stamp())
		} else {
			e.fresh(e.now, e.nowStamp)
		}
		found := !explore(e)
		e.states = outer
		return found
	}
}

// setAside is the step that an action composition has put off. It lives in a slot.
type setAside struct {
	value.Value
	states
}

// compose explores A \cdot B: A leads to a state in between, from which B leads to the next state.
func (c *compiler) compose(x *core.Expr, sc *scope, then step) step {
	if c.primed {
		return c.prime(x, x, sc).asTest()
	}
	c.uses.add(uses{now: true, next: true, opaque: true})
	place := c.slot()
	second := c.action(x.Args[1], sc, nil, func(e *Evaluator) bool {
		inner, outer := e.states, e.slots[place].value.(*setAside)
		e.now, e.nowStamp, e.nextStamp = outer.now, outer.nowStamp, e.stamp()
		more := then(e)
		e.states = inner
		return more
	})
	first := c.action(x.Args[0], sc, nil, func(e *Evaluator) bool {
		inner := e.states
		e.states = e.slots[place].value.(*setAside).states
		e.now, e.nowStamp, e.nextStamp = inner.next, e.stamp(), e.stamp()
		more := second(e)
		e.states = inner
		return more
	})
	return func(e *Evaluator) bool {
		outer := e.states
		e.slots[place].value = &setAside{states: outer}
		e.fresh(e.now, e.nowStamp)
		e.random = outer.random
		more := first(e)
		e.states = outer
		return more
	}
}
