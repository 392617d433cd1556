package eval

import (
	"induce/tla/core"
	"induce/tla/native"
	"induce/tla/source"
	"induce/tla/value"
)

// scope says at compile time what each name stands for. The nil scope is the top level.
type scope struct {
	parent  *scope
	local   *core.Local
	def     *core.Def
	binding *binding
	// blame is set inside built-in modules, to the user's call.
	blame source.Pos
}

// binding is the meaning of a name: a value in a slot, an operator, or an expression in its own scope.
type binding struct {
	slot  int // of the value, or the first of the expression's cells
	expr  *core.Expr
	def   *core.Def // the operator; or with expr, the definition of which that is the body
	scope *scope

	mayFail   bool // the slot may hold a *poison
	cells     int  // one for each state, and as many again for a function's memo
	global    bool
	constant  *code
	compiled  map[variant]compiledCode
	compiling bool

	highest    core.Level
	levelKnown bool
}

// variant tells the compilations of one expression apart. Each unit has its own, since it must own
// the slots that the code uses.
type variant struct {
	unit   *unit
	primed bool
}

type compiledCode struct {
	code code
	uses uses
}

func (sc *scope) with(entry scope) *scope {
	entry.parent = sc
	if sc != nil && entry.blame.File == nil {
		entry.blame = sc.blame
	}
	return &entry
}

func (sc *scope) withLocal(local *core.Local, b *binding) *scope {
	return sc.with(scope{local: local, binding: b})
}

func (sc *scope) find(local *core.Local, def *core.Def) *binding {
	for ; sc != nil; sc = sc.parent {
		if sc.local == local && sc.def == def {
			return sc.binding
		}
	}
	return nil
}

// variable makes a binding for a value.
func (c *compiler) variable() *binding { return &binding{slot: c.slot()} }

func (c *compiler) addCells(b *binding) {
	b.slot, b.cells = c.slots, 2
	if b.expr.Op == core.Function {
		b.cells = 4
	}
	for range b.cells {
		if b.global {
			c.slots++
		} else {
			c.slot()
		}
	}
}

// lookup gives the binding of the name that x uses: x is a Ref, a Call or an Operator.
func (c *compiler) lookup(x *core.Expr, sc *scope) *binding {
	if x.Op == core.Ref {
		b := sc.find(x.Local, nil)
		if b == nil {
			failf(x.Pos, "%s has no value here", x.Local.Name)
		}
		return b
	}
	if x.Def.Nested {
		if b := sc.find(nil, x.Def); b != nil {
			return b
		}
		return c.define(x.Def, sc, false)
	}
	b := c.globals[x.Def]
	if b == nil {
		b = c.define(x.Def, nil, true)
		c.globals[x.Def] = b
		if b.expr != nil {
			c.addCells(b)
		}
	}
	return b
}

func (c *compiler) define(def *core.Def, sc *scope, global bool) *binding {
	b := &binding{def: def, scope: sc, global: global}
	if len(def.Params) == 0 && (def.Body.Op == core.Function || !c.facts.recursive(def)) {
		b.expr = def.Body
	}
	return b
}

// let gives the scope of a LET's body, and the bindings whose cells must be emptied on entry.
func (c *compiler) let(x *core.Expr, sc *scope) (*scope, []*binding) {
	bindings := make([]*binding, len(x.Defs))
	for i, def := range x.Defs {
		bindings[i] = c.define(def, nil, false)
		sc = sc.with(scope{def: def, binding: bindings[i]})
	}
	for _, b := range bindings {
		b.scope = sc
		if b.expr != nil {
			c.addCells(b)
		}
	}
	return sc, bindings
}

// argument binds an argument by name, without cells. It reports whether the binding is new.
func (c *compiler) argument(x *core.Expr, sc *scope) (b *binding, fresh bool) {
	if x.Op == core.Operator || (x.Op == core.Ref || x.Op == core.Call) && len(x.Args) == 0 {
		if b := c.lookup(x, sc); b.def == nil || b.expr != nil || len(b.def.Params) > 0 {
			return b, false
		}
	}
	return &binding{expr: x, scope: sc}, true
}

// arguments binds the arguments of a call. It also lists the bindings that have new cells.
func (c *compiler) arguments(xs []*core.Expr, sc *scope) (args, fresh []*binding) {
	for _, x := range xs {
		b, isFresh := c.argument(x, sc)
		if isFresh && x.Op != core.Literal && x.Op != core.Var {
			c.addCells(b)
			fresh = append(fresh, b)
		}
		args = append(args, b)
	}
	return args, fresh
}

// inside is the scope of an operator's body, for a call at pos.
func inside(operator *binding, args []*binding, pos source.Pos) *scope {
	sc := operator.scope
	if operator.def.Library && !operator.def.Nested {
		sc = sc.with(scope{blame: pos})
	}
	for i, param := range operator.def.Params {
		sc = sc.withLocal(param, args[i])
	}
	return sc
}

// unfold looks through names, to see what form an expression has.
func (c *compiler) unfold(x *core.Expr, sc *scope) (*core.Expr, *scope) {
	for x.Op == core.Ref || x.Op == core.Call {
		switch b := c.lookup(x, sc); {
		case b.def != nil && c.facts.recursive(b.def), b.def == nil && b.expr == nil:
			return x, sc
		case b.expr != nil:
			x, sc = b.expr, b.scope
		default:
			args := make([]*binding, len(x.Args))
			for i, arg := range x.Args {
				args[i], _ = c.argument(arg, sc)
			}
			x, sc = b.def.Body, inside(b, args, x.Pos)
		}
	}
	return x, sc
}

