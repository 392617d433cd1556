package core

import (
	"induce/tla/source"
	"induce/tla/value"
)

// Model is a spec with its configuration applied. Every expression in it is closed.
// A constant that --cinit constrains is a Variable that Init chooses first and Next leaves unchanged.
type Model struct {
	Name string
	// Names interns the model's strings and model values.
	Names     *value.Table
	Variables []*Variable
	// Rigid lists the Variables that are such constants, and ConstInit, a conjunct of Init, is what
	// constrains them. It holds in every state. Both are nil if there are none.
	Rigid       []*Variable
	ConstInit   *Expr
	Assumptions []Formula
	// Init and Next are nil for a model that has only assumptions.
	Init, Next *Expr
	// Fairness holds the specification's other temporal conjuncts.
	Fairness []*Expr
	// Checks lists the invariants, then the properties, in the configuration's order.
	Checks            []Check
	CheckDeadlock     bool
	Constraints       []Formula
	ActionConstraints []Formula
	Postconditions    []Formula
	// Possible holds the predicates that some reachable state or step must satisfy.
	Possible []Formula
	// Symmetry, View and Alias are nil when the configuration has none.
	Symmetry, View, Alias *Expr
}

// Formula is a named expression.
type Formula struct {
	Name string
	Pos  source.Pos
	Expr *Expr
}

// CheckKind says where a Check must hold.
type CheckKind uint8

// The kinds of Check.
const (
	InEveryState CheckKind = iota
	InInitialStates
	OnEveryStep // [A]_v, or an invariant with primes
	OnEveryBehaviour
)

// Check is one obligation. A PROPERTY that is a conjunction gives several, all with its name.
type Check struct {
	Formula
	Kind CheckKind
	// FromInvariant is set when the user gave it as an invariant, not as a property.
	FromInvariant bool
}
