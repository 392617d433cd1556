package cfg

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"induce/tla/source"
	"induce/tla/syntax"
)

const onlyValues = `a configuration has only numbers, strings, TRUE, FALSE, model values and sets of them; ` +
	`for anything else, write a definition in the spec and use "<-"`

type scanner struct {
	file *source.File
	at   int
	// token has no Text at the end of the file.
	token Name
}

func fail(pos source.Pos, format string, args ...any) {
	panic(source.Errorf(source.InConfig, pos, format, args...))
}

var (
	tokenPattern  = regexp.MustCompile(`^(?:\w+(?:!\w+)*|-\d+|"(?:[^"\\\n]|\\.)*"|<-|=|\\[a-zA-Z]+|[-+*/<>|&%^$#@:.~?!]+|(?s:.))`)
	symbolPattern = regexp.MustCompile(`^(?:\\[a-zA-Z]+|[-+*/<>|&%^$#@:.~?!]+)$`)
)

func isName(text string) bool {
	return strings.ContainsFunc(text, unicode.IsLetter) && text[0] != '"' && text[0] != '\\' && text[0] < utf8.RuneSelf
}

func isSymbol(text string) bool { return text != "<-" && symbolPattern.MatchString(text) }

func (s *scanner) pos() source.Pos { return source.Pos{File: s.file, Offset: s.at} }

// advance returns the token at hand and reads the next.
func (s *scanner) advance() Name {
	s.skipBlanks()
	before := s.token
	s.token = Name{tokenPattern.FindString(s.file.Text[s.at:]), s.pos()}
	s.at += len(s.token.Text)
	return before
}

func (s *scanner) accept(text string) bool {
	if s.token.Text != text {
		return false
	}
	s.advance()
	return true
}

func (s *scanner) found() string {
	if s.token.Text == "" {
		return "the end of the file"
	}
	return strconv.Quote(s.token.Text)
}

func (s *scanner) unexpected(wanted string) {
	fail(s.token.Pos, "expected %s, found %s", wanted, s.found())
}

func (s *scanner) skipBlanks() {
	text := s.file.Text
	for {
		rest := strings.TrimLeftFunc(text[s.at:], unicode.IsSpace)
		s.at = len(text) - len(rest)
		switch {
		case strings.HasPrefix(rest, `\*`):
			line, _, _ := strings.Cut(rest, "\n")
			s.at += len(line)
		case strings.HasPrefix(rest, "(*"):
			length := syntax.CommentLength(rest)
			if length < 0 {
				fail(s.pos(), "this comment is never closed with *)")
			}
			s.at += length
		default:
			return
		}
	}
}

func (p *parser) values(closer string, depth int) []*Value {
	list := []*Value{p.value(depth)}
	for p.accept(",") {
		list = append(list, p.value(depth))
	}
	if p.token.Text == ".." {
		fail(p.token.Pos, "%s", onlyValues)
	}
	if !p.accept(closer) {
		p.unexpected(`"," or "` + closer + `"`)
	}
	return list
}

func (p *parser) value(depth int) *Value {
	text := p.token.Text
	v := &Value{Pos: p.token.Pos, Text: text}
	if depth > syntax.MaxNesting {
		fail(v.Pos, "this is nested more deeply than the limit of %d levels", syntax.MaxNesting)
	}
	switch {
	case p.accept("{"):
		if v.Kind = Set; !p.accept("}") {
			v.Elems = p.values("}", depth+1)
		}
		return v
	case text == "TRUE":
		v.Kind, v.Int = Bool, 1
	case text == "FALSE":
		v.Kind = Bool
	case p.atName():
		v.Kind = ModelValue
	case text == `"`:
		fail(v.Pos, "this string is not closed on its line")
	case strings.HasPrefix(text, `"`):
		if !utf8.ValidString(text) {
			fail(v.Pos, "this string is not UTF-8; save the file as UTF-8")
		}
		// TLC decodes no escapes in a configuration.
		v.Kind, v.Text = String, text[1:len(text)-1]
	case strings.ContainsAny(text, "0123456789"):
		n, err := strconv.ParseInt(text, 10, 64)
		if v.Int = n; err != nil {
			fail(v.Pos, "%s is not a 64-bit integer", text)
		}
	case strings.HasPrefix(text, "<<") || text == "[":
		fail(v.Pos, "%s", onlyValues)
	default:
		p.unexpected("a value")
	}
	p.advance()
	return v
}