// shape is unfold, but looks through LET too. Nothing would empty that LET's cells, so the result
// must not be compiled.
func (c *compiler) shape(x *core.Expr, sc *scope) (*core.Expr, *scope) {
	for x, sc = c.unfold(x, sc); x.Op == core.Let; x, sc = c.unfold(x.Args[0], sc) {
		sc, _ = c.let(x, sc)
	}
	return x, sc
}

// staleCells lists the cells that the binder of these bindings must empty.
func staleCells(bindings []*binding) (cells []int) {
	for _, b := range bindings {
		for i := range b.cells {
			if b.constant == nil || i >= 2 {
				cells = append(cells, b.slot+i)
			}
		}
	}
	return cells
}

// binding is k as the scope of the bindings.
func (k code) binding(bindings []*binding) code {
	cells := staleCells(bindings)
	if k.literal != nil || len(cells) == 0 {
		return k
	}
	return code{value: emptying(cells, k.value), test: emptying(cells, k.test), number: emptying(cells, k.number), pos: k.pos}
}

func emptying[T any](cells []int, run func(*Evaluator) T) func(*Evaluator) T {
	if run == nil || len(cells) == 0 {
		return run
	}
	return func(e *Evaluator) T {
		for _, cell := range cells {
			e.slots[cell].stamp = emptyStamp
		}
		return run(e)
	}
}

func (c *compiler) call(x *core.Expr, sc *scope) code {
	b := c.lookup(x, sc)
	if b.def == nil || b.expr != nil {
		return c.use(b)
	}
	args, fresh := c.arguments(x.Args, sc)
	return c.apply(b, args, x.Pos).binding(fresh)
}

// apply compiles a call of an operator.
func (c *compiler) apply(operator *binding, args []*binding, pos source.Pos) code {
	if c.facts.recursive(operator.def) || c.nodes > inlineNodes && operator.global && !operator.def.Library {
		return c.callInstance(operator, args, pos)
	}
	var k code
	before := c.nodes
	u := c.measure(func() { k = c.expr(operator.def.Body, inside(operator, args, pos)) })
	c.uses.add(u)
	if nodes := c.nodes - before; nodes >= worthRecalling && u.known() && !u.nothing() && len(operator.def.Body.Bounds) == 0 {
		return code{value: c.recalling(k.asValue(), u.inputs, nodes), pos: k.pos}
	}
	return k
}

// use compiles a use of a name that is no operator.
func (c *compiler) use(b *binding) code {
	switch {
	case b.expr == nil:
		c.uses.add(readsSlot(b.slot))
		return code{value: readSlot(b.slot, b.mayFail), slot: b.slot, inSlot: true}
	case b.constant != nil:
		return *b.constant
	case b.compiling:
		return c.selfReference(b)
	}
	key := variant{c.unit, c.primed}
	if b.global {
		key.unit = nil
	}
	done, ok := b.compiled[key]
	if !ok {
		done = c.compileBinding(b)
		if b.compiled == nil {
			b.compiled = map[variant]compiledCode{}
		}
		b.compiled[key] = done
	}
	c.uses.add(done.uses)
	return done.code
}

func readSlot(slot int, mayFail bool) valueFunc {
	if !mayFail {
		return func(e *Evaluator) value.Value { return e.slots[slot].value }
	}
	return func(e *Evaluator) value.Value {
		v := e.slots[slot].value
		if p, ok := v.(*poison); ok {
			panic(failure{p.err})
		}
		return v
	}
}

func (c *compiler) compileBinding(b *binding) compiledCode {
	outer := c.unit
	if b.global {
		c.unit = &unit{}
	}
	var k code
	u := c.measure(func() {
		if b.def != nil && c.facts.recursive(b.def) {
			k = c.recursiveFunction(b)
		} else {
			k = c.expr(b.expr, b.scope)
		}
	})
	c.unit = outer
	if b.global && u.pending {
		u.opaque = true // this record outlasts the definition that it waits for
	} else if b.global {
		u.forgetSlots(0)
		// Like TLC, evaluate a constant definition once, even if it prints or draws.
		if u.effect < native.Volatile && (b.expr.Level == core.ConstantLevel || !u.now && !u.next) {
			u = uses{}
		}
	}
	switch {
	case u.nothing():
		k = once(k)
		b.constant = &k
	case b.cells > 0 && b.expr.Op != core.Var && (!b.global || u.effect < native.Volatile):
		k = cached(k, c.cell(b, 0), u)
	}
	return compiledCode{k, u}
}

// cell is the slot of one of b's pairs of cells, for the state that variables are read from.
func (c *compiler) cell(b *binding, pair int) int {
	if c.primed {
		return b.slot + 2*pair + 1
	}
	return b.slot + 2*pair
}

// stampFor is the stamp of a cell that is up to date.
func (e *Evaluator) stampFor(u *uses) uint64 {
	switch {
	case u.next:
		return e.nextStamp
	case u.now:
		return e.nowStamp
	}
	return timelessStamp
}

func cached(k code, cell int, u uses) code {
	run := k.asValue()
	return code{pos: k.pos, value: func(e *Evaluator) value.Value {
		stamp := e.stampFor(&u)
		if s := &e.slots[cell]; s.stamp == stamp {
			return s.value
		}
		v := run(e)
		e.slots[cell] = slot{v, stamp}
		return v
	}}
}
