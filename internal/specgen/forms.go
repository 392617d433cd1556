package specgen

// constructor gives the plainest form of a compound type.
func (s scope) constructor(t *typ) form {
	switch t.kind {
	case setKind:
		return pick(s.generator, []form{s.of("{}"), s.of("{%s}", t.a), s.of("{%s, %s}", t.a, t.a)})
	case seqKind:
		return pick(s.generator, []form{s.of("<<>>"), s.of("<<%s>>", t.a), s.of("<<%s, %s>>", t.a, t.a)})
	case funcKind:
		return func() *node {
			x, inner := s.bind(t.a)
			return join("["+x+` \in `+t.a.universe()+" |-> %s]", inner.expr(t.b))
		}
	case mapKind:
		return pick(s.generator, []form{s.of("<<>>"), s.of("(%s :> %s)", t.a, t.b)})
	case recordKind:
		return pick(s.generator, []form{s.of("[f |-> %s, g |-> %s]", t.a, t.b), s.of("[g |-> %s, f |-> %s]", t.b, t.a)})
	case pairKind:
		return s.of("<<%s, %s>>", t.a, t.b)
	case variantKind:
		return pick(s.generator, []form{s.of(`[tag |-> "ask", f |-> %s]`, t.a), s.of(`[tag |-> "tell", g |-> %s]`, t.b)})
	}
	return pick(s.generator, []form{s.of("Null"), s.of("%s", t.a), s.of("%s", t.a)})
}

// except makes the form of an EXCEPT whose path, with %s for any key, leads to a value of type part.
func (s scope) except(t *typ, path string, key, part *typ) form {
	return func() *node {
		at := text(path)
		if key != nil {
			at = join(path, s.expr(key))
		}
		if part.kind == recordKind && s.chance(50) {
			at, part = join("%s.f", at), part.a
		}
		// The old value gets a name, since an inner EXCEPT has its own @.
		x, inner := s.bind(part)
		value := join("LET "+x+" == @ IN %s", inner.expr(part))
		if part.kind == intKind && s.chance(50) {
			value = text("Wrap(@ + 1)")
		}
		return join("[%s EXCEPT !%s = %s]", s.expr(t), at, value)
	}
}

// particular lists the forms that belong to a type.
func (s scope) particular(t *typ) []form {
	switch t.kind {
	case boolKind:
		return s.predicates()
	case intKind:
		return s.integers()
	case stringKind, procKind:
		return []form{func() *node { return s.leaf(t) }}
	case setKind:
		return s.sets(t)
	case seqKind:
		return s.sequences(t)
	case funcKind:
		return []form{s.constructor(t), s.except(t, "[%s]", t.a, t.b), s.except(t, "[%s]", t.a, t.b),
			func() *node { return join(`Overlay(%s :> %s, %s)`, s.expr(t.a), s.expr(t.b), s.expr(t)) }}
	case mapKind:
		// TLC refuses an EXCEPT on <<>> unless the key is a number.
		change := s.of(`(IF %[2]s \in DOMAIN %[1]s THEN [%[1]s EXCEPT ![%[2]s] = %[3]s] ELSE %[1]s)`, t, t.a, t.b)
		return []form{s.constructor(t), change, s.of("(%s @@ %s)", t, t), s.of("(%s :> %s @@ %s)", t.a, t.b, t),
			s.of("Without(%s, %s)", t, t.a), s.binder("[", t.a, " |-> %[2]s]", t.b)}
	case recordKind:
		return []form{s.constructor(t), s.except(t, ".f", nil, t.a), s.except(t, ".g", nil, t.b), s.of("[%s EXCEPT !.f = %s, !.g = %s]", t, t.a, t.b)}
	case pairKind:
		return []form{s.constructor(t), s.except(t, "[1]", nil, t.a), s.except(t, "[2]", nil, t.b)}
	}
	return []form{s.constructor(t)}
}

func (s scope) predicates() []form {
	b, i, u := boolType, intType, s.some()
	set := setOf(u)
	return []form{
		s.of(`(%s /\ %s)`, b, b), s.of(`(%s \/ %s)`, b, b), s.of("(~%s)", b), s.of("(%s => %s)", b, b), s.of("(%s <=> %s)", b, b),
		s.of("(%s = %s)", u, u), s.of("(%s = %s)", u, u), s.of("(%s # %s)", u, u), s.of("(%s # %s)", u, u),
		s.of("(%s < %s)", i, i), s.of("(%s <= %s)", i, i), s.of("(%s > %s)", i, i), s.of("(%s >= %s)", i, i),
		s.of(`(%s \in %s)`, u, set), s.of(`(%s \notin %s)`, u, set), s.of(`(%s \subseteq %s)`, set, set),
		s.binder(`(\A `, u, " : %[2]s)", b), s.binder(`(\E `, u, " : %[2]s)", b),
		s.of(`(%s \in `+u.universe()+")", u),
		func() *node {
			if s.risky {
				return nil // TLC goes through the pairs in another order, and may meet another error
			}
			x, first := s.bind(u)
			y, inner := first.bind(u)
			return join("("+pick(s.generator, []string{`\A `, `\E `})+x+", "+y+` \in %s : %s)`, s.domain(u), inner.expr(b))
		},
		pick(s.generator, []form{
			s.of(`(%s \in Nat)`, i), s.of(`(%s \in %s..%s)`, i, i, i), s.of(`(%s \in Seq(%s))`, seqOf(u), set),
			s.of(`(%s \in SUBSET %s)`, set, set), s.of(`(%s \in [%s -> %s])`, &typ{mapKind, intType, u}, setOf(i), set),
			s.of(`(%s \in [f : %s, g : Nat])`, &typ{recordKind, u, i}, set), s.of(`(%s \in %s \X Int)`, &typ{pairKind, u, i}, set),
		}),
	}
}

