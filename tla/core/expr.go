// Package core is the small resolved language that the evaluator and the encoder give a meaning to.
//
// Modules, instances, substitutions, constants, overrides and labels are gone. Names are pointers.
// Scope is lexical, and arguments are passed by name: a parameter may be primed, or be an action.
package core

import (
	"induce/tla/source"
	"induce/tla/value"
)

// Level is TLA+'s level of an expression.
type Level uint8

// The levels, in rising order.
const (
	ConstantLevel Level = iota
	StateLevel
	ActionLevel
	TemporalLevel
)

// Expr is one node. Its Op says which of the other fields are set. Nodes may be shared.
type Expr struct {
	Op Op
	// Level takes every Local as a constant, so it is exact for a closed expression. The level of a
	// call includes that of the body and of the arguments, except for an action that only ENABLED sees.
	Level   Level
	Pos     source.Pos
	Args    []*Expr
	Value   value.Value
	Var     *Variable
	Local   *Local
	Def     *Def
	Defs    []*Def
	Bounds  []Bound
	Fields  []value.Value
	Updates []Update
	Name    string
	// Replaced, on WeakFair and StrongFair, is what NewEnabled needs to know of their module.
	Replaced []*Def
}

// Variable is a state variable; Index is its place in a state.
type Variable struct {
	Name  string
	Index int
	Pos   source.Pos
}

// Local is a bound variable or a parameter. An operator parameter has an Arity above 0.
type Local struct {
	Name  string
	Arity int
}

// Def is an operator definition, a constant's value, or a LAMBDA.
type Def struct {
	Name   string
	Pos    source.Pos
	Params []*Local
	Body   *Expr
	// Nested is set for LET definitions and LAMBDAs, whose bodies may use the locals around them.
	Nested bool
	// Recursive is set when Body can reach this definition again, as in f[x \in S] == ... f[x-1].
	Recursive bool
	// Constant is set for a declared CONSTANT, whose Body is what the configuration gave it.
	Constant bool
	// Library is set for definitions in built-in modules.
	Library bool
}

// Bound is "x \in Set", or with Tuple "<<x, y>> \in Set". "x, y \in S" is two Bounds.
// Set is nil for an unbounded quantifier, and never mentions the locals of its own binder.
type Bound struct {
	Locals []*Local
	Tuple  bool
	Set    *Expr
}

// Update is one "![a].b = Value" of an EXCEPT. Old stands for @ in Value.
type Update struct {
	Path  []*Expr
	Old   *Local
	Value *Expr
}
