package check_test

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"induce/check"
	"induce/tla/eval"
	"induce/tla/resolve"
	"induce/tla/value"
)

var proveLine = regexp.MustCompile(`(?m)^\\\* prove (\w+) ?(\d*): (\w+)(?:: (.*))?$`)

// TestProveSpecs runs each line "prove NAME [K]: VERDICT[: REASON]" of testdata/prove.
func TestProveSpecs(t *testing.T) {
	specs, _ := filepath.Glob("testdata/prove/*.tla")
	for _, spec := range specs {
		text, err := os.ReadFile(spec)
		lines := proveLine.FindAllStringSubmatch(string(text), -1)
		if err != nil || lines == nil {
			t.Fatalf("%s has no cases: %v", spec, err)
		}
		for _, line := range lines {
			t.Run(filepath.Base(spec)+"/"+line[1]+line[2], func(t *testing.T) {
				t.Parallel()
				k, _ := strconv.Atoi(cmp.Or(line[2], "1"))
				r := check.Prove(t.Context(), check.Options{Spec: spec}, check.Induction{Invariant: line[1], K: k, NoDiagnosis: true})
				if string(r.Verdict) != line[3] || !strings.Contains(r.Properties[0].Reason, line[4]) {
					t.Errorf("got %s: %v; want %s", r.Verdict, r.Err(), line[0])
				}
			})
		}
	}
}

func TestConsequences(t *testing.T) {
	o := check.Options{Spec: "testdata/prove/Swing.tla", Invariants: []string{"Below", "Far", "Swaps", "Stays"}, Properties: []string{"Always", "Returns"}}
	for invariant, want := range map[string]string{
		"Both": "Both proved, Below proved, Far failed, Swaps proved, Stays failed, Always proved, Returns unknown",
		"Low":  "Low failed, Below failed, Far failed, Swaps unknown, Stays failed, Always unknown, Returns unknown",
	} {
		var rows []string
		r := check.Prove(t.Context(), o, check.Induction{Invariant: invariant, NoDiagnosis: true})
		for _, row := range r.Properties {
			rows = append(rows, row.Name+" "+string(row.Verdict))
		}
		if got := strings.Join(rows, ", "); got != want || r.ExitStatus != check.ExitInvariant {
			t.Errorf("got %s (exit %d), want %s", got, r.ExitStatus, want)
		}
	}
}

func TestCounterexampleToInduction(t *testing.T) {
	const spec = `---- MODULE Ring ----
EXTENDS Naturals
VARIABLES at, idle
Init == at = [i \in 1..2 |-> 0] /\ idle = FALSE
Hop(i) == at' = [at EXCEPT ![i] = (@ + 2) % 8] /\ UNCHANGED idle
Nap == idle' = ~idle /\ UNCHANGED at
Next == Nap \/ \E i \in 1..2 : Hop(i)
Types == at \in [1..2 -> 0..7] /\ idle \in BOOLEAN
Avoids(n) == \A i \in {2} : at[i] # n
====`
	for n, want := range map[int]string{5: "holds in every reachable state, but is not inductive", 4: "is really violated, at step 2"} {
		o := check.Options{Spec: "Ring.tla", Files: map[string]string{"Ring.tla": spec}}
		r := check.Prove(t.Context(), o, check.Induction{Invariant: fmt.Sprintf(`Types /\ Avoids(%d)`, n)})
		m := r.Matrix
		if m == nil || !slices.Equal(m.Actions, []string{"Init", "Nap", "Hop"}) || m.Cells[1][2].Trace == nil {
			t.Fatalf("%v: the matrix is %+v", r.Err(), m)
		}
		trace := m.Cells[1][2].Trace
		if shown := trace.Steps[1].Shown(); len(shown) != 1 || !strings.HasSuffix(shown[0].Value, fmt.Sprintf(", %d>>", n)) {
			t.Errorf("the last state shows %v", shown)
		}
		if notes := strings.Join(trace.Notes, "\n"); !strings.Contains(notes, want) || !strings.Contains(notes, "Ring.tla:9, i = 2") {
			t.Errorf("the notes are %q, want %q", notes, want)
		}
		if m.Cells[0][2].Verdict != check.Proved || m.Cells[1][1].Verdict != check.Proved || (r.Run != nil) != (n == 4) {
			t.Errorf("the matrix is %+v, and the run %v", m, r.Run)
		}
	}
}

// The random specs below have these states, which are few enough to try them all.
const universe = `n \in 0..3 /\ s \in SUBSET (0..2) /\ q \in UNION {[1..k -> 0..1] : k \in 0..2}`

