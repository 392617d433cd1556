package resolve_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"induce/tla/resolve"
	"induce/tla/source"
)

func wantFault(t *testing.T, o resolve.Options, kind source.Kind, text string) {
	t.Helper()
	_, err := resolve.Load(o)
	var fault *source.Error
	if !errors.As(err, &fault) || fault.Kind != kind || !strings.Contains(err.Error(), text) {
		t.Errorf("%.200s\n got %#v\n     %v\nwant kind %d, %s", o.Overlay["M.tla"], fault, err, kind, text)
	}
}

func TestSpecFaults(t *testing.T) {
	for body, want := range map[string]string{
		"Total == 1\nA == Totl":                       "M.tla:3:6: Totl is not defined; did you mean Total?",
		"A == 1 + 2":                                  "M.tla:2:8: + is not defined; add Naturals to EXTENDS",
		"EXTENDS Naturals\nA == -1":                   "the prefix - is not defined; add Integers to EXTENDS",
		"A == Len(<<>>)":                              "add Sequences to EXTENDS",
		"A == B\nB == 1":                              "B is not defined yet; it comes on line 3",
		"F(n) == F(n)":                                "declare it RECURSIVE",
		"A == 1\nA == 2":                              "M.tla:3:1: A is already defined at M.tla:2:1",
		"VARIABLE x\nA == \\E x \\in {} : TRUE":       "x is already defined",
		"F(a) == a\nA == F(1, 2)":                     "F takes 1 argument, but is given 2",
		"F(G(_)) == G(1)\nA == F(2)":                  "expected an operator with 1 argument",
		"A == LAMBDA x : x":                           "a LAMBDA may only be",
		"A == @":                                      "only in the new value of an EXCEPT",
		"A == [a |-> 1, a |-> 2]":                     "the field a is given twice",
		"RECURSIVE F(_)":                              "never defined",
		"RECURSIVE F(_)\nF(a, b) == 1":                "differ from its RECURSIVE declaration",
		"A == \\E a \\in {}, b \\in a : TRUE":         "a is not defined",
		"EXTENDS Natural":                             "M.tla:2:9: cannot find module Natural",
		"EXTENDS M":                                   "in a circle: M -> M",
		"EXTENDS Loop":                                "in a circle: M -> Loop -> M",
		"EXTENDS Misnamed":                            "must be named Misnamed, not Other",
		"INSTANCE Box":                                "module Box declares Size, which is not defined here",
		"INSTANCE Box WITH Size <- 1, Sise <- 2":      "no constant or variable Sise; did you mean Size?",
		"B == INSTANCE Box WITH Size <- 1\nA == B":    "write B!Name",
		"B == INSTANCE Box WITH Size <- 1\nA == B!In": "module Box exports no definition In",
		"INSTANCE Box WITH Size <- 1\nA == In":        "it is LOCAL to module Box",
		"A == 1 = 2\nB == A!3":                        "!3 selects nothing",
		"THEOREM T == Missing\nA == T":                "Missing is not defined",
		"VARIABLE x\nA == (x' = 1)'":                  "an action (it has primes) cannot be primed",
		"VARIABLE x\nP(a) == a'\nA == P(x')":          "this argument of P, which primes it",
		"VARIABLE x\nA == [](x' = x)":                 "only in the form [][A]_v",
		"VARIABLE x\nA == <>(x' = x)":                 "only in the form <><<A>>_v",
		"VARIABLE x\nA == x' = x /\\ [](x = 1)":       "an action cannot be part of a temporal formula",
		"VARIABLE x\nA == {[](x = 1)}":                "a temporal formula cannot be used as a value",
		"VARIABLE x\nASSUME x = 1":                    "an assumption may mention only constants",

		"(* --algorithm A { { skip } } *)":                 "M.tla:2:4: this PlusCal algorithm has not been translated",
		"---- MODULE S ----\nINSTANCE S\n====\nINSTANCE S": "may not instantiate itself",
		"---- MODULE S ----\nEXTENDS S\n====\nINSTANCE S":  "may not extend itself",
	} {
		o := inline(body, "")
		o.Overlay["Loop.tla"] = "---- MODULE Loop ----\nI == INSTANCE M\n===="
		o.Overlay["Misnamed.tla"] = "---- MODULE Other ----\n===="
		o.Overlay["Box.tla"] = "---- MODULE Box ----\nCONSTANT Size\nLOCAL In == 1\n===="
		wantFault(t, o, source.InSpec, want)
	}
	wantFault(t, resolve.Options{Spec: "Absent.tla"}, source.InSpec, "Absent.tla: cannot read it")
}

func TestConfigFaults(t *testing.T) {
	for config, want := range map[string]string{
		"INIT Init NEXT Next":                         "M.tla:3:10: the constant N has no value",
		"CONSTANT n = 3":                              "(the configuration sets n)",
		"CONSTANT N <- Nope":                          "M.cfg:1:15: Nope is not a definition",
		"CONSTANT N <- Stuck":                         "their parameters differ",
		"CONSTANT N <- Init":                          "the constant N cannot be replaced by an expression with variables",
		"CONSTANT N <- Fixes":                         "depends on N itself",
		"CONSTANT N = 3 x = 1":                        "x is not a constant or a definition",
		"CONSTANT N = 3 Nat <- [Nowhere] Init":        "the spec uses no module Nowhere",
		"CONSTANT N = 3\nINVARIANT Move":              "M.cfg:2:11: Move is not defined; did you mean Moves?",
		"CONSTANT N = 3 INVARIANT Moves PROPERTYS X":  "did you mean PROPERTY?",
		"CONSTANT N = 3 INVARIANT Stuck":              "Stuck takes 1 argument",
		"CONSTANT N = 3 INVARIANT Mixed":              "INVARIANT Mixed is a temporal formula",
		"CONSTANT N = 3 PROPERTY Moves":               "PROPERTY Moves is an action",
		"CONSTANT N = 3 INIT Next":                    "INIT Next cannot be an action",
		"CONSTANT N = 3 SPECIFICATION Init":           "must have the form",
		"CONSTANT N = 3 SPECIFICATION Spec INIT Init": "but not both",
	} {
		wantFault(t, inline(clock, config), source.InConfig, want)
	}
}

func TestUsageFaults(t *testing.T) {
	for setting, want := range map[string]string{"N": "expected NAME=EXPR", "n=1": "did you mean N?", "N=1+": "--const N:1:3: expected an expression"} {
		o := inline(clock, "")
		o.Consts = []string{setting}
		wantFault(t, o, source.InUsage, want)
	}
}

func TestLimits(t *testing.T) {
	wantFault(t, inline("EXTENDS Naturals\nA == 1"+strings.Repeat(" + 1", 30_000), ""), source.InSpec, "deeper than the limit")

	// Each module doubles the copies of the one before.
	o := inline("CONSTANT C\nINSTANCE L40", "")
	o.Overlay["L0.tla"] = "---- MODULE L0 ----\nCONSTANT C\nA == <<" + strings.Repeat("C, ", 50) + "C>>\n===="
	for i := range 40 {
		o.Overlay[fmt.Sprintf("L%d.tla", i+1)] = fmt.Sprintf("---- MODULE L%d ----\nCONSTANT C\nA == INSTANCE L%d\nB == INSTANCE L%[2]d\n====", i+1, i)
	}
	wantFault(t, o, source.InSpec, "larger than the limit")
}
