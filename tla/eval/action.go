package eval

import (
	"slices"

	"induce/tla/core"
	"induce/tla/value"
)

// step explores an action and all that follows it. It gives false to stop the whole search, and
// otherwise leaves the next state as it found it.
type step = testFunc

// behaviour compiles Init or Next.
func (c *compiler) behaviour(x *core.Expr, initial bool) step {
	c.primed = initial
	root := &site{pos: x.Pos, name: "Next"}
	if initial {
		root.name = "Init"
	}
	return c.action(x, nil, root, func(e *Evaluator) bool {
		if e.missing > 0 {
			e.incomplete()
		}
		return e.yield(e.next)
	})
}

// assigns reports whether x may give a variable its value.
func (c *compiler) assigns(x *core.Expr, sc *scope) bool {
	highest := level(x, sc)
	return highest >= core.ActionLevel || c.primed && highest == core.StateLevel
}

// action compiles x, to be followed by then. The site, if any, is the name of the action so far.
func (c *compiler) action(x *core.Expr, sc *scope, at *site, then step) step {
	x = c.descend(x, sc)
	defer func() { c.nesting-- }()
	if at != nil {
		if run := c.namingAction(x, sc, at, then); run != nil {
			return run
		}
		then = at.before(then)
	}
	if !c.assigns(x, sc) {
		return guard(c.test(x, sc), then)
	}
	switch x.Op {
	case core.Ref, core.Call:
		return c.callAction(x, sc, nil, then)
	case core.Let:
		return c.letAction(x, sc, nil, then)
	case core.And:
		return c.conjunction(x.Args, sc, then)
	case core.Or:
		return c.unlessComplete(x, sc, then, c.disjunction(x, sc, nil, then))
	case core.Exists:
		return c.unlessComplete(x, sc, then, c.witnesses(x, sc, nil, then))
	case core.Forall:
		return c.unlessComplete(x, sc, then, c.everyAction(x, sc, then))
	case core.Implies:
		return branch(c.test(x.Args[0], sc), c.action(x.Args[1], sc, nil, then), then)
	case core.If, core.Case:
		return c.conditionalAction(x, x.Args, sc, then)
	case core.Eq, core.In, core.SubsetEq:
		if v := c.target(x.Args[0], sc); v != nil {
			return c.assignment(x, v, sc, then)
		}
	case core.Unchanged, core.Square, core.Angle, core.Compose:
		if !c.primed {
			return c.stepAction(x, sc, then)
		}
	}
	return guard(c.test(x, sc), then)
}

func guard(test testFunc, then step) step {
	return func(e *Evaluator) bool { return !test(e) || then(e) }
}

// unlessComplete only tests x when every variable has its value: its branches could add nothing.
func (c *compiler) unlessComplete(x *core.Expr, sc *scope, then, explore step) step {
	holds := later(c, x.Pos, func(c *compiler) testFunc { return c.test(x, sc) })
	return func(e *Evaluator) bool {
		if e.missing == 0 {
			return !holds(e) || then(e)
		}
		return explore(e)
	}
}

func (c *compiler) conjunction(parts []*core.Expr, sc *scope, then step) step {
	for _, part := range slices.Backward(parts) {
		then = c.action(part, sc, nil, then)
	}
	return then
}

func (c *compiler) disjunction(x *core.Expr, sc *scope, at *site, then step) step {
	branches := make([]step, len(x.Args))
	for i, arg := range x.Args {
		branches[i] = c.action(arg, sc, at.branch(arg.Pos), then)
	}
	return anyOf(branches)
}

func anyOf(branches []step) step {
	return func(e *Evaluator) bool {
		if e.random != nil {
			return shuffled(e.random, len(branches), func(i int) bool { return branches[i](e) })
		}
		for _, explore := range branches {
			if !explore(e) {
				return false
			}
		}
		return true
	}
}

func (c *compiler) witnesses(x *core.Expr, sc *scope, at *site, then step) step {
	return c.loop(c.narrowed(x, sc), sc, false, true, func(inner *scope, _ *pattern) step { return c.action(x.Args[0], inner, at, then) })
}

// narrowed rewrites "\E s \in SUBSET S : (\A e \in s : P) /\ A" to take s from SUBSET {e \in S : P}.
func (c *compiler) narrowed(x *core.Expr, sc *scope) *core.Expr {
	bound, body := x.Bounds[0], x.Args[0]
	if len(x.Bounds) > 1 || bound.Tuple || bound.Set == nil || bound.Set.Op != core.PowerSet || body.Op != core.And || len(body.Args) == 0 {
		return x
	}
	all := body.Args[0]
	if all.Op != core.Forall || len(all.Bounds) > 1 || c.assigns(all, sc) {
		return x
	}
	over := all.Bounds[0]
	if over.Set == nil || over.Set.Local != bound.Locals[0] || slices.Contains(mentioned(all.Args[0]), bound.Locals[0]) {
		return x
	}
	filter, subsets, rewritten := *all, *bound.Set, *x
	over.Set = subsets.Args[0]
	filter.Op, filter.Bounds = core.SetFilter, []core.Bound{over}
	subsets.Args = []*core.Expr{&filter}
	rewritten.Bounds = []core.Bound{{Locals: bound.Locals, Set: &subsets}}
	return &rewritten
}

