package syntax_test

import (
	"errors"
	"strings"
	"testing"

	"induce/tla/source"
	"induce/tla/syntax"
)

var heads = map[syntax.Kind]string{
	syntax.Path: "!", syntax.If: "if", syntax.Case: "case", syntax.Let: "let", syntax.Lambda: "lambda", syntax.SetOf: "set",
	syntax.SetFilter: "filter", syntax.SetMap: "map", syntax.Product: "product", syntax.Function: "function",
	syntax.FunctionSet: "functions", syntax.Record: "record", syntax.RecordSet: "records", syntax.Tuple: "tuple",
	syntax.Apply: "apply", syntax.Except: "except", syntax.Update: "update", syntax.Square: "square", syntax.Angle: "angle",
	syntax.List: "list", syntax.Label: "label:",
}

// show writes a tree with every parenthesis.
func show(n *syntax.Node) string {
	parts := []string{heads[n.Kind] + n.Text}
	if n.Binder != nil {
		for _, b := range n.Binder.Bounds {
			for _, id := range b.Names {
				parts = append(parts, id.Name)
			}
			if b.Set != nil {
				parts = append(parts, ":"+show(b.Set))
			}
		}
		for _, u := range n.Binder.Defs {
			parts = append(parts, u.Name)
		}
	}
	for _, arg := range n.Args {
		parts = append(parts, show(arg))
	}
	if len(parts) == 1 {
		return parts[0]
	}
	return "(" + strings.Join(parts, " ") + ")"
}

var trees = [][2]string{
	{`a + b * c - d`, `(+ a (- (* b c) d))`},
	{`-a ^ 2 + b'`, `(+ (-. (^ a 2)) (' b))`},
	{`~a = b /\ c => d`, `(=> (/\ (~ (= a b)) c) d)`},
	{`DOMAIN f \cup S`, `(\cup (DOMAIN f) S)`},
	{`A \X B \X (C \times D)`, `(product A B (product C D))`},
	{`f[a, b].c'[1]`, `(apply (' (apply (apply f (tuple a b)) c)) 1)`},
	{`a /= b \land c =< d`, `(/\ (# a b) (<= c d))`},
	{`∀ x ∈ ℕ : ¬ x ≠ ⟨1⟩`, `(\A x :Nat (~ (# x (tuple 1))))`},
	{`1..2`, `(.. 1 2)`},
	{`-(1, 2) + -(f[1, 2])`, `(+ (- 1 2) (-. (apply f (tuple 1 2))))`},
	{`{x \in S : x \in T}`, `(filter x :S (\in x T))`},
	{`{(x \in S) : x \in T}`, `(map x :T (\in x S))`},
	{`{x \in S, y}`, `(set (\in x S) y)`},
	{`[x, y \in S, <<a, b>> \in T |-> 1]`, `(function x y :S a b :T 1)`},
	{`[x \in S]_v`, `(square (\in x S) v)`},
	{`[STATE |-> r.IN]`, `(record STATE (apply r IN))`},
	{`[f EXCEPT !.a[1] = @, ![2, 3] = 4]`, `(except f (update a 1 @) (update (tuple 2 3) 4))`},
	{`WF_v(A) /\ SF_M(1)!v(B) /\ <<A>>_<<x>>`, `(/\ (/\ (WF_ v A) (SF_ (! (M 1) v) B)) (angle A (tuple x)))`},
	{`CASE a -> []b [] OTHER -> c`, `(case a ([] b) c)`},
	{`F(+, LAMBDA x : x, -1)`, `(F + (lambda x) (-. 1))`},
	{`LET a == b  f[x \in S] == 1  p ++ q == 2 IN c`, `(let a f ++ c)`},
	{`a + l :: b * c`, `(+ a (label:l (* b c)))`},
	{`Op(1)!2!<<!(x)`, `(! (Op 1) 2 << (( x))`},
	{`"a\"(*" (* (* \* *) *) \* )`, `a"(*`},
	{"/\\ a\n/\\ \\/ b\n   \\/ c\n/\\ d\n=> e", `(=> (list/\ a (list\/ b c) d) e)`},
	{"/\\ a\n  /\\ b\n/\\ IF c THEN d ELSE e\n/\\ f", `(list/\ (/\ a b) (if c d e) f)`},
	{"\t\\/ \\E x : a\n        \\/ b", `(list\/ (\E x a) b)`},
	{"⟨1⟩ = ∨ a\n      ∨ b", `(= (tuple 1) (list\/ a b))`},
}