var (
	typings = [][]string{
		{`n \in 0..3`, `n \in Nat /\ n < 4`, `n >= 0 /\ 3 >= n`, `(n \in 0..1 \/ n = 2 \/ n = 3)`, `n = Len(q)`, `(\E k \in 0..3 : n = k)`},
		{`s \subseteq 0..2`, `s \in SUBSET Nat /\ Cardinality(s) <= 3 /\ (\A e \in s : e < 3)`, `s = {q[i] : i \in DOMAIN q}`, `s \subseteq 0..n /\ s \subseteq 0..2`},
		{`q \in Seq(0..1) /\ Len(q) <= 2`, `q \in {r \in Seq({0, 1}) : 3 > Len(r)}`, `q \in Seq(Nat) /\ Len(q) \in 0..2 /\ (\A i \in DOMAIN q : q[i] <= 1)`,
			`DOMAIN q = 1..Len(q) /\ Len(q) < 3 /\ (1 \in DOMAIN q => q[1] \in 0..1) /\ (2 \in DOMAIN q => q[2] = 0)`},
	}
	lemmas = []string{`n # 3`, `n >= Len(q)`, `n \notin s`, `2 \notin s`, `(q # <<>> => Head(q) = 0)`, `(s # {} => n > 0)`, `Cardinality(s) <= n`, `Len(q) # 2`, `(n = 2 => s = {})`}
	steps  = []string{
		`n < 2 /\ n' = n + 1 /\ UNCHANGED <<s, q>>`, `n' = (n + 2) % 4 /\ UNCHANGED <<s, q>>`, `n' = 0 /\ s' = {} /\ q' = <<>>`,
		`n \in 1..2 /\ s' = s \cup {n - 1} /\ UNCHANGED <<n, q>>`, `s' \in SUBSET s /\ UNCHANGED <<n, q>>`,
		`Len(q) < 2 /\ q' = Append(q, 0) /\ n' = Len(q) + 1 /\ s' = {0}`, `q # <<>> /\ q' = Tail(q) /\ UNCHANGED <<n, s>>`,
		`n = 3 /\ q' = <<1>> /\ UNCHANGED <<n, s>>`,
	}
)

// TestProveAgainstEveryState compares the verdict with that of trying every run on the evaluator.
func TestProveAgainstEveryState(t *testing.T) {
	verdicts := map[check.Verdict]int{}
	rapid.Check(t, func(t *rapid.T) {
		conjuncts := rapid.SliceOfN(rapid.SampledFrom(lemmas), 0, 2).Draw(t, "lemmas")
		for _, ways := range typings {
			conjuncts = append(conjuncts, rapid.SampledFrom(ways).Draw(t, "typing"))
		}
		spec := fmt.Sprintf("---- MODULE R ----\nEXTENDS Integers, Sequences, FiniteSets\nVARIABLES n, s, q\nInit == n = 0 /\\ s = {} /\\ q = <<>>\nNext == (%s)\nInv == %s\nAny == %s\n====",
			strings.Join(rapid.SliceOfN(rapid.SampledFrom(steps), 1, 3).Draw(t, "steps"), `) \/ (`),
			strings.Join(rapid.Permutation(conjuncts).Draw(t, "order"), ` /\ `), universe)
		k, files := rapid.IntRange(1, 3).Draw(t, "k"), map[string]string{"R.tla": spec}
		want := check.Failed
		if isInductive(t, files, k) {
			want = check.Proved
		}
		r := check.Prove(context.Background(), check.Options{Spec: "R.tla", Files: files, Workers: 1}, check.Induction{Invariant: "Inv", K: k, NoDiagnosis: true})
		if verdicts[r.Verdict]++; r.Verdict != want {
			t.Fatalf("%s\nk = %d: got %v, want %s", spec, k, r.Err(), want)
		}
	})
	if verdicts[check.Proved] == 0 || verdicts[check.Failed] == 0 {
		t.Errorf("the verdicts are one-sided: %v", verdicts)
	}
}

func isInductive(t *rapid.T, files map[string]string, k int) bool {
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	spec, err := resolve.Load(resolve.Options{Spec: "R.tla", Overlay: files, Init: "Any", Next: "Next", Invariants: []string{"Inv"}})
	must(err)
	program, err := eval.Compile(spec.Model, eval.Options{})
	must(err)
	evaluator := program.NewEvaluator(context.Background())
	holds := func(s eval.State) bool {
		ok, err := evaluator.Holds(spec.Model.Checks[0].Expr, s, nil)
		must(err)
		return ok
	}
	// breaks reports whether some run goes on from s for so many steps, and is false at the last only.
	var breaks func(s eval.State, steps int) bool
	breaks = func(s eval.State, steps int) (found bool) {
		if steps == 0 || !holds(s) {
			return steps == 0 && !holds(s)
		}
		must(evaluator.Successors(s, func(next eval.State) bool {
			found = breaks(slices.Clone(next), steps-1)
			return !found
		}))
		return found
	}
	inductive := true
	for steps := range k {
		inductive = inductive && !breaks(eval.State{value.Int(0), value.Empty, value.EmptyTuple}, steps)
	}
	must(evaluator.Initial(func(s eval.State) bool {
		inductive = inductive && !breaks(slices.Clone(s), k)
		return inductive
	}))
	return inductive
}
