package syntax

func (p *parser) expr() *Node { return p.operandOf(0) }

// operandOf parses the right operand of an operator, or a whole expression if that is 0.
func (p *parser) operandOf(left operatorID) *Node {
	p.enter()
	n := p.primary(left)
	for {
		switch t := p.current(); {
		case p.accept(tLBracket):
			n = p.node(Apply, int(t.start), n, p.key(t))
		case p.accept(tDot):
			n = p.node(Apply, int(t.start), n, p.field())
		case p.kind != tOperator || p.atFixity(prefix) || !p.bindsTighter(t, left):
			p.leave()
			return n
		default:
			n = p.operation(n)
		}
	}
}

// bindsTighter reports whether t takes the operand that lies between it and the operator left.
func (p *parser) bindsTighter(t token, left operatorID) bool {
	l, r := operators[left], operators[t.op]
	switch {
	case r.low > l.high || r.fixity == postfix:
		return true
	case r.high < l.low || left == t.op && l.fixity == leftInfix:
		return false
	}
	if left == t.op {
		p.fail(int(t.start), "a %[1]s b %[1]s c has no meaning in TLA+; add parentheses", l.name)
	}
	p.fail(int(t.start), "it is unclear whether %s or %s applies first; add parentheses", l.name, r.name)
	return false
}

// operation parses the infix or postfix operator at hand.
func (p *parser) operation(left *Node) *Node {
	t := p.advance()
	var n *Node
	switch {
	case operators[t.op].fixity == postfix:
		return p.textNode(Name, t, left)
	case t.op == opTimes:
		n = p.node(Product, int(t.start), left, p.operandOf(t.op))
		for p.acceptOperator(opTimes) {
			n.Args = append(n.Args, p.operandOf(t.op))
		}
	default:
		n = p.textNode(Name, t, left, p.operandOf(t.op))
	}
	n.infix = t.op
	return n
}

func (p *parser) primary(left operatorID) *Node {
	t := p.current()
	offset := int(t.start)
	switch p.kind {
	case tName, tStep:
		n := p.path(false)
		if p.kind == tLabel {
			return p.label(n, left)
		}
		return n
	case tOperator:
		return p.leadingOperator()
	case tNumber:
		return p.textNode(Number, p.advance())
	case tDecimal:
		return p.textNode(Decimal, p.advance())
	case tString:
		n := p.node(String, offset)
		n.Text = unquote(p.textOf(p.advance()))
		return n
	case tAt:
		return p.textNode(At, p.advance())
	case tLParen:
		p.advance()
		n := p.expr()
		p.expectAfter(tRParen, t)
		n.parenthesized = true
		return n
	case tLBrace:
		return p.braces()
	case tLBracket:
		return p.brackets()
	case tLAngle:
		return p.angles()
	case tIf:
		p.advance()
		condition := p.expr()
		p.expectAfter(tThen, t)
		then := p.expr()
		p.expectAfter(tElse, t)
		return p.node(If, offset, condition, then, p.expr())
	case tCase:
		p.advance()
		return p.caseArms(t, p.expr())
	case tLet:
		return p.let()
	case tQuantifier, tChoose:
		return p.quantifier()
	case tLambda:
		p.advance()
		params := commaList(p, p.ident)
		p.expectAfter(tColon, t)
		n := p.node(Lambda, offset, p.expr())
		n.Binder = &Binder{Params: params}
		return n
	case tFair:
		p.advance()
		subscript := p.subscript()
		open := p.current()
		p.expect(tLParen)
		action := p.expr()
		p.expectAfter(tRParen, open)
		return p.textNode(Fairness, t, subscript, action)
	}
	p.unexpected("an expression")
	return nil
}

// leadingOperator parses a bulleted list, a prefix operation, or a symbol applied as in +(1, 2).
func (p *parser) leadingOperator() *Node {
	t, next := p.current(), p.peek(1).kind
	switch {
	case t.op == opAnd || t.op == opOr:
		return p.list()
	case t.op == opMinus && next == tLParen && p.atPair():
	case t.op == opMinus:
		t.op = opNegate
		fallthrough
	case p.atFixity(prefix):
		p.advance()
		return p.textNode(Name, t, p.operandOf(t.op))
	case next != tLParen && next != tBang:
		p.unexpected("an expression")
	}
	return p.path(false)
}