func TestTrees(t *testing.T) {
	for _, c := range trees {
		n, _, err := syntax.ParseExpr(&source.File{Text: c[0]})
		if err != nil {
			t.Errorf("%s: %v", c[0], err)
		} else if got := show(n); got != c[1] {
			t.Errorf("%s:\n got %s\nwant %s", c[0], got, c[1])
		}
	}
}

func module(body string) *source.File {
	return &source.File{Name: "M", Text: "---- MODULE M ----\n" + body + "\n===="}
}

func TestFaults(t *testing.T) {
	for body, want := range map[string]string{
		`A == a /\ b \/ c`:          `M:2:13: it is unclear whether /\ or \/ applies first`,
		`A == a = b = c`:            "add parentheses",
		`A == a * l :: b + c`:       "the label l changes",
		"A == (1\nB == 2":           `M:3:1: expected ")" for the "(" on line 2`,
		"A == /\\ (1\n   )":         "not to the right of the bullet in column 6",
		"A == IF a THEN b":          `expected "ELSE"`,
		"A == IF a == b THEN":       `equality is "="`,
		"A == x != 0":               `inequality is "#"`,
		"A = 1":                     `expected "==" to define A`,
		`A == "open`:                "M:2:6: this string is not closed",
		`A == "\q"`:                 "unknown escape",
		"A == “a”":                  "plain quote",
		"A == \"\xe9\"":             "not UTF-8",
		"A == 1 (* (* *)":           "M:2:8: this comment is never closed",
		"A == 1 ;":                  "unexpected character ';'",
		"VARIABLE STATE":            "found the keyword STATE",
		"A == 1\nEXTENDS B":         "right after its first line",
		"LOCAL VARIABLE x":          "expected a definition",
		`A == \A <<>> \in S : TRUE`: "expected a name",
		"THEOREM T\n<1>1. A":        "a proof ends with a QED step",
		"---- MODULE Inner ----":    "module M does not end",

		"A == " + strings.Repeat("(", 1e5):   "nested more deeply",
		"A == " + strings.Repeat("-(", 1e4):  "nested more deeply",
		"A == " + strings.Repeat("WF_", 1e5): "expected a subscript",
	} {
		if _, err := syntax.Parse(module(body)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.50s:\n got %v\nwant %s", body, err, want)
		}
	}
}

const sample = `
CONSTANTS Nodes, Limit(_), _ ** _
VARIABLES queue, owner
(* A node asks for the lock, (* and waits *) unless it is in the queue. *)
Ask(n) == /\ \A i \in 1..Len(queue) : queue[i].from # n
          /\ queue' = Append(queue, [from |-> n, tries |-> 0])
          /\ UNCHANGED owner
Grant == /\ queue # <<>>  \* first come, first served
         /\ LET head == Head(queue) IN owner' = [owner EXCEPT ![head.from] = @ + 1]
         /\ queue' = Tail(queue)
THEOREM Safe == ASSUME NEW n \in Nodes, Ask(n) PROVE owner' = owner
<1>1. CASE queue = <<>>
  <2> DEFINE q == queue  r(x) == x
  <2>a. PICK m \in Nodes : m = n  OBVIOUS
  <2> QED BY ONLY <2>a, MODULE Sequences DEF Ask, **
<1> SUFFICES TRUE  PROOF OMITTED
<1> QED BY <1>1
USE DEF Grant
`

func TestUnits(t *testing.T) {
	m, err := syntax.Parse(module(sample + "I(a) == INSTANCE Other WITH b <- a"))
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, u := range m.Units {
		names = append(names, u.Name)
	}
	if got := strings.Join(names, ","); got != ",,Ask,Grant,Safe,I" || len(m.Instances) != 1 || m.Words[1] != "Nodes" {
		t.Errorf("units %s, instances %v, words %v", got, m.Instances, m.Words)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(sample)
	for _, c := range trees {
		f.Add("A ==\n" + c[0])
	}
	f.Fuzz(func(t *testing.T, body string) {
		file := module(body)
		_, err := syntax.Parse(file)
		if fault := new(source.Error); err != nil && (!errors.As(err, &fault) || fault.Pos.Offset > len(file.Text)) {
			t.Fatalf("not an error in the text: %#v", err)
		}
	})
}

func BenchmarkParse(b *testing.B) {
	file := module(strings.Repeat(sample, 100))
	b.SetBytes(int64(len(file.Text)))
	for b.Loop() {
		if _, err := syntax.Parse(file); err != nil {
			b.Fatal(err)
		}
	}
}
