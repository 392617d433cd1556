package syntax

import "slices"

func (p *parser) binder(kind Kind, offset int, bounds []Bound, body *Node) *Node {
	n := p.node(kind, offset, body)
	n.Binder = &Binder{Bounds: bounds}
	return n
}

func (p *parser) quantifier() *Node {
	t := p.advance()
	bounds := p.bounds(false)
	if t.kind == tChoose && (len(bounds) > 1 || !bounds[0].Tuple && len(bounds[0].Names) > 1) {
		p.fail(int(t.start), "CHOOSE binds one name, or one tuple of names")
	}
	p.expectAfter(tColon, t)
	n := p.binder(Quantifier, int(t.start), bounds, p.expr())
	n.Text = p.spelling(t)
	return n
}

// bounds parses "x, y \in S, <<a, b>> \in T", or, if no sets are needed, bare names.
func (p *parser) bounds(needSets bool) []Bound {
	return commaList(p, func() Bound {
		open := p.current()
		b := Bound{Tuple: p.accept(tLAngle)}
		b.Names = commaList(p, p.ident)
		if b.Tuple {
			p.expectAfter(tRAngle, open)
		}
		if p.acceptOperator(opIn) {
			b.Set, needSets = p.expr(), true
		} else if needSets {
			p.unexpected(`"\in"`)
		}
		return b
	})
}

func isIdent(n *Node) bool {
	return n.Kind == Name && len(n.Args) == 0 && !n.parenthesized && isWord(n.Text[0])
}

func (p *parser) asIdent(n *Node) Ident {
	if !isIdent(n) {
		p.fail(n.Offset, "expected a name")
	}
	return Ident{Name: n.Text, Offset: n.Offset}
}

// asBound rereads the expression "x \in S" or "<<x, y>> \in S" as a bound.
func (p *parser) asBound(n *Node) (Bound, bool) {
	if n.infix != opIn || n.parenthesized {
		return Bound{}, false
	}
	b, names := Bound{Set: n.Args[1]}, n.Args[:1]
	if left := n.Args[0]; left.Kind == Tuple && !left.parenthesized {
		b.Tuple, names = true, left.Args
	}
	if len(names) == 0 || slices.ContainsFunc(names, func(n *Node) bool { return !isIdent(n) }) {
		return Bound{}, false
	}
	for _, name := range names {
		b.Names = append(b.Names, p.asIdent(name))
	}
	return b, true
}

func (p *parser) braces() *Node {
	open := p.advance()
	n := p.node(SetOf, int(open.start))
	if p.kind != tRBrace {
		n.Args = commaList(p, p.expr)
	}
	if len(n.Args) == 1 && p.accept(tColon) {
		if b, ok := p.asBound(n.Args[0]); ok {
			n = p.binder(SetFilter, n.Offset, []Bound{b}, p.expr())
		} else {
			n = p.binder(SetMap, n.Offset, p.bounds(true), n.Args[0])
		}
	}
	p.expectAfter(tRBrace, open)
	return n
}

func (p *parser) angles() *Node {
	open := p.advance()
	n := p.node(Tuple, int(open.start))
	if p.kind != tRAngle {
		n.Args = commaList(p, p.expr)
	}
	if len(n.Args) == 1 && p.accept(tRAngleSub) {
		return p.node(Angle, n.Offset, n.Args[0], p.subscript())
	}
	p.expectAfter(tRAngle, open)
	return n
}

func (p *parser) brackets() *Node {
	open := p.advance()
	var n *Node
	switch next := p.peek(1).kind; {
	case p.atField() && next == tMapsTo:
		n = p.record(Record, open, tMapsTo)
	case p.atField() && next == tColon:
		n = p.record(RecordSet, open, tColon)
	case p.kind == tName && next == tComma:
		n = p.function(open, p.bounds(true))
	default:
		first := p.expr()
		if p.accept(tRBracketSub) {
			return p.node(Square, int(open.start), first, p.subscript())
		}
		n = p.bracketsAfter(open, first)
	}
	p.expectAfter(tRBracket, open)
	return n
}

func (p *parser) bracketsAfter(open token, first *Node) *Node {
	if p.accept(tArrow) {
		return p.node(FunctionSet, int(open.start), first, p.expr())
	}
	if p.accept(tExcept) {
		return p.node(Except, int(open.start), append([]*Node{first}, commaList(p, p.update)...)...)
	}
	b, ok := p.asBound(first)
	if !ok {
		p.unexpected(`"->", EXCEPT or "]_"`)
	}
	bounds := []Bound{b}
	if p.accept(tComma) {
		bounds = append(bounds, p.bounds(true)...)
	}
	return p.function(open, bounds)
}

func (p *parser) function(open token, bounds []Bound) *Node {
	p.expectAfter(tMapsTo, open)
	return p.binder(Function, int(open.start), bounds, p.expr())
}

func (p *parser) record(kind Kind, open token, separator tokenKind) *Node {
	n := p.node(kind, int(open.start))
	for more := true; more; more = p.accept(tComma) {
		name := p.field()
		p.expect(separator)
		n.Args = append(n.Args, name, p.expr())
	}
	return n
}

// atField reports whether a field's name is at hand; a keyword will do.
func (p *parser) atField() bool {
	return p.kind == tName || p.kind == tFair || p.kind >= tAssume || p.kind == tOperator && isLetter(p.text[p.offset()])
}

func (p *parser) field() *Node {
	if !p.atField() {
		p.unexpected("a field's name")
	}
	t := p.advance()
	if t.kind == tFair && p.current().start == t.end && isWord(p.byteAt(int(t.end))) {
		t.end = p.advance().end // a field such as WF_count
	}
	return p.textNode(String, t)
}

// key parses what follows the opening bracket of f[a] or f[a, b].
func (p *parser) key(open token) *Node {
	keys := commaList(p, p.expr)
	p.expectAfter(tRBracket, open)
	if len(keys) == 1 {
		return keys[0]
	}
	return p.node(Tuple, int(open.start), keys...)
}

func (p *parser) update() *Node {
	n := p.node(Update, p.offset())
	p.expect(tBang)
	for {
		switch t := p.current(); {
		case p.accept(tDot):
			n.Args = append(n.Args, p.field())
		case p.accept(tLBracket):
			n.Args = append(n.Args, p.key(t))
		case len(n.Args) == 0:
			p.unexpected(`[key] or .field after "!"`)
		case p.acceptOperator(opEqual):
			n.Args = append(n.Args, p.expr())
			return n
		default:
			p.unexpected(`"="`)
		}
	}
}
