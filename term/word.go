package term

import "induce/circuit"

// WordOp is the kind of a Word.
type WordOp uint8

// The kinds of Word. Quotient and Remainder have a meaning only for a positive Right.
const (
	Number   WordOp = iota // Lo
	Variable               // Name; whoever made it answers for its bounds
	Plus
	Times
	Quotient
	Remainder
	IfThenElse // Left when If holds, otherwise Right
)

// Word is a mathematical integer between Lo and Hi. Equal words of one builder are the same pointer.
type Word struct {
	Op          WordOp
	Left, Right *Word
	If          Lit
	Name        string
	Lo, Hi      int64
	// leaves counts the outcomes of nested IfThenElse words.
	leaves int
}

// Atom is the comparison Left <= Right + Offset, or with Equal, Left = Right + Offset.
type Atom struct {
	Equal       bool
	Left, Right *Word
	Offset      int64
}

// mostLifted bounds the comparisons that one comparison of IfThenElse words is split into.
const mostLifted = 1024

// Unknown is the integer variable with this name, of which only the bounds are known.
func (b *Builder) Unknown(name string, lo, hi int64) *Int {
	return b.intern(Word{Op: Variable, Name: name, Lo: lo, Hi: hi, leaves: 1}).term()
}

// AtomOf gives the meaning of an input node that stands for a comparison of words.
func (b *Builder) AtomOf(node int) (Atom, bool) {
	atom, ok := b.atoms[node]
	return atom, ok
}

// HasAtoms reports whether the graph alone leaves out some of the terms' meaning.
func (b *Builder) HasAtoms() bool { return len(b.atoms) > 0 }

func (w *Word) term() *Int {
	if w.Lo == w.Hi {
		return Constant(w.Lo)
	}
	return &Int{Lo: w.Lo, Hi: w.Hi, word: w}
}

func (b *Builder) intern(w Word) *Word {
	if b.words[w] == nil {
		b.words[w] = &w
	}
	return b.words[w]
}

func (b *Builder) number(n int64) *Word { return b.intern(Word{Op: Number, Lo: n, Hi: n, leaves: 1}) }

func (b *Builder) operate(op WordOp, x, y *Int, lo, hi int64) *Int {
	return b.intern(Word{Op: op, Left: b.ToWord(x), Right: b.ToWord(y), Lo: lo, Hi: hi, leaves: 1}).term()
}

func (b *Builder) chooseWord(c Lit, x, y *Word) *Word {
	switch {
	case c == circuit.True || x == y:
		return x
	case c == circuit.False:
		return y
	}
	return b.intern(Word{Op: IfThenElse, If: c, Left: x, Right: y,
		Lo: min(x.Lo, y.Lo), Hi: max(x.Hi, y.Hi), leaves: min(x.leaves+y.leaves, mostLifted+1)})
}

// ToWord gives any integer as a word, for a solver to report its value.
func (b *Builder) ToWord(x *Int) *Word {
	if x.word != nil {
		return x.word
	}
	if x.isOrdered() {
		w := b.number(x.Lo)
		for i, v := range x.values[1:] {
			w = b.chooseWord(x.atLeast[i+1], b.number(v), w)
		}
		return w
	}
	sum := b.number(0)
	for i, bit := range x.bits {
		weight := int64(1) << i
		if i == len(x.bits)-1 {
			weight = -weight
		}
		part := b.chooseWord(bit, b.number(weight), b.number(0))
		lo, hi := sumSpan(sum.Lo, sum.Hi, part.Lo, part.Hi)
		sum = b.intern(Word{Op: Plus, Left: sum, Right: part, Lo: lo, Hi: hi, leaves: 1})
	}
	return sum
}

// compareWords moves constants into the offset and splits on IfThenElse, so that a copy of a counter
// is seen to equal it, and its successor to exceed it, without knowing the counter.
func (b *Builder) compareWords(a Atom) Lit {
	if l, ok := b.compared[a]; ok {
		return l
	}
	l := b.decide(a)
	b.compared[a] = l
	return l
}

func (b *Builder) decide(a Atom) Lit {
	small := func(w *Word) bool { return w.Op == Number && w.Lo > -1<<40 && w.Lo < 1<<40 }
	with := func(left, right *Word, offset int64) Lit {
		return b.compareWords(Atom{a.Equal, left, right, offset})
	}
	lo, hi := sumSpan(a.Right.Lo, a.Right.Hi, a.Offset, a.Offset)
	lift := a.Left.leaves*a.Right.leaves <= mostLifted
	switch {
	case a.Left == a.Right:
		return circuit.Constant(a.Offset == 0 || !a.Equal && a.Offset > 0)
	case a.Left.Lo > hi || a.Equal && a.Left.Hi < lo:
		return circuit.False
	case !a.Equal && a.Left.Hi <= lo || a.Left.Lo == a.Left.Hi && lo == hi:
		return circuit.True
	case a.Left.Op == Plus && small(a.Left.Right):
		return with(a.Left.Left, a.Right, a.Offset-a.Left.Right.Lo)
	case a.Right.Op == Plus && small(a.Right.Right):
		return with(a.Left, a.Right.Left, a.Offset+a.Right.Right.Lo)
	case a.Left.Op == IfThenElse && lift:
		return b.Ite(a.Left.If, with(a.Left.Left, a.Right, a.Offset), with(a.Left.Right, a.Right, a.Offset))
	case a.Right.Op == IfThenElse && lift:
		return b.Ite(a.Right.If, with(a.Left, a.Right.Left, a.Offset), with(a.Left, a.Right.Right, a.Offset))
	}
	if l, ok := b.compared[Atom{true, a.Right, a.Left, -a.Offset}]; ok && a.Equal {
		return l
	}
	if l, ok := b.compared[Atom{false, a.Right, a.Left, -a.Offset - 1}]; ok && !a.Equal {
		return l.Not()
	}
	l := b.Input()
	b.atoms[l.Node()] = a
	return l
}
