package eval

import (
	"sync/atomic"

	"induce/tla/core"
	"induce/tla/native"
	"induce/tla/value"
)

// Limits on the code that definitions expand into.
const (
	inlineNodes = 200_000 // past this, definitions are called instead of expanded where they can be
	maxNodes    = 3_000_000
	maxNesting  = 100_000
)

type compiler struct {
	position
	program *Program
	slots   int
	nodes   int

	globals   map[*core.Def]*binding
	instances map[*core.Def][]*instance
	open      []*instance // those being compiled
	facts     facts
	fieldSets map[string]*value.Set
}

// position is the compiler's state at one place in the code.
type position struct {
	primed  bool // variables are read from the next state, as they are in Init
	unit    *unit
	uses    uses // of the expression so far
	nesting int
}

func newCompiler(p *Program) *compiler {
	return &compiler{program: p, globals: map[*core.Def]*binding{}, instances: map[*core.Def][]*instance{}, facts: newFacts(),
		fieldSets: map[string]*value.Set{}}
}

// slot gives out a slot that belongs to the current unit.
func (c *compiler) slot() int {
	c.unit.slots = append(c.unit.slots, c.slots)
	c.slots++
	return c.slots - 1
}

// measure gives the uses of what compile compiles, without adding them to the current ones.
func (c *compiler) measure(compile func()) uses {
	before, first := c.uses, c.slots
	c.uses = uses{}
	compile()
	u := c.uses
	c.uses = before
	u.forgetSlots(first)
	return u
}

// descend counts one more level of code, and places x where its errors should point.
func (c *compiler) descend(x *core.Expr, sc *scope) *core.Expr {
	if sc != nil && sc.blame.File != nil {
		moved := *x
		moved.Pos = sc.blame
		x = &moved
	}
	c.nodes++
	c.nesting++
	c.unit.nesting = max(c.unit.nesting, c.nesting)
	if c.nodes > maxNodes || c.nesting > maxNesting {
		fail(x.Pos, value.Limitf("the definitions here expand too far: the limits are %d operators and a nesting of %d", maxNodes, maxNesting))
	}
	return x
}

// expr compiles an expression. One that depends on nothing is evaluated once, when first needed.
func (c *compiler) expr(x *core.Expr, sc *scope) (k code) {
	x = c.descend(x, sc)
	before := c.nodes
	u := c.measure(func() { k = c.dispatch(x, sc) })
	c.nesting--
	c.uses.add(u)
	k.pos = x.Pos
	switch {
	case u.nothing() && x.Op != core.Ref && (x.Op != core.Call || len(x.Args) > 0):
		return once(k)
	case u.known() && (len(x.Bounds) > 0 || x.Op == core.FoldSet || x.Op == core.FoldSeq || x.Op == core.SelectSeq):
		return code{value: c.recalling(k.asValue(), u.inputs, c.nodes-before), pos: k.pos}
	}
	return k
}

func (c *compiler) value(x *core.Expr, sc *scope) valueFunc   { return c.expr(x, sc).asValue() }
func (c *compiler) test(x *core.Expr, sc *scope) testFunc     { return c.expr(x, sc).asTest() }
func (c *compiler) number(x *core.Expr, sc *scope) numberFunc { return c.expr(x, sc).asNumber() }

func (c *compiler) values(xs []*core.Expr, sc *scope) []valueFunc {
	runs := make([]valueFunc, len(xs))
	for i, x := range xs {
		runs[i] = c.value(x, sc)
	}
	return runs
}

// constant is a value that all evaluators share, once one of them has computed it.
type constant struct {
	shared atomic.Pointer[value.Value]
	run    valueFunc
}

func once(k code) code {
	if k.literal != nil {
		return k
	}
	cell := &constant{run: k.asValue()}
	return code{pos: k.pos, value: func(e *Evaluator) value.Value {
		if v := cell.shared.Load(); v != nil {
			return *v
		}
		return cell.compute(e)
	}}
}

func (cell *constant) compute(e *Evaluator) value.Value {
	if v, ok := e.private[cell]; ok {
		e.snapshots++
		return v
	}
	before := e.snapshots
	v := cell.run(e)
	if e.snapshots == before || value.IsExplicit(v) {
		cell.shared.CompareAndSwap(nil, &v)
		return *cell.shared.Load()
	}
	if e.private == nil {
		e.private = map[*constant]value.Value{}
	}
	e.private[cell] = v
	return v
}

