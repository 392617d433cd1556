package value

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

func (b Bool) String() string {
	if b {
		return "TRUE"
	}
	return "FALSE"
}

var escapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\t", `\t`, "\r", `\r`, "\f", `\f`)

func (i Int) String() string         { return strconv.FormatInt(int64(i), 10) }
func (s *Str) String() string        { return `"` + escapes.Replace(s.text) + `"` }
func (m *ModelValue) String() string { return m.text }
func (s *Set) String() string        { return format(s, math.MaxInt) }
func (f *Func) String() string       { return format(f, math.MaxInt) }

// Brief is v.String(), cut to a length that suits a message.
func Brief(v Value) string { return Cut(v, 160) }

// Cut is v.String(), or if that is longer than limit its start and " ...".
func Cut(v Value, limit int) string {
	text := format(v, limit)
	if len(text) > limit {
		return strings.ToValidUTF8(text[:limit], "") + " ..."
	}
	return text
}

func format(v Value, limit int) string {
	p := printer{limit: limit}
	p.value(v)
	return p.String()
}

// printer gives up soon after limit bytes.
type printer struct {
	strings.Builder
	limit int
}

func (p *printer) value(v Value) {
	switch v := v.(type) {
	case *Set:
		p.list("{", ", ", "}", v.Len(), func(i int) { p.value(v.elems[i]) })
	case *Func:
		p.function(v)
	default:
		p.WriteString(v.String())
	}
}

func (p *printer) function(f *Func) {
	switch {
	case f.IsSeq():
		p.list("<<", ", ", ">>", f.Len(), func(i int) { p.value(f.vals[i]) })
	case areFieldNames(f.domain):
		p.list("[", ", ", "]", f.Len(), func(i int) {
			p.WriteString(f.domain.elems[i].(*Str).text + " |-> ")
			p.value(f.vals[i])
		})
	default:
		p.list("(", " @@ ", ")", f.Len(), func(i int) {
			p.value(f.domain.elems[i])
			p.WriteString(" :> ")
			p.value(f.vals[i])
		})
	}
}

func (p *printer) list(open, between, end string, n int, item func(int)) {
	p.WriteString(open)
	for i := 0; i < n && p.Len() <= p.limit; i++ {
		if i > 0 {
			p.WriteString(between)
		}
		item(i)
	}
	p.WriteString(end)
}

// reserved lists, in order, the words that might not read back as a field name.
var reserved = strings.Fields(`ACTION ASSUME ASSUMPTION AXIOM BOOLEAN BY CASE CHOOSE CONSTANT CONSTANTS COROLLARY
	DEF DEFINE DEFS DOMAIN ELSE ENABLED EXCEPT EXTENDS FALSE HAVE HIDE IF IN INSTANCE LAMBDA LEMMA LET LOCAL MODULE NEW
	OBVIOUS OMITTED ONLY OTHER PICK PROOF PROPOSITION PROVE QED RECURSIVE STATE STRING SUBSET SUFFICES TAKE TEMPORAL
	THEN THEOREM TRUE UNCHANGED UNION USE VARIABLE VARIABLES WITH WITNESS`)

func isFieldName(text string) bool {
	hasLetter := false
	for _, c := range []byte(text) {
		if 'a' <= c|0x20 && c|0x20 <= 'z' {
			hasLetter = true
		} else if c != '_' && (c < '0' || c > '9') {
			return false
		}
	}
	_, isReserved := slices.BinarySearch(reserved, text)
	return hasLetter && !isReserved && !strings.HasPrefix(text, "WF_") && !strings.HasPrefix(text, "SF_")
}

func areFieldNames(keys *Set) bool {
	for _, key := range keys.elems {
		if s, ok := key.(*Str); !ok || !isFieldName(s.text) {
			return false
		}
	}
	return true
}
