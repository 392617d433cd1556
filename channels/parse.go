package channels

import (
	"slices"
	"strconv"
	"strings"
	"text/scanner"

	"induce/tla/source"
)

// token is a word, a number or a sign. Its text is empty at the end of the file.
type token struct {
	text string
	pos  source.Pos
}

// declaration is one top-level item; keyword says which fields it uses.
type declaration struct {
	keyword      string
	name         token
	depth, count int     // chan
	names        []token // a function's parameters, a bundle's fields
	members      []*expr // bundle
	body         []*stmt // func, task
	end          source.Pos
}

// stmt is a statement, named by its keyword or sign, or "call", "case", "default" or "range".
type stmt struct {
	token
	name       token // the variable, the function or the label
	x, guard   *expr
	args       []*expr
	body, rest []*stmt // rest is an else branch
}

// expr is an operator with operands, or, when op is empty, a dotted name or a number.
type expr struct {
	op   string
	pos  source.Pos
	path []token
	x, y *expr
}

var keywords = strings.Fields(`any break bundle case chan close continue default device else ended
	false for func if range recv remaining return select send service task true`)

// refuse ends the parse or the compilation with an error, which Parse catches.
func refuse(pos source.Pos, format string, args ...any) {
	panic(source.Errorf(source.InSpec, pos, format, args...))
}

func (t token) isNumber() bool { return t.text != "" && t.text[0] >= '0' && t.text[0] <= '9' }

func (t token) isName() bool {
	return t.text != "" && isWordRune(rune(t.text[0]), 0) && !t.isNumber() && !slices.Contains(keywords, t.text)
}

func isWordRune(r rune, _ int) bool {
	return r == '_' || r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' || r >= '0' && r <= '9'
}

func (t token) number(least int) int {
	n, err := strconv.Atoi(t.text)
	if err != nil || n < least || n > maxNumber {
		refuse(t.pos, "expected a number from %d to %d, found %s", least, maxNumber, t)
	}
	return n
}

func (t token) String() string {
	if t.text == "" {
		return "the end of the file"
	}
	return strconv.Quote(t.text)
}

type parser struct {
	file    *source.File
	scanner scanner.Scanner
	token
	startsLine bool
	nesting    int
}

func parse(file *source.File) []*declaration {
	p := &parser{file: file}
	p.scanner.Init(strings.NewReader(file.Text))
	p.scanner.Mode = scanner.ScanIdents | scanner.ScanComments | scanner.SkipComments
	p.scanner.IsIdentRune = isWordRune
	p.scanner.Error = func(s *scanner.Scanner, cause string) {
		// A stray byte does no harm in a comment, and is refused as a token anywhere else.
		if cause == "comment not terminated" {
			refuse(source.Pos{File: file, Offset: s.Offset}, "%s", cause)
		}
	}
	p.advance()
	var all []*declaration
	for p.text != "" {
		if !p.accept(";") {
			all = append(all, p.declarations()...)
		}
	}
	return all
}

func (p *parser) advance() token {
	was, line := p.token, p.scanner.Line
	p.scanner.Scan()
	p.token = token{p.scanner.TokenText(), source.Pos{File: p.file, Offset: p.scanner.Offset}}
	p.startsLine = p.scanner.Line != line
	switch pair := p.text + string(p.scanner.Peek()); pair {
	case ":=", "&&", "||", "==", "!=", "<=", ">=":
		p.scanner.Next()
		p.text = pair
		p.scanner.Line = p.scanner.Pos().Line // Next forgets it
	}
	return was
}

func (p *parser) accept(text string) bool {
	if p.text != text {
		return false
	}
	p.advance()
	return true
}

func (p *parser) expect(text string) token {
	if p.text != text {
		refuse(p.pos, "expected %q, found %s", text, p.token)
	}
	return p.advance()
}

func (p *parser) name() token {
	if !p.isName() {
		refuse(p.pos, "expected a name, found %s", p.token)
	}
	return p.advance()
}

// list reads items between commas, and then the closing sign.
func (p *parser) list(closing string, item func()) {
	for p.text != closing {
		if item(); !p.accept(",") {
			break
		}
	}
	p.expect(closing)
}

func (p *parser) deeper() {
	if p.nesting++; p.nesting > maxNesting {
		refuse(p.pos, "nested more than %d deep", maxNesting)
	}
}

func (p *parser) declarations() []*declaration {
	keyword := p.advance()
	d := &declaration{keyword: keyword.text}
	switch keyword.text {
	case "chan", "device", "service":
		return p.channels(d)
	case "bundle":
		d.name = p.name()
		p.expect("{")
		p.list("}", func() {
			d.names = append(d.names, p.name())
			p.expect(":")
			d.members = append(d.members, p.operand())
		})
	case "func":
		d.name = p.name()
		p.expect("(")
		p.list(")", func() { d.names = append(d.names, p.name()) })
		d.body, d.end = p.block()
	case "task":
		d.name = p.name()
		d.body, d.end = p.block()
	default:
		refuse(keyword.pos, "expected chan, device, service, bundle, func or task, found %s", keyword)
	}
	return []*declaration{d}
}

