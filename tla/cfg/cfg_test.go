package cfg_test

import (
	"errors"
	"strings"
	"testing"

	"induce/tla/cfg"
	"induce/tla/source"
)

const sample = `\* every keyword
SPECIFICATION Spec INIT I NEXT N SYMMETRY S VIEW V ALIAS A
CONSTANT K=-2 CONSTANTS S = {a, {"b", TRUE}, {}}  F(1, x) = 2  Nat<-[M]Small  ++ <- Plus
INVARIANT I1 INVARIANTS I2, M!I3 (* none: *) PROPERTY PROPERTIES P
CONSTRAINT C1 CONSTRAINTS C2 ACTION_CONSTRAINT AC ACTION_CONSTRAINTS POSTCONDITION Post
CHECK_DEADLOCK FALSE`

func TestParse(t *testing.T) {
	c, err := cfg.Parse(&source.File{Text: sample})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, list := range [][]cfg.Name{
		{c.Specification, c.Init, c.Next, c.Symmetry, c.View, c.Alias}, c.Invariants, c.Properties,
		c.Constraints, c.ActionConstraints, c.Postconditions, {c.Settings[3].Name, c.Settings[3].Module, c.Settings[3].Replacement},
	} {
		for _, name := range list {
			got = append(got, name.Text)
		}
		got = append(got, "|")
	}
	if want := "Spec I N S V A | I1 I2 M!I3 | P | C1 C2 | AC | Post | Nat M Small |"; strings.Join(got, " ") != want {
		t.Errorf("got %v, want %s", got, want)
	}
	s := c.Settings
	if !c.NoDeadlock || s[0].Value.Int != -2 || s[1].Value.Elems[1].Elems[0].Text != "b" || s[2].Args[1].Kind != cfg.ModelValue || s[4].Name.Text != "++" {
		t.Errorf("got %+v", c)
	}
}

func TestFaults(t *testing.T) {
	for text, want := range map[string]string{
		"SPECIFICATON Spec":                 "c:1:1: expected a keyword such as CONSTANT, SPECIFICATION or INVARIANT, found \"SPECIFICATON\"; did you mean SPECIFICATION?",
		"CONSTANT N = 1\nINVARIENT Inv":     "c:2:1: INVARIENT is no keyword; did you mean INVARIANT?",
		"INIT A INIT B":                     "INIT is given twice",
		"CONSTANT N = 1..3":                 "write a definition in the spec",
		"CONSTANT N = <<1>>":                "write a definition in the spec",
		"CONSTANT N = [a |-> 1]":            "write a definition in the spec",
		"CONSTANT N <- 3":                   `give a value with "="`,
		"CONSTANT N = {1":                   "found the end of the file",
		"CONSTANT N = 99999999999999999999": "not a 64-bit integer",
		"CHECK_DEADLOCK no":                 "TRUE or FALSE",
		"(* open":                           "never closed",

		"CONSTANT N = " + strings.Repeat("{", 1e5): "nested more deeply",
	} {
		if _, err := cfg.Parse(&source.File{Name: "c", Text: text}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.50s:\n got %v\nwant %s", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(sample)
	f.Fuzz(func(t *testing.T, text string) {
		_, err := cfg.Parse(&source.File{Text: text})
		if fault := new(source.Error); err != nil && (!errors.As(err, &fault) || fault.Kind != source.InConfig || fault.Pos.Offset > len(text)) {
			t.Fatalf("not an error in the text: %#v", err)
		}
	})
}
