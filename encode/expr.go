package encode

import (
	"slices"

	"induce/term"
	"induce/tla/core"
	"induce/tla/value"
)

func (m *machine) values(xs []*core.Expr, sc *scope) []*sym {
	values := make([]*sym, len(xs))
	for i, x := range xs {
		values[i] = m.value(x, sc)
	}
	return values
}

// visit accounts for the evaluation of x, until the caller lowers m.nesting again.
func (m *machine) visit(x *core.Expr) {
	if x.Pos.File != nil {
		m.at = x.Pos
	}
	if m.nesting++; m.nesting > mostNesting {
		m.refuse("the definitions nest too deeply to unroll")
	}
	m.spend(1)
}

func (m *machine) value(x *core.Expr, sc *scope) *sym {
	m.visit(x)
	v := m.dispatch(x, sc)
	m.nesting--
	return v
}

func (m *machine) dispatch(x *core.Expr, sc *scope) *sym {
	switch x.Op {
	case core.Literal:
		if v := m.concrete(x.Value, nil); v != nil {
			return v
		}
		return m.concrete(value.Explicit(x.Value))
	case core.Var:
		return m.variable(x.Var)
	case core.Ref:
		if len(x.Args) > 0 {
			return m.call(x, sc)
		}
		if bound := sc.find(x.Local); bound.value == nil {
			return m.force(bound.argument)
		} else {
			return bound.value
		}
	case core.Call:
		return m.call(x, sc)
	case core.Let:
		return m.value(x.Args[0], sc.withDefs(x.Defs))
	case core.If, core.Case:
		return m.conditional(x.Args, sc)
	case core.Choose:
		return m.chosen(x, sc)
	case core.SetFilter:
		test := func(v *sym) lit { return m.holds(x.Args[0], m.bind(x.Bounds[0], v, sc)) }
		return m.setValue(m.narrowed(m.filter(m.setOf(x.Bounds[0], sc), test), x, sc))
	case core.SetMap:
		return m.setValue(m.mapSet(x, sc))
	case core.Function:
		return m.construct(x, sc)
	case core.Apply:
		if def, home := m.ruleOf(x.Args[0], sc); def != nil {
			return m.applyRule(def, home, m.value(x.Args[1], sc))
		}
		return m.apply(m.asFunction(m.value(x.Args[0], sc)), m.value(x.Args[1], sc))
	case core.Except:
		return m.except(x, sc)
	case core.SelectSeq:
		return m.selectSeq(x, sc)
	case core.FoldSet, core.FoldSeq:
		return m.fold(x, sc)
	case core.Prime:
		return m.later(x.Args[0], sc)
	case core.Unsupported, core.Compose, core.Always, core.Eventually, core.LeadsTo, core.WeakFair, core.StrongFair:
		m.refuse(either(x.Name, "this action or temporal operator") + " cannot be encoded here")
	}
	if l, ok := m.formula(x, sc); ok {
		return m.boolean(l)
	}
	args := m.values(x.Args, sc)
	m.at = x.Pos
	return m.operate(x, args)
}

func (m *machine) variable(v *core.Variable) *sym {
	m.reads |= readsNow
	if m.now == nil || m.now.values[v.Index] == nil {
		m.fail(yes)
		return undefined
	}
	return m.now.values[v.Index]
}

// later evaluates x in the next state.
func (m *machine) later(x *core.Expr, sc *scope) *sym {
	outer, reads := m.moment, m.reads
	m.moment, m.reads = moment{now: m.next, primed: true}, 0
	v := m.value(x, sc)
	if m.reads != 0 {
		reads |= readsNext
	}
	m.moment, m.reads = outer, reads
	return v
}

// conditional evaluates the arms of an IF or a CASE.
func (m *machine) conditional(arms []*core.Expr, sc *scope) *sym {
	switch len(arms) {
	case 0:
		m.fail(yes)
		return undefined
	case 1:
		return m.value(arms[0], sc)
	}
	c, then, otherwise := m.holds(arms[0], sc), undefined, undefined
	m.under(c, func() { then = m.value(arms[1], sc) })
	m.under(c.Not(), func() { otherwise = m.conditional(arms[2:], sc) })
	return m.choose(c, then, otherwise)
}

