package specgen

import (
	"slices"
	"strconv"
)

// name is something in scope that has a value.
type name struct {
	text string
	of   *typ
}

// scope is where an expression is written; depth is how much deeper it may go.
type scope struct {
	*generator
	names []name
	depth int
}

// form makes one kind of expression, or gives nil if it does not suit the place.
type form func() *node

func (s scope) with(text string, t *typ) scope {
	s.names = append(slices.Clip(s.names), name{text, t})
	return s
}

// bind gives a fresh name, and the scope in which it has type t.
func (s scope) bind(t *typ) (string, scope) {
	x := s.fresh()
	return x, s.with(x, t)
}

// of makes the form of an operator with operands of the given types.
func (s scope) of(format string, operands ...*typ) form {
	return func() *node {
		n := text(format)
		for _, t := range operands {
			n.parts = append(n.parts, s.expr(t))
		}
		return n
	}
}

// partial is like of for an operator that is defined only where guard holds. A risky spec may omit the guard.
func (s scope) partial(t *typ, guard, format string, operands ...*typ) form {
	if s.risky && s.chance(25) {
		return s.of(format, operands...)
	}
	return s.of("(IF "+guard+" THEN "+format+" ELSE "+t.simplest()+")", operands...)
}

func (s scope) choose(forms []form) *node {
	for {
		if n := pick(s.generator, forms)(); n != nil {
			return n
		}
	}
}

// some picks a type that the state has.
func (s scope) some() *typ { return pick(s.generator, s.pool) }

// expr writes an expression that can be an operand without parentheses.
func (s scope) expr(t *typ) *node {
	var n *node
	s.depth--
	if s.depth < 0 || s.chance(20) {
		n = s.leaf(t)
	} else if s.chance(20) {
		n = s.choose(s.general(t))
	} else {
		n = s.choose(s.particular(t))
	}
	n = n.or(t.simplest())
	n.of = t
	return n
}

func (s scope) leaf(t *typ) *node {
	var holders []name
	for _, x := range s.names {
		if x.of.has(t) {
			holders = append(holders, x)
		}
	}
	if len(holders) > 0 && s.depth > -3 && s.chance(85) {
		x := pick(s.generator, holders)
		if n := s.project(text(x.text), x.of, t); n != nil {
			return n
		}
	}
	switch t.kind {
	case boolKind:
		if s.depth > -2 {
			u := s.some()
			return s.of(pick(s.generator, []string{"(%s = %s)", "(%s # %s)"}), u, u)()
		}
		return text(pick(s.generator, []string{"TRUE", "FALSE"}))
	case intKind:
		return text(pick(s.generator, []string{"0", "1", "1", "2", "Low"}))
	case stringKind:
		return text(strconv.Quote(pick(s.generator, words)))
	case procKind:
		if s.symmetric || s.chance(70) {
			return text("p")
		}
		return text(pick(s.generator, []string{"p1", "p2"}))
	}
	return s.constructor(t)()
}

// key writes a member of a function's domain, or, in a risky spec, perhaps not.
func (s scope) key(t *typ) *node {
	if t.kind == intKind && (!s.risky || s.chance(80)) {
		return s.of("Wrap(%s)", t)()
	}
	return s.expr(t)
}

// project reaches into e, of type from, for a part of type t.
func (s scope) project(e *node, from, t *typ) *node {
	if from.is(t) {
		return e
	}
	guarded := func(u *typ, guard, format string, more ...*node) *node {
		if !s.risky || s.chance(80) {
			format = "(IF " + guard + " THEN " + format + " ELSE " + u.simplest() + ")"
		}
		return s.project(join(format, append([]*node{e}, more...)...), u, t)
	}
	switch second := from.b.has(t) && (!from.a.has(t) || s.chance(50)); from.kind {
	case setKind:
		if s.mayChoose(from.a) {
			return guarded(from.a, "%[1]s # {}", "Least(%[1]s)")
		}
	case seqKind:
		if s.chance(50) {
			return guarded(from.a, `%[2]s \in DOMAIN %[1]s`, "%[1]s[%[2]s]", s.expr(intType))
		}
		return guarded(from.a, "%[1]s # <<>>", pick(s.generator, []string{"Head(%[1]s)", "%[1]s[Len(%[1]s)]"}))
	case funcKind:
		if from.b.has(t) {
			return s.project(join("%s[%s]", e, s.key(from.a)), from.b, t)
		}
	case mapKind:
		if from.b.has(t) {
			return guarded(from.b, `%[2]s \in DOMAIN %[1]s`, "%[1]s[%[2]s]", s.expr(from.a))
		}
	case recordKind, pairKind:
		selectors := map[kind][2]string{recordKind: {"%s.f", `%s["g"]`}, pairKind: {"%s[1]", "%s[2]"}}[from.kind]
		if second {
			return s.project(join(selectors[1], e), from.b, t)
		}
		return s.project(join(selectors[0], e), from.a, t)
	case variantKind:
		if second {
			return guarded(from.b, `"g" \in DOMAIN %[1]s`, "%[1]s.g")
		}
		return guarded(from.a, `%[1]s.tag = "ask"`, "%[1]s.f")
	case maybeKind:
		// Always guarded: a stray Null would be a type error, on which checkers may rightly differ.
		return s.project(join("(IF %[1]s = Null THEN "+from.a.simplest()+" ELSE %[1]s)", e), from.a, t)
	}
	return nil
}

