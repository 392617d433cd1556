package check_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"induce/check"
)

// temporalWriter writes small specs with random actions, fairness and one temporal property.
type temporalWriter struct{ *rand.Rand }

func (w temporalWriter) pick(choices ...string) string { return choices[w.IntN(len(choices))] }

func (w temporalWriter) predicate() string {
	n := w.IntN(3)
	return "(" + w.pick(fmt.Sprint("x = ", n), fmt.Sprint("x # ", n), fmt.Sprint("x > ", n), "b", "~b", "f[1] = f[2]",
		fmt.Sprintf("f[%d]", 1+n%2), fmt.Sprintf("b \\/ x < %d", n), "\\A i \\in P : f[i]", "ENABLED A0") + ")"
}

func (w temporalWriter) effect() string {
	return w.pick(`x < 3 /\ x' = x + 1 /\ UNCHANGED <<b, f>>`, `x' = (x + 1) % 3 /\ UNCHANGED <<b, f>>`,
		`x' \in 0..x /\ b' = ~b /\ f' = f`, `b' = ~b /\ UNCHANGED <<x, f>>`, `b' = TRUE /\ UNCHANGED <<x, f>>`,
		`x > 0 /\ x' = x - 1 /\ b' \in BOOLEAN /\ f' = f`, `\E i \in P : f' = [f EXCEPT ![i] = b] /\ UNCHANGED <<x, b>>`)
}

func (w temporalWriter) action() string {
	return w.pick("A0", "A1", "A2", "Next", `A1 \/ A2`, "Set(1)", `\E i \in P : Set(i)`)
}

func (w temporalWriter) fairness() string {
	kind, subscript := w.pick("WF", "WF", "SF"), w.pick("vars", "vars", "vars", "x", "<<b, f>>")
	if w.IntN(4) == 0 {
		return fmt.Sprintf(`(\A k \in P : %s_vars(Set(k)))`, kind)
	}
	return fmt.Sprintf("%s_%s(%s)", kind, subscript, w.action())
}

func (w temporalWriter) formula(depth int) string {
	if depth > 0 && w.IntN(3) > 0 {
		a, b := w.formula(depth-1), w.formula(w.IntN(depth))
		return "(" + w.pick(a+` /\ `+b, a+` \/ `+b, a+" => "+b, w.predicate()+" ~> "+b, "~"+a, "<>"+a,
			w.predicate()+" => "+a, "IF "+w.predicate()+" THEN "+a+" ELSE "+b, "Sometime("+a+")") + ")"
	}
	p, q := w.predicate(), w.predicate()
	return "(" + w.pick("<>"+p, "[]<>"+p, "<>[]"+p, p+" ~> "+q, p+" ~> "+q, w.fairness(),
		"[]<><<"+w.action()+">>_vars", "<>[]["+w.action()+"]_x", `\A j \in P : f[j] ~> `+q, `\E j \in P : <>[]f[j]`) + ")"
}

func (w temporalWriter) spec() (module, config string) {
	var text strings.Builder
	text.WriteString("---- MODULE Random ----\nEXTENDS Integers\nVARIABLES x, b, f\nvars == <<x, b, f>>\nP == {1, 2}\n")
	fmt.Fprintf(&text, "Init == x \\in 0..%d /\\ b = FALSE /\\ f = [i \\in P |-> FALSE]\n", w.IntN(2))
	fmt.Fprintf(&text, "A0 == x # %d /\\ %s\n", w.IntN(4), w.effect())
	fmt.Fprintf(&text, "A1 == %s /\\ %s\nA2 == %s /\\ %s\n", w.predicate(), w.effect(), w.predicate(), w.effect())
	fmt.Fprintf(&text, "Set(p) == %s /\\ f' = [f EXCEPT ![p] = %s] /\\ UNCHANGED <<x, b>>\n", w.predicate(), w.pick("TRUE", "~@"))
	text.WriteString("Next == A0 \\/ A1 \\/ A2 \\/ \\E p \\in P : Set(p)\nSometime(F) == <>F\nSpec == Init /\\ [][Next]_vars")
	for range w.IntN(5) {
		text.WriteString(` /\ ` + w.fairness())
	}
	if w.IntN(8) == 0 {
		text.WriteString(` /\ (` + w.pick("[]<>", w.predicate()+" ~> ") + w.predicate() + ")")
	}
	fmt.Fprintf(&text, "\nLive == %s\nSmall == x < 3\nSteady == x' >= x - 1\n====\n", w.formula(w.IntN(3)))
	return text.String(), "SPECIFICATION Spec\nPROPERTY Live\nCHECK_DEADLOCK FALSE\n" +
		w.pick("", "", "", "", "CONSTRAINT Small\n", "ACTION_CONSTRAINT Steady\n")
}

// Each counterexample is confirmed by the evaluator, so a disagreement is a false proof.
func TestEnginesAgreeOnRandomTemporalProperties(t *testing.T) {
	counts := map[check.Verdict]int{}
	undecided := 0
	for seed := range uint64(60) {
		module, config := temporalWriter{rand.New(rand.NewPCG(seed, 5))}.spec()
		run := func(engine check.Engine, depth *int) *check.Result {
			return check.Run(t.Context(), check.Options{Spec: "Random.tla", Engine: engine, Depth: depth, Workers: 1,
				Files: map[string]string{"Random.tla": module, "Random.cfg": config}})
		}
		explicit := run(check.Concrete, nil)
		counts[explicit.Verdict]++
		for _, engine := range []check.Engine{check.Symbolic, check.IC3, check.BMC} {
			var depth *int
			want := explicit.Verdict
			if engine == check.BMC {
				if depth = new(14); want == check.Proved {
					want = check.Bounded
				}
			}
			switch got := run(engine, depth); {
			case engine == check.IC3 && got.Verdict == check.Unknown:
				undecided++
			case got.Verdict != want && got.Verdict != explicit.Verdict || got.Error != nil:
				t.Fatalf("seed %d: %s says %s (%v), explore %s (%v)\n%s%s", seed, engine, got.Verdict, got.Err(), explicit.Verdict, explicit.Err(), module, config)
			}
		}
	}
	if counts[check.Proved] < 15 || counts[check.Violated] < 15 || undecided > 4 {
		t.Errorf("the sample is one-sided (%v), or ic3 leaves too many undecided (%d)", counts, undecided)
	}
}
