package syntax

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"induce/tla/source"
)

// tabWidth is SANY's; it decides which bullets line up.
const tabWidth = 8

type scanner struct {
	file   *source.File
	text   string
	at     int
	tokens []token
	// column belongs to the offset measured, which trails at.
	column, measured int
	algorithm        int
}

type symbol struct {
	text string
	token
}

// symbols lists the fixed tokens by first byte, longest first.
var symbols = func() (table [256][]symbol) {
	for text, t := range fixedTokens {
		table[text[0]] = append(table[text[0]], symbol{text, t})
	}
	for _, row := range table {
		slices.SortFunc(row, func(a, b symbol) int { return len(b.text) - len(a.text) })
	}
	return table
}()

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }
func isWord(c byte) bool   { return isLetter(c) || isDigit(c) || c == '_' }

func (s *scanner) fail(offset int, format string, args ...any) {
	panic(source.Errorf(source.InSpec, source.Pos{File: s.file, Offset: offset}, format, args...))
}

func (s *scanner) byteAt(i int) byte {
	if i < len(s.text) {
		return s.text[i]
	}
	return 0
}

func (s *scanner) span(from int, in func(byte) bool) int {
	for from < len(s.text) && in(s.text[from]) {
		from++
	}
	return from
}

// scan reads tokens up to the line that closes the outermost module, or the end of the text.
func (s *scanner) scan() {
	s.measured = strings.LastIndexByte(s.text[:s.at], '\n') + 1
	depth := 0
	for s.skipBlanks(); s.at < len(s.text); s.skipBlanks() {
		t, end := s.token()
		s.emit(t, end)
		if n := len(s.tokens); t.kind == tModule && n > 1 && s.tokens[n-2].kind == tDashes {
			depth++
		} else if t.kind == tEnd {
			if depth--; depth == 0 {
				break
			}
		}
	}
	s.emit(token{kind: tEOF}, s.at)
}

func (s *scanner) emit(t token, end int) {
	for _, c := range []byte(s.text[s.measured:s.at]) {
		switch {
		case c == '\n':
			s.column = 0
		case c == '\t':
			s.column += tabWidth - s.column%tabWidth
		case utf8.RuneStart(c):
			s.column++
		}
	}
	t.column, t.start, t.end = int32(s.column+1), int32(s.at), int32(end)
	s.tokens = append(s.tokens, t)
	s.measured, s.at = s.at, end
}

var algorithmStart = regexp.MustCompile(`--(fair\s+)?algorithm\s`)

func (s *scanner) skipBlanks() {
	for s.at < len(s.text) {
		switch c := s.text[s.at]; {
		case c == ' ' || '\t' <= c && c <= '\r':
			s.at++
		case c == '\\' && s.byteAt(s.at+1) == '*':
			s.at = s.span(s.at, func(c byte) bool { return c != '\n' })
		case c == '(' && s.byteAt(s.at+1) == '*':
			s.skipComment()
		case c >= utf8.RuneSelf:
			r, size := utf8.DecodeRuneInString(s.text[s.at:])
			if !unicode.IsSpace(r) {
				return
			}
			s.at += size
		default:
			return
		}
	}
}

func (s *scanner) skipComment() {
	length := CommentLength(s.text[s.at:])
	if length < 0 {
		s.fail(s.at, "this comment is never closed with *)")
	}
	if comment := s.text[s.at : s.at+length]; s.algorithm == 0 && strings.Contains(comment, "algorithm") {
		if found := algorithmStart.FindStringIndex(comment); found != nil {
			s.algorithm = s.at + found[0]
		}
	}
	s.at += length
}

