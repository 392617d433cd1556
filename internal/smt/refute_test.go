package smt

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"induce/circuit"
	"induce/term"
)

func z3(t *testing.T) string {
	program, err := Find("")
	if err != nil {
		t.Fatal(err)
	}
	return program
}

// expression is an integer term with its value as a function of two variables.
type expression struct {
	term *term.Int
	at   func(x, y int64) int64
}

func drawExpression(t *rapid.T, b *term.Builder, depth int) expression {
	if depth == 0 {
		n := rapid.Int64Range(-4, 4).Draw(t, "constant")
		return rapid.SampledFrom([]expression{
			{b.Unknown("x", -3, 3), func(x, _ int64) int64 { return x }},
			{b.Unknown("y", -3, 3), func(_, y int64) int64 { return y }},
			{term.Constant(n), func(_, _ int64) int64 { return n }},
		}).Draw(t, "leaf")
	}
	l, r, n := drawExpression(t, b, depth-1), drawExpression(t, b, depth-1), rapid.Int64Range(1, 4).Draw(t, "divisor")
	quotient, remainder := b.Divide(l.term, term.Constant(n))
	modulo := func(x, y int64) int64 { return (l.at(x, y)%n + n) % n }
	return rapid.SampledFrom([]expression{
		{b.Subtract(l.term, r.term), func(x, y int64) int64 { return l.at(x, y) - r.at(x, y) }},
		{b.Multiply(l.term, term.Constant(-n)), func(x, y int64) int64 { return l.at(x, y) * -n }},
		{b.Choose(b.Less(l.term, r.term), l.term, r.term), func(x, y int64) int64 { return min(l.at(x, y), r.at(x, y)) }},
		{quotient, func(x, y int64) int64 { return (l.at(x, y) - modulo(x, y)) / n }},
		{remainder, modulo},
	}).Draw(t, "operation")
}

// TestLowering has Z3 find the values that a term can take, and compares them with Go's arithmetic.
func TestLowering(t *testing.T) {
	program := z3(t)
	rapid.Check(t, func(t *rapid.T) {
		b := term.NewBuilder()
		e, values := drawExpression(t, b, 3), []int64{-5, -2, -1, 0, 1, 3}
		x, y := b.Unknown("x", -3, 3), b.Unknown("y", -3, 3)
		q := Query{Given: b.Equal(x, y).Not(), When: circuit.True}
		for _, n := range values {
			q.Bad = append(q.Bad, b.Is(e.term, n))
		}
		models, errs := make([]*Model, len(values)), []error{}
		Refute(context.Background(), program, 1, Batch{b, []Query{q}, func(int, int) bool { return true },
			func(_, i int, m *Model, err error) { models[i], errs = m, append(errs, err) }})
		if err := errors.Join(errs...); err != nil || len(errs) != len(values) {
			t.Fatalf("%d answers: %v", len(errs), err)
		}
		for i, m := range models {
			possible := false
			for pair := range int64(49) {
				possible = possible || pair/7 != pair%7 && e.at(pair/7-3, pair%7-3) == values[i]
			}
			if possible != (m != nil) || possible && e.at(m.Value(x.Word()).Int64(), m.Value(y.Word()).Int64()) != values[i] {
				t.Fatalf("the value %d is possible: %v; the model is %v", values[i], possible, m)
			}
		}
	})
}

// TestCertificateNeedsItsLemmas uses a shift register of three bits, of which the last must stay false.
func TestCertificateNeedsItsLemmas(t *testing.T) {
	g := circuit.NewGraph()
	system := &circuit.System{Graph: g, Inside: circuit.True, Initial: []circuit.Action{{Guard: circuit.True}}}
	shift := circuit.Action{Name: "Shift\n(assert false)\n(check-sat)\n", Guard: circuit.True}
	var invariant []circuit.Clause
	for i := range 3 {
		system.Latches = append(system.Latches, circuit.Latch{Now: g.Input(), Next: g.Input(), Name: "bit\r(assert false)"})
		shift.Updates = append(shift.Updates, circuit.Update{Latch: i, Value: system.Latches[max(i-1, 0)].Now})
		invariant = append(invariant, circuit.Clause{circuit.BitOf(i, false)})
	}
	system.Actions, system.Targets = []circuit.Action{shift}, []circuit.Target{{Bad: system.Latches[2].Now}}
	verify := func(invariant []circuit.Clause) (int, error) {
		return Verify(t.Context(), z3(t), Certificate("a heading\n(assert false)", system, invariant))
	}
	if checks, err := verify(invariant); err != nil || checks != 3 {
		t.Fatalf("%d checks, %v", checks, err)
	}
	for i := range invariant {
		if _, err := verify(slices.Delete(slices.Clone(invariant), i, i+1)); !errors.Is(err, ErrRejected) {
			t.Errorf("without lemma %d: %v", i, err)
		}
	}
	if _, err := verify([]circuit.Clause{{}}); !errors.Is(err, ErrRejected) {
		t.Errorf("with the invariant FALSE: %v", err)
	}
}

func TestErrorIsNoAnswer(t *testing.T) {
	_, err := Verify(t.Context(), z3(t), "(assert undeclared)\n(assert false)\n"+checkSat)
	if err == nil || !strings.Contains(err.Error(), "undeclared") {
		t.Errorf("got %v", err)
	}
}