func (c *compiler) conditionalAction(x *core.Expr, arms []*core.Expr, sc *scope, then step) step {
	switch len(arms) {
	case 0:
		return failing(x.Pos, noArm).asTest()
	case 1:
		return c.action(arms[0], sc, nil, then)
	}
	return branch(c.test(arms[0], sc), c.action(arms[1], sc, nil, then), c.conditionalAction(x, arms[2:], sc, then))
}

func (c *compiler) letAction(x *core.Expr, sc *scope, at *site, then step) step {
	inner, bindings := c.let(x, sc)
	run := c.action(x.Args[0], inner, at, then)
	return emptying(staleCells(bindings), run)
}

func (c *compiler) callAction(x *core.Expr, sc *scope, at *site, then step) step {
	b := c.lookup(x, sc)
	if b.expr != nil {
		return c.action(b.expr, b.scope, at.named(c, b.def, nil), then)
	}
	if b.def == nil {
		return guard(c.test(x, sc), at.before(then))
	}
	expand := func(c *compiler, at *site, then step) step {
		args, fresh := c.arguments(x.Args, sc)
		run := c.action(b.def.Body, inside(b, args, x.Pos), at.named(c, b.def, args), then)
		return emptying(staleCells(fresh), run)
	}
	if !c.facts.recursive(b.def) {
		return expand(c, at, then)
	}
	c.uses.add(anything)
	then = at.named(c, b.def, nil).before(then)
	return c.unlessComplete(x, sc, then, later(c, x.Pos, func(c *compiler) step { return expand(c, nil, then) }))
}

// everyAction explores "\A x \in S : A" as the conjunction of its instances.
func (c *compiler) everyAction(x *core.Expr, sc *scope, then step) step {
	domain := c.domain(x, sc)
	var (
		instance unit
		place    int // holds the elements that are left
		bind     func(*Evaluator, value.Value)
		body     step
	)
	from := func(e *Evaluator, elems []value.Value) bool {
		if len(elems) == 0 {
			return then(e)
		}
		mark := e.push(&instance, x.Pos)
		e.slots[place].value = value.SortedSet(elems[1:])
		bind(e, elems[0])
		more := body(e)
		e.pop(&instance, mark)
		return more
	}
	c.within(&instance, func() {
		var inner *scope
		place = c.slot()
		bind, inner = c.keyPattern(x, sc)
		body = c.action(x.Args[0], inner, nil, func(e *Evaluator) bool { return from(e, e.slots[place].value.(*value.Set).Elems()) })
	})
	return func(e *Evaluator) bool { return from(e, asSet(x.Pos, domain(e)).Elems()) }
}

// target is the variable of the next state that x stands for, if it does for one.
func (c *compiler) target(x *core.Expr, sc *scope) *core.Variable {
	x, sc = c.shape(x, sc)
	if !c.primed {
		if x.Op != core.Prime {
			return nil
		}
		x, _ = c.shape(x.Args[0], sc)
	}
	if x.Op != core.Var {
		return nil
	}
	return x.Var
}

// assignment compiles "v' = e", "v' \in S" or "v' \subseteq S", which is a test once v' has a value.
func (c *compiler) assignment(x *core.Expr, v *core.Variable, sc *scope, then step) step {
	c.uses.next = true
	pos, i, right := x.Pos, v.Index, c.value(x.Args[1], sc)
	if x.Op == core.Eq {
		return func(e *Evaluator) bool {
			if old := e.next[i]; old != nil {
				return !equal(pos, old, right(e)) || then(e)
			}
			return e.assign(i, explicit(pos, right(e)), then)
		}
	}
	if x.Op == core.SubsetEq {
		right = unary(pos, right, value.NewPowerSet)
	}
	return func(e *Evaluator) bool {
		set := right(e)
		if old := e.next[i]; old != nil {
			return !contains(pos, set, old) || then(e)
		}
		if e.goal != nil && set.Kind() == value.SetKind {
			in, err := value.Contains(set, e.goal[i])
			if interrupted(err) {
				fail(pos, err)
			}
			return !in || e.assign(i, e.goal[i], then)
		}
		return e.each(pos, set, true, func(v value.Value) bool { return e.assign(i, v, then) })
	}
}

func (e *Evaluator) assign(i int, v value.Value, then step) bool {
	if e.goal != nil && !value.Identical(v, e.goal[i]) {
		return true
	}
	stamp := e.nextStamp
	e.next[i], e.nextStamp = v, e.stamp()
	e.missing--
	more := then(e)
	e.missing++
	e.next[i], e.nextStamp = nil, stamp
	return more
}
