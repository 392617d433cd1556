package syntax

import (
	"fmt"
	"regexp"
	"strings"

	"induce/tla/source"
)

// MaxNesting is how deeply expressions, proofs and modules may be nested.
const MaxNesting = 2000

// parser descends recursively, and panics with a *source.Error at the first fault.
type parser struct {
	scanner
	next int
	// kind is that of tokens[next], or tFenced.
	kind tokenKind
	// fence is the column of the innermost list's bullets, or 0.
	fence     int32
	depth     int
	instances []Ident
	nodes     []Node
}

var moduleStart = regexp.MustCompile(`----\s*MODULE\b\s*(\w*)`)

// FindNamedModule gives the offset of the named module's header at or after from, or -1.
func FindNamedModule(file *source.File, from int, name string) int {
	text := file.Text[from:]
	for _, found := range moduleStart.FindAllStringSubmatchIndex(text, -1) {
		if text[found[2]:found[3]] == name {
			return from + found[0]
		}
	}
	return -1
}

// Parse parses a file's first module. Text before and after it is ignored.
func Parse(file *source.File) (*Module, error) { return ParseFrom(file, 0) }

// ParseFrom parses the first module at or after an offset.
func ParseFrom(file *source.File, from int) (m *Module, err error) {
	defer source.Catch(&err)
	found := moduleStart.FindStringIndex(file.Text[from:])
	if found == nil {
		return nil, source.Errorf(source.InSpec, source.Pos{File: file, Offset: from},
			"there is no module here: a module starts with a line like ---- MODULE Name ----")
	}
	p := newParser(file, from+found[0])
	m = p.module()
	m.Instances, m.Words, m.Algorithm, m.End = p.instances, p.words(), p.algorithm, p.at
	return m, nil
}

// ParseExpr parses a text that is one expression. It also gives the Words of the text.
func ParseExpr(file *source.File) (n *Node, words []string, err error) {
	defer source.Catch(&err)
	p := newParser(file, 0)
	n = p.expr()
	if p.kind != tEOF {
		p.unexpected("the end of the expression")
	}
	return n, p.words(), nil
}

func newParser(file *source.File, start int) *parser {
	const typicalTokenBytes = 6
	p := &parser{scanner: scanner{file: file, text: file.Text, at: start}}
	p.tokens = make([]token, 0, min((len(file.Text)-start)/typicalTokenBytes, 1<<14))
	p.scan()
	p.pairBrackets()
	p.setFence(0)
	return p
}

func (p *parser) words() []string {
	var words []string
	seen := map[string]bool{}
	for _, t := range p.tokens {
		if t.kind != tName && t.kind != tString {
			continue
		}
		word := p.textOf(t)
		if t.kind == tString {
			word = unquote(word)
		}
		if !seen[word] {
			seen[word] = true
			words = append(words, word)
		}
	}
	return words
}

func (p *parser) setFence(column int32) {
	p.fence, p.kind = column, p.tokens[p.next].kind
	if p.tokens[p.next].column <= column {
		p.kind = tFenced
	}
}

func (p *parser) current() token { return p.tokens[p.next] }
func (p *parser) offset() int    { return int(p.tokens[p.next].start) }

func (p *parser) peek(ahead int) token { return p.tokens[min(p.next+ahead, len(p.tokens)-1)] }

func (p *parser) textOf(t token) string { return p.text[t.start:t.end] }

// spelling is a token's usual text.
func (p *parser) spelling(t token) string {
	if t.kind == tOperator {
		return operators[t.op].name
	}
	text := p.textOf(t)
	if !isWord(text[0]) {
		if usual, ok := synonyms[text]; ok {
			return usual
		}
	}
	return text
}

func (p *parser) advance() token {
	t := p.current()
	p.next = min(p.next+1, len(p.tokens)-1)
	p.setFence(p.fence)
	return t
}

func (p *parser) accept(kind tokenKind) bool {
	if p.kind != kind {
		return false
	}
	p.advance()
	return true
}

