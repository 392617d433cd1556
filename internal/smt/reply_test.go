package smt

import (
	"bufio"
	"strings"
	"testing"
)

func parse(text string) (reply, error) { return readReply(bufio.NewReader(strings.NewReader(text))) }

func TestReplies(t *testing.T) {
	for text, want := range map[string]string{
		"sat\r\nunsat":                   "sat",
		"; a comment\n unsat\n":          "unsat",
		"((n0 (- 3))\n (b7 true))":       "((n0 (- 3)) (b7 true))",
		`(error "a "" ) quote")` + "\n":  `(error "a "" ) quote")`,
		"(|odd ) name| ())":              "(|odd ) name| ())",
		"":                               "",
		")":                              "",
		"((a b)":                         "",
		`"open`:                          "",
		strings.Repeat("(", 1<<20) + ")": "",
	} {
		if r, err := parse(text); r.String() != want || (err != nil) != (want == "") {
			t.Errorf("%.40q gives %q, %v; want %q", text, r, err, want)
		}
	}
}

// FuzzReply checks that what is read can be written and read again.
func FuzzReply(f *testing.F) {
	for _, seed := range []string{"sat\n", "((n0 (- 3)) (b1 false))", `(error "x ""y""")`, "(|a b| ; c\n d)", `("a""`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		r, err := parse(text)
		if err != nil {
			return
		}
		integer(r)
		if again, err := parse(r.String()); err != nil || again.String() != r.String() {
			t.Errorf("%q reads as %q, and that as %q, %v", text, r, again, err)
		}
	})
}