func (s scope) integers() []form {
	i, u := intType, s.some()
	return []form{
		s.of("(%s + %s)", i, i), s.of("(%s - %s)", i, i), s.of("(%s + 1)", i), s.of("Wrap(%s + 1)", i), s.of("Wrap(%s + %s)", i, i),
		s.of("Wrap(%s)", i), s.of("(%s * Wrap(%s))", i, i), s.of("(-%s)", i), s.of("(%s %% 2)", i),
		s.partial(i, "%[2]s > 0", `(%[1]s \div %[2]s)`, i, i), s.partial(i, "%[2]s > 0", "(%[1]s %% %[2]s)", i, i),
		s.of("Cardinality(%s)", setOf(u)), s.of("Len(%s)", seqOf(u)),
		pick(s.generator, []form{
			s.of("(2 ^ (%s %% 3))", i), s.of("Sum(%s)", setOf(i)), s.of("triangle[%s %% 4]", i), s.of("Scaled(%s)!Plus(%s)", i, i),
			func() *node {
				x, inner := s.bind(u)
				sum := s.fresh()
				return join("FoldSet(LAMBDA "+x+", "+sum+" : "+sum+" + %s, 0, %s)", inner.expr(i), s.expr(setOf(u)))
			},
			s.of("CopiesIn(%s, SetToBag(%s) (+) SetToBag(%s))", u, setOf(u), setOf(u)),
		}),
	}
}

func (s scope) sets(t *typ) []form {
	u := s.some()
	forms := []form{
		s.constructor(t), s.of(`(%s \cup {%s})`, t, t.a), s.of(`(%s \cup {%s})`, t, t.a), s.of(`(%s \ {%s})`, t, t.a),
		s.of(`(%s \cup %s)`, t, t), s.of(`(%s \cap %s)`, t, t), s.of(`(%s \ %s)`, t, t), s.of("(UNION %s)", setOf(t)),
		s.binder("{", t.a, " : %[2]s}", boolType), s.binder("{%[2]s : ", u, "}", t.a), s.of("Image(%s)", seqOf(t.a)),
	}
	switch a := t.a; a.kind {
	case intKind:
		forms = append(forms, s.of("(Wrap(%s)..Wrap(%s))", a, a), s.of("(DOMAIN %s)", seqOf(u)))
	case stringKind, procKind:
		forms = append(forms, s.of("(DOMAIN %s)", &typ{mapKind, a, u}))
	case setKind:
		forms = append(forms, s.of("(SUBSET {%s, %s})", a.a, a.a))
		if a.a.size() <= 3 {
			forms = append(forms, s.of(`(SUBSET (%s \cap `+a.a.universe()+"))", a))
		}
	case pairKind:
		forms = append(forms, s.of(`(%s \X %s)`, setOf(a.a), setOf(a.b)))
	case recordKind:
		forms = append(forms, s.of("[f : %s, g : %s]", setOf(a.a), setOf(a.b)))
	case funcKind:
		forms = append(forms, s.of("["+a.a.universe()+" -> {%s, %s}]", a.b, a.b))
	}
	return forms
}

func (s scope) sequences(t *typ) []form {
	return []form{
		s.constructor(t), s.of("Append(%s, %s)", t, t.a), s.of("Append(%s, %s)", t, t.a), s.of(`(%s \o %s)`, t, t),
		s.partial(t, "%[1]s # <<>>", "Tail(%[1]s)", t), s.partial(t, "Len(%[1]s) > 0", "Tail(%[1]s)", t),
		s.partial(t, `%[2]s >= 1 /\ %[3]s <= Len(%[1]s)`, "SubSeq(%[1]s, %[2]s, %[3]s)", t, intType, intType),
		s.of("Backwards(%s)", t), s.except(t, "[%s]", intType, t.a),
		func() *node {
			x, inner := s.bind(t.a)
			return join("SelectSeq(%s, LAMBDA "+x+" : %s)", s.expr(t), inner.expr(boolType))
		},
		func() *node {
			x, inner := s.bind(intType)
			return join("["+x+` \in 1..(%s %% 3) |-> %s]`, s.expr(intType), inner.expr(t.a))
		},
	}
}