// mayChoose is false where CHOOSE would break the symmetry.
func (s scope) mayChoose(t *typ) bool { return !s.symmetric || !t.has(procType) }

// domain writes a set to range over.
func (s scope) domain(t *typ) *node {
	if t.size() <= 9 && s.chance(40) {
		return text(t.universe())
	}
	return s.expr(setOf(t))
}

// binder makes the form "open x \in S close", where close has the place of a body of type body.
func (s scope) binder(open string, over *typ, close string, body *typ) form {
	return func() *node {
		x, inner := s.bind(over)
		if over.kind == pairKind && s.chance(50) {
			a, first := s.bind(over.a)
			b, both := first.bind(over.b)
			x, inner = "<<"+a+", "+b+">>", both
		}
		return join(open+x+` \in %[1]s`+close, s.domain(over), inner.expr(body))
	}
}

// general lists the forms that every type has.
func (s scope) general(t *typ) []form {
	u := s.some()
	return []form{
		s.of("(IF %s THEN %s ELSE %s)", boolType, t, t),
		s.of("(CASE %s -> %s [] %s -> %s [] OTHER -> %s)", boolType, t, boolType, t, t),
		s.partial(t, `%[1]s \/ %[3]s`, "(CASE %[1]s -> %[2]s [] %[3]s -> %[4]s)", boolType, t, boolType, t),
		func() *node {
			x, inner := s.bind(u)
			return join("(LET "+x+" == %s IN %s)", s.expr(u), inner.expr(t))
		},
		func() *node {
			f := s.fresh()
			x, inner := s.bind(u)
			return join("(LET "+f+"("+x+") == %s IN %s)", inner.expr(t), s.with(f+"("+u.simplest()+")", t).expr(t))
		},
		func() *node {
			x, inner := s.bind(t)
			return join("Twice(LAMBDA "+x+" : %s, %s)", inner.expr(t), s.expr(t))
		},
		func() *node {
			acc, first := s.bind(t)
			x, inner := first.bind(u)
			// The IF is for TLC, whose FoldLeft fails on a LAMBDA that is only a literal.
			fold := pick(s.generator, []string{"Reduce", "FoldLeft"})
			return join(fold+"(LAMBDA "+acc+", "+x+" : IF TRUE THEN %s ELSE "+acc+", %s, %s)", inner.expr(t), s.expr(t), s.expr(seqOf(u)))
		},
		func() *node {
			a, b := pick(s.generator, keys), pick(s.generator, keys)
			x, first := s.bind(a)
			y, inner := first.bind(b)
			return join("["+x+` \in `+a.universe()+", "+y+` \in `+b.universe()+" |-> %s][%s, %s]", inner.expr(t), s.key(a), s.key(b))
		},
		func() *node {
			if !s.mayChoose(t) {
				return nil
			}
			x, inner := s.bind(t)
			test := x + ` \in %[1]s : %[2]s`
			format := "(CHOOSE " + test + ")"
			if !s.risky || s.chance(80) {
				format = `(IF \E ` + test + " THEN " + format + " ELSE " + t.simplest() + ")"
			}
			return join(format, s.domain(t), inner.expr(boolType))
		},
		func() *node {
			holder := &typ{kind: pick(s.generator, []kind{funcKind, mapKind, recordKind, pairKind}), a: pick(s.generator, keys), b: t}
			return s.project(s.expr(holder), holder, t)
		},
		func() *node {
			for _, op := range s.operators {
				if op.result.is(t) {
					return s.of(op.name+"(%s, %s)", procType, op.param)()
				}
			}
			return nil
		},
	}
}
