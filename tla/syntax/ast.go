// Package syntax parses TLA+, in ASCII or Unicode. Proofs are checked for form and dropped.
package syntax

import "induce/tla/source"

// Module is a parsed module.
type Module struct {
	Ident
	File    *source.File
	Extends []Ident
	Units   []*Unit

	// The rest is set only for a file's outermost module, and covers the modules inside it.

	// Instances lists the modules that INSTANCE statements outside proofs name.
	Instances []Ident
	// Words lists identifiers and strings by first appearance, which is TLC's order of strings.
	Words []string
	// Algorithm is the offset of a PlusCal algorithm in a comment, or 0.
	Algorithm int
	// End is the offset after the closing line.
	End int
}

// Ident is a name where it is declared or mentioned. An operator symbol has its Canonical spelling.
type Ident struct {
	Name   string
	Offset int
	// Arity is the number of underscores in a declaration such as F(_, _).
	Arity int
}

// UnitKind is the kind of a Unit.
type UnitKind uint8

// The kinds of Unit, with the fields that each sets.
const (
	Constants   UnitKind = iota // Params
	Variables                   // Params
	Recursive                   // Params
	OperatorDef                 // Name, Params, Body
	FunctionDef                 // Name, and a Function as Body
	Instance                    // Of, With; Name and Params if it is named
	Assumption                  // Body; perhaps Name
	Axiom                       // Body; perhaps Name
	Theorem                     // Body; perhaps Name
	Submodule                   // Module
)

// Unit is a declaration, a definition or a statement.
type Unit struct {
	Ident
	Kind   UnitKind
	Local  bool
	Params []Ident
	Body   *Node
	Of     Ident
	With   []Substitution
	Module *Module
}

// Substitution is "Name <- Value".
type Substitution struct {
	Ident
	Value *Node
}

// Kind is the kind of a Node.
type Kind uint8

// The kinds of Node. Operands are in Args, in source order.
const (
	Name     Kind = iota // Text, a name or an operator symbol, applied to any Args
	Path                 // A!B(x)!2: each of Args is a Name or a Selector
	Selector             // Text is digits, "<<", ">>", ":" or "@"; or it is "(", with Args
	Number               // Text, as written
	Decimal              // Text
	String               // Text, with escapes decoded
	At
	List        // a bulleted list; Text is `/\` or `\/`
	If          // condition, then, else
	Case        // condition, value ...; an odd last one is OTHER
	Let         // Binder.Defs, Args[0]
	Quantifier  // Text is \A, \E, \AA, \EE or CHOOSE; Binder.Bounds, Args[0]
	Lambda      // Binder.Params, Args[0]
	Label       // Text, Binder.Params, Args[0]
	SetOf       // elements
	SetFilter   // Binder.Bounds, Args[0]
	SetMap      // Binder.Bounds, Args[0]
	Product     // factors
	Function    // Binder.Bounds, Args[0]
	FunctionSet // domain, range
	Record      // a String, its value, and so on
	RecordSet   // a String, its set, and so on
	Tuple       // elements
	Apply       // function, key; several keys are a Tuple, and a field is a String
	Except      // function, then Updates
	Update      // keys, then the new value
	Square      // action, subscript
	Angle       // action, subscript
	Fairness    // Text is WF_ or SF_; subscript, action
	Sequent     // ASSUME ... PROVE, whose parts are dropped
)

// Node is an expression.
type Node struct {
	Kind Kind
	// parenthesized and infix record how the node was written, which only the parser needs.
	parenthesized bool
	infix         operatorID
	// Offset is where the expression starts; for an infix or postfix operator, where that is.
	Offset int
	Text   string
	Args   []*Node
	Binder *Binder
}

// Binder holds the names that a Node introduces.
type Binder struct {
	Bounds []Bound
	Params []Ident
	Defs   []*Unit
}

// Bound is "x, y \in Set", or with Tuple "<<x, y>> \in Set". Set is nil if there is no bound.
type Bound struct {
	Names []Ident
	Tuple bool
	Set   *Node
}
