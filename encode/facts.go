package encode

import (
	"maps"
	"slices"

	"induce/term"
	"induce/tla/core"
	"induce/tla/value"
)

// formulaIn is an expression with the scope that it is read in.
type formulaIn struct {
	expr  *core.Expr
	scope *scope
}

// measure is what a fact speaks of: a value itself, its length or cardinality, or its domain.
type measure uint8

const (
	itself measure = iota
	itsSize
	itsDomain
)

// fact relates a measure, on the left, to an expression.
type fact struct {
	of       measure
	relation core.Op
	formulaIn
}

// part holds what an invariant says of the state, of a variable, or of a part of one, whenever that
// is there. Facts only narrow down the values to try: the invariant is then evaluated on them.
type part struct {
	// path starts with the number of a variable.
	path  []*sym
	facts []fact
	// splits holds disjunctions of which each case may say what the part is.
	splits [][]formulaIn
	// forAll holds the quantifiers that range over the part's domain.
	forAll   []formulaIn
	children map[*sym]*part
}

func (p *part) child(key *sym) *part {
	if p.children == nil {
		p.children = map[*sym]*part{}
	}
	if p.children[key] == nil {
		p.children[key] = &part{path: append(slices.Clip(p.path), key)}
	}
	return p.children[key]
}

// at gives nil for a path that is not within p.
func (p *part) at(path []*sym) *part {
	if path == nil || len(path) < len(p.path) || !slices.Equal(path[:len(p.path)], p.path) {
		return nil
	}
	for _, key := range path[len(p.path):] {
		p = p.child(key)
	}
	return p
}

func (p *part) clone() *part {
	c := &part{p.path, slices.Clip(p.facts), slices.Clip(p.splits), slices.Clip(p.forAll), maps.Clone(p.children)}
	for key, child := range c.children {
		c.children[key] = child.clone()
	}
	return c
}

// walk visits p, and the parts within each for which visit returns true.
func (p *part) walk(visit func(*part) bool) {
	if visit(p) {
		for _, child := range p.children {
			child.walk(visit)
		}
	}
}

var mirrored = map[core.Op]core.Op{core.Eq: core.Eq, core.Less: core.Greater, core.LessEq: core.GreaterEq, core.Greater: core.Less, core.GreaterEq: core.LessEq}

// gather notes what a formula that holds says of root and of the parts within it.
func (p *prover) gather(x *core.Expr, sc *scope, root *part) {
	p.spend(1)
	switch x, sc = p.unfold(x, sc); x.Op {
	case core.Let:
		p.gather(x.Args[0], sc.withDefs(x.Defs), root)
	case core.And:
		for _, arg := range x.Args {
			p.gather(arg, sc, root)
		}
	case core.Forall:
		if within := root.at(p.keysOf(x.Bounds[0].Set, sc)); within != nil && len(x.Bounds) == 1 && !x.Bounds[0].Tuple {
			within.forAll = append(within.forAll, formulaIn{x, sc})
		}
		for _, instance := range p.instances(x, sc) {
			p.gather(instance.expr, instance.scope, root)
		}
	case core.Implies:
		if within := root.at(p.presence(x.Args[0], sc)); within != nil {
			p.gather(x.Args[1], sc, within)
		}
	case core.Exists:
		p.gatherCases(p.instances(x, sc), root)
	case core.Or, core.If, core.Case:
		var cases []formulaIn
		for i, arg := range x.Args {
			if x.Op == core.Or || i%2 == 1 || i == len(x.Args)-1 {
				cases = append(cases, formulaIn{arg, sc})
			}
		}
		p.gatherCases(cases, root)
	case core.In, core.SubsetEq:
		p.relate(x.Args[0], fact{itself, x.Op, formulaIn{x.Args[1], sc}}, root)
	case core.Eq, core.Less, core.LessEq, core.Greater, core.GreaterEq:
		p.relate(x.Args[0], fact{itself, x.Op, formulaIn{x.Args[1], sc}}, root)
		p.relate(x.Args[1], fact{itself, mirrored[x.Op], formulaIn{x.Args[0], sc}}, root)
	}
}