// operate applies an operator that needs only the values of its operands.
func (m *machine) operate(x *core.Expr, args []*sym) *sym {
	if s := m.setOp(x, args); s != nil {
		return m.setValue(s)
	}
	switch x.Op {
	case core.Tuple:
		return m.tuple(args)
	case core.Record:
		return m.record(x.Fields, args)
	case core.MapsTo:
		return m.mapsTo(args[0], args[1])
	case core.Merge:
		return m.mergeFunctions(m.asFunction(args[0]), m.asFunction(args[1]))
	case core.Cardinality:
		return m.integer(m.cardinality(m.asSet(args[0])))
	case core.IsFiniteSet:
		return m.boolean(m.isFinite(m.asSet(args[0])))
	case core.Len, core.Append, core.Concat, core.Head, core.Tail, core.SubSeq:
		if args[0].kinds() != 1<<value.StringKind {
			return m.sequenceOp(x.Op, args)
		}
	case core.Add, core.Sub, core.Neg, core.Mul, core.Div, core.Mod:
		if slices.ContainsFunc(args, func(arg *sym) bool { return arg.known == nil }) {
			return m.integer(m.arithmetic(x.Op, m.asInt(args[0]), m.asInt(args[len(args)-1])))
		}
	case core.Native:
		switch x.Name {
		case "Print":
			return args[1]
		case "PrintT":
			return m.boolean(yes)
		}
		if m.program.Impure(x) {
			m.refuse(x.Name + " does not follow from the state alone")
		}
	}
	return m.byCases(x, args)
}

func (m *machine) arithmetic(op core.Op, x, y *term.Int) *term.Int {
	switch op {
	case core.Add:
		return m.Add(x, y)
	case core.Sub:
		return m.Subtract(x, y)
	case core.Neg:
		return m.Negate(x)
	case core.Mul:
		return m.Multiply(x, y)
	case core.Mod:
		m.fail(m.AtMost(y, 0))
		_, remainder := m.Divide(x, y)
		return remainder
	}
	m.fail(m.Is(y, 0))
	if y.Lo < 0 {
		negative := m.AtMost(y, -1)
		x, y = m.Choose(negative, m.Negate(x), x), m.Choose(negative, m.Negate(y), y)
	}
	quotient, _ := m.Divide(x, y)
	return quotient
}

// setOp gives nil unless x's operator makes a set.
func (m *machine) setOp(x *core.Expr, args []*sym) *set {
	switch x.Op {
	case core.SetOf:
		members := make([]option, len(args))
		for i, arg := range args {
			members[i] = option{arg, yes}
		}
		s := m.collect(members)
		if len(args) == 1 {
			s.takenFrom = args[0].chosenFrom
		}
		return s
	case core.Union:
		return m.unionOf([]guardedSet{{m.asSet(args[0]), yes}, {m.asSet(args[1]), yes}})
	case core.BigUnion:
		var parts []guardedSet
		for _, o := range m.members(m.asSet(args[0])) {
			m.under(o.when, func() { parts = append(parts, guardedSet{m.asSet(o.value), o.when}) })
		}
		return m.unionOf(parts)
	case core.Intersect:
		return m.intersect(m.asSet(args[0]), m.asSet(args[1]))
	case core.Difference:
		return m.difference(m.asSet(args[0]), m.asSet(args[1]))
	case core.PowerSet:
		return m.powerSet(m.asSet(args[0]))
	case core.Product:
		return m.productOf(m.tuple(args))
	case core.RecordSet:
		return m.productOf(m.record(x.Fields, args))
	case core.FunctionSet:
		return m.functionSet(m.asSet(args[0]), m.asSet(args[1]))
	case core.SeqSet:
		return m.sequences(m.asSet(args[0]))
	case core.Domain:
		return m.domain(m.asFunction(args[0]))
	case core.NatSet:
		return m.integers(0)
	case core.IntSet:
		return m.integers(term.NoLower)
	case core.StringSet:
		return m.strings()
	case core.Range:
		s := m.integerRange(m.asInt(args[0]), m.asInt(args[1]))
		if args[0].known != nil && args[1].known != nil && s.size() <= smallScalar {
			return m.listed(s)
		}
		return s
	}
	return nil
}