func (p *parser) channels(d *declaration) (all []*declaration) {
	names := []token{p.name()}
	for p.accept(",") {
		names = append(names, p.name())
	}
	if d.keyword == "chan" {
		p.expect("depth")
		d.depth = p.advance().number(1)
		if p.accept("count") {
			d.count = p.advance().number(1)
		}
	}
	for _, name := range names {
		all = append(all, &declaration{keyword: d.keyword, name: name, depth: d.depth, count: d.count})
	}
	return all
}

func (p *parser) block() (body []*stmt, end source.Pos) {
	p.expect("{")
	body = p.statements()
	return body, p.expect("}").pos
}

func (p *parser) statements() (body []*stmt) {
	for p.text != "}" && p.text != "case" && p.text != "default" && p.text != "" {
		if !p.accept(";") {
			body = append(body, p.statement())
		}
	}
	return body
}

func (p *parser) statement() *stmt {
	p.deeper()
	defer func() { p.nesting-- }()
	s := &stmt{token: p.advance()}
	switch s.text {
	case "send", "recv", "close":
		s.x = p.operand()
	case "return":
	case "break", "continue":
		if p.isName() && !p.startsLine {
			s.name = p.name()
		}
	case "if":
		s.x = p.condition()
		s.body, _ = p.block()
		if p.accept("else") {
			if p.text == "if" {
				s.rest = []*stmt{p.statement()}
			} else {
				s.rest, _ = p.block()
			}
		}
	case "for":
		if p.accept("range") {
			s.text, s.x = "range", p.operand()
		} else if p.text != "{" {
			s.x = p.condition()
		}
		s.body, _ = p.block()
	case "select":
		p.expect("{")
		for p.text == "case" || p.text == "default" {
			s.body = append(s.body, p.selectCase())
		}
		p.expect("}")
	default:
		return p.named(s)
	}
	return s
}

// named finishes a statement that starts with a name: an assignment, a call or a labelled loop.
func (p *parser) named(s *stmt) *stmt {
	if !s.isName() {
		refuse(s.pos, "expected a statement, found %s", s.token)
	}
	s.name = s.token
	switch sign := p.advance(); {
	case sign.text == ":=" || sign.text == "=":
		s.text, s.x = sign.text, p.condition()
	case sign.text == "(":
		s.text = "call"
		p.list(")", func() { s.args = append(s.args, p.condition()) })
	case sign.text == ":" && p.text == "for":
		loop := p.statement()
		loop.name = s.name
		return loop
	default:
		refuse(s.pos, "%s starts no statement: expected an assignment, a call or a labelled loop", s.token)
	}
	return s
}

func (p *parser) selectCase() *stmt {
	c := &stmt{token: p.advance()}
	if c.text == "case" {
		if p.isName() {
			c.name = p.name()
			p.expect(":=")
		}
		if p.text != "recv" && (p.text != "send" || c.name.text != "") {
			refuse(p.pos, `expected "send c", "recv c" or "ok := recv c", found %s`, p.token)
		}
		step := p.advance()
		c.x = &expr{op: step.text, pos: step.pos, x: p.operand()}
		if p.accept("if") {
			c.guard = p.condition()
		}
	}
	p.expect(":")
	c.body = p.statements()
	return c
}

func (p *parser) operand() *expr {
	x := &expr{pos: p.pos}
	if p.isNumber() {
		x.path = []token{p.advance()}
		return x
	}
	for x.path = []token{p.name()}; p.accept("."); {
		x.path = append(x.path, p.name())
	}
	return x
}

func (p *parser) condition() *expr {
	return p.chain("||", func() *expr { return p.chain("&&", p.unary) })
}

func (p *parser) chain(op string, operand func() *expr) *expr {
	x := operand()
	if p.text != op {
		return x
	}
	p.deeper()
	defer func() { p.nesting-- }()
	pos := p.advance().pos
	return &expr{op: op, pos: pos, x: x, y: p.chain(op, operand)}
}

func (p *parser) unary() *expr {
	p.deeper()
	defer func() { p.nesting-- }()
	x := &expr{op: p.text, pos: p.pos}
	switch {
	case p.accept("true"), p.accept("false"), p.accept("any"):
	case p.accept("!"):
		x.x = p.unary()
	case p.accept("recv"):
		x.x = p.operand()
	case p.accept("("):
		x = p.condition()
		p.expect(")")
	case p.accept("ended"), p.accept("remaining"):
		p.expect("(")
		x.x = p.operand()
		p.expect(")")
		if x.op == "remaining" {
			if comparisons[p.text] == nil {
				refuse(p.pos, "expected a comparison such as > 0, found %s", p.token)
			}
			x.op = p.advance().text
			x.y = p.operand()
		}
	default:
		return p.operand()
	}
	return x
}

var comparisons = map[string]func(a, b int) bool{
	"==": func(a, b int) bool { return a == b },
	"!=": func(a, b int) bool { return a != b },
	"<":  func(a, b int) bool { return a < b },
	"<=": func(a, b int) bool { return a <= b },
	">":  func(a, b int) bool { return a > b },
	">=": func(a, b int) bool { return a >= b },
}
