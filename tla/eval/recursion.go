package eval

import (
	"errors"
	"slices"
	"sync/atomic"

	"induce/tla/core"
	"induce/tla/native"
	"induce/tla/source"
	"induce/tla/value"
)

// maxDepth bounds the nesting of closures at run time, and so the Go stack.
const maxDepth = 600_000

// unit is code that may be entered again while it runs. It saves its slots on entry.
type unit struct {
	slots   []int
	nesting int
}

type savedSlot struct {
	slot
	index int
}

// push saves a unit's slots, and gives what pop needs.
func (e *Evaluator) push(u *unit, pos source.Pos) (mark int) {
	e.tick()
	if e.depth += u.weight(); e.depth > maxDepth {
		fail(pos, value.Limitf("the recursion is too deep, and may be endless"))
	}
	mark = len(e.saved)
	for _, index := range u.slots {
		e.saved = append(e.saved, savedSlot{e.slots[index], index})
	}
	return mark
}

func (u *unit) weight() int { return 2 + u.nesting + len(u.slots)/4 }

func (e *Evaluator) pop(u *unit, mark int) {
	e.depth -= u.weight()
	e.restore(mark)
}

func (e *Evaluator) restore(mark int) {
	for i := len(e.saved) - 1; i >= mark; i-- {
		e.slots[e.saved[i].index] = e.saved[i].slot
	}
	e.saved = e.saved[:mark]
}

// within compiles the code of a unit.
func (c *compiler) within(u *unit, compile func()) {
	outer, nesting := c.unit, c.nesting
	c.unit, c.nesting = u, 0
	compile()
	c.unit, c.nesting = outer, nesting
}

// later puts off a compilation until its code first runs. That unrolls, as far as it is used,
// a recursion that cannot be compiled once.
func later[T any](c *compiler, pos source.Pos, compile func(*compiler) func(*Evaluator) T) func(*Evaluator) T {
	type piece struct {
		unit
		run func(*Evaluator) T
	}
	var ready atomic.Pointer[routine[*piece]]
	p, primed := c.program, c.primed
	return func(e *Evaluator) T {
		r := ready.Load()
		if r == nil {
			ready.CompareAndSwap(nil, build(p, func(c *compiler) *piece {
				made := &piece{}
				c.primed, c.unit = primed, &made.unit
				made.run = compile(c)
				return made
			}))
			r = ready.Load()
		}
		e.reserve(r.slots)
		mark := e.push(&r.run.unit, pos)
		result := r.run.run(e)
		e.pop(&r.run.unit, mark)
		return result
	}
}

// instance is a definition compiled once for all calls with the same arguments by name.
type instance struct {
	unit
	owner   *scope
	byName  []*binding // nil for an argument passed by value
	primed  bool
	params  []int // the slots of the arguments passed by value
	body    valueFunc
	domain  valueFunc // with bind, for a function that is applied point by point
	bind    func(*Evaluator, value.Value)
	first   int // its first slot
	uses    uses
	settled bool
	waiting []*instance // finished inside this one, with pending uses
}

// poison stands for an argument that was evaluated ahead of need, and failed.
type poison struct {
	value.Value
	err error
}

// byName lists the arguments that cannot be evaluated before the call without changing its meaning.
func (c *compiler) byName(def *core.Def, args []*binding) []*binding {
	primes := c.facts.primesNames(def)
	for _, arg := range args {
		if arg.expr == nil && arg.def != nil {
			primes = primes || c.facts.primesNames(arg.def) ||
				slices.ContainsFunc(mentioned(arg.def.Body), func(l *core.Local) bool { return l.Arity > 0 })
		}
	}
	kept := make([]*binding, len(args))
	for i, arg := range args {
		if arg.expr == nil && arg.def != nil || primes && arg.level() > core.ConstantLevel ||
			arg.expr != nil && !arg.global && core.Reaches(arg.expr, func(x *core.Expr) bool { return effectOf(x) != native.Pure }) {
			kept[i] = arg
		}
	}
	return kept
}