func (p *prover) gatherCases(cases []formulaIn, root *part) {
	if len(cases) == 0 {
		return
	}
	first := &part{path: root.path}
	p.gather(cases[0].expr, cases[0].scope, first)
	first.walk(func(q *part) bool {
		if len(q.facts)+len(q.splits) > 0 {
			root.at(q.path).splits = append(root.at(q.path).splits, cases)
		}
		return true
	})
}

func (p *prover) relate(left *core.Expr, f fact, root *part) {
	left, sc := p.unfold(left, f.scope)
	switch left.Op {
	case core.Add:
		// A bound on a sum of sizes is one on each.
		if sizes := p.summedSizes(left, sc); f.relation == core.Eq || f.relation == core.Less || f.relation == core.LessEq {
			for _, path := range sizes {
				if q := root.at(path); q != nil {
					q.facts = append(q.facts, fact{itsSize, core.LessEq, f.formulaIn})
				}
			}
		}
		return
	case core.Len, core.Cardinality:
		left, f.of = left.Args[0], itsSize
	case core.Domain:
		left, f.of = left.Args[0], itsDomain
	}
	if q := root.at(p.pathOf(left, sc)); q != nil {
		q.facts = append(q.facts, f)
	}
}

// summedSizes gives nil unless x adds up nothing but lengths and cardinalities.
func (p *prover) summedSizes(x *core.Expr, sc *scope) [][]*sym {
	switch x, sc = p.unfold(x, sc); x.Op {
	case core.Len, core.Cardinality:
		return [][]*sym{p.pathOf(x.Args[0], sc)}
	case core.Add:
		if left, right := p.summedSizes(x.Args[0], sc), p.summedSizes(x.Args[1], sc); left != nil && right != nil {
			return append(left, right...)
		}
	}
	return nil
}

// pathOf gives nil unless x is a variable, or a part of one at constant keys.
func (p *prover) pathOf(x *core.Expr, sc *scope) []*sym {
	switch x, sc = p.unfold(x, sc); x.Op {
	case core.Var:
		return []*sym{p.number(int64(x.Var.Index))}
	case core.Ref:
		return p.aliases[sc.find(x.Local).value]
	case core.Apply:
		return p.pathTo(x.Args[0], x.Args[1], sc, sc)
	}
	return nil
}

func (p *prover) pathTo(f, key *core.Expr, functionScope, keyScope *scope) []*sym {
	if path := p.pathOf(f, functionScope); path != nil {
		if k := p.constant(key, keyScope); k != nil && k.known != nil {
			return append(slices.Clip(path), k)
		}
	}
	return nil
}

// keysOf gives the path of f, if x is DOMAIN f or 1..Len(f).
func (p *prover) keysOf(x *core.Expr, sc *scope) []*sym {
	if x == nil {
		return nil
	}
	switch x, sc = p.unfold(x, sc); x.Op {
	case core.Domain:
		return p.pathOf(x.Args[0], sc)
	case core.Range:
		if last, inner := p.unfold(x.Args[1], sc); last.Op == core.Len && p.constant(x.Args[0], sc) == p.number(1) {
			return p.pathOf(last.Args[0], inner)
		}
	}
	return nil
}

// presence gives the path of f[k], if x is k \in DOMAIN f.
func (p *prover) presence(x *core.Expr, sc *scope) []*sym {
	if x, sc = p.unfold(x, sc); x.Op == core.In {
		if domain, inner := p.unfold(x.Args[1], sc); domain.Op == core.Domain {
			return p.pathTo(domain.Args[0], x.Args[0], inner, sc)
		}
	}
	return nil
}

