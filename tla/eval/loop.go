package eval

import (
	"math/rand/v2"

	"induce/tla/core"
	"induce/tla/source"
	"induce/tla/value"
)

// pattern is where a bound's element goes: a slot for the whole, and for <<x, y>> one for each part.
type pattern struct {
	slot  int
	parts []int
	pos   source.Pos
}

func (c *compiler) pattern(bound core.Bound, sc *scope, pos source.Pos) (*pattern, *scope) {
	whole := c.variable()
	p := &pattern{slot: whole.slot, pos: pos}
	if !bound.Tuple {
		return p, sc.withLocal(bound.Locals[0], whole)
	}
	for _, local := range bound.Locals {
		part := c.variable()
		p.parts, sc = append(p.parts, part.slot), sc.withLocal(local, part)
	}
	return p, sc
}

// keyPattern binds the arguments of a function, which with several bounds come as a tuple.
func (c *compiler) keyPattern(x *core.Expr, sc *scope) (bind func(*Evaluator, value.Value), inner *scope) {
	patterns := make([]*pattern, len(x.Bounds))
	for i, bound := range x.Bounds {
		patterns[i], sc = c.pattern(bound, sc, x.Pos)
	}
	if len(patterns) == 1 {
		return patterns[0].bind, sc
	}
	return func(e *Evaluator, key value.Value) {
		for i, part := range key.(*value.Func).Values() {
			patterns[i].bind(e, part)
		}
	}, sc
}

func (p *pattern) bind(e *Evaluator, v value.Value) {
	e.slots[p.slot].value = v
	if p.parts != nil {
		p.split(e, v)
	}
}

func (p *pattern) split(e *Evaluator, v value.Value) {
	tuple, ok := v.(*value.Func)
	if !ok || !tuple.IsSeq() || tuple.Len() != len(p.parts) {
		failf(p.pos, "expected a tuple of %d values, but found %s", len(p.parts), value.Brief(v))
	}
	for i, part := range tuple.Values() {
		e.slots[p.parts[i]].value = part
	}
}

func (c *compiler) boundSet(x *core.Expr, bound core.Bound, sc *scope) valueFunc {
	if bound.Set == nil {
		return failing(x.Pos, bound.Locals[0].Name+` has no bound, so its values cannot be listed; write "`+bound.Locals[0].Name+` \in S"`).value
	}
	return c.value(bound.Set, sc)
}

// domain is the set of all bindings of x's bounds, in the form that keyPattern takes.
func (c *compiler) domain(x *core.Expr, sc *scope) valueFunc {
	sets := make([]valueFunc, len(x.Bounds))
	for i, bound := range x.Bounds {
		sets[i] = c.boundSet(x, bound, sc)
	}
	if len(sets) == 1 {
		return sets[0]
	}
	return product(x.Pos, listing(nil, sets, nil))
}

// loop runs a body for each binding of x's bounds, the first outermost, until it gives stopOn.
// The result is stopOn if it did, and the opposite if not. An action's loop follows the search's mode.
func (c *compiler) loop(x *core.Expr, sc *scope, stopOn, action bool, body func(*scope, *pattern) testFunc) testFunc {
	n := len(x.Bounds)
	sets, patterns := make([]valueFunc, n), make([]*pattern, n)
	inner := sc
	for i, bound := range x.Bounds {
		sets[i] = c.boundSet(x, bound, sc)
		patterns[i], inner = c.pattern(bound, inner, x.Pos)
	}
	run := body(inner, patterns[0])
	if n == 1 {
		return iterate(sets[0], patterns[0], stopOn, action, run)
	}
	held := make([]int, n)
	for i := n - 1; i >= 0; i-- {
		held[i] = c.slot()
		run = iterate(readSlot(held[i], false), patterns[i], stopOn, action, run)
	}
	return func(e *Evaluator) bool {
		for i, set := range sets {
			v := set(e)
			e.slots[held[i]].value = v
		}
		return run(e)
	}
}

func iterate(set valueFunc, p *pattern, stopOn, action bool, body testFunc) testFunc {
	return func(e *Evaluator) bool {
		v := set(e)
		s, listed := v.(*value.Set)
		if !listed || action && e.random != nil {
			return e.each(p.pos, v, action, func(v value.Value) bool {
				p.bind(e, v)
				return body(e) != stopOn
			}) != stopOn
		}
		for _, elem := range s.Elems() {
			e.tick()
			p.bind(e, elem)
			if body(e) == stopOn {
				return stopOn
			}
		}
		return !stopOn
	}
}

// worthListing is the size up to which a lazy set is listed, since it then remembers its list.
const worthListing = 1 << 10

// each visits the elements of any set, and reports whether it saw them all.
func (e *Evaluator) each(pos source.Pos, set value.Value, action bool, visit func(value.Value) bool) bool {
	if set.Kind() != value.SetKind {
		fail(pos, value.Mismatch("a set", set))
	}
	if _, isRange := set.(value.Range); !isRange && value.SizeBound(set) <= worthListing {
		if listed, err := value.AsSet(set); err == nil {
			set = listed
		}
	}
	if action {
		if listed, ok := set.(*value.Set); ok && e.random != nil {
			return shuffled(e.random, listed.Len(), func(i int) bool {
				e.tick()
				return visit(listed.Elems()[i])
			})
		}
		if !value.IsExplicit(set) && !e.tryLikely(pos, set, visit) {
			return false
		}
	}
	all := true
	check(pos, value.Each(set, func(v value.Value) bool {
		e.tick()
		all = visit(v)
		return all
	}))
	return all
}

// draws is how often a large set is sampled before it is gone through in order.
const draws = 256

// tryLikely visits first some elements of a large set that may end the search at once.
func (e *Evaluator) tryLikely(pos source.Pos, set value.Value, visit func(value.Value) bool) bool {
	if e.random != nil {
		for range draws {
			e.tick()
			v, err := value.Sample(set, e.random)
			check(pos, err)
			if v != nil && !visit(v) {
				return false
			}
		}
	}
	if e.goal == nil || value.SizeBound(set) <= worthListing {
		return true
	}
	for i, wanted := range e.goal {
		for _, v := range traces(e.now[i], wanted) {
			if in, _ := value.Contains(set, v); in && !visit(v) {
				return false
			}
		}
	}
	return true
}

// traces lists the values that an action may have picked to change old into changed.
func traces(old, changed value.Value) []value.Value {
	found := []value.Value{changed}
	switch changed := changed.(type) {
	case *value.Set:
		if old, ok := old.(*value.Set); ok {
			added := changed.Minus(old)
			found = append(append(found, added, old.Minus(changed)), added.Elems()...)
		}
	case *value.Func:
		before, _ := old.(*value.Func)
		for i, key := range changed.Keys() {
			var was value.Value
			if before != nil {
				was, _ = before.Get(key)
			}
			if is := changed.Values()[i]; was == nil || !value.Identical(was, is) {
				found = append(found, traces(was, is)...)
			}
		}
	}
	return found
}

// shuffled visits 0..n-1 in a random order, and reports whether it saw them all.
func shuffled(r *rand.Rand, n int, visit func(int) bool) bool {
	var buffer [32]int32
	order := buffer[:0]
	for i := range n {
		order = append(order, int32(i))
	}
	for left := n; left > 0; left-- {
		i := r.IntN(left)
		if !visit(int(order[i])) {
			return false
		}
		order[i] = order[left-1]
	}
	return true
}
