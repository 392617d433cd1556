// Package cfg parses TLC's configuration files.
package cfg

import (
	"maps"
	"slices"
	"strings"

	"induce/tla/source"
)

// Config is a parsed configuration. A Name with no Text was not given.
type Config struct {
	Specification, Init, Next      Name
	Symmetry, View, Alias          Name
	Invariants, Properties         []Name
	Constraints, ActionConstraints []Name
	Postconditions, Possible       []Name
	Settings                       []Setting
	NoDeadlock                     bool
}

// Name is a name in the spec, such as Inv or M!Inv.
type Name struct {
	Text string
	Pos  source.Pos
}

// Setting is "Name = Value", "Name(Args) = Value" or "Name <- Replacement".
// Module is set by "<- [Module]" or "= [Module]".
type Setting struct {
	Name, Module, Replacement Name
	Args                      []*Value
	Value                     *Value
}

// ValueKind is the kind of a Value.
type ValueKind uint8

// The kinds of Value.
const (
	Int ValueKind = iota
	Bool
	String
	ModelValue
	Set
)

// Value is a constant's value. Text holds a string or a model value's name; a Bool's Int is 0 or 1.
type Value struct {
	Kind  ValueKind
	Pos   source.Pos
	Int   int64
	Text  string
	Elems []*Value
}

type parser struct {
	scanner
	config Config
}

// sections maps each keyword to the parser of what follows it.
var sections map[string]func(*parser, Name)

func init() {
	sections = map[string]func(*parser, Name){}
	for keywords, parse := range map[string]func(*parser, Name){
		"SPECIFICATION":                        func(p *parser, k Name) { p.single(k, &p.config.Specification) },
		"INIT":                                 func(p *parser, k Name) { p.single(k, &p.config.Init) },
		"NEXT":                                 func(p *parser, k Name) { p.single(k, &p.config.Next) },
		"SYMMETRY":                             func(p *parser, k Name) { p.single(k, &p.config.Symmetry) },
		"VIEW":                                 func(p *parser, k Name) { p.single(k, &p.config.View) },
		"ALIAS":                                func(p *parser, k Name) { p.single(k, &p.config.Alias) },
		"INVARIANT INVARIANTS":                 func(p *parser, _ Name) { p.list(&p.config.Invariants) },
		"PROPERTY PROPERTIES":                  func(p *parser, _ Name) { p.list(&p.config.Properties) },
		"CONSTRAINT CONSTRAINTS":               func(p *parser, _ Name) { p.list(&p.config.Constraints) },
		"ACTION_CONSTRAINT ACTION_CONSTRAINTS": func(p *parser, _ Name) { p.list(&p.config.ActionConstraints) },
		"POSTCONDITION POSTCONDITIONS":         func(p *parser, _ Name) { p.list(&p.config.Postconditions) },
		"CONSTANT CONSTANTS":                   (*parser).settings,
		"CHECK_DEADLOCK":                       (*parser).deadlock,
		"_POSSIBLE":                            func(p *parser, _ Name) { p.list(&p.config.Possible) },
		// This only steers TLC's simulator.
		"_RL_REWARD": func(p *parser, k Name) { p.name(k.Text) },
		"_PERIODIC": func(_ *parser, k Name) {
			fail(k.Pos, "%s is an experimental keyword of TLC that is not supported", k.Text)
		},
	} {
		for keyword := range strings.FieldsSeq(keywords) {
			sections[keyword] = parse
		}
	}
}

// DidYouMeanKeyword suggests a keyword for a word that may be a misspelt one, or gives "".
func DidYouMeanKeyword(word string) string { return source.DidYouMean(word, maps.Keys(sections)) }

// Parse parses a configuration. Its errors are *source.Error.
func Parse(file *source.File) (c *Config, err error) {
	defer source.Catch(&err)
	p := &parser{scanner: scanner{file: file}}
	for p.advance(); p.token.Text != ""; {
		keyword := p.token
		section, ok := sections[keyword.Text]
		if !ok {
			fail(keyword.Pos, "expected a keyword such as CONSTANT, SPECIFICATION or INVARIANT, found %s%s",
				p.found(), DidYouMeanKeyword(keyword.Text))
		}
		p.advance()
		section(p, keyword)
	}
	return &p.config, nil
}

// ParseValue parses a text that is one value.
func ParseValue(file *source.File) (v *Value, err error) {
	defer source.Catch(&err)
	p := &parser{scanner: scanner{file: file}}
	p.advance()
	if v = p.value(0); p.token.Text != "" {
		p.unexpected("the end of the value")
	}
	return v, nil
}

func (p *parser) atName() bool {
	_, keyword := sections[p.token.Text]
	return !keyword && isName(p.token.Text)
}

func (p *parser) name(after string) Name {
	if !p.atName() {
		p.unexpected("a name after " + after)
	}
	return p.advance()
}

func (p *parser) single(keyword Name, to *Name) {
	if to.Text != "" {
		fail(keyword.Pos, "%s is given twice", keyword.Text)
	}
	*to = p.name(keyword.Text)
}

func (p *parser) list(to *[]Name) {
	for p.atName() {
		*to = append(*to, p.advance())
		p.accept(",")
	}
}

func (p *parser) deadlock(Name) {
	if p.config.NoDeadlock = p.accept("FALSE"); !p.config.NoDeadlock && !p.accept("TRUE") {
		p.unexpected("TRUE or FALSE after CHECK_DEADLOCK")
	}
}

func (p *parser) settings(Name) {
	for p.atName() || isSymbol(p.token.Text) {
		s := Setting{Name: p.advance()}
		if p.accept("(") {
			s.Args = p.values(")", 0)
		}
		switch {
		case s.Args == nil && (p.accept("<-") || p.accept("←")):
			s.Module = p.module()
			if isSymbol(p.token.Text) {
				s.Replacement = p.advance()
			} else {
				s.Replacement = p.name(`"<-" (give a value with "=")`)
			}
		case p.accept("="):
			s.Module = p.module()
			s.Value = p.value(0)
		default:
			if hint := DidYouMeanKeyword(s.Name.Text); hint != "" {
				fail(s.Name.Pos, "%s is no keyword%s", s.Name.Text, hint)
			}
			p.unexpected(`"=" or "<-" after ` + s.Name.Text)
		}
		if slices.Contains([]string{"..", "+", "-", "*"}, p.token.Text) && s.Value != nil && s.Value.Kind == Int {
			fail(p.token.Pos, "%s", onlyValues)
		}
		p.config.Settings = append(p.config.Settings, s)
		p.accept(",")
	}
}

func (p *parser) module() (name Name) {
	if open := p.token; p.accept("[") {
		if name = p.advance(); !isName(name.Text) || !p.accept("]") {
			fail(open.Pos, "%s", onlyValues)
		}
	}
	return name
}