// CommentLength measures the (* comment *) that text starts with, or gives -1 if it is not closed.
func CommentLength(text string) int {
	depth := 0
	for i := 0; i+1 < len(text); i++ {
		switch c, next := text[i], text[i+1]; {
		case c == '(' && next == '*':
			depth++
			i++
		case c == '*' && next == ')':
			i++
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return -1
}

// token recognises the token at s.at, and returns its end.
func (s *scanner) token() (token, int) {
	rest := s.text[s.at:]
	switch c := rest[0]; {
	case isWord(c):
		return s.word()
	case c == '"':
		return token{kind: tString}, s.stringEnd()
	case c == '-' && strings.HasPrefix(rest, "----"):
		return token{kind: tDashes}, s.span(s.at, func(c byte) bool { return c == '-' })
	case c == '=' && strings.HasPrefix(rest, "===="):
		return token{kind: tEnd}, s.span(s.at, func(c byte) bool { return c == '=' })
	case c == '!' && strings.HasPrefix(rest, "!!!"):
		return token{kind: tBang}, s.at + 1
	case c == '.' && isDigit(s.byteAt(s.at+1)):
		if end := s.span(s.at+1, isDigit); !isWord(s.byteAt(end)) {
			return token{kind: tDecimal}, end
		}
	case c == '<':
		if end := s.stepEnd(); end > 0 {
			return token{kind: tStep}, end
		}
	case c == '\\':
		if end := s.radixEnd(); end > 0 {
			return token{kind: tNumber}, end
		}
	}
	for _, sym := range symbols[rest[0]] {
		if strings.HasPrefix(rest, sym.text) {
			return sym.token, s.at + len(sym.text)
		}
	}
	switch r, size := utf8.DecodeRuneInString(rest); {
	case r == utf8.RuneError && size == 1:
		s.fail(s.at, "the byte 0x%02X is not UTF-8; save the file as UTF-8", rest[0])
	case r == '“' || r == '”':
		s.fail(s.at, `unexpected %q; strings use the plain quote "`, r)
	default:
		s.fail(s.at, "unexpected character %q", r)
	}
	return token{}, 0
}

func (s *scanner) word() (token, int) {
	if rest := s.text[s.at:]; strings.HasPrefix(rest, "WF_") || strings.HasPrefix(rest, "SF_") {
		return token{kind: tFair}, s.at + len("WF_")
	}
	end := s.span(s.at, isWord)
	text := s.text[s.at:end]
	switch c := text[0]; {
	case 'A' <= c && c <= 'Z' && len(text) > 1 && text[1] <= 'Z':
		if t, ok := fixedTokens[text]; ok {
			return t, end
		}
	case !isLetter(c) && !strings.ContainsFunc(text, unicode.IsLetter):
		if text == "_" {
			return token{kind: tUnderscore}, end
		}
		if strings.Contains(text, "_") {
			s.fail(s.at, "this is neither a number nor a name, which needs a letter")
		}
		if s.byteAt(end) == '.' && isDigit(s.byteAt(end+1)) {
			return token{kind: tDecimal}, s.span(end+1, isDigit)
		}
		return token{kind: tNumber}, end
	}
	return token{kind: tName}, end
}

// radixEnd recognises \b101, \o17 and \hFF, and gives 0 for anything else.
func (s *scanner) radixEnd() int {
	var digits string
	switch s.byteAt(s.at+1) | 0x20 {
	case 'b':
		digits = "01"
	case 'o':
		digits = "01234567"
	case 'h':
		digits = "0123456789abcdefABCDEF"
	}
	if end := s.span(s.at+2, func(c byte) bool { return strings.IndexByte(digits, c) >= 0 }); end > s.at+2 {
		return end
	}
	return 0
}

// stepEnd recognises a proof step's name, such as <2>a. or <*>, and gives 0 for anything else.
func (s *scanner) stepEnd() int {
	end := s.span(s.at+1, isDigit)
	if c := s.byteAt(end); end == s.at+1 && (c == '*' || c == '+') {
		end++
	}
	if end == s.at+1 || s.byteAt(end) != '>' || s.byteAt(end+1) == '>' {
		return 0
	}
	if c := s.byteAt(end + 1); c == '*' || c == '-' && s.byteAt(end+2) == '.' {
		end++
	}
	return s.span(s.span(end+1, isWord), func(c byte) bool { return c == '.' })
}

func (s *scanner) stringEnd() int {
	for i := s.at + 1; i < len(s.text) && s.text[i] != '\n'; i++ {
		switch s.text[i] {
		case '"':
			if !utf8.ValidString(s.text[s.at:i]) {
				s.fail(s.at, "this string is not UTF-8; save the file as UTF-8")
			}
			return i + 1
		case '\\':
			if i++; !strings.ContainsRune(`"\ntrf*`, rune(s.byteAt(i))) {
				s.fail(i-1, `unknown escape in a string; the escapes are \" \\ \n \t \r and \f`)
			}
		}
	}
	s.fail(s.at, "this string is not closed on its line")
	return 0
}

var escapes = strings.NewReplacer(`\"`, `"`, `\\`, `\`, `\n`, "\n", `\t`, "\t", `\r`, "\r", `\f`, "\f")

func unquote(literal string) string {
	text := literal[1 : len(literal)-1]
	if strings.IndexByte(text, '\\') < 0 {
		return text
	}
	return escapes.Replace(text)
}
