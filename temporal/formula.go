// Package temporal turns a model's fairness and temporal properties into problems that know nothing
// of TLA+.
//
// A temporal expression is expanded into a Formula over atoms, which are closed predicates of one
// state or one step. A counterexample satisfies the fairness and the negated property. That
// conjunction is split into Goals. In a Goal, whatever speaks only of the limit of a behaviour (WF,
// SF, []<> and <>[]) is a Streett pair, and a small automaton reads the rest.
//
// Every accepted formula is invariant under stuttering. So a Goal that has a behaviour has one that
// comes to rest in some state, or one that never stutters, and engines look for those two only.
//
// Confirm evaluates the original formulas on a lasso, and shares nothing with the automata.
package temporal

import (
	"encoding/binary"
	"slices"
)

// Op is the kind of a Formula.
type Op uint8

// The kinds of Formula. An And of nothing is true, and an Or of nothing is false.
const (
	Literal Op = iota
	And
	Or
	Always
	Eventually
)

// Formula is in negation normal form. Equal formulas of one Logic are the same pointer.
type Formula struct {
	Op   Op
	Args []*Formula
	// Atom, an index in Logic.Atoms, and Negated are set for a Literal.
	Atom    int
	Negated bool

	id       int
	temporal bool
	negation *Formula
}

// IsTrue reports whether f is the constant true.
func (f *Formula) IsTrue() bool { return f.Op == And && len(f.Args) == 0 }

// IsFalse reports whether f is the constant false.
func (f *Formula) IsFalse() bool { return f.Op == Or && len(f.Args) == 0 }

// Holds evaluates a formula that has no temporal operator, from the left and no further than needed.
func (f *Formula) Holds(atom func(int) bool) bool {
	if f.Op == Literal {
		return atom(f.Atom) != f.Negated
	}
	decisive := f.Op == Or
	for _, arg := range f.Args {
		if arg.Holds(atom) == decisive {
			return decisive
		}
	}
	return !decisive
}

// isLimit reports whether f is []<>g or <>[]g, which has one value at every position of a behaviour.
func (f *Formula) isLimit() bool {
	return f.Op >= Always && f.Args[0].Op == dual[f.Op]
}

func (f *Formula) contains(part *Formula) bool {
	return f == part || f.temporal && slices.ContainsFunc(f.Args, func(arg *Formula) bool { return arg.contains(part) })
}

var dual = [...]Op{And: Or, Or: And, Always: Eventually, Eventually: Always}

// formulas builds, simplifies and shares formulas.
type formulas map[string]*Formula

func (fs formulas) intern(f Formula) *Formula {
	key := []byte{byte(f.Op), 0}
	if f.Negated {
		key[1] = 1
	}
	key = appendIDs(binary.AppendUvarint(key, uint64(f.Atom)), f.Args)
	if known, ok := fs[string(key)]; ok {
		return known
	}
	f.id = len(fs)
	f.temporal = f.Op >= Always || slices.ContainsFunc(f.Args, isTemporal)
	fs[string(key)] = &f
	return &f
}

func isTemporal(f *Formula) bool { return f.temporal }

func appendIDs(key []byte, list []*Formula) []byte {
	for _, f := range list {
		key = binary.AppendUvarint(key, uint64(f.id))
	}
	return key
}

func (fs formulas) constant(b bool) *Formula {
	if b {
		return fs.and()
	}
	return fs.or()
}

func (fs formulas) and(args ...*Formula) *Formula { return fs.join(And, args) }
func (fs formulas) or(args ...*Formula) *Formula  { return fs.join(Or, args) }

// join keeps the order of its operands, so that guards still protect what follows them.
func (fs formulas) join(op Op, args []*Formula) *Formula {
	var kept []*Formula
	seen := map[*Formula]bool{}
	for _, arg := range args {
		for _, part := range operands(arg, op) {
			if part.Op == dual[op] && len(part.Args) == 0 || seen[part.negation] {
				return fs.intern(Formula{Op: dual[op]})
			}
			if !seen[part] {
				seen[part] = true
				kept = append(kept, part)
			}
		}
	}
	if len(kept) == 1 {
		return kept[0]
	}
	return fs.intern(Formula{Op: op, Args: kept})
}

// operands takes f as an And or an Or, perhaps of itself alone.
func operands(f *Formula, op Op) []*Formula {
	if f.Op == op {
		return f.Args
	}
	return []*Formula{f}
}

func (fs formulas) always(f *Formula) *Formula     { return fs.modal(Always, f) }
func (fs formulas) eventually(f *Formula) *Formula { return fs.modal(Eventually, f) }

// modal applies [] or <>, and brings limits to the surface, where they need no automaton.
func (fs formulas) modal(op Op, f *Formula) *Formula {
	spreadsOver := And
	if op == Eventually {
		spreadsOver = Or
	}
	switch {
	case f.IsTrue() || f.IsFalse() || f.Op == op || f.isLimit():
		return f
	case f.temporal && f.Op == spreadsOver:
		return fs.join(f.Op, mapped(f.Args, func(arg *Formula) *Formula { return fs.modal(op, arg) }))
	case f.Op == dual[spreadsOver]:
		if limits, rest := partition(f.Args, (*Formula).isLimit); len(limits) > 0 {
			return fs.join(f.Op, append(limits, fs.modal(op, fs.join(f.Op, rest))))
		}
	}
	return fs.intern(Formula{Op: op, Args: []*Formula{f}})
}

func (fs formulas) not(f *Formula) *Formula {
	if f.negation == nil {
		switch f.Op {
		case Literal:
			f.negation = fs.intern(Formula{Atom: f.Atom, Negated: !f.Negated})
		case And, Or:
			f.negation = fs.join(dual[f.Op], mapped(f.Args, fs.not))
		default:
			f.negation = fs.modal(dual[f.Op], fs.not(f.Args[0]))
		}
		if f.negation.negation == nil {
			f.negation.negation = f
		}
	}
	return f.negation
}

func mapped(list []*Formula, change func(*Formula) *Formula) []*Formula {
	changed := make([]*Formula, len(list))
	for i, f := range list {
		changed[i] = change(f)
	}
	return changed
}

func partition(list []*Formula, test func(*Formula) bool) (yes, no []*Formula) {
	for _, f := range list {
		if test(f) {
			yes = append(yes, f)
		} else {
			no = append(no, f)
		}
	}
	return yes, no
}
