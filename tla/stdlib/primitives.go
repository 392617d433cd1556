package stdlib

import "induce/tla/core"

func op(name string, op core.Op, arity int) Primitive {
	return Primitive{Name: name, Op: op, Params: make([]int, arity)}
}

func native(name string, arity int) Primitive { return op(name, core.Native, arity) }

var primitivesOf = map[string][]Primitive{
	"Naturals": {
		op("Nat", core.NatSet, 0), op("+", core.Add, 2), op("-", core.Sub, 2), op("*", core.Mul, 2),
		op("^", core.Pow, 2), op(`\div`, core.Div, 2), op("%", core.Mod, 2), op("..", core.Range, 2),
		op("<", core.Less, 2), op("<=", core.LessEq, 2), op(">", core.Greater, 2), op(">=", core.GreaterEq, 2),
	},
	"Integers": {op("Int", core.IntSet, 0), op("-.", core.Neg, 1)},
	"Sequences": {
		op("Seq", core.SeqSet, 1), op("Len", core.Len, 1), op(`\o`, core.Concat, 2), op("Append", core.Append, 2),
		op("Head", core.Head, 1), op("Tail", core.Tail, 1), op("SubSeq", core.SubSeq, 3),
		{Name: "SelectSeq", Op: core.SelectSeq, Params: []int{0, 1}},
	},
	"FiniteSets": {op("IsFiniteSet", core.IsFiniteSet, 1), op("Cardinality", core.Cardinality, 1)},
	"TLC": {
		op(":>", core.MapsTo, 2), op("@@", core.Merge, 2), op("Assert", core.Assert, 2),
		native("Print", 2), native("PrintT", 1), native("JavaTime", 0), native("TLCGet", 1), native("TLCSet", 2),
		native("Permutations", 1), native("RandomElement", 1), native("Any", 0), native("ToString", 1),
	},
	"TLCExt": {
		native("TLCGetOrDefault", 2), native("TLCFP", 1), native("TLCModelValue", 1), native("TLCEvalDefinition", 1),
		native("AssertError", 2), native("Trace", 0), native("CounterExample", 0), native("ToTrace", 1),
	},
	"Reals":         {native("Real", 0), native("/", 2), native("Infinity", 0)},
	"Randomization": {native("RandomSubset", 2), native("RandomSetOfSubsets", 3)},
	"Json": {
		native("ToJson", 1), native("ToJsonArray", 1), native("ToJsonObject", 1), native("JsonSerialize", 2),
		native("ndJsonSerialize", 2), native("JsonDeserialize", 1), native("ndJsonDeserialize", 1),
	},
	"IOUtils": {
		native("IOEnv", 0), native("atoi", 1), native("zeroPadN", 2), native("Serialize", 3), native("Deserialize", 2),
		native("IOSerialize", 3), native("IODeserialize", 2),
		native("IOExec", 1), native("IOEnvExec", 2), native("IOExecTemplate", 2), native("IOEnvExecTemplate", 3),
	},
	"CSV":           {native("CSVWrite", 3), native("CSVWriteRecord", 4), native("CSVRead", 3), native("CSVRecords", 1)},
	"Bitwise":       {native("&", 2), native("|", 2), native("^^", 2), native("Not", 1), native("shiftR", 2)},
	"FiniteSetsExt": {native("kSubset", 2)},
	"SequencesExt":  {native("SetToSeqs", 1)},
	"SVG":           {native("SVGElemToString", 1), native("NodeOfRingNetwork", 5), native("NodesOfDirectedMultiGraph", 3)},
	"Statistics":    {native("ChiSquare", 3)},
	"Apalache":      {native("Gen", 1)},
	// The other modules build on this one, and do not export it.
	"InducePrimitives": {
		{Name: "InduceFoldSet", Op: core.FoldSet, Params: []int{2, 0, 0}},
		{Name: "InduceFoldSeq", Op: core.FoldSeq, Params: []int{2, 0, 0}},
		op("InduceCardinality", core.Cardinality, 1), native("InduceGCD", 2), native("InduceWriteText", 2),
	},
}