func (c *compiler) callInstance(operator *binding, args []*binding, pos source.Pos) code {
	def, byName := operator.def, c.byName(operator.def, args)
	in := c.findInstance(operator, byName)
	if in == nil {
		if slices.ContainsFunc(c.instances[def], func(other *instance) bool { return slices.Contains(c.open, other) }) {
			c.uses.add(anything)
			return code{value: later(c, pos, func(c *compiler) valueFunc { return c.callInstance(operator, args, pos).value })}
		}
		in = c.newInstance(operator, byName, func(in *instance) valueFunc {
			params := slices.Clone(byName)
			for i := range params {
				if params[i] == nil {
					params[i] = c.variable()
					params[i].mayFail = true
					in.params = append(in.params, params[i].slot)
				}
			}
			return c.value(def.Body, inside(operator, params, pos))
		})
	}
	highest := operator.level()
	var operands []valueFunc
	for i, arg := range args {
		if byName[i] == nil {
			operands = append(operands, c.ahead(arg))
		} else {
			highest = max(highest, arg.level())
		}
	}
	c.useInstance(in, highest)
	return code{value: func(e *Evaluator) value.Value {
		var buffer [6]value.Value
		values := buffer[:0]
		for _, operand := range operands {
			values = append(values, operand(e))
		}
		mark := e.push(&in.unit, pos)
		for i, v := range values {
			e.slots[in.params[i]].value = v
		}
		v := in.body(e)
		e.pop(&in.unit, mark)
		return v
	}}
}

// ahead evaluates an argument that may turn out not to be needed.
func (c *compiler) ahead(arg *binding) valueFunc {
	k := c.use(arg)
	run := k.asValue()
	switch {
	case arg.expr == nil:
		return readSlot(arg.slot, false)
	case k.literal != nil:
		return run
	}
	return func(e *Evaluator) value.Value { return e.ifPossible(run) }
}

// ifPossible gives a *poison in place of an error that is the spec's fault.
func (e *Evaluator) ifPossible(run valueFunc) value.Value {
	v, err := e.attempt(run)
	if err == nil {
		return v
	}
	if interrupted(err) || errors.Is(err, value.ErrLimit) {
		panic(failure{err})
	}
	return &poison{err: err}
}

func (c *compiler) findInstance(operator *binding, byName []*binding) *instance {
	for _, in := range c.instances[operator.def] {
		if in.owner == operator.scope && in.primed == c.primed && slices.Equal(in.byName, byName) {
			return in
		}
	}
	return nil
}

func (c *compiler) newInstance(operator *binding, byName []*binding, compile func(*instance) valueFunc) *instance {
	in := &instance{owner: operator.scope, byName: byName, primed: c.primed, first: c.slots}
	c.instances[operator.def] = append(c.instances[operator.def], in)
	c.open = append(c.open, in)
	before := c.nodes
	c.within(&in.unit, func() {
		in.uses = c.measure(func() {
			c.slot() // what calls from inside count as reading, so that they are not taken for constants
			in.body = compile(in)
		})
	})
	c.open = c.open[:len(c.open)-1]
	in.settled = true
	// Mutual recursion: what was finished inside an open definition uses all that it does.
	if in.uses.pending && in.uses.readsSlots() && len(c.open) > 0 {
		outer := c.open[len(c.open)-1]
		outer.waiting = append(append(outer.waiting, in), in.waiting...)
		return in
	}
	in.uses.pending = false
	if in.uses.known() && in.bind == nil {
		inputs := slices.Clone(in.uses.inputs)
		for _, param := range in.params {
			inputs = append(inputs, input(param))
		}
		in.body = c.recalling(in.body, inputs, c.nodes-before)
	}
	for _, inner := range in.waiting {
		inner.uses.add(in.uses)
		inner.uses.pending = false
	}
	return in
}

// useInstance records a call. The level stands in for uses that are not known yet.
func (c *compiler) useInstance(in *instance, highest core.Level) {
	c.uses.add(in.uses)
	if !in.settled {
		c.uses.add(readsSlot(in.first))
	}
	if !in.settled || in.uses.pending {
		state := highest >= core.StateLevel
		c.uses.add(uses{pending: true, now: state && !c.primed, next: highest >= core.ActionLevel || state && c.primed})
	}
}

// snapshot is the surroundings of a lazy value, kept so that its code can run after they are gone.
type snapshot struct {
	e       *Evaluator
	slots   []slot
	states  states
	running bool
}

func (e *Evaluator) snapshot() *snapshot {
	e.snapshots++
	s := &snapshot{e: e, slots: slices.Clone(e.slots), states: e.states}
	s.states.now, s.states.next = slices.Clone(e.now), slices.Clone(e.next)
	return s
}

func (s *snapshot) run(pos source.Pos, run valueFunc) (value.Value, error) {
	e := s.e
	slots, states, depth := e.slots, e.states, e.depth
	// A recursion that makes a snapshot at each level holds them all.
	if e.depth += 20 + len(slots)/8; e.depth > maxDepth {
		e.depth = depth
		return nil, catch(func() { fail(pos, value.Limitf("the recursion is too deep, and may be endless")) })
	}
	e.slots, e.states = s.slots, s.states
	running := s.running
	if running {
		e.slots = slices.Clone(s.slots)
	}
	s.running = true
	v, err := e.attempt(run)
	if s.running = running; !running {
		s.slots = e.slots
	}
	e.slots, e.states, e.depth = slots, states, depth
	return v, err
}
