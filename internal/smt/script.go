package smt

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"induce/circuit"
	"induce/term"
)

// mostInlined bounds the nesting of one SMT-LIB term.
const mostInlined = 24

// Terms is a graph to lower. Many scripts may share it.
type Terms struct {
	graph *circuit.Graph
	// atomOf, unless nil, gives the inputs that compare integers their meaning.
	atomOf func(node int) (term.Atom, bool)
	// uses counts, up to 2, the places where a node is needed. A gate with one gets no name.
	uses []uint8
}

// NewTerms prepares to lower roots. With a nil atomOf, every input is a free Boolean.
func NewTerms(graph *circuit.Graph, atomOf func(node int) (term.Atom, bool), roots []term.Lit) *Terms {
	t := &Terms{graph, atomOf, make([]uint8, graph.Len())}
	if atomOf == nil {
		t.atomOf = func(int) (term.Atom, bool) { return term.Atom{}, false }
	}
	for _, root := range roots {
		t.use(root)
	}
	return t
}

func (t *Terms) use(l term.Lit) {
	t.uses[l.Node()] = min(t.uses[l.Node()]+1, 2)
	if a, b, isGate := t.graph.Operands(l.Node()); isGate && t.uses[l.Node()] == 1 {
		t.use(a)
		t.use(b)
	}
}

// Script writes commands, and declares what they mention. No text of the user's gets into a name.
type Script struct {
	*Terms
	text strings.Builder
	scope
	outer []scope
}

// scope holds what has been declared.
type scope struct {
	nodes map[int]string
	words map[*term.Word]string
	// inputs and variables are the free ones among them.
	inputs    []int
	variables []*term.Word
}

// NewScript returns an empty script.
func (t *Terms) NewScript() *Script {
	return &Script{Terms: t, scope: scope{nodes: map[int]string{}, words: map[*term.Word]string{}}}
}

// Printf adds text.
func (s *Script) Printf(format string, args ...any) { fmt.Fprintf(&s.text, format, args...) }

// Take gives the text that was added since it was last called.
func (s *Script) Take() string {
	defer s.text.Reset()
	return s.text.String()
}

// Push opens a scope.
func (s *Script) Push() {
	s.outer = append(s.outer, s.scope)
	s.scope = scope{map[int]string{}, map[*term.Word]string{}, slices.Clip(s.inputs), slices.Clip(s.variables)}
	s.Printf("(push 1)\n")
}

// Pop forgets what was declared and asserted in the innermost scope.
func (s *Script) Pop() {
	last := len(s.outer) - 1
	s.scope, s.outer = s.outer[last], s.outer[:last]
	s.Printf("(pop 1)\n")
}

// Assert states that l holds.
func (s *Script) Assert(l term.Lit) { s.Printf("(assert %s)\n", s.Term(l)) }

// Term gives l as text, after adding the declarations that this needs.
func (s *Script) Term(l term.Lit) string { return s.nested(l, 0) }

func (s *Script) nameOf(node int) string {
	name := s.nodes[node]
	for i := 0; name == "" && i < len(s.outer); i++ {
		name = s.outer[i].nodes[node]
	}
	return name
}

func (s *Script) nested(l term.Lit, depth int) string {
	node := l.Node()
	switch name := s.nameOf(node); {
	case l.IsConstant():
		return strconv.FormatBool(l == circuit.True)
	case name == "" && s.isInline(node) && depth < mostInlined:
		return s.gate(l, depth+1)
	case l.Negated():
		return "(not " + s.nested(l.Not(), mostInlined) + ")"
	case name != "":
		return name
	}
	name, meaning := "b"+strconv.Itoa(node), ""
	if _, _, isGate := s.graph.Operands(node); isGate {
		meaning = s.gate(l, 0)
	} else if atom, ok := s.atomOf(node); ok {
		meaning = s.comparison(atom)
	} else {
		s.inputs = append(s.inputs, node)
	}
	s.nodes[node] = name
	s.declare(name, "Bool", meaning)
	return name
}

// declare uses an equation, since Z3 4.8 takes quadratic time over a chain of define-funs.
func (s *Script) declare(name, sort, meaning string) {
	s.Printf("(declare-const %s %s)\n", name, sort)
	if meaning != "" {
		s.Printf("(assert (= %s %s))\n", name, meaning)
	}
}

func (s *Script) isInline(node int) bool {
	_, _, isGate := s.graph.Operands(node)
	return isGate && s.uses[node] == 1
}

// gate writes a tree of conjunctions as one, and a negated one as a disjunction.
func (s *Script) gate(l term.Lit, depth int) string {
	parts := []string{"(and"}
	if l.Negated() {
		parts[0] = "(or"
	}
	a, b, _ := s.graph.Operands(l.Node())
	for todo := []term.Lit{b, a}; len(todo) > 0; {
		part := todo[len(todo)-1]
		if todo = todo[:len(todo)-1]; !part.Negated() && s.isInline(part.Node()) {
			a, b, _ = s.graph.Operands(part.Node())
			todo = append(todo, b, a)
		} else {
			parts = append(parts, s.nested(part.NotIf(l.Negated()), depth))
		}
	}
	return strings.Join(parts, " ") + ")"
}

func (s *Script) comparison(a term.Atom) string {
	relation, right := "<=", s.word(a.Right)
	if a.Equal {
		relation = "="
	}
	if a.Offset != 0 {
		right = "(+ " + right + " " + numeral(a.Offset) + ")"
	}
	return "(" + relation + " " + s.word(a.Left) + " " + right + ")"
}

func numeral(n int64) string {
	text := strconv.FormatInt(n, 10)
	if n < 0 {
		return "(- " + text[1:] + ")"
	}
	return text
}

// For a positive divisor, SMT-LIB's div and mod round down, as TLA+ does.
var operators = map[term.WordOp]string{term.Plus: "+", term.Times: "*", term.Quotient: "div", term.Remainder: "mod"}

func (s *Script) wordName(w *term.Word) string {
	name := s.words[w]
	for i := 0; name == "" && i < len(s.outer); i++ {
		name = s.outer[i].words[w]
	}
	return name
}

func (s *Script) word(w *term.Word) string {
	if w.Op == term.Number {
		return numeral(w.Lo)
	}
	if name := s.wordName(w); name != "" {
		return name
	}
	meaning := ""
	if w.Op == term.IfThenElse {
		meaning = "(ite " + s.Term(w.If) + " " + s.word(w.Left) + " " + s.word(w.Right) + ")"
	} else if w.Op != term.Variable {
		meaning = "(" + operators[w.Op] + " " + s.word(w.Left) + " " + s.word(w.Right) + ")"
	}
	name := fmt.Sprintf("n%d_%d", len(s.outer), len(s.words))
	s.words[w] = name
	if s.declare(name, "Int", meaning); w.Op == term.Variable {
		s.variables = append(s.variables, w)
		if w.Lo != term.NoLower {
			s.Printf("(assert (<= %s %s))\n", numeral(w.Lo), name)
		}
		if w.Hi != term.NoUpper {
			s.Printf("(assert (<= %s %s))\n", name, numeral(w.Hi))
		}
	}
	return name
}
