package term

import (
	"testing"

	"pgregory.net/rapid"

	"induce/circuit"
)

// world gives every input and variable a value, and so every term.
type world struct {
	*Builder
	inputs    map[int]bool
	variables map[string]int64
}

func (w *world) holds(l Lit) bool {
	truth, ok := w.inputs[l.Node()]
	if a, b, isGate := w.Operands(l.Node()); isGate && !ok {
		truth = w.holds(a) && w.holds(b)
	} else if atom, isAtom := w.AtomOf(l.Node()); isAtom {
		left, right := w.word(atom.Left), w.word(atom.Right)+atom.Offset
		truth = left == right || !atom.Equal && left < right
	}
	w.inputs[l.Node()] = truth
	return truth != l.Negated()
}

func floorDivide(x, y int64) (int64, int64) {
	r := (x%y + y) % y
	return (x - r) / y, r
}

func (w *world) word(x *Word) int64 {
	switch x.Op {
	case Number:
		return x.Lo
	case Variable:
		return w.variables[x.Name]
	case Plus:
		return w.word(x.Left) + w.word(x.Right)
	case Times:
		return w.word(x.Left) * w.word(x.Right)
	case IfThenElse:
		if w.holds(x.If) {
			return w.word(x.Left)
		}
		return w.word(x.Right)
	}
	q, r := floorDivide(w.word(x.Left), w.word(x.Right))
	if x.Op == Quotient {
		return q
	}
	return r
}

func (w *world) input(truth bool) Lit {
	l := w.Input()
	w.inputs[l.Node()] = truth
	return l
}

func (w *world) leaf(t *rapid.T) (*Int, int64) {
	n := rapid.Int64Range(-8, 7).Draw(t, "n")
	var lits []Lit
	switch rapid.IntRange(0, 3).Draw(t, "form") {
	case 0:
		return Constant(n), n
	case 1:
		values := distinct(append(rapid.SliceOfN(rapid.Int64Range(-9, 9), 0, 6).Draw(t, "others"), n))
		for _, v := range values[1:] {
			lits = append(lits, w.input(n >= v))
		}
		return Ordered(values, lits), n
	case 2:
		for i := range 4 {
			lits = append(lits, w.input(n>>i&1 == 1))
		}
		return Signed(lits), n
	}
	name := string(rune('i' + n))
	w.variables[name] = n
	return w.Unknown(name, -8, NoUpper), n
}

func (w *world) expression(t *rapid.T, depth int) (*Int, int64) {
	if depth == 0 {
		return w.leaf(t)
	}
	x, m := w.expression(t, depth-1)
	y, n := w.expression(t, rapid.IntRange(0, depth-1).Draw(t, "depth"))
	switch op := rapid.IntRange(0, 5).Draw(t, "op"); {
	case op == 0:
		return w.Add(x, y), m + n
	case op == 1:
		return w.Subtract(x, y), m - n
	case op == 2:
		return w.Multiply(x, y), m * n
	case op <= 4 && n > 0:
		quotient, remainder := w.Divide(x, y)
		q, r := floorDivide(m, n)
		if op == 3 {
			return quotient, q
		}
		return remainder, r
	}
	return w.Choose(w.Less(x, y), x, y), min(m, n)
}

func TestTermsMeanWhatGoComputes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for range 20 {
			w := &world{NewBuilder(), map[int]bool{circuit.False.Node(): false}, map[string]int64{}}
			x, m := w.expression(t, 3)
			y, n := w.expression(t, 1)
			if got := w.word(w.ToWord(x)); got != m || m < x.Lo || m > x.Hi {
				t.Fatalf("got %d in %d..%d, want %d", got, x.Lo, x.Hi, m)
			}
			if w.holds(w.Equal(x, y)) != (m == n) || w.holds(w.LessEq(x, y)) != (m <= n) || !w.holds(w.Is(x, m)) {
				t.Fatalf("%d and %d compare wrongly", m, n)
			}
		}
	})
}
