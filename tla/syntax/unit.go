package syntax

func (p *parser) module() *Module {
	p.enter()
	defer p.leave()
	p.advance()
	p.expect(tModule)
	m := &Module{Ident: p.ident(), File: p.file}
	if !p.accept(tDashes) {
		p.unexpected("---- after the module's name")
	}
	if p.accept(tExtends) {
		m.Extends = commaList(p, p.ident)
	}
	for !p.accept(tEnd) {
		if p.kind == tEOF {
			p.fail(p.offset(), "module %s does not end: its last line must be ====", m.Name)
		}
		if u := p.unit(); u != nil {
			m.Units = append(m.Units, u)
		}
	}
	return m
}

// unit gives nil for what has no meaning to a model checker.
func (p *parser) unit() *Unit {
	u := &Unit{Ident: Ident{Offset: p.offset()}}
	switch p.kind {
	case tDashes:
		if p.peek(1).kind != tModule {
			p.advance()
			return nil
		}
		u.Kind, u.Module = Submodule, p.module()
	case tConstant:
		p.advance()
		u.Kind, u.Params = Constants, commaList(p, p.declaration)
	case tVariable:
		p.advance()
		u.Kind, u.Params = Variables, commaList(p, p.ident)
	case tAssume, tAssumption, tAxiom:
		u.Kind = Assumption
		if p.advance().kind == tAxiom {
			u.Kind = Axiom
		}
		p.statementName(u)
		u.Body = p.expr()
	case tTheorem:
		p.advance()
		p.statementName(u)
		u.Kind, u.Body = Theorem, p.statement()
		p.proof(-1)
		return u
	case tUse:
		p.advance()
		p.facts()
		return nil
	case tExtends:
		p.fail(p.offset(), "a module has one EXTENDS, right after its first line")
	case tLocal:
		p.advance()
		if p.kind == tInstance {
			p.instance(u)
		} else {
			u = p.definition()
		}
		u.Local = true
	case tInstance:
		p.instance(u)
	default:
		return p.letUnit()
	}
	return u
}

func (p *parser) letUnit() *Unit {
	if offset := p.offset(); p.accept(tRecursive) {
		return &Unit{Ident: Ident{Offset: offset}, Kind: Recursive, Params: commaList(p, p.declaration)}
	}
	return p.definition()
}

func (p *parser) statementName(u *Unit) {
	if p.kind == tName && p.peek(1).kind == tDefine {
		u.Ident = p.ident()
		p.advance()
	}
}

// declaration parses x, F(_, _), -. _, _ + _ or _ ^+.
func (p *parser) declaration() Ident {
	if p.atFixity(prefix) {
		id := p.anyIdent()
		id.Arity = 1
		p.expect(tUnderscore)
		return id
	}
	if p.accept(tUnderscore) {
		if p.kind != tOperator || p.atFixity(prefix) {
			p.unexpected("an infix or postfix operator")
		}
		arity := operators[p.current().op].arity()
		id := p.anyIdent()
		if id.Arity = arity; arity == 2 {
			p.expect(tUnderscore)
		}
		return id
	}
	id := p.ident()
	if open := p.current(); p.accept(tLParen) {
		for more := true; more; more = p.accept(tComma) {
			p.expect(tUnderscore)
			id.Arity++
		}
		p.expectAfter(tRParen, open)
	}
	return id
}

func (p *parser) atFixity(f fixity) bool {
	return p.kind == tOperator && operators[p.current().op].fixity == f
}

// atDefinition looks ahead for the == of a definition.
func (p *parser) atDefinition() bool {
	ahead := 1
	switch next := p.peek(1); {
	case p.atFixity(prefix):
		ahead = 2
	case p.kind != tName:
		return false
	case next.kind == tLParen || next.kind == tLBracket:
		ahead = p.afterGroup(1)
	case next.kind == tOperator:
		ahead += operators[next.op].arity()
	}
	return p.peek(ahead).kind == tDefine
}

func (p *parser) definition() *Unit {
	if !p.atDefinition() {
		p.notADefinition()
	}
	u := &Unit{Kind: OperatorDef}
	if p.atFixity(prefix) {
		u.Ident = p.anyIdent()
		u.Params = []Ident{p.ident()}
	} else {
		u.Ident = p.ident()
	}
	switch open := p.current(); {
	case p.accept(tLParen):
		u.Params = commaList(p, p.declaration)
		p.expectAfter(tRParen, open)
	case p.accept(tLBracket):
		bounds := p.bounds(true)
		p.expectAfter(tRBracket, open)
		p.expect(tDefine)
		u.Kind, u.Body = FunctionDef, p.binder(Function, u.Offset, bounds, p.expr())
		return u
	case p.kind == tOperator:
		u.Params = []Ident{u.Ident}
		if u.Ident = p.anyIdent(); operators[open.op].arity() == 2 {
			u.Params = append(u.Params, p.ident())
		}
	}
	p.expect(tDefine)
	if p.kind == tInstance {
		p.instance(u)
	} else {
		u.Body = p.expr()
	}
	return u
}

func (p *parser) notADefinition() {
	if p.kind == tName {
		ahead := 1
		if p.peek(1).kind == tLParen {
			ahead = p.afterGroup(1)
		}
		if t := p.peek(ahead); t.op == opEqual {
			p.fail(int(t.start), `expected "==" to define %s, or an operator such as /\ before it`, p.textOf(p.current()))
		}
	}
	p.unexpected("a definition, or an operator to continue the expression before it")
}

func (p *parser) instance(u *Unit) {
	p.advance()
	u.Kind, u.Of = Instance, p.ident()
	p.instances = append(p.instances, u.Of)
	if p.accept(tWith) {
		u.With = commaList(p, p.substitution)
	}
}

func (p *parser) substitution() Substitution {
	if p.kind != tName && p.kind != tOperator {
		p.unexpected("the name of a constant or a variable")
	}
	id := p.anyIdent()
	p.expect(tGets)
	return Substitution{id, p.argument()}
}