func (p *parser) atOperator(op operatorID) bool { return p.kind == tOperator && p.current().op == op }

func (p *parser) acceptOperator(op operatorID) bool { return p.atOperator(op) && p.accept(tOperator) }

func usual(kind tokenKind) string {
	text, _, _ := strings.Cut(spellings[kind], " ")
	return text
}

func (p *parser) expect(kind tokenKind) {
	if !p.accept(kind) {
		p.unexpected(fmt.Sprintf("%q", usual(kind)))
	}
}

// expectAfter expects the token that closes or continues what the opener began.
func (p *parser) expectAfter(kind tokenKind, opener token) {
	if !p.accept(kind) {
		line, _ := source.Pos{File: p.file, Offset: int(opener.start)}.LineColumn()
		p.unexpected(fmt.Sprintf("%q for the %q on line %d", usual(kind), p.textOf(opener), line))
	}
}

func (p *parser) unexpected(wanted string) {
	t := p.current()
	found := `"` + p.textOf(t) + `"`
	switch {
	case t.kind == tEOF:
		found = "the end of the text"
	case t.kind == tEnd:
		found = "the end of the module"
	case p.kind == tFenced && t.column > 1:
		found += fmt.Sprintf(`, which ends the list item because it is not to the right of the bullet in column %d`, p.fence)
	case t.kind == tDefine:
		found += `, which only makes definitions (equality is "=")`
	case strings.HasPrefix(p.text[t.start:], "!="):
		found = `"!=" (inequality is "#" or "/=")`
	case t.kind >= tAssume:
		found = "the keyword " + p.textOf(t)
	}
	p.fail(int(t.start), "expected %s, found %s", wanted, found)
}

func (p *parser) enter() {
	if p.depth++; p.depth > MaxNesting {
		p.fail(p.offset(), "this is nested more deeply than the limit of %d levels", MaxNesting)
	}
}

func (p *parser) leave() { p.depth-- }

func (p *parser) node(kind Kind, offset int, args ...*Node) *Node {
	if len(p.nodes) == 0 {
		p.nodes = make([]Node, min(128, len(p.tokens)))
	}
	n := &p.nodes[0]
	p.nodes = p.nodes[1:]
	n.Kind, n.Offset, n.Args = kind, offset, args
	return n
}

func (p *parser) textNode(kind Kind, t token, args ...*Node) *Node {
	n := p.node(kind, int(t.start), args...)
	n.Text = p.spelling(t)
	return n
}

func (p *parser) ident() Ident {
	if p.kind != tName {
		p.unexpected("a name")
	}
	return p.anyIdent()
}

func (p *parser) anyIdent() Ident {
	t := p.advance()
	return Ident{Name: p.spelling(t), Offset: int(t.start)}
}

// commaList parses one or more items.
func commaList[T any](p *parser, item func() T) []T {
	items := []T{item()}
	for p.accept(tComma) {
		items = append(items, item())
	}
	return items
}

// pairBrackets sets the length of each bracketed group, so that looking past one takes no time.
func (p *parser) pairBrackets() {
	var open []int
	for i, t := range p.tokens {
		switch t.kind {
		case tLParen, tLBracket, tLBrace, tLAngle:
			if i > 0 && t.kind == tLAngle && p.tokens[i-1].kind == tBang {
				continue // the selector in Op!<<
			}
			open = append(open, i)
			p.tokens[i].group = int32(len(p.tokens) - 1 - i)
		case tRParen, tRBracket, tRBracketSub, tRBrace, tRAngle, tRAngleSub:
			if last := len(open) - 1; last >= 0 && p.tokens[i-1].kind != tBang {
				p.tokens[open[last]].group, open = int32(i-open[last]), open[:last]
			}
		}
	}
}

// afterGroup takes the distance to a token, and gives the distance past it and any group that it opens.
func (p *parser) afterGroup(ahead int) int { return ahead + int(p.peek(ahead).group) + 1 }
