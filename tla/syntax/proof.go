package syntax

import (
	"strconv"
	"strings"
)

// statement parses an expression or an ASSUME ... PROVE.
func (p *parser) statement() *Node {
	if p.kind == tName && p.peek(1).kind == tLabel && p.peek(2).kind == tAssume {
		p.advance()
		p.advance()
	}
	if p.atOperator(opBox) && p.peek(1).kind == tAssume {
		p.advance()
	}
	if p.kind != tAssume {
		return p.expr()
	}
	p.enter()
	defer p.leave()
	open := p.advance()
	for more := true; more; more = p.accept(tComma) {
		isNew := p.accept(tNew)
		if p.accept(tConstant) || p.accept(tVariable) || p.accept(tLevel) || isNew {
			if p.declaration(); p.acceptOperator(opIn) {
				p.expr()
			}
		} else {
			p.statement()
		}
	}
	p.acceptOperator(opBox)
	p.expectAfter(tProve, open)
	p.expr()
	return p.node(Sequent, int(open.start))
}

// stepLevel gives the level of the step at hand, where <*> means same.
func (p *parser) stepLevel(same int) int {
	text, _, _ := strings.Cut(p.textOf(p.current())[1:], ">")
	switch text {
	case "*":
		return same
	case "+":
		return same + 1
	}
	level, err := strconv.ParseInt(text, 10, 31)
	if err != nil {
		p.fail(p.offset(), "this step's level is too large")
	}
	return int(level)
}

// proof skips the proof, if there is one, of a step at the given level; a theorem's is -1.
func (p *parser) proof(outer int) {
	p.enter()
	defer p.leave()
	instances := p.instances
	defer func() { p.instances = instances }()
	announced := p.accept(tProof)
	switch {
	case p.accept(tObvious):
	case p.accept(tBy):
		p.facts()
	case p.kind == tStep && (announced || outer < 0 || p.stepLevel(outer) > outer):
		level := max(p.stepLevel(outer), outer+1)
		for !p.step(level) {
			if p.kind != tStep || p.stepLevel(level) != level {
				p.unexpected("a step of level " + strconv.Itoa(level) + " (a proof ends with a QED step)")
			}
		}
	case announced:
		p.unexpected("a proof")
	}
}

// step skips one step and its proof, and reports whether it was the QED.
func (p *parser) step(level int) (last bool) {
	p.advance()
	switch {
	case p.accept(tQED):
		last = true
	case p.accept(tUse):
		p.facts()
	case p.accept(tDefineStep) || p.atDefinition():
		for p.definition(); p.atDefinition(); {
			p.definition()
		}
	case p.kind == tInstance:
		p.instance(&Unit{})
	case p.accept(tHave), p.accept(tWitness):
		commaList(p, p.expr)
	case p.accept(tTake):
		p.bounds(false)
	case p.accept(tPick):
		p.bounds(false)
		p.expect(tColon)
		p.expr()
	case p.kind == tCase:
		open := p.advance()
		if first := p.expr(); p.kind == tArrow {
			p.caseArms(open, first)
		}
	default:
		p.accept(tSuffices)
		p.statement()
	}
	p.proof(level)
	return last
}

// facts skips what follows BY, USE or HIDE.
func (p *parser) facts() {
	fact := func() *Node {
		if p.accept(tModule) {
			p.ident()
			return nil
		}
		return p.argument()
	}
	p.accept(tOnly)
	if p.kind != tDef {
		commaList(p, fact)
	}
	if !p.accept(tDef) {
		return
	}
	for more := true; more; more = p.accept(tComma) {
		if p.kind == tOperator {
			p.advance()
		} else {
			fact()
		}
	}
}