func (c *compiler) dispatch(x *core.Expr, sc *scope) code {
	switch x.Op {
	case core.Literal:
		return literal(x.Value)
	case core.Var:
		return c.read(x)
	case core.Ref, core.Call:
		return c.call(x, sc)
	case core.Let:
		inner, bindings := c.let(x, sc)
		return c.expr(x.Args[0], inner).binding(bindings)
	case core.Native:
		return c.native(x, sc)
	case core.And, core.Or, core.Not, core.Implies, core.Equiv, core.Eq, core.Forall, core.Exists, core.Assert:
		return code{test: c.formula(x, sc)}
	case core.If, core.Case:
		return c.conditional(x, x.Args, sc)
	case core.Choose:
		return code{value: c.choose(x, sc)}
	case core.In, core.SubsetEq, core.IsFiniteSet:
		return code{test: c.setFormula(x, sc)}
	case core.SetOf, core.SetFilter, core.SetMap, core.Union, core.Intersect, core.Difference, core.PowerSet, core.BigUnion,
		core.Product, core.NatSet, core.IntSet, core.StringSet, core.FunctionSet, core.RecordSet, core.Range, core.SeqSet:
		return c.set(x, sc)
	case core.Function, core.Record, core.Tuple, core.Apply, core.Domain, core.Except, core.MapsTo, core.Merge:
		return c.function(x, sc)
	case core.Add, core.Sub, core.Neg, core.Mul, core.Div, core.Mod, core.Pow, core.Cardinality, core.Len:
		return code{number: c.arithmetic(x, sc)}
	case core.Less, core.LessEq, core.Greater, core.GreaterEq:
		return code{test: c.comparison(x, sc)}
	case core.Append, core.Concat, core.Head, core.Tail, core.SubSeq, core.SelectSeq:
		return code{value: c.sequence(x, sc)}
	case core.FoldSet, core.FoldSeq:
		return code{value: c.fold(x, sc)}
	case core.Prime:
		return c.prime(x, x.Args[0], sc)
	case core.Unchanged, core.Enabled, core.Compose, core.Square, core.Angle:
		return code{test: c.stepFormula(x, sc)}
	case core.Unsupported:
		return failing(x.Pos, x.Name+" is not supported")
	case core.Operator:
		return failing(x.Pos, "expected a value, but found the operator "+x.Def.Name)
	}
	return failing(x.Pos, "a temporal formula has no value in a single state or step")
}

func (c *compiler) read(x *core.Expr) code {
	i := x.Var.Index
	c.uses.add(readsVariable(i, c.primed))
	if c.primed {
		return code{value: func(e *Evaluator) value.Value {
			v := e.next[i]
			if v == nil && e.initial {
				failf(x.Pos, "%s is read before the initial predicate gives it a value", x.Var.Name)
			} else if v == nil {
				failf(x.Pos, "%s' is read before it is given a value", x.Var.Name)
			}
			return v
		}}
	}
	return code{value: func(e *Evaluator) value.Value {
		v := e.now[i]
		if v == nil {
			failf(x.Pos, "the variable %s has no value here", x.Var.Name)
		}
		return v
	}}
}

func (c *compiler) prime(x, operand *core.Expr, sc *scope) code {
	if c.primed {
		return failing(x.Pos, "a prime cannot stand inside another, or in an initial predicate")
	}
	c.primed = true
	k := c.expr(operand, sc)
	c.primed = false
	return k
}

func (c *compiler) native(x *core.Expr, sc *scope) code {
	operator, ok := native.Lookup(x.Name)
	if !ok {
		return failing(x.Pos, x.Name+" is not supported")
	}
	c.uses.add(uses{effect: operator.Effect})
	args, primed := c.values(x.Args, sc), c.primed
	return code{value: func(e *Evaluator) value.Value {
		mark := len(e.scratch)
		for _, arg := range args {
			v := arg(e)
			e.scratch = append(e.scratch, v)
		}
		e.call.Pos, e.call.Level = x.Pos, e.level
		if e.initial {
			e.call.Level = 0
		} else if primed {
			e.call.Level++
		}
		v, err := operator.Run(&e.call, e.scratch[mark:])
		e.scratch = e.scratch[:mark]
		check(x.Pos, err)
		return e.built(v)
	}}
}
