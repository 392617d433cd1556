package core

// Op is the kind of an Expr. Operands are in Args, in source order, unless a comment says more.
type Op uint8

// Names and definitions.
const (
	Literal  Op = iota // Value
	Var                // Var
	Ref                // Local; with Args when an operator parameter is applied, without when it is passed on
	Call               // Def applied to Args
	Operator           // Def passed as an argument; a LAMBDA or a passed primitive is a Def too
	Let                // Defs, then Args[0]
	Native             // the first-order library operator Name, on the values of Args

	And // any number of Args
	Or  // any number of Args
	Not
	Implies
	Equiv
	Eq     // "a # b" is Not(Eq)
	If     // condition, then, else
	Case   // condition, value, condition, value ...; an odd last one is OTHER
	Forall // Bounds, Args[0]
	Exists // Bounds, Args[0]
	Choose // one Bound, Args[0]

	In // "a \notin b" is Not(In)
	SubsetEq
	SetOf     // {Args...}
	SetFilter // one Bound, Args[0]
	SetMap    // Bounds, Args[0]
	Union
	Intersect
	Difference
	PowerSet
	BigUnion
	Product // two or more Args
	Cardinality
	IsFiniteSet
	NatSet
	IntSet
	StringSet // BOOLEAN is a Literal

	Function    // Bounds, Args[0]; with several Bounds the keys are tuples
	FunctionSet // [Args[0] -> Args[1]]
	Record      // Fields, Args, in source order
	RecordSet   // Fields, Args, in source order
	Tuple
	Apply // "f[a, b]" applies f to a Tuple, "r.x" to a Literal
	Domain
	Except // Args[0], Updates
	MapsTo // :>
	Merge  // @@

	Add
	Sub
	Neg
	Mul
	Div
	Mod
	Pow
	Less
	LessEq
	Greater
	GreaterEq
	Range

	SeqSet
	Len
	Append
	Concat
	Head
	Tail
	SubSeq
	SelectSeq // sequence, test
	FoldSet   // op, base, set: op(element, accumulated), over the elements in rising order
	FoldSeq   // op, base, sequence: op(accumulated, element), from the left

	Assert // condition, message

	Prime
	Unchanged
	Enabled
	Compose // A \cdot B
	Square  // [Args[0]]_Args[1]
	Angle   // <<Args[0]>>_Args[1]

	Always
	Eventually
	LeadsTo
	WeakFair    // action, subscript
	StrongFair  // action, subscript
	Unsupported // a construct that no checker evaluates, such as \EE or a real number; Name says which
)