// instances gives the body of a quantifier for each element, if its sets are small constants.
func (p *prover) instances(x *core.Expr, sc *scope) []formulaIn {
	scopes := []*scope{sc}
	for _, b := range x.Bounds {
		if b.Set == nil || b.Tuple {
			return nil
		}
		s := p.constant(b.Set, sc)
		if s == nil || s.isSet != yes || p.asSet(s).size()*float64(len(scopes)) > mostCases {
			return nil
		}
		var members []option
		if t, err := p.attempt(func() { members = p.members(s.set) }); err != nil || t != (trouble{}) {
			return nil
		}
		var inner []*scope
		for _, outer := range scopes {
			for _, o := range members {
				inner = append(inner, outer.withValue(b.Locals[0], o.value))
			}
		}
		scopes = inner
	}
	instances := make([]formulaIn, len(scopes))
	for i, inner := range scopes {
		instances[i] = formulaIn{x.Args[0], inner}
	}
	return instances
}

// constant gives nil unless x has one value in every state.
func (p *prover) constant(x *core.Expr, sc *scope) *sym {
	if p.needs(formulaIn{x, sc}, func(*core.Variable) bool { return true }) {
		return nil
	}
	return p.surely(formulaIn{x, sc})
}

// surely gives nil unless f can be evaluated, with the variables that have values so far.
func (p *prover) surely(f formulaIn) (v *sym) {
	if !p.ready(f) {
		return nil
	}
	if t, err := p.attempt(func() { v = p.value(f.expr, f.scope) }); err != nil || t != (trouble{}) {
		return nil
	}
	return v
}

func (p *prover) ready(f formulaIn) bool { return !p.needs(f, p.isMissing) }

func (p *prover) isMissing(v *core.Variable) bool {
	return p.now == nil || p.now.values[v.Index] == nil
}

// needs reports whether f may read a variable that passes the test, or a value that is being picked.
func (p *prover) needs(f formulaIn, test func(*core.Variable) bool) bool {
	if slices.ContainsFunc(p.variablesOf(f.expr), test) {
		return true
	}
	for sc := f.scope; sc != nil; sc = sc.outer {
		if sc.local != nil && p.summary(f.expr).mentions(sc.local) &&
			(p.aliases[sc.value] != nil || sc.argument != nil && p.needs(formulaIn{sc.argument.expr, sc.argument.scope}, test)) {
			return true
		}
	}
	return false
}

func (p *prover) variablesOf(x *core.Expr) []*core.Variable {
	variables, ok := p.variables[x]
	if !ok {
		core.Walk(func(e *core.Expr) bool {
			if e.Op == core.Var && !slices.Contains(variables, e.Var) {
				variables = append(variables, e.Var)
			}
			return true
		}, x)
		p.variables[x] = variables
	}
	return variables
}

// limits gives the bounds that the facts put on an integer or on a size.
func (p *prover) limits(q *part, of measure) (lo, hi int64) {
	lo, hi = term.NoLower, term.NoUpper
	for _, f := range q.facts {
		if f.of != of {
			continue
		}
		v := p.surely(f.formulaIn)
		if v == nil {
			continue
		}
		if s, ok := v.known.(*value.Set); ok && f.relation == core.In && p.open(v).set.interval {
			lo, hi = max(lo, int64(s.Elems()[0].(value.Int))), min(hi, int64(s.Elems()[s.Len()-1].(value.Int)))
		} else if v.isSet == yes && f.relation == core.In && p.open(v).set.rule != nil && v.set.rule.span != nil {
			lo, hi = max(lo, v.set.rule.span[0].Lo), min(hi, v.set.rule.span[1].Hi)
		}
		if v.isInt != yes {
			continue
		}
		least, most := v.num.Lo, v.num.Hi
		if f.relation == core.Greater && least != term.NoLower && least != term.NoUpper {
			least++
		}
		if f.relation == core.Less && most != term.NoUpper && most != term.NoLower {
			most--
		}
		switch f.relation {
		case core.Eq:
			lo, hi = max(lo, least), min(hi, most)
		case core.Greater, core.GreaterEq:
			lo = max(lo, least)
		case core.Less, core.LessEq:
			hi = min(hi, most)
		}
	}
	return lo, hi
}