// atPair tells -(a, b) from -(a), by a comma that belongs to the parentheses.
func (p *parser) atPair() bool {
	for ahead, end := 2, p.afterGroup(1); ahead < end; ahead = p.afterGroup(ahead) {
		switch p.peek(ahead).kind {
		case tComma:
			return true
		case tQuantifier, tLet: // these have commas of their own
			return false
		}
	}
	return false
}

func (p *parser) list() *Node {
	first, outer := p.current(), p.fence
	n := p.textNode(List, first)
	for t := first; t.op == first.op && t.column == first.column; t = p.current() {
		p.fence = first.column
		p.advance()
		n.Args = append(n.Args, p.expr())
	}
	p.setFence(outer)
	return n
}

// argument parses an expression, or an operator symbol that is passed on.
func (p *parser) argument() *Node {
	if t := p.current(); p.kind == tOperator {
		next := p.peek(1).kind
		leads := p.atFixity(prefix) || t.op == opMinus || t.op == opAnd || t.op == opOr
		if next == tComma || next == tRParen || next == tEnd || !leads && next != tLParen {
			return p.textNode(Name, p.advance())
		}
	}
	return p.expr()
}

func (p *parser) arguments() []*Node {
	open := p.advance()
	args := commaList(p, p.argument)
	p.expectAfter(tRParen, open)
	return args
}

// path parses a name with its arguments and any !-selections.
// In a subscript, the last parentheses are the action of WF_v(A), not arguments.
func (p *parser) path(inSubscript bool) *Node {
	first := p.component(inSubscript)
	if p.kind == tBang && p.peek(1).op == opEqual && p.peek(2).kind != tLParen {
		p.unexpected("an operator")
	}
	if p.kind != tBang {
		return first
	}
	n := p.node(Path, first.Offset, first)
	for p.accept(tBang) {
		switch t := p.current(); p.kind {
		case tName, tOperator:
			n.Args = append(n.Args, p.component(inSubscript))
		case tLParen:
			n.Args = append(n.Args, p.textNode(Selector, t, p.arguments()...))
		case tNumber:
			n.Args = append(n.Args, p.textNode(Selector, p.advance()))
		case tLAngle, tRAngle, tColon, tAt:
			selector := p.node(Selector, int(p.advance().start))
			selector.Text = usual(t.kind)
			n.Args = append(n.Args, selector)
		default:
			p.unexpected(`a name or a position after "!"`)
		}
	}
	return n
}

func (p *parser) component(inSubscript bool) *Node {
	n := p.textNode(Name, p.advance())
	if p.kind != tLParen {
		return n
	}
	if inSubscript {
		if after := p.peek(p.afterGroup(0)).kind; after != tBang && after != tLParen {
			return n
		}
	}
	n.Args = p.arguments()
	return n
}

func (p *parser) subscript() *Node {
	switch p.kind {
	case tName:
		return p.path(true)
	case tLParen, tLAngle, tLBrace, tLBracket, tNumber, tString:
		p.enter()
		defer p.leave()
		return p.primary(0)
	}
	p.unexpected("a subscript, such as vars or <<x, y>>")
	return nil
}

func (p *parser) label(n *Node, left operatorID) *Node {
	if n.Kind != Name {
		p.fail(p.offset(), "a label is a plain name")
	}
	p.advance()
	n.Kind, n.Binder = Label, &Binder{}
	for _, arg := range n.Args {
		n.Binder.Params = append(n.Binder.Params, p.asIdent(arg))
	}
	body := p.expr()
	if body.infix != 0 && !body.parenthesized && operators[body.infix].low <= operators[left].high {
		p.fail(n.Offset, "the label %s changes how the expression around it is read; add parentheses", n.Text)
	}
	n.Args = []*Node{body}
	return n
}

func (p *parser) caseArms(open token, condition *Node) *Node {
	n := p.node(Case, int(open.start))
	for {
		p.expectAfter(tArrow, open)
		n.Args = append(n.Args, condition, p.expr())
		if !p.acceptOperator(opBox) {
			return n
		}
		if p.accept(tOther) {
			p.expect(tArrow)
			n.Args = append(n.Args, p.expr())
			return n
		}
		condition = p.expr()
	}
}

func (p *parser) let() *Node {
	open := p.advance()
	defs := []*Unit{p.letUnit()}
	for p.kind == tRecursive || p.atDefinition() {
		defs = append(defs, p.letUnit())
	}
	p.expectAfter(tIn, open)
	n := p.node(Let, int(open.start), p.expr())
	n.Binder = &Binder{Defs: defs}
	return n
}
