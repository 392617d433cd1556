package check

import (
	"io"
	"time"
)

// Engine names a way to decide properties.
type Engine string

// The engines. The empty Engine is Auto.
const (
	Auto     Engine = "auto"     // all of the others, side by side
	Symbolic Engine = "symbolic" // Auto kept to the encoded system
	BMC      Engine = "bmc"      // bounded unrolling: finds shortest counterexamples, proves nothing
	IC3      Engine = "ic3"      // discovers an inductive invariant
	Explore  Engine = "explore"  // breadth-first search, which counts the states
	Concrete Engine = "concrete" // Explore kept to the evaluator, with no encoding to trust
)

// Engines lists every setting of Options.Engine.
var Engines = []Engine{Auto, Symbolic, BMC, IC3, Explore, Concrete}

// Options says what to check and how. Only Spec is required.
type Options struct {
	// concrete is set in a session whose Engine was Concrete, and has become Explore.
	concrete bool

	// Spec is the path of the root module.
	Spec string
	// Config is the path of the cfg file. The default is the one beside Spec, with its name.
	Config string
	// Files holds texts by path, which are read in place of files on disk.
	Files map[string]string
	// Include lists more folders in which to look for modules.
	Include []string
	// Consts holds NAME=EXPR settings, which win over the cfg's.
	Consts []string
	// Invariants and Properties, when either is given, replace both of the cfg's lists.
	Invariants, Properties []string
	// Init and Next replace the cfg's behaviour. CInit names a predicate that constrains constants.
	Init, Next, CInit string
	// NoDeadlock accepts states that have no successor.
	NoDeadlock bool

	Engine Engine
	// Depth, unless nil, limits the search to that many steps: Depth: new(10).
	Depth *int
	// Timeout, unless 0, ends the check with what is known by then.
	Timeout time.Duration
	// Workers is the number of cores to use; 0 means all.
	Workers int
	// Memory is the number of bytes at which a search gives up; 0 means most of the machine's.
	Memory uint64
	// Seed makes random choices repeatable.
	Seed uint64
	// All decides every property instead of stopping at the first violation.
	All bool
	// Coverage also decides, for each action, whether it can ever fire.
	Coverage bool
	// AllowWrites lets the spec's own operators write files.
	AllowWrites bool

	// Certificate is a folder to which a discovered proof is written.
	Certificate string
	// Z3 is the path of the solver; the default is z3 on PATH.
	Z3 string

	// Print receives the output of the spec's Print and PrintT; nil discards it.
	Print io.Writer
	// Progress, unless nil, is called a few times a second from one other goroutine.
	Progress func(Progress)
}

// Progress describes a check that is still running.
type Progress struct {
	Elapsed time.Duration
	// Decided counts the rows that have a verdict, out of Rows.
	Decided, Rows int
	// Activity says in a few words what the engines are doing.
	Activity string
}

// QuestionKind says what a Question asks about its expression.
type QuestionKind string

// The kinds of Question.
const (
	Reach       QuestionKind = "reach"        // does some reachable state satisfy it?
	Count       QuestionKind = "count"        // how many reachable states do?
	Min         QuestionKind = "min"          // its least value in a reachable state
	Max         QuestionKind = "max"          // its greatest
	AlwaysReach QuestionKind = "always-reach" // can every reachable state get to one that satisfies it?
)

// Question is one query. Expr is TLA+ text in the scope of the root module.
type Question struct {
	Kind QuestionKind
	Expr string
	// Where, unless empty, keeps Reach, Count, Min and Max to the states that satisfy it.
	Where string
}
